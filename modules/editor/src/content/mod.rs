//! The content browser: the project's files.

mod creating;
mod dialogs;
mod folders;
mod grid;
mod importing;
mod listing;
mod moving;

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use imgui::{Key, StyleColor};
use keel::prelude::*;
use keel::standard::window::FileDropped;

pub use listing::{FOLDER, SCRIPT, file_name, look, search, size_in_words};

use crate::commands::serve;
use crate::file_dialog::{FileDialog, Wanted};
use crate::gui::{Chord, Gui, icons, theme};
use crate::panel::{About, Panel, Place, State};
use crate::{Editor, EditorModule, params};
use dialogs::Dialog;
use importing::Importing;
use listing::{Entry, folder_of};
use moving::Move;

/// Where new files go, unless the user is in another folder.
const ASSETS: &str = "assets";
/// How long a listing is trusted. Folders come and go without a word from the kernel.
const FRESH: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Content {
    kept: Kept,
    search: String,
    /// What each folder in sight holds, and what the search has found.
    listings: HashMap<String, Vec<Entry>>,
    found: Option<Vec<Entry>>,
    /// When they were last forgotten, and what Undo would have taken back then.
    listed: Option<(Instant, Option<String>)>,
    selected: BTreeSet<String>,
    /// The tile that was clicked last.
    anchor: Option<String>,
    /// Whether that has yet to be scrolled to.
    reveals: bool,
    dialog: Option<Dialog>,
    importing: Vec<Importing>,
}

#[derive(Data, Clone, Default)]
struct Kept {
    /// Unset until the panel has been shown.
    folder: Option<String>,
    /// Where the last import came from.
    source: String,
}

#[derive(Data, Clone)]
struct Import {
    /// A file or a folder, anywhere on this machine.
    #[keel(required)]
    file: String,
    /// The folder of the project to copy it into.
    #[keel(default = ASSETS.to_owned())]
    folder: String,
}

#[derive(Data, Clone, Default)]
struct Delete {
    /// A file or a folder, from the project's folder.
    #[keel(required)]
    path: String,
}

pub fn declare(module: &mut Declaration<EditorModule>) {
    let doc =
        "Copies a file into the project with the files that it names, and gives its path there.";
    serve(
        module,
        "editor.import",
        doc,
        |editor, Import { file, folder }| {
            Ok(
                params! { path: editor.import(&editor.ctx.project().join(file), folder.trim_matches('/'))? },
            )
        },
    );
    let doc = "Renames or moves a file or a folder. What names it goes on working.";
    serve(
        module,
        "editor.move_asset",
        doc,
        |editor, Move { from, to }| editor.move_asset(&from, &to),
    );
    let doc = "Deletes a file or a folder of the project. Undo brings it back.";
    serve(
        module,
        "editor.delete_asset",
        doc,
        |editor, Delete { path }| editor.delete_asset(&path),
    );
    let doc =
        "Moves a file or a folder outside the undo history, as undoing editor.move_asset does.";
    module.command(
        Command::effect(moving::RELOCATE, doc).internal(),
        |module: &EditorModule, ctx: &Context, params: Move| {
            moving::relocate(module.editor(ctx), params)
        },
    );
    module.on(
        |module: &EditorModule, ctx: &Context, FileDropped { path, .. }: FileDropped| {
            let editor = module.editor(ctx);
            // In a game that is being played, or with no project, a dropped file is not meant for the project.
            if editor.is_editing() && !editor.is_choosing_project() {
                editor
                    .report(editor.with_panel(|content: &mut Content| {
                        content.import(editor, &[path.into()])
                    }));
                editor.report(editor.close_entry());
            }
            Ok(())
        },
    );
}

impl Editor<'_> {
    /// Shows a file in the content browser.
    pub fn reveal_asset(self, path: &str) -> Result<()> {
        self.show("Content");
        self.with_panel(|content: &mut Content| {
            content.reveal(path);
            Ok(())
        })
    }
}

impl Panel for Content {
    fn about(&self) -> About {
        About::new("Content", icons::FOLDER_OPEN, Place::Bottom)
    }

    fn state(&mut self) -> Option<&mut dyn State> {
        Some(&mut self.kept)
    }

    fn menu(&mut self, menu: &str, ui: &Gui, editor: Editor) -> Result<()> {
        if menu == "File" {
            ui.separator();
            if ui.menu_item(icons::IMPORT, "Import files") {
                self.ask_for_files(editor);
            }
        }
        Ok(())
    }

    fn tend(&mut self, ui: &Gui, editor: Editor) -> Result<()> {
        self.importing
            .retain(|importing| !importing.has_ended(editor));
        self.draw_dialog(ui, editor)
    }

    fn draw(&mut self, ui: &Gui, editor: Editor) -> Result<()> {
        self.keep_fresh(editor);
        self.draw_toolbar(ui, editor);
        if ui.has_keys() {
            self.follow_keys(ui, editor);
        }
        let width = (ui.content_region_avail()[0] * 0.2)
            .clamp(60.0, 200.0)
            .floor();
        ui.child_window("folders")
            .size([width, 0.0])
            .build(|| self.draw_folders(ui, editor));
        ui.same_line();
        let _well = ui.push_style_color(StyleColor::ChildBg, theme::WELL);
        ui.child_window("files")
            .always_use_window_padding(true)
            .build(|| self.draw_grid(ui, editor));
        Ok(())
    }
}

impl Content {
    fn folder(&self, editor: Editor) -> String {
        let first = || {
            if editor.ctx.project().join(ASSETS).is_dir() {
                ASSETS
            } else {
                ""
            }
            .to_owned()
        };
        self.kept.folder.clone().unwrap_or_else(first)
    }

    fn enter(&mut self, folder: &str) {
        self.kept.folder = Some(folder.to_owned());
        self.search.clear();
        self.selected.clear();
        self.listed = None;
    }

    fn reveal(&mut self, path: &str) {
        self.enter(folder_of(path));
        self.selected.insert(path.to_owned());
        (self.anchor, self.reveals) = (Some(path.to_owned()), true);
    }

    fn keep_fresh(&mut self, editor: Editor) {
        let (last, when) = (editor.next_entry(false), self.listed.as_ref());
        if when.is_some_and(|(when, entry)| when.elapsed() < FRESH && *entry == last) {
            return;
        }
        // A search walks the whole project, so time alone does not repeat it.
        if when.is_none_or(|(_, entry)| *entry != last) {
            self.found = None;
        }
        self.listings.clear();
        self.listed = Some((Instant::now(), last));
        let mut folder = self.folder(editor);
        while !folder.is_empty() && !editor.ctx.project().join(&folder).is_dir() {
            folder = folder_of(&folder).to_owned();
        }
        self.kept.folder = Some(folder);
        self.selected
            .retain(|path| editor.ctx.project().join(path).exists());
    }

    fn listing(&mut self, editor: Editor, folder: &str) -> &[Entry] {
        self.listings
            .entry(folder.to_owned())
            .or_insert_with(|| listing::list(editor, folder))
    }

    fn draw_toolbar(&mut self, ui: &Gui, editor: Editor) {
        if ui.button(format!("{}  Create", icons::PLUS)) {
            ui.open_popup("create");
        }
        ui.popup("create", || self.create_items(ui, editor));
        ui.same_line();
        if ui.button(format!("{}  Import", icons::IMPORT)) {
            self.ask_for_files(editor);
        }
        ui.tip("Copy files into this folder. Dropping them on the window does the same.");
        ui.divider();
        let left = ui.content_region_max()[0] - 200.0;
        self.draw_trail(ui, editor, left);
        ui.same_line_with_pos(left.max(200.0));
        if ui.search(&mut self.search, -f32::MIN_POSITIVE) {
            self.found = None;
        }
    }

    fn create_items(&mut self, ui: &Gui, editor: Editor) {
        for blank in creating::BLANKS {
            if ui.menu_item(look(blank.kind).0, blank.name) {
                let path = editor.free_path(&listing::join(
                    &self.folder(editor),
                    &format!("{}{}", blank.stem, blank.ending),
                ));
                self.dialog = Some(Dialog::create(blank, &path));
            }
        }
    }

    fn follow_keys(&mut self, ui: &Gui, editor: Editor) {
        let one = self
            .selected
            .first()
            .filter(|_| self.selected.len() == 1)
            .cloned();
        if ui.pressed(Chord::plain(Key::Backspace)) {
            self.enter(folder_of(&self.folder(editor)));
        } else if ui.pressed(Chord::plain(Key::Delete)) && !self.selected.is_empty() {
            self.dialog = Some(Dialog::Delete(self.selected.iter().cloned().collect()));
        } else if let Some(path) = one {
            if ui.pressed(Chord::plain(Key::F2)) {
                self.dialog = Some(Dialog::rename(editor, &path));
            } else if ui.pressed(Chord::ctrl(Key::D)) {
                editor.report(self.duplicate(editor, &path));
            }
        }
    }

    fn ask_for_files(&mut self, editor: Editor) {
        self.dialog = Some(Dialog::Import(FileDialog::new(
            "Import files",
            Wanted::Files,
            Path::new(&self.kept.source),
        )));
        editor.wake();
    }

    fn import(&mut self, editor: Editor, files: &[PathBuf]) -> Result<()> {
        let (folder, mut outcome) = (self.folder(editor), Ok(()));
        for file in files {
            let imported = editor.import(file, &folder).and_then(|path| {
                self.reveal(&path);
                Importing::begin(editor, &path)
            });
            match imported {
                Ok(importing) => self.importing.extend(importing),
                Err(error) => outcome = Err(error),
            }
        }
        editor.show("Content");
        outcome
    }

    fn duplicate(&mut self, editor: Editor, path: &str) -> Result<()> {
        let (source, copy) = (editor.locate(path)?, editor.free_path(path));
        if source.is_file() {
            editor.copy_file(&format!("Duplicate {}", file_name(path)), &source, &copy)?;
            self.reveal(&copy);
        }
        Ok(())
    }

    /// Does what a double click should.
    fn open(&mut self, editor: Editor, Entry { path, kind }: &Entry) -> Result<()> {
        match kind.as_str() {
            FOLDER => self.enter(path),
            "scene" => editor.when_saved("editor.open", params! { path: path })?,
            _ if path == crate::project::FILE => editor.show(crate::project::SETTINGS),
            _ if editor.open_asset(path)? => {}
            _ => open_outside(&editor.locate(path)?)?,
        }
        Ok(())
    }
}

/// Hands a file to the program that the desktop has for it.
fn open_outside(file: &Path) -> Result<()> {
    let opener = match std::env::consts::OS {
        "windows" => "explorer",
        "macos" => "open",
        _ => "xdg-open",
    };
    let started = std::process::Command::new(opener)
        .arg(file)
        .stdin(std::process::Stdio::null())
        .spawn();
    started.map(drop).map_err(|error| {
        Error::new(format_args!(
            "cannot run {opener}, which would open it: {error}"
        ))
        .at(file.display())
    })
}
