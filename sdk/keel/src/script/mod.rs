//! Gameplay scripts: a struct on an entity, with callbacks.
//!
//! ```
//! use keel::script::prelude::*;
//!
//! /// Turns its entity about +Y.
//! #[derive(Class, Clone)]
//! struct Spin {
//!     #[keel(default = 90.0, unit = "deg/s")]
//!     pub speed: f32,
//! }
//!
//! impl Script for Spin {
//!     fn update(&mut self, api: &Api) -> Result<()> {
//!         api.rotate(Quat::from_rotation_y(self.speed.to_radians() * api.dt()))
//!     }
//! }
//!
//! keel::scripts!("game": Spin);
//! ```
//!
//! A class is also a component type, `script.Spin`, which holds its public fields. The `scripting`
//! module runs the lifecycle for every language; [`host`] is how a language joins it.

mod api;
mod class;
mod column;
mod event;
pub mod host;
mod others;
mod pool;
mod service;
mod stack;
mod watch;

pub use api::Api;
pub use class::{Class, Script};
pub use event::{Note, Touch};
pub use keel_macros::Class;
pub use service::{Diagnostic, Scripting, ScriptingClient, Timer};

/// What a class's name follows in the name of its component.
pub const PREFIX: &str = "script.";

/// What nearly every script uses.
pub mod prelude {
    pub use super::{Api, Class, Note, Script, Touch};
    pub use crate::prelude::*;
    pub use crate::standard::perception::Percept;
}

/// Exports a module that is only scripts: `keel::scripts!("game": Player, Coin)`. Any other module
/// adds one with [`Declaration::script`](crate::Declaration::script).
#[macro_export]
macro_rules! scripts {
    ($name:literal: $($class:ty),* $(,)?) => {
        struct KeelScripts;

        impl $crate::Module for KeelScripts {
            fn declare(_module: &mut $crate::Declaration<Self>) {
                $(_module.script::<$class>();)*
            }

            fn start(_: &$crate::Context) -> $crate::Result<Self> {
                Ok(Self)
            }
        }

        $crate::module!(KeelScripts, $name);
    };
}

pub(crate) fn schemas() -> Vec<crate::world::provider::ComponentSchema> {
    Vec::new()
}
