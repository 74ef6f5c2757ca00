//! Buses: named groups of sounds that share a volume.

use std::collections::BTreeMap;

use keel::prelude::*;
use keel::unknown_name;

/// The bus whose volume multiplies that of all the others.
const MASTER: &str = "master";
pub const MAX_VOLUME: f32 = 16.0;

/// Each bus with the volume that the settings give it.
pub struct Buses(BTreeMap<String, f32>);

/// The volumes that were set while running.
#[derive(Data, Clone, Default)]
pub struct Faders {
    moved: BTreeMap<String, Fader>,
}

#[derive(Data, Clone, Default)]
struct Fader {
    volume: f32,
    /// The setting that it overrides. Editing that one takes effect over the fader.
    setting: f32,
}

impl Buses {
    pub fn new(mut volumes: BTreeMap<String, f32>) -> Result<Self> {
        for (name, volume) in &volumes {
            check_volume(*volume).map_err(|e| e.at(format_args!("settings.buses.{name}")))?;
        }
        for name in [MASTER, "effects", "music"] {
            volumes.entry(name.to_owned()).or_insert(1.0);
        }
        Ok(Self(volumes))
    }

    pub fn setting(&self, bus: &str) -> Result<f32> {
        self.0.get(bus).copied().ok_or_else(|| {
            let unknown = unknown_name("bus", bus, self.0.keys().map(String::as_str));
            Error::invalid(format_args!(
                "{unknown} (they are named in the config, in the `buses` of `audio`)"
            ))
        })
    }

    pub fn set(&self, faders: &mut Faders, bus: &str, volume: f32) -> Result<()> {
        let setting = self.setting(bus)?;
        check_volume(volume).map_err(|error| error.at(bus))?;
        let fader = Fader { volume, setting };
        faders.moved.insert(bus.to_owned(), fader);
        Ok(())
    }

    pub fn volumes(&self, faders: &Faders) -> BTreeMap<String, f32> {
        let names = self.0.keys();
        names
            .map(|bus| (bus.clone(), self.volume(faders, bus)))
            .collect()
    }

    /// What the sounds on a bus are multiplied by.
    pub fn gain(&self, faders: &Faders, bus: &str) -> f32 {
        match bus {
            MASTER => self.volume(faders, MASTER),
            _ => self.volume(faders, MASTER) * self.volume(faders, bus),
        }
    }

    /// Drops the faders whose setting has been edited.
    pub fn follow_settings(&self, faders: &mut Faders) {
        (faders.moved).retain(|bus, fader| self.0.get(bus) == Some(&fader.setting));
    }

    fn volume(&self, faders: &Faders, bus: &str) -> f32 {
        let moved = faders.moved.get(bus).map(|fader| fader.volume);
        moved.or_else(|| self.0.get(bus).copied()).unwrap_or(1.0)
    }
}

pub fn check_volume(volume: f32) -> Result<()> {
    match (0.0..=MAX_VOLUME).contains(&volume) {
        true => Ok(()),
        false => Err(Error::invalid(format_args!(
            "a volume is from 0 to {MAX_VOLUME}, where 1 is as recorded, and this is {volume}"
        ))),
    }
}
