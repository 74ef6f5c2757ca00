//! What the walking nodes share: a goal as a tree spells it, and the loan of an agent.

use keel::prelude::*;
use keel::standard::behavior::{Agent, Status};
use keel::standard::navigation::{NavAgent, NavAgents, NavState};

use crate::agents::{Gait, Ground, Report, no_agent};
use crate::mesh::Place;
use crate::module::Navmesh;

/// The greatest speed and stopping distance that a `nav_agent` takes.
const MOST: f32 = 1e6;

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Point(Vec3),
    Entity(Entity),
}

impl Goal {
    /// Two or three numbers, or an entity's id or name. An empty key or an entity that is gone
    /// gives none.
    pub fn read(agent: &Agent, value: &Value) -> Result<Option<Self>> {
        let entity = match value {
            Value::Null => return Ok(None),
            Value::List(parts) if parts.len() == 2 => {
                return Ok(Some(Self::Point(Vec2::from_value(value)?.extend(0.0))));
            }
            Value::List(_) => return Ok(Some(Self::Point(Vec3::from_value(value)?))),
            _ => match (agent.world().resolve(value), Entity::from_value(value)) {
                (Ok(entity), _) | (_, Ok(entity)) => entity,
                (Err(unknown), _) => return Err(unknown),
            },
        };
        Ok(agent
            .world()
            .exists(entity)?
            .then_some(Self::Entity(entity)))
    }

    pub fn position(self, agent: &Agent) -> Result<Vec3> {
        match self {
            Self::Point(point) => Ok(point),
            Self::Entity(entity) => Ok(agent.world().placements(&[entity])?[0].position),
        }
    }

    pub fn send(self, agent: &Agent) -> Result<()> {
        let nav = agent.module::<Navmesh>()?;
        match self {
            Self::Point(point) => nav.move_to(agent.context(), agent.entity(), point),
            Self::Entity(entity) => nav.follow(agent.context(), agent.entity(), entity),
        }
    }
}

/// How the agent's trip stands.
pub fn status(agent: &Agent) -> Result<Status> {
    let report: Option<Report> = agent.world().get(agent.entity())?;
    Ok(
        match report.ok_or_else(|| no_agent(agent.entity()))?.state {
            NavState::Arrived => Status::Success,
            NavState::Moving | NavState::Crossing | NavState::Carried => Status::Running,
            _ => Status::Failure,
        },
    )
}

pub fn radius(agent: &Agent) -> Result<f32> {
    let own: Option<NavAgent> = agent.world().get(agent.entity())?;
    Ok(own.ok_or_else(|| no_agent(agent.entity()))?.radius)
}

/// The agent's mesh, and its place on it.
pub fn footing(agent: &Agent) -> Result<Option<(Ground, Place)>> {
    let nav = agent.module::<Navmesh>()?;
    let ground = Ground::of_entity(nav.meshes(), agent.context(), agent.entity())?;
    Ok((ground.under(agent.context(), agent.entity())?).map(|place| (ground, place)))
}

/// Gives the agent a node's speed and stopping distance in place of its own, where they are set.
/// A node calls it in each tick, and so follows parameters that change on the way.
pub fn lend(agent: &Agent, speed: Option<f32>, within: Option<f32>) -> Result<()> {
    for (name, value) in [("speed", speed), ("within", within)] {
        if let Some(value) = value.filter(|value| !(0.0..=MOST).contains(value)) {
            let cause = format_args!("`{name}` is {value}; it must be from 0 to {MOST}");
            return Err(Error::invalid(cause));
        }
    }
    (agent.module_mut::<Navmesh>()?.state.crowd.gaits).lend(Gait {
        entity: agent.entity(),
        speed,
        stopping_distance: within,
    });
    Ok(())
}

/// Stops the agent, and gives it its own gait back.
pub fn end(agent: &Agent) -> Result<()> {
    lend(agent, None, None)?;
    if agent.world().get::<Report>(agent.entity())?.is_none() {
        return Ok(());
    }
    NavAgents::stop(
        &*agent.module::<Navmesh>()?,
        agent.context(),
        agent.entity(),
    )
}
