//! What the renderer draws, and from where.

mod capability;
mod provider;

pub use capability::Capability;
use glam::{Vec2, Vec3};
pub use provider::Renderer;

use crate::world::Component as _;
use crate::world::provider::ComponentSchema;
use crate::{Asset, Color, Component, Data, Message};

/// How a camera flattens the world.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Projection {
    /// Farther things are smaller.
    #[default]
    Perspective,
    /// Things are the same size at any distance.
    Orthographic,
}

/// What a camera's picture is of.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shows {
    /// The scene, as the player should see it.
    #[default]
    Shaded,
    /// Each surface's normal in the world, from -1 to 1 as black to full red, green and blue.
    Normals,
    /// Each surface's texture coordinates, as red and green.
    Uvs,
    /// The shadow maps, side by side.
    ShadowMaps,
}

/// Looks along its entity's -Z.
#[keel_macros::open]
#[derive(Component, Clone, Debug, PartialEq)]
#[keel(name = "camera", replicated, authority)]
pub struct Camera {
    /// Perspective or orthographic.
    #[keel(live)]
    pub projection: Projection,
    /// In perspective, the angle from the bottom of the picture to its top.
    #[keel(live, default = 60.0, min = 1, max = 179, unit = "deg")]
    pub fov: f32,
    /// In perspective, nothing nearer than this is drawn. There is no far limit.
    #[keel(live, default = 0.05, min = 0.0001, unit = "m")]
    pub near: f32,
    /// If orthographic, how much of the world lies between the picture's bottom and its top.
    #[keel(live, default = 10.0, min = 0.0001, unit = "m")]
    pub height: f32,
    /// If orthographic, it sees from its own position to this far ahead.
    #[keel(live, default = 1000.0, min = 0.01, unit = "m")]
    pub depth: f32,
    /// Brightens what is lit: each stop doubles the light.
    #[keel(live, min = -20, max = 20, unit = "stops")]
    pub exposure: f32,
    /// If set, this colour is shown in place of the sky.
    #[keel(live)]
    pub background: Option<Color>,
    /// Of the cameras that fill the window, the one with the highest priority is the primary, and
    /// of those the oldest. Smaller viewports are drawn over it, from the lowest priority up.
    #[keel(live)]
    pub priority: i32,
    /// The top left corner of its part of the window, from 0 to 1.
    #[keel(live, min = 0, max = 1)]
    pub viewport_position: Vec2,
    /// The size of its part of the window, from 0 to 1.
    #[keel(live, default = Vec2::ONE, min = 0, max = 1)]
    pub viewport_size: Vec2,
    /// If set, it draws into the texture `render:TARGET` and not into the window.
    #[keel(live)]
    pub target: String,
    /// The width and height of that texture.
    #[keel(live, default = Vec2::splat(512.0), unit = "px")]
    pub target_size: Vec2,
    /// The scene, or a view for debugging.
    #[keel(live)]
    pub shows: Shows,
}

/// The shape of a light.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LightKind {
    /// A sun: it shines along its entity's -Z, from infinitely far.
    #[default]
    Directional,
    /// A bulb: it shines every way from its entity's position.
    Point,
    /// A torch: it shines from its entity's position, in a cone about its -Z.
    Spot,
}

/// Lights the meshes.
#[keel_macros::open]
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[keel(name = "light", replicated)]
pub struct Light {
    /// A sun, a bulb or a torch.
    #[keel(live)]
    pub kind: LightKind,
    /// The light's colour.
    #[keel(live)]
    pub color: Color,
    /// At 1, a surface that faces the light shows its own colour; for a point or a spot, at 1 m.
    #[keel(live, default = 1.0, min = 0)]
    pub intensity: f32,
    /// Where a point or a spot has faded to nothing.
    #[keel(live, default = 20.0, min = 0, unit = "m")]
    pub range: f32,
    /// The width of a spot's cone, from edge to edge.
    #[keel(live, default = 60.0, min = 1, max = 160, unit = "deg")]
    pub angle: f32,
    /// The part of a spot's cone over which it fades: 0 for a hard edge, 1 for all the way.
    #[keel(live, default = 0.25, min = 0, max = 1)]
    pub feather: f32,
    /// Whether it may cast shadows. Of those that may, the most prominent do.
    #[keel(live, default = true)]
    pub shadows: bool,
    /// How far from the camera a sun's shadows reach. Less makes them sharper.
    #[keel(live, default = 60.0, min = 0.1, max = 100_000, unit = "m")]
    pub shadow_distance: f32,
}

/// Draws a model at its entity.
#[keel_macros::open]
#[derive(Component, Clone, Debug, PartialEq)]
#[keel(name = "mesh", replicated)]
pub struct Mesh {
    /// The model, with its materials.
    #[keel(live, default = Asset::from("builtin:cube"), holds = "model")]
    pub asset: Asset,
    /// Multiplies the colour of each material.
    #[keel(live)]
    pub color: Color,
    /// If set, takes the place of each material's texture.
    #[keel(live, holds = "texture")]
    pub texture: Asset,
    /// If set, a `.material` file that takes the place of each of the model's materials.
    #[keel(live, holds = "material")]
    pub material: Asset,
    /// Whether it casts shadows.
    #[keel(live, default = true)]
    pub shadows: bool,
}

/// Turns its entity's mesh, in each picture, so that the mesh's +Z faces the camera.
#[keel_macros::open]
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[keel(name = "billboard", replicated)]
pub struct Billboard {
    /// It turns only about the world's Y, as a tree or a character should.
    #[keel(live)]
    pub upright: bool,
}

/// A steady stream of small, unlit pictures that face the camera: sparks, smoke or rain.
///
/// They leave along the entity's +Y, and move with the entity.
#[keel_macros::open]
#[derive(Component, Clone, Debug, PartialEq)]
#[keel(name = "particles", replicated)]
pub struct Particles {
    /// How many are born each second.
    #[keel(live, default = 50.0, min = 0, max = 100_000)]
    pub rate: f32,
    /// How long each lives.
    #[keel(live, default = 1.5, min = 0.001, max = 3600, unit = "s")]
    pub lifetime: f32,
    /// How fast each leaves.
    #[keel(live, default = 2.0, unit = "m/s")]
    pub speed: f32,
    /// How far from +Y each may head. At 180 they go every way.
    #[keel(live, default = 20.0, min = 0, max = 180, unit = "deg")]
    pub spread: f32,
    /// Each is born somewhere in this box about the entity.
    #[keel(live, unit = "m")]
    pub half_extents: Vec3,
    /// Gravity or wind, along the world's axes.
    #[keel(live, unit = "m/s²")]
    pub acceleration: Vec3,
    /// The side of each at its birth.
    #[keel(live, default = 0.2, min = 0, unit = "m")]
    pub size: f32,
    /// The side of each at its death.
    #[keel(live, default = 0.2, min = 0, unit = "m")]
    pub end_size: f32,
    /// The colour of each at its birth.
    #[keel(live)]
    pub color: Color,
    /// The colour of each at its death.
    #[keel(live, default = Color([1.0, 1.0, 1.0, 0.0]))]
    pub end_color: Color,
    /// The picture of each. Without one, a soft dot.
    #[keel(live, holds = "texture")]
    pub texture: Asset,
    /// They add their light to what is behind them, as fire does, and do not cover it.
    #[keel(live)]
    pub additive: bool,
}

/// The backdrop, which also lights everything softly. A scene without one has these defaults.
#[keel_macros::open]
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[keel(name = "sky", replicated)]
pub struct Sky {
    /// The colour straight up.
    #[keel(live, default = Color::rgb(0.33, 0.53, 0.82))]
    pub zenith: Color,
    /// The colour at the horizon.
    #[keel(live, default = Color::rgb(0.78, 0.84, 0.9))]
    pub horizon: Color,
    /// The colour below the horizon.
    #[keel(live, default = Color::rgb(0.42, 0.42, 0.43))]
    pub ground: Color,
    /// How much of the sky's light reaches surfaces. At 0, only lights do.
    #[keel(live, default = 0.5, min = 0)]
    pub ambient: f32,
}

/// Lines for debugging, shown for one frame. Send them from [`Phase::Frame`](crate::Phase::Frame).
#[keel_macros::open]
#[derive(Message, Clone, Debug, Default, PartialEq)]
#[keel(name = "render.lines", presentation)]
pub struct DebugLines {
    /// Each is one pixel wide, unlit, and hidden by what stands in front of it.
    pub lines: Vec<Line>,
}

/// A straight line in the world.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq)]
pub struct Line {
    /// One end.
    #[keel(unit = "m")]
    pub from: Vec3,
    /// The other end.
    #[keel(unit = "m")]
    pub to: Vec3,
    /// Its colour.
    pub color: Color,
}

pub(super) fn schemas() -> Vec<ComponentSchema> {
    vec![
        Billboard::schema(),
        Camera::schema(),
        Light::schema(),
        Mesh::schema(),
        Particles::schema(),
        Sky::schema(),
    ]
}
