//! A picture on a rectangle.

use glam::{Vec2, Vec4};

use crate::{Asset, Color, Component, Entity};

/// Draws a picture, or a plain rectangle, at its entity.
#[keel_macros::open]
#[derive(Component, Clone, Debug, PartialEq)]
#[keel(name = "sprite", replicated)]
pub struct Sprite {
    /// The picture. Without one, the sprite is a rectangle of its colour.
    #[keel(live, holds = "texture")]
    pub texture: Asset,
    /// Multiplies the picture. An alpha below 1 lets what is behind show through.
    #[keel(live)]
    pub color: Color,
    /// Unset, it is a metre tall and as wide as keeps the picture's shape.
    #[keel(live, unit = "m")]
    pub size: Option<Vec2>,
    /// The point that is at the entity, from (0, 0) at the bottom left to (1, 1) at the top right.
    #[keel(live, default = Vec2::splat(0.5))]
    pub pivot: Vec2,
    /// The part of an atlas to show: its left, top, width and height. Unset is all of it.
    #[keel(live, unit = "px")]
    pub region: Option<Vec4>,
    /// How many frames lie side by side in the region.
    #[keel(live, default = 1, min = 1)]
    pub columns: u32,
    /// How many rows of frames the region has.
    #[keel(live, default = 1, min = 1)]
    pub rows: u32,
    /// The frame to show, from 0 at the top left and along the rows.
    #[keel(live)]
    pub frame: u32,
    /// How many times the frame repeats, across and down.
    #[keel(live, default = Vec2::ONE)]
    pub tiling: Vec2,
    /// Swaps left and right.
    #[keel(live)]
    pub flip_x: bool,
    /// Swaps top and bottom.
    #[keel(live)]
    pub flip_y: bool,
    /// Blends the picture's pixels when it is enlarged. Off suits pixel art.
    #[keel(live)]
    pub smooth: bool,
    /// A higher layer covers a lower one.
    #[keel(live)]
    pub layer: i32,
    /// The canvas to draw on, in place of the world.
    #[keel(live, needs = "canvas")]
    pub canvas: Option<Entity>,
}
