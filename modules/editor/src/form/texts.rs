//! Values that are words: text, a line of YAML, or one of some names.

use keel::prelude::*;
use keel::yaml::Document;

use super::{Form, references, title};
use crate::gui::theme;
use crate::rewriting::inline;

impl Form<'_> {
    /// Dim text in the place of a widget.
    pub(super) fn note(&self, path: &str, text: &str, width: f32) {
        let (ui, corner) = (self.ui, Vec2::from(self.ui.cursor_screen_pos()));
        ui.dummy([width.max(1.0), ui.frame_height()]);
        ui.mark(path);
        ui.write(
            corner + Vec2::new(2.0, 4.0),
            theme::DIM,
            &ui.fit(text, width - 2.0),
        );
    }

    pub(super) fn text(&self, path: &str, old: &str, width: f32) -> Option<String> {
        let (ui, mut text) = (self.ui, old.to_owned());
        let changed = match old.contains('\n') {
            true => ui
                .input_text_multiline("##lines", &mut text, [width, 3.0 * ui.frame_height()])
                .build(),
            false => ui.input_text("##text", &mut text).build(),
        };
        ui.mark(path);
        (changed && text != old).then_some(text)
    }

    /// A value of any type, as a line of YAML.
    pub(super) fn anything(&self, path: &str, value: &Value) -> Option<Value> {
        let mut text = if *value == Value::Null {
            String::new()
        } else {
            inline(value)
        };
        let changed = self
            .ui
            .input_text("##any", &mut text)
            .hint("Nothing")
            .build();
        self.ui.mark(path);
        self.ui
            .tip("Any value, in YAML: 3, true, some text, [1, 2] or {a: 1}");
        let name = "line".to_owned();
        match changed.then(|| Document { name, text }.parse())? {
            Ok(new) => Some(new).filter(|new| new != value),
            Err(error) => {
                self.ui
                    .tooltip(|| self.ui.text_colored(theme::ERROR, error.to_string()));
                None
            }
        }
    }

    /// One of some names. They are marked `PATH=NAME`.
    pub(super) fn choice(
        &self,
        path: &str,
        names: &[impl AsRef<str>],
        current: &str,
        width: f32,
    ) -> Option<usize> {
        let ui = self.ui;
        self.well(path, &title(current), theme::TEXT, width);
        let _popup = ui.begin_popup(references::POPUP)?;
        let mut chosen = None;
        for (at, name) in names.iter().map(|name| name.as_ref()).enumerate() {
            let item = ui.selectable_config(format!("{}##{at}", title(name)));
            if item
                .selected(name == current)
                .size([(width - 16.0).max(120.0), 0.0])
                .build()
            {
                chosen = Some(at);
            }
            ui.mark(&format!("{path}={name}"));
        }
        chosen
    }
}
