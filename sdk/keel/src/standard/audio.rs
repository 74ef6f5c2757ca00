//! Sound. It is presentation: nothing here tells the simulation what is heard.

use glam::Vec3;

use crate::script::Api;
use crate::world::Component as _;
use crate::world::provider::ComponentSchema;
use crate::{Asset, Component, Context, Data, Entity, ErrorKind, Result, service};

/// Plays a sound from when it becomes active until the sound ends or the component stops. Restart
/// the component to play it again.
#[keel_macros::open]
#[derive(Component, Clone, Debug, PartialEq)]
#[keel(name = "audio_source", replicated, hosted, starts_in = "play")]
pub struct AudioSource {
    /// A WAV, Ogg Vorbis, FLAC or MP3 file.
    #[keel(holds = "sound")]
    pub asset: Asset,
    /// Multiplies the samples: 1 is as recorded, and 0 is silent.
    #[keel(live, default = 1.0, min = 0, max = 16)]
    pub volume: f32,
    /// Multiplies the speed: 2 is an octave higher and half as long.
    #[keel(live, default = 1.0, min = 0.01, max = 16)]
    pub pitch: f32,
    /// Whether it starts over at its end.
    pub looping: bool,
    /// The bus whose volume it follows: `effects`, `music`, or one of the `buses` in the settings.
    #[keel(live, default = String::from("effects"))]
    pub bus: String,
    /// If set, the sound comes from its entity and fades to nothing at this distance. Unset, it is
    /// the same everywhere, as music is.
    #[keel(live, min = 0, unit = "m")]
    pub range: Option<f32>,
}

/// Sounds are heard from this entity and not from the primary camera. Left and right stay those of
/// the picture.
#[keel_macros::open]
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[keel(name = "audio_listener")]
pub struct AudioListener {
    /// Of several listeners, the one with the highest priority hears, and of those the oldest.
    #[keel(live)]
    pub priority: i32,
}

/// A sound to play once. With neither `entity` nor `position`, it is the same everywhere.
#[keel_macros::open]
#[derive(Data, Clone, Debug, PartialEq)]
pub struct OneShot {
    /// A WAV, Ogg Vorbis, FLAC or MP3 file.
    #[keel(required, holds = "sound")]
    pub asset: Asset,
    /// Multiplies the samples: 1 is as recorded, and 0 is silent.
    #[keel(default = 1.0, min = 0, max = 16)]
    pub volume: f32,
    /// Multiplies the speed: 2 is an octave higher and half as long.
    #[keel(default = 1.0, min = 0.01, max = 16)]
    pub pitch: f32,
    /// The bus whose volume it follows.
    #[keel(default = String::from("effects"))]
    pub bus: String,
    /// What it comes from. It follows the entity, and plays on where that was despawned.
    pub entity: Option<Entity>,
    /// Where in the world it comes from, if not from an entity.
    #[keel(unit = "m")]
    pub position: Option<Vec3>,
    /// The distance at which a sound from an entity or a position has faded to nothing.
    #[keel(default = 30.0, min = 0, unit = "m")]
    pub range: f32,
}

impl OneShot {
    /// The sound as it was recorded, the same everywhere.
    pub fn new(asset: impl Into<Asset>) -> Self {
        Self {
            asset: asset.into(),
            ..Self::default()
        }
    }
}

/// Plays sounds. A bad file or an unknown bus is logged and is no error for the caller, so that a
/// step never depends on what could be heard.
#[service(name = "audio", version = 1)]
pub trait Audio {
    /// Plays a sound once. Steps that are run again for a rewind or a rollback play nothing.
    fn play(&mut self, ctx: &Context, sound: &OneShot) -> Result<()>;
    /// Sets the volume of a bus, or with `master` that of all sound. A rewind leaves it as it is.
    fn set_volume(&mut self, ctx: &Context, bus: &str, volume: f32) -> Result<()>;
}

/// Sound, for scripts.
impl Api<'_> {
    /// One-shots in full, and the volumes of buses. A dedicated server answers `Absent`.
    pub fn audio(&self) -> AudioClient<'_> {
        self.context().service::<dyn Audio>()
    }

    /// Plays a sound once, the same everywhere. Without an `audio` module it does nothing.
    pub fn play_sound(&self, asset: &str) -> Result<()> {
        self.play_one_shot(&OneShot::new(asset))
    }

    /// The same from the script's entity, fading to nothing at `range` metres.
    pub fn play_sound_here(&self, asset: &str, volume: f32, range: f32) -> Result<()> {
        self.play_one_shot(&OneShot {
            entity: Some(self.entity()),
            volume,
            range,
            ..OneShot::new(asset)
        })
    }

    fn play_one_shot(&self, sound: &OneShot) -> Result<()> {
        match self.audio().play(sound) {
            Err(error) if error.kind() == ErrorKind::Absent => Ok(()),
            outcome => outcome,
        }
    }
}

pub(super) fn schemas() -> Vec<ComponentSchema> {
    vec![AudioSource::schema(), AudioListener::schema()]
}
