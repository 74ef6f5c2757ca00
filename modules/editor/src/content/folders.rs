//! The tree of folders, and the trail to the open one. Both take files that are dropped on them.

use imgui::{StyleColor, StyleVar};
use keel::prelude::*;

use super::Content;
use super::listing::{FOLDER, beneath, file_name, folder_of, join, look};
use crate::Editor;
use crate::gui::{Gui, Payload, icons, theme};

const ROW: f32 = 22.0;
const INDENT: f32 = 12.0;

impl Content {
    pub(super) fn draw_folders(&mut self, ui: &Gui, editor: Editor) {
        let _packed = ui.push_style_var(StyleVar::ItemSpacing([0.0, 0.0]));
        self.draw_folder(ui, editor, "", 0.0);
    }

    /// The folders on the way to the open one are unfolded.
    fn draw_folder(&mut self, ui: &Gui, editor: Editor, folder: &str, indent: f32) {
        let (open, corner) = (self.folder(editor), Vec2::from(ui.cursor_screen_pos()));
        let (size, is_unfolded) = (
            Vec2::new(ui.content_region_avail()[0].max(1.0), ROW),
            folder.is_empty() || beneath(&open, folder).is_some(),
        );
        let id = ui.push_id(folder);
        if ui.invisible_button("folder", size.to_array()) {
            self.enter(folder);
        }
        id.pop();
        ui.mark(&format!("Folder /{folder}"));
        if open == folder || ui.is_item_hovered() {
            ui.fill(
                corner,
                size,
                if open == folder {
                    theme::CHOSEN
                } else {
                    theme::RAISED
                },
                4.0,
            );
        }
        self.take_files(ui, editor, folder);
        let (icon, name) = match folder {
            "" => (icons::HOUSE, editor.project_name()),
            _ => (
                if is_unfolded {
                    icons::FOLDER_OPEN
                } else {
                    icons::FOLDER
                },
                file_name(folder).to_owned(),
            ),
        };
        ui.write(corner + Vec2::new(indent + 5.0, 3.0), look(FOLDER).1, icon);
        ui.write(
            corner + Vec2::new(indent + 26.0, 3.0),
            theme::TEXT,
            &ui.fit(&name, size.x - indent - 28.0),
        );
        if is_unfolded {
            let inside = self
                .listing(editor, folder)
                .iter()
                .take_while(|entry| entry.kind == FOLDER);
            for path in Vec::from_iter(inside.map(|entry| entry.path.clone())) {
                self.draw_folder(ui, editor, &path, indent + INDENT);
            }
        }
    }

    /// It ends before `right`.
    pub(super) fn draw_trail(&mut self, ui: &Gui, editor: Editor, right: f32) {
        let (open, _flat) = (
            self.folder(editor),
            ui.push_style_color(StyleColor::Button, theme::CLEAR),
        );
        let ends = open
            .match_indices('/')
            .map(|(at, _)| at)
            .chain((!open.is_empty()).then_some(open.len()));
        for end in [0].into_iter().chain(ends) {
            let name = if end == 0 {
                editor.project_name()
            } else {
                file_name(&open[..end]).to_owned()
            };
            let name = ui.fit(&name.replace("##", "# #"), 160.0);
            if end > 0 {
                let reached = ui.item_rect_max()[0] - ui.window_pos()[0];
                if reached + ui.calc_text_size(&name)[0] + 40.0 > right {
                    break;
                }
                ui.same_line_with_spacing(0.0, 0.0);
                ui.text_disabled(icons::CHEVRON_RIGHT);
                ui.same_line_with_spacing(0.0, 0.0);
            }
            // The `Gui`'s own button would be marked like the folder's tile.
            if imgui::Ui::button(ui, format!("{name}##{end}")) {
                self.enter(&open[..end]);
            }
            self.take_files(ui, editor, &open[..end]);
        }
    }

    /// Lets the last widget stand for a folder. A file moves there with the rest of the selection, and
    /// an entity becomes a prefab there.
    pub(super) fn take_files(&mut self, ui: &Gui, editor: Editor, folder: &str) {
        let dropped = ui.drop_target(|payload| match payload {
            Payload::Asset { path, .. }
                if folder_of(path) == folder || beneath(folder, path).is_some() =>
            {
                None
            }
            other => Some(other.clone()),
        });
        match dropped {
            Some(Payload::Asset { path, .. }) => {
                let paths = if self.selected.contains(&path) {
                    Vec::from_iter(self.selected.iter().cloned())
                } else {
                    vec![path]
                };
                for path in paths.iter().filter(|path| *path != folder) {
                    editor.report(editor.move_asset(path, &join(folder, file_name(path))));
                }
            }
            Some(Payload::Entities(entities)) => {
                for entity in entities {
                    let stem = editor
                        .outline()
                        .label(entity)
                        .to_lowercase()
                        .replace(|letter: char| !letter.is_alphanumeric(), "_");
                    editor.report(editor.save_prefab(
                        entity,
                        Some(editor.free_path(&join(folder, &format!("{stem}.yaml")))),
                    ));
                }
            }
            None => return,
        }
        self.listed = None;
    }
}
