//! The `wander` node.

use keel::prelude::*;
use keel::standard::behavior::{Action, Agent, Status};

use super::errand::{self, Goal};

#[derive(Data, Clone)]
pub struct Wander {
    /// How far from the centre it goes.
    #[keel(default = 10.0, min = 0, unit = "m")]
    radius: f32,
    /// The centre, a point or an entity; unset for where the agent first wandered from.
    #[keel(holds = "goal")]
    around: Value,
    /// Unset for the agent's own.
    #[keel(min = 0, unit = "m/s")]
    speed: Option<f32>,
}

#[derive(Data, Clone, Default)]
pub struct Stroll {
    home: Option<Vec3>,
    under_way: bool,
}

impl Action for Wander {
    const NAME: &str = "wander";
    const DOC: &str = "Walks to a random place near a centre, and succeeds there.";
    type State = Stroll;

    fn start(&self, _: &Agent, stroll: &mut Stroll) -> Result<()> {
        stroll.under_way = false;
        Ok(())
    }

    fn tick(&self, agent: &Agent, stroll: &mut Stroll) -> Result<Status> {
        errand::lend(agent, self.speed, None)?;
        if stroll.under_way {
            return errand::status(agent);
        }
        let Some((ground, place)) = errand::footing(agent)? else {
            return Ok(Status::Failure);
        };
        let position = Goal::Entity(agent.entity()).position(agent)?;
        let centre = match Goal::read(agent, &self.around)? {
            Some(centre) => centre.position(agent)?,
            None => *stroll.home.get_or_insert(position),
        };
        let centre = ground
            .near(ground.mesh.to_mesh(centre), 3.0)
            .unwrap_or(place);
        let mut random = agent.world().random("navmesh.wander")?;
        let goal = (ground.mesh).random_reachable(centre, self.radius, &mut random, &ground.costs);
        Goal::Point(ground.point_in_world(goal.point, position)).send(agent)?;
        stroll.under_way = true;
        Ok(Status::Running)
    }

    fn finish(&self, agent: &Agent, _: &mut Self::State, _: Status) -> Result<()> {
        errand::end(agent)
    }

    fn abort(&self, agent: &Agent, _: &mut Self::State) -> Result<()> {
        errand::end(agent)
    }
}
