//! When each active source began, in steps. This is all that a rewind needs to find its place.

use keel::prelude::*;
use keel::standard::audio::AudioSource;

use crate::Player;

#[derive(Data, Clone, Default)]
pub struct Cues {
    /// In order of entity.
    pub active: Vec<Cue>,
    /// How many sources have started.
    started: u64,
}

#[derive(Data, Clone, Default)]
pub struct Cue {
    pub entity: Entity,
    /// Tells one start from the next. It counts from 1.
    pub serial: u64,
    pub clock: Clock,
}

/// Where a sound is by the simulation's time.
#[derive(Data, Clone, Copy, Default)]
pub struct Clock {
    /// The step at which it began, or last changed its pitch.
    step: u64,
    /// How many seconds of the file had been played by then.
    played: f64,
    pitch: f32,
}

impl Clock {
    pub fn start(ctx: &Context, pitch: f32) -> Self {
        let (step, played) = (ctx.time().step, 0.0);
        Self {
            step,
            played,
            pitch,
        }
    }

    /// In seconds of the file, counting each lap of a loop.
    pub fn position(&self, time: &keel::Time) -> f64 {
        let steps = time.step.saturating_sub(self.step) as f64;
        self.played + steps * f64::from(time.dt) * f64::from(self.pitch)
    }
}

impl Cues {
    fn find(&self, entity: Entity) -> std::result::Result<usize, usize> {
        self.active.binary_search_by_key(&entity, |cue| cue.entity)
    }
}

impl Hooks<AudioSource> for Player {
    fn on_start(&mut self, ctx: &Context, entity: Entity, source: AudioSource) -> Result<()> {
        self.buses.setting(&source.bus)?;
        self.cues.started += 1;
        let cue = Cue {
            entity,
            serial: self.cues.started,
            clock: Clock::start(ctx, source.pitch),
        };
        match self.cues.find(entity) {
            Ok(at) => self.cues.active[at] = cue,
            Err(at) => self.cues.active.insert(at, cue),
        }
        Ok(())
    }

    fn on_stop(&mut self, _: &Context, entity: Entity) {
        if let Ok(at) = self.cues.find(entity) {
            self.cues.active.remove(at);
        }
    }

    fn on_live(&mut self, ctx: &Context, entity: Entity, source: AudioSource) -> Result<bool> {
        self.buses.setting(&source.bus)?;
        if let Ok(at) = self.cues.find(entity) {
            let clock = &mut self.cues.active[at].clock;
            *clock = Clock {
                played: clock.position(&ctx.time()),
                ..Clock::start(ctx, source.pitch)
            };
        }
        Ok(true)
    }
}
