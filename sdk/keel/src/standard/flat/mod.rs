//! Flat pictures: sprites, shapes, tilemaps, and the canvases that gather them.
//!
//! Each lies in its entity's XY plane, and is unlit. A higher `layer` covers a lower one.

mod animation;
mod canvas;
mod shape;
mod sprite;
mod tilemap;

pub use animation::{SpriteAnimation, SpriteClip, SpriteClock};
pub use canvas::Canvas;
pub use shape::{Disc, Polyline};
pub use sprite::Sprite;
pub use tilemap::{TileEdit, TileGrid, TileLayer, Tilemap, Tileset};

use crate::world::Component;
use crate::world::provider::ComponentSchema;

pub(super) fn schemas() -> Vec<ComponentSchema> {
    vec![
        Canvas::schema(),
        Disc::schema(),
        Polyline::schema(),
        Sprite::schema(),
        SpriteAnimation::schema(),
        Tilemap::schema(),
    ]
}
