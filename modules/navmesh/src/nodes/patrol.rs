//! The `patrol` node.

use keel::prelude::*;
use keel::standard::behavior::{Action, Agent, Status};

use super::errand::{self, Goal};

#[derive(Data, Clone, Default)]
pub struct Patrol {
    /// The stops: points, or entities by name.
    #[keel(holds = "goal")]
    points: Vec<Value>,
    /// An entity whose children are the stops, in place of `points`.
    route: Option<Entity>,
    /// How long it stays at each stop.
    #[keel(min = 0, unit = "s")]
    wait: f32,
    /// Whether it turns back at the last stop, rather than going on to the first.
    back_and_forth: bool,
    /// Unset for the agent's own.
    #[keel(min = 0, unit = "m/s")]
    speed: Option<f32>,
}

#[derive(Data, Clone, Default)]
pub struct Round {
    /// The stops that it has made. This outlasts an abort, so a guard resumes where it left off.
    made: u32,
    /// How many in a row it could not reach.
    missed: u32,
    under_way: bool,
    pause: f32,
}

impl Action for Patrol {
    const NAME: &str = "patrol";
    const DOC: &str = "Walks from stop to stop for ever. It fails if it can reach none of them.";
    type State = Round;

    fn start(&self, _: &Agent, round: &mut Round) -> Result<()> {
        (round.missed, round.under_way, round.pause) = (0, false, 0.0);
        Ok(())
    }

    fn tick(&self, agent: &Agent, round: &mut Round) -> Result<Status> {
        errand::lend(agent, self.speed, None)?;
        if round.under_way {
            match errand::status(agent)? {
                Status::Running => return Ok(Status::Running),
                Status::Success => (round.missed, round.pause) = (0, self.wait),
                Status::Failure => round.missed += 1,
            }
            (round.made, round.under_way) = (round.made.wrapping_add(1), false);
        } else {
            round.pause -= agent.dt();
        }
        if round.pause > 0.0 {
            return Ok(Status::Running);
        }
        let stops = self.stops(agent)?;
        if round.missed as usize >= stops.len() {
            return Ok(Status::Failure);
        }
        let Some(stop) = Goal::read(agent, &stops[round.made as usize % stops.len()])? else {
            return Ok(Status::Failure);
        };
        Goal::Point(stop.position(agent)?).send(agent)?;
        round.under_way = true;
        Ok(Status::Running)
    }

    fn finish(&self, agent: &Agent, _: &mut Self::State, _: Status) -> Result<()> {
        errand::end(agent)
    }

    fn abort(&self, agent: &Agent, _: &mut Self::State) -> Result<()> {
        errand::end(agent)
    }
}

impl Patrol {
    /// Those of one whole round.
    fn stops(&self, agent: &Agent) -> Result<Vec<Value>> {
        let mut stops = match self.route.filter(|route| *route != Entity::NONE) {
            Some(route) => (agent.world().children(route)?.iter().map(Data::to_value)).collect(),
            None => self.points.clone(),
        };
        if stops.is_empty() {
            let cause = "a patrol needs `points`, or a `route` that has children";
            return Err(Error::invalid(cause));
        }
        if self.back_and_forth && stops.len() > 2 {
            let between = stops[1..stops.len() - 1].to_vec();
            stops.extend(between.into_iter().rev());
        }
        Ok(stops)
    }
}
