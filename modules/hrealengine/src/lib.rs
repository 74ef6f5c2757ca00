//! Turns HRealEngine's projects, scenes and behavior trees into Keel projects: the command behind
//! `keel import hrealengine`. It needs no other module.
#![forbid(unsafe_code)]

/// A [`Value`] that maps each name to any [`Data`].
macro_rules! fields {
    ($($name:ident: $value:expr),* $(,)?) => {
        Value::map([$((stringify!($name), Data::to_value(&$value))),*])
    };
}

mod conversion;
mod destination;
mod dialect;
mod entry;
mod material;
mod mesh;
mod naming;
mod report;
mod scene;
mod source;
mod tree;

use keel::prelude::*;

struct HRealEngine;

impl Module for HRealEngine {
    fn declare(module: &mut Declaration<Self>) {
        let doc = "Makes a Keel project of an HRealEngine project, scene or behavior tree.";
        module.command(Command::effect("import.hrealengine", doc), conversion::run);
    }

    fn start(_: &Context) -> Result<Self> {
        Ok(Self)
    }
}

keel::module!(HRealEngine, "hrealengine");
