//! An interface that takes over the window, with the scene as one of its pictures.
//!
//! The interface's module provides [`Overlay`], and the renderer asks it each frame what has
//! changed. So either may be swapped, and an idle interface costs no drawing.

use glam::{Quat, Vec2, Vec3};

use super::assets::Texture;
use super::render::Camera;
use crate::{Asset, Context, Data, Entity, Result, service};

/// What the window shows in place of the game's picture.
#[service(name = "overlay", version = 1)]
pub trait Overlay {
    /// The sheet to show, unless it is still that of this [`Sheet::revision`].
    fn sheet(&self, ctx: &Context, shown: Option<u64>) -> Result<Option<Sheet>>;
    /// The content of a picture of the kind [`PictureKind::Pixels`].
    fn pixels(&self, ctx: &Context, picture: u32) -> Result<Texture>;
}

/// Finds what a [`Viewport`] shows. The renderer provides it.
#[service(name = "overlay.probe", version = 1)]
pub trait Probe {
    /// What is under a pixel.
    fn pick(&mut self, ctx: &Context, viewport: &Viewport, pixel: Vec2) -> Result<Option<Spot>>;
    /// The box about each mesh and flat thing, in order of entity.
    fn extents(&mut self, ctx: &Context, viewport: &Viewport) -> Result<Vec<Extent>>;
}

/// Textured triangles that fill the window. They are blended in sRGB, as interfaces are designed.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    /// Differs whenever anything else here does.
    pub revision: u64,
    /// The corners of the triangles.
    pub vertices: Vec<Vertex>,
    /// Three for each triangle, counted from its batch's `first_vertex`.
    pub indices: Vec<u16>,
    /// In the order of drawing.
    pub batches: Vec<Batch>,
    /// Those that the batches show.
    pub pictures: Vec<Picture>,
    /// What the picture of the kind [`PictureKind::Viewport`] shows.
    pub viewport: Option<Viewport>,
}

/// A corner of a triangle.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq)]
pub struct Vertex {
    /// In pixels from the window's top left.
    pub position: Vec2,
    /// In the batch's picture, from 0 to 1.
    pub uv: Vec2,
    /// Red, green, blue and alpha, from the lowest byte up.
    pub color: u32,
}

/// Triangles with one picture.
#[keel_macros::open]
#[derive(Data, Clone, Copy, Debug, Default, PartialEq)]
pub struct Batch {
    /// A [`Picture::id`].
    pub picture: u32,
    /// The top left of the part of the window that it may touch, in pixels.
    pub clip_min: Vec2,
    /// The bottom right of that part.
    pub clip_max: Vec2,
    /// Where its vertices start in the sheet's.
    pub first_vertex: u32,
    /// Where its indices start in the sheet's.
    pub first_index: u32,
    /// How many indices it has.
    pub count: u32,
}

/// Where a picture comes from.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureKind {
    /// [`Overlay::pixels`].
    #[default]
    Pixels,
    /// The renderer draws a model by itself.
    Thumbnail,
    /// The renderer draws the sheet's viewport.
    Viewport,
}

/// A texture of a sheet. It is made again when any of this changes.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct Picture {
    /// Its name in batches.
    pub id: u32,
    /// Where it comes from.
    pub kind: PictureKind,
    /// Stands for its content.
    pub version: u64,
    /// Whether its pixels stay square when it is enlarged.
    pub crisp: bool,
    /// A thumbnail's model.
    pub model: Asset,
    /// If set, a thumbnail's material.
    pub material: Asset,
}

/// A view of the scene.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct Viewport {
    /// In pixels.
    pub size: Vec2,
    /// Where it is seen from. If unset, it is the game's own picture, with its HUD.
    pub eye: Option<Eye>,
    /// The entities that are outlined.
    pub outlined: Vec<Entity>,
    /// Whether a grid of metres is drawn: on the ground, or facing an orthographic eye.
    pub grid: bool,
}

/// A camera that is not in the world.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct Eye {
    /// Where it is.
    pub position: Vec3,
    /// It looks along its -Z.
    pub rotation: Quat,
    /// Its lens.
    pub camera: Camera,
}

/// A point of an entity.
#[keel_macros::open]
#[derive(Data, Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    /// The entity.
    pub entity: Entity,
    /// In the world; unset on the HUD.
    pub position: Option<Vec3>,
}

/// The box about what an entity draws, along the world's axes.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent {
    /// The entity.
    pub entity: Entity,
    /// The least corner.
    pub min: Vec3,
    /// The greatest corner.
    pub max: Vec3,
}
