//! An agent for the length of a step: read from the world, and written back to it.

use std::collections::BTreeMap;

use keel::glam::Vec3Swizzles;
use keel::prelude::*;
use keel::standard::navigation::{NavAgent, NavState};
use keel::world::Placement;

use super::avoidance::Wish;
use super::ground::Ground;
use super::walker::Walker;
use crate::mesh::Place;

/// In degrees a second.
const TURN_SPEED: f32 = 540.0;

pub struct Member<'a> {
    pub walker: &'a mut Walker,
    pub agent: &'a NavAgent,
    pub ground: &'a Ground,
    pub placement: Placement,
    pub aim: Aim,
    pub wish: Wish,
    pub has_character: bool,
    /// Whether it touches one who has stopped at its goal.
    pub at_the_crowd: bool,
    /// Where in the world its entity must be put, having been moved off the mesh.
    pub put_back: Option<Vec3>,
    /// Where a link has its entity in this step.
    pub airborne: Option<Vec3>,
}

/// What an agent is sent to, in the world.
#[derive(Clone, Copy)]
pub enum Aim {
    Nothing,
    Point(Vec3),
    /// The radius is zero unless it is an agent too.
    Entity {
        position: Vec3,
        radius: f32,
    },
    Gone,
}

/// Looks each followed entity up once.
#[derive(Default)]
pub struct Aims(BTreeMap<Entity, Aim>);

impl Aims {
    pub fn of(&mut self, world: World, agent: &NavAgent) -> Result<Aim> {
        let Some(followed) = agent.follow.filter(|entity| *entity != Entity::NONE) else {
            let target = agent.target.filter(|target| target.is_finite());
            return Ok(target.map_or(Aim::Nothing, Aim::Point));
        };
        if let Some(aim) = self.0.get(&followed) {
            return Ok(*aim);
        }
        let mut aim = Aim::Gone;
        if world.exists(followed)? {
            let position = world.placements(&[followed])?[0].position;
            let solid = world.get::<NavAgent>(followed)?.filter(|other| other.solid);
            let radius = solid.map_or(0.0, |other| other.radius);
            if position.is_finite() {
                aim = Aim::Entity { position, radius };
            }
        }
        self.0.insert(followed, aim);
        Ok(aim)
    }
}

/// What a step does to an agent's entity, in the world's space.
#[derive(Clone, Copy, Default)]
pub struct Outcome {
    pub entity: Entity,
    pub parent: Entity,
    pub position: Option<Vec3>,
    pub rotation: Option<Quat>,
    pub velocity: Vec3,
    /// Unset leaves it, as a script may have written it since.
    pub state: Option<NavState>,
    pub character: Option<Stride>,
}

/// What a character is told.
#[derive(Clone, Copy)]
pub enum Stride {
    /// Walk with this velocity, and fall as usual.
    Walk(Vec3),
    /// Hang still, while its transform is moved.
    Hang,
}

impl Member<'_> {
    /// Only a member that has a place takes part in walking.
    pub fn place(&self) -> Place {
        self.walker.place.unwrap_or_default()
    }

    pub fn in_world(&self, point: Vec3) -> Vec3 {
        self.ground.point_in_world(point, self.placement.position)
    }

    /// Where its entity belongs. Physics has the say on how high a character is.
    fn standing(&self) -> Vec3 {
        let (point, position) = (self.place().point, self.placement.position);
        match self.has_character && position.is_finite() {
            true => self.in_world(point.with_y(self.ground.mesh.to_mesh(position).y)),
            false => self.in_world(point + Vec3::Y * self.agent.offset),
        }
    }

    /// Takes in how its entity has been moved.
    pub fn catch_up(&mut self) {
        let position = self.placement.position;
        (self.walker).find_footing(self.ground, self.agent, position);
        if self.walker.place.is_some() {
            let standing = self.standing();
            self.walker.left_at = standing;
            if self.walker.was_moved(position) {
                (self.put_back, self.placement.position) = (Some(standing), standing);
            }
        }
    }

    /// The outcome of a step.
    pub fn outcome(&mut self, dt: f32) -> Outcome {
        let from = self.placement.position;
        let (position, stride) = match (self.airborne, self.walker.state) {
            (Some(point), _) => (self.in_world(point), Stride::Hang),
            (None, NavState::OffMesh) => (from, Stride::Walk(Vec3::ZERO)),
            (None, NavState::Carried) if self.agent.state == NavState::Carried => {
                return self.reported();
            }
            (None, NavState::Carried) => (from, Stride::Walk(Vec3::ZERO)),
            (None, _) => (self.standing(), Stride::Walk((self.standing() - from) / dt)),
        };
        self.walker.left_at = position;
        let walks = self.has_character && matches!(stride, Stride::Walk(_));
        Outcome {
            position: Some(position)
                .filter(|to| !walks && *to != from)
                .or(self.put_back),
            rotation: self.turned(dt),
            character: Some(stride).filter(|_| self.has_character),
            ..self.reported()
        }
    }

    /// An outcome that moves nothing.
    pub fn reported(&self) -> Outcome {
        Outcome {
            entity: self.walker.entity,
            parent: self.placement.parent,
            velocity: self.ground.to_world(self.walker.velocity),
            state: Some(self.walker.state),
            ..Outcome::default()
        }
    }

    fn turned(&self, dt: f32) -> Option<Quat> {
        let flat = self.ground.mesh.flat();
        let speed = (self.agent.turn_speed).unwrap_or(if flat { 0.0 } else { TURN_SPEED });
        let creeping = self.walker.drive.length() <= self.agent.speed * 0.1;
        if speed == 0.0 || creeping || self.walker.returning {
            return None;
        }
        let way = self.ground.to_world(self.walker.drive);
        let facing = match flat {
            true => Quat::from_rotation_z(way.xy().to_angle()),
            false => Quat::from_rotation_y((-way.zx()).to_angle()),
        };
        Some((self.placement.rotation).rotate_towards(facing, speed.to_radians() * dt))
    }
}
