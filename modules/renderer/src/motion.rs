//! Smooth motion: a frame shows a moment between the last two steps.

use keel::prelude::*;
use keel::standard::render::{Camera, Light, Particles};
use keel::world::Placement;

use crate::{controllers, flat, text};

/// Where things were as the last step began.
#[derive(Default)]
pub struct Motion {
    step: u64,
    /// In order of entity.
    before: Vec<(Entity, Placement)>,
}

/// The moment that a picture shows. The default is the world exactly as it stands.
#[derive(Default)]
pub struct Moment<'a> {
    before: &'a [(Entity, Placement)],
    lag: f32,
}

impl Motion {
    pub fn remember(&mut self, ctx: &Context, meshes: &[Entity]) -> Result<()> {
        let (world, mut entities) = (ctx.world(), meshes.to_vec());
        world.each(|entity, _: &Particles| entities.push(entity))?;
        world.each(|entity, _: &Light| entities.push(entity))?;
        world.each(|entity, _: &Camera| {
            // A camera that is flown is placed through its parent.
            entities.extend(world.parent(entity)?);
            entities.push(entity);
            Ok(())
        })?;
        controllers::moving(world, &mut entities)?;
        flat::moving(world, &mut entities)?;
        text::moving(world, &mut entities)?;
        entities.sort();
        entities.dedup();
        let placements = world.placements(&entities)?;
        self.before = entities.into_iter().zip(placements).collect();
        self.step = ctx.time().step;
        Ok(())
    }

    /// The moment of this frame. After a pause, a swap or a rewind there is nothing to blend from.
    pub fn now(&self, ctx: &Context) -> Moment<'_> {
        let time = ctx.time();
        if time.paused || time.step != self.step + 1 {
            return Moment::default();
        }
        Moment {
            before: &self.before,
            lag: 1.0 - time.alpha,
        }
    }
}

impl Moment<'_> {
    /// The share of a step by which the picture trails the world.
    pub fn lag(&self) -> f32 {
        self.lag
    }

    pub fn place(&self, world: World, entities: &[Entity]) -> Result<Vec<Placement>> {
        let (mut placements, mut next) = (world.placements(entities)?, 0);
        for (entity, now) in entities.iter().zip(&mut placements) {
            // Lists mostly come in order of entity, and then no search is needed.
            let row = match self.before.get(next) {
                Some((known, _)) if known == entity => Ok(next),
                _ => self
                    .before
                    .binary_search_by_key(entity, |(known, _)| *known),
            };
            let Ok(row) = row else { continue };
            let (_, before) = self.before[row];
            next = row + 1;
            if before != *now {
                now.position = now.position.lerp(before.position, self.lag);
                now.rotation = now.rotation.slerp(before.rotation, self.lag);
                now.scale = now.scale.lerp(before.scale, self.lag);
            }
        }
        Ok(placements)
    }
}
