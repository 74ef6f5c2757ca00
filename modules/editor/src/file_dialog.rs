//! A dialog for choosing files or a folder anywhere on the machine.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use imgui::{ListClipper, MouseButton, StyleColor};
use keel::glam::Vec2;

use crate::content::size_in_words;
use crate::gui::{Gui, icons, theme};

const HEIGHT: f32 = 320.0;
/// The most entries that are listed of one folder.
const MAX_ENTRIES: usize = 50_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Files,
    Folder,
}

pub struct FileDialog {
    title: &'static str,
    wanted: Wanted,
    folder: PathBuf,
    typed: String,
    entries: Vec<Entry>,
    selected: BTreeSet<usize>,
    fault: Option<String>,
}

struct Entry {
    name: String,
    is_folder: bool,
    /// A file's size, or that a folder is a project.
    remark: String,
}

pub fn home() -> PathBuf {
    env::home_dir().unwrap_or_else(|| PathBuf::from("/"))
}

/// A path as it is typed or pasted: perhaps in quotes, perhaps from `~`.
pub fn typed_path(typed: &str) -> PathBuf {
    let path = Path::new(typed.trim().trim_matches(['"', '\'']));
    path.strip_prefix("~")
        .map_or_else(|_| path.to_owned(), |rest| home().join(rest))
}

impl FileDialog {
    /// It begins in the home folder if `folder` is none.
    pub fn new(title: &'static str, wanted: Wanted, folder: &Path) -> Self {
        let (typed, entries, selected) = Default::default();
        let mut dialog = Self {
            title,
            wanted,
            folder: PathBuf::new(),
            typed,
            entries,
            selected,
            fault: None,
        };
        dialog.enter(if folder.is_dir() {
            folder.to_owned()
        } else {
            home()
        });
        dialog
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Once it is answered: what was chosen, which is nothing if it was cancelled.
    pub fn draw(&mut self, ui: &Gui) -> Option<Vec<PathBuf>> {
        let answer = ui.dialog(self.title, 720.0, || {
            if ui.icon_button(icons::ARROW_UP, "Up")
                && let Some(above) = self.folder.parent()
            {
                self.enter(above.to_owned());
            }
            ui.same_line();
            ui.set_next_item_width(-f32::MIN_POSITIVE);
            if ui
                .input_text("##Path", &mut self.typed)
                .auto_select_all(true)
                .build()
            {
                self.selected.clear();
            }
            ui.mark("Path");
            ui.child_window("places")
                .size([150.0, HEIGHT])
                .always_use_window_padding(true)
                .build(|| self.draw_places(ui));
            ui.same_line();
            let well = ui.push_style_color(StyleColor::ChildBg, theme::WELL);
            let opened = ui
                .child_window("entries")
                .size([0.0, HEIGHT])
                .always_use_window_padding(true)
                .build(|| self.draw_entries(ui));
            well.pop();
            match (&self.fault, self.wanted) {
                (Some(fault), _) => ui.paragraph(theme::ERROR, fault),
                (None, Wanted::Files) => ui.text_disabled(
                    "A model brings its materials and textures. Hold Ctrl to choose several.",
                ),
                (None, Wanted::Folder) => ui.text_disabled("Choose a folder, or type its path."),
            }
            let answer = ui.answers(&[
                "Cancel",
                if self.wanted == Wanted::Files {
                    "Import"
                } else {
                    "Choose"
                },
            ]);
            answer.or(opened
                .filter(|opened| *opened)
                .map(|_| "Open")
                .inspect(|_| ui.close_current_popup()))
        });
        if answer?? == "Cancel" {
            Some(Vec::new())
        } else {
            self.answer()
        }
    }

    /// Where files are wanted, a typed folder is only a place to go.
    fn answer(&mut self) -> Option<Vec<PathBuf>> {
        if !self.selected.is_empty() {
            return Some(
                self.selected
                    .iter()
                    .map(|at| self.folder.join(&self.entries[*at].name))
                    .collect(),
            );
        }
        let path = self.folder.join(typed_path(&self.typed));
        match (self.wanted, path.is_dir()) {
            (Wanted::Folder, true) => return Some(vec![path]),
            (Wanted::Files, false) if path.is_file() => return Some(vec![path]),
            (Wanted::Files, true) => self.enter(path),
            (_, false) => {
                self.fault = Some(format!(
                    "There is no {} at {}.",
                    if self.wanted == Wanted::Files {
                        "file"
                    } else {
                        "folder"
                    },
                    path.display()
                ))
            }
        }
        None
    }

    fn enter(&mut self, folder: PathBuf) {
        let read = match fs::read_dir(&folder) {
            Ok(read) => read,
            Err(error) => return self.fault = Some(format!("{}: {error}", folder.display())),
        };
        let entries = read.flatten().take(MAX_ENTRIES).filter_map(|entry| {
            let (name, file) = (
                entry.file_name().into_string().ok()?,
                entry.path().metadata().ok()?,
            );
            let remark = match file.is_dir() {
                true if entry.path().join(crate::project::FILE).is_file() => "Project".to_owned(),
                true => String::new(),
                false => size_in_words(file.len()),
            };
            let is_shown =
                !name.starts_with('.') && (file.is_dir() || self.wanted == Wanted::Files);
            is_shown.then_some(Entry {
                name,
                is_folder: file.is_dir(),
                remark,
            })
        });
        self.entries = entries.collect();
        self.entries
            .sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_lowercase()));
        (self.typed, self.fault) = (folder.display().to_string(), None);
        self.folder = folder;
        self.selected.clear();
    }

    fn draw_places(&mut self, ui: &Gui) {
        let root = self
            .folder
            .ancestors()
            .last()
            .unwrap_or(&self.folder)
            .to_owned();
        let within = ["Desktop", "Documents", "Downloads"]
            .map(|name| (icons::FOLDER, name, home().join(name)));
        let places = [(icons::HOUSE, "Home", home())]
            .into_iter()
            .chain(within)
            .chain([(icons::LAYERS, "Computer", root)]);
        for (icon, name, folder) in places.filter(|(.., folder)| folder.is_dir()) {
            let _id = ui.push_id(name);
            if ui.list_item(icon, name, folder == self.folder) {
                self.enter(folder);
            }
        }
    }

    /// Says whether a file was opened with a double click.
    fn draw_entries(&mut self, ui: &Gui) -> bool {
        let mut opened = None;
        for at in ListClipper::new(self.entries.len() as i32)
            .begin(ui)
            .iter()
            .map(|at| at as usize)
        {
            let (
                Entry {
                    name,
                    is_folder,
                    remark,
                },
                _id,
            ) = (&self.entries[at], ui.push_id_usize(at));
            let end = Vec2::from(ui.cursor_screen_pos())
                + Vec2::X * (ui.content_region_avail()[0] - ui.calc_text_size(remark)[0]);
            if ui.list_item(
                if *is_folder {
                    icons::FOLDER
                } else {
                    icons::FILE
                },
                name,
                self.selected.contains(&at),
            ) {
                let first = self
                    .selected
                    .first()
                    .copied()
                    .filter(|_| ui.io().key_shift)
                    .unwrap_or(at);
                match self.wanted {
                    Wanted::Files if ui.holds_ctrl() => {
                        _ = self.selected.remove(&at) || self.selected.insert(at)
                    }
                    Wanted::Files => self.selected = (first.min(at)..=first.max(at)).collect(),
                    Wanted::Folder => self.selected = BTreeSet::from([at]),
                }
            }
            if ui.is_item_hovered() && ui.is_mouse_double_clicked(MouseButton::Left) {
                opened = Some(at);
            }
            ui.write(end, theme::DIM, remark);
        }
        if self.entries.is_empty() {
            ui.placeholder(icons::FOLDER_OPEN, "There is nothing here to choose.");
        }
        match opened {
            Some(at) if self.entries[at].is_folder => {
                self.enter(self.folder.join(&self.entries[at].name))
            }
            Some(at) => self.selected = BTreeSet::from([at]),
            None => {}
        }
        opened.is_some() && !self.selected.is_empty()
    }
}
