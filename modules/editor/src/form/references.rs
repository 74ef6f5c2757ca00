//! Fields that name an entity or an asset. Each takes a drop, and opens a list to search.

use imgui::{Key, StyleColor};
use keel::Type;
use keel::prelude::*;

use super::{Form, Slot};
use crate::content::{self, file_name};
use crate::gui::theme::{self, Rgba};
use crate::gui::{Chord, Payload, icons};

pub(super) const POPUP: &str = "choices";
/// The most choices in a list. A search finds the others.
const MAX_CHOICES: usize = 200;
const SHAPES: [&str; 6] = ["cube", "sphere", "cylinder", "capsule", "plane", "quad"];

/// A line of a list: its icon, its text, and what it stands for.
type Choice<T> = (&'static str, String, T);

impl Form<'_> {
    /// A field that opens [`POPUP`] below itself, and says whether it just has.
    pub(super) fn well(&self, path: &str, text: &str, color: Rgba, width: f32) -> bool {
        let (ui, corner) = (self.ui, Vec2::from(self.ui.cursor_screen_pos()));
        let sunken = ui.push_style_color(StyleColor::Button, theme::WELL);
        let clicked = ui.button_with_size(format!("##{path}"), [width, ui.frame_height()]);
        sunken.pop();
        let text = if self.is_mixed() { "\u{2014}" } else { text };
        ui.write(
            corner + Vec2::new(7.0, 4.0),
            color,
            &ui.fit(text, width - 28.0),
        );
        ui.write(
            corner + Vec2::new(width - 19.0, 4.0),
            theme::DIM,
            icons::CHEVRON_DOWN,
        );
        if clicked {
            self.editor.module.form.borrow_mut().typed.clear();
            ui.open_popup(POPUP);
        }
        clicked
    }

    /// The open list, with what `find` gives for the search. Enter takes the first.
    fn pick<T>(&self, find: impl FnOnce(&str) -> Vec<Choice<T>>) -> Option<T> {
        let ui = self.ui;
        let _popup = ui.begin_popup(POPUP)?;
        if ui.is_window_appearing() {
            ui.set_keyboard_focus_here();
        }
        let mut typed = self.editor.module.form.borrow().typed.clone();
        ui.search(&mut typed, 280.0);
        let mut choices = find(typed.trim());
        let mut chosen =
            (ui.pressed(Chord::plain(Key::Enter)) && !choices.is_empty() && !typed.is_empty())
                .then_some(0);
        let height = (choices.len().clamp(1, 12) as f32) * ui.text_line_height_with_spacing() + 2.0;
        ui.child_window("list").size([280.0, height]).build(|| {
            for (at, (icon, text, _)) in choices.iter().enumerate().take(MAX_CHOICES) {
                let _id = ui.push_id_usize(at);
                if ui.list_item(icon, text, at == 0 && !typed.is_empty()) {
                    chosen = Some(at);
                }
            }
            match choices.len() {
                0 => ui.text_disabled("Nothing has that name."),
                count if count > MAX_CHOICES => ui.text_disabled("Search to find the others."),
                _ => {}
            }
        });
        self.editor.module.form.borrow_mut().typed = typed;
        if chosen.is_some() || ui.pressed(Chord::plain(Key::Escape)) {
            ui.close_current_popup();
        }
        chosen.map(|at| choices.swap_remove(at).2)
    }

    pub(super) fn entity(&self, slot: Slot, value: &Value, width: f32) -> Option<Value> {
        let (ui, editor, needs) = (self.ui, self.editor, &slot.field.needs);
        let (outline, is_optional) = (editor.outline(), matches!(slot.ty, Type::Optional(_)));
        // Where a component is needed, no entity means the one that has the field.
        let empty = if needs.is_empty() || is_optional {
            "None"
        } else {
            "Itself"
        };
        let (text, color) = match Entity::from_value(value) {
            _ if *value == Value::Null => (empty.to_owned(), theme::DIM),
            Ok(Entity::NONE) => ("Itself".to_owned(), theme::TEXT),
            Ok(entity) if outline.get(entity).is_some() => (outline.label(entity), theme::TEXT),
            Ok(entity) => (format!("Missing ({entity})"), theme::ERROR),
            Err(_) => (value.as_str().unwrap_or_default().to_owned(), theme::TEXT),
        };
        self.well(
            slot.path,
            &format!("{}  {text}", icons::CIRCLE_DOT),
            color,
            width,
        );
        let written = |entity: Entity| match outline.get(entity) {
            Some(node) if self.by_name && !node.name.is_empty() => Value::from(node.name.as_str()),
            _ => Value::from(entity.to_string()),
        };
        let dropped = ui.drop_target(|payload| match payload {
            Payload::Entities(entities) => entities.last().copied(),
            Payload::Asset { .. } => None,
        });
        let picked = self.pick(|typed| {
            let mut choices: Vec<Choice<Value>> = Vec::new();
            if typed.is_empty() {
                choices.push((icons::BAN, empty.to_owned(), Value::Null));
                choices.extend((is_optional && !needs.is_empty()).then(|| {
                    (
                        icons::CIRCLE_DOT,
                        "Itself".to_owned(),
                        written(Entity::NONE),
                    )
                }));
            }
            let mut fitting = match needs.is_empty() {
                true => outline.all().map(|(entity, _)| entity).collect(),
                false => editor.world().members(needs).unwrap_or_default(),
            };
            fitting.sort_unstable();
            let (wanted, named) = (
                typed.to_lowercase(),
                fitting
                    .into_iter()
                    .map(|entity| (outline.label(entity), entity)),
            );
            let found = named
                .filter(|(name, _)| name.to_lowercase().contains(&wanted))
                .take(MAX_CHOICES + 1);
            choices.extend(found.map(|(name, entity)| (icons::CIRCLE_DOT, name, written(entity))));
            choices
        });
        dropped.map(written).or(picked)
    }

    pub(super) fn asset(&self, slot: Slot, value: &Value, width: f32) -> Option<Value> {
        let (ui, editor, holds) = (self.ui, self.editor, wanted_kind(slot));
        let path = value.as_str().unwrap_or_default();
        let (text, color) = if path.is_empty() {
            ("None", theme::DIM)
        } else {
            (file_name(path), theme::TEXT)
        };
        let image = (!path.is_empty() && !self.is_mixed())
            .then(|| editor.thumbnail(path))
            .flatten();
        let icon = if image.is_some() {
            "    "
        } else {
            content::look(holds).0
        };
        if self.well(slot.path, &format!("{icon}  {text}"), color, width) {
            editor.module.form.borrow_mut().offered = self.offer(holds);
        }
        if let Some(image) = image {
            ui.picture(
                image,
                Vec2::from(ui.item_rect_min()) + Vec2::new(4.0, 3.0),
                ui.frame_height() - 6.0,
            );
        }
        ui.tip(path);
        let dropped = ui.drop_target(|payload| match payload {
            Payload::Asset { path, kind } if fits(holds, kind) => Some(path.clone()),
            _ => None,
        });
        // With no path, it is a material that has yet to be made.
        let picked = self.pick(|typed| {
            let mut choices: Vec<Choice<Option<String>>> = Vec::new();
            if typed.is_empty() {
                choices.push((icons::BAN, "None".to_owned(), Some(String::new())));
                choices.extend(
                    (holds == "material").then(|| (icons::PLUS, "New material".to_owned(), None)),
                );
            }
            let (wanted, memory) = (typed.to_lowercase(), editor.module.form.borrow());
            let found = memory
                .offered
                .iter()
                .filter(|(path, _)| path.to_lowercase().contains(&wanted))
                .take(MAX_CHOICES + 1);
            choices.extend(
                found.map(|(path, kind)| (content::look(kind).0, path.clone(), Some(path.clone()))),
            );
            if choices.is_empty() {
                choices.push((
                    icons::PENCIL,
                    format!("Use \"{typed}\""),
                    Some(typed.to_owned()),
                ));
            }
            choices
        });
        let made = || {
            editor
                .new_material()
                .map_err(|error| editor.report::<()>(Err(error)))
                .ok()
        };
        dropped.or_else(|| picked?.or_else(made)).map(Value::from)
    }

    fn offer(&self, holds: &str) -> Vec<(String, String)> {
        let shapes = SHAPES.map(|shape| (format!("builtin:{shape}"), "model".to_owned()));
        let files = content::search(self.editor, "")
            .into_iter()
            .map(|entry| (entry.path, entry.kind));
        files
            .chain(shapes)
            .filter(|(_, kind)| fits(holds, kind))
            .collect()
    }
}

/// A field that doesn't say what it holds is judged by its name.
fn wanted_kind(Slot { field, .. }: Slot<'_>) -> &str {
    let named = ["texture", "shader", "prefab"]
        .into_iter()
        .find(|kind| field.name.ends_with(kind));
    match (field.holds.as_str(), named) {
        ("prefab", _) | ("", Some("prefab")) => "scene",
        ("", Some(kind)) => kind,
        (holds, _) => holds,
    }
}

fn fits(holds: &str, kind: &str) -> bool {
    let is_asset = !["", content::FOLDER, content::SCRIPT].contains(&kind);
    holds == kind || holds.is_empty() && is_asset || holds == "text" && kind == "scene"
}
