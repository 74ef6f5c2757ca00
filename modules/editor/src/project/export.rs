//! The window that exports the game. The `export` module does the work, while the editor runs on.

use keel::prelude::*;

use crate::answers::{Answer, Pending};
use crate::file_dialog::{FileDialog, Wanted, typed_path};
use crate::gui::{Gui, icons, theme};
use crate::panel::{About, Panel, Place, State};
use crate::{Editor, params};

const NAME: &str = "Export";
const BUTTON: [f32; 2] = [120.0, 30.0];
/// How many of the files that were left out are listed.
const MAX_LISTED: usize = 200;

#[derive(Default)]
pub struct Export {
    choices: Choices,
    dialog: Option<FileDialog>,
    running: Option<Pending>,
    outcome: Option<Result<Value>>,
}

#[derive(Data, Clone, Default)]
struct Choices {
    /// Empty for the project's own folder of exports.
    output: String,
    for_windows: bool,
    server: bool,
    one_file: bool,
}

impl Panel for Export {
    fn about(&self) -> About {
        About::new(NAME, icons::PACKAGE, Place::Floating)
    }

    fn state(&mut self) -> Option<&mut dyn State> {
        Some(&mut self.choices)
    }

    fn menu(&mut self, menu: &str, ui: &Gui, editor: Editor) -> Result<()> {
        if menu == "File"
            && ui.menu_entry(
                icons::PACKAGE,
                "Export game…",
                None,
                editor.has_project_file(),
            )
        {
            editor.show(NAME);
        }
        Ok(())
    }

    fn draw(&mut self, ui: &Gui, editor: Editor) -> Result<()> {
        let busy = ui.begin_disabled(self.running.is_some());
        self.draw_choices(ui, editor);
        drop(busy);
        ui.spacing();
        if self.running.is_some() {
            if ui.button_with_size("Cancel", BUTTON) {
                editor.call("export.cancel", Value::Null)?;
            }
            let status = editor.call("export.status", Value::Null)?;
            beside_button(ui, theme::TEXT, &format!("{}…", status.text("stage")));
        } else {
            if ui.primary_button("Export", BUTTON) {
                self.begin(editor);
            }
            if editor.is_unsaved() {
                beside_button(
                    ui,
                    theme::WARNING,
                    "The scene's unsaved changes are not exported.",
                );
            }
        }
        ui.spacing();
        match &self.outcome {
            Some(Ok(report)) => draw_report(ui, report),
            Some(Err(error)) => line(ui, theme::ERROR, &error.to_string()),
            None => {}
        }
        Ok(())
    }

    fn tend(&mut self, ui: &Gui, editor: Editor) -> Result<()> {
        if let Some(chosen) = self.dialog.as_mut().and_then(|dialog| dialog.draw(ui)) {
            self.dialog = None;
            if let Some(folder) = chosen.first() {
                self.choices.output = folder.display().to_string();
            }
        }
        if let Some(outcome) = self.running.as_ref().and_then(|it| it.finished(editor)) {
            match outcome {
                Ok(_) => editor.notify("Exported the game"),
                Err(_) => editor.report::<()>(Err(Error::invalid("The game was not exported"))),
            }
            (self.running, self.outcome) = (None, Some(outcome));
        }
        Ok(())
    }
}

impl Export {
    fn draw_choices(&mut self, ui: &Gui, editor: Editor) {
        let choices = &mut self.choices;
        ui.paragraph(
            theme::DIM,
            "Writes the game for players, with only the modules and files that it uses.",
        );
        ui.spacing();
        either(
            ui,
            "Export",
            ["The game", "A dedicated server"],
            &mut choices.server,
        );
        if !cfg!(windows) {
            either(
                ui,
                "For",
                ["This system", "Windows"],
                &mut choices.for_windows,
            );
        }
        either(ui, "As", ["A folder", "One file"], &mut choices.one_file);
        ui.property("To");
        ui.set_next_item_width(-86.0);
        ui.input_text("##To", &mut choices.output)
            .hint("export/ in the project")
            .build();
        ui.mark("To");
        ui.same_line();
        if ui.button_with_size("Browse", [-f32::MIN_POSITIVE, 0.0]) {
            self.dialog = Some(FileDialog::new(
                "Export to",
                Wanted::Folder,
                editor.ctx.project(),
            ));
        }
    }

    fn begin(&mut self, editor: Editor) {
        let choices = &self.choices;
        let output = typed_path(&choices.output).display().to_string();
        let order = params! {
            config: choices.server.then(|| "server".to_owned()),
            output: Some(output).filter(|output| !output.is_empty()),
            target: choices.for_windows.then(|| "windows".to_owned()),
            one_file: choices.one_file,
        };
        (self.running, self.outcome) =
            (Some(Pending::start(editor, "project.export", &order)), None);
    }
}

/// A row with two choices, of which `second` says which is made.
fn either(ui: &Gui, label: &str, names: [&str; 2], second: &mut bool) {
    ui.property(label);
    let start = ui.cursor_pos()[0];
    for (name, value) in names.into_iter().zip([false, true]) {
        if value {
            ui.same_line_with_pos(start + 140.0);
        }
        ui.radio_button(name, second, value);
        ui.mark(name);
    }
}

fn beside_button(ui: &Gui, color: theme::Rgba, text: &str) {
    ui.same_line_with_spacing(0.0, 12.0);
    let [x, y] = ui.cursor_screen_pos();
    ui.write(
        Vec2::new(x, (y + (BUTTON[1] - ui.text_line_height()) / 2.0).floor()),
        color,
        text,
    );
    ui.new_line();
}

fn line(ui: &Gui, color: theme::Rgba, text: &str) {
    ui.paragraph(color, text);
    ui.mark(text);
}

fn draw_report(ui: &Gui, report: &Value) {
    let texts = |key| report.list(key).iter().filter_map(Value::as_str);
    ui.separator();
    ui.spacing();
    line(
        ui,
        theme::GOOD,
        &format!("{}  Exported", icons::CIRCLE_CHECK),
    );
    line(ui, theme::TEXT, report.text("executable"));
    let (modules, files) = (texts("modules").count(), texts("files").count());
    let megabytes = report.number("bytes") / 1e6;
    line(
        ui,
        theme::DIM,
        &format!("Modules: {modules}    Files: {files}    Size: {megabytes:.1} MB"),
    );
    texts("warnings").for_each(|it| {
        line(
            ui,
            theme::WARNING,
            &format!("{}  {it}", icons::TRIANGLE_ALERT),
        )
    });
    let unused = [
        (
            "unused_modules",
            "Modules left out",
            "To keep one, name it in keel.yaml.",
        ),
        (
            "unused_files",
            "Files left out",
            "To keep one, list it under `include` in export.yaml.",
        ),
    ];
    for (key, heading, advice) in unused
        .into_iter()
        .filter(|it| !report.list(it.0).is_empty())
    {
        let mut names: Vec<String> = texts(key).take(MAX_LISTED).map(str::to_owned).collect();
        let more = report.list(key).len() - names.len();
        names.extend((more > 0).then(|| format!("and {more} more")));
        ui.heading(heading);
        line(ui, theme::TEXT, &names.join(", "));
        ui.paragraph(theme::DIM, advice);
    }
}
