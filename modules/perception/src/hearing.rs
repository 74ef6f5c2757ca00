//! Hearing. A noise reaches its listeners as the next step begins, and walls muffle it in their turns.

use keel::prelude::*;
use keel::standard::perception::{Perceivable, Senses};

use crate::eye::Eye;
use crate::grid::Index;
use crate::memory::{Channel, Sign};
use crate::obstacles::{Aim, Lookout};
use crate::scene::Scene;
use crate::targets::{Interest, accepts};

/// How many of one step's noises in one cell a listener weighs: the loudest.
const MOST_IN_A_CELL: usize = 128;

/// A noise whose place is known.
#[derive(Data, Clone, Default)]
pub struct Sound {
    pub source: Entity,
    pub position: Vec3,
    pub loudness: f32,
    pub range: f32,
    pub kind: String,
}

impl Sound {
    fn loudness_at(&self, eye: &Eye, senses: &Senses) -> f32 {
        let range = if self.range > 0.0 {
            self.range
        } else {
            senses.hearing_range
        };
        self.loudness * (1.0 - eye.distance(self.position) / range)
    }

    fn sign(&self, strength: f32, maker: Option<&Perceivable>) -> Sign {
        Sign {
            target: self.source,
            channel: Channel::Hearing,
            position: self.position,
            strength,
            label: self.kind.clone(),
            priority: maker.map(|maker| maker.priority),
        }
    }

    /// A noise from nothing perceivable, such as a thrown stone, is of no team and concerns all.
    fn concerns(&self, maker: Option<&Perceivable>, senses: &Senses, interest: Interest) -> bool {
        let types = match maker {
            Some(maker) if self.kind.is_empty() => &maker.types[..],
            _ => std::slice::from_ref(&self.kind),
        };
        accepts(&senses.hearing_types, types)
            && maker.is_none_or(|maker| interest.covers(self.source, maker))
    }
}

fn audible(loudness: f32, senses: &Senses) -> bool {
    loudness > 0.0 && loudness >= senses.hearing_threshold
}

/// Brings these noises to all who are in earshot.
pub fn spread(ctx: &Context, scene: &mut Scene, sounds: &mut [Sound]) -> Result<()> {
    let Scene {
        agents, targets, ..
    } = scene;
    sounds.sort_by(|a, b| b.loudness.total_cmp(&a.loudness));
    let index = Index::new(sounds.iter().map(|sound| sound.position).collect());
    let maker = |sound: &Sound| targets.get(sound.source).map(|maker| &**maker);
    let (makers, mut found): (Vec<_>, _) = (sounds.iter().map(maker).collect(), Vec::new());
    for (slot, place) in ctx
        .world()
        .placements(agents.entities())?
        .iter()
        .enumerate()
    {
        let (entity, agent) = (agents.entities()[slot], &mut agents.rows_mut()[slot]);
        let senses = &*agent.senses;
        if !senses.hearing {
            continue;
        }
        let (eye, range) = (Eye::new(entity, senses, place), senses.hearing_range);
        index
            .grid(range, eye.flat)
            .near(eye.position, range, MOST_IN_A_CELL, 0, &mut found);
        let mut interest = None;
        for (sound, maker) in found
            .iter()
            .map(|at| (&sounds[*at as usize], makers[*at as usize]))
        {
            let interest = *interest.get_or_insert_with(|| Interest::of(entity, senses, targets));
            let strength = sound.loudness_at(&eye, senses);
            if audible(strength, senses)
                && sound.source != entity
                && sound.concerns(maker, senses, interest)
            {
                agent.mind.note(sound.sign(strength, maker), senses);
            }
        }
    }
    Ok(())
}

/// Adds to `signs` those of the noises that are still heard through what is in the way.
pub fn listen<'a>(
    noises: impl Iterator<Item = &'a Sign>,
    senses: &Senses,
    lookout: &mut Lookout,
    signs: &mut Vec<Sign>,
) -> Result<()> {
    let first = signs.len();
    signs.extend(noises.cloned());
    let noises = &mut signs[first..];
    if senses.muffling > 0.0 && !noises.is_empty() {
        let aims = noises.iter().map(|noise| Aim {
            point: noise.position,
            target: noise.target,
        });
        let blockers = lookout.blockers(&aims.collect::<Vec<_>>())?;
        for (noise, blocker) in noises.iter_mut().zip(blockers) {
            if blocker.is_some() {
                noise.strength *= 1.0 - senses.muffling;
            }
        }
    }
    noises.sort_by(|a, b| b.strength.total_cmp(&a.strength));
    let heard = noises.partition_point(|noise| audible(noise.strength, senses));
    signs.truncate(first + heard);
    Ok(())
}
