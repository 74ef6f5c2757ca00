//! The log, the builds' errors, and a prompt for commands.

mod commands;
mod log;
mod prompt;

use imgui::{ListClipper, StyleColor};
use keel::prelude::*;
use keel::standard::window::Window;
use keel::{Reply, Ticket, yaml};

use crate::Editor;
use crate::gui::{Gui, icons, theme};
use crate::panel::{About, Panel, Place, State};
use commands::Catalog;
use log::{Level, Line, Log};
use prompt::Prompt;

const LEVELS: [(Level, &str); 3] = [
    (Level::Error, "Errors"),
    (Level::Warning, "Warnings"),
    (Level::Info, "Messages"),
];

#[derive(Default)]
pub struct Console {
    kept: Kept,
    log: Log,
    prompt: Prompt,
    catalog: Catalog,
    /// The commands that have yet to finish.
    running: Vec<(Ticket, String)>,
    /// Whether to scroll to the end, wherever the user had scrolled to.
    jumps: bool,
}

#[derive(Data, Clone, Default)]
struct Kept {
    search: String,
    /// The names of the levels that are switched off.
    hidden: Vec<String>,
    history: Vec<String>,
}

impl Panel for Console {
    fn about(&self) -> About {
        About::new("Console", icons::TERMINAL, Place::Bottom)
    }

    fn state(&mut self) -> Option<&mut dyn State> {
        Some(&mut self.kept)
    }

    fn draw(&mut self, ui: &Gui, editor: Editor) -> Result<()> {
        let followed = self.log.follow(editor);
        for (ticket, name) in std::mem::take(&mut self.running) {
            match editor.ctx.poll(ticket).transpose() {
                Some(result) => self.answer(&name, result),
                None => self.running.push((ticket, name)),
            }
        }
        self.draw_toolbar(ui, editor);
        let well = ui.push_style_color(StyleColor::ChildBg, theme::WELL);
        let below = ui.frame_height_with_spacing() + ui.text_line_height_with_spacing() - 2.0;
        let list = ui
            .child_window("lines")
            .size([0.0, -below])
            .horizontal_scrollbar(true)
            .always_use_window_padding(true)
            .begin();
        well.pop();
        if list.is_some() {
            self.draw_lines(ui);
        }
        drop(list);
        let widget = ui.active_widget();
        if let Some(line) = self.prompt.draw(ui, &self.catalog, &mut self.kept.history) {
            self.run(editor, &line);
        }
        // Modules come and go, so the commands are read whenever the prompt takes the keys.
        if ui.active_widget() != widget {
            self.catalog = Catalog::read(editor)?;
        }
        followed
    }
}

impl Console {
    fn draw_toolbar(&mut self, ui: &Gui, editor: Editor) {
        for (level, name) in LEVELS {
            let count = self
                .log
                .lines
                .iter()
                .chain(&self.log.problems)
                .filter(|line| line.is_first && line.level == level)
                .count();
            let ((icon, color), is_hidden) = (
                level.look(),
                self.kept.hidden.iter().any(|hidden| hidden == name),
            );
            let fill = ui.push_style_color(
                StyleColor::Button,
                if is_hidden {
                    theme::CLEAR
                } else {
                    theme::RAISED
                },
            );
            let text = ui.push_style_color(
                StyleColor::Text,
                if is_hidden || count == 0 {
                    theme::DIM
                } else {
                    color
                },
            );
            if imgui::Ui::button(ui, format!("{icon}  {count}###{name}")) {
                self.kept.hidden.retain(|hidden| hidden != name);
                self.kept
                    .hidden
                    .extend((!is_hidden).then(|| name.to_owned()));
            }
            drop((text, fill));
            ui.mark(name);
            ui.tip(name);
            ui.same_line();
        }
        ui.search(&mut self.kept.search, 220.0);
        ui.divider();
        if ui.icon_button(icons::COPY, "Copy what is shown") {
            let text =
                String::from_iter(self.shown().into_iter().flat_map(|line| [&line.text, "\n"]));
            editor.report(editor.ctx.service::<dyn Window>().set_clipboard(&text));
        }
        ui.same_line_with_spacing(0.0, 2.0);
        if ui.icon_button(icons::TRASH_2, "Clear") {
            self.log.lines.clear();
        }
    }

    fn shown(&self) -> Vec<&Line> {
        let hidden = Vec::from_iter(
            LEVELS
                .iter()
                .filter(|(_, name)| self.kept.hidden.iter().any(|hidden| hidden == name))
                .map(|it| it.0),
        );
        let search = self.kept.search.trim().to_lowercase();
        let matches = |line: &Line| {
            search.is_empty()
                || line.source.contains(&search)
                || line.text.to_lowercase().contains(&search)
        };
        self.log
            .lines
            .iter()
            .chain(&self.log.problems)
            .filter(|line| !hidden.contains(&line.level) && matches(line))
            .collect()
    }

    fn draw_lines(&mut self, ui: &Gui) {
        let (follows, shown) = (
            std::mem::take(&mut self.jumps) || ui.scroll_y() >= ui.scroll_max_y(),
            self.shown(),
        );
        for at in ListClipper::new(shown.len() as i32)
            .items_height(ui.text_line_height_with_spacing())
            .begin(ui)
            .iter()
        {
            let Line {
                level,
                source,
                text,
                is_first,
            } = shown[at as usize];
            let ((icon, color), corner) = (level.look(), Vec2::from(ui.cursor_screen_pos()));
            if *is_first {
                ui.write(
                    corner,
                    if *level == Level::Info {
                        theme::DIM
                    } else {
                        color
                    },
                    icon,
                );
                ui.write(corner + Vec2::X * 24.0, theme::DIM, &ui.fit(source, 90.0));
            }
            ui.set_cursor_screen_pos([corner.x + 122.0, corner.y]);
            ui.text_colored(color, text);
            ui.mark(text);
        }
        if follows {
            ui.set_scroll_here_y_with_ratio(1.0);
        }
    }

    fn run(&mut self, editor: Editor, line: &str) {
        let name = line.split_whitespace().next().unwrap_or_default();
        self.log.add(Level::Typed, "", line);
        let reply = self
            .catalog
            .params(line)
            .and_then(|params| match self.catalog.find(line) {
                Some(known) if known.is_edit => editor
                    .open_entry(name)
                    .and_then(|()| editor.ctx.command(name, &params)),
                _ => editor.ctx.command(name, &params),
            });
        match reply {
            Ok(Reply::Later(ticket)) => self.running.push((ticket, name.to_owned())),
            Ok(Reply::Done(result)) => self.answer(name, Ok(result)),
            Err(error) => self.answer(name, Err(error)),
        }
        editor.report(editor.close_entry());
    }

    fn answer(&mut self, command: &str, result: Result<Value>) {
        match result {
            Ok(result) if result == Value::Null || result == Value::Map(Vec::new()) => {
                self.log.add(Level::Info, command, "done")
            }
            Ok(result) => self.log.add(Level::Info, command, &yaml::write(&result)),
            Err(error) => self.log.add(Level::Error, command, &error.to_string()),
        }
        self.jumps = true;
    }
}
