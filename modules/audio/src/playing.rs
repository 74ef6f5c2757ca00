//! A frame of sound: which tracks are heard, and how.

use std::collections::HashSet;

use keel::prelude::*;
use keel::standard::audio::{Audio, OneShot};
use keel::timeline::Restored;

use crate::Player;
use crate::buses::{MAX_VOLUME, check_volume};
use crate::ear::Ear;
use crate::library::Samples;
use crate::mixer::{MAX_VOICES, Mix};
use crate::output::Destination;
use crate::tracks::Track;

/// Kira takes anything quieter for silence.
const FAINTEST: f32 = 0.001;
const PITCHES: std::ops::RangeInclusive<f32> = 0.01..=16.0;

impl Player {
    pub fn play_frame(&mut self, ctx: &Context) -> Result<()> {
        let destination = self.output.destination(ctx);
        if let (Destination::Device, Some(mixer)) = (destination, &self.output.mixer) {
            self.carried
                .tracks
                .advance(mixer, ctx.time().frame_dt.into());
        }
        self.conduct(ctx)
    }

    /// Brings the voices in line with the game.
    pub fn conduct(&mut self, ctx: &Context) -> Result<()> {
        let destination = self.output.destination(ctx);
        if destination == Destination::None {
            self.output.mixer = None;
            self.carried.tracks.rewind();
            return Ok(());
        }
        self.carried.tracks.follow(ctx, &self.cues)?;
        if !self.carried.tracks.is_empty() {
            self.output.open(&mut self.carried.warned);
        }
        if self.output.mixer.is_some() {
            self.library.tidy(ctx)?;
            self.mix_tracks(ctx, destination == Destination::Capture)?;
            self.give_voices(ctx);
        }
        Ok(())
    }

    pub fn on_restored(&mut self, _: &Context, restored: Restored) -> Result<()> {
        // After a rollback the same steps are run again at once, so what sounds is still right.
        if !restored.rollback {
            self.carried.tracks.rewind();
        }
        Ok(())
    }

    /// Starts a one-shot, unless nobody is to hear it.
    pub fn start_one_shot(&mut self, ctx: &Context, mut sound: OneShot) -> Result<()> {
        self.buses.setting(&sound.bus)?;
        check_volume(sound.volume)?;
        if !PITCHES.contains(&sound.pitch) {
            let cause = format!("a pitch is from 0.01 to 16, and this is {}", sound.pitch);
            return Err(Error::invalid(cause));
        }
        if ctx.time().muted || self.output.destination(ctx) == Destination::None {
            return Ok(());
        }
        // The entity may be gone by the end of the step, as a coin is. If the caller has borrowed the
        // transforms, the frame finds it instead.
        if let Some(Ok(placed)) = sound.entity.map(|entity| ctx.world().placements(&[entity])) {
            sound.position = Some(placed[0].position);
        }
        self.carried.tracks.add_one_shot(ctx, sound);
        Ok(())
    }

    fn mix_tracks(&mut self, ctx: &Context, wait: bool) -> Result<()> {
        let (tracks, paused) = (&mut self.carried.tracks, ctx.time().paused);
        let ear = match tracks.iter().any(|track| track.sound.position.is_some()) {
            true => Ear::find(ctx.world())?,
            false => Ear::default(),
        };
        for track in tracks.iter_mut() {
            track.running = false;
            if track.ended {
                continue;
            }
            match self.library.samples(ctx, &track.sound.asset, wait) {
                Samples::Decoding(_) => continue,
                Samples::Failed => track.ended = true,
                Samples::Ready(data) if track.looping => {
                    track.position %= data.duration().as_secs_f64()
                }
                Samples::Ready(data) => {
                    track.ended = track.position >= data.duration().as_secs_f64()
                }
            }
            track.running = !track.ended && (track.preview || !paused);
            track.mix = mix(
                &track.sound,
                &ear,
                self.buses.gain(&self.carried.faders, &track.sound.bus),
            );
        }
        Ok(())
    }

    fn give_voices(&mut self, ctx: &Context) {
        let Some(mixer) = &mut self.output.mixer else {
            return;
        };
        let audible = |track: &&Track| track.running && track.mix.gain > FAINTEST;
        let mut heard: Vec<&Track> = self.carried.tracks.iter().filter(audible).collect();
        heard.sort_by(|a, b| b.mix.gain.total_cmp(&a.mix.gain));
        heard.truncate(MAX_VOICES);
        let ids: HashSet<u64> = heard.iter().map(|track| track.id).collect();
        mixer.keep(|id| ids.contains(&id));
        for track in heard {
            if !mixer.adjust(track.id, track.mix)
                && let Samples::Ready(data) = self.library.samples(ctx, &track.sound.asset, false)
            {
                mixer.start(track.id, data, track.position, track.looping, track.mix);
            }
        }
    }
}

/// A join can write any number to a source, so each is brought into its range here.
fn mix(sound: &OneShot, ear: &Ear, bus: f32) -> Mix {
    let within = |value: f32, least: f32, most: f32| match value.is_nan() {
        true => least,
        false => value.clamp(least, most),
    };
    let (nearness, pan) = (sound.position).map_or((1.0, 0.0), |at| ear.hear(at, sound.range));
    Mix {
        gain: within(sound.volume, 0.0, MAX_VOLUME) * bus * nearness,
        pan,
        pitch: within(sound.pitch, *PITCHES.start(), *PITCHES.end()),
    }
}

impl Audio for Player {
    fn play(&mut self, ctx: &Context, sound: &OneShot) -> Result<()> {
        let outcome = self.start_one_shot(ctx, sound.clone());
        self.complain(outcome.map_err(|error| error.at(&sound.asset)))
    }

    fn set_volume(&mut self, _: &Context, bus: &str, volume: f32) -> Result<()> {
        let outcome = self.buses.set(&mut self.carried.faders, bus, volume);
        self.complain(outcome)
    }
}

impl Player {
    /// Logs a caller's mistake, unless it is the last one again.
    fn complain(&mut self, outcome: Result<()>) -> Result<()> {
        if let Err(error) = outcome
            && self.last_complaint.as_ref() != Some(&error)
        {
            keel::error!("{error}");
            self.last_complaint = Some(error);
        }
        Ok(())
    }
}
