//! Makes, moves and drops rapier's colliders as their components say.
//!
//! A write to the component replaces the collider. Contacts are between entities, so those that
//! persist go on unbroken.

use keel::prelude::*;
use serde::{Deserialize, Serialize};

use super::Physics;
use super::layers::Layers;
use super::shapes::{Blueprint, in_range, not_negative};
use super::simulation::{Id, Simulation, Table};
use super::transforms::{Mount, Place};
use crate::dimension::rapier::prelude::{
    ActiveCollisionTypes, ActiveEvents, CoefficientCombineRule, ColliderBuilder, ColliderHandle,
    SharedShape,
};
use crate::dimension::{self, Collider, Pose, Vector};

#[derive(Default, Serialize, Deserialize)]
pub struct Colliders {
    pub records: Table<Id, ColliderRecord>,
    pub layers: Layers,
    /// Whether rapier has yet to take in a removal.
    removed: bool,
}

#[derive(Serialize, Deserialize)]
pub struct ColliderRecord {
    pub handle: ColliderHandle,
    pub mount: Mount,
    offset: Vector,
    /// In kilograms to a cubic or square metre.
    pub density: f32,
}

impl Colliders {
    pub fn in_use(&self) -> bool {
        self.removed || !self.records.is_empty()
    }

    pub fn stepped(&mut self) {
        self.removed = false;
    }
}

impl Hooks<Collider> for Physics {
    fn on_start(&mut self, ctx: &Context, entity: Entity, collider: Collider) -> Result<()> {
        let simulation = &mut self.simulation;
        let mount = simulation.mount(ctx, entity.0, &Place::of(ctx, entity)?)?;
        if let Err(error) = mount.check() {
            simulation.unplaced.colliders.insert(entity.0);
            return Err(error);
        }
        simulation.add_collider(ctx, entity.0, &collider, mount)
    }

    fn on_stop(&mut self, _: &Context, entity: Entity) {
        self.simulation.remove_collider(entity.0);
    }
}

impl Simulation {
    /// Takes a collider to where its entity now is.
    pub fn remount_collider(&mut self, ctx: &Context, id: Id, mount: Mount) -> Result<()> {
        let record = &self.colliders.records[&id];
        let (handle, before) = (record.handle, record.mount);
        if mount == before {
            return Ok(());
        }
        mount.check()?;
        if mount.scale() != before.scale() {
            let collider = ctx.world().get::<Collider>(Entity(id))?.unwrap_or_default();
            self.rapier.colliders[handle].set_shape(shape(ctx, &collider, &mount)?);
        }
        if mount.scale() != before.scale() || mount.body != before.body {
            self.bodies
                .unweighed
                .extend(before.body.into_iter().chain(mount.body));
        }
        self.mount_collider(id, mount);
        Ok(())
    }

    /// Leaves a collider static where it is, until the phase has settled and it finds a new body.
    pub fn detach_collider(&mut self, handle: ColliderHandle) {
        let id = self.rapier.colliders[handle].user_data as Id;
        (self.rapier.colliders).set_parent(handle, None, &mut self.rapier.bodies);
        if let Some(record) = self.colliders.records.get_mut(&id) {
            record.mount.body = None;
        }
        self.unplaced.revisit.insert(id);
    }

    /// Does now what rapier would do for a new or moved collider only in its next step.
    pub fn show_to_queries(&mut self, handle: ColliderHandle) {
        let rapier = &mut self.rapier;
        let collider = &mut rapier.colliders[handle];
        if let (Some(body), Some(&pose)) = (collider.parent(), collider.position_wrt_parent()) {
            collider.set_position(rapier.bodies[body].position() * pose);
        }
        let parameters = &rapier.integration_parameters;
        let bounds = collider.compute_broad_phase_aabb(parameters, &rapier.bodies);
        rapier.broad_phase.set_aabb(parameters, handle, bounds);
    }

    fn add_collider(
        &mut self,
        ctx: &Context,
        id: Id,
        collider: &Collider,
        mount: Mount,
    ) -> Result<()> {
        in_range("offset", collider.offset.to_array())?;
        not_negative(&[
            ("friction", collider.friction),
            ("restitution", collider.restitution),
            ("density", collider.density),
        ])?;
        let built = ColliderBuilder::new(shape(ctx, collider, &mount)?)
            .collision_groups(self.colliders.layers.admit(collider)?)
            .sensor(collider.trigger)
            .density(0.0)
            .friction(collider.friction)
            .friction_combine_rule(CoefficientCombineRule::GeometricMean)
            .restitution(collider.restitution)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .active_events(ActiveEvents::COLLISION_EVENTS)
            .active_collision_types(ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED)
            .user_data(id.into());
        let record = ColliderRecord {
            handle: self.rapier.insert_collider(built, None),
            mount,
            offset: collider.offset,
            density: if collider.trigger {
                0.0
            } else {
                collider.density
            },
        };
        self.colliders.records.insert(id, record);
        self.unplaced.colliders.remove(&id);
        self.bodies.unweighed.extend(mount.body);
        self.mount_collider(id, mount);
        Ok(())
    }

    fn mount_collider(&mut self, id: Id, mount: Mount) {
        let Some(record) = self.colliders.records.get_mut(&id) else {
            return;
        };
        record.mount = mount;
        let handle = record.handle;
        let pose = mount.place.pose() * Pose::from_translation(record.offset * mount.scale());
        let body = mount.body.map(|body| self.bodies.records[&body].handle);
        (self.rapier.colliders).set_parent(handle, body, &mut self.rapier.bodies);
        match body {
            Some(_) => self.rapier.colliders[handle].set_position_wrt_parent(pose),
            None => self.rapier.colliders[handle].set_position(pose),
        }
        self.show_to_queries(handle);
    }

    fn remove_collider(&mut self, id: Id) {
        let Some(record) = self.colliders.records.swap_remove(&id) else {
            return;
        };
        self.doubt_contacts_of(record.handle);
        self.rapier.remove_collider(record.handle);
        self.bodies.unweighed.extend(record.mount.body);
        self.colliders.removed = true;
        if self.colliders.records.is_empty() {
            // The next scene gets all of them again.
            self.colliders.layers = Layers::default();
        }
    }
}

fn shape(ctx: &Context, collider: &Collider, mount: &Mount) -> Result<SharedShape> {
    dimension::shape(&Blueprint {
        ctx,
        collider,
        scale: mount.scale(),
    })
}
