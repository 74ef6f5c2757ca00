//! The types of node that the running modules supply, and how each looks.

use keel::prelude::*;
use keel::standard::behavior::NodeKind;
use keel::{Field, Type};

use super::keys::Key;
use crate::Editor;
use crate::answers::Answer;
use crate::form::default_of;
use crate::gui::icons;
use crate::gui::theme::{self, Rgba};

/// It is empty without the `behavior` module.
#[derive(Clone, Default)]
pub struct Catalog(pub Vec<NodeType>);

#[derive(Clone)]
pub struct NodeType {
    pub name: String,
    pub kind: NodeKind,
    pub doc: String,
    pub module: String,
    pub params: Type,
}

/// Each kind with its heading, icon and colour, in the palette's order.
pub const KINDS: [(NodeKind, &str, &str, Rgba); 5] = [
    (
        NodeKind::Composite,
        "Composites",
        icons::GIT_BRANCH,
        theme::rgb(0x6ea8ff),
    ),
    (
        NodeKind::Action,
        "Actions",
        icons::ZAP,
        theme::rgb(0xb99aff),
    ),
    (
        NodeKind::Condition,
        "Conditions",
        icons::CIRCLE_QUESTION_MARK,
        theme::rgb(0x56c9dc),
    ),
    (
        NodeKind::Decorator,
        "Decorators",
        icons::DIAMOND,
        theme::rgb(0xf08fc0),
    ),
    (
        NodeKind::Service,
        "Services",
        icons::REFRESH_CW,
        theme::rgb(0x9fc47a),
    ),
];
const ICONS: [(&str, &str); 14] = [
    ("sequence", icons::LIST_ORDERED),
    ("parallel", icons::LAYERS),
    ("random_selector", icons::SPARKLES),
    ("utility_selector", icons::GAUGE),
    ("subtree", icons::WORKFLOW),
    ("wait", icons::CLOCK),
    ("idle", icons::PAUSE),
    ("cooldown", icons::TIMER),
    ("timeout", icons::TIMER),
    ("repeat", icons::REPEAT),
    ("retry", icons::REPEAT),
    ("look_at", icons::EYE),
    ("move_to", icons::ROUTE),
    ("log", icons::TERMINAL),
];

impl Catalog {
    pub fn list(editor: Editor) -> Self {
        let describe = |ty: &Value| NodeType {
            name: ty.text("name").to_owned(),
            kind: NodeKind::from_value(ty.part("kind")).unwrap_or_default(),
            doc: ty.text("doc").replace('\n', " "),
            module: ty.text("module").to_owned(),
            params: Type::from_description(ty.part("params")).unwrap_or_default(),
        };
        Self(
            editor
                .call("bt.nodes", Value::Null)
                .unwrap_or_default()
                .items()
                .iter()
                .map(describe)
                .collect(),
        )
    }

    /// The type of a node, a condition or a service.
    pub fn of(&self, part: &Value) -> Option<&NodeType> {
        let name = part.text("type");
        let exact = self.0.iter().find(|ty| ty.name == name);
        exact.or_else(|| self.0.iter().find(|ty| ty.name.eq_ignore_ascii_case(name)))
    }

    pub fn kind(&self, part: &Value) -> Option<NodeKind> {
        self.of(part).map(|ty| ty.kind)
    }

    pub fn look(&self, part: &Value) -> (&'static str, Rgba) {
        self.of(part)
            .map_or((icons::PUZZLE, theme::DIM), NodeType::look)
    }
}

impl NodeType {
    pub fn look(&self) -> (&'static str, Rgba) {
        let (.., icon, color) = KINDS
            .into_iter()
            .find(|(kind, ..)| *kind == self.kind)
            .unwrap_or(KINDS[1]);
        let own = ICONS.into_iter().find(|(name, _)| *name == self.name);
        (own.map_or(icon, |(_, icon)| icon), color)
    }

    /// A node of this type, with a first guess at each parameter that it must have.
    pub fn blank(&self, keys: &[Key]) -> Value {
        let (mut node, mut params, mut subject) = (
            Value::map([("type", self.name.as_str().into())]),
            Value::Null,
            None::<&Key>,
        );
        for field in self.params.fields().iter().filter(|field| field.required) {
            let guess = match wanted_key(field) {
                Some(wanted) => {
                    subject = keys.iter().find(|key| key.is_a(wanted));
                    subject.map_or(Value::Null, |key| key.name.as_str().into())
                }
                None => subject
                    .filter(|_| field.ty == Type::Any)
                    .map_or_else(|| default_of(field), |key| key.default.clone()),
            };
            if guess != Value::Null {
                params.set(&field.name, guess);
            }
        }
        super::file::put(&mut node, "params", params);
        node
    }
}

/// The type that a parameter which names a key asks for; empty for any.
pub fn wanted_key(field: &Field) -> Option<&str> {
    field
        .holds
        .strip_prefix("key:")
        .or((field.holds == "key").then_some(""))
}
