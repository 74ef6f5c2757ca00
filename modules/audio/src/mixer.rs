//! Voices: the sounds that kira is playing.

use std::collections::HashMap;
use std::convert::Infallible;

use keel::prelude::*;
use kira::backend::cpal::CpalBackend;
use kira::backend::{Backend, Renderer};
use kira::sound::PlaybackState;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Decibels, Panning, PlaybackRate, Tween};

pub const MAX_VOICES: usize = 128;
pub const CAPTURE_RATE: u32 = 48_000;

pub struct Mixer {
    engine: Engine,
    /// By the id of their tracks.
    voices: HashMap<u64, Voice>,
}

enum Engine {
    Device(Box<AudioManager<CpalBackend>>),
    Capture(Box<AudioManager<Capture>>),
}

struct Voice {
    handle: StaticSoundHandle,
    mix: Mix,
}

/// How a sound reaches the ear.
#[derive(Data, Clone, Copy, Default, PartialEq)]
pub struct Mix {
    pub gain: f32,
    /// From -1 (left) to 1.
    pub pan: f32,
    pub pitch: f32,
}

impl Mixer {
    pub fn device() -> Result<Self> {
        let manager = AudioManager::new(settings::<CpalBackend>()).map_err(Error::new)?;
        Ok(Self::new(Engine::Device(Box::new(manager))))
    }

    pub fn capture() -> Self {
        let Ok(manager) = AudioManager::new(settings::<Capture>());
        Self::new(Engine::Capture(Box::new(manager)))
    }

    fn new(engine: Engine) -> Self {
        let voices = HashMap::new();
        Self { engine, voices }
    }

    /// Where a track's voice is in its file, if it has one. Past the end, that is `f64::MAX`.
    pub fn position(&self, track: u64) -> Option<f64> {
        let handle = &self.voices.get(&track)?.handle;
        Some(match handle.state() {
            PlaybackState::Stopped => f64::MAX,
            _ => handle.position(),
        })
    }

    /// Changes a track's voice, and says whether it has one.
    pub fn adjust(&mut self, track: u64, mix: Mix) -> bool {
        let Some(voice) = self.voices.get_mut(&track) else {
            return false;
        };
        if std::mem::replace(&mut voice.mix, mix) != mix {
            let (handle, glide) = (&mut voice.handle, Tween::default());
            handle.set_volume(decibels(mix.gain), glide);
            handle.set_panning(Panning(mix.pan), glide);
            handle.set_playback_rate(PlaybackRate(mix.pitch.into()), glide);
        }
        true
    }

    /// Gives a track a voice. While too many others are still fading out, it gets none.
    pub fn start(
        &mut self,
        track: u64,
        data: &StaticSoundData,
        from: f64,
        looping: bool,
        mix: Mix,
    ) {
        let mut data = data.clone();
        data.settings = (data.settings.start_position(from))
            .volume(decibels(mix.gain))
            .panning(Panning(mix.pan))
            .playback_rate(PlaybackRate(mix.pitch.into()))
            // Starting partway would click.
            .fade_in_tween((from > 0.0).then(Tween::default));
        if looping {
            data.settings = data.settings.loop_region(..);
        }
        let started = match &mut self.engine {
            Engine::Device(manager) => manager.play(data),
            Engine::Capture(manager) => manager.play(data),
        };
        if let Ok(handle) = started {
            self.voices.insert(track, Voice { handle, mix });
        }
    }

    /// Fades out the voices of all other tracks.
    pub fn keep(&mut self, wanted: impl Fn(u64) -> bool) {
        for (_, mut voice) in self.voices.extract_if(|track, _| !wanted(*track)) {
            voice.handle.stop(Tween::default());
        }
    }

    /// The next samples of a capture, left and right in turn.
    pub fn render(&mut self, frames: usize) -> Option<Vec<f32>> {
        let Engine::Capture(manager) = &mut self.engine else {
            return None;
        };
        let renderer = manager.backend_mut().0.as_mut()?;
        let mut samples = vec![0.0; frames * 2];
        renderer.on_start_processing();
        renderer.process(&mut samples, 2);
        // This is where voices publish their positions.
        renderer.on_start_processing();
        Some(samples)
    }
}

impl Drop for Mixer {
    /// Kira's thread plays on for up to half a second, which a successor's would double.
    fn drop(&mut self) {
        self.keep(|_| false);
    }
}

fn decibels(gain: f32) -> Decibels {
    Decibels((20.0 * gain.log10()).max(Decibels::SILENCE.0))
}

fn settings<B: Backend<Settings: Default>>() -> AudioManagerSettings<B> {
    AudioManagerSettings {
        main_track_builder: MainTrackBuilder::new().sound_capacity(4 * MAX_VOICES),
        ..Default::default()
    }
}

/// A backend that mixes only when asked.
struct Capture(Option<Renderer>);

impl Backend for Capture {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> std::result::Result<(Self, u32), Infallible> {
        Ok((Self(None), CAPTURE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> std::result::Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}
