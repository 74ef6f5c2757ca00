//! The tree's keys, or in play the values that the selected agent has in them.

use keel::prelude::*;

use super::Trees;
use super::graph::Graph;
use super::keys::{Key, TYPES};
use crate::answers::Answer;
use crate::form::{Form, default_of};
use crate::gui::{Gui, icons, theme};
use crate::{Editor, params};

impl Trees {
    pub(super) fn draw_blackboard(&mut self, ui: &Gui, editor: Editor, graph: &Graph) {
        if let Some(agent) = self.live.agent {
            self.draw_values(ui, editor, graph, agent);
            ui.dummy([0.0, 4.0]);
            ui.heading("Keys and their defaults");
        }
        for key in &graph.keys {
            let _id = ui.push_id(format!("key {}", key.name));
            match key.from.is_empty() {
                true => self.draw_key(ui, editor, key),
                false => ui.paragraph(
                    theme::DIM,
                    &format!("{}: {}, from {}", key.name, key.ty, key.from),
                ),
            }
            ui.separator();
        }
        if graph.keys.is_empty() {
            ui.paragraph(theme::DIM, "Keys are what an agent remembers. Conditions test them, and any parameter can be linked to one.");
        }
        if ui.button_with_size(
            format!("{}  Add key", icons::PLUS),
            [-f32::MIN_POSITIVE, 0.0],
        ) {
            let mut names = (1..).map(|number| {
                if number == 1 {
                    "key".to_owned()
                } else {
                    format!("key_{number}")
                }
            });
            let name = names
                .find(|name| graph.keys.iter().all(|key| key.name != *name))
                .unwrap_or_default();
            editor.report(editor.edit_tree("Add key", &self.kept.path, |file| {
                file.declare(&name, false.into())
            }));
            self.new_key = Some(name);
        }
    }

    fn draw_values(&self, ui: &Gui, editor: Editor, graph: &Graph, agent: Entity) {
        for (name, value) in self.live.state.part("blackboard").entries() {
            let declared = graph.keys.iter().find(|key| key.name == *name).cloned();
            let (key, mut value, _id) = (
                declared.unwrap_or_else(|| Key::read(name, value)),
                value.clone(),
                ui.push_id(name),
            );
            ui.property(&ui.fit(name, ui.content_region_avail()[0] * 0.36 - theme::PADDING));
            ui.tip(&format!("{name}: {}\n{}", key.ty, key.doc));
            if Form::new(ui, editor, "live").value(&key.field(), &mut value) {
                editor.report(
                    editor.call("bt.set", params! { entity: agent, key: name, value: value }),
                );
            }
        }
    }

    fn draw_key(&mut self, ui: &Gui, editor: Editor, old: &Key) {
        let (mut key, mark, side) = (
            old.clone(),
            format!("key.{}", old.name),
            ui.frame_height() + 2.0,
        );
        self.draw_name(
            ui,
            editor,
            old,
            ui.content_region_avail()[0] - 80.0 - 2.0 * side,
        );
        ui.same_line_with_spacing(0.0, 2.0);
        let types = TYPES.map(|(name, _)| name.to_owned());
        if let Some(at) = ui
            .drop_down(&format!("{mark}.type"), key.ty, &types, 78.0)
            .filter(|at| types[*at] != old.ty)
        {
            key.ty = TYPES[at].0;
            key.default = default_of(&key.field());
        }
        ui.same_line_with_spacing(0.0, 2.0);
        key.shared ^= ui.toggle(icons::GLOBE, "Shared (by a team)", key.shared);
        ui.same_line_with_spacing(0.0, 2.0);
        let deletes = ui.icon_button(icons::X, "Delete key");
        ui.mark(&format!("Delete {mark}"));
        ui.property(if key.is_param { "Parameter" } else { "Default" });
        let is_set = Form::new(ui, editor, "key")
            .by_name()
            .value(&key.field(), &mut key.default);
        if deletes || is_set || (key.ty, key.shared) != (old.ty, old.shared) {
            let declaration = if deletes {
                Value::Null
            } else {
                key.declaration()
            };
            editor.report(editor.edit_tree("Edit key", &self.kept.path, |file| {
                file.declare(&key.name, declaration)
            }));
        }
    }

    /// A name is written only when it is whole, since its uses follow it.
    fn draw_name(&mut self, ui: &Gui, editor: Editor, key: &Key, width: f32) {
        let typing = self.renaming.take_if(|(old, _)| *old == key.name);
        let mut name = typing.map_or_else(|| key.name.clone(), |(_, typed)| typed);
        if self.new_key.take_if(|new| *new == key.name).is_some() {
            ui.set_keyboard_focus_here();
        }
        ui.set_next_item_width(width.max(24.0));
        ui.input_text("##name", &mut name)
            .auto_select_all(true)
            .chars_noblank(true)
            .build();
        ui.mark(&format!("key.{}.name", key.name));
        ui.tip(&key.doc);
        if ui.is_item_active() {
            self.renaming = Some((key.name.clone(), name));
        } else if name != key.name {
            editor.report(editor.edit_tree("Rename key", &self.kept.path, |file| {
                file.rename_key(&key.name, &name)
            }));
        }
    }
}
