//! Forces, impulses and teleports.

use std::mem;

use keel::prelude::*;
use serde::{Deserialize, Serialize};

use super::shapes::in_range;
use super::simulation::{Id, Simulation};
use super::transforms::{Place, check_pose};
use super::write_back::Located;
use crate::dimension::rapier::prelude::{AngVector, RigidBodyHandle};
use crate::dimension::{self, Body, Push, Vector};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Lasting {
    Instant,
    OneStep,
}

/// A push that waits for the step, by when its body has started and been weighed.
#[derive(Serialize, Deserialize)]
pub struct Pending {
    body: Id,
    lasting: Lasting,
    linear: Vector,
    angular: AngVector,
    point: Option<Vector>,
}

impl Simulation {
    pub fn push(
        &mut self,
        ctx: &Context,
        body: Entity,
        push: Push,
        lasting: Lasting,
    ) -> Result<()> {
        self.check_movable(ctx, body)?;
        in_range("linear", push.linear.to_array())?;
        in_range("angular", dimension::spin_parts(push.angular))?;
        in_range("point", push.point.iter().flat_map(Vector::to_array))?;
        self.pushes.push(Pending {
            body: body.0,
            lasting,
            linear: push.linear,
            angular: push.angular,
            point: push.point,
        });
        Ok(())
    }

    /// Lists the bodies that have forces to end after the step.
    pub fn apply_pushes(&mut self) -> Vec<RigidBodyHandle> {
        let mut forced = Vec::new();
        for push in mem::take(&mut self.pushes) {
            let Some(record) = self.bodies.records.get(&push.body) else {
                continue;
            };
            let body = &mut self.rapier.bodies[record.handle];
            let point = push.point.unwrap_or(body.center_of_mass());
            match push.lasting {
                Lasting::Instant => {
                    body.apply_impulse_at_point(push.linear, point, true);
                    body.apply_torque_impulse(push.angular, true);
                }
                Lasting::OneStep => {
                    body.add_force_at_point(push.linear, point, true);
                    body.add_torque(push.angular, true);
                    forced.push(record.handle);
                }
            }
        }
        forced
    }

    pub fn end_forces(&mut self, forced: &[RigidBodyHandle]) {
        for handle in forced {
            let body = &mut self.rapier.bodies[*handle];
            body.reset_forces(false);
            body.reset_torques(false);
        }
    }

    pub fn teleport(
        &mut self,
        ctx: &Context,
        entity: Entity,
        position: Vector,
        rotation: Option<Quat>,
    ) -> Result<()> {
        self.check_movable(ctx, entity)?;
        let before = Place::of(ctx, entity)?;
        let mut located = Located {
            position: dimension::lift(
                &dimension::Pose::from_translation(position),
                before.position,
            )
            .0,
            rotation: rotation.unwrap_or(before.rotation),
        };
        check_pose(located.position, located.rotation)?;
        if let Some(parent) = before.parent {
            located = located.under(ctx.world().placements(&[Entity(parent)])?[0]);
            let flat =
                |_| Error::invalid(format_args!("the parent of entity {entity} has no size"));
            check_pose(located.position, located.rotation).map_err(flat)?;
        }
        ctx.world().set(entity, &located)?;
        self.unplaced.revisit.insert(entity.0);
        let place = Place::of(ctx, entity)?;
        if let Some(record) = self.bodies.records.get_mut(&entity.0)
            && place.check_for_body().is_ok()
        {
            (record.place.position, record.place.rotation) = (place.position, place.rotation);
            let handle = record.handle;
            self.bodies.targets.remove(&entity.0);
            self.put_body(handle, place.pose());
        }
        Ok(())
    }

    fn check_movable(&self, ctx: &Context, entity: Entity) -> Result<()> {
        if !ctx.time().simulating {
            return Err(Error::invalid(
                "only a step or an edit command may move a body",
            ));
        }
        if !self.bodies.records.contains_key(&entity.0)
            && ctx.world().get::<Body>(entity)?.is_none()
        {
            let cause = format!("entity {entity} has no `{}` to move", Body::NAME);
            return Err(Error::invalid(cause));
        }
        Ok(())
    }
}
