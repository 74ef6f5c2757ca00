//! Asking the way.

use std::collections::BTreeMap;

use glam::Vec3;

use crate::{Context, Data, Entity, Result, service};

/// Who asks. The default is an agent of the size that was last baked, who may go anywhere.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct NavOptions {
    /// The agent's radius, which with its height picks the mesh.
    #[keel(min = 0.01, unit = "m")]
    pub radius: Option<f32>,
    /// The agent's height.
    #[keel(min = 0.01, unit = "m")]
    pub height: Option<f32>,
    /// The kinds of area, door and link that it never enters.
    pub avoid: Vec<String>,
    /// Its own cost of a metre, 1 or more, for some kinds of area, door and link.
    pub costs: BTreeMap<String, f32>,
    /// Leaves out of a path the points that only follow the ground's height.
    pub corners_only: bool,
}

/// How far a path gets.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PathStatus {
    /// It reaches the goal.
    Complete,
    /// No way leads to the goal, so it ends at the nearest point that can be reached.
    Partial,
    /// An end is not near the mesh. If it is the start, there are no points; if it is the goal,
    /// they lead to the nearest point that can be reached.
    #[default]
    OffMesh,
}

/// The cheapest way between two points.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct NavPath {
    /// How far it gets.
    pub status: PathStatus,
    /// From the start to the end, on the ground.
    #[keel(unit = "m")]
    pub points: Vec<Vec3>,
    /// The links that it takes, in order.
    pub links: Vec<PathLink>,
    /// Its length seen from above, with each stretch multiplied by its cost.
    #[keel(unit = "m")]
    pub cost: f32,
}

/// A stretch of a path that leaves the mesh.
#[keel_macros::open]
#[derive(Data, Clone, Copy, Debug, Default, PartialEq)]
pub struct PathLink {
    /// The place in `points` at which it begins. It ends at the next.
    pub point: u32,
    /// The entity with the `nav_link`.
    pub entity: Entity,
}

/// Where a straight walk meets the edge of the mesh.
#[keel_macros::open]
#[derive(Data, Clone, Copy, Debug, Default, PartialEq)]
pub struct NavHit {
    /// The last point on the mesh.
    #[keel(unit = "m")]
    pub point: Vec3,
    /// The level direction from the edge into the mesh.
    pub normal: Vec3,
}

/// Finds ways over the navigation mesh. In a 2D level, points lie in the XY plane.
///
/// The first question for a size of agent waits for its mesh to be baked. A level that cannot be
/// baked makes each question an error, which says why.
#[service(name = "navigation", version = 1)]
pub trait Navigation {
    /// The cheapest path, at once.
    fn path(&self, ctx: &Context, from: Vec3, to: Vec3, options: &NavOptions) -> Result<NavPath>;

    /// The nearest point of the mesh, if one is within a distance.
    fn nearest(
        &self,
        ctx: &Context,
        point: Vec3,
        within: f32,
        options: &NavOptions,
    ) -> Result<Option<Vec3>>;

    /// What stops a straight walk, or nothing if it gets there. The height of `to` is ignored.
    fn ray(
        &self,
        ctx: &Context,
        from: Vec3,
        to: Vec3,
        options: &NavOptions,
    ) -> Result<Option<NavHit>>;

    /// Where a straight walk ends if it slides along the edges that it meets.
    fn slide(&self, ctx: &Context, from: Vec3, to: Vec3, options: &NavOptions) -> Result<Vec3>;

    /// A point within a distance that a path leads to. The same seed gives the same point.
    fn random_point(
        &self,
        ctx: &Context,
        from: Vec3,
        within: f32,
        seed: u64,
        options: &NavOptions,
    ) -> Result<Vec3>;

    /// Starts a search that is spread over the next steps, and returns its ticket. Only a step or
    /// an edit command may.
    fn request_path(
        &mut self,
        ctx: &Context,
        from: Vec3,
        to: Vec3,
        options: &NavOptions,
    ) -> Result<u64>;

    /// The path of a ticket, once, or nothing while the search goes on. A path that is not taken
    /// within 600 steps of being found is forgotten.
    fn take_path(&mut self, ctx: &Context, ticket: u64) -> Result<Option<NavPath>>;
}
