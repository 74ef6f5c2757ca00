//! The project's keel.yaml, as a form. Changes gather until they are applied, since a half-typed one may be no config.

use keel::prelude::*;
use keel::{Field, Type};

use super::{FILE, SETTINGS};
use crate::form::{Form, default_of, title};
use crate::gui::{Gui, icons, theme};
use crate::panel::{About, Panel, Place};
use crate::rewriting::{difference, patched, spelling};
use crate::{Editor, params};

/// The keys of a config that are no module's.
#[derive(Data, Clone)]
struct General {
    /// The scene that the game starts with.
    #[keel(holds = "scene")]
    scene: Asset,
    /// The seed of all randomness in the simulation.
    seed: u64,
    /// Fixed steps a second.
    #[keel(default = 60, min = 1, max = 10_000, unit = "Hz")]
    step_rate: u32,
    /// The most steps in one frame. A slower machine runs the game slower.
    #[keel(default = 5, min = 1, max = 1_000)]
    max_catch_up: u32,
    /// The most frames a second, in the game's own window.
    #[keel(default = 240, min = 1, max = 10_000, unit = "Hz")]
    max_frame_rate: u32,
}

#[derive(Default)]
pub struct Settings {
    revision: Option<u64>,
    /// The file's value, and that with the user's changes.
    saved: Value,
    draft: Value,
    /// The modules that have settings, each with their type.
    modules: Vec<(String, Type)>,
    /// The module whose page is up; unset for the general one.
    page: Option<String>,
}

impl Panel for Settings {
    fn about(&self) -> About {
        About::new(SETTINGS, icons::SETTINGS, Place::Floating)
    }

    fn draw(&mut self, ui: &Gui, editor: Editor) -> Result<()> {
        if !editor.has_project_file() {
            ui.placeholder(
                icons::SETTINGS,
                "This folder has no keel.yaml.\nMake a project from the File menu.",
            );
            return Ok(());
        }
        if self.revision != Some(editor.revision()) || ui.is_window_appearing() {
            self.read(editor)?;
        }
        let height = -(ui.frame_height() + 16.0);
        ui.child_window("pages")
            .size([140.0, height])
            .build(|| self.draw_pages(ui));
        ui.same_line_with_spacing(0.0, 12.0);
        ui.child_window("page")
            .size([0.0, height])
            .build(|| self.draw_page(ui, editor));
        ui.separator();
        let is_changed = self.draft != self.saved;
        ui.align_text_to_frame_padding();
        match is_changed {
            true => ui.text_colored(theme::WARNING, "There are changes to apply."),
            false => ui.text_disabled(format!("These are kept in {FILE}.")),
        }
        ui.same_line_with_pos((ui.content_region_max()[0] - 186.0).max(0.0));
        let _unchanged = ui.begin_disabled(!is_changed);
        if ui.button_with_size("Revert", [90.0, 0.0]) {
            self.draft = self.saved.clone();
        }
        ui.same_line();
        if ui.primary_button("Apply", [90.0, 0.0]) {
            let patch = difference(&self.saved, &self.draft);
            editor.report(match patch.get(spelling(&patch, "scene")) {
                Some(_) => editor.when_saved("editor.configure", params! { patch: patch }),
                None => editor.configure(&patch),
            });
        }
        Ok(())
    }
}

impl Settings {
    /// Changes that were not applied are laid over the file again, unless it has just taken them.
    fn read(&mut self, editor: Editor) -> Result<()> {
        if editor.module.project.borrow().reload.is_some() {
            return Ok(());
        }
        let (saved, listed) = (
            editor.read_yaml(FILE)?.parse()?,
            editor.call("module.list", Value::Null)?,
        );
        self.draft = patched(
            &saved,
            &if self.revision.is_some() {
                difference(&self.saved, &self.draft)
            } else {
                Value::Map(Vec::new())
            },
        );
        (self.saved, self.revision) = (saved, Some(editor.revision()));
        let described = |module: &Value| {
            Some((
                module.get("name")?.as_str()?.to_owned(),
                Type::from_description(module.get("settings")?).ok()?,
            ))
        };
        self.modules = listed
            .items()
            .iter()
            .filter_map(described)
            .filter(|(_, ty)| !ty.fields().is_empty())
            .collect();
        self.modules.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(())
    }

    fn draw_pages(&mut self, ui: &Gui) {
        if ui.list_item(icons::FLAG, "General", self.page.is_none()) {
            self.page = None;
        }
        ui.separator();
        for (name, _) in &self.modules {
            let _id = ui.push_id(name);
            if ui.list_item(
                icons::PUZZLE,
                &title(name),
                self.page.as_ref() == Some(name),
            ) {
                self.page = Some(name.clone());
            }
        }
    }

    fn draw_page(&mut self, ui: &Gui, editor: Editor) {
        let (general, module) = (
            General::ty(),
            self.modules
                .iter()
                .find(|(name, _)| Some(name) == self.page.as_ref()),
        );
        let (prefix, ty, path) = match module {
            Some((name, ty)) => (name.as_str(), ty, vec!["modules", name, "settings"]),
            None => ("general", &general, Vec::new()),
        };
        ui.heading(&title(prefix));
        let form = Form::new(ui, editor, prefix);
        for field in ty.fields() {
            let path = [&path[..], &[field.name.as_str()]].concat();
            let old = at(&self.draft, &path)
                .cloned()
                .unwrap_or_else(|| default_of(field));
            let mut new = old.clone();
            if form.row(&relabelled(field, module.is_none()), &mut new) {
                // A default that the file never named stays unnamed.
                let is_left_out = new == default_of(field) && at(&self.saved, &path).is_none();
                let change = match at(&self.draft, &path) {
                    _ if is_left_out || new.as_str() == Some("") && field.ty == Type::Asset => {
                        Value::Null
                    }
                    Some(_) => difference(&old, &new),
                    None => new,
                };
                self.draft = patched(
                    &self.draft,
                    &path
                        .iter()
                        .rfold(change, |inner, key| Value::map([(*key, inner)])),
                );
            }
        }
    }
}

fn at<'a>(config: &'a Value, path: &[&str]) -> Option<&'a Value> {
    path.iter()
        .try_fold(config, |map, key| map.get(spelling(map, key)))
}

/// The config's `scene` is better known as the start scene.
fn relabelled(field: &Field, is_general: bool) -> Field {
    let mut field = field.clone();
    if is_general && field.name == "scene" {
        "start_scene".clone_into(&mut field.name);
    }
    field
}
