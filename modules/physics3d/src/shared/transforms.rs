//! Follows what the game writes to transforms.
//!
//! It acts only on a difference from what it saw last. So it does the same whether the world
//! lists just the changes or, after a reload, everything.

use std::collections::BTreeSet;
use std::mem;

use keel::prelude::*;
use keel::world::Placement;
use serde::{Deserialize, Serialize};

use super::shapes::{check_scale, in_range};
use super::simulation::{Id, Simulation};
use crate::dimension::{self, Body, Collider, Pose, Vector};

/// Entities that wait for a look at their placement.
#[derive(Default, Serialize, Deserialize)]
pub struct Unplaced {
    /// Bodies that are inactive until theirs is mended.
    pub bodies: BTreeSet<Id>,
    /// Colliders that are inactive until theirs is mended.
    pub colliders: BTreeSet<Id>,
    /// Those that the world will not list, because the change was this module's own.
    pub revisit: BTreeSet<Id>,
}

/// A [`Placement`] that serde can save.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
    pub parent: Option<Id>,
}

/// What a collider hangs on.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Mount {
    pub body: Option<Id>,
    /// Relative to the body's pose, or else to the world. The scale is the whole one.
    pub place: Place,
}

impl From<Placement> for Place {
    fn from(placement: Placement) -> Self {
        Self {
            position: placement.position,
            rotation: placement.rotation,
            scale: placement.scale,
            parent: (placement.parent != Entity::NONE).then_some(placement.parent.0),
        }
    }
}

impl Place {
    pub fn of(ctx: &Context, entity: Entity) -> Result<Self> {
        let placement = ctx.world().placements(&[entity])?.pop();
        Ok(placement.unwrap_or_default().into())
    }

    pub fn pose(&self) -> Pose {
        dimension::pose(self.position, self.rotation)
    }

    pub fn check_for_body(&self) -> Result<()> {
        check_pose(self.position, self.rotation)?;
        match self.parent {
            // Under a parent of no size, no transform would put the body where it goes.
            Some(_) => check_scale(dimension::flatten(self.scale)),
            None => in_range("scale", self.scale.to_array()),
        }
    }
}

pub fn check_pose(position: Vec3, rotation: Quat) -> Result<()> {
    in_range("position", position.to_array())?;
    in_range("rotation", rotation.to_array())?;
    match rotation.length_squared().is_normal() {
        true => Ok(()),
        false => Err(Error::invalid("`rotation` is a quaternion of length zero")),
    }
}

impl Mount {
    pub fn scale(&self) -> Vector {
        dimension::flatten(self.place.scale)
    }

    pub fn check(&self) -> Result<()> {
        check_scale(self.scale())?;
        check_pose(self.place.position, self.place.rotation)
    }
}

impl Simulation {
    pub fn follow(&mut self, ctx: &Context) -> Result<()> {
        let (bodies, colliders) = (&self.bodies.records, &self.colliders.records);
        let waiting = !self.unplaced.bodies.is_empty() || !self.unplaced.colliders.is_empty();
        let revisit = mem::take(&mut self.unplaced.revisit);
        if bodies.is_empty() && colliders.is_empty() && !waiting {
            return Ok(());
        }
        let mut moved = ctx.world().changes::<Transform>()?.entities;
        moved.extend(revisit.into_iter().map(Entity));
        moved.sort();
        moved.dedup();
        if waiting {
            self.retry_unplaced(ctx, &moved)?;
        }
        let (bodies, colliders) = (&self.bodies.records, &self.colliders.records);
        moved.retain(|entity| bodies.contains_key(&entity.0) || colliders.contains_key(&entity.0));
        if moved.is_empty() {
            return Ok(());
        }
        for (entity, placement) in moved.iter().zip(ctx.world().placements(&moved)?) {
            self.follow_entity(ctx, *entity, placement.into())?;
        }
        Ok(())
    }

    /// Finds a collider's body. The pose on it comes from local transforms alone, so that it stays
    /// the same, bit for bit, while the body moves.
    pub fn mount(&self, ctx: &Context, id: Id, place: &Place) -> Result<Mount> {
        let on_body = |body, scale, chain: &[Option<Transform>]| {
            let origin = Placement {
                scale,
                ..Placement::default()
            };
            let locals = chain.iter().rev().flatten();
            let place = locals.fold(origin, |at, local| at.child(local)).into();
            Mount {
                body: Some(body),
                place,
            }
        };
        if self.bodies.records.contains_key(&id) {
            return Ok(on_body(id, place.scale, &[]));
        }
        let mut chain = vec![Entity(id)];
        let Some(body) = self.body_above(ctx, place, &mut chain)? else {
            return Ok(Mount {
                body: None,
                place: *place,
            });
        };
        let scale = Place::of(ctx, Entity(body))?.scale;
        Ok(on_body(body, scale, &ctx.world().get_all(&chain)?))
    }

    pub fn note_nesting(&mut self, ctx: &Context, id: Id, place: &Place) -> Result<()> {
        match self.body_above(ctx, place, &mut Vec::new())? {
            Some(above) => self.bodies.nested.insert(id, above),
            None => self.bodies.nested.remove(&id),
        };
        Ok(())
    }

    /// Has the colliders and bodies under a new body look for what they hang on.
    pub fn revisit_family(&mut self, ctx: &Context, root: Entity) -> Result<()> {
        let mut family = vec![root];
        while let Some(entity) = family.pop() {
            self.unplaced.revisit.insert(entity.0);
            if !self.bodies.records.contains_key(&entity.0) {
                family.extend(ctx.world().children(entity)?);
            }
        }
        Ok(())
    }

    /// The nearest ancestor with a body. Those on the way are added to `between`.
    fn body_above(
        &self,
        ctx: &Context,
        place: &Place,
        between: &mut Vec<Entity>,
    ) -> Result<Option<Id>> {
        let mut above = place.parent.map(Entity);
        while let Some(entity) = above {
            if self.bodies.records.contains_key(&entity.0) {
                return Ok(Some(entity.0));
            }
            between.push(entity);
            above = ctx.world().parent(entity)?;
        }
        Ok(None)
    }

    /// A component that cannot follow is restarted, so that its start hook gives the reason.
    fn follow_entity(&mut self, ctx: &Context, entity: Entity, place: Place) -> Result<()> {
        let id = entity.0;
        if self.bodies.records.contains_key(&id) {
            self.note_nesting(ctx, id, &place)?;
            match place.check_for_body() {
                Ok(()) => self.move_body(id, place),
                Err(_) => ctx.world().restart::<Body>(&[entity])?,
            }
        }
        if self.colliders.records.contains_key(&id) {
            let mount = self.mount(ctx, id, &place)?;
            if self.remount_collider(ctx, id, mount).is_err() {
                ctx.world().restart::<Collider>(&[entity])?;
            }
        }
        Ok(())
    }

    fn move_body(&mut self, id: Id, place: Place) {
        let Some(record) = self.bodies.records.get_mut(&id) else {
            return;
        };
        let (handle, before) = (record.handle, mem::replace(&mut record.place, place));
        if place.scale != before.scale {
            self.refit_joints_of(handle);
        }
        if (place.position, place.rotation) == (before.position, before.rotation) {
            return;
        }
        if self.rapier.bodies[handle].is_kinematic() {
            self.bodies.targets.insert(id, place.pose());
        } else {
            self.put_body(handle, place.pose());
        }
    }

    fn retry_unplaced(&mut self, ctx: &Context, moved: &[Entity]) -> Result<()> {
        let world = ctx.world();
        for entity in moved {
            let id = entity.0;
            if !self.unplaced.bodies.contains(&id) && !self.unplaced.colliders.contains(&id) {
                continue;
            }
            if !world.exists(*entity)? {
                self.unplaced.bodies.remove(&id);
                self.unplaced.colliders.remove(&id);
                continue;
            }
            let place = Place::of(ctx, *entity)?;
            if place.check_for_body().is_ok() && self.unplaced.bodies.remove(&id) {
                world.restart::<Body>(&[*entity])?;
            }
            if self.mount(ctx, id, &place)?.check().is_ok() && self.unplaced.colliders.remove(&id) {
                world.restart::<Collider>(&[*entity])?;
            }
        }
        Ok(())
    }
}
