//! The code and files that the simulation runs with. No rewind takes them back.

use std::collections::{BTreeMap, BTreeSet};

use keel::Extension;
use keel::prelude::*;
use keel::timeline::{Build, ComponentDigest, Digest, Input, Source, SourceInfo};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// The running modules, as of the last swap.
pub struct Sources {
    builds: Vec<Build>,
    /// A hash of the builds, and of the length of a step.
    code: u64,
    sources: Vec<Extension>,
    edits: BTreeSet<String>,
    digests: Vec<Extension>,
}

/// What made a take.
#[derive(Data, Clone, Default)]
pub struct Makings {
    pub step_rate: u32,
    builds: Vec<Build>,
    files: BTreeMap<String, u64>,
}

impl Sources {
    pub fn survey(ctx: &Context) -> Result<Self> {
        let (mut builds, own) = (ctx.builds()?, ctx.launch()?.module);
        builds.retain(|build| build.module != own);
        let sources = ctx.extensions::<dyn Source>()?;
        let infos = (sources.iter()).flat_map(|source| SourceInfo::from_value(&source.info));
        Ok(Self {
            code: xxh3_64(&builds.to_bytes()) ^ u64::from(step_rate(ctx)),
            edits: infos.flat_map(|info| info.edits).collect(),
            digests: ctx.extensions::<dyn Digest>()?,
            builds,
            sources,
        })
    }

    /// Stands for all of it, and is never zero. A source that has been parked counts as changed.
    pub fn edition(&self, ctx: &Context) -> u64 {
        let editions =
            (self.sources.iter()).map(|source| ctx.extension::<dyn Source>(source.id).edition());
        let mix = |hash, edition: Result<u64>| xxh3_64_with_seed(&edition.ok().to_bytes(), hash);
        editions.fold(self.code, mix) | 1
    }

    /// Whether an input is the arrival of a changed file.
    pub fn brought(&self, input: &Input) -> bool {
        self.edits.contains(&input.command)
    }

    /// Whether a module's state says which files it has read so far, or is the world itself.
    pub fn includes(&self, module: &str) -> bool {
        let world = self.digests.iter().filter(|digest| digest.name == "world");
        (self.sources.iter().chain(world)).any(|extension| extension.module == module)
    }

    pub fn catch_up(&self, ctx: &Context) -> Result<()> {
        let running = ctx.extensions::<dyn Source>()?;
        (running.iter()).try_for_each(|source| ctx.extension::<dyn Source>(source.id).catch_up())
    }

    pub fn digests(&self, ctx: &Context) -> Result<Vec<ComponentDigest>> {
        let mut all = Vec::new();
        for provider in &self.digests {
            match ctx.extension::<dyn Digest>(provider.id).digest() {
                Err(parked) if parked.kind() == ErrorKind::Absent => {}
                digests => all.append(&mut digests?),
            }
        }
        Ok(all)
    }

    pub fn makings(&self, ctx: &Context) -> Makings {
        let versions =
            (self.sources.iter()).flat_map(|s| ctx.extension::<dyn Source>(s.id).versions());
        Makings {
            step_rate: step_rate(ctx),
            builds: self.builds.clone(),
            files: versions.flatten().collect(),
        }
    }
}

fn step_rate(ctx: &Context) -> u32 {
    ctx.time().dt.recip().round() as u32
}

impl Makings {
    /// A sentence for each thing that is not as it was. A file counts once both have read it.
    pub fn differences(&self, now: &Self) -> Vec<String> {
        let named = |makings: &Self, module: &str| {
            makings
                .builds
                .iter()
                .find(|build| build.module == module)
                .cloned()
        };
        let mut all = Vec::new();
        if self.step_rate != now.step_rate {
            all.push(format!(
                "the step rate has gone from {} to {}",
                self.step_rate, now.step_rate
            ));
        }
        let mut rebuilt = Vec::new();
        for then in self.builds.iter().filter(|build| build.simulates) {
            let how = match named(now, &then.module) {
                None => "has been removed or parked",
                Some(now) if now.code != then.code => {
                    rebuilt.push(format!("`{}`", then.module));
                    continue;
                }
                Some(now) if now.settings != then.settings => "has other settings",
                Some(_) => continue,
            };
            all.push(format!("the module `{}` {how}", then.module));
        }
        // On another machine, that is every one of them.
        match &rebuilt[..] {
            [] => {}
            [one] => all.push(format!("the module {one} has been rebuilt")),
            many => all.push(format!("the modules {} have been rebuilt", many.join(", "))),
        }
        let added =
            (now.builds.iter()).filter(|now| now.simulates && named(self, &now.module).is_none());
        all.extend(added.map(|build| format!("the module `{}` has been added", build.module)));
        for (name, then) in &self.files {
            match now.files.get(name) {
                Some(0) if *then != 0 => all.push(format!("{name} cannot be loaded")),
                Some(now) if now != then => all.push(format!("{name} has changed")),
                _ => {}
            }
        }
        all
    }
}
