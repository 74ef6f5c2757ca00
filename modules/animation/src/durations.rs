//! How long each clip of each model is.

use std::collections::{BTreeMap, BTreeSet};

use keel::prelude::*;
use keel::standard::assets::{Assets, Model, Skeleton};
use keel::{unknown_name, warn};

#[derive(Default)]
pub struct Durations {
    /// The assets' revision when the models were last checked.
    revision: u64,
    models: BTreeMap<Asset, Clips>,
}

#[derive(Default)]
pub struct Clips {
    /// The model and its skeleton, with the versions that were read.
    sources: Vec<Asset>,
    versions: Vec<u64>,
    seconds: BTreeMap<String, f32>,
    /// The unknown names that have been reported.
    reported: BTreeSet<String>,
}

impl Durations {
    /// Forgets the models that have changed.
    pub fn refresh(&mut self, ctx: &Context) -> Result<()> {
        let assets = ctx.service::<dyn Assets>();
        let revision = assets.revision()?;
        if std::mem::replace(&mut self.revision, revision) != revision {
            let is_current =
                |old: &Clips| assets.versions(&old.sources).as_ref() == Ok(&old.versions);
            self.models.retain(|_, clips| is_current(clips));
        }
        Ok(())
    }

    pub fn of(&mut self, ctx: &Context, model: &Asset) -> &mut Clips {
        let entry = self.models.entry(model.clone());
        entry.or_insert_with(|| Clips::read(ctx, model))
    }
}

impl Clips {
    /// A model that cannot be loaded has none, and `assets` reports why.
    fn read(ctx: &Context, model: &Asset) -> Self {
        let assets = ctx.service::<dyn Assets>();
        let skeleton = assets.get::<Model>(model).unwrap_or_default().skeleton;
        let clips = assets.get::<Skeleton>(&skeleton).unwrap_or_default().clips;
        let sources = vec![model.clone(), skeleton];
        Self {
            versions: assets.versions(&sources).unwrap_or_default(),
            sources,
            seconds: clips.into_iter().map(|c| (c.name, c.duration)).collect(),
            reported: BTreeSet::new(),
        }
    }

    pub fn get(&self, clip: &str) -> Option<f32> {
        self.seconds.get(clip).copied()
    }

    /// Warns once of a name that the model lacks.
    pub fn check(&mut self, clip: &str) {
        let is_loaded = self.versions.first().is_some_and(|version| *version != 0);
        let is_unknown = is_loaded && !clip.is_empty() && self.get(clip).is_none();
        if is_unknown && self.reported.insert(clip.to_owned()) {
            let known = self.seconds.keys().map(String::as_str);
            let cause = match self.seconds.is_empty() {
                true => format!("it has no clips, so `{clip}` cannot play"),
                false => unknown_name("clip", clip, known),
            };
            warn!("{}: {cause}", self.sources[0]);
        }
    }
}
