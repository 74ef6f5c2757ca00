//! Ways to move a camera. Each moves the view alone: the entity's transform stays as it is, and so
//! does the simulation. Writing the transform puts the view back there.

use glam::Vec3;

use crate::world::Component as _;
use crate::world::provider::ComponentSchema;
use crate::{Component, Entity};

/// Lets the player fly the primary camera: WASD, Q and E, and a drag with the right button.
#[keel_macros::open]
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[keel(name = "fly_camera", presentation, replicated)]
pub struct FlyCamera {
    /// How fast it flies. Shift makes it four times as fast.
    #[keel(live, default = 6.0, min = 0, unit = "m/s")]
    pub speed: f32,
    /// How far a drag turns it.
    #[keel(live, default = 0.2, min = 0, max = 10, unit = "deg/px")]
    pub sensitivity: f32,
}

/// Turns the primary camera about a point with a left or right drag. The wheel moves it nearer and
/// further, and a middle drag moves the point.
#[keel_macros::open]
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[keel(name = "orbit_camera", presentation, replicated)]
pub struct OrbitCamera {
    /// The entity to look at. Without one, it is the world's origin.
    #[keel(live)]
    pub target: Entity,
    /// From the target to the point to look at.
    #[keel(live, unit = "m")]
    pub offset: Vec3,
    /// How far a drag turns it.
    #[keel(live, default = 0.3, min = 0, max = 10, unit = "deg/px")]
    pub sensitivity: f32,
    /// The nearest that the wheel brings it.
    #[keel(live, default = 0.5, min = 0.001, unit = "m")]
    pub min_distance: f32,
    /// The furthest that the wheel takes it.
    #[keel(live, default = 500.0, min = 0.001, unit = "m")]
    pub max_distance: f32,
}

/// Slides the primary camera with a drag, WASD or the arrows, and zooms about the pointer with the
/// wheel.
#[keel_macros::open]
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[keel(name = "pan_zoom_camera", presentation, replicated)]
pub struct PanZoomCamera {
    /// How fast the keys slide it. At 0 they are left to the game.
    #[keel(live, default = 1.0, min = 0, unit = "screens/s")]
    pub speed: f32,
    /// The least magnification.
    #[keel(live, default = 0.1, min = 0.001, max = 1)]
    pub min_zoom: f32,
    /// The greatest magnification.
    #[keel(live, default = 10.0, min = 1, max = 1000)]
    pub max_zoom: f32,
}

/// Keeps a camera at an offset from an entity.
#[keel_macros::open]
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[keel(name = "follow_camera", presentation, replicated)]
pub struct FollowCamera {
    /// The entity to follow.
    #[keel(live)]
    pub target: Entity,
    /// From the target to the camera. The default suits a 2D game.
    #[keel(live, default = Vec3::new(0.0, 0.0, 10.0), unit = "m")]
    pub offset: Vec3,
    /// Turns the offset with the target, to stay behind it.
    #[keel(live)]
    pub turn: bool,
    /// Points the camera at the target. Otherwise it keeps its own rotation.
    #[keel(live)]
    pub look: bool,
    /// How far it trails: the time in which it makes up two thirds of the way.
    #[keel(live, default = 0.15, min = 0, unit = "s")]
    pub lag: f32,
}

pub(super) fn schemas() -> Vec<ComponentSchema> {
    vec![
        FlyCamera::schema(),
        OrbitCamera::schema(),
        PanZoomCamera::schema(),
        FollowCamera::schema(),
    ]
}
