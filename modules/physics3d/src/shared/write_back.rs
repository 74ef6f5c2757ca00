//! Writes what a step did to the components. A sleeping body costs nothing here.

use std::collections::BTreeMap;
use std::{iter, mem};

use keel::prelude::*;
use keel::world::Placement;

use super::simulation::{Id, Simulation};
use crate::dimension::rapier::prelude::RigidBody;
use crate::dimension::{self, Motion};

/// The part of a transform that physics writes.
#[derive(Component, Clone, Copy, Default)]
#[keel(name = "transform")]
pub struct Located {
    pub position: Vec3,
    pub rotation: Quat,
}

impl Located {
    /// The same pose, from the world's space to a parent's.
    pub fn under(self, mut parent: Placement) -> Self {
        // A 2D parent may have no depth.
        if parent.scale.z == 0.0 {
            parent.scale.z = 1.0;
        }
        let (position, rotation) = parent.to_local(self.position, self.rotation);
        Self { position, rotation }
    }
}

/// Bodies that have a parent: each with that parent and its own pose in the world.
type Children = Vec<(Entity, Entity, Located)>;

#[derive(Default)]
struct Poses {
    roots: Vec<(Entity, Located)>,
    /// By how many bodies they descend from, since those must be written first.
    children: BTreeMap<usize, Children>,
}

impl Simulation {
    /// `steered` are the kinematic bodies that did not just go where their transforms said.
    pub fn write_back(&mut self, ctx: &Context, steered: &[Id]) -> Result<()> {
        let bodies = &self.rapier.bodies;
        let awake = self.rapier.islands.active_bodies();
        let awake: Vec<_> = awake
            .filter(|handle| bodies[*handle].is_dynamic())
            .collect();
        let was_awake = mem::replace(&mut self.bodies.awake, awake).into_iter();
        let dozed_off = was_awake.filter_map(|handle| bodies.get(handle));
        let dozed_off = dozed_off.filter(|body| body.is_dynamic() && body.is_sleeping());
        let moved = (self.bodies.awake.iter())
            .map(|handle| &bodies[*handle])
            .chain(dozed_off);
        let motions: Vec<(Entity, Motion)> = moved.map(motion).collect();

        // A nested dynamic body stays where it is in the world, however its ancestor moves.
        let nested = self.bodies.nested.keys().copied();
        let held = nested.filter(|id| self.body(*id).is_some_and(RigidBody::is_dynamic));
        let others: Vec<Id> = held.chain(steered.iter().copied()).collect();
        let mut poses = Poses::default();
        poses.roots.reserve(motions.len());
        for id in motions.iter().map(|(entity, _)| entity.0).chain(others) {
            self.note_pose(id, &mut poses);
        }
        ctx.world().set_all(motions)?;
        ctx.world().set_all(poses.roots)?;
        for children in poses.children.into_values() {
            self.write_children(ctx, &children)?;
        }
        Ok(())
    }

    fn note_pose(&mut self, id: Id, poses: &mut Poses) {
        let Some(record) = self.bodies.records.get_mut(&id) else {
            return;
        };
        let (body, place) = (&self.rapier.bodies[record.handle], &mut record.place);
        let (position, mut rotation) = dimension::lift(body.position(), place.position);
        if body.is_kinematic() && *body.rotation() == place.pose().rotation {
            rotation = place.rotation;
        }
        let located = Located { position, rotation };
        let Some(parent) = place.parent else {
            (place.position, place.rotation) = (position, rotation);
            return poses.roots.push((Entity(id), located));
        };
        let nested = &self.bodies.nested;
        let above = iter::successors(nested.get(&id), |id| nested.get(id));
        let depth = above.take(nested.len()).count();
        let child = (Entity(id), Entity(parent), located);
        poses.children.entry(depth).or_default().push(child);
    }

    fn write_children(&mut self, ctx: &Context, children: &Children) -> Result<()> {
        let world = ctx.world();
        let (entities, parents): (Vec<_>, Vec<_>) = children.iter().map(|c| (c.0, c.1)).unzip();
        let rows = children.iter().zip(world.placements(&parents)?);
        world.set_all(rows.map(|((entity, _, pose), parent)| (*entity, pose.under(parent))))?;
        // Rounding puts each a little off its body, which must not pass for a write by the game.
        for (entity, placement) in entities.iter().zip(world.placements(&entities)?) {
            if let Some(record) = self.bodies.records.get_mut(&entity.0) {
                record.place = placement.into();
            }
        }
        Ok(())
    }
}

fn motion(body: &RigidBody) -> (Entity, Motion) {
    let motion = Motion {
        velocity: body.linvel(),
        angular_velocity: body.angvel() * 1f32.to_degrees(),
        sleeping: body.is_sleeping(),
    };
    (Entity(body.user_data as Id), motion)
}
