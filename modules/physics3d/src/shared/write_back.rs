//! Writes what a step did to the components. A sleeping body costs nothing here.

use std::collections::BTreeMap;
use std::{iter, mem};

use keel::prelude::*;
use keel::world::Placement;

use super::bodies::Bodies;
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
struct Writes {
    motions: Vec<(Entity, Motion)>,
    roots: Vec<(Entity, Located)>,
    /// By how many bodies they descend from, since those must be written first.
    children: BTreeMap<usize, Children>,
    /// The record after the last one written. Bodies mostly come in that order, which spares a look-up.
    next_record: usize,
}

impl Writes {
    fn add_motion(&mut self, body: &RigidBody) {
        let motion = Motion {
            velocity: body.linvel(),
            angular_velocity: body.angvel() * 1f32.to_degrees(),
            sleeping: body.is_sleeping(),
        };
        self.motions.push((Entity(body.user_data as Id), motion));
    }

    fn add_pose(&mut self, body: &RigidBody, bodies: &mut Bodies) {
        let id = body.user_data as Id;
        let at = match bodies.records.get_index(self.next_record) {
            Some((next, _)) if *next == id => Some(self.next_record),
            _ => bodies.records.get_index_of(&id),
        };
        let Some(at) = at else { return };
        self.next_record = at + 1;
        let place = &mut bodies.records[at].place;
        let (position, mut rotation) = dimension::lift(body.position(), place.position);
        if body.is_kinematic() && *body.rotation() == place.pose().rotation {
            rotation = place.rotation;
        }
        let located = Located { position, rotation };
        let Some(parent) = place.parent else {
            (place.position, place.rotation) = (position, rotation);
            return self.roots.push((Entity(id), located));
        };
        let above = iter::successors(bodies.nested.get(&id), |id| bodies.nested.get(id));
        let depth = above.take(bodies.nested.len()).count();
        let child = (Entity(id), Entity(parent), located);
        self.children.entry(depth).or_default().push(child);
    }
}

impl Simulation {
    /// `steered` are the kinematic bodies that did not just go where their transforms said.
    pub fn write_back(&mut self, ctx: &Context, steered: &[Id]) -> Result<()> {
        let mut writes = self.dynamic_writes();
        // A nested dynamic body stays where it is in the world, however its ancestor moves.
        let nested = self.bodies.nested.keys().copied();
        let held = nested.filter(|id| {
            self.body(*id)
                .is_some_and(|b| b.is_dynamic() && b.is_sleeping())
        });
        for id in held.chain(steered.iter().copied()).collect::<Vec<_>>() {
            let body = &self.rapier.bodies[self.bodies.records[&id].handle];
            writes.add_pose(body, &mut self.bodies);
        }
        ctx.world().set_all(writes.motions)?;
        ctx.world().set_all(writes.roots)?;
        (writes.children.values()).try_for_each(|children| self.write_children(ctx, children))
    }

    /// For the dynamic bodies that are awake, or were until this step.
    fn dynamic_writes(&mut self) -> Writes {
        let awake = self.rapier.islands.active_bodies().collect();
        let was_awake = mem::replace(&mut self.bodies.awake, awake);
        let mut moved = self.bodies.awake.clone();
        if was_awake != moved {
            let sleeps =
                |handle: &_| (self.rapier.bodies.get(*handle)).is_some_and(RigidBody::is_sleeping);
            moved.extend(was_awake.into_iter().filter(sleeps));
        }
        // This is mostly the order of their ids, in which the world writes fastest.
        moved.sort_unstable_by_key(|handle| handle.into_raw_parts());
        let mut writes = Writes::default();
        writes.motions.reserve(moved.len());
        writes.roots.reserve(moved.len());
        for handle in moved {
            let body = &self.rapier.bodies[handle];
            if body.is_dynamic() {
                writes.add_motion(body);
                writes.add_pose(body, &mut self.bodies);
            }
        }
        writes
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
