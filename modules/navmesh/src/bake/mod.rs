//! From triangles to tiles of convex polygons.
//!
//! A tile is a pure function of its [`Order`], and is known by that order's hash. rerecast turns the
//! triangles into voxels and erodes them. The polygons are made here, as its own lose the holes of a
//! region, and a search is quickest over few, large and exactly convex ones.

mod bakery;
mod batch;
mod files;
mod ground;
mod outlines;
mod polygons;
mod recipe;
mod regions;
mod solid;
mod soundness;
mod store;
mod tile;
mod voxels;

pub use bakery::Bakery;
pub use batch::Batch;
pub use files::{BakedTiles, EXTENSION};
pub use recipe::Recipe;
pub use store::Store;
pub use tile::{Side, Tile};

/// Rises whenever the same order gives another tile, so that no cached one is taken for it.
pub const VERSION: u32 = 1;

/// The cells along a tile's side.
const TILE: i32 = 128;
const NONE: u32 = u32::MAX;
