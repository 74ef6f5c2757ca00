//! Where things went, in this take and in the earlier one.

use std::collections::BTreeMap;

use keel::prelude::*;
use keel::standard::render::{DebugLines, Line};

use crate::recording::Recording;
use crate::take::{Take, Trace};

const SAMPLE_STEPS: u64 = 10;
/// How many steps before and after the present one are drawn.
const REACH: u64 = 300;
const MAX_LINES: usize = 100_000;
const EARLIER: Color = Color::rgb(1.0, 0.55, 0.1);
const PRESENT: Color = Color::rgb(0.2, 0.75, 1.0);

#[derive(Data, Clone, Copy, Default)]
pub struct Place {
    entity: Entity,
    position: Vec3,
}

/// Notes the entities that have moved.
#[derive(Default)]
pub struct Tracker {
    /// Each entity's own position at the last sample, in order of id.
    last: Vec<Place>,
}

impl Tracker {
    /// Nothing moves without a world, so no error matters here.
    pub fn sample(&mut self, ctx: &Context, step: u64) -> Vec<Place> {
        if !step.is_multiple_of(SAMPLE_STEPS) {
            return Vec::new();
        }
        let (world, mut now) = (ctx.world(), Vec::with_capacity(self.last.len()));
        _ = world.each(|entity, &Transform { position, .. }: &Transform| {
            now.push(Place { entity, position })
        });
        let mut last = self.last.iter().peekable();
        let moved = now.iter().filter(|place| {
            while last.next_if(|last| last.entity < place.entity).is_some() {}
            last.peek()
                .is_some_and(|last| last.entity == place.entity && last.position != place.position)
        });
        let moved: Vec<Entity> = moved.map(|place| place.entity).collect();
        self.last = now;
        let placements = world.placements(&moved).unwrap_or_default();
        let places = moved.into_iter().zip(placements);
        places
            .map(|(entity, placement)| Place {
                entity,
                position: placement.position,
            })
            .collect()
    }
}

#[derive(Data, Clone, Default)]
pub struct Trails {
    on: bool,
    /// The entities to draw; all if empty.
    entities: Vec<Entity>,
    lines: Vec<Line>,
    /// What the lines were made for.
    made_for: Vec<u64>,
}

impl Trails {
    pub fn new(on: bool, entities: Vec<Entity>) -> Self {
        Self {
            on,
            entities,
            ..Self::default()
        }
    }

    pub fn on(&self) -> bool {
        self.on
    }

    pub fn draw(&mut self, ctx: &Context, recording: &mut Recording) -> Result<()> {
        if !self.on {
            return Ok(());
        }
        let now = ctx.time().step / SAMPLE_STEPS * SAMPLE_STEPS;
        let (take, earlier) = (&recording.take, recording.earlier.as_ref());
        let last = take.end().min(now + REACH);
        let mut wanted = vec![now, last / SAMPLE_STEPS, take.edition(last)];
        wanted.extend(
            earlier
                .iter()
                .flat_map(|earlier| [earlier.fork, earlier.edition]),
        );
        if wanted != self.made_for {
            (self.lines, self.made_for) = (Vec::new(), wanted);
            let (from, to, mut shared) = (now.saturating_sub(REACH), now + REACH, BTreeMap::new());
            let fork = recording
                .earlier
                .as_ref()
                .map_or(to, |earlier| earlier.fork.clamp(from, to));
            self.trace(&mut recording.take, from, fork, &mut shared, PRESENT)?;
            if let Some(earlier) = &mut recording.earlier {
                self.trace(&mut earlier.take, fork, to, &mut shared.clone(), EARLIER)?;
            }
            self.trace(&mut recording.take, fork, to, &mut shared, PRESENT)?;
        }
        ctx.send(&DebugLines {
            lines: self.lines.clone(),
            ..Default::default()
        })
    }

    /// Draws the steps after `from`, going on from where each trail has got to.
    fn trace(
        &mut self,
        take: &mut Take,
        from: u64,
        to: u64,
        ends: &mut BTreeMap<Entity, Vec3>,
        color: Color,
    ) -> Result<()> {
        for sample in from / SAMPLE_STEPS + 1..=to / SAMPLE_STEPS {
            let trace = take
                .traces
                .get::<Trace>(sample * SAMPLE_STEPS)?
                .unwrap_or_default();
            for Place {
                entity,
                position: to,
            } in trace.places
            {
                let shown = self.entities.is_empty() || self.entities.contains(&entity);
                if shown && self.lines.len() < MAX_LINES {
                    self.lines
                        .extend(ends.insert(entity, to).map(|from| Line { from, to, color }));
                }
            }
        }
        Ok(())
    }
}
