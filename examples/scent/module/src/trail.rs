//! The marks that a source leaves as it moves, and how they fade.

use std::collections::BTreeMap;

use keel::prelude::*;
use keel::standard::render::{DebugLines, Line};

/// Leaves a trail of scent, which goes when this does.
#[derive(Component, Clone)]
#[keel(name = "scent.source", starts_in = "play")]
pub struct Source {
    /// How long a mark takes to fade.
    #[keel(live, default = 20.0, min = 0.1, max = 600, unit = "s")]
    lasts: f32,
    /// How far it moves between marks. Keep it below the range of the noses that follow it.
    #[keel(live, default = 0.5, min = 0.05, unit = "m")]
    spacing: f32,
}

#[derive(Data, Clone, Copy, Default)]
pub struct Mark {
    /// Where it lies in the world.
    #[keel(unit = "m")]
    pub position: Vec3,
    /// From 1 when it is fresh down to 0.
    pub strength: f32,
}

#[derive(Data, Clone, Default)]
pub struct Trail {
    /// Who left it.
    pub source: Entity,
    /// The oldest first.
    marks: Vec<Mark>,
}

impl Trail {
    /// The freshest mark that a nose can reach. Going there, again and again, leads to the source.
    pub fn freshest(&self, nose: Vec3, range: f32) -> Option<Mark> {
        let in_reach = |mark: &&Mark| mark.position.distance(nose) <= range;
        self.marks.iter().rfind(in_reach).copied()
    }

    fn extend(&mut self, source: &Source, position: Vec3, dt: f32) {
        self.marks.retain_mut(|mark| {
            mark.strength -= dt / source.lasts;
            mark.strength > 0.0
        });
        let strength = 1.0;
        match self.marks.last_mut() {
            Some(last) if last.position.distance(position) < source.spacing => {
                last.strength = strength;
            }
            _ => self.marks.push(Mark { position, strength }),
        }
    }
}

/// The module's state, which a swap hands over and a snapshot keeps.
#[derive(Data, Clone, Default)]
pub struct Trails {
    /// In the order of their sources' ids.
    pub trails: Vec<Trail>,
}

impl Trails {
    pub fn lay(&mut self, ctx: &Context) -> Result<()> {
        let (world, dt) = (ctx.world(), ctx.time().dt);
        let mut sources = BTreeMap::new();
        world.each_active(|entity, source: &Source| _ = sources.insert(entity, source.clone()))?;
        let places = world.placements(&Vec::from_iter(sources.keys().copied()))?;
        let earlier = self.trails.drain(..);
        let mut earlier: BTreeMap<_, _> = earlier.map(|old| (old.source, old.marks)).collect();
        for ((source, settings), place) in sources.into_iter().zip(places) {
            let marks = earlier.remove(&source).unwrap_or_default();
            let mut trail = Trail { source, marks };
            trail.extend(&settings, place.position, dt);
            self.trails.push(trail);
        }
        Ok(())
    }

    pub fn of(&self, source: Entity) -> Option<&Trail> {
        let at = self.trails.binary_search_by_key(&source, |t| t.source);
        at.ok().map(|at| &self.trails[at])
    }

    pub fn lines(&self) -> DebugLines {
        let stretches = self.trails.iter().flat_map(|trail| trail.marks.windows(2));
        let line = |stretch: &[Mark]| Line {
            from: stretch[0].position,
            to: stretch[1].position,
            color: Color([1.0, 0.85, 0.2, stretch[1].strength]),
        };
        DebugLines {
            lines: stretches.map(line).collect(),
            ..DebugLines::default()
        }
    }
}
