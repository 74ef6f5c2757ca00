//! The modules that run. Loading, unloading and replacing one are edits to the project's config.

use std::path::Path;

use imgui::{StyleVar, TableColumnFlags, TableColumnSetup, TableFlags, TableRowFlags};
use keel::prelude::*;
use keel::{Reply, Ticket};

use crate::file_dialog::{FileDialog, Wanted};
use crate::gui::{Gui, icons, theme};
use crate::panel::{About, Panel, Place};
use crate::rewriting::spelling;
use crate::{Editor, params, project};

/// Without one of these, there would be no panel to bring it back with.
const VITAL: [&str; 5] = ["assets", "editor", "renderer", "window", "world"];
const COLUMNS: [(&str, f32); 6] = [
    ("Module", 130.0),
    ("State", 96.0),
    ("Generation", 76.0),
    ("Frame", 66.0),
    ("Library, or last error", 0.0),
    ("", 76.0),
];

#[derive(Default)]
pub struct Modules {
    search: String,
    /// Those that the project's config turns off, at a revision of the editor.
    unloaded: Option<(u64, Vec<String>)>,
    /// The choice of a library, with the module that it is to replace.
    choosing: Option<(FileDialog, Option<String>)>,
    reloading: Vec<(Ticket, String)>,
}

#[derive(Default)]
struct Listed {
    name: String,
    state: String,
    generation: String,
    library: String,
    error: String,
}

impl Panel for Modules {
    fn about(&self) -> About {
        About::new("Modules", icons::BLOCKS, Place::Bottom)
    }

    fn draw(&mut self, ui: &Gui, editor: Editor) -> Result<()> {
        editor.sample_times()?;
        if ui.button(format!("{}  Load…", icons::PLUG)) {
            self.choose(editor, None);
        }
        ui.same_line();
        ui.search(&mut self.search, 220.0);
        let (listed, times) = (self.list(editor)?, editor.module.samples.borrow().recent());
        let _close = ui.push_style_var(StyleVar::CellPadding([6.0, 0.0]));
        let flags = TableFlags::ROW_BG | TableFlags::SCROLL_Y | TableFlags::PAD_OUTER_X;
        let Some(_table) = ui.begin_table_with_flags("modules", COLUMNS.len(), flags) else {
            return Ok(());
        };
        for (name, init_width_or_weight) in COLUMNS {
            let flags = if init_width_or_weight > 0.0 {
                TableColumnFlags::WIDTH_FIXED
            } else {
                TableColumnFlags::WIDTH_STRETCH
            };
            ui.table_setup_column_with(TableColumnSetup {
                flags,
                init_width_or_weight,
                ..TableColumnSetup::new(name)
            });
        }
        ui.table_setup_scroll_freeze(0, 1);
        ui.table_next_row_with_flags(TableRowFlags::HEADERS);
        for (name, _) in COLUMNS {
            ui.table_next_column();
            ui.align_text_to_frame_padding();
            ui.text_disabled(name);
        }
        for module in &listed {
            let _id = ui.push_id(&module.name);
            module.draw(ui, times.of_module(&module.name));
            ui.table_next_column();
            editor.report(self.draw_buttons(ui, editor, module));
        }
        Ok(())
    }

    fn tend(&mut self, ui: &Gui, editor: Editor) -> Result<()> {
        self.reloading
            .retain(|(ticket, name)| match editor.ctx.poll(*ticket) {
                Ok(None) => true,
                outcome => {
                    editor.report(outcome.map(|_| editor.notify(format!("Reloaded {name}"))));
                    false
                }
            });
        ui.enter("Dialog");
        let Some(chosen) = self
            .choosing
            .as_mut()
            .and_then(|(dialog, _)| dialog.draw(ui))
        else {
            return Ok(());
        };
        let replaced = self.choosing.take().and_then(|(_, replaced)| replaced);
        chosen
            .first()
            .map_or(Ok(()), |library| use_library(editor, library, replaced))
    }
}

impl Modules {
    /// Those in trouble come first.
    fn list(&mut self, editor: Editor) -> Result<Vec<Listed>> {
        let read = |module: &Value| {
            let text = |key| {
                module
                    .get(key)
                    .and_then(Value::as_str)
                    .unwrap_or_default()
                    .to_owned()
            };
            let generation = module
                .get("generation")
                .map(Value::summary)
                .unwrap_or_default();
            Listed {
                name: text("name"),
                state: text("state"),
                generation,
                library: text("library"),
                error: text("error"),
            }
        };
        let mut listed = Vec::from_iter(
            editor
                .call("module.list", Value::Null)?
                .items()
                .iter()
                .map(read),
        );
        self.unloaded
            .take_if(|(revision, _)| *revision != editor.revision());
        for name in &self
            .unloaded
            .get_or_insert_with(|| (editor.revision(), turned_off(editor)))
            .1
        {
            if listed.iter().all(|module| module.name != *name) {
                listed.push(Listed {
                    name: name.clone(),
                    state: "unloaded".to_owned(),
                    ..Listed::default()
                });
            }
        }
        let search = self.search.trim().to_lowercase();
        listed.retain(|module| module.name.contains(&search));
        listed.sort_by_key(|module| (module.error.is_empty(), module.name.clone()));
        Ok(listed)
    }

    fn draw_buttons(
        &mut self,
        ui: &Gui,
        editor: Editor,
        Listed { name, state, .. }: &Listed,
    ) -> Result<()> {
        let button = |icon, verb: &str, enabled: bool| {
            let _enabled = ui.begin_enabled(enabled);
            if verb != "Reload" {
                ui.same_line_with_spacing(0.0, 2.0);
            }
            ui.icon_button(icon, &format!("{verb} {name}"))
        };
        let (is_loaded, is_pinned) = (state != "unloaded", name == "window");
        if button(icons::REFRESH_CW, "Reload", is_loaded && !is_pinned)
            && let Reply::Later(ticket) = editor
                .ctx
                .command("module.reload", &params! { name: name })?
        {
            self.reloading.push((ticket, name.clone()));
        }
        if button(icons::REPLACE, "Replace", !is_pinned) {
            self.choose(editor, Some(name.clone()));
        }
        match button(
            icons::POWER,
            if is_loaded { "Unload" } else { "Load" },
            !VITAL.contains(&name.as_str()),
        ) {
            true => configure(editor, name, params! { enabled: !is_loaded }),
            false => Ok(()),
        }
    }

    fn choose(&mut self, editor: Editor, replaced: Option<String>) {
        self.choosing = Some((
            FileDialog::new(
                "Choose a module's library",
                Wanted::Files,
                editor.ctx.project(),
            ),
            replaced,
        ));
    }
}

impl Listed {
    fn draw(&self, ui: &Gui, milliseconds: f32) {
        let cell = |color, text: &str| {
            ui.table_next_column();
            ui.align_text_to_frame_padding();
            ui.text_colored(
                color,
                ui.fit(
                    text.lines().next().unwrap_or_default(),
                    ui.content_region_avail()[0],
                ),
            );
        };
        let (icon, color) = match self.state.as_str() {
            "running" => (icons::CIRCLE_CHECK, theme::GOOD),
            "waiting" => (icons::CLOCK, theme::WARNING),
            "failed" => (icons::CIRCLE_X, theme::ERROR),
            _ => (icons::CIRCLE, theme::DIM),
        };
        cell(theme::TEXT, &self.name);
        cell(color, &format!("{icon}  {}", self.state));
        ui.mark(&format!("{} is {}", self.name, self.state));
        cell(theme::DIM, &self.generation);
        cell(
            theme::TEXT,
            &if self.state == "running" {
                format!("{milliseconds:.2} ms")
            } else {
                String::new()
            },
        );
        if self.error.is_empty() {
            cell(
                theme::DIM,
                &Path::new(&self.library)
                    .file_name()
                    .unwrap_or_default()
                    .to_string_lossy(),
            );
            ui.tip(&self.library);
        } else {
            cell(theme::ERROR, &self.error);
            ui.mark(&format!("Error of {}", self.name));
            ui.tip(&self.error);
        }
    }
}

fn turned_off(editor: Editor) -> Vec<String> {
    let config = editor
        .read_yaml(project::FILE)
        .and_then(|file| file.parse())
        .unwrap_or_default();
    let modules = config
        .get(spelling(&config, "modules"))
        .into_iter()
        .flat_map(Value::entries);
    let off = modules
        .filter(|(_, entry)| entry.get(spelling(entry, "enabled")) == Some(&Value::Bool(false)));
    off.map(|(name, _)| name.to_lowercase()).collect()
}

/// A new module is named after its file, as the kernel would look for it.
fn use_library(editor: Editor, library: &Path, replaced: Option<String>) -> Result<()> {
    let stem = library.file_stem().unwrap_or_default().to_string_lossy();
    let stem = stem
        .strip_prefix(std::env::consts::DLL_PREFIX)
        .unwrap_or(&stem);
    let name = replaced.unwrap_or_else(|| stem.strip_prefix("keel_").unwrap_or(stem).to_owned());
    let library = library
        .strip_prefix(editor.ctx.project())
        .unwrap_or(library)
        .to_string_lossy()
        .into_owned();
    configure(editor, &name, params! { enabled: true, library: library })
}

fn configure(editor: Editor, name: &str, entry: Value) -> Result<()> {
    editor.configure(&params! { modules: Value::map([(name, entry)]) })
}
