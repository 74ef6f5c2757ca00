//! What the walking nodes share: a goal as a tree spells it, and the loan of an agent.

use keel::prelude::*;
use keel::standard::behavior::{Agent, Status};
use keel::standard::navigation::{NavAgent, NavAgents, NavState};

use crate::agents::{Ground, Report, no_agent};
use crate::mesh::Place;
use crate::module::Navmesh;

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

#[derive(Component, Clone, Copy, Default, PartialEq)]
#[keel(name = "nav_agent")]
struct Gait {
    speed: f32,
    stopping_distance: f32,
}

/// A node's hold on its agent, with the agent's own values of what the node has overridden.
#[derive(Data, Clone, Default)]
pub struct Errand {
    speed: Option<f32>,
    stopping_distance: Option<f32>,
    /// What it has overridden them with.
    lent_speed: Option<f32>,
    lent_distance: Option<f32>,
}

impl Errand {
    pub fn begin(agent: &Agent, speed: Option<f32>, within: Option<f32>) -> Result<Self> {
        let (world, entity) = (agent.world(), agent.entity());
        let own: Gait = world.get(entity)?.ok_or_else(|| no_agent(entity))?;
        let gait = Gait {
            speed: speed.unwrap_or(own.speed),
            stopping_distance: within.unwrap_or(own.stopping_distance),
        };
        if gait != own {
            world.set(entity, &gait)?;
        }
        Ok(Self {
            speed: speed.and(Some(own.speed)),
            stopping_distance: within.and(Some(own.stopping_distance)),
            lent_speed: speed,
            lent_distance: within,
        })
    }

    /// Follows parameters that an edit or a key has changed on the way.
    pub fn adjust(&mut self, agent: &Agent, speed: Option<f32>, within: Option<f32>) -> Result<()> {
        if (speed, within) != (self.lent_speed, self.lent_distance) {
            Self::begin(agent, self.speed, self.stopping_distance)?;
            *self = Self::begin(agent, speed, within)?;
        }
        Ok(())
    }

    /// Stops the agent, and gives it its own gait back.
    pub fn end(&mut self, agent: &Agent) -> Result<()> {
        let own = std::mem::take(self);
        if agent.world().get::<Gait>(agent.entity())?.is_none() {
            return Ok(());
        }
        Self::begin(agent, own.speed, own.stopping_distance)?;
        NavAgents::stop(
            &*agent.module::<Navmesh>()?,
            agent.context(),
            agent.entity(),
        )
    }
}
