//! Paints the graph.

use keel::prelude::*;

use super::catalog::KINDS;
use super::graph::{BODY, Card, Graph, ROW, caption, summary, title};
use super::live::{Live, verdict};
use super::remarks::flow;
use crate::answers::Answer;
use crate::gui::theme::{self, Rgba, faded};
use crate::gui::{Gui, icons};

const WIRE: Rgba = theme::rgb(0x5d6372);
const ROUNDING: f32 = 6.0;
/// Below this zoom, text would be only noise.
const LEGIBLE: f32 = 0.35;

/// Draws in the graph's own units.
pub struct Painter<'a> {
    pub ui: &'a Gui<'a>,
    pub graph: &'a Graph,
    pub live: &'a Live,
    /// Where the graph's zero is in the window.
    pub origin: Vec2,
    pub zoom: f32,
}

impl Painter<'_> {
    pub fn on_screen(&self, point: Vec2) -> Vec2 {
        (self.origin + point * self.zoom).round()
    }

    pub fn grid(&self, min: Vec2, max: Vec2) {
        let step = self.zoom * if self.zoom < 0.6 { 128.0 } else { 32.0 };
        let (first, size, color) = (
            (self.origin - min).rem_euclid(Vec2::splat(step)),
            max - min,
            faded(theme::TEXT, 0.03),
        );
        for line in 0..=(size.max_element() / step) as u32 {
            let at = (min + first + line as f32 * step).floor();
            self.ui
                .fill(Vec2::new(at.x, min.y), Vec2::new(1.0, size.y), color, 0.0);
            self.ui
                .fill(Vec2::new(min.x, at.y), Vec2::new(size.x, 1.0), color, 0.0);
        }
    }

    pub fn wire(&self, from: Vec2, to: Vec2, color: Rgba, width: f32) {
        let bend = Vec2::X * ((to.x - from.x).abs() * 0.55).max(24.0);
        let [a, b, c, d] =
            [from, from + bend, to - bend, to].map(|point| self.on_screen(point).to_array());
        self.ui
            .get_window_draw_list()
            .add_bezier_curve(a, b, c, d, color)
            .thickness((width * self.zoom).max(1.0))
            .build();
    }

    /// The link from a card's parent.
    pub fn link(&self, card: &Card, from: Vec2, to: Vec2) {
        match self.live.result(&card.path) {
            "running" => self.wire(from, to, theme::WARNING, 3.0),
            _ => self.wire(from, to, WIRE, 1.6),
        }
    }

    /// A card, moved by `shift`, and with a ring of some colour round it.
    pub fn card(&self, card: &Card, shift: Vec2, ring: Option<Rgba>) {
        let ([min, max], node) = (
            card.bounds().map(|corner| corner + shift),
            self.graph.node(card),
        );
        if !self.ui.is_rect_visible(
            self.on_screen(min - 12.0).to_array(),
            self.on_screen(max + 12.0).to_array(),
        ) {
            return;
        }
        let (corner, is_running) = (
            card.corner + shift,
            self.live.result(&card.path) == "running",
        );
        self.ui.mark_area(
            &format!("Node {}", card.name()),
            self.on_screen(corner),
            self.on_screen(corner + BODY),
        );
        let edge = match (is_running, card.faults.is_empty()) {
            (true, _) => Some(theme::WARNING),
            (_, false) => Some(theme::ERROR),
            _ => None,
        };
        if let Some(ring) = ring {
            let width = if edge.is_some() { 4.0 } else { 2.0 };
            self.fill(min - width, max + width, ring, ROUNDING + width);
        }
        let pixel = 1.0 / self.zoom;
        match edge {
            Some(edge) => self.fill(min - 2.0, max + 2.0, edge, ROUNDING + 2.0),
            None if ring.is_none() => {
                self.fill(min - pixel, max + pixel, theme::HOVERED, ROUNDING + 1.0)
            }
            None => {}
        }
        self.fill(min, max, theme::PANEL, ROUNDING);
        self.fill(
            corner,
            corner + BODY,
            if is_running {
                theme::rgb(0x453d2c)
            } else {
                theme::RAISED
            },
            ROUNDING,
        );
        self.body(card, node, corner);
        let _small = self.ui.push_font(self.ui.fonts.small);
        self.rows(card, node, corner);
        self.badges(card, node, corner);
    }

    fn body(&self, card: &Card, node: &Value, corner: Vec2) {
        let (icon, color) = self.graph.file.catalog.look(node);
        let tile = corner + Vec2::new(12.0, 8.0);
        self.fill(tile, tile + 28.0, faded(color, 0.18), 5.0);
        self.centred(tile + 14.0, color, icon);
        let appeal = ["score", "weight"].map(|field| {
            node.get(field)
                .map(|value| format!("{field} {}", flow(value)))
                .unwrap_or_default()
        });
        let ty = if node.text("name").is_empty() {
            ""
        } else {
            node.text("type")
        };
        let details = Vec::from_iter(
            [ty.to_owned(), summary(node), appeal.concat()]
                .into_iter()
                .filter(|part| !part.is_empty()),
        );
        let (result, room) = (verdict(self.live.result(&card.path)), BODY.x - 54.0);
        let top = Vec2::new(47.0, if details.is_empty() { 14.0 } else { 5.0 });
        self.text(
            corner + top,
            theme::TEXT,
            title(node),
            room - if result.is_some() { 18.0 } else { 0.0 },
        );
        let _small = self.ui.push_font(self.ui.fonts.small);
        self.text(
            corner + Vec2::new(47.0, 23.0),
            theme::DIM,
            &details.join("  \u{b7}  "),
            room,
        );
        if let Some((word, icon, color)) = result {
            let centre = corner + Vec2::new(BODY.x - 16.0, top.y + 8.0);
            self.centred(centre, color, icon);
            self.ui.mark_area(
                &format!("{word} {}", card.name()),
                self.on_screen(centre - 8.0),
                self.on_screen(centre + 8.0),
            );
        }
    }

    fn rows(&self, card: &Card, node: &Value, corner: Vec2) {
        let row = |top: f32, icon: &str, color: Rgba, text: &str, text_color: Rgba, spare: f32| {
            self.centred(corner + Vec2::new(15.0, top + ROW / 2.0), color, icon);
            self.text(
                corner + Vec2::new(27.0, top + 3.0),
                text_color,
                text,
                BODY.x - 33.0 - spare,
            );
        };
        for (at, condition) in node.list("conditions").iter().enumerate() {
            let top = at as f32 * ROW - card.above;
            let (icon, color) = match self.live.holds(&card.path, at) {
                Some(true) => (icons::CIRCLE_CHECK, theme::GOOD),
                Some(false) => (icons::CIRCLE_X, theme::ERROR),
                None => (KINDS[2].2, KINDS[2].3),
            };
            let is_watched = !["", "none"].contains(&condition.text("aborts"));
            row(
                top,
                icon,
                color,
                &caption(condition),
                theme::TEXT,
                if is_watched { 18.0 } else { 0.0 },
            );
            if is_watched {
                self.centred(
                    corner + Vec2::new(BODY.x - 14.0, top + ROW / 2.0),
                    theme::DIM,
                    icons::EYE,
                );
            }
        }
        for (at, service) in node.list("services").iter().enumerate() {
            row(
                BODY.y + at as f32 * ROW,
                KINDS[4].2,
                KINDS[4].3,
                &caption(service),
                theme::TEXT,
                0.0,
            );
        }
        if let Some(fault) = card.faults.first() {
            let top = BODY.y + card.below - ROW;
            row(
                top,
                icons::TRIANGLE_ALERT,
                theme::ERROR,
                fault
                    .split_once(": ")
                    .filter(|(field, _)| !field.contains(' '))
                    .map_or(fault.as_str(), |(_, cause)| cause),
                theme::ERROR,
                0.0,
            );
            let [min, max] = [Vec2::Y * top, Vec2::new(BODY.x, top + ROW)]
                .map(|point| self.on_screen(corner + point));
            self.ui
                .mark_area(&format!("Fault {}", card.name()), min, max);
        }
    }

    /// The two ports, of which the left has the node's number, and the breakpoint.
    fn badges(&self, card: &Card, node: &Value, corner: Vec2) {
        let (input, color) = (
            corner + Vec2::Y * BODY.y / 2.0,
            if self.live.result(&card.path) == "running" {
                theme::WARNING
            } else {
                WIRE
            },
        );
        if let Some(index) = card.path.last() {
            self.disc(&format!("Input {}", card.name()), input, 9.0, color);
            self.disc("", input, 7.6, theme::WELL);
            self.centred(input, theme::TEXT, &(index + 1).to_string());
        }
        if self.graph.file.has_room(node) {
            self.disc(
                &format!("Output {}", card.name()),
                input + Vec2::X * BODY.x,
                8.0,
                color,
            );
            self.disc("", input + Vec2::X * BODY.x, 6.6, theme::WELL);
            self.centred(input + Vec2::X * BODY.x, theme::TEXT, "+");
        }
        if self.live.breakpoint(&card.path, node).is_some() {
            let centre = corner + Vec2::new(1.0, 1.0 - card.above);
            self.disc("", centre, 8.0, theme::WELL);
            self.disc(
                &format!("Breakpoint {}", card.name()),
                centre,
                6.0,
                theme::rgb(0xf2454a),
            );
        }
    }

    fn fill(&self, min: Vec2, max: Vec2, color: Rgba, rounding: f32) {
        self.ui.fill(
            self.on_screen(min),
            self.on_screen(max) - self.on_screen(min),
            color,
            rounding * self.zoom,
        );
    }

    fn disc(&self, mark: &str, centre: Vec2, radius: f32, color: Rgba) {
        let (centre, radius) = (self.on_screen(centre), radius * self.zoom);
        self.ui
            .get_window_draw_list()
            .add_circle(centre.to_array(), radius, color)
            .filled(true)
            .build();
        if !mark.is_empty() {
            self.ui.mark_area(mark, centre - radius, centre + radius);
        }
    }

    fn text(&self, corner: Vec2, color: Rgba, text: &str, width: f32) {
        if self.zoom >= LEGIBLE {
            self.ui.write(
                self.on_screen(corner),
                color,
                &self.ui.fit(&text.replace('\n', " "), width * self.zoom),
            );
        }
    }

    fn centred(&self, centre: Vec2, color: Rgba, text: &str) {
        if self.zoom >= LEGIBLE {
            self.ui
                .write_centred(self.on_screen(centre) + 0.5, color, text);
        }
    }
}
