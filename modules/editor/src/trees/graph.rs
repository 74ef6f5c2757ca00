//! An open tree as it is drawn: a card for each node, from left to right, with the first child at the top.

use keel::prelude::*;
use keel::yaml::Document;

use super::catalog::Catalog;
use super::file::{Path, TreeFile, position};
use super::keys::Key;
use super::remarks::{entries, flow};
use crate::answers::Answer;
use crate::{Editor, params};

/// A card's middle part. Its conditions are rows above that, and its services and its fault rows below.
pub const BODY: Vec2 = Vec2::new(176.0, 44.0);
pub const ROW: f32 = 21.0;
const GAP: Vec2 = Vec2::new(42.0, 14.0);

pub struct Graph {
    pub file: TreeFile,
    pub keys: Vec<Key>,
    /// In the order of their paths, so each comes after its parent.
    pub cards: Vec<Card>,
    /// Those that are about no node.
    pub faults: Vec<String>,
}

/// A file that the open one was entered from, and the `subtree` node there.
#[derive(Clone)]
pub struct Caller {
    pub file: String,
    pub node: Path,
}

#[derive(Default)]
pub struct Card {
    pub path: Path,
    pub parent: Option<usize>,
    /// The top left of its body.
    pub corner: Vec2,
    pub above: f32,
    pub below: f32,
    pub faults: Vec<String>,
}

impl Card {
    /// The corners of the whole of it.
    pub fn bounds(&self) -> [Vec2; 2] {
        [
            self.corner - Vec2::Y * self.above,
            self.corner + BODY + Vec2::Y * self.below,
        ]
    }

    pub fn input(&self) -> Vec2 {
        self.corner + Vec2::Y * BODY.y / 2.0
    }

    pub fn output(&self) -> Vec2 {
        self.input() + Vec2::X * BODY.x
    }

    /// What `editor.widgets` calls it.
    pub fn name(&self) -> String {
        match self.path.is_empty() {
            true => "root".to_owned(),
            false => Vec::from_iter(self.path.iter().map(u32::to_string)).join("."),
        }
    }
}

impl Graph {
    /// A subtree may use its callers' keys, so it is judged as a part of them.
    pub fn new(editor: Editor, document: &Document, callers: &[Caller]) -> Result<Self> {
        let file = TreeFile::read(document, Catalog::list(editor))?;
        let mut graph = Self {
            keys: Key::all(editor, &file.value),
            file,
            cards: Vec::new(),
            faults: Vec::new(),
        };
        list(
            graph.file.value.part("root"),
            Vec::new(),
            None,
            &mut graph.cards,
        );
        for Caller { file, .. } in callers {
            let tree = editor
                .tree_text(file)
                .and_then(|text| text.parse())
                .unwrap_or_default();
            let mut keys = Key::all(editor, &tree);
            keys.retain(|key| !key.is_param && graph.keys.iter().all(|own| own.name != key.name));
            graph.keys.extend(keys.into_iter().map(|key| Key {
                from: file.clone(),
                ..key
            }));
        }
        let subject = match callers.first() {
            Some(outermost) => params! { path: outermost.file },
            None => params! { path: document.name, text: document.text },
        };
        let prefix = Vec::from_iter(
            callers
                .iter()
                .flat_map(|caller| caller.node.iter().copied().chain([0])),
        );
        for fault in editor
            .call("bt.check", subject)
            .unwrap_or_default()
            .list("errors")
        {
            graph.pin(fault, &document.name, &prefix);
        }
        measure(&mut graph.cards, 0);
        for at in 0..graph.cards.len() {
            let card = &graph.cards[at];
            let usual = card.corner
                + card
                    .parent
                    .map_or(Vec2::ZERO, |parent| graph.cards[parent].corner);
            graph.cards[at].corner = position(graph.node(card)).unwrap_or(usual);
        }
        Ok(graph)
    }

    pub fn card(&self, path: &[u32]) -> Option<&Card> {
        self.index(path).map(|at| &self.cards[at])
    }

    pub fn node(&self, card: &Card) -> &Value {
        self.file.node(&card.path).unwrap_or(&Value::Null)
    }

    /// A node's siblings, and itself.
    pub fn brood<'a>(&'a self, card: &'a Card) -> impl Iterator<Item = &'a Card> {
        self.cards
            .iter()
            .filter(move |other| other.parent == card.parent)
    }

    pub fn bounds(&self) -> [Vec2; 2] {
        let all = self.cards.iter().map(Card::bounds);
        all.reduce(|[min, max], [low, high]| [min.min(low), max.max(high)])
            .unwrap_or_default()
    }

    fn index(&self, path: &[u32]) -> Option<usize> {
        self.cards
            .binary_search_by(|card| card.path.as_slice().cmp(path))
            .ok()
    }

    /// A fault inside a subtree goes on the node that runs it.
    fn pin(&mut self, fault: &Value, file: &str, prefix: &[u32]) {
        let (message, place) = (
            fault.text("message"),
            format!("{file}:{}: ", fault.number("line")),
        );
        let path =
            super::live::path_of(fault).and_then(|path| Some(path.strip_prefix(prefix)?.to_vec()));
        match path.and_then(|path| {
            (0..=path.len())
                .rev()
                .find_map(|length| self.index(&path[..length]))
        }) {
            Some(at) => self.cards[at]
                .faults
                .push(message.strip_prefix(&place).unwrap_or(message).to_owned()),
            None => self.faults.push(message.to_owned()),
        }
    }
}

fn list(node: &Value, path: Path, parent: Option<usize>, cards: &mut Vec<Card>) {
    let ([above, below], at) = (
        ["conditions", "services"].map(|rows| node.list(rows).len() as f32 * ROW),
        cards.len(),
    );
    cards.push(Card {
        path: path.clone(),
        parent,
        above,
        below,
        ..Card::default()
    });
    for (index, child) in (0..).zip(node.list("children")) {
        list(child, [&path[..], &[index]].concat(), Some(at), cards);
    }
}

/// Places a card's descendants, each from its parent. Gives how far the branch reaches above and
/// below the card's corner, and the first card after it.
fn measure(cards: &mut [Card], at: usize) -> (f32, f32, usize) {
    cards[at].below += if cards[at].faults.is_empty() {
        0.0
    } else {
        ROW
    };
    let (mut next, mut height, mut children) = (at + 1, 0.0, Vec::new());
    while cards.get(next).is_some_and(|card| card.parent == Some(at)) {
        let (above, below, end) = measure(cards, next);
        children.push((next, height + above));
        (next, height) = (end, height + above + below + GAP.y);
    }
    let middle = children
        .first()
        .zip(children.last())
        .map_or(0.0, |(first, last)| ((first.1 + last.1) / 2.0_f32).floor());
    for (child, down) in children {
        cards[child].corner = Vec2::new(BODY.x + GAP.x, down - middle);
    }
    (
        cards[at].above.max(middle),
        (BODY.y + cards[at].below).max(height - GAP.y - middle),
        next,
    )
}

/// A node's name, or else its type.
pub fn title(part: &Value) -> &str {
    [part.text("name"), part.text("type")]
        .into_iter()
        .find(|text| !text.is_empty())
        .unwrap_or("?")
}

/// The parameters that are given, in few words.
pub fn summary(part: &Value) -> String {
    let params = part.part("params");
    let word = |value: &Value| match value {
        Value::String(text) => text.replace('\n', " "),
        Value::Float(number) => number.to_string(),
        other => flow(other),
    };
    let relation = match (part.text("type"), params.text("is")) {
        ("equals", _) | ("compare", "equal") => "=",
        ("compare", "not_equal") => "is not",
        ("compare", "less") => "<",
        ("compare", "at_most") => "<=",
        ("compare", "greater") => ">",
        ("compare", "at_least") => ">=",
        ("set", _) => "\u{2190}",
        ("add", _) => "+",
        _ => "",
    };
    if let (Some(key), Some(value), false) =
        (params.get("key"), params.get("value"), relation.is_empty())
    {
        return format!("{} {relation} {}", word(key), word(value));
    }
    let entry = |(name, value): &(String, Value)| match value {
        Value::String(_) => word(value),
        _ if name == "seconds" => format!("{} s", word(value)),
        _ => format!("{name} {}", word(value)),
    };
    Vec::from_iter(entries(params).map(entry)).join(", ")
}

/// A condition or a service, on one line.
pub fn caption(part: &Value) -> String {
    let (not, summary) = (if part.is("not") { "not " } else { "" }, summary(part));
    match (part.text("name"), part.text("type")) {
        ("", "equals" | "compare" | "set" | "add") if !summary.is_empty() => {
            format!("{not}{summary}")
        }
        ("", _) => format!("{not}{} {summary}", title(part)),
        (name, _) => format!("{not}{name}"),
    }
}
