//! Follows the disk while the game runs. Changed files are imported in the background, and their
//! new versions reach the simulation together, as one journaled edit.

use std::collections::BTreeSet;
use std::path::Path;

use keel::standard::assets::AssetChanged;
use keel::{Asset, Context, Data, FileChanged, Result, Ticket};

use crate::batch::Progress;
use crate::catalog::{Catalog, Name};
use crate::importers::Importers;
use crate::library::{Library, Loading};
use crate::spelling::folded;
use crate::{AssetStore, registry, report};

pub const REPLACE: &str = "asset.replace";

#[derive(Data, Clone, Default)]
pub struct Replacements {
    /// The assets to change.
    versions: Vec<Replacement>,
}

#[derive(Data, Clone, Default)]
struct Replacement {
    /// The asset, spelt as it was asked for.
    asset: Asset,
    /// The hash of its new content.
    version: u64,
}

impl Replacements {
    /// For those of the names that the simulation sees in another version than the disk last gave.
    pub fn of<'a>(library: &Library, names: impl Iterator<Item = &'a String>) -> Self {
        let versions = names.filter_map(|name| {
            let version = library.catalog.names.get(name)?.latest;
            let asset =
                (version != 0 && version != library.version(name)).then(|| Asset(name.clone()))?;
            Some(Replacement { asset, version })
        });
        let versions = versions.collect();
        Self { versions }
    }

    pub fn is_empty(&self) -> bool {
        self.versions.is_empty()
    }
}

/// A command that waits for the disk to be read again: one asset, or else all.
pub struct Request {
    pub ticket: Ticket,
    pub asset: Option<String>,
}

#[derive(Default)]
pub struct Refresh {
    pub waiting: Vec<Request>,
    /// The requests that the round answers.
    serving: Vec<Request>,
    round: Option<Round>,
}

/// One pass over what had changed or been asked for when it began.
struct Round {
    loading: Loading,
    /// Names that get the disk's version even if it is the one that a rewind has undone.
    forced: BTreeSet<String>,
    /// How many of the catalog's changed paths it deals with.
    changes: usize,
}

impl Refresh {
    pub fn progress(&self) -> Progress {
        let round = self.round.as_ref();
        round.map_or_else(Progress::default, |r| r.loading.batch.progress.clone())
    }

    /// Gives a round once it has ended.
    fn advance(&mut self, ctx: &Context, library: &mut Library) -> Result<Option<Round>> {
        let mut round = match self.round.take() {
            Some(round) => round,
            None if self.waiting.is_empty() && library.catalog.changed.is_empty() => {
                return Ok(None);
            }
            None => {
                self.serving.append(&mut self.waiting);
                Round::begin(ctx, library, &self.serving)?
            }
        };
        round.loading.batch.advance(ctx, false)?;
        if round.loading.batch.has_ended() {
            return Ok(Some(round));
        }
        self.round = Some(round);
        Ok(None)
    }
}

impl Round {
    fn begin(ctx: &Context, library: &mut Library, requests: &[Request]) -> Result<Self> {
        let everything = requests.iter().any(|request| request.asset.is_none());
        if everything {
            library.registry.take();
        }
        let catalog = &library.catalog;
        let asked = requests.iter().filter_map(|r| r.asset.as_deref());
        let locator = library.locator();
        let asked_files = asked.clone().filter_map(|name| locator.locate(name).ok());
        let mut stale: BTreeSet<String> = asked_files.map(|place| place.file).collect();
        stale.extend(catalog.files.keys().filter(|_| everything).cloned());
        let leading_to = |files: &BTreeSet<String>, name: &Name| {
            name.place.as_ref().is_none_or(|p| files.contains(&p.file))
        };
        let forced = catalog
            .names
            .iter()
            .filter(|(_, name)| (everything || name.place.is_some()) && leading_to(&stale, name));
        let forced = forced.map(|(name, _)| &**name).chain(asked);
        let forced: BTreeSet<String> = forced.map(str::to_owned).collect();
        stale.extend(changed_files(catalog));
        // Any change may be the file or the registry entry that a stray name was waiting for.
        let unsure = catalog.names.iter().filter(|(spelling, name)| {
            let is_plain = name.place.as_ref().is_some_and(|p| p.file == **spelling);
            !is_plain || leading_to(&stale, name)
        });
        let names: Vec<String> = unsure.map(|(name, _)| name.clone()).collect();
        let names = names.iter().chain(&forced).map(String::as_str).collect();
        let changes = catalog.changed.len();
        Ok(Self {
            loading: library.begin(ctx, names, &stale)?,
            forced,
            changes,
        })
    }

    fn end(self, library: &mut Library) -> Replacements {
        library.catalog.changed.drain(..self.changes);
        let renewed = library.end(self.loading);
        let replacements = Replacements::of(library, renewed.union(&self.forced));
        library.trim();
        replacements
    }
}

/// The imported files that a changed path is, holds, or is part of.
fn changed_files(catalog: &Catalog) -> impl Iterator<Item = String> {
    let changed: BTreeSet<String> = catalog.changed.iter().map(|p| folded(p)).collect();
    let is_changed = move |path: &String| {
        let path = folded(path);
        let mut ancestors = Path::new(&path).ancestors().filter_map(Path::to_str);
        ancestors.any(|ancestor| changed.contains(ancestor))
    };
    let files = catalog
        .files
        .iter()
        .filter(move |(path, file)| is_changed(path) || file.record.inputs.keys().any(&is_changed));
    files.map(|(path, _)| path.clone())
}

impl AssetStore {
    pub(crate) fn notice(&self, _: &Context, change: FileChanged) -> Result<()> {
        let mut library = self.library()?;
        let path = library.folder.relative(Path::new(&change.path));
        match path.split('/').next() {
            Some(".keel" | ".git") => return Ok(()),
            Some(registry::FOLDER) => _ = library.registry.take(),
            _ => {}
        }
        library.catalog.changed.push(path);
        Ok(())
    }

    /// After a swap: a file whose importer came, went or has a new version counts as changed.
    pub(crate) fn review_importers(&self, ctx: &Context) -> Result<()> {
        let (importers, mut library) = (Importers::running(ctx)?, self.library()?);
        library.resume_watching(ctx);
        let Catalog { files, changed, .. } = &mut library.catalog;
        let outdated = files.iter().filter(|(path, file)| {
            importers.of(path).map_or("", |found| &found.stamp) != file.record.importer
        });
        changed.extend(outdated.map(|(path, _)| path.clone()));
        Ok(())
    }

    pub(crate) fn follow_disk(&self, ctx: &Context) -> Result<()> {
        let mut library = self.library()?;
        let advanced = self.refresh.borrow_mut().advance(ctx, &mut library);
        let Some(round) = advanced.transpose() else {
            return Ok(());
        };
        let replacements = round.map(|round| round.end(&mut library));
        drop(library);
        let replaced = replacements.and_then(|new| match new.is_empty() {
            true => Ok(()),
            false => ctx.command(REPLACE, &new.to_value()).map(drop),
        });
        let requests = std::mem::take(&mut self.refresh.borrow_mut().serving);
        for request in requests {
            let answer = replaced.clone().and_then(|()| match &request.asset {
                Some(name) => report::imported(ctx, &mut *self.library()?, name),
                None => Ok(().to_value()),
            });
            ctx.finish(request.ticket, answer)?;
        }
        replaced
    }

    pub(crate) fn replace(&self, ctx: &Context, replacements: Replacements) -> Result<()> {
        let versions = replacements.versions.iter();
        let versions = versions.map(|new| (new.asset.0.clone(), new.version));
        self.library()?.pin(versions);
        let mut assets = replacements.versions.into_iter().map(|new| new.asset);
        assets.try_for_each(|asset| {
            ctx.send(&AssetChanged {
                asset,
                ..Default::default()
            })
        })
    }
}
