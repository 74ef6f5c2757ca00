//! Builds a project's Rust scripts with cargo, in the background, whenever one is saved. The kernel
//! sees the new library and swaps it in.
//!
//! Provides the `rust.*` commands, and reports to `scripting` where that runs. It does nothing
//! unless the project's `Cargo.toml` has a `[package.metadata.keel]` table.
#![forbid(unsafe_code)]

mod builder;
mod cargo;
mod sdk;
mod statics;

use keel::prelude::*;
use keel::script::Scripting;

use builder::Builder;

impl Module for Builder {
    fn declare(module: &mut Declaration<Self>) {
        module.uses::<dyn Scripting>();
        module.system(Phase::Ready, Self::ready);
        module.system(Phase::Frame, Self::advance);
        module.on(Self::file_changed);
        let doc = "Builds the project's Rust scripts, and answers when the library is in place.";
        module.command_later(Command::effect("rust.build", doc), Self::build);
        let doc = "Writes the SDK to `.keel/engine`, where a Cargo.toml from `keel new` looks.";
        module.command(Command::effect("rust.unpack", doc), sdk::unpack_command);
    }

    fn start(_: &Context) -> Result<Self> {
        Ok(Self::default())
    }
}

keel::module!(Builder, "rust");
