//! Agents that walk the mesh.
//!
//! Writing [`NavAgent::target`] is all that it takes. [`NavAgents`] does the same for scripts, and
//! [`NavEvent`] says how it went.

use std::collections::BTreeMap;

use glam::Vec3;

use super::{Navigation, NavigationClient};
use crate::script::Api;
use crate::world::Component as _;
use crate::world::provider::ComponentSchema;
use crate::{Component, Context, Data, Entity, Message, Result, service};

/// Walks its entity over the navigation mesh, around other agents. It drives the entity's
/// character if there is one, and otherwise its transform.
#[keel_macros::open]
#[derive(Component, Clone, Debug, PartialEq)]
#[keel(name = "nav_agent", hosted, starts_in = "play")]
pub struct NavAgent {
    /// The point in the world to walk to. Unset, with no `follow`, it stands.
    #[keel(live, unit = "m")]
    pub target: Option<Vec3>,
    /// An entity to walk to, wherever that goes. It comes before `target`.
    #[keel(live)]
    pub follow: Option<Entity>,
    /// Half of its width. With `height`, it picks the mesh.
    #[keel(default = 0.4, min = 0.01, max = 1e4, unit = "m")]
    pub radius: f32,
    /// The headroom that it needs.
    #[keel(default = 1.8, min = 0.01, max = 1e4, unit = "m")]
    pub height: f32,
    /// How far above the ground its entity's origin is.
    #[keel(live, min = -1e4, max = 1e4, unit = "m")]
    pub offset: f32,
    /// Its top speed.
    #[keel(live, default = 3.5, min = 0, max = 1e6, unit = "m/s")]
    pub speed: f32,
    /// How quickly it starts, turns and stops; unset for its top speed in 0.4 seconds.
    #[keel(live, min = 0.001, max = 1e9, unit = "m/s²")]
    pub acceleration: Option<f32>,
    /// How quickly it turns to face its way; zero leaves its rotation alone. Unset, that is 540 in
    /// 3D, where it faces with -Z, and zero in 2D, where it faces with +X.
    #[keel(live, min = 0, max = 1e6, unit = "deg/s")]
    pub turn_speed: Option<f32>,
    /// How near to its goal it stops.
    #[keel(live, default = 0.1, min = 0, max = 1e6, unit = "m")]
    pub stopping_distance: f32,
    /// Agents give way to those of a higher priority, and cannot push them from where they stand.
    #[keel(live, default = 50)]
    pub priority: u8,
    /// Whether it keeps clear of other agents, and they of it.
    #[keel(live, default = true)]
    pub solid: bool,
    /// How long it gets no nearer, outside a moving queue, before it is stuck.
    #[keel(live, default = 3.0, min = 0.1, max = 1e6, unit = "s")]
    pub stuck_after: f32,
    /// The kinds of area, door and link that it never enters.
    #[keel(live)]
    pub avoid: Vec<String>,
    /// Its own cost of a metre, 1 or more, for some kinds of area, door and link.
    #[keel(live)]
    pub costs: BTreeMap<String, f32>,
    /// What it is doing. Each step writes this.
    #[keel(live)]
    pub state: NavState,
    /// How it moves, in the world's axes. Each step writes this.
    #[keel(live, unit = "m/s")]
    pub velocity: Vec3,
}

/// What an agent is doing.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum NavState {
    /// It has no goal.
    #[default]
    Idle,
    /// It is on its way, or waits for its path.
    Moving,
    /// It is at its goal, or as near as others with that goal let it come.
    Arrived,
    /// It is as near as the mesh allows, and goes on if a way opens.
    Blocked,
    /// It has a path but gets no further, and keeps trying.
    Stuck,
    /// It is crossing a link by itself.
    Crossing,
    /// It is on a link, and a script moves it.
    Carried,
    /// There is no mesh for it near where it is.
    OffMesh,
}

/// Something has become of an agent's trip. It is sent in `Update`.
///
/// The agent's scripts, and a link's, get it as the value of a note named `nav.arrived`,
/// `nav.blocked`, `nav.stuck` or `nav.link`.
#[keel_macros::open]
#[derive(Message, Clone, Debug, Default, PartialEq)]
#[keel(name = "nav.event")]
pub struct NavEvent {
    /// The agent.
    pub agent: Entity,
    /// What happened.
    pub kind: NavEventKind,
    /// Where on the mesh it is.
    #[keel(unit = "m")]
    pub position: Vec3,
    /// Its goal, or the far end of the link.
    #[keel(unit = "m")]
    pub goal: Vec3,
    /// The link that it has come to, if that is what happened.
    pub link: Option<Entity>,
    /// Why it is blocked, if it is.
    pub reason: Option<BlockReason>,
}

/// What a [`NavEvent`] reports.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum NavEventKind {
    /// See [`NavState::Arrived`].
    #[default]
    Arrived,
    /// See [`NavState::Blocked`].
    Blocked,
    /// See [`NavState::Stuck`].
    Stuck,
    /// It has come to a link. It crosses in a straight line from the next step, unless the link is
    /// `scripted` or a script calls [`NavAgents::claim_link`].
    Link,
}

/// Why an agent cannot reach its goal.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BlockReason {
    /// The goal is on the mesh, and no way leads there.
    #[default]
    Unreachable,
    /// The goal is not on the mesh.
    OffMesh,
    /// The entity that it followed is gone.
    Gone,
}

/// How an agent's trip stands.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct NavProgress {
    /// What it is doing.
    pub state: NavState,
    /// The length of the rest of its path.
    #[keel(unit = "m")]
    pub remaining: f32,
    /// The corners that lie ahead of it, and the end.
    #[keel(unit = "m")]
    pub path: Vec<Vec3>,
}

/// Gives agents their orders. Each call fails for an entity without a [`NavAgent`].
#[service(name = "navigation.agents", version = 1)]
pub trait NavAgents {
    /// Sends an agent to a point. Each call ends in an event, also if it is there already.
    fn move_to(&self, ctx: &Context, agent: Entity, target: Vec3) -> Result<()>;
    /// Sends an agent after an entity. It sets off again whenever that moves away.
    fn follow(&self, ctx: &Context, agent: Entity, target: Entity) -> Result<()>;
    /// Takes an agent's goal away. It brakes, after finishing any link that it is on.
    fn stop(&self, ctx: &Context, agent: Entity) -> Result<()>;
    /// How an agent's trip stands.
    fn progress(&self, ctx: &Context, agent: Entity) -> Result<NavProgress>;
    /// Takes over an agent that is crossing a link. Nothing else moves it until `finish_link`.
    fn claim_link(&self, ctx: &Context, agent: Entity) -> Result<()>;
    /// Puts an agent at the far end of its link, from where it walks on.
    fn finish_link(&self, ctx: &Context, agent: Entity) -> Result<()>;
}

/// The script's own `nav_agent`.
impl Api<'_> {
    /// Paths, and other questions to the mesh.
    pub fn navigation(&self) -> NavigationClient<'_> {
        self.context().service::<dyn Navigation>()
    }

    /// Orders for any agent.
    pub fn nav_agents(&self) -> NavAgentsClient<'_> {
        self.context().service::<dyn NavAgents>()
    }

    /// Walks to a point.
    pub fn move_to(&self, target: Vec3) -> Result<()> {
        self.nav_agents().move_to(self.entity(), target)
    }

    /// Walks after an entity.
    pub fn follow(&self, target: Entity) -> Result<()> {
        self.nav_agents().follow(self.entity(), target)
    }

    /// Stops walking.
    pub fn stop_moving(&self) -> Result<()> {
        self.nav_agents().stop(self.entity())
    }

    /// How its trip stands.
    pub fn nav_progress(&self) -> Result<NavProgress> {
        self.nav_agents().progress(self.entity())
    }
}

pub(crate) fn schemas() -> Vec<ComponentSchema> {
    vec![NavAgent::schema()]
}
