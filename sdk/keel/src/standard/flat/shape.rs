//! Shapes that are sharp at any size.

use glam::Vec2;

use crate::{Color, Component, Entity};

/// Draws a disc or a ring around its entity.
#[keel_macros::open]
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[keel(name = "disc", replicated)]
pub struct Disc {
    /// To its outer edge.
    #[keel(live, default = 0.5, min = 0, unit = "m")]
    pub radius: f32,
    /// To the edge of its hole. Above zero, it is a ring.
    #[keel(live, min = 0, unit = "m")]
    pub inner_radius: f32,
    /// Its colour.
    #[keel(live)]
    pub color: Color,
    /// A higher layer covers a lower one.
    #[keel(live)]
    pub layer: i32,
    /// The canvas to draw on, in place of the world.
    #[keel(live, needs = "canvas")]
    pub canvas: Option<Entity>,
}

/// Draws lines from point to point, with round ends and corners.
#[keel_macros::open]
#[derive(Component, Clone, Debug, PartialEq)]
#[keel(name = "polyline", replicated)]
pub struct Polyline {
    /// In its entity's space.
    #[keel(live, unit = "m")]
    pub points: Vec<Vec2>,
    /// Joins the last point to the first.
    #[keel(live)]
    pub closed: bool,
    /// From one side of the line to the other.
    #[keel(live, default = 0.1, min = 0, unit = "m")]
    pub width: f32,
    /// Its colour.
    #[keel(live)]
    pub color: Color,
    /// A higher layer covers a lower one.
    #[keel(live)]
    pub layer: i32,
    /// The canvas to draw on, in place of the world.
    #[keel(live, needs = "canvas")]
    pub canvas: Option<Entity>,
}
