//! Writes outcomes to transforms, characters and the agents' own components.

use std::collections::btree_map::{BTreeMap, Entry};

use keel::prelude::*;
use keel::standard::navigation::NavState;

use super::member::{Outcome, Stride};

#[derive(Component, Clone, Default)]
#[keel(name = "nav_agent")]
pub struct Report {
    pub state: NavState,
    pub velocity: Vec3,
}

#[derive(Component, Clone, Default)]
#[keel(name = "character3d")]
struct Legs3d {
    velocity: Vec3,
}

#[derive(Component, Clone, Default)]
#[keel(name = "character2d")]
struct Legs2d {
    velocity: Vec2,
}

/// The agents that have an active character, in order of id.
pub fn characters(world: World) -> Result<Vec<Entity>> {
    let mut entities = Vec::new();
    world.each_active(|entity, _: &Legs3d, _: &Report| entities.push(entity))?;
    world.each_active(|entity, _: &Legs2d, _: &Report| entities.push(entity))?;
    entities.sort_unstable();
    Ok(entities)
}

/// `outcomes` are in order of id.
pub fn apply(world: World, outcomes: &[Outcome]) -> Result<()> {
    let mut parents = BTreeMap::new();
    for outcome in outcomes.iter().filter(|o| o.parent != Entity::NONE) {
        if let Entry::Vacant(entry) = parents.entry(outcome.parent) {
            entry.insert(world.placements(&[outcome.parent])?[0]);
        }
    }
    let mut cursor = Cursor(outcomes);
    world.each(|entity, report: &mut Report, transform: &mut Transform| {
        let Some(outcome) = cursor.seek(entity) else {
            return;
        };
        report.velocity = outcome.velocity;
        report.state = outcome.state.unwrap_or(report.state);
        let pose = (
            outcome.position.unwrap_or_default(),
            outcome.rotation.unwrap_or_default(),
        );
        let parent = parents.get(&outcome.parent);
        let (position, rotation) = parent.map_or(pose, |parent| parent.to_local(pose.0, pose.1));
        if outcome.position.is_some() && position.is_finite() {
            transform.position = position;
        }
        if outcome.rotation.is_some() {
            transform.rotation = rotation;
        }
    })?;
    if outcomes.iter().any(|outcome| outcome.character.is_some()) {
        drive_characters(world, outcomes)?;
    }
    Ok(())
}

/// Stops the character of an entity that its agent no longer drives.
pub fn halt(world: World, entity: Entity) -> Result<()> {
    if let Some(Legs3d { velocity }) = world.get(entity)? {
        let velocity = velocity * Vec3::Y;
        world.set(entity, &Legs3d { velocity })?;
    }
    if world.get::<Legs2d>(entity)?.is_some() {
        world.set(entity, &Legs2d::default())?;
    }
    Ok(())
}

fn drive_characters(world: World, outcomes: &[Outcome]) -> Result<()> {
    let mut cursor = Cursor(outcomes);
    world.each(|entity, legs: &mut Legs3d| match cursor.stride(entity) {
        Some(Stride::Walk(velocity)) => legs.velocity = velocity.with_y(legs.velocity.y),
        Some(Stride::Hang) => legs.velocity = Vec3::ZERO,
        None => {}
    })?;
    let mut cursor = Cursor(outcomes);
    world.each(|entity, legs: &mut Legs2d| match cursor.stride(entity) {
        Some(Stride::Walk(velocity)) => legs.velocity = velocity.truncate(),
        Some(Stride::Hang) => legs.velocity = Vec2::ZERO,
        None => {}
    })
}

/// Keeps pace with a join, which also goes in order of id.
struct Cursor<'a>(&'a [Outcome]);

impl<'a> Cursor<'a> {
    fn seek(&mut self, entity: Entity) -> Option<&'a Outcome> {
        while self.0.first()?.entity < entity {
            self.0 = &self.0[1..];
        }
        self.0.first().filter(|outcome| outcome.entity == entity)
    }

    fn stride(&mut self, entity: Entity) -> Option<Stride> {
        self.seek(entity)?.character
    }
}
