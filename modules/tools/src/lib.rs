//! Makes and checks projects: the commands behind `keel new` and `keel check`.
//!
//! It reaches the world and the assets through their commands alone.
#![forbid(unsafe_code)]

mod check;
mod new;
mod new_module;
mod scene_check;

use keel::prelude::*;

struct Tools;

impl Module for Tools {
    fn declare(module: &mut Declaration<Self>) {
        let doc = "Makes a project that runs at once, in a new or empty folder.";
        module.command(Command::effect("project.new", doc), new::make);
        let doc = "Makes a module's folder, with tests and a project to try it in.";
        module.command(Command::effect("module.new", doc), new_module::make);
        let doc = "Opens every scene in turn and loads every asset, and lists what is wrong.";
        module.command(Command::effect("project.check", doc), check::project);
    }

    fn start(_: &Context) -> Result<Self> {
        Ok(Self)
    }
}

keel::module!(Tools, "tools");
