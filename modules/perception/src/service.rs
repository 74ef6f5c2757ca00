//! The perception service.

use keel::prelude::*;
use keel::standard::perception::{Damage, Noise, Percept, Perception};

use crate::PerceptionModule;
use crate::hearing::Sound;
use crate::memory::{Channel, Sign};
use crate::recall::Recall;

const MOST_NOISES: usize = 1 << 16;

impl Perception for PerceptionModule {
    fn percepts(&self, ctx: &Context, agent: Entity) -> Result<Vec<Percept>> {
        let (scene, time) = (self.scene.borrow(), ctx.time());
        let memories = scene
            .agents
            .get(agent)
            .into_iter()
            .flat_map(|agent| &agent.mind.memories);
        Ok(memories
            .map(|memory| memory.percept(&scene.targets, &time))
            .collect())
    }

    fn report_noise(&self, ctx: &Context, noise: &Noise) -> Result<()> {
        simulating(ctx, "make a noise")?;
        let sound = Sound {
            source: noise.source,
            position: place(ctx, noise.position, noise.source)?,
            loudness: amount("loudness", noise.loudness)?,
            range: amount("range", noise.range)?,
            kind: noise.r#type.clone(),
        };
        let sounds = &mut self.scene.borrow_mut().sounds;
        if sounds.len() == MOST_NOISES {
            let cause = format_args!(
                "there have been {MOST_NOISES} noises in this step, which is the most"
            );
            return Err(Error::invalid(cause));
        }
        sounds.push(sound);
        Ok(())
    }

    fn report_damage(&self, ctx: &Context, damage: &Damage) -> Result<()> {
        simulating(ctx, "report damage")?;
        let mut from = damage.source;
        // A bullet may outlive whoever fired it.
        if damage.position.is_none() && !ctx.world().exists(from)? {
            from = damage.victim;
        }
        let sign = Sign {
            target: damage.source,
            channel: Channel::Damage,
            position: place(ctx, damage.position, from)?,
            strength: amount("amount", damage.amount)?,
            ..Sign::default()
        };
        if let Some(agent) = self.scene.borrow_mut().agents.get_mut(damage.victim)
            && damage.source != damage.victim
        {
            agent.mind.note(sign, &agent.senses);
        }
        Ok(())
    }

    fn forget(&self, ctx: &Context, entity: Entity, target: Option<Entity>) -> Result<()> {
        simulating(ctx, "make an agent forget")?;
        let (mut recall, mut scene) = (Recall::new(ctx.time()), self.scene.borrow_mut());
        if let Some(agent) = scene.agents.get_mut(entity) {
            recall.forget(entity, agent, target);
        }
        let postings = recall.announce(ctx, &scene.targets)?;
        drop(scene);
        postings.write(ctx)
    }
}

fn simulating(ctx: &Context, deed: &str) -> Result<()> {
    match ctx.time().simulating {
        true => Ok(()),
        false => Err(Error::invalid(format_args!(
            "only a step or an edit command may {deed}"
        ))),
    }
}

fn amount(field: &str, number: f32) -> Result<f32> {
    match number.is_finite() && number >= 0.0 {
        true => Ok(number),
        false => Err(Error::invalid(format_args!(
            "`{field}` is {number}; it must be zero or more"
        ))),
    }
}

fn place(ctx: &Context, given: Option<Vec3>, entity: Entity) -> Result<Vec3> {
    let position = match given {
        Some(position) => position,
        None if entity == Entity::NONE => {
            return Err(Error::invalid("give a `source` or a `position`"));
        }
        None => ctx.world().placements(&[entity])?[0].position,
    };
    match position.is_finite() {
        true => Ok(position),
        false => Err(Error::invalid(format_args!(
            "`position` is {position}, which is no place"
        ))),
    }
}
