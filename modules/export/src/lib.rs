//! Writes a game that a player can run: the commands behind `keel export` and the editor's dialog.
//!
//! An export plays the project in another process to learn what it uses, copies that, and plays the
//! copy to see that it is the same game. It reaches other modules through their commands alone.
#![forbid(unsafe_code)]

mod choices;
mod commands;
mod config;
mod contents;
mod crates;
mod destination;
mod export;
mod files;
mod licences;
mod mentions;
mod modules;
mod platform;
mod progress;
mod project;
mod survey;
mod trial;

use keel::prelude::*;

use commands::Exporter;

impl Module for Exporter {
    fn declare(module: &mut Declaration<Self>) {
        commands::declare(module);
    }

    fn start(_: &Context) -> Result<Self> {
        Ok(Self::default())
    }

    fn stop(&mut self, _: &Context) {
        self.abandon();
    }
}

keel::module!(Exporter, "export");
