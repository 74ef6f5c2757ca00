//! Orders for agents. They are writes to the component, so they are safe from inside any call.

use keel::prelude::*;
use keel::standard::navigation::{NavAgent, NavAgents, NavProgress, NavState};

use super::ground::Ground;
use super::write_back;
use crate::module::Navmesh;

#[derive(Component, Clone, Default)]
#[keel(name = "nav_agent")]
struct Orders {
    target: Option<Vec3>,
    follow: Option<Entity>,
    state: NavState,
}

impl Orders {
    fn of(ctx: &Context, agent: Entity) -> Result<Self> {
        ctx.world().get(agent)?.ok_or_else(|| no_agent(agent))
    }

    fn is_on_link(&self) -> bool {
        matches!(self.state, NavState::Crossing | NavState::Carried)
    }

    fn give(mut self, ctx: &Context, agent: Entity) -> Result<()> {
        let before = Self::of(ctx, agent)?;
        if before.is_on_link() {
            self.state = before.state;
        }
        ctx.world().set(agent, &self)
    }
}

pub fn no_agent(entity: Entity) -> Error {
    Error::invalid(format_args!("entity {entity} has no `nav_agent`; add one"))
}

fn hand_over(ctx: &Context, agent: Entity, state: NavState) -> Result<()> {
    let orders = Orders::of(ctx, agent)?;
    if !orders.is_on_link() {
        let cause = format!("entity {agent} is not on a link; wait for its `nav.link` event");
        return Err(Error::invalid(cause));
    }
    ctx.world().set(agent, &Orders { state, ..orders })
}

impl NavAgents for Navmesh {
    fn move_to(&self, ctx: &Context, agent: Entity, target: Vec3) -> Result<()> {
        if !target.is_finite() {
            return Err(Error::invalid(format_args!("{target} is no place to go")));
        }
        let (target, follow, state) = (Some(target), None, NavState::Moving);
        Orders {
            target,
            follow,
            state,
        }
        .give(ctx, agent)
    }

    fn follow(&self, ctx: &Context, agent: Entity, target: Entity) -> Result<()> {
        let (target, follow, state) = (None, Some(target), NavState::Moving);
        Orders {
            target,
            follow,
            state,
        }
        .give(ctx, agent)
    }

    fn stop(&self, ctx: &Context, agent: Entity) -> Result<()> {
        Orders::default().give(ctx, agent)
    }

    fn progress(&self, ctx: &Context, entity: Entity) -> Result<NavProgress> {
        let agent: NavAgent = ctx.world().get(entity)?.ok_or_else(|| no_agent(entity))?;
        let mut progress = NavProgress {
            state: agent.state,
            ..NavProgress::default()
        };
        if let Some(walker) = self.state.crowd.walker(entity)
            && let Some(place) = walker.place
            && let Ok(ground) = Ground::of(self.meshes(), ctx, &agent)
        {
            let here = walker.crossing.map_or(place.point, |crossing| crossing.at);
            let ahead = walker.course.ahead().map(|waypoint| waypoint.point);
            progress.remaining = walker.course.left(here);
            progress.path = (ahead.map(|at| ground.point_in_world(at, walker.left_at))).collect();
        }
        Ok(progress)
    }

    fn claim_link(&self, ctx: &Context, agent: Entity) -> Result<()> {
        hand_over(ctx, agent, NavState::Carried)?;
        write_back::halt(ctx.world(), agent)
    }

    fn finish_link(&self, ctx: &Context, agent: Entity) -> Result<()> {
        hand_over(ctx, agent, NavState::Moving)
    }
}
