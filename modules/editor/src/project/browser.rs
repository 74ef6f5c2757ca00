//! The page on which a project is chosen or made.

use std::path::Path;

use imgui::{Key, StyleVar};
use keel::prelude::*;

use super::launching::Progress;
use super::new::{NewProject, last_location};
use super::recent::Recent;
use super::{BROWSER, FILE, SETTINGS};
use crate::file_dialog::{FileDialog, Wanted};
use crate::gui::{Chord, Gui, icons, theme};
use crate::panel::{About, Panel, Place};
use crate::{Editor, params};

const PAGE: Vec2 = Vec2::new(900.0, 540.0);
const SIDE: f32 = 250.0;
pub(super) const FULL: f32 = -f32::MIN_POSITIVE;

#[derive(Default)]
pub struct Browser {
    begun: bool,
    recent: Option<Recent>,
    /// The project that is being described, while its page is up.
    pub(super) new: Option<NewProject>,
    pub(super) dialog: Option<FileDialog>,
    failure: Option<String>,
}

impl Panel for Browser {
    fn about(&self) -> About {
        About::new(BROWSER, icons::SAILBOAT, Place::Cover)
    }

    fn menu(&mut self, menu: &str, ui: &Gui, editor: Editor) -> Result<()> {
        if menu != "File" {
            return Ok(());
        }
        ui.separator();
        let (new, open) = (
            ui.menu_item(icons::FOLDER_PLUS, "New project"),
            ui.menu_item(icons::FOLDER_OPEN, "Open project"),
        );
        if new || open {
            (self.new, self.recent) = (new.then(NewProject::beside_last), None);
            editor.set_open(BROWSER, true);
        }
        if ui.menu_item(icons::SETTINGS, SETTINGS) {
            editor.show(SETTINGS);
        }
        Ok(())
    }

    fn tend(&mut self, ui: &Gui, editor: Editor) -> Result<()> {
        if !std::mem::replace(&mut self.begun, true) && editor.module.is_first_build.get() {
            match editor.has_project_file() {
                true => Recent::remember(editor.ctx.project())
                    .unwrap_or_else(|error| keel::warn!("{error}")),
                false => editor.set_open(
                    BROWSER,
                    editor.ctx.launch()?.scene.is_none() && editor.outline().count() == 0,
                ),
            }
        }
        ui.enter("Dialog");
        self.follow_launch(ui, editor);
        self.draw_failure(ui);
        if let Some(chosen) = self.dialog.as_mut().and_then(|dialog| dialog.draw(ui)) {
            self.dialog = None;
            match (chosen.first(), &mut self.new) {
                (Some(folder), Some(new)) => new.location = folder.display().to_string(),
                (Some(folder), None) => open(editor, folder)?,
                (None, _) => {}
            }
        }
        editor.follow_reload()
    }

    fn draw(&mut self, ui: &Gui, editor: Editor) -> Result<()> {
        let (corner, window) = (Vec2::from(ui.window_pos()), Vec2::from(ui.window_size()));
        let (size, _padding) = (
            PAGE.min(window - 24.0).max(Vec2::new(SIDE + 80.0, 80.0)),
            ui.push_style_var(StyleVar::WindowPadding([24.0; 2])),
        );
        let start = corner + ((window - size) * Vec2::new(0.5, 0.45)).floor();
        ui.fill(corner, window, theme::CHROME, 0.0);
        ui.fill(start, size, theme::PANEL, 10.0);
        ui.fill(
            start + Vec2::new(SIDE, 24.0),
            Vec2::new(1.0, size.y - 48.0),
            theme::LINE,
            0.0,
        );
        ui.set_cursor_screen_pos(start.to_array());
        ui.child_window("side")
            .size([SIDE, size.y])
            .always_use_window_padding(true)
            .build(|| self.draw_side(ui, editor));
        ui.same_line_with_spacing(0.0, 0.0);
        let page = ui
            .child_window("page")
            .size([size.x - SIDE, size.y])
            .always_use_window_padding(true);
        editor.report(
            page.build(|| {
                if self.new.is_some() {
                    self.draw_new(ui, editor)
                } else {
                    self.draw_recent(ui, editor)
                }
            })
            .unwrap_or(Ok(())),
        );
        Ok(())
    }
}

fn open(editor: Editor, folder: &Path) -> Result<()> {
    if folder.canonicalize().ok() == editor.ctx.project().canonicalize().ok()
        && editor.has_project_file()
    {
        editor.set_open(BROWSER, false);
        return Ok(());
    }
    editor.when_saved(
        "editor.open_project",
        params! { path: folder.display().to_string() },
    )
}

pub(super) fn heading(ui: &Gui, text: &str) {
    let font = ui.push_font(ui.fonts.title);
    ui.text(text);
    font.pop();
    ui.dummy([0.0, 8.0]);
}

impl Browser {
    fn draw_side(&mut self, ui: &Gui, editor: Editor) {
        let corner = Vec2::from(ui.cursor_screen_pos());
        for (font, offset, color, text) in [
            (ui.fonts.symbols, [0.0, 2.0], theme::ACCENT, icons::SAILBOAT),
            (ui.fonts.title, [52.0, 2.0], theme::TEXT, "Keel"),
            (
                ui.fonts.small,
                [52.0, 26.0],
                theme::DIM,
                concat!("Version ", env!("CARGO_PKG_VERSION")),
            ),
        ] {
            let _font = ui.push_font(font);
            ui.write(corner + Vec2::from(offset), color, text);
        }
        ui.dummy([0.0, 66.0]);
        let (make, size) = (format!("{}  New project", icons::PLUS), [FULL, 34.0]);
        if if self.new.is_some() {
            ui.button_with_size(make, size)
        } else {
            ui.primary_button(make, size)
        } {
            self.new.get_or_insert_with(NewProject::beside_last);
        }
        ui.spacing();
        if ui.button_with_size(format!("{}  Open a folder", icons::FOLDER_OPEN), size) {
            (self.new, self.dialog) = (
                None,
                Some(FileDialog::new(
                    "Open project",
                    Wanted::Folder,
                    &last_location(),
                )),
            );
        }
        if editor.has_project_file() || editor.outline().count() > 0 {
            ui.set_cursor_pos([
                ui.cursor_pos()[0],
                (ui.content_region_max()[1] - size[1]).max(ui.cursor_pos()[1]),
            ]);
            let name = ui.fit(&editor.project_name(), 110.0);
            if ui.button_with_size(
                format!("{}  Back to {name}###Back", icons::ARROW_LEFT),
                size,
            ) || ui.shortcut(Chord::plain(Key::Escape))
            {
                editor.set_open(BROWSER, false);
            }
            ui.mark("Back");
        }
    }

    fn draw_recent(&mut self, ui: &Gui, editor: Editor) -> Result<()> {
        heading(ui, "Recent projects");
        let projects = self
            .recent
            .get_or_insert_with(Recent::read)
            .projects
            .clone();
        if projects.is_empty() {
            ui.placeholder(
                icons::FOLDER_OPEN,
                "The projects that you open will be listed here.\nStart with New project.",
            );
        }
        for folder in projects.iter().map(|opened| opened.folder.as_str()) {
            let (_id, corner, path) = (
                ui.push_id(folder),
                Vec2::from(ui.cursor_screen_pos()),
                Path::new(folder),
            );
            let (size, is_there) = (
                Vec2::new((ui.content_region_avail()[0] - 30.0).max(1.0), 52.0),
                path.join(FILE).is_file(),
            );
            let (clicked, name) = (
                ui.invisible_button("project", size.to_array()),
                path.file_name().unwrap_or_default().to_string_lossy(),
            );
            ui.mark(&name);
            ui.fill(
                corner,
                size,
                if ui.is_item_hovered() && is_there {
                    theme::HOVERED
                } else {
                    theme::RAISED
                },
                6.0,
            );
            ui.write(
                corner + Vec2::new(14.0, 18.0),
                if is_there {
                    theme::ACCENT
                } else {
                    theme::WARNING
                },
                if is_there {
                    icons::FOLDER
                } else {
                    icons::TRIANGLE_ALERT
                },
            );
            ui.write(
                corner + Vec2::new(42.0, 8.0),
                if is_there { theme::TEXT } else { theme::DIM },
                &ui.fit(&name, size.x - 50.0),
            );
            let small = ui.push_font(ui.fonts.small);
            ui.write(
                corner + Vec2::new(42.0, 29.0),
                theme::DIM,
                &ui.fit(
                    &format!("{}{folder}", if is_there { "" } else { "No longer at " }),
                    size.x - 50.0,
                ),
            );
            small.pop();
            ui.same_line();
            ui.set_cursor_pos([ui.cursor_pos()[0], ui.cursor_pos()[1] + 14.0]);
            if ui.tinted_toggle(icons::X, "Take off the list", false, theme::DIM) {
                self.recent = None;
                Recent::forget(folder)?;
            }
            if clicked {
                open(editor, path)?;
            }
        }
        Ok(())
    }

    fn follow_launch(&mut self, ui: &Gui, editor: Editor) {
        let Some(mut launch) = editor.module.project.borrow_mut().launch.take() else {
            return;
        };
        let (progress, name) = (
            launch.progress(),
            launch
                .folder
                .file_name()
                .unwrap_or_default()
                .display()
                .to_string(),
        );
        let goes_on = matches!(progress, Ok(Progress::Running | Progress::Opened));
        let answer = ui.dialog("One moment", 440.0, || {
            let builds = !launch.is_making && launch.folder.join("Cargo.toml").is_file();
            let text = format!(
                "{} {name}\u{2026}",
                if launch.is_making {
                    "Making"
                } else {
                    "Opening"
                }
            );
            ui.paragraph(
                theme::DIM,
                &(text
                    + if builds {
                        "\nIts Rust scripts are built first, which takes minutes the first time."
                    } else {
                        ""
                    }),
            );
            if !goes_on {
                ui.close_current_popup();
            }
            ui.answers(&["Cancel"])
        });
        let is_cancelled = answer.flatten().is_some();
        if (is_cancelled || progress.is_err())
            && std::mem::take(&mut editor.module.project.borrow_mut().leaves_changes)
        {
            editor.mark_saved(false);
        }
        match progress {
            Ok(Progress::Running) if is_cancelled => launch.cancel(),
            Ok(Progress::Running) => editor.module.project.borrow_mut().launch = Some(launch),
            Ok(Progress::Opened) => {
                // The layout is not stored while this page covers it.
                editor.set_open(BROWSER, !editor.has_project_file());
                editor.report(editor.call("kernel.quit", Value::Null));
            }
            Ok(Progress::Made) => {
                (self.new, self.recent) = (None, None);
                editor.report(
                    Recent::remember(&launch.folder).and_then(|()| open(editor, &launch.folder)),
                );
            }
            Err(error) => self.failure = Some(error.to_string()),
        }
    }

    fn draw_failure(&mut self, ui: &Gui) {
        let Some(failure) = &self.failure else { return };
        let answer = ui.dialog("The project could not be opened", 640.0, || {
            ui.paragraph(theme::ERROR, failure);
            ui.mark(&format!("Failure: {failure}"));
            ui.answers(&["Close"])
        });
        self.failure.take_if(|_| answer.flatten().is_some());
    }
}
