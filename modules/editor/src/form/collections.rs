//! Values that hold others: lists, maps, records and optionals.

use imgui::Key;
use keel::Type;
use keel::prelude::*;

use super::{Ending, Form, INDENT, Slot, title, zero_of};
use crate::gui::{Chord, icons, theme};
use crate::rewriting::inline;

/// A group with more parts than this begins folded.
const FEW: usize = 8;
/// The most items of one list that get a row.
const MAX_ROWS: usize = 500;

/// How many parts a value has below its own line, if it is of a type that has any.
pub(super) fn count(ty: &Type, value: &Value) -> Option<usize> {
    match ty {
        Type::Optional(item) if *value != Value::Null => count(item, value),
        Type::List(_) => Some(value.items().len()),
        Type::Map(_) => Some(value.entries().len()),
        Type::Record(fields) => Some(fields.len()),
        _ => None,
    }
}

impl Form<'_> {
    pub(super) fn is_unfolded(&self, path: &str, count: usize) -> bool {
        (count <= FEW) != self.editor.module.form.borrow().toggled.contains(path)
    }

    pub(super) fn fold(&self, path: &str, count: usize, unfolded: bool) {
        let toggled = &mut self.editor.module.form.borrow_mut().toggled;
        match (count <= FEW) == unfolded {
            true => toggled.remove(path),
            false => toggled.insert(path.to_owned()),
        };
    }

    pub(super) fn optional(&self, slot: Slot, item: &Type, value: &mut Value, width: f32) -> bool {
        let (ui, mut is_set) = (self.ui, *value != Value::Null);
        let new = match item {
            Type::Entity => self.entity(slot, value, width),
            Type::Any => self.anything(slot.path, value),
            Type::Bool => {
                let (names, values) = (
                    ["unset", "yes", "no"],
                    [Value::Null, true.into(), false.into()],
                );
                let current = values
                    .iter()
                    .position(|known| *known == *value)
                    .unwrap_or(0);
                self.choice(slot.path, &names, names[current], width)
                    .map(|at| values[at].clone())
            }
            _ => {
                let switched = ui.checkbox(format!("##Set {}", slot.path), &mut is_set);
                if switched {
                    *value = if is_set {
                        first_value(Slot { ty: item, ..slot })
                    } else {
                        Value::Null
                    };
                }
                ui.same_line();
                let rest = (width - ui.frame_height() - 6.0).max(8.0);
                if !is_set {
                    self.note(slot.path, "Unset", rest);
                }
                return (is_set && self.widget(Slot { ty: item, ..slot }, value, rest)) | switched;
            }
        };
        new.map(|new| *value = new).is_some()
    }

    /// The line of a list, a map or a record.
    pub(super) fn summary(&self, slot: Slot, value: &mut Value, width: f32) -> bool {
        let (ui, path, count) = (self.ui, slot.path, count(slot.ty, value).unwrap_or(0));
        let (Type::List(item) | Type::Map(item)) = slot.ty else {
            self.note(path, "", width);
            return false;
        };
        self.note(path, &counted(count), width - ui.frame_height());
        ui.same_line_with_spacing(0.0, 0.0);
        let (adds, new) = (ui.icon_button(icons::PLUS, "Add"), || {
            first_value(Slot { ty: item, ..slot })
        });
        ui.mark(&format!("Add {path}"));
        match slot.ty {
            Type::List(_) if adds => *value = Value::List([value.items(), &[new()][..]].concat()),
            Type::List(_) => return false,
            _ => match self.new_key(adds, value) {
                Some(key) => value.set(&key, new()),
                None => return false,
            },
        }
        self.fold(path, count + 1, true);
        true
    }

    /// Asks for the key of a map's next entry.
    fn new_key(&self, asks: bool, map: &Value) -> Option<String> {
        let (ui, typed) = (self.ui, &mut self.editor.module.form.borrow_mut().typed);
        if asks {
            typed.clear();
            ui.open_popup("key");
        }
        let _popup = ui.begin_popup("key")?;
        if ui.is_window_appearing() {
            ui.set_keyboard_focus_here();
        }
        ui.set_next_item_width(220.0);
        ui.input_text("##key", typed)
            .hint("A name, then Enter")
            .build();
        ui.mark("Key");
        let (key, is_taken) = (typed.trim(), map.get(typed.trim()).is_some());
        if is_taken {
            ui.text_colored(theme::ERROR, "That name is taken.");
        }
        let entered = ui.pressed(Chord::plain(Key::Enter));
        if entered || ui.pressed(Chord::plain(Key::Escape)) {
            ui.close_current_popup();
        }
        (entered && !is_taken && !key.is_empty()).then(|| key.to_owned())
    }

    /// The rows below a value's own line.
    pub(super) fn parts(&self, slot: Slot, value: &mut Value) -> bool {
        let Some(count) = count(slot.ty, value).filter(|count| self.is_unfolded(slot.path, *count))
        else {
            return false;
        };
        if let Type::Optional(item) = slot.ty {
            return self.parts(Slot { ty: item, ..slot }, value);
        }
        let mixed = self.mixed.take();
        self.ui.indent_by(INDENT);
        let (changed, removed) = match (slot.ty, &mut *value) {
            (Type::List(ty), Value::List(items)) => self.items(
                Slot { ty, ..slot },
                items
                    .iter_mut()
                    .enumerate()
                    .map(|(at, item)| (at.to_string(), item)),
            ),
            (Type::Map(ty), Value::Map(entries)) => self.items(
                Slot { ty, ..slot },
                entries.iter_mut().map(|(key, item)| (key.clone(), item)),
            ),
            (ty, map) => (self.record(slot.path, ty.fields(), map).is_some(), None),
        };
        match (removed, value) {
            (Some(at), Value::List(items)) => _ = items.remove(at),
            (Some(at), Value::Map(entries)) => _ = entries.remove(at),
            _ => {}
        }
        if removed.is_some() {
            self.fold(slot.path, count - 1, true);
        }
        self.mention_rest(count);
        self.ui.unindent_by(INDENT);
        self.mixed.set(mixed);
        changed || removed.is_some()
    }

    /// Says whether one was changed, and which is to be removed.
    fn items<'v>(
        &self,
        slot: Slot,
        items: impl Iterator<Item = (String, &'v mut Value)>,
    ) -> (bool, Option<usize>) {
        let (mut changed, mut removed) = (false, None);
        for (at, (key, item)) in items.enumerate().take(MAX_ROWS) {
            let path = &format!("{}.{key}", slot.path);
            let (edited, remove) =
                self.line(&key, Slot { path, ..slot }, item, Some(Ending::Remove));
            (changed, removed) = (changed || edited, removed.or(remove.then_some(at)));
        }
        (changed, removed)
    }

    fn mention_rest(&self, count: usize) {
        if count > MAX_ROWS {
            self.ui
                .text_disabled(format!("and {} more", count - MAX_ROWS));
        }
    }

    /// A read-only value. One that holds only plain values takes one line.
    pub(super) fn outline(&self, path: &str, name: &str, value: &Value) {
        let (ui, _id) = (self.ui, self.ui.push_id(path));
        let is_deep = value
            .items()
            .iter()
            .any(|item| matches!(item, Value::Map(_) | Value::List(_)));
        let count = value.entries().len() + if is_deep { value.items().len() } else { 0 };
        // A list of whole things is long to read however short it is, and begins folded.
        let weight = if is_deep { FEW + count } else { count };
        self.label(&title(name), path, false, Some(weight));
        ui.tip(name);
        self.move_to(self.column);
        if count == 0 {
            let text = brief(value);
            ui.align_text_to_frame_padding();
            ui.paragraph(theme::TEXT, &ui.fit(&text, 1500.0));
            return ui.mark(&format!("{path}: {text}"));
        }
        self.note(
            path,
            &if is_deep {
                counted(count)
            } else {
                String::new()
            },
            ui.content_region_avail()[0],
        );
        if self.is_unfolded(path, weight) {
            ui.indent_by(INDENT);
            let items = value
                .items()
                .iter()
                .enumerate()
                .map(|(at, item)| (at.to_string(), item));
            for (key, item) in items
                .chain(
                    value
                        .entries()
                        .iter()
                        .map(|(key, item)| (key.clone(), item)),
                )
                .take(MAX_ROWS)
            {
                self.outline(&format!("{path}.{key}"), &key, item);
            }
            self.mention_rest(count);
            ui.unindent_by(INDENT);
        }
    }
}

/// What a new item begins as: zero, or the nearest to it that its field allows.
fn first_value(Slot { field, ty, .. }: Slot) -> Value {
    let nearest = 0_f64
        .max(field.min.unwrap_or(f64::MIN))
        .min(field.max.unwrap_or(f64::MAX));
    match zero_of(ty) {
        Value::Int(_) => Value::Int(nearest as i64),
        Value::Float(_) => Value::Float(nearest),
        zero => zero,
    }
}

fn counted(items: usize) -> String {
    match items {
        0 => "Empty".to_owned(),
        1 => "1 item".to_owned(),
        items => format!("{items} items"),
    }
}

fn brief(value: &Value) -> String {
    match value {
        Value::Null => "None".to_owned(),
        Value::String(text) => text.clone(),
        Value::Float(number) => ((number * 1e3).round() / 1e3 + 0.0).to_string(),
        Value::List(items) if !items.is_empty() => {
            Vec::from_iter(items.iter().take(MAX_ROWS).map(brief)).join(", ")
        }
        Value::List(_) | Value::Map(_) => "Empty".to_owned(),
        other => inline(other),
    }
}
