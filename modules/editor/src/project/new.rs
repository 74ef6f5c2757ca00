//! The page that describes a project to make.

use std::path::{Path, PathBuf};

use imgui::StyleColor;
use keel::prelude::*;

use super::browser::{Browser, FULL, heading};
use super::launching::Launch;
use super::recent::Recent;
use crate::Editor;
use crate::file_dialog::{FileDialog, Wanted, home, typed_path};
use crate::gui::{Gui, icons, theme};

/// A choice: its icon, its name, a line about it, and its flag for `keel new`.
type Card = (&'static str, &'static str, &'static str, &'static str);
const SPACES: [Card; 2] = [
    (icons::BOX, "3D", "A floor, a sun and falling boxes", "--3d"),
    (icons::SHAPES, "2D", "Sprites and flat physics", "--2d"),
];
const LANGUAGES: [Card; 3] = [
    (icons::WORKFLOW, "No scripts", "Add them later", ""),
    (icons::COG, "Rust", "Needs cargo", "--rust"),
    (icons::CODE, "C#", "Needs .NET", "--csharp"),
];

pub struct NewProject {
    name: String,
    pub location: String,
    space: usize,
    language: usize,
    is_focused: bool,
}

impl Browser {
    pub(super) fn draw_new(&mut self, ui: &Gui, editor: Editor) -> Result<()> {
        let Some(new) = &mut self.new else {
            return Ok(());
        };
        heading(ui, "New project");
        ui.text_disabled("Name");
        if !std::mem::replace(&mut new.is_focused, true) {
            ui.set_keyboard_focus_here();
        }
        ui.set_next_item_width(FULL);
        ui.input_text("##Name", &mut new.name)
            .auto_select_all(true)
            .build();
        ui.mark("Name");
        ui.spacing();
        ui.text_disabled("In the folder");
        ui.set_next_item_width(-96.0);
        ui.input_text("##Location", &mut new.location).build();
        ui.mark("Location");
        ui.same_line();
        if ui.button_with_size("Browse", [FULL, 0.0]) {
            self.dialog = Some(FileDialog::new(
                "Where to make it",
                Wanted::Folder,
                &typed_path(&new.location),
            ));
        }
        cards(ui, "Start from", &SPACES, &mut new.space);
        cards(ui, "Scripts", &LANGUAGES, &mut new.language);
        ui.dummy([0.0, 6.0]);
        let folder = new.folder();
        match &folder {
            Ok(folder) => ui.paragraph(
                theme::DIM,
                &format!("It will be made at {}", folder.display()),
            ),
            Err(fault) => ui.paragraph(theme::ERROR, fault),
        }
        ui.mark(folder.as_ref().err().map_or("Path", String::as_str));
        let ([right, bottom], flags) = (
            ui.content_region_max(),
            [SPACES[new.space].3, LANGUAGES[new.language].3],
        );
        ui.set_cursor_pos([right - 226.0, (bottom - 34.0).max(ui.cursor_pos()[1])]);
        if ui.button_with_size("Cancel", [100.0, 34.0]) {
            self.new = None;
        }
        ui.same_line();
        let _refused = ui.begin_disabled(folder.is_err());
        if ui.primary_button("Create", [120.0, 34.0])
            && let Ok(folder) = folder
        {
            let launch = Launch::make(
                &folder,
                &Vec::from_iter(flags.into_iter().filter(|flag| !flag.is_empty())),
            )?;
            editor.module.project.borrow_mut().launch = Some(launch);
        }
        Ok(())
    }
}

/// A row of choices, of which one is chosen.
fn cards(ui: &Gui, label: &str, cards: &[Card], chosen: &mut usize) {
    ui.spacing();
    ui.text_disabled(label);
    let size = Vec2::new(
        ((ui.content_region_avail()[0] + 6.0) / cards.len() as f32 - 6.0)
            .floor()
            .max(1.0),
        58.0,
    );
    for (at, (icon, name, about, _)) in cards.iter().enumerate() {
        if at > 0 {
            ui.same_line();
        }
        let corner = Vec2::from(ui.cursor_screen_pos());
        let _colors = [StyleColor::Button, StyleColor::ButtonHovered]
            .map(|place| (at == *chosen).then(|| ui.push_style_color(place, theme::CHOSEN)));
        if ui.button_with_size(format!("##{name}"), size.to_array()) {
            *chosen = at;
        }
        ui.write(
            corner + Vec2::new(14.0, 11.0),
            theme::TEXT,
            &format!("{icon}  {name}"),
        );
        let _small = ui.push_font(ui.fonts.small);
        ui.write(
            corner + Vec2::new(14.0, 33.0),
            theme::faded(theme::TEXT, 0.65),
            &ui.fit(about, size.x - 20.0),
        );
    }
}

/// The folder that holds the project which was opened last.
pub fn last_location() -> PathBuf {
    let last = Recent::read()
        .projects
        .first()
        .and_then(|opened| Some(Path::new(&opened.folder).parent()?.to_owned()));
    last.filter(|folder| folder.is_dir()).unwrap_or_else(home)
}

impl NewProject {
    pub fn beside_last() -> Self {
        let location = last_location();
        let mut names = ["my_game".to_owned()]
            .into_iter()
            .chain((2..).map(|number| format!("my_game_{number}")));
        let name = names
            .find(|name| !location.join(name).exists())
            .unwrap_or_default();
        Self {
            name,
            location: location.display().to_string(),
            space: 0,
            language: 0,
            is_focused: false,
        }
    }

    fn folder(&self) -> Result<PathBuf, String> {
        let (name, location) = (self.name.trim(), typed_path(&self.location));
        let folder = location.join(name);
        let is_taken = folder.is_file()
            || folder
                .read_dir()
                .is_ok_and(|held| held.flatten().any(|entry| entry.file_name() != ".git"));
        match name.chars().find(|letter| "/\\:*?\"<>|".contains(*letter)) {
            Some(letter) => Err(format!("A name cannot have {letter} in it.")),
            None if name.trim_matches('.').is_empty() => Err("Give the project a name.".to_owned()),
            None if !location.is_absolute() => Err("Give the folder's whole path.".to_owned()),
            None if is_taken => Err(format!("{name} is there already; choose another name.")),
            None => Ok(folder),
        }
    }
}
