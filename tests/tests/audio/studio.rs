//! A game whose sound is captured, the sounds that it plays, and measures of what comes out.

use std::f64::consts::TAU;
use std::ops::{Deref, DerefMut};

use keel_tests::{Game, Project, Value, json};

pub const RATE: usize = 48_000;
pub const CAPTURE: &str = "audio: {settings: {output: capture}}";

/// A WAV file of 32-bit floats, with the channels' samples in turn.
pub fn wav(rate: u32, channels: u16, samples: impl IntoIterator<Item = f32>) -> Vec<u8> {
    let data: Vec<u8> = samples.into_iter().flat_map(f32::to_le_bytes).collect();
    wav_of(3, 32, rate, channels, &data)
}

pub fn wav_of(format: u16, bits: u16, rate: u32, channels: u16, data: &[u8]) -> Vec<u8> {
    let (size, block) = (data.len() as u32, channels * bits / 8);
    let parts: [&[u8]; 13] = [
        b"RIFF",
        &(size + 36).to_le_bytes(),
        b"WAVEfmt ",
        &16_u32.to_le_bytes(),
        &format.to_le_bytes(),
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(block)).to_le_bytes(),
        &block.to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &size.to_le_bytes(),
        data,
    ];
    parts.concat()
}

/// A sine of amplitude 0.5.
pub fn tone(hertz: f64, seconds: f64) -> Vec<f32> {
    let sample = |at: usize| (TAU * hertz * at as f64 / RATE as f64).sin() as f32 * 0.5;
    (0..(seconds * RATE as f64) as usize).map(sample).collect()
}

/// A project with three sounds. `tone.wav` is 0.2 s at 500 Hz. `level.wav` stays at 0.5 for 4 s, so a sample
/// tells its gain. `ramp.wav` climbs by 0.01 a second for 60 s, so a sample tells its time.
pub fn project(modules: &[&str]) -> Project {
    let project = Project::with_modules(&[&["assets", "world"], modules].concat());
    project.write("tone.wav", wav(48_000, 1, tone(500.0, 0.2)));
    project.write("level.wav", wav(1000, 1, [0.5; 4000]));
    project.write(
        "ramp.wav",
        wav(1000, 1, (0..60_000).map(|at| at as f32 / 100_000.0)),
    );
    project
}

pub struct Studio {
    pub game: Game,
    pub project: Project,
}

pub struct Heard {
    pub left: Vec<f64>,
    pub right: Vec<f64>,
}

impl Studio {
    /// Paused.
    pub fn with(modules: &[&str]) -> Self {
        let project = project(modules);
        let game = project.launch();
        Self { game, project }
    }

    pub fn running() -> Self {
        let mut studio = Self::with(&[CAPTURE]);
        studio.pause(false);
        studio
    }

    pub fn pause(&mut self, paused: bool) {
        self.call("kernel.pause", json!({"paused": paused}));
    }

    pub fn play(&mut self, sound: Value) {
        self.call("audio.play", sound);
    }

    pub fn render(&mut self, seconds: f64) -> Heard {
        let rendered = self.call("audio.render", json!({"seconds": seconds}));
        let side = |name: &str| {
            let samples = rendered[name].as_array().unwrap().iter();
            samples.map(|sample| sample.as_f64().unwrap()).collect()
        };
        Heard {
            left: side("left"),
            right: side("right"),
        }
    }

    /// The left and right sample, once fades have ended.
    pub fn settled(&mut self) -> [f64; 2] {
        let heard = self.render(0.03);
        [heard.left, heard.right].map(|side| *side.last().unwrap())
    }

    /// Where `ramp.wav` was before this call, in seconds.
    pub fn ramp_time(&mut self) -> f64 {
        self.settled()[0] * 100.0 - 0.03
    }

    pub fn sounds(&mut self) -> Vec<Value> {
        let status = self.call("audio.status", json!({}));
        status["sounds"].as_array().unwrap().clone()
    }
}

impl Deref for Studio {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl DerefMut for Studio {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}

/// The amplitude of one frequency.
pub fn amplitude(samples: &[f64], hertz: f64) -> f64 {
    let (mut sine, mut cosine) = (0.0, 0.0);
    for (at, sample) in samples.iter().enumerate() {
        let phase = TAU * hertz * at as f64 / RATE as f64;
        sine += sample * phase.sin();
        cosine += sample * phase.cos();
    }
    2.0 * f64::hypot(sine, cosine) / samples.len() as f64
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not {expected}"
    );
}
