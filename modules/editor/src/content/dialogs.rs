//! What the content browser asks: which files, which name, and whether to delete.

use keel::prelude::*;

use super::Content;
use super::creating::Blank;
use super::listing::{FOLDER, file_name, folder_of, join};
use crate::Editor;
use crate::file_dialog::FileDialog;
use crate::gui::{Gui, theme};

const WIDTH: f32 = 420.0;

pub enum Dialog {
    Import(FileDialog),
    Create(Blank, Naming),
    /// With the path that it has.
    Rename(String, Naming),
    Delete(Vec<String>),
}

/// A path whose stem is being typed.
pub struct Naming {
    folder: String,
    stem: String,
    ending: String,
}

impl Dialog {
    pub fn create(blank: Blank, path: &str) -> Self {
        Self::Create(blank, Naming::of(path, blank.ending))
    }

    pub fn rename(editor: Editor, path: &str) -> Self {
        let name = file_name(path);
        // The longest ending that says its kind, as `.material.yaml` does.
        let kind = editor.asset_kind(path);
        let dot = name
            .rmatch_indices('.')
            .map(|(at, _)| at)
            .find(|at| editor.asset_kind(&name[*at..]) == kind);
        let ending = dot
            .filter(|_| editor.ctx.project().join(path).is_file())
            .map_or("", |at| &name[at..]);
        Self::Rename(path.to_owned(), Naming::of(path, ending))
    }
}

impl Content {
    pub(super) fn draw_dialog(&mut self, ui: &Gui, editor: Editor) -> Result<()> {
        let Some(mut dialog) = self.dialog.take() else {
            return Ok(());
        };
        ui.enter("Dialog");
        let answered =
            match &mut dialog {
                Dialog::Import(files) => files.draw(ui).map(|chosen| {
                    self.kept.source = files.folder().display().to_string();
                    if chosen.is_empty() {
                        Ok(())
                    } else {
                        self.import(editor, &chosen)
                    }
                }),
                Dialog::Create(blank, naming) => {
                    let title = format!("New {}", blank.name.to_lowercase().replace("c#", "C#"));
                    naming
                        .draw(ui, editor, &title, "Create", "")
                        .map(|path| path.map_or(Ok(()), |path| self.create(editor, *blank, &path)))
                }
                Dialog::Rename(old, naming) => naming
                    .draw(ui, editor, "Rename", "Rename", old)
                    .map(|path| {
                        path.map_or(Ok(()), |path| {
                            editor.move_asset(old, &path).map(|()| self.reveal(&path))
                        })
                    }),
                Dialog::Delete(paths) => confirm_deletion(ui, paths).map(|sure| {
                    paths
                        .iter()
                        .filter(|_| sure)
                        .try_for_each(|path| editor.delete_asset(path))
                }),
            };
        match answered {
            Some(_) => self.listed = None,
            None => self.dialog = Some(dialog),
        }
        answered.unwrap_or(Ok(()))
    }

    fn create(&mut self, editor: Editor, blank: Blank, path: &str) -> Result<()> {
        blank.create(editor, path)?;
        self.reveal(path);
        if blank.kind != FOLDER {
            editor.open_asset(path)?;
        }
        Ok(())
    }
}

fn confirm_deletion(ui: &Gui, paths: &[String]) -> Option<bool> {
    let what = match paths {
        [path] => path.clone(),
        _ => format!("These {} files and folders", paths.len()),
    };
    let answer = ui.dialog("Delete?", WIDTH, || {
        ui.paragraph(theme::DIM, &format!("{what} will leave the disk, and what names them will stop working. Undo brings them back."));
        ui.answers(&["Cancel", "Delete"])
    });
    Some(answer?? == "Delete")
}

impl Naming {
    fn of(path: &str, ending: &str) -> Self {
        let stem = file_name(path).strip_suffix(ending).unwrap_or_default();
        Self {
            folder: folder_of(path).to_owned(),
            stem: stem.to_owned(),
            ending: ending.to_owned(),
        }
    }

    fn path(&self) -> String {
        let stem = self.stem.trim();
        join(
            &self.folder,
            &format!(
                "{}{}",
                stem.strip_suffix(&self.ending).unwrap_or(stem),
                self.ending
            ),
        )
    }

    fn fault(&self, editor: Editor, own: &str) -> Option<String> {
        let (stem, path) = (self.stem.trim(), self.path());
        match stem.chars().find(|letter| "/\\:*?\"<>|#".contains(*letter)) {
            Some(letter) => Some(format!("A name cannot have {letter} in it.")),
            None if stem.is_empty() || stem.starts_with('.') => {
                Some("A name cannot be empty, or begin with a dot.".to_owned())
            }
            None => (path != own && editor.ctx.project().join(&path).exists())
                .then(|| format!("{path} is there already.")),
        }
    }

    /// Once it is answered: the path, unless it was cancelled. `own` is a path that may be kept.
    fn draw(
        &mut self,
        ui: &Gui,
        editor: Editor,
        title: &str,
        verb: &str,
        own: &str,
    ) -> Option<Option<String>> {
        let answer = ui.dialog(title, WIDTH, || {
            if ui.is_window_appearing() {
                ui.set_keyboard_focus_here();
            }
            ui.set_next_item_width(-f32::MIN_POSITIVE);
            ui.input_text("##Name", &mut self.stem)
                .auto_select_all(true)
                .build();
            ui.mark("Name");
            let fault = self.fault(editor, own);
            match &fault {
                Some(fault) => ui.paragraph(theme::ERROR, fault),
                None => ui.paragraph(theme::DIM, &self.path()),
            }
            ui.mark(fault.as_deref().unwrap_or("Path"));
            ui.answers(&["Cancel", verb])
                .filter(|answer| *answer == "Cancel" || fault.is_none())
        });
        Some((answer?? != "Cancel").then(|| self.path()))
    }
}
