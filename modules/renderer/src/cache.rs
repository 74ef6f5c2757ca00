//! Things made from assets, each kept while it is drawn and its asset stays the same.

use std::collections::BTreeMap;

use keel::standard::assets::{AssetData, Assets};
use keel::{Asset, Context, Result};

/// What has not been drawn for this many pictures gives its memory back.
const IDLE_PICTURES: u32 = 600;

pub struct Cache<T>(BTreeMap<Asset, Entry<T>>);

struct Entry<T> {
    /// Unset if it could not be made, so that it is tried and reported only once.
    made: Option<T>,
    version: u64,
    idle: u32,
}

impl<T: Clone> Cache<T> {
    pub fn new() -> Self {
        Self(BTreeMap::new())
    }

    pub fn get<A: AssetData>(
        &mut self,
        ctx: &Context,
        asset: &Asset,
        make: impl FnOnce(A) -> Result<T>,
    ) -> Option<T> {
        let entry = self.0.entry(asset.clone()).or_insert_with(|| {
            let assets = ctx.service::<dyn Assets>();
            let made = (assets.get(asset)).and_then(|data| make(data).map_err(|e| e.at(asset)));
            let versions = assets.versions(std::slice::from_ref(asset));
            let version = versions.unwrap_or_default().pop().unwrap_or(0);
            // `assets` itself reports those that it cannot load.
            if let (Err(error), 1..) = (&made, version) {
                keel::warn!("drawing a placeholder: {error}");
            }
            Entry {
                made: made.ok(),
                version,
                idle: 0,
            }
        });
        entry.idle = 0;
        entry.made.clone()
    }

    /// Counts one picture.
    pub fn drop_idle(&mut self) {
        self.0.retain(|_, entry| {
            entry.idle += 1;
            entry.idle <= IDLE_PICTURES
        });
    }

    pub fn drop_changed(&mut self, ctx: &Context) -> Result<()> {
        let assets: Vec<Asset> = self.0.keys().cloned().collect();
        let mut versions = ctx.service::<dyn Assets>().versions(&assets)?.into_iter();
        (self.0).retain(|_, entry| versions.next() == Some(entry.version));
        Ok(())
    }
}
