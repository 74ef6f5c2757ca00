//! A picture that is made of flat things.

use glam::Vec2;

use crate::{Color, Component};

/// Gathers the sprites, shapes and tilemaps that name it into one picture.
///
/// They keep their places in the world's XY plane, where physics sees them, and the canvas looks
/// at a rectangle of that plane. With neither `hud` nor `target`, it is shown in the world, centred
/// on its entity.
#[keel_macros::open]
#[derive(Component, Clone, Debug, PartialEq)]
#[keel(name = "canvas", replicated)]
pub struct Canvas {
    /// Shows it over the finished picture.
    #[keel(live)]
    pub hud: bool,
    /// If set, it is the texture `render:TARGET`, for a mesh or a sprite to show.
    #[keel(live)]
    pub target: String,
    /// The middle of the rectangle that it looks at.
    #[keel(live, unit = "m")]
    pub center: Vec2,
    /// The size of that rectangle.
    #[keel(live, default = Vec2::new(16.0, 9.0), unit = "m")]
    pub size: Vec2,
    /// The longer side of the picture. On the HUD it has the screen's pixels instead.
    #[keel(live, default = 1024, min = 1, max = 8192, unit = "px")]
    pub resolution: u32,
    /// What is behind everything on it.
    #[keel(live, default = Color([0.0; 4]))]
    pub background: Color,
    /// In the world and on the HUD, multiplies the whole picture: its alpha fades all as one.
    #[keel(live)]
    pub color: Color,
    /// In the world and on the HUD, a higher layer covers a lower one.
    #[keel(live)]
    pub layer: i32,
    /// On the HUD, the share of the screen's width and height within which it fits.
    #[keel(live, default = 1.0, min = 0, max = 1)]
    pub coverage: f32,
    /// On the HUD, where it sits, from (0, 0) at the top left to (1, 1) at the bottom right.
    #[keel(live, default = Vec2::splat(0.5))]
    pub hud_position: Vec2,
}
