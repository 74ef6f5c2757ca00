//! The scene's entities, as a tree.

mod row;
mod rows;

use std::collections::HashMap;

use imgui::{Key, ListClipper, MouseButton, StyleVar, WindowHoveredFlags};
use keel::prelude::*;

use crate::gui::theme::Rgba;
use crate::gui::{Gui, icons};
use crate::panel::{About, Panel, Place, State};
use crate::shell::ENTITY_ACTIONS;
use crate::{Editor, placing};
use rows::Rows;

#[derive(Default)]
pub struct Hierarchy {
    kept: Kept,
    rows: Rows,
    /// The icons of the rows that have been in sight, at this revision of the editor.
    looks: HashMap<Entity, (&'static str, Rgba)>,
    looked_at: u64,
    /// Where a range that is selected with Shift begins.
    anchor: Option<Entity>,
    /// The primary entity when it was last brought into sight.
    revealed: Option<Entity>,
    renaming: Option<Renaming>,
    /// The row that the context menu was opened on.
    menu_for: Option<Entity>,
}

#[derive(Data, Clone, Default)]
struct Kept {
    search: String,
    /// In order.
    unfolded: Vec<Entity>,
}

struct Renaming {
    entity: Entity,
    name: String,
    begun: bool,
}

impl Panel for Hierarchy {
    fn about(&self) -> About {
        About::new("Hierarchy", icons::LIST_TREE, Place::Left)
    }

    fn state(&mut self) -> Option<&mut dyn State> {
        Some(&mut self.kept)
    }

    fn draw(&mut self, ui: &Gui, editor: Editor) -> Result<()> {
        if ui.icon_button(icons::PLUS, "Create") {
            ui.open_popup("create");
        }
        ui.popup("create", || placing::create_menu(ui, editor, None));
        ui.same_line();
        ui.search(&mut self.kept.search, -f32::MIN_POSITIVE);
        if std::mem::replace(&mut self.looked_at, editor.revision()) != editor.revision() {
            self.looks.clear();
        }
        if ui.has_keys() {
            ENTITY_ACTIONS
                .into_iter()
                .flatten()
                .for_each(|action| action.listen(ui, editor));
            self.follow_arrows(ui, editor);
        }
        if let Some(entity) = editor
            .primary()
            .filter(|_| editor.module.shell.renaming.take())
        {
            (self.renaming, self.revealed) = (
                Some(Renaming {
                    entity,
                    name: editor.world().name(entity)?,
                    begun: false,
                }),
                None,
            );
        }
        self.renaming
            .take_if(|renaming| Some(renaming.entity) != editor.primary());
        ui.child_window("rows").build(|| self.draw_rows(ui, editor));
        Ok(())
    }
}

impl Hierarchy {
    fn draw_rows(&mut self, ui: &Gui, editor: Editor) {
        self.reveal(ui, editor);
        let asks_menu =
            ui.is_window_hovered_with_flags(WindowHoveredFlags::ALLOW_WHEN_BLOCKED_BY_POPUP);
        if ui.is_mouse_clicked(MouseButton::Right) {
            self.menu_for = None;
        }
        let packed = ui.push_style_var(StyleVar::ItemSpacing([0.0, 0.0]));
        for at in ListClipper::new(self.rows.list.len() as i32)
            .items_height(row::HEIGHT)
            .begin(ui)
            .iter()
        {
            self.draw_row(ui, editor, self.rows.list[at as usize]);
        }
        // The space below the rows stands for the scene itself.
        let ([width, height], top) = (ui.content_region_avail(), ui.cursor_pos());
        if ui.invisible_button("scene", [width.max(1.0), height.max(row::HEIGHT)]) {
            editor.select([]);
        }
        ui.mark("Scene");
        self.take_drops(ui, editor, None);
        packed.pop();
        if self.rows.list.is_empty() {
            ui.set_cursor_pos(top);
            match self.kept.search.trim().is_empty() {
                true => ui.placeholder(icons::BOXES, "The scene is empty.\nAdd an entity with +"),
                false => ui.placeholder(icons::SEARCH, "No entity has that name."),
            }
        }
        if asks_menu && ui.is_mouse_released(MouseButton::Right) {
            ui.open_popup("entity");
        }
        ui.popup("entity", || self.draw_menu(ui, editor));
    }

    fn draw_menu(&self, ui: &Gui, editor: Editor) {
        let name = if self.menu_for.is_some() {
            "Create child"
        } else {
            "Create"
        };
        if let Some(_menu) = ui.begin_menu(format!("{}  {name}", icons::PLUS)) {
            placing::create_menu(ui, editor, self.menu_for);
        }
        for group in ENTITY_ACTIONS {
            ui.separator();
            group.iter().for_each(|action| action.menu_item(ui, editor));
        }
    }

    /// Brings the rows up to date, and a newly selected entity into sight.
    fn reveal(&mut self, ui: &Gui, editor: Editor) {
        let (outline, primary) = (editor.outline(), editor.primary());
        let new = primary.filter(|_| std::mem::replace(&mut self.revealed, primary) != primary);
        new.iter()
            .flat_map(|entity| outline.ancestors(*entity))
            .for_each(|above| self.unfold(above, true));
        self.rows
            .update(&outline, &self.kept.search, &self.kept.unfolded);
        if let Some(at) = new.and_then(|entity| self.rows.position(entity)) {
            let top = at as f32 * row::HEIGHT;
            ui.set_scroll_y(
                ui.scroll_y()
                    .max(top + row::HEIGHT - ui.window_size()[1])
                    .min(top),
            );
        }
    }

    fn follow_arrows(&mut self, ui: &Gui, editor: Editor) {
        let keys = [
            Key::UpArrow,
            Key::DownArrow,
            Key::LeftArrow,
            Key::RightArrow,
        ];
        let Some(key) = keys.into_iter().find(|key| ui.is_key_pressed(*key)) else {
            return;
        };
        let Some(entity) = editor.primary() else {
            return editor.select(self.rows.list.first().map(|row| row.entity));
        };
        let beside = |by| {
            Some(
                self.rows
                    .list
                    .get(self.rows.position(entity)?.checked_add_signed(by)?)?
                    .entity,
            )
        };
        let next = match key {
            Key::UpArrow => beside(-1),
            Key::DownArrow => beside(1),
            Key::LeftArrow if !self.is_unfolded(entity) => {
                editor.outline().ancestors(entity).next()
            }
            _ => return self.unfold(entity, key == Key::RightArrow),
        };
        if next.is_some() {
            self.anchor = next;
            editor.select(next);
        }
    }

    fn is_unfolded(&self, entity: Entity) -> bool {
        self.kept.unfolded.binary_search(&entity).is_ok() || !self.kept.search.trim().is_empty()
    }

    fn unfold(&mut self, entity: Entity, unfolded: bool) {
        match (self.kept.unfolded.binary_search(&entity), unfolded) {
            (Err(at), true) => self.kept.unfolded.insert(at, entity),
            (Ok(at), false) => _ = self.kept.unfolded.remove(at),
            _ => return,
        }
        self.rows.forget();
    }
}
