//! Smooth motion: a frame shows a moment between the last two steps.

use keel::prelude::*;
use keel::standard::render::{Camera, Light, Mesh};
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
    alpha: f32,
}

impl Motion {
    pub fn remember(&mut self, ctx: &Context) -> Result<()> {
        let (world, mut entities) = (ctx.world(), Vec::new());
        world.each(|entity, _: &Mesh| entities.push(entity))?;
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
        entities.sort_unstable();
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
            alpha: time.alpha,
        }
    }
}

impl Moment<'_> {
    pub fn place(&self, world: World, entities: &[Entity]) -> Result<Vec<Placement>> {
        let mut placements = world.placements(entities)?;
        for (entity, now) in entities.iter().zip(&mut placements) {
            if let Ok(row) = self
                .before
                .binary_search_by_key(entity, |(known, _)| *known)
                && let (_, before) = self.before[row]
                && before != *now
            {
                now.position = before.position.lerp(now.position, self.alpha);
                now.rotation = before.rotation.slerp(now.rotation, self.alpha);
                now.scale = before.scale.lerp(now.scale, self.alpha);
            }
        }
        Ok(placements)
    }
}
