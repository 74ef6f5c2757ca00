//! Where each step is in the window, and the ruler that says so.

use keel::glam::Vec2;

use super::clock;
use crate::gui::Gui;
use crate::gui::theme::{self, Rgba, faded};

pub const RULER: f32 = 26.0;

/// The part of the window that shows these steps.
#[derive(Clone, Copy)]
pub struct Scale {
    pub min: Vec2,
    pub max: Vec2,
    pub first: f64,
    pub last: f64,
}

impl Scale {
    pub fn x(&self, step: f64) -> f32 {
        let part = ((step - self.first) / (self.last - self.first)).clamp(-1.0, 2.0);
        (self.min.x + part as f32 * (self.max.x - self.min.x)).round()
    }

    pub fn step(&self, x: f32) -> f64 {
        self.first
            + f64::from((x - self.min.x) / (self.max.x - self.min.x)) * (self.last - self.first)
    }

    /// Tints some steps, between two heights.
    pub fn band(&self, ui: &Gui, [from, to]: [f64; 2], [top, bottom]: [f32; 2], color: Rgba) {
        ui.fill(
            Vec2::new(self.x(from), top),
            Vec2::new((self.x(to) - self.x(from)).max(1.0), bottom - top),
            color,
            0.0,
        );
    }
}

/// It counts in seconds, or in steps when it is zoomed in far.
pub fn draw_ruler(ui: &Gui, scale: Scale, dt: f32) {
    let (_small, rate) = (
        ui.push_font(ui.fonts.small),
        f64::from(1.0 / dt.max(1e-4)).round().max(1.0),
    );
    let least = scale.step(scale.min.x + 64.0) - scale.first;
    let seconds = [1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 120.0, 300.0, 600.0, 1800.0]
        .map(|seconds| seconds * rate);
    let mut gaps = [1.0, 2.0, 5.0, 10.0]
        .into_iter()
        .filter(|gap| *gap < rate)
        .chain(seconds);
    let gap = gaps
        .find(|gap| *gap >= least)
        .unwrap_or((least / rate).ceil() * rate);
    for tick in (scale.first / gap).ceil() as u64..=(scale.last / gap) as u64 {
        let step = tick as f64 * gap;
        scale.band(
            ui,
            [step; 2],
            [scale.min.y + 6.0, scale.min.y + RULER],
            theme::HOVERED,
        );
        scale.band(
            ui,
            [step; 2],
            [scale.min.y + RULER, scale.max.y],
            faded(theme::TEXT, 0.04),
        );
        let label = if gap < rate {
            step.to_string()
        } else {
            clock(step / rate, 0)
        };
        ui.write(
            Vec2::new(scale.x(step) + 5.0, scale.min.y + 3.0),
            theme::DIM,
            &label,
        );
    }
}
