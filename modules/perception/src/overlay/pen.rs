//! Shapes made of lines. Round ones lie on the ground: the XY plane if `flat`, and else XZ.

use std::f32::consts::TAU;

use keel::prelude::*;
use keel::standard::render::Line;

pub const RING_SEGMENTS: u32 = 72;
const MOST_DASHES: f32 = 64.0;

#[derive(Default)]
pub struct Pen {
    pub lines: Vec<Line>,
}

/// Lines are opaque, so a faint one is a dark one.
pub fn faded(Color([red, green, blue, _]): Color, brightness: f32) -> Color {
    Color::rgb(red * brightness, green * brightness, blue * brightness)
}

fn on_ring(center: Vec3, radius: f32, turns: f32, flat: bool) -> Vec3 {
    let (right, ahead) = (turns * TAU).sin_cos();
    let way = if flat {
        Vec3::new(right, ahead, 0.0)
    } else {
        Vec3::new(right, 0.0, -ahead)
    };
    center + way * radius
}

impl Pen {
    pub fn line(&mut self, from: Vec3, to: Vec3, color: Color) {
        self.lines.push(Line { from, to, color });
    }

    pub fn path(&mut self, points: impl IntoIterator<Item = Vec3>, color: Color) {
        points.into_iter().reduce(|from, to| {
            self.line(from, to, color);
            to
        });
    }

    /// Every other segment of a path.
    pub fn dashes(&mut self, points: impl IntoIterator<Item = Vec3>, color: Color) {
        let mut points = points.into_iter();
        while let (Some(from), Some(to)) = (points.next(), points.next()) {
            self.line(from, to, color);
        }
    }

    pub fn dashed_line(&mut self, from: Vec3, to: Vec3, dash: f32, color: Color) {
        let count = (from.distance(to) / dash).min(2.0 * MOST_DASHES) as u32 | 1;
        self.dashes(
            (0..=count).map(|at| from.lerp(to, at as f32 / count as f32)),
            color,
        );
    }

    pub fn dashed_ring(&mut self, center: Vec3, radius: f32, flat: bool, color: Color) {
        let count = 2 * RING_SEGMENTS;
        self.dashes(
            (0..count).map(|at| on_ring(center, radius, at as f32 / count as f32, flat)),
            color,
        );
    }

    /// A share of a ring, clockwise from the top.
    pub fn dial(&mut self, center: Vec3, radius: f32, share: f32, flat: bool, color: Color) {
        let count = (RING_SEGMENTS as f32 * share).ceil().max(1.0);
        let point = |at| on_ring(center, radius, share * at as f32 / count, flat);
        self.path((0..=count as u32).map(point), color);
    }

    pub fn diamond(&mut self, center: Vec3, size: f32, flat: bool, color: Color) {
        let corners = [0.0, 0.25, 0.5, 0.75, 0.0].map(|turns| on_ring(center, size, turns, flat));
        self.path(corners, color);
        for corner in corners.iter().take(if flat { 0 } else { 4 }) {
            self.path(
                [center + Vec3::Y * size, *corner, center - Vec3::Y * size],
                color,
            );
        }
    }
}
