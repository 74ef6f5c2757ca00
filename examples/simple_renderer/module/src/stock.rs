//! The assets that have been drawn, kept until any asset changes.

use std::collections::HashMap;
use std::rc::Rc;

use keel::prelude::*;
use keel::standard::assets::{AssetData, Assets, Material, Model, Texture};

#[derive(Default)]
pub struct Stock {
    revision: u64,
    pub models: Shelf<Model>,
    pub materials: Shelf<Material>,
    pub textures: Shelf<Texture>,
}

#[derive(Default)]
pub struct Shelf<T>(HashMap<Asset, Option<Rc<T>>>);

impl Stock {
    pub fn refresh(&mut self, ctx: &Context) -> Result<()> {
        let revision = ctx.service::<dyn Assets>().revision()?;
        if revision != self.revision {
            *self = Self {
                revision,
                ..Self::default()
            };
        }
        Ok(())
    }
}

impl<T: AssetData> Shelf<T> {
    /// An asset, unless it is unset or cannot be loaded.
    pub fn get(&mut self, ctx: &Context, asset: &Asset) -> Option<Rc<T>> {
        if *asset == Asset::default() {
            return None;
        }
        let load = || {
            let loaded = ctx.service::<dyn Assets>().get(asset);
            loaded
                .inspect_err(|error| keel::warn!("{error}"))
                .ok()
                .map(Rc::new)
        };
        self.0.entry(asset.clone()).or_insert_with(load).clone()
    }
}
