//! The selected node's name, parameters, conditions and services.

use keel::prelude::*;
use keel::{Field, Type};

use super::Trees;
use super::catalog::wanted_key;
use super::file::{field_mut, list_mut, put};
use super::graph::{Card, Graph, title};
use super::palette::Purpose;
use super::remarks::{bare, entries};
use crate::Editor;
use crate::answers::Answer;
use crate::form::{self, Form, default_of};
use crate::gui::{Gui, icons, theme};
use crate::rewriting::spelling;

/// The fields of nodes, conditions and services that are no parameters.
#[derive(Data, Clone, Default)]
struct Labels {
    /// For traces and breakpoints, and to know it again after an edit.
    name: String,
    /// For whoever reads the tree.
    doc: String,
}

#[derive(Data, Clone, Default)]
struct Gate {
    /// When it is also watched: while its node runs (self), while a later branch of the selector
    /// runs (lower priority), or both.
    aborts: Aborts,
    /// Whether it must fail to hold.
    not: bool,
}

#[derive(Data, Clone, Copy, Default)]
enum Aborts {
    #[default]
    None,
    Self_,
    LowerPriority,
    Both,
}

#[derive(Data, Clone)]
struct Pace {
    /// The time between its runs.
    #[keel(default = 0.5, min = 0, unit = "s")]
    interval: f32,
}

#[derive(Data, Clone)]
struct Appeal {
    /// The child with the highest is tried first.
    score: f32,
    /// How likely it is to be tried first.
    #[keel(default = 1.0, min = 0)]
    weight: f32,
}

struct Details<'a> {
    ui: &'a Gui<'a>,
    editor: Editor<'a>,
    graph: &'a Graph,
}

impl Trees {
    pub(super) fn draw_details(&mut self, ui: &Gui, editor: Editor, graph: &Graph) {
        let Some(card) = self
            .kept
            .selected
            .as_ref()
            .and_then(|path| graph.card(path))
        else {
            return ui.placeholder(icons::MOUSE_POINTER_2, "Select a node to edit it.");
        };
        let (details, mut node, _id) = (
            Details { ui, editor, graph },
            graph.node(card).clone(),
            ui.push_id(card.name()),
        );
        if details.header(&node, icons::REPLACE, "Change type") {
            self.ask(Purpose::Retype(card.path.clone()));
        }
        let faults = card
            .faults
            .iter()
            .map(String::as_str)
            .chain([self.live.error(&card.path)]);
        for fault in faults.filter(|fault| !fault.is_empty()) {
            ui.paragraph(theme::ERROR, fault);
        }
        details.fields("node", Labels::ty().fields(), &mut node);
        details.appeal(card, &mut node);
        details.params("params", &mut node);
        if details.attachments("conditions", Gate::ty().fields(), &mut node) {
            self.ask(Purpose::Condition(card.path.clone()));
        }
        if details.attachments("services", Pace::ty().fields(), &mut node) {
            self.ask(Purpose::Service(card.path.clone()));
        }
        if details.section("Decorators", "Add decorator") {
            self.ask(Purpose::Wrapper(card.path.clone()));
        }
        if node != *graph.node(card) {
            self.change(editor, "Edit node", |file| {
                file.node_mut(&card.path)
                    .map(|old| *old = node)
                    .map(|()| card.path.clone())
            });
        }
    }
}

impl Details<'_> {
    /// A part's type, with a button at the right.
    fn header(&self, part: &Value, button: &str, name: &str) -> bool {
        let (ui, (icon, color)) = (self.ui, self.graph.file.catalog.look(part));
        ui.align_text_to_frame_padding();
        ui.text_colored(color, icon);
        ui.same_line();
        ui.text(
            ui.fit(
                part.get("type")
                    .and_then(Value::as_str)
                    .unwrap_or(title(part)),
                ui.content_region_avail()[0] - 30.0,
            ),
        );
        ui.tip(
            self.graph
                .file
                .catalog
                .of(part)
                .map_or("", |ty| ty.doc.as_str()),
        );
        ui.at_right(ui.frame_height());
        ui.icon_button(button, name)
    }

    fn section(&self, heading: &str, button: &str) -> bool {
        self.ui.separator();
        self.ui.align_text_to_frame_padding();
        self.ui.text_disabled(heading);
        self.ui.at_right(self.ui.frame_height());
        self.ui.icon_button(icons::PLUS, button)
    }

    /// The conditions or the services. Says whether another is asked for.
    fn attachments(&self, list: &str, fields: &[Field], node: &mut Value) -> bool {
        let asks = self.section(
            &form::title(list),
            &format!("Add {}", list.trim_end_matches('s')),
        );
        let mut removed = None;
        if let Some(Value::List(parts)) = field_mut(node, list) {
            for (at, part) in parts.iter_mut().enumerate() {
                let prefix = format!("{list}.{at}");
                let _id = self.ui.push_id(&prefix);
                removed = removed.or(self
                    .header(
                        part,
                        icons::X,
                        &format!("Remove {} {}", list.trim_end_matches('s'), at + 1),
                    )
                    .then_some(at));
                self.params(&prefix, part);
                self.fields(&prefix, fields, part);
            }
        }
        if let Some(at) = removed {
            _ = list_mut(node, list).map(|parts| parts.remove(at));
        }
        asks
    }

    fn fields(&self, prefix: &str, fields: &[Field], part: &mut Value) {
        for field in fields {
            let mut value = part
                .get(&field.name)
                .cloned()
                .unwrap_or_else(|| default_of(field));
            if Form::new(self.ui, self.editor, prefix).row(field, &mut value) {
                put(
                    part,
                    &field.name,
                    if value == default_of(field) {
                        Value::Null
                    } else {
                        value
                    },
                );
            }
        }
    }

    fn appeal(&self, card: &Card, node: &mut Value) {
        let parent = card
            .parent
            .map_or("", |at| self.graph.node(&self.graph.cards[at]).text("type"));
        for (field, owner) in Appeal::ty()
            .fields()
            .iter()
            .zip(["utility_selector", "random_selector"])
        {
            if (parent.eq_ignore_ascii_case(owner) || node.get(&field.name).is_some())
                && let Some(new) = self.param("node", field, node.get(&field.name))
            {
                put(node, &field.name, new);
            }
        }
    }

    /// Those that the type does not have are shown as well, so that they can be mended or removed.
    fn params(&self, prefix: &str, part: &mut Value) {
        let (given, mut fields) = (part.part("params").clone(), Vec::new());
        fields.extend_from_slice(
            self.graph
                .file
                .catalog
                .of(part)
                .map(|ty| ty.params.fields())
                .unwrap_or_default(),
        );
        let unknown = Vec::from_iter(
            entries(&given).filter(|(name, _)| Field::find(&fields, name).is_none()),
        );
        fields.extend(
            unknown
                .into_iter()
                .map(|(name, _)| Field::new(name.as_str(), Type::Any)),
        );
        let subject = self
            .graph
            .keys
            .iter()
            .find(|key| key.name == given.text("key").trim_start_matches('$'));
        for mut field in fields {
            let name = spelling(&given, &field.name).to_owned();
            if let Some(key) = subject.filter(|_| field.name == "value" && field.ty == Type::Any) {
                (field.ty, field.default) = (key.field().ty, key.field().default);
            }
            if let Some(new) = self.param(prefix, &field, given.get(&name)) {
                let mut params = given.clone();
                match new {
                    Value::Null if field.ty != Type::Entity || !field.required => {
                        _ = params.remove(&name)
                    }
                    new => params.set(&name, new),
                }
                put(
                    part,
                    "params",
                    if params.entries().is_empty() {
                        Value::Null
                    } else {
                        params
                    },
                );
            }
        }
    }

    /// A row for a value or a key. With a change, it gives what to write: null for the default.
    fn param(&self, prefix: &str, field: &Field, given: Option<&Value>) -> Option<Value> {
        let (ui, mark, default) = (
            self.ui,
            format!("{prefix}.{}", field.name),
            default_of(field),
        );
        let (mut value, _id) = (
            given.map_or_else(|| default.clone(), bare),
            ui.push_id(&mark),
        );
        let (text, keys) = (
            value.as_str().unwrap_or_default().to_owned(),
            self.graph.keys.iter(),
        );
        let written = |value: Value| {
            if value == default && !field.required {
                Value::Null
            } else {
                value
            }
        };
        if let Some(wanted) = wanted_key(field) {
            let mut names = Vec::from_iter(
                keys.filter(|key| key.is_a(wanted))
                    .map(|key| key.name.clone()),
            );
            names.extend((!field.required).then(String::new));
            return self
                .key_row(field, &mark, &text, &names)
                .map(|name| written(name.into()));
        }
        let mut names = Vec::from_iter(
            keys.filter(|key| key.suits(&field.ty))
                .map(|key| format!("${}", key.name)),
        );
        names.extend(
            [Type::Entity, Type::Any]
                .contains(&field.ty)
                .then(|| "$self".to_owned()),
        );
        // A `$` that is being typed is left in its field.
        let is_unknown_key =
            text.starts_with('$') && !text.starts_with("$$") && !ui.io().want_text_input;
        let (is_bound, top) = (names.contains(&text) || is_unknown_key, ui.cursor_pos());
        let mut new = match is_bound {
            true => self.key_row(field, &mark, &text, &names).map(Value::from),
            false => Form::new(ui, self.editor, prefix)
                .by_name()
                .row(field, &mut value)
                .then(|| written(value)),
        };
        // The link sits at the end of the label.
        if is_bound || !names.is_empty() {
            let (end, label) = (
                ui.cursor_pos(),
                (ui.content_region_avail()[0] * 0.36)
                    .clamp(70.0, 180.0)
                    .floor(),
            );
            let corner = [top[0] + label - ui.frame_height() - 2.0, top[1]];
            ui.set_cursor_pos(corner);
            ui.fill(
                ui.cursor_screen_pos().into(),
                Vec2::splat(ui.frame_height()),
                theme::PANEL,
                0.0,
            );
            let (name, tint) = if is_bound {
                ("Use a value", theme::ACCENT)
            } else {
                ("Use a key", theme::rgb(0x5d6372))
            };
            if ui.tinted_toggle(icons::LINK, name, false, tint) {
                new = Some(if is_bound {
                    written(default.clone())
                } else {
                    names[0].as_str().into()
                });
            }
            ui.mark(&format!("Link {mark}"));
            ui.set_cursor_pos([end[0], end[1] - ui.clone_style().item_spacing[1]]);
            ui.dummy([0.0; 2]);
        }
        new
    }

    fn key_row(
        &self,
        field: &Field,
        mark: &str,
        current: &str,
        names: &[String],
    ) -> Option<String> {
        let room = (self.ui.content_region_avail()[0] * 0.36).clamp(70.0, 180.0) - theme::PADDING;
        self.ui
            .property(&self.ui.fit(&form::title(&field.name), room));
        self.ui.tip(&field.doc.replace('\n', " "));
        let chosen = self.ui.drop_down(
            mark,
            current,
            names,
            self.ui.content_region_avail()[0] - 20.0,
        );
        chosen.map(|at| names[at].clone())
    }
}
