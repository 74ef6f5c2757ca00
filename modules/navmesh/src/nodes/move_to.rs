//! The `move_to` node.

use keel::prelude::*;
use keel::standard::behavior::{Action, Agent, Status};

use super::errand::{self, Goal};

#[derive(Data, Clone, Default)]
pub struct MoveTo {
    /// A point or an entity. The agent changes course when it does.
    #[keel(required, holds = "goal")]
    target: Value,
    /// How near is near enough; unset for the agent's `stopping_distance`.
    #[keel(min = 0, unit = "m")]
    within: Option<f32>,
    /// Unset for the agent's own.
    #[keel(min = 0, unit = "m/s")]
    speed: Option<f32>,
}

#[derive(Data, Clone, Default)]
pub struct Moving {
    sent_to: Value,
}

impl Action for MoveTo {
    const NAME: &str = "move_to";
    const DOC: &str = "Walks to a point or an entity. It fails if the agent is blocked or stuck.";
    type State = Moving;

    fn start(&self, _: &Agent, state: &mut Moving) -> Result<()> {
        state.sent_to = Value::Null;
        Ok(())
    }

    fn tick(&self, agent: &Agent, state: &mut Moving) -> Result<Status> {
        errand::lend(agent, self.speed, self.within)?;
        if state.sent_to == self.target && self.target != Value::Null {
            return errand::status(agent);
        }
        // A target that creeps at every tick must not keep an arrival from being noticed.
        let before = errand::status(agent)?;
        let crept = match (
            Vec3::from_value(&state.sent_to),
            Vec3::from_value(&self.target),
        ) {
            (Ok(old), Ok(new)) => old.distance(new) < errand::radius(agent)?,
            _ => false,
        };
        if crept && before != Status::Running {
            return Ok(before);
        }
        let Some(goal) = Goal::read(agent, &self.target)? else {
            return Ok(Status::Failure);
        };
        state.sent_to = self.target.clone();
        goal.send(agent).map(|()| Status::Running)
    }

    fn finish(&self, agent: &Agent, _: &mut Self::State, _: Status) -> Result<()> {
        errand::end(agent)
    }

    fn abort(&self, agent: &Agent, _: &mut Self::State) -> Result<()> {
        errand::end(agent)
    }
}
