//! Text, shapes and pictures that are drawn over a widget, and take no room of their own.

use imgui::StyleColor;
use keel::glam::Vec2;

use super::Gui;
use super::theme::{self, Rgba};
use crate::pictures::Image;

impl Gui<'_> {
    /// The start of a line of text, with an ellipsis if the whole is wider than this.
    pub fn fit(&self, text: &str, width: f32) -> String {
        let fits = |text: &str| self.calc_text_size(text)[0] <= width;
        if text.is_empty() || fits(text) {
            return text.to_owned();
        }
        let ends: Vec<usize> = text.char_indices().map(|(at, _)| at).collect();
        let cut = |end: usize| format!("{}\u{2026}", text[..end].trim_end());
        let fitting = ends.partition_point(|end| fits(&cut(*end)));
        cut(ends.get(fitting.saturating_sub(1)).copied().unwrap_or(0))
    }

    pub fn write(&self, corner: Vec2, color: Rgba, text: &str) {
        let color = theme::faded(color, color[3] * self.clone_style().alpha);
        self.get_window_draw_list()
            .add_text(corner.floor().to_array(), color, text);
    }

    /// Writes text with its middle at a point.
    pub fn write_centred(&self, centre: Vec2, color: Rgba, text: &str) {
        self.write(
            centre - Vec2::from(self.calc_text_size(text)) / 2.0,
            color,
            text,
        );
    }

    pub fn fill(&self, corner: Vec2, size: Vec2, color: Rgba, rounding: f32) {
        let list = self.get_window_draw_list();
        list.add_rect(corner.to_array(), (corner + size).to_array(), color)
            .filled(true)
            .rounding(rounding)
            .build();
    }

    /// Draws a picture as large as it fits in a square.
    pub fn picture(&self, image: Image, corner: Vec2, side: f32) {
        let size = image.size * side / image.size.max_element().max(1.0);
        let corner = (corner + (Vec2::splat(side) - size) / 2.0).floor();
        let list = self.get_window_draw_list();
        list.add_image_rounded(image.id, corner.to_array(), (corner + size).to_array(), 3.0)
            .build();
    }

    /// A line of a list whose text is the user's, and so no label. Give each an id of its own.
    pub fn list_item(&self, icon: &str, text: &str, selected: bool) -> bool {
        let (corner, width) = (
            Vec2::from(self.cursor_screen_pos()),
            self.content_region_avail()[0],
        );
        let _lit =
            selected.then(|| self.push_style_color(StyleColor::HeaderHovered, theme::CHOSEN));
        let clicked = self
            .selectable_config("##item")
            .selected(selected)
            .close_popups(false)
            .build();
        self.mark(text);
        self.write(corner + Vec2::X * 2.0, theme::DIM, icon);
        self.write(
            corner + Vec2::X * 24.0,
            theme::TEXT,
            &self.fit(text, width - 24.0),
        );
        clicked
    }
}
