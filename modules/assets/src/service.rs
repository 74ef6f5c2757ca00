//! The `assets` service.

use std::cell::RefMut;
use std::slice;

use keel::prelude::*;
use keel::standard::assets::{AssetChanged, Assets, Imported};

use crate::AssetStore;
use crate::library::Library;

impl AssetStore {
    pub(crate) fn library(&self) -> Result<RefMut<'_, Library>> {
        let busy = |_| {
            Error::of(
                ErrorKind::Busy,
                "an importer cannot call the `assets` module",
            )
        };
        self.library.try_borrow_mut().map_err(busy)
    }

    fn loaded(&self, ctx: &Context, assets: &[Asset]) -> Result<RefMut<'_, Library>> {
        let mut library = self.library()?;
        library.load(ctx, assets)?;
        Ok(library)
    }
}

impl Assets for AssetStore {
    fn load(&self, ctx: &Context, assets: &[Asset]) -> Result<Vec<Option<String>>> {
        let library = self.loaded(ctx, assets)?;
        let faults = assets.iter().map(|Asset(name)| {
            let fault = library.content(name).err().filter(|_| !name.is_empty());
            fault.map(|error| error.to_string())
        });
        Ok(faults.collect())
    }

    fn data(&self, ctx: &Context, asset: &Asset) -> Result<Imported> {
        let library = self.loaded(ctx, slice::from_ref(asset))?;
        library.content(&asset.0).cloned()
    }

    fn revision(&self, _: &Context) -> Result<u64> {
        Ok(self.library()?.revision())
    }

    fn versions(&self, ctx: &Context, assets: &[Asset]) -> Result<Vec<u64>> {
        let library = self.loaded(ctx, assets)?;
        Ok(assets.iter().map(|a| library.version(&a.0)).collect())
    }

    fn store(&self, ctx: &Context, asset: &Asset, content: Option<Imported>) -> Result<()> {
        if self.library()?.store(ctx, &asset.0, content)? {
            let asset = asset.clone();
            ctx.send(&AssetChanged {
                asset,
                ..Default::default()
            })?;
        }
        Ok(())
    }
}
