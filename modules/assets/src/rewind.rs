//! What a timeline needs in order to run the past against the files as they are now.

use std::collections::BTreeMap;

use keel::prelude::*;
use keel::timeline::Source;

use crate::refresh::{REPLACE, Replacements};
use crate::{AssetStore, builtin};

impl Source for AssetStore {
    fn edition(&self, _: &Context) -> Result<u64> {
        Ok(self.library()?.catalog.edition)
    }

    fn versions(&self, _: &Context) -> Result<BTreeMap<String, u64>> {
        let library = self.library()?;
        let names = library
            .catalog
            .names
            .iter()
            .filter(|(name, _)| !builtin::is_named_by(name));
        Ok(names
            .map(|(name, known)| (name.clone(), known.latest))
            .collect())
    }

    fn catch_up(&self, ctx: &Context) -> Result<()> {
        let mut library = self.library()?;
        // A snapshot from another process names files that this one has not read.
        let pinned = library.pinned_names();
        library.read(ctx, pinned.iter().map(String::as_str))?;

        let replacements = Replacements::of(&library, library.catalog.names.keys());
        drop(library);
        match replacements.is_empty() {
            true => Ok(()),
            false => ctx.command(REPLACE, &replacements.to_value()).map(drop),
        }
    }
}
