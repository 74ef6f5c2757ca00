//! Finds, imports and keeps a project's assets, and follows their files while the game runs.
//!
//! It provides [`Assets`] and the `asset.*` commands, hosts every module's [`Importer`]s, supplies
//! the standard ones in the same way, and needs nothing.
#![forbid(unsafe_code)]

mod batch;
mod builtin;
mod cache;
mod catalog;
mod commands;
mod folder;
mod formats;
mod importers;
mod library;
mod locator;
mod memory;
mod pipeline;
mod refresh;
mod registry;
mod report;
mod rewind;
mod service;
mod sources;
mod spelling;

use std::cell::RefCell;

use keel::prelude::*;
use keel::standard::assets::{AssetChanged, Assets, Importer};
use keel::timeline::{Source, SourceInfo};

use crate::cache::Cache;
use crate::library::Library;
use crate::refresh::Refresh;

struct AssetStore {
    library: RefCell<Library>,
    refresh: RefCell<Refresh>,
}

impl Module for AssetStore {
    fn declare(module: &mut Declaration<Self>) {
        module.provides::<dyn Assets>();
        module.uses::<dyn Importer>();
        let edits = vec![refresh::REPLACE.to_owned()];
        module.extends::<dyn Source>(
            "assets",
            &SourceInfo {
                edits,
                ..Default::default()
            },
        );
        formats::declare(module);
        commands::declare(module);
        module.sends::<AssetChanged>();
        module.sends::<batch::Progress>();
        module.on(Self::notice);
        module.system(Phase::Ready, Self::review_importers);
        module.system(Phase::Input, Self::follow_disk);
        module.presentation_state(|store| &mut store.library.get_mut().catalog);
        module.encoded_state(
            2,
            |store, _| Ok(store.library()?.save()),
            |store, _, saved| store.library.get_mut().restore(saved),
        );
    }

    fn start(ctx: &Context) -> Result<Self> {
        let library = Library::new(ctx.project());
        let cache = Cache::of(&library.folder);
        ctx.spawn(move || cache.prune());
        Ok(Self {
            library: library.into(),
            refresh: RefCell::default(),
        })
    }
}

keel::module!(AssetStore, "assets");
