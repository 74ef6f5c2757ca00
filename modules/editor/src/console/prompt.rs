//! The line where commands are typed, with its completions and its history.

use imgui::{HistoryDirection, InputTextCallback, InputTextCallbackHandler, TextCallbackData};

use super::commands::Catalog;
use crate::gui::{Gui, theme};

const MAX_HISTORY: usize = 200;

#[derive(Default)]
pub struct Prompt {
    line: String,
    /// How far back in the history the line is from.
    back: usize,
    wants_keys: bool,
}

struct Keys<'a> {
    catalog: &'a Catalog,
    history: &'a [String],
    back: &'a mut usize,
}

impl Prompt {
    /// Gives a line when it is entered.
    pub fn draw(
        &mut self,
        ui: &Gui,
        catalog: &Catalog,
        history: &mut Vec<String>,
    ) -> Option<String> {
        if std::mem::take(&mut self.wants_keys) {
            ui.set_keyboard_focus_here();
        }
        ui.set_next_item_width(-f32::MIN_POSITIVE);
        let field = ui
            .input_text("##command", &mut self.line)
            .hint("A command, such as world.list. Tab completes it.");
        let keys = Keys {
            catalog,
            history,
            back: &mut self.back,
        };
        let entered = field
            .enter_returns_true(true)
            .callback(
                InputTextCallback::COMPLETION | InputTextCallback::HISTORY,
                keys,
            )
            .build();
        ui.mark("Command");
        self.draw_advice(ui, catalog);
        self.wants_keys = entered;
        let line = entered
            .then(|| std::mem::take(&mut self.line).trim().to_owned())
            .filter(|line| !line.is_empty())?;
        history.retain(|earlier| *earlier != line);
        history.push(line.clone());
        history.drain(..history.len().saturating_sub(MAX_HISTORY));
        self.back = 0;
        Some(line)
    }

    /// What may come next, and what the command does.
    fn draw_advice(&self, ui: &Gui, catalog: &Catalog) {
        let _small = ui.push_font(ui.fonts.small);
        let completions = if self.line.trim().is_empty() {
            Vec::new()
        } else {
            catalog.completions(&self.line).1
        };
        let next = Vec::from_iter(completions.iter().map(|whole| whole.trim_end())).join("    ");
        ui.text_colored(theme::ACCENT, ui.fit(&next, ui.content_region_avail()[0]));
        ui.mark(&format!("Next: {next}"));
        if let Some(known) = catalog.find(&self.line) {
            ui.same_line_with_spacing(0.0, 16.0);
            ui.text_disabled(ui.fit(&known.doc, ui.content_region_avail()[0]));
        }
    }
}

impl InputTextCallbackHandler for Keys<'_> {
    /// Adds what all the completions have in common.
    fn on_completion(&mut self, mut data: TextCallbackData) {
        let line = data.str().to_owned();
        let (typed, completions) = self.catalog.completions(&line);
        let Some(first) = completions.first() else {
            return;
        };
        let mut ends = first
            .char_indices()
            .map(|(at, _)| at)
            .chain([first.len()])
            .rev();
        let shared = ends.find(|end| {
            completions
                .iter()
                .all(|other| other.starts_with(&first[..*end]))
        });
        data.push_str(&first[typed.len()..shared.unwrap_or(typed.len())]);
    }

    fn on_history(&mut self, direction: HistoryDirection, mut data: TextCallbackData) {
        *self.back = match direction {
            HistoryDirection::Up => (*self.back + 1).min(self.history.len()),
            HistoryDirection::Down => self.back.saturating_sub(1),
        };
        data.clear();
        data.push_str(
            self.history
                .get(self.history.len() - *self.back)
                .map_or("", String::as_str),
        );
    }
}
