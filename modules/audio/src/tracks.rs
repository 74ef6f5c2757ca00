//! Tracks: all that is playing, whether it can be heard or not.

use std::collections::HashMap;

use keel::Time;
use keel::prelude::*;
use keel::standard::audio::{AudioSource, OneShot};
use keel::world::Mode;

use crate::cues::{Clock, Cues};
use crate::mixer::{Mix, Mixer};

/// Past this many, a one-shot ends the oldest.
const MAX_ONE_SHOTS: usize = 1024;
/// How many seconds the simulation may gain on the wall clock in a frame before sound jumps after it.
const SLACK: f64 = 0.25;

#[derive(Data, Clone, Default)]
pub struct Tracks {
    sources: Vec<Track>,
    /// The oldest first.
    one_shots: Vec<Track>,
    last_id: u64,
    /// The step and the mode at the last frame.
    step: u64,
    mode: Mode,
    /// Whether the game has gone to another moment since then.
    rewound: bool,
}

#[derive(Data, Clone, Default)]
pub struct Track {
    pub id: u64,
    /// A source's [`Cue::serial`](crate::cues::Cue::serial).
    serial: u64,
    /// Its `position` is where it was last seen, and is unset if it is heard everywhere.
    pub sound: OneShot,
    pub looping: bool,
    clock: Clock,
    /// In seconds of the file.
    pub position: f64,
    /// Whether it was asked for during a pause, from outside the game, and so plays in spite of that.
    pub preview: bool,
    /// Whether its time passes.
    pub running: bool,
    pub ended: bool,
    pub mix: Mix,
}

impl Tracks {
    pub fn is_empty(&self) -> bool {
        self.sources.is_empty() && self.one_shots.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Track> {
        self.sources.iter().chain(&self.one_shots)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Track> {
        self.sources.iter_mut().chain(&mut self.one_shots)
    }

    pub fn add_one_shot(&mut self, ctx: &Context, sound: OneShot) {
        if self.one_shots.len() >= MAX_ONE_SHOTS {
            self.one_shots.remove(0);
        }
        let time = ctx.time();
        self.last_id += 1;
        self.one_shots.push(Track {
            id: self.last_id,
            clock: Clock::start(ctx, sound.pitch),
            preview: time.paused && !time.simulating,
            sound,
            ..Track::default()
        });
    }

    pub fn stop_one_shots(&mut self) {
        self.one_shots.clear();
    }

    /// Sources come back from their cues, each at its place in that moment.
    pub fn rewind(&mut self) {
        self.sources.clear();
        self.one_shots.clear();
        self.rewound = true;
    }

    /// Lets some seconds of sound pass.
    pub fn advance(&mut self, mixer: &Mixer, seconds: f64) {
        for track in self.iter_mut().filter(|track| track.running) {
            let unheard = track.position + seconds * f64::from(track.mix.pitch);
            track.position = mixer.position(track.id).unwrap_or(unheard);
        }
    }

    /// Catches up with the game: its mode, its sources, its clock and where things are.
    pub fn follow(&mut self, ctx: &Context, cues: &Cues) -> Result<()> {
        let (world, time) = (ctx.world(), ctx.time());
        let mode = world.mode()?;
        if mode < std::mem::replace(&mut self.mode, mode) {
            self.stop_one_shots();
        }
        self.one_shots.retain(|track| !track.ended);
        self.follow_sources(world, &time, cues)?;
        if self.has_jumped(&time) {
            let mut id = self.last_id;
            for track in self.iter_mut().filter(|track| !track.preview) {
                // Under another id, it loses its voice.
                id += 1;
                (track.id, track.position, track.ended) = (id, track.clock.position(&time), false);
            }
            self.last_id = id;
        }
        self.follow_entities(world)
    }

    /// Whether the steps since the last frame were not in step with the sound.
    fn has_jumped(&mut self, time: &Time) -> bool {
        let steps = time
            .step
            .abs_diff(std::mem::replace(&mut self.step, time.step));
        let ahead = steps as f64 * f64::from(time.dt) - f64::from(time.frame_dt);
        std::mem::take(&mut self.rewound) || ahead > SLACK || (time.paused && steps > 0)
    }

    fn follow_sources(&mut self, world: World, time: &Time, cues: &Cues) -> Result<()> {
        if cues.active.is_empty() {
            self.sources.clear();
            return Ok(());
        }
        let entities: Vec<Entity> = cues.active.iter().map(|cue| cue.entity).collect();
        let components = world.get_all::<AudioSource>(&entities)?;
        let known = self.sources.drain(..).map(|track| (track.serial, track));
        let mut known: HashMap<u64, Track> = known.collect();
        for (cue, source) in cues.active.iter().zip(components) {
            let Some(source) = source.filter(|source| !source.asset.0.is_empty()) else {
                continue;
            };
            let mut track = known.remove(&cue.serial).unwrap_or_else(|| {
                self.last_id += 1;
                // One that began in this frame is heard from its first sample.
                let late = Some(cue.clock.position(time))
                    .filter(|late| *late > SLACK * f64::from(source.pitch));
                Track {
                    id: self.last_id,
                    serial: cue.serial,
                    position: late.unwrap_or(0.0),
                    ..Track::default()
                }
            });
            (track.clock, track.looping) = (cue.clock, source.looping);
            track.sound = OneShot {
                asset: source.asset,
                volume: source.volume,
                pitch: source.pitch,
                bus: source.bus,
                entity: source.range.map(|_| cue.entity),
                position: None,
                range: source.range.unwrap_or(0.0),
                ..Default::default()
            };
            self.sources.push(track);
        }
        Ok(())
    }

    fn follow_entities(&mut self, world: World) -> Result<()> {
        for track in &mut self.one_shots {
            if let Some(entity) = track.sound.entity
                && !world.exists(entity)?
            {
                track.sound.entity = None;
                track.ended |= track.sound.position.is_none();
            }
        }
        let entities: Vec<Entity> = self.iter().filter_map(|track| track.sound.entity).collect();
        if entities.is_empty() {
            return Ok(());
        }
        let attached = self.iter_mut().filter(|track| track.sound.entity.is_some());
        for (track, placement) in attached.zip(world.placements(&entities)?) {
            track.sound.position = Some(placement.position);
        }
        Ok(())
    }
}
