//! What the editor asks the user: about unsaved work, a crashed run's work, and files.

use std::fs;
use std::io::Read;

use keel::prelude::*;

use crate::gui::{Gui, icons, theme};
use crate::history::Call;
use crate::{Editor, params};

const WIDTH: f32 = 440.0;
/// How much of a YAML file is read to tell whether it is a scene.
const PEEK: u64 = 16 << 10;

pub enum Question {
    /// Whether to save before this runs.
    Unsaved(Call),
    /// Where to save the scene, and what to run then.
    ScenePath(Naming, Option<Call>),
    PrefabPath(Naming, Entity),
    /// Which of these scenes to open, and the search.
    WhichScene(Vec<String>, String),
}

/// A file's path as it is typed.
pub struct Naming(String);

impl Editor<'_> {
    pub fn ask(self, question: Question) {
        self.module.shell.question.replace(Some(question));
        self.wake();
    }

    /// Runs a command that leaves the open scene, once play has stopped and the user has said what
    /// becomes of unsaved changes.
    pub fn when_saved(self, command: &str, params: Value) -> Result<()> {
        self.close_entry()?;
        self.ask(Question::Unsaved(Call::new(command, params)));
        Ok(())
    }

    /// Saves the scene, asking for a path if it has none or if `elsewhere`.
    pub fn save_then(self, then: Option<Call>, elsewhere: bool) -> Result<()> {
        match self.scene_path() {
            Some(path) if !elsewhere => self.save_and_run(path, then),
            path => {
                let path = path.unwrap_or_else(|| "scenes/untitled.yaml".to_owned());
                self.ask(Question::ScenePath(Naming(path), then));
                Ok(())
            }
        }
    }

    pub fn ask_for_prefab(self) -> Result<()> {
        let entity = self.primary().unwrap_or_default();
        let name = self
            .outline()
            .label(entity)
            .to_lowercase()
            .replace(|letter: char| !letter.is_alphanumeric(), "_");
        self.ask(Question::PrefabPath(
            Naming(format!("assets/{name}.yaml")),
            entity,
        ));
        Ok(())
    }

    pub fn ask_for_scene(self) -> Result<()> {
        let listed = self.call("asset.list", Value::Null)?;
        let paths = listed
            .items()
            .iter()
            .filter_map(|asset| asset.get("path")?.as_str());
        let scenes =
            paths.filter(|path| self.asset_kind(path) == "scene" && self.lists_entities(path));
        self.ask(Question::WhichScene(
            scenes.map(str::to_owned).collect(),
            String::new(),
        ));
        Ok(())
    }

    fn lists_entities(self, path: &str) -> bool {
        let mut start = Vec::new();
        let read = fs::File::open(self.ctx.project().join(path))
            .and_then(|file| file.take(PEEK).read_to_end(&mut start));
        read.is_ok() && String::from_utf8_lossy(&start).contains("entities")
    }

    fn save_and_run(self, path: String, then: Option<Call>) -> Result<()> {
        self.save_scene(Some(path))?;
        self.notify(format!("Saved {}", self.scene_name()));
        then.map_or(Ok(()), |then| {
            self.call(&then.command, then.params).map(drop)
        })
    }
}

pub fn draw(ui: &Gui, editor: Editor) {
    ui.enter("Dialog");
    let Some(mut question) = editor.module.shell.question.take() else {
        return offer_recovery(ui, editor);
    };
    let answered = match &mut question {
        Question::Unsaved(then) => unsaved(ui, editor, then),
        Question::ScenePath(naming, then) => naming
            .draw(ui, editor, "Save scene as")
            .map(|path| path.map_or(Ok(()), |path| editor.save_and_run(path, then.take()))),
        Question::PrefabPath(naming, entity) => naming
            .draw(ui, editor, "Make prefab")
            .map(|path| path.map_or(Ok(()), |path| editor.save_prefab(*entity, Some(path)))),
        Question::WhichScene(scenes, search) => which_scene(ui, editor, scenes, search),
    };
    match answered {
        Some(outcome) => editor.report(outcome),
        None => {
            _ = editor
                .module
                .shell
                .question
                .borrow_mut()
                .get_or_insert(question)
        }
    }
}

fn unsaved(ui: &Gui, editor: Editor, then: &Call) -> Option<Result<()>> {
    let run = || editor.call(&then.command, then.params.clone()).map(drop);
    if !editor.is_editing() {
        return editor.stop(None).err().map(Err);
    }
    if !editor.is_unsaved() {
        return Some(run());
    }
    let answer = ui.dialog("Save your changes?", WIDTH, || {
        ui.paragraph(
            theme::DIM,
            &format!(
                "{} has changes that will be lost if you don't save them.",
                editor.scene_name()
            ),
        );
        ui.answers(&["Don't save", "Cancel", "Save"])
    });
    Some(match answer?? {
        "Save" => editor.save_then(Some(then.clone()), false),
        "Cancel" => Ok(()),
        _ => run().and_then(|()| {
            // The user has let go of them, so the next run must not offer them back.
            editor.mark_saved(true);
            editor.keep_recovery(true)
        }),
    })
}

fn offer_recovery(ui: &Gui, editor: Editor) {
    let Some(path) = editor.recoverable().filter(|_| editor.is_editing()) else {
        return;
    };
    let answer = ui.dialog("Recover unsaved changes?", WIDTH, || {
        let scene = if path.is_empty() { "a new scene" } else { &path };
        ui.paragraph(theme::DIM, &format!("The editor ended before the changes to {scene} were saved, and kept a copy of them."));
        ui.answers(&["Discard", "Recover"])
    });
    if let Some(Some(answer)) = answer {
        editor.report(editor.recover(answer == "Discard"));
    }
}

fn which_scene(
    ui: &Gui,
    editor: Editor,
    scenes: &[String],
    search: &mut String,
) -> Option<Result<()>> {
    let chosen = ui.dialog("Open scene", WIDTH, || {
        if ui.is_window_appearing() {
            ui.set_keyboard_focus_here();
        }
        ui.search(search, -f32::MIN_POSITIVE);
        let wanted = search.trim().to_lowercase();
        let found: Vec<_> = scenes
            .iter()
            .filter(|path| path.to_lowercase().contains(&wanted))
            .collect();
        let clicked = ui
            .child_window("scenes")
            .size([0.0, 240.0])
            .border(true)
            .build(|| {
                if found.is_empty() {
                    ui.placeholder(icons::FILM, "No scene was found.");
                }
                let clicked = found
                    .iter()
                    .filter(|path| ui.selectable(format!("{}  {path}", icons::FILM), false));
                Vec::from_iter(clicked.copied()).pop()
            });
        let answer = ui
            .answers(&["Cancel", "Open"])
            .map(|answer| found.first().copied().filter(|_| answer == "Open"));
        clicked
            .flatten()
            .inspect(|_| ui.close_current_popup())
            .map(Some)
            .or(answer)
    });
    Some(chosen??.map_or(Ok(()), |path| {
        editor.when_saved("editor.open", params! { path: path })
    }))
}

impl Naming {
    /// Once it is answered: the path, unless it was cancelled.
    fn draw(&mut self, ui: &Gui, editor: Editor, title: &str) -> Option<Option<String>> {
        let answer = ui.dialog(title, WIDTH, || {
            ui.text_disabled("The file, from the project's folder");
            if ui.is_window_appearing() {
                ui.set_keyboard_focus_here();
            }
            ui.set_next_item_width(-f32::MIN_POSITIVE);
            ui.input_text("##Path", &mut self.0)
                .auto_select_all(true)
                .build();
            ui.mark("Path");
            let (located, path) = (editor.locate(&self.0), self.path(editor));
            let replaces = editor.locate(&path).is_ok_and(|file| file.exists());
            match &located {
                Err(error) => ui.paragraph(theme::ERROR, &error.to_string()),
                Ok(_) if replaces => ui.paragraph(
                    theme::WARNING,
                    &format!("{path} is there already, and will be replaced."),
                ),
                Ok(_) => ui.new_line(),
            }
            ui.answers(&["Cancel", if replaces { "Replace" } else { "Save" }])
                .filter(|answer| *answer == "Cancel" || located.is_ok())
        });
        Some((answer?? != "Cancel").then(|| self.path(editor)))
    }

    fn path(&self, editor: Editor) -> String {
        let path = self.0.trim().replace('\\', "/");
        if editor.asset_kind(&path) == "scene" {
            path
        } else {
            path + ".yaml"
        }
    }
}
