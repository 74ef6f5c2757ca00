//! Makes, changes and drops rapier's bodies as their components say.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use keel::prelude::*;
use keel::standard::physics::{Axis, BodyKind};
use serde::{Deserialize, Serialize};

use super::Physics;
use super::shapes::{in_range, not_negative};
use super::simulation::{Id, Simulation, Table};
use super::transforms::Place;
use crate::dimension::rapier::prelude::{
    ActiveCollisionTypes, LockedAxes, RigidBody, RigidBodyActivation, RigidBodyBuilder,
    RigidBodyHandle, RigidBodyType, RigidBodyVelocity,
};
use crate::dimension::{self, Body, Pose, Vector};

#[derive(Default, Serialize, Deserialize)]
pub struct Bodies {
    pub records: Table<Id, BodyRecord>,
    /// Each body that descends from another, with the nearest such.
    pub nested: BTreeMap<Id, Id>,
    /// Where the transforms of kinematic bodies ask them to be after the next step.
    pub targets: BTreeMap<Id, Pose>,
    /// The kinematic bodies that have a velocity.
    drifting: BTreeMap<Id, RigidBodyVelocity<f32>>,
    /// The dynamic bodies that are `continuous`.
    pub continuous: BTreeSet<Id>,
    /// Those whose mass must be worked out again.
    pub unweighed: BTreeSet<Id>,
    /// The bodies that the last step left awake.
    pub awake: Vec<RigidBodyHandle>,
    /// They stay until the step, because their joints go with them (see `joints`).
    stopped: Vec<RigidBodyHandle>,
}

#[derive(Serialize, Deserialize)]
pub struct BodyRecord {
    pub handle: RigidBodyHandle,
    /// The entity's placement as last read or written. Any other is the game's doing.
    pub place: Place,
    /// The component's `mass`.
    pub mass: f32,
}

impl Hooks<Body> for Physics {
    fn on_start(&mut self, ctx: &Context, entity: Entity, body: Body) -> Result<()> {
        check(&body)?;
        self.simulation.add_body(ctx, entity)?;
        (self.simulation).describe_body(entity.0, &as_held(ctx, entity, body)?);
        Ok(())
    }

    fn on_stop(&mut self, _: &Context, entity: Entity) {
        self.simulation.stop_body(entity.0);
    }

    /// Dependents hear only of a change of kind.
    fn on_live(&mut self, ctx: &Context, entity: Entity, body: Body) -> Result<bool> {
        check(&body)?;
        let body = as_held(ctx, entity, body)?;
        if body.kind == BodyKind::Kinematic {
            self.simulation.characters.retry(ctx, entity.0)?;
        }
        Ok(self.simulation.describe_body(entity.0, &body))
    }
}

impl Simulation {
    pub fn body(&self, id: Id) -> Option<&RigidBody> {
        self.rapier.bodies.get(self.bodies.records.get(&id)?.handle)
    }

    /// Puts a body somewhere at once, for queries too.
    pub fn put_body(&mut self, handle: RigidBodyHandle, pose: Pose) {
        let body = &mut self.rapier.bodies[handle];
        body.set_position(pose, true);
        for collider in body.colliders().to_vec() {
            self.show_to_queries(collider);
        }
    }

    pub fn remove_stopped_bodies(&mut self) {
        for handle in mem::take(&mut self.bodies.stopped) {
            self.rapier.remove_body(handle);
        }
    }

    /// Sets where each kinematic body goes in this step, and lists those that go by themselves.
    pub fn steer_kinematic_bodies(&mut self) -> Vec<Id> {
        for (id, target) in mem::take(&mut self.bodies.targets) {
            let body = &mut self.rapier.bodies[self.bodies.records[&id].handle];
            body.set_next_kinematic_position(target);
        }
        let dt = self.rapier.integration_parameters.dt;
        for (id, velocity) in &self.bodies.drifting {
            let body = &mut self.rapier.bodies[self.bodies.records[id].handle];
            let mut next = velocity.integrate(dt, body.next_position(), &Vector::ZERO);
            next.rotation = next.rotation.normalize();
            body.set_next_kinematic_position(next);
        }
        self.bodies.drifting.keys().copied().collect()
    }

    fn add_body(&mut self, ctx: &Context, entity: Entity) -> Result<()> {
        let place = Place::of(ctx, entity)?;
        if let Err(error) = place.check_for_body() {
            self.unplaced.bodies.insert(entity.0);
            return Err(error);
        }
        self.unplaced.bodies.remove(&entity.0);
        self.note_nesting(ctx, entity.0, &place)?;
        self.revisit_family(ctx, entity)?;
        let body = RigidBodyBuilder::fixed().pose(place.pose());
        let handle = self.rapier.insert_body(body.user_data(entity.0.into()));
        let record = BodyRecord {
            handle,
            place,
            mass: 0.0,
        };
        self.bodies.records.insert(entity.0, record);
        Ok(())
    }

    fn stop_body(&mut self, id: Id) {
        let bodies = &mut self.bodies;
        let Some(BodyRecord { handle, .. }) = bodies.records.swap_remove(&id) else {
            return;
        };
        bodies.nested.remove(&id);
        bodies.targets.remove(&id);
        bodies.drifting.remove(&id);
        bodies.continuous.remove(&id);
        bodies.stopped.push(handle);
        self.characters.forget(id);
        for collider in self.rapier.bodies[handle].colliders().to_vec() {
            self.detach_collider(collider);
        }
    }

    /// Applies every field, and says whether the kind changed.
    fn describe_body(&mut self, id: Id, component: &Body) -> bool {
        let Some(record) = self.bodies.records.get_mut(&id) else {
            return false;
        };
        let body = &mut self.rapier.bodies[record.handle];
        let kind = match component.kind {
            BodyKind::Dynamic => RigidBodyType::Dynamic,
            BodyKind::Kinematic => RigidBodyType::KinematicPositionBased,
            _ => RigidBodyType::Fixed,
        };
        let changed_kind = body.body_type() != kind;
        body.set_body_type(kind, true);
        tune(body, component);
        let velocity = velocity(component);
        if body.is_kinematic() && !velocity.is_zero() {
            self.bodies.drifting.insert(id, velocity);
        } else {
            self.bodies.drifting.remove(&id);
        }
        match body.is_dynamic() && component.continuous {
            true => self.bodies.continuous.insert(id),
            false => self.bodies.continuous.remove(&id),
        };
        if changed_kind || record.mass != component.mass {
            record.mass = component.mass;
            self.bodies.unweighed.insert(id);
        }
        if changed_kind {
            let handle = record.handle;
            self.take_up_kind(id, handle);
        }
        changed_kind
    }

    fn take_up_kind(&mut self, id: Id, handle: RigidBodyHandle) {
        if let Some(target) = self.bodies.targets.remove(&id) {
            self.put_body(handle, target);
        }
        let body = &self.rapier.bodies[handle];
        if body.is_fixed() {
            // Static things ignore each other, which would end its contact with the floor.
            for collider in body.colliders() {
                let collider = &mut self.rapier.colliders[*collider];
                collider.set_active_collision_types(ActiveCollisionTypes::all());
            }
        }
    }
}

/// A body that another peer moves only follows its transform here.
fn as_held(ctx: &Context, entity: Entity, body: Body) -> Result<Body> {
    let world = ctx.world();
    let held = world.has_authority::<Transform>(entity)? && world.has_authority::<Body>(entity)?;
    Ok(match held || body.kind == BodyKind::Static {
        true => body,
        false => Body {
            kind: BodyKind::Kinematic,
            ..Body::default()
        },
    })
}

fn check(body: &Body) -> Result<()> {
    in_range("velocity", body.velocity.to_array())?;
    in_range(
        "angular_velocity",
        dimension::spin_parts(body.angular_velocity),
    )?;
    in_range("gravity_scale", [body.gravity_scale])?;
    not_negative(&[
        ("mass", body.mass),
        ("linear_damping", body.linear_damping),
        ("angular_damping", body.angular_damping),
    ])
}

fn velocity(body: &Body) -> RigidBodyVelocity<f32> {
    RigidBodyVelocity {
        linvel: body.velocity,
        angvel: body.angular_velocity * 1f32.to_radians(),
    }
}

fn tune(body: &mut RigidBody, component: &Body) {
    let mut velocity = velocity(component);
    let mut locks = dimension::lock_rotation(component, &mut velocity.angvel);
    for axis in &component.lock_position {
        locks |= match axis {
            Axis::X => LockedAxes::TRANSLATION_LOCKED_X,
            Axis::Y => LockedAxes::TRANSLATION_LOCKED_Y,
            Axis::Z => LockedAxes::TRANSLATION_LOCKED_Z,
        };
        if let Some(speed) = velocity.linvel.as_mut().get_mut(*axis as usize) {
            *speed = 0.0;
        }
    }
    body.set_locked_axes(locks, true);
    body.set_vels(velocity, true);
    body.set_linear_damping(component.linear_damping);
    body.set_angular_damping(component.angular_damping);
    body.set_gravity_scale(component.gravity_scale, true);
    body.enable_ccd(component.continuous);
    body.wake_up(true);
    let sleep = match component.can_sleep {
        true => RigidBodyActivation::active(),
        false => RigidBodyActivation::cannot_sleep(),
    };
    let activation = body.activation_mut();
    activation.normalized_linear_threshold = sleep.normalized_linear_threshold;
    activation.angular_threshold = sleep.angular_threshold;
}
