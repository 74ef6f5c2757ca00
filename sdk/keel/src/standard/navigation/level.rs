//! What a navigation mesh is baked from.

use glam::Vec3;

use crate::{Asset, Component};

/// Makes its entity part of the level: its collider if it has one, else its mesh.
///
/// In 2D a collider or a solid tile is a wall, and the floor is each tilemap and each trigger.
#[keel_macros::open]
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[keel(name = "nav_source")]
pub struct NavSource {
    /// Takes in its descendants too.
    #[keel(live)]
    pub children: bool,
}

/// Like a [`NavSource`], but agents only go round it, however low or flat it is.
#[keel_macros::open]
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[keel(name = "nav_obstacle")]
pub struct NavObstacle {
    /// Takes in its descendants too.
    #[keel(live)]
    pub children: bool,
}

/// How the level is baked for one size of agent. Other sizes get meshes of their own, with the
/// `climb` and `slope` of the scene's first one.
#[keel_macros::open]
#[derive(Component, Clone, Debug, PartialEq)]
#[keel(name = "nav_mesh")]
pub struct NavMesh {
    /// How far an agent's centre keeps from walls and ledges.
    #[keel(live, default = 0.4, min = 0.01, unit = "m")]
    pub radius: f32,
    /// The lowest ceiling that it fits under.
    #[keel(live, default = 1.8, min = 0.01, unit = "m")]
    pub height: f32,
    /// The highest step that it takes.
    #[keel(live, default = 0.4, min = 0, unit = "m")]
    pub climb: f32,
    /// The steepest ground that it walks on.
    #[keel(live, default = 45.0, min = 0, max = 89, unit = "deg")]
    pub slope: f32,
    /// The width of a voxel; unset for a quarter of the radius. Half the size takes four times as
    /// long to bake, and finds tighter gaps.
    #[keel(live, min = 0, unit = "m")]
    pub cell_size: Option<f32>,
    /// The height of a voxel; unset to suit `climb` and `height`.
    #[keel(live, min = 0, unit = "m")]
    pub cell_height: Option<f32>,
    /// Tiles that `nav.save` wrote. Those that still fit the level are not baked again.
    #[keel(live, holds = "navmesh")]
    pub baked: Asset,
}

/// A box in which the ground is of a named kind, and dearer to cross. Where two overlap, the one
/// with the higher id counts.
#[keel_macros::open]
#[derive(Component, Clone, Debug, PartialEq)]
#[keel(name = "nav_area")]
pub struct NavArea {
    /// What queries and agents call it, to avoid it or to price it. All other ground is `ground`.
    #[keel(live, default = "area".to_owned())]
    pub area: String,
    /// How many metres of plain ground one metre here is worth.
    #[keel(live, default = 1.0, min = 1, max = 1_000_000)]
    pub cost: f32,
    /// Half of the box's size, scaled and turned with the entity.
    #[keel(live, default = Vec3::splat(0.5), unit = "m")]
    pub half_extents: Vec3,
}

/// A box that bars the way while it is shut. Opening or shutting it needs no bake.
#[keel_macros::open]
#[derive(Component, Clone, Debug, PartialEq)]
#[keel(name = "nav_door")]
pub struct NavDoor {
    /// Whether agents may pass.
    #[keel(live)]
    pub open: bool,
    /// The kind of ground that it is while open, so that some agents can avoid it.
    #[keel(live, default = "door".to_owned())]
    pub area: String,
    /// Half of the box's size, scaled and turned with the entity.
    #[keel(live, default = Vec3::splat(0.5), unit = "m")]
    pub half_extents: Vec3,
}

/// A way off the mesh, from its entity to another point: a jump, a ladder, a lift.
#[keel_macros::open]
#[derive(Component, Clone, Debug, PartialEq)]
#[keel(name = "nav_link")]
pub struct NavLink {
    /// Where it leads, in the entity's own space.
    #[keel(live, unit = "m")]
    pub to: Vec3,
    /// Whether it also leads back.
    #[keel(live)]
    pub two_way: bool,
    /// Whether an agent that reaches it hands control to a script, and waits to be given it back.
    #[keel(live)]
    pub scripted: bool,
    /// What queries and agents call its kind, to avoid it or to price it.
    #[keel(live, default = "link".to_owned())]
    pub area: String,
    /// How many metres of plain ground one metre of it is worth.
    #[keel(live, default = 1.0, min = 1, max = 1_000_000)]
    pub cost: f32,
}
