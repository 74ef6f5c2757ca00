//! Widgets that are made from a schema: a row for each field, whatever its type.

mod collections;
mod numbers;
mod references;
mod texts;

use std::cell::Cell;
use std::collections::HashSet;

use imgui::{StyleColor, StyleVar};
use keel::prelude::*;
use keel::{Field, Type, schema};

pub use numbers::angles;

use crate::Editor;
use crate::gui::{Gui, icons, theme};

/// The width of the column at the right, which holds a row's reset or remove button.
const MARGIN: f32 = 20.0;
const INDENT: f32 = 12.0;

/// Draws values, and says when the user has changed one. Its widgets are marked `PREFIX.FIELD`.
pub struct Form<'a> {
    ui: &'a Gui<'a>,
    editor: Editor<'a>,
    prefix: &'a str,
    by_name: bool,
    /// Where the widgets begin, in the window.
    column: f32,
    /// The parts of the row's value in which the things that it stands for differ.
    mixed: Cell<[bool; 4]>,
    /// The part of a vector that was changed last.
    axis: Cell<Option<usize>>,
}

/// What forms keep from one frame to the next.
#[derive(Default)]
pub struct Memory {
    /// What is typed in the open popup.
    typed: String,
    /// The assets that the open popup offers, with their kinds.
    offered: Vec<(String, String)>,
    /// The groups that the user has folded or unfolded.
    toggled: HashSet<String>,
    /// The last angles that were entered, since a rotation has more than one spelling.
    angles: [f64; 3],
}

/// A value's place in a form. A list's items have their field's unit and range, and another type.
#[derive(Clone, Copy)]
struct Slot<'a> {
    path: &'a str,
    field: &'a Field,
    ty: &'a Type,
}

/// The button at the end of a row.
#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Reset,
    Remove,
}

pub fn default_of(field: &Field) -> Value {
    schema::to_value(&field.ty, &field.default).unwrap_or_default()
}

fn zero_of(ty: &Type) -> Value {
    schema::to_value(ty, &ty.zero()).unwrap_or_default()
}

/// A name as people read it: `max_speed` is "Max speed", and `body3d` is "Body 3D".
pub fn title(name: &str) -> String {
    let mut words = name.replace('_', " ");
    for (ending, shown) in [("2d", " 2D"), ("3d", " 3D")] {
        if let Some(stem) = words.strip_suffix(ending) {
            words = format!("{}{shown}", stem.trim_end());
        }
    }
    let mut letters = words.trim().chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

impl<'a> Form<'a> {
    pub fn new(ui: &'a Gui<'a>, editor: Editor<'a>, prefix: &'a str) -> Self {
        let labels = (ui.content_region_avail()[0] * 0.36).clamp(70.0, 180.0);
        Self {
            ui,
            editor,
            prefix,
            by_name: false,
            column: ui.cursor_pos()[0] + labels.floor(),
            mixed: Cell::default(),
            axis: Cell::default(),
        }
    }

    /// Has entity fields write names, for a file that outlives a scene's ids.
    pub fn by_name(self) -> Self {
        Self {
            by_name: true,
            ..self
        }
    }

    /// A row for each field of a map, where a missing one has its default. Gives the one that changed.
    pub fn rows(&self, fields: &[Field], map: &mut Value) -> Option<String> {
        self.record(self.prefix, fields, map)
    }

    /// A field's label, its widget, and a button that resets it.
    pub fn row(&self, field: &Field, value: &mut Value) -> bool {
        self.field_row(self.prefix, field, value)
    }

    /// The same for a value that stands for several, which differ in these parts. With a change it
    /// gives the part, if only one of a vector's has changed.
    pub fn shared_row(
        &self,
        field: &Field,
        value: &mut Value,
        mixed: [bool; 4],
    ) -> Option<Option<usize>> {
        self.mixed.set(mixed);
        self.axis.take();
        let changed = self.row(field, value);
        self.mixed.take();
        let is_vector = matches!(
            field.ty,
            Type::Vec2 | Type::Vec3 | Type::Vec4 | Type::Rotation
        );
        changed.then(|| self.axis.take().filter(|_| is_vector))
    }

    /// The widget alone, filling the line.
    pub fn value(&self, field: &Field, value: &mut Value) -> bool {
        let (path, ty) = (&format!("{}.{}", self.prefix, field.name), &field.ty);
        let (slot, _id) = (Slot { path, field, ty }, self.ui.push_id(path));
        self.widget(slot, value, self.ui.content_region_avail()[0]) | self.parts(slot, value)
    }

    /// A value that has no schema and cannot be changed.
    pub fn show(&self, name: &str, value: &Value) {
        self.outline(&format!("{}.{name}", self.prefix), name, value);
    }

    fn record(&self, path: &str, fields: &[Field], map: &mut Value) -> Option<String> {
        let mut changed = None;
        for field in fields {
            let given = map.get(&field.name).cloned();
            let mut value = given.unwrap_or_else(|| default_of(field));
            if self.field_row(path, field, &mut value) {
                map.set(&field.name, value);
                changed = Some(field.name.clone());
            }
        }
        changed
    }

    fn field_row(&self, within: &str, field: &Field, value: &mut Value) -> bool {
        let (path, ty, default) = (
            &format!("{within}.{}", field.name),
            &field.ty,
            default_of(field),
        );
        // A value that was typed in a file may be another spelling of the default.
        let packs_alike =
            || schema::from_value(ty, value).is_ok_and(|packed| packed == field.default);
        let is_default = *value == default || !matches!(ty, Type::List(_)) && packs_alike();
        let ending = (!is_default || self.is_mixed()).then_some(Ending::Reset);
        let (changed, reset) =
            self.line(&title(&field.name), Slot { path, field, ty }, value, ending);
        if reset {
            *value = default;
        }
        changed || reset
    }

    /// Says whether the value was changed, and whether the button at the end was clicked.
    fn line(
        &self,
        label: &str,
        slot: Slot,
        value: &mut Value,
        ending: Option<Ending>,
    ) -> (bool, bool) {
        let (ui, _id) = (self.ui, self.ui.push_id(slot.path));
        let is_set = ending == Some(Ending::Reset);
        self.label(
            &self.with_unit(label, slot),
            slot.path,
            is_set,
            collections::count(slot.ty, value),
        );
        if ui.is_item_hovered() {
            ui.tip(&self.explain(label, slot));
        }
        let right = ui.content_region_max()[0] - MARGIN;
        self.move_to(self.column);
        let changed = self.widget(slot, value, (right - self.column).max(24.0));
        let clicked = ending.is_some_and(|ending| {
            self.move_to(right + 2.0);
            self.end_button(ending, slot.path)
        });
        (changed | self.parts(slot, value), clicked)
    }

    /// A vector's widgets have no room for its unit, so its label has it where that fits.
    fn with_unit(&self, label: &str, Slot { field, ty, .. }: Slot) -> String {
        let (long, room) = (
            format!("{label} ({})", field.unit),
            self.column - self.ui.cursor_pos()[0] - 4.0,
        );
        let is_vector = matches!(ty, Type::Vec2 | Type::Vec3 | Type::Vec4) && *ty == field.ty;
        match is_vector && !field.unit.is_empty() && self.ui.calc_text_size(&long)[0] <= room {
            true => long,
            false => label.to_owned(),
        }
    }

    /// Goes on along the line at this distance from the window's left.
    fn move_to(&self, x: f32) {
        self.ui.same_line();
        self.ui.set_cursor_pos([x, self.ui.cursor_pos()[1]]);
    }

    /// A label with `parts` folds them.
    fn label(&self, label: &str, path: &str, is_set: bool, parts: Option<usize>) {
        let (ui, corner) = (self.ui, Vec2::from(self.ui.cursor_screen_pos()));
        let size = Vec2::new(
            (self.column - ui.cursor_pos()[0] - 4.0).max(8.0),
            ui.frame_height(),
        );
        let mut text = label.to_owned();
        match parts.filter(|count| *count > 0) {
            None => ui.dummy(size.to_array()),
            Some(count) => {
                if ui.invisible_button("fold", size.to_array()) {
                    self.fold(path, count, !self.is_unfolded(path, count));
                }
                ui.mark(&format!("Fold {path}"));
                let icon = if self.is_unfolded(path, count) {
                    icons::CHEVRON_DOWN
                } else {
                    icons::CHEVRON_RIGHT
                };
                text = format!("{icon} {label}");
            }
        }
        let color = match (self.is_mixed(), is_set) {
            (true, _) => theme::WARNING,
            (_, true) => theme::TEXT,
            _ => theme::DIM,
        };
        ui.write(corner + Vec2::Y * 4.0, color, &ui.fit(&text, size.x));
    }

    fn explain(&self, label: &str, Slot { field, ty, .. }: Slot) -> String {
        let range = match (field.min, field.max) {
            (Some(min), Some(max)) => format!(", from {min} to {max}"),
            (Some(min), None) => format!(", at least {min}"),
            (None, Some(max)) => format!(", at most {max}"),
            (None, None) => String::new(),
        };
        let unit = if field.unit.is_empty() {
            String::new()
        } else {
            format!(" in {}", field.unit)
        };
        let mixed = if self.is_mixed() {
            "It differs between the selected entities."
        } else {
            ""
        };
        let lines = [
            label,
            &field.doc.replace('\n', " "),
            &format!("{}: {}{unit}{range}", field.name, ty.label()),
            mixed,
        ];
        Vec::from_iter(lines.into_iter().filter(|line| !line.is_empty())).join("\n")
    }

    fn end_button(&self, ending: Ending, path: &str) -> bool {
        let (icon, verb) = match ending {
            Ending::Reset => (icons::ROTATE_CCW, "Reset"),
            Ending::Remove => (icons::X, "Remove"),
        };
        let (ui, size) = (self.ui, [MARGIN - 2.0, self.ui.frame_height()]);
        let clicked = {
            let _flat = ui.push_style_color(StyleColor::Button, theme::CLEAR);
            let _dim = ui.push_style_color(StyleColor::Text, theme::DIM);
            let (_tight, _small) = (
                ui.push_style_var(StyleVar::FramePadding([0.0, 4.0])),
                ui.push_font(ui.fonts.small),
            );
            ui.button_with_size(format!("{icon}##{verb} {path}"), size)
        };
        ui.tip(verb);
        clicked
    }

    fn is_mixed(&self) -> bool {
        self.mixed.get().contains(&true)
    }

    /// The part of a value that is on its own line.
    fn widget(&self, slot: Slot, value: &mut Value, width: f32) -> bool {
        let ui = self.ui;
        ui.set_next_item_width(width);
        let new = match slot.ty {
            Type::Bool => {
                let mut on = *value == Value::Bool(true);
                ui.checkbox(format!("##{}", slot.path), &mut on)
                    .then_some(on.into())
            }
            Type::String => self
                .text(slot.path, value.as_str().unwrap_or_default(), width)
                .map(Value::from),
            Type::Any => self.anything(slot.path, value),
            Type::Enum(names) => {
                let chosen =
                    self.choice(slot.path, names, value.as_str().unwrap_or_default(), width);
                chosen.map(|at| names[at].as_str().into())
            }
            Type::Vec2 => self.vector(slot, value, 2, width),
            Type::Vec3 => self.vector(slot, value, 3, width),
            Type::Vec4 => self.vector(slot, value, 4, width),
            Type::Rotation => self.rotation(slot, value, width),
            Type::Color => self.color(slot.path, value, width),
            Type::Entity => self.entity(slot, value, width),
            Type::Asset => self.asset(slot, value, width),
            Type::Optional(item) => return self.optional(slot, item, value, width),
            Type::List(_) | Type::Map(_) | Type::Record(_) => {
                return self.summary(slot, value, width);
            }
            Type::Bytes => {
                let count = if let Value::Bytes(bytes) = value {
                    bytes.len()
                } else {
                    0
                };
                self.note(slot.path, &format!("{count} bytes"), width);
                None
            }
            _ => self.number(slot, value),
        };
        new.map(|new| *value = new).is_some()
    }
}
