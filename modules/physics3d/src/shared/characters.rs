//! Moves characters. All that one remembers from step to step is in its component.

use std::collections::{BTreeMap, BTreeSet};

use keel::prelude::*;
use serde::{Deserialize, Serialize};

use super::Physics;
use super::shapes::{in_range, not_negative};
use super::simulation::{Id, Simulation};
use super::walker::{Bump, Walker};
use crate::dimension::rapier::prelude::{ColliderHandle, QueryFilter, RigidBodyHandle};
use crate::dimension::{Body, Character, Vector};

/// The gap that a character keeps around itself, in metres. It is within the distance at which
/// rapier makes contacts, so what the character stands on or leans on is reported.
const SKIN: f32 = 0.01;
/// The default step, as a share of the character's height.
const STEP: f32 = 0.2;

#[derive(Default, Serialize, Deserialize)]
pub struct Characters {
    active: BTreeSet<Id>,
    /// By body, the characters that wait for it to become kinematic.
    refused: BTreeMap<Id, BTreeSet<Id>>,
}

impl Characters {
    pub fn retry(&mut self, ctx: &Context, body: Id) -> Result<()> {
        let Some(waiting) = self.refused.remove(&body) else {
            return Ok(());
        };
        let waiting: Vec<Entity> = waiting.into_iter().map(Entity).collect();
        ctx.world().restart::<Character>(&waiting)
    }

    pub fn forget(&mut self, body: Id) {
        self.refused.remove(&body);
    }
}

impl Hooks<Character> for Physics {
    fn on_start(&mut self, _: &Context, entity: Entity, character: Character) -> Result<()> {
        check(&character)?;
        let body = or_own(character.body, entity);
        if !(self.simulation.body(body)).is_some_and(|body| body.is_kinematic()) {
            let refused = &mut self.simulation.characters.refused;
            refused.entry(body).or_default().insert(entity.0);
            let cause = format!(
                "a character needs its `{}` to have `kind: kinematic`",
                Body::NAME
            );
            return Err(Error::invalid(cause));
        }
        self.simulation.characters.active.insert(entity.0);
        Ok(())
    }

    fn on_stop(&mut self, _: &Context, entity: Entity) {
        self.simulation.characters.active.remove(&entity.0);
    }

    fn on_live(&mut self, _: &Context, _: Entity, character: Character) -> Result<bool> {
        check(&character).map(|()| true)
    }
}

impl Simulation {
    /// Sets where each character's body goes in this step, and lists those bodies.
    pub fn walk_characters(&mut self, ctx: &Context) -> Result<Vec<Id>> {
        if self.characters.active.is_empty() {
            return Ok(Vec::new());
        }
        let entities: Vec<Entity> = self.characters.active.iter().copied().map(Entity).collect();
        let characters = ctx.world().get_all::<Character>(&entities)?;
        let (mut walked, mut bodies) = (Vec::new(), Vec::new());
        for (entity, character) in entities.into_iter().zip(characters) {
            if let Some(mut character) = character.filter(|character| check(character).is_ok())
                && let id = or_own(character.body, entity)
                && let Some(body) = self.bodies.records.get(&id)
                && let Some(collider) = self
                    .colliders
                    .records
                    .get(&or_own(character.collider, entity))
            {
                self.walk(&mut character, body.handle, collider.handle);
                walked.push((entity, character));
                bodies.push(id);
            }
        }
        ctx.world().set_all(walked)?;
        Ok(bodies)
    }

    fn walk(&mut self, character: &mut Character, body: RigidBodyHandle, collider: ColliderHandle) {
        let dt = self.rapier.integration_parameters.dt;
        let gravity = self.rapier.gravity * self.rapier.bodies[body].gravity_scale();
        let up = -gravity.normalize_or_zero();
        let rise = character.velocity.dot(up);
        let (level, slowing) = (character.velocity - up * rise, gravity.length() * dt);

        let mut walker = self.walker(character, body, collider, up);
        let start = walker.pose.translation;
        walker.get_clear();
        let obstacles = walker.walk(level * dt, character.grounded);
        let (ground, stopped) = walker.rise((rise - slowing / 2.0) * dt, character.grounded);
        if let Some(ground) = &ground {
            walker.ride(ground, dt);
        }
        let motion = walker.pose.translation - start;

        character.velocity = level + up * if stopped { 0.0 } else { rise - slowing };
        character.grounded = ground.is_some();
        character.ground =
            ground.map(|g| Entity(self.rapier.colliders[g.collider].user_data as Id));
        let body = &mut self.rapier.bodies[body];
        body.set_next_kinematic_position(body.next_position().append_translation(motion));
        for obstacle in &obstacles {
            self.shove(collider, obstacle, level, character.mass);
        }
    }

    fn walker(
        &self,
        character: &Character,
        body: RigidBodyHandle,
        collider: ColliderHandle,
        up: Vector,
    ) -> Walker<'_> {
        let collider = &self.rapier.colliders[collider];
        let on_body = collider.position_wrt_parent().copied().unwrap_or_default();
        let pose = self.rapier.bodies[body].next_position() * on_body;
        let filter = QueryFilter::new()
            .exclude_sensors()
            .exclude_rigid_body(body);
        let filter = filter.groups(collider.collision_groups());
        let bounds = collider.shape().compute_aabb(&pose);
        let height = bounds.extents().dot(up.abs());
        Walker {
            obstacles: self.rapier.query_pipeline_with_filter(filter),
            shape: collider.shape(),
            pose,
            up,
            sole: (bounds.center() - pose.translation).dot(up) - height / 2.0,
            skin: SKIN * self.length_unit(),
            least_upness: Vec2::from_angle(character.max_slope.to_radians()).x,
            step_height: character.step_height.unwrap_or(height * STEP),
        }
    }

    /// Gives a dynamic obstacle what it would get from a collision that doesn't bounce.
    fn shove(&mut self, own: ColliderHandle, obstacle: &Bump, velocity: Vector, mass: f32) {
        let Some(handle) = self.rapier.colliders[obstacle.collider].parent() else {
            return;
        };
        let body = &self.rapier.bodies[handle];
        let closing = (body.linvel() - velocity).dot(obstacle.normal);
        if !body.is_dynamic() {
            return;
        }
        let mut impulse = 0.0;
        if closing > 0.0 && mass > 0.0 {
            impulse = closing * mass * body.mass() / (mass + body.mass());
            self.rapier.bodies[handle].apply_impulse(-obstacle.normal * impulse, true);
        }
        self.note_shove([own, obstacle.collider], impulse);
    }
}

fn or_own(field: Entity, own: Entity) -> Id {
    if field == Entity::NONE {
        own.0
    } else {
        field.0
    }
}

fn check(character: &Character) -> Result<()> {
    in_range("velocity", character.velocity.to_array())?;
    not_negative(&[
        ("max_slope", character.max_slope),
        ("step_height", character.step_height.unwrap_or(0.0)),
        ("mass", character.mass),
    ])
}
