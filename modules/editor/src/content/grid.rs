//! The tiles of a folder's files.

use imgui::{ItemHoveredFlags, Key, ListClipper, MouseButton, StyleVar, WindowHoveredFlags};
use keel::prelude::*;

use super::Content;
use super::dialogs::Dialog;
use super::listing::{Entry, FOLDER, file_name, look, search};
use crate::gui::{Chord, Gui, Payload, icons, theme};
use crate::{Editor, params};

const TILE: Vec2 = Vec2::new(96.0, 98.0);
const PICTURE: f32 = 66.0;

impl Content {
    pub(super) fn draw_grid(&mut self, ui: &Gui, editor: Editor) {
        let (folder, is_search) = (self.folder(editor), !self.search.trim().is_empty());
        let entries = match is_search {
            true => self
                .found
                .take()
                .unwrap_or_else(|| search(editor, &self.search)),
            false => self.listing(editor, &folder).to_vec(),
        };
        let asks_menu =
            ui.is_window_hovered_with_flags(WindowHoveredFlags::ALLOW_WHEN_BLOCKED_BY_POPUP);
        let (top, columns) = (
            ui.cursor_pos(),
            ((ui.content_region_avail()[0] / TILE.x) as usize).max(1),
        );
        let packed = ui.push_style_var(StyleVar::ItemSpacing([0.0, 0.0]));
        let mut is_over_tile = false;
        for row in ListClipper::new(entries.len().div_ceil(columns) as i32)
            .items_height(TILE.y)
            .begin(ui)
            .iter()
        {
            let first = row as usize * columns;
            for at in first..(first + columns).min(entries.len()) {
                if at > first {
                    ui.same_line();
                }
                is_over_tile |= self.draw_tile(ui, editor, &entries, at);
            }
        }
        let [width, height] = ui.content_region_avail();
        ui.dummy([width.max(1.0), height.max(1.0)]);
        ui.mark("Space");
        self.take_files(ui, editor, &folder);
        packed.pop();
        if let Some(at) = entries
            .iter()
            .position(|entry| self.reveals && Some(&entry.path) == self.anchor.as_ref())
        {
            ui.set_scroll_y((at / columns) as f32 * TILE.y);
            self.reveals = false;
        }
        if entries.is_empty() {
            ui.set_cursor_pos(top);
            match is_search {
                true => ui.placeholder(icons::SEARCH, "No file has that name."),
                false => ui.placeholder(
                    icons::IMPORT,
                    "This folder is empty.\nDrop files on the window, or click Import.",
                ),
            }
        }
        if asks_menu
            && !is_over_tile
            && (ui.is_mouse_clicked(MouseButton::Left) || ui.is_mouse_clicked(MouseButton::Right))
        {
            self.selected.clear();
        }
        if asks_menu && ui.is_mouse_released(MouseButton::Right) {
            ui.open_popup("file");
        }
        ui.popup("file", || self.draw_menu(ui, editor, &entries));
        self.found = Some(entries).filter(|_| is_search);
    }

    /// Says whether the pointer is over it.
    fn draw_tile(&mut self, ui: &Gui, editor: Editor, entries: &[Entry], at: usize) -> bool {
        let (entry @ Entry { path, kind }, corner) =
            (&entries[at], Vec2::from(ui.cursor_screen_pos()));
        let (_id, name, (icon, tint)) = (ui.push_id(path), file_name(path), look(kind));
        // On release, so that a drag leaves the inspector showing the field that it is meant for.
        let clicked = ui.invisible_button("tile", TILE.to_array())
            && Vec2::from(ui.mouse_drag_delta()) == Vec2::ZERO;
        ui.mark(name);
        let is_over = ui.is_item_hovered_with_flags(ItemHoveredFlags::ALLOW_WHEN_BLOCKED_BY_POPUP);
        if is_over && ui.is_mouse_double_clicked(MouseButton::Left) && !ui.holds_ctrl() {
            editor.report(self.open(editor, entry));
        } else if clicked
            || is_over && ui.is_mouse_clicked(MouseButton::Right) && !self.selected.contains(path)
        {
            self.choose(ui, editor, entries, at);
        }
        ui.tip(path);
        ui.drag_source(&format!("{icon}  {name}"), || Payload::Asset {
            path: path.clone(),
            kind: kind.clone(),
        });
        if kind == FOLDER {
            self.take_files(ui, editor, path);
        }
        if self.selected.contains(path) || is_over {
            let color = if self.selected.contains(path) {
                theme::CHOSEN
            } else {
                theme::PANEL
            };
            ui.fill(corner + 2.0, TILE - 4.0, color, 6.0);
        }
        let picture = corner + Vec2::new((TILE.x - PICTURE) / 2.0, 7.0);
        match ["model", "material", "texture"]
            .contains(&kind.as_str())
            .then(|| editor.thumbnail(path))
            .flatten()
        {
            Some(image) => ui.picture(image, picture, PICTURE),
            None => {
                let _large = ui.push_font(ui.fonts.symbols);
                ui.write_centred(picture + PICTURE / 2.0, tint, icon);
            }
        }
        let (_small, is_open) = (
            ui.push_font(ui.fonts.small),
            editor.scene_path().as_ref() == Some(path),
        );
        let color = if is_open { theme::ACCENT } else { theme::TEXT };
        ui.write_centred(
            corner + Vec2::new(TILE.x / 2.0, TILE.y - 14.0),
            color,
            &ui.fit(name, TILE.x - 8.0),
        );
        is_over
    }

    fn choose(&mut self, ui: &Gui, editor: Editor, entries: &[Entry], at: usize) {
        let Entry { path, kind } = &entries[at];
        let anchor = entries
            .iter()
            .position(|entry| Some(&entry.path) == self.anchor.as_ref());
        if let Some(anchor) = anchor.filter(|_| ui.io().key_shift) {
            self.selected = entries[anchor.min(at)..=anchor.max(at)]
                .iter()
                .map(|entry| entry.path.clone())
                .collect();
            return;
        }
        if !ui.holds_ctrl() {
            self.selected.clear();
        }
        if !self.selected.remove(path) {
            self.selected.insert(path.clone());
        }
        self.anchor = Some(path.clone());
        if kind != FOLDER {
            editor.select_asset(Some(path.clone()));
        }
    }

    fn draw_menu(&mut self, ui: &Gui, editor: Editor, entries: &[Entry]) {
        let chosen: Vec<&Entry> = entries
            .iter()
            .filter(|entry| self.selected.contains(&entry.path))
            .collect();
        if let [entry] = chosen[..] {
            editor.report(self.file_items(ui, editor, entry));
        }
        if chosen.is_empty() {
            self.create_items(ui, editor);
            ui.separator();
            if ui.menu_item(icons::IMPORT, "Import files") {
                self.ask_for_files(editor);
            }
        } else if ui.menu_entry(
            icons::TRASH_2,
            "Delete",
            Some(Chord::plain(Key::Delete)),
            true,
        ) {
            self.dialog = Some(Dialog::Delete(
                chosen.iter().map(|entry| entry.path.clone()).collect(),
            ));
        }
    }

    fn file_items(
        &mut self,
        ui: &Gui,
        editor: Editor,
        entry @ Entry { path, kind }: &Entry,
    ) -> Result<()> {
        if ui.menu_item(icons::FOLDER_OPEN, "Open") {
            self.open(editor, entry)?;
        }
        if ["model", "scene", "texture", "tilemap"].contains(&kind.as_str())
            && ui.menu_item(icons::PLUS, "Add to scene")
        {
            editor.use_asset(path, None, None)?;
        }
        if kind == "scene"
            && ui.menu_entry(
                icons::FLAG,
                "Set as start scene",
                None,
                editor.start_scene().as_ref() != Some(path),
            )
        {
            editor.when_saved(
                "editor.configure",
                params! { patch: params! { scene: path } },
            )?;
        }
        if !self.search.trim().is_empty() && ui.menu_item(icons::FOLDER, "Show in its folder") {
            self.reveal(path);
        }
        ui.separator();
        if ui.menu_entry(icons::PENCIL, "Rename", Some(Chord::plain(Key::F2)), true) {
            self.dialog = Some(Dialog::rename(editor, path));
        }
        if ui.menu_entry(
            icons::COPY_PLUS,
            "Duplicate",
            Some(Chord::ctrl(Key::D)),
            kind != FOLDER,
        ) {
            self.duplicate(editor, path)?;
        }
        Ok(())
    }
}
