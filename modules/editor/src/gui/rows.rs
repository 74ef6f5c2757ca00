//! Widgets for the rows of toolbars and tables.

use imgui::StyleColor;
use keel::glam::Vec2;

use super::{Gui, icons, theme};

impl Gui<'_> {
    /// Goes on along the line, this far from its right end.
    pub fn at_right(&self, width: f32) {
        self.same_line();
        self.set_cursor_pos([self.content_region_max()[0] - width, self.cursor_pos()[1]]);
    }

    /// One of some names, shown as they are. They are marked `MARK=NAME`.
    pub fn drop_down(
        &self,
        mark: &str,
        current: &str,
        names: &[String],
        width: f32,
    ) -> Option<usize> {
        let (corner, width, _id) = (
            Vec2::from(self.cursor_screen_pos()),
            width.max(30.0),
            self.push_id(mark),
        );
        let sunken = self.push_style_color(StyleColor::Button, theme::WELL);
        if self
            .ui
            .button_with_size("##current", [width, self.frame_height()])
        {
            self.open_popup("names");
        }
        sunken.pop();
        self.mark(mark);
        let shown = |name: &str| {
            if name.is_empty() {
                "None".to_owned()
            } else {
                name.to_owned()
            }
        };
        let color = if current.is_empty() {
            theme::DIM
        } else {
            theme::TEXT
        };
        self.write(
            corner + Vec2::new(7.0, 4.0),
            color,
            &self.fit(&shown(current), width - 26.0),
        );
        self.write(
            corner + Vec2::new(width - 19.0, 4.0),
            theme::DIM,
            icons::CHEVRON_DOWN,
        );
        let (_popup, mut chosen) = (self.begin_popup("names")?, None);
        let widest = names
            .iter()
            .map(|name| self.calc_text_size(name)[0])
            .fold(width - 16.0, f32::max);
        for (at, name) in names.iter().enumerate() {
            let (corner, _id) = (Vec2::from(self.cursor_screen_pos()), self.push_id_usize(at));
            if self
                .selectable_config("##name")
                .selected(name == current)
                .size([widest, 0.0])
                .build()
            {
                chosen = Some(at);
            }
            self.mark(&format!("{mark}={name}"));
            self.write(corner, theme::TEXT, &shown(name));
        }
        if names.is_empty() {
            self.text_disabled("There are none yet.");
        }
        chosen
    }
}
