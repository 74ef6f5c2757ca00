//! The decoded samples of the sounds in use.

use std::collections::HashMap;

use keel::Job;
use keel::prelude::*;
use keel::standard::assets::Assets;
use kira::Frame;
use kira::sound::static_sound::StaticSoundData;

use crate::file::Sound;

/// A smaller file is decoded on the spot, so that an effect is heard in the frame that asks for it.
const QUICK_BYTES: usize = 128 << 10;
/// Above this, the samples that no track uses are dropped.
const KEPT_BYTES: usize = 256 << 20;

#[derive(Default)]
pub struct Library {
    entries: HashMap<Asset, Entry>,
    revision: u64,
}

struct Entry {
    version: u64,
    samples: Samples,
    /// Whether a track has asked for it since the last frame.
    used: bool,
}

pub enum Samples {
    Decoding(Job<Result<StaticSoundData>>),
    Ready(Box<StaticSoundData>),
    /// The cause has been logged.
    Failed,
}

impl Library {
    /// Once a frame: forgets files that have changed, and what there is no room for.
    pub fn tidy(&mut self, ctx: &Context) -> Result<()> {
        let assets = ctx.service::<dyn Assets>();
        let revision = assets.revision()?;
        if std::mem::replace(&mut self.revision, revision) != revision {
            let names: Vec<Asset> = self.entries.keys().cloned().collect();
            for (name, version) in names.iter().zip(assets.versions(&names)?) {
                if self.entries[name].version != version {
                    self.entries.remove(name);
                }
            }
        }
        let crowded = self.entries.values().map(Entry::bytes).sum::<usize>() > KEPT_BYTES;
        (self.entries)
            .retain(|_, entry| std::mem::take(&mut entry.used) || !crowded || entry.bytes() == 0);
        Ok(())
    }

    /// With `wait`, the answer is never [`Samples::Decoding`].
    pub fn samples(&mut self, ctx: &Context, asset: &Asset, wait: bool) -> &Samples {
        if !self.entries.contains_key(asset) {
            self.entries.insert(asset.clone(), Entry::load(ctx, asset));
        }
        let entry = self.entries.get_mut(asset).expect("just added");
        entry.used = true;
        let decoded = |outcome: Result<Result<StaticSoundData>>| {
            Samples::from(outcome.flatten().map_err(|error| error.at(asset)))
        };
        entry.samples = match std::mem::replace(&mut entry.samples, Samples::Failed) {
            Samples::Decoding(job) if wait => decoded(job.wait()),
            Samples::Decoding(mut job) => job.poll().map_or(Samples::Decoding(job), decoded),
            settled => settled,
        };
        &entry.samples
    }
}

impl Entry {
    fn load(ctx: &Context, asset: &Asset) -> Self {
        let assets = ctx.service::<dyn Assets>();
        let versions = assets.versions(std::slice::from_ref(asset));
        let version = versions.unwrap_or_default().pop().unwrap_or(0);
        let samples = match assets.get::<Sound>(asset) {
            Ok(sound) if sound.bytes.len() > QUICK_BYTES => {
                Samples::Decoding(ctx.spawn(move || sound.samples()))
            }
            Ok(sound) => sound.samples().map_err(|error| error.at(asset)).into(),
            // `assets` has said why it cannot be loaded.
            Err(_) if version == 0 => Samples::Failed,
            Err(error) => Samples::from(Err(error)),
        };
        Self {
            version,
            samples,
            used: true,
        }
    }

    fn bytes(&self) -> usize {
        match &self.samples {
            Samples::Ready(data) => data.frames.len() * size_of::<Frame>(),
            _ => 0,
        }
    }
}

impl From<Result<StaticSoundData>> for Samples {
    fn from(outcome: Result<StaticSoundData>) -> Self {
        match outcome {
            Ok(data) => Self::Ready(Box::new(data)),
            Err(error) => {
                keel::error!("a sound cannot be played: {error}");
                Self::Failed
            }
        }
    }
}
