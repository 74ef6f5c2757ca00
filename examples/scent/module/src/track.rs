//! The tree node.

use keel::prelude::*;
use keel::standard::behavior::{Action, Agent, Status};
use keel::standard::perception::Senses;

use crate::{Scent, smell};

#[derive(Data, Clone)]
pub struct Track {
    /// Whose trail to follow.
    target: Entity,
    /// How near it must come to the target.
    #[keel(default = 1.5, min = 0, unit = "m")]
    within: f32,
}

impl Action for Track {
    const NAME: &str = "scent.track";
    const DOC: &str = "Follows a trail to its source. It fails where it can smell none.";
    /// The mark that this agent is walking to.
    type State = Option<Vec3>;

    fn start(&self, _: &Agent, goal: &mut Self::State) -> Result<()> {
        *goal = None;
        Ok(())
    }

    fn tick(&self, agent: &Agent, goal: &mut Self::State) -> Result<Status> {
        let range = agent.get::<Senses>()?.addons.get(smell::NAME).copied();
        let range = range.ok_or_else(|| Error::invalid("add `smell` to its `senses.addons`"))?;
        let scent = agent.module::<Scent>()?;
        let Some(trail) = scent.trails.of(self.target) else {
            return Ok(Status::Failure);
        };
        let places = agent.world().placements(&[agent.entity(), self.target])?;
        let (here, there) = (places[0].position, places[1].position);
        if here.distance(there) <= self.within {
            return Ok(Status::Success);
        }
        let Some(mark) = trail.freshest(here, range) else {
            return Ok(Status::Failure);
        };
        if goal.replace(mark.position) != Some(mark.position) {
            agent.move_to(mark.position)?;
        }
        Ok(Status::Running)
    }

    fn finish(&self, agent: &Agent, _: &mut Self::State, _: Status) -> Result<()> {
        agent.stop_moving()
    }

    fn abort(&self, agent: &Agent, _: &mut Self::State) -> Result<()> {
        agent.stop_moving()
    }
}
