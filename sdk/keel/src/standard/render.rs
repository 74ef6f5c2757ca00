//! What the renderer draws, and from where.

use glam::Vec3;

use crate::world::Component as _;
use crate::world::provider::ComponentSchema;
use crate::{Asset, Color, Component, Data, Message};

/// Looks along its entity's -Z.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[keel(name = "camera")]
pub struct Camera {
    /// The angle from the bottom of the picture to its top.
    #[keel(live, default = 60.0, min = 1, max = 179, unit = "deg")]
    pub fov: f32,
    /// Nothing nearer than this is drawn. There is no far limit.
    #[keel(live, default = 0.05, min = 0.0001, unit = "m")]
    pub near: f32,
    /// Brightens the picture: each stop doubles the light.
    #[keel(live, min = -20, max = 20, unit = "stops")]
    pub exposure: f32,
    /// The primary camera is the one with the highest priority, and of those the oldest.
    #[keel(live)]
    pub priority: i32,
}

/// Lets the player fly the primary camera: WASD, Q and E, and a drag with the right button.
///
/// It moves the view alone. The entity's transform stays as it is, and so does the simulation.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[keel(name = "fly_camera", presentation)]
pub struct FlyCamera {
    /// How fast it flies. Shift makes it four times as fast.
    #[keel(live, default = 6.0, min = 0, unit = "m/s")]
    pub speed: f32,
    /// How far a drag turns it.
    #[keel(live, default = 0.2, min = 0, max = 10, unit = "deg/px")]
    pub sensitivity: f32,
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
}

/// Lights the meshes.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[keel(name = "light")]
pub struct Light {
    /// A sun or a bulb.
    #[keel(live)]
    pub kind: LightKind,
    /// The light's colour.
    #[keel(live)]
    pub color: Color,
    /// At 1, a surface that faces the light shows its own colour; for a point light, at one metre.
    #[keel(live, default = 1.0, min = 0)]
    pub intensity: f32,
    /// Where a point light has faded to nothing.
    #[keel(live, default = 20.0, min = 0, unit = "m")]
    pub range: f32,
    /// Whether it may cast shadows. The brightest directional light that may, does.
    #[keel(live, default = true)]
    pub shadows: bool,
    /// How far from the camera a sun's shadows reach. Less makes them sharper.
    #[keel(live, default = 60.0, min = 0.1, max = 100_000, unit = "m")]
    pub shadow_distance: f32,
}

/// Draws a model at its entity.
#[derive(Component, Clone, Debug, PartialEq)]
#[keel(name = "mesh")]
pub struct Mesh {
    /// The model, with its materials.
    #[keel(live, default = Asset::from("builtin:cube"))]
    pub asset: Asset,
    /// Multiplies the colour of each material.
    #[keel(live)]
    pub color: Color,
    /// If set, takes the place of each material's texture.
    #[keel(live)]
    pub texture: Asset,
}

/// The backdrop, which also lights everything softly. A scene without one has these defaults.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[keel(name = "sky")]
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
        Camera::schema(),
        FlyCamera::schema(),
        Light::schema(),
        Mesh::schema(),
        Sky::schema(),
    ]
}
