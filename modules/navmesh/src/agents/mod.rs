//! Agents. Each step they take their orders, get paths, steer round one another, and are moved
//! apart where they still overlap. Every move is a slide along the mesh, so none can leave it.

mod avoidance;
mod contacts;
mod course;
mod disc;
mod gaits;
mod ground;
mod inspection;
mod member;
mod neighbours;
mod planner;
mod service;
mod shifts;
mod steering;
mod step;
mod trip;
mod walker;
mod write_back;

use keel::prelude::*;
use keel::script::Note;
use keel::standard::explain::Explain;
use keel::standard::navigation::{NavAgent, NavAgents, NavEvent};

use crate::module::Navmesh;
use crate::tactics::Sightings;
pub use gaits::Gait;
use gaits::Gaits;
pub use ground::Ground;
pub use inspection::{Pen, draw};
use planner::Planner;
pub use service::no_agent;
use walker::Walker;
pub use write_back::Report;

/// After the scripts and trees of a phase.
const LATE: i32 = 1000;

pub fn declare(module: &mut Declaration<Navmesh>) {
    module.hooks::<NavAgent>();
    module.provides::<dyn NavAgents>();
    module.extends::<dyn Explain>("navigation", &());
    module.sends::<NavEvent>();
    module.sends::<Note>();
    module.system_at(Phase::Update, LATE, step::run);
    module.system_at(Phase::PostUpdate, LATE, step::confine);
}

/// The agents' part of the module's state.
#[derive(Data, Clone, Default)]
pub struct Crowd {
    /// How many components have started and not stopped.
    active: u32,
    /// Those that were active in the last step, in order of id.
    walkers: Vec<Walker>,
    planner: Planner,
    pub gaits: Gaits,
}

impl Crowd {
    fn position(&self, entity: Entity) -> Option<usize> {
        let found = self.walkers.binary_search_by_key(&entity, |w| w.entity);
        found.ok().filter(|at| !self.walkers[*at].stopped)
    }

    fn walker(&self, entity: Entity) -> Option<&Walker> {
        self.position(entity).map(|at| &self.walkers[at])
    }

    /// Leaves one walker for each of these entities.
    fn call_roll(&mut self, entities: &[Entity]) {
        let present = self.walkers.iter().map(|w| (w.entity, w.stopped));
        if present.eq(entities.iter().map(|entity| (*entity, false))) {
            return;
        }
        self.walkers.retain(|walker| !walker.stopped);
        let mut earlier = std::mem::take(&mut self.walkers).into_iter().peekable();
        let walker = |&entity: &Entity| {
            while earlier.next_if(|walker| walker.entity < entity).is_some() {}
            let known = earlier.next_if(|walker| walker.entity == entity);
            known.unwrap_or_else(|| Walker {
                entity,
                ..Walker::default()
            })
        };
        self.walkers = entities.iter().map(walker).collect();
    }
}

/// What is never saved.
#[derive(Default)]
pub struct Scratch {
    /// Why some agents have no mesh, as it has been logged.
    complaints: Vec<Error>,
    pub sightings: Sightings,
}

impl Scratch {
    fn complain(&mut self, error: &Error) {
        if !self.complaints.contains(error) && self.complaints.len() < 16 {
            keel::warn!("agents cannot walk: {error}");
            self.complaints.push(error.clone());
        }
    }
}

impl Hooks<NavAgent> for Navmesh {
    fn on_start(&mut self, ctx: &Context, entity: Entity, agent: NavAgent) -> Result<()> {
        check(&agent)?;
        if ctx.world().get::<Transform>(entity)?.is_none() {
            ctx.world().set(entity, &Transform::default())?;
        }
        self.state.crowd.active += 1;
        Ok(())
    }

    fn on_live(&mut self, _: &Context, _: Entity, agent: NavAgent) -> Result<bool> {
        check(&agent).map(|()| true)
    }

    fn on_stop(&mut self, ctx: &Context, entity: Entity) {
        let crowd = &mut self.state.crowd;
        crowd.active = crowd.active.saturating_sub(1);
        let Some(walker) = crowd.position(entity).map(|at| &mut crowd.walkers[at]) else {
            return;
        };
        walker.stopped = true;
        if (walker.drive, walker.velocity) != (Vec2::ZERO, Vec2::ZERO)
            && let Err(error) = write_back::halt(ctx.world(), entity)
        {
            keel::debug!("entity {entity} could not be halted: {error}");
        }
    }
}

/// A write through a join passes no range check.
fn check(agent: &NavAgent) -> Result<()> {
    let measures = [
        ("radius", agent.radius, 0.01),
        ("height", agent.height, 0.01),
        ("offset", agent.offset, f32::MIN),
        ("speed", agent.speed, 0.0),
        ("acceleration", agent.acceleration.unwrap_or(1.0), 0.0),
        ("turn_speed", agent.turn_speed.unwrap_or(0.0), 0.0),
    ];
    let costs = agent.costs.values().map(|cost| ("costs", *cost, 1.0));
    let faulty = |(_, value, least): &(&str, f32, f32)| !(*least..=1e9).contains(value);
    match measures.into_iter().chain(costs).find(faulty) {
        Some((field, value, _)) if !value.is_finite() || value > 1e9 => {
            Err(Error::invalid(format_args!("`{field}` cannot be {value}")))
        }
        Some((field, value, least)) => Err(Error::invalid(format_args!(
            "{value} in `{field}` must be {least} or more"
        ))),
        None => Ok(()),
    }
}
