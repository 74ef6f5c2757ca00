//! Makes, changes and drops rapier's joints as their components say.
//!
//! Rapier does not save an edit to a joint that it has yet to take in. So hooks only note what
//! changed, and the edits are made within the step.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use keel::prelude::*;
use keel::standard::physics::JointKind;
use serde::{Deserialize, Serialize};

use super::Physics;
use super::shapes::{in_range, not_negative};
use super::simulation::{Id, Simulation};
use super::transforms::check_pose;
use crate::dimension::rapier::prelude::{
    GenericJoint, ImpulseJointHandle, JointAxesMask, JointAxis, MotorModel, RigidBodyBuilder,
    RigidBodyHandle,
};
use crate::dimension::{self, Joint, Pose, Vector};

/// How fast a motor closes the gap to its speed, in 1/s: within a step, if its force allows.
const MOTOR_GAIN: f32 = 1e4;

#[derive(Default, Serialize, Deserialize)]
pub struct Joints {
    active: BTreeSet<Id>,
    /// Those whose link no longer matches the component.
    changed: BTreeSet<Id>,
    links: BTreeMap<Id, Link>,
    /// The static body that stands for the world.
    world: Option<RigidBodyHandle>,
}

#[derive(Serialize, Deserialize)]
struct Link {
    handle: ImpulseJointHandle,
    ends: (Id, Option<Id>),
    /// The component's `other_anchor` and `other_rotation`.
    fit: (Option<Vector>, Option<Quat>),
}

/// One of a joint's bodies.
#[derive(Clone, Copy)]
struct End {
    handle: RigidBodyHandle,
    pose: Pose,
    scale: Vector,
}

impl Hooks<Joint> for Physics {
    fn on_start(&mut self, _: &Context, entity: Entity, joint: Joint) -> Result<()> {
        check(entity.0, &joint)?;
        self.simulation.joints.active.insert(entity.0);
        self.simulation.joints.changed.insert(entity.0);
        Ok(())
    }

    fn on_stop(&mut self, _: &Context, entity: Entity) {
        self.simulation.joints.active.remove(&entity.0);
        self.simulation.joints.changed.insert(entity.0);
    }

    fn on_live(&mut self, ctx: &Context, entity: Entity, joint: Joint) -> Result<bool> {
        self.on_start(ctx, entity, joint).map(|()| true)
    }
}

impl Simulation {
    /// Anchors scale with their bodies.
    pub fn refit_joints_of(&mut self, body: RigidBodyHandle) {
        let attached = self.rapier.impulse_joints_with(body);
        (self.joints.changed).extend(attached.map(|(.., joint)| joint.data.user_data as Id));
    }

    pub fn link_joints(&mut self, ctx: &Context) -> Result<()> {
        for id in mem::take(&mut self.joints.changed) {
            let before = self.joints.links.remove(&id);
            let component = match self.joints.active.contains(&id) {
                true => ctx.world().get::<Joint>(Entity(id))?,
                false => None,
            };
            let link = match component.filter(|joint| check(id, joint).is_ok()) {
                Some(joint) => self.link(ctx, id, joint, before.as_ref())?,
                None => None,
            };
            if let Some(before) = before
                && link
                    .as_ref()
                    .is_none_or(|link| link.handle != before.handle)
            {
                self.rapier.remove_impulse_joint(before.handle);
            }
            self.joints.links.extend(link.map(|link| (id, link)));
        }
        Ok(())
    }

    fn link(
        &mut self,
        ctx: &Context,
        id: Id,
        mut joint: Joint,
        before: Option<&Link>,
    ) -> Result<Option<Link>> {
        let ends = ends(id, &joint);
        let (Some(own), Some(other)) = (self.end(Some(ends.0)), self.end(ends.1)) else {
            return Ok(None);
        };
        let given = (joint.other_anchor, joint.other_rotation);
        if before.is_some_and(|link| link.ends != ends && link.fit == given) {
            // They were fitted to other bodies.
            (joint.other_anchor, joint.other_rotation) = (None, None);
        }
        let mut data = constraints(&joint);
        (data.local_frame1, data.local_frame2) = frames(&mut joint, own, other);
        data.user_data = id.into();
        let fit = (joint.other_anchor, joint.other_rotation);
        if fit != given {
            ctx.world().set(Entity(id), &joint)?;
        }
        let handle = self.install(before, [other.handle, own.handle], data);
        Ok(Some(Link { handle, ends, fit }))
    }

    fn install(
        &mut self,
        before: Option<&Link>,
        bodies: [RigidBodyHandle; 2],
        data: GenericJoint,
    ) -> ImpulseJointHandle {
        let rapier = &mut self.rapier;
        if let Some(link) = before
            && let Some(joint) = rapier.impulse_joints.get_mut(link.handle, true)
            && [joint.body1(), joint.body2()] == bodies
            && joint.data.contacts_enabled == data.contacts_enabled
        {
            joint.data = data;
            return link.handle;
        }
        // Rapier would keep a contact between the two for as long as neither changed.
        for handle in rapier.bodies[bodies[1]].colliders() {
            let collider = &mut rapier.colliders[*handle];
            collider.set_shape(collider.shared_shape().clone());
        }
        rapier.insert_impulse_joint(bodies[0], bodies[1], data)
    }

    fn end(&mut self, body: Option<Id>) -> Option<End> {
        let (handle, scale) = match body {
            Some(id) => {
                let record = self.bodies.records.get(&id)?;
                (record.handle, dimension::flatten(record.place.scale))
            }
            None => {
                let insert = || self.rapier.insert_body(RigidBodyBuilder::fixed());
                (*self.joints.world.get_or_insert_with(insert), Vector::ONE)
            }
        };
        let pose = *self.rapier.bodies[handle].position();
        Some(End {
            handle,
            pose,
            scale,
        })
    }
}

fn ends(id: Id, joint: &Joint) -> (Id, Option<Id>) {
    let or_own = |entity: Entity| if entity == Entity::NONE { id } else { entity.0 };
    (or_own(joint.body), joint.other.map(or_own))
}

fn check(id: Id, joint: &Joint) -> Result<()> {
    let (body, other) = ends(id, joint);
    if other == Some(body) {
        return Err(Error::invalid(
            "`other` is the joint's own body; name another, or none for the world",
        ));
    }
    in_range("anchor", joint.anchor.to_array())?;
    in_range(
        "other_anchor",
        joint.other_anchor.iter().flat_map(Vector::to_array),
    )?;
    check_pose(Vec3::ZERO, joint.other_rotation.unwrap_or_default())?;
    in_range("axis", joint.axis.to_array())?;
    if joint.axis.try_normalize().is_none() {
        return Err(Error::invalid("`axis` is zero; give it a direction"));
    }
    in_range("limits", joint.limits.iter().flat_map(Vec2::to_array))?;
    if joint.limits.is_some_and(|limits| limits.x > limits.y) {
        return Err(Error::invalid(
            "`limits` are the wrong way round; the least comes first",
        ));
    }
    in_range("motor_speed", [joint.motor_speed])?;
    in_range("rest", [joint.rest])?;
    not_negative(&[
        ("motor_force", joint.motor_force),
        ("stiffness", joint.stiffness),
        ("damping", joint.damping),
    ])
}

/// The joint's frames on `other` and on its own body. It fills in the fields that are unset.
fn frames(joint: &mut Joint, own: End, other: End) -> (Pose, Pose) {
    let (anchor, relative) = (joint.anchor * own.scale, other.pose.inv_mul(&own.pose));
    let fitted = match joint.kind == JointKind::Spring && joint.other.is_some() {
        true => Vector::ZERO,
        false => (relative * anchor / other.scale).map(|x| if x.is_finite() { x } else { 0.0 }),
    };
    let other_anchor = *joint.other_anchor.get_or_insert(fitted) * other.scale;
    let rotation = *(joint.other_rotation).get_or_insert(dimension::lift(&relative, Vec3::ZERO).1);
    let along = GenericJoint::complete_ang_frame((joint.axis * own.scale.signum()).normalize());
    (
        Pose::from_parts(
            other_anchor,
            dimension::pose(Vec3::ZERO, rotation).rotation * along,
        ),
        Pose::from_parts(anchor, along),
    )
}

/// Everything but the frames. The joint's axis is X in them.
fn constraints(joint: &Joint) -> GenericJoint {
    let (turning, sliding) = (&[JointAxis::AngX][..], &[JointAxis::LinX][..]);
    let (locked, free) = match joint.kind {
        JointKind::Hinge => (JointAxesMask::LOCKED_REVOLUTE_AXES, turning),
        JointKind::Ball => (JointAxesMask::LIN_AXES, dimension::ANGULAR_AXES),
        JointKind::Slider => (JointAxesMask::LOCKED_PRISMATIC_AXES, sliding),
        JointKind::Spring => (JointAxesMask::empty(), sliding),
        _ => (JointAxesMask::LOCKED_FIXED_AXES, &[][..]),
    };
    let mut data = GenericJoint::new(locked);
    data.contacts_enabled = joint.collide;
    if joint.kind == JointKind::Spring {
        data.coupled_axes = JointAxesMask::LIN_AXES;
    }
    let unit = if free == sliding {
        1.0
    } else {
        1f32.to_radians()
    };
    for axis in free {
        if let Some(limits) = joint.limits {
            data.set_limits(*axis, (limits * unit).to_array());
        }
        // A ball is driven about its axis, and held at zero about the others.
        drive(
            &mut data,
            *axis,
            joint,
            if *axis == free[0] { unit } else { 0.0 },
        );
    }
    data
}

/// `unit` takes the component's positions to rapier's.
fn drive(data: &mut GenericJoint, axis: JointAxis, joint: &Joint, unit: f32) {
    let powered = joint.motor_force > 0.0 && unit > 0.0;
    let speed = if powered {
        joint.motor_speed * unit
    } else {
        0.0
    };
    if joint.stiffness > 0.0 || (joint.damping > 0.0 && !powered) {
        data.set_motor_model(axis, MotorModel::ForceBased);
        data.set_motor(
            axis,
            joint.rest * unit,
            speed,
            joint.stiffness,
            joint.damping,
        );
    } else if powered {
        data.set_motor_velocity(axis, speed, MOTOR_GAIN);
    }
    if powered {
        data.set_motor_max_force(axis, joint.motor_force);
    }
}
