//! Packs, installs and inspects add-ons: the commands behind `keel module`.
//!
//! Only packing loads an add-on's library. It uses `rust.unpack` for a crate that `keel new` made.
#![forbid(unsafe_code)]

mod archive;
mod cargo;
mod change;
mod contents;
mod folder;
mod inspect;
mod install;
mod interface;
mod library;
mod manifest;
mod names;
mod outcome;
mod pack;
mod remove;
mod system;

use keel::prelude::*;

struct Addons;

impl Module for Addons {
    fn declare(module: &mut Declaration<Self>) {
        let doc = "Builds a module, and packs it with its assets and licence as one archive.";
        module.command(Command::effect("addon.pack", doc), pack::pack);
        let doc = "Installs or upgrades an add-on in the project, running none of its code.";
        module.command(Command::effect("addon.install", doc), install::install);
        let doc = "Removes an add-on's files, but for those that were edited.";
        module.command(Command::effect("addon.remove", doc), remove::remove);
        let doc = "Lists the project's add-ons.";
        module.command(Command::query("addon.list", doc), inspect::list);
        let doc = "Checks an archive or an installed add-on and gives its manifest, running none of its code.";
        module.command(Command::query("addon.inspect", doc), inspect::inspect);
    }

    fn start(_: &Context) -> Result<Self> {
        Ok(Self)
    }
}

keel::module!(Addons, "addons");
