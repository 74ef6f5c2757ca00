//! Write modules for the Keel game engine. A module is one struct, one trait and one macro:
//!
//! ```
//! use keel::prelude::*;
//!
//! #[derive(Component, Clone, Default)]
//! #[keel(name = "demo.spin")]
//! struct Spin {
//!     #[keel(unit = "deg/s")]
//!     speed: f32,
//! }
//!
//! struct Spinner;
//!
//! impl Module for Spinner {
//!     fn declare(module: &mut Declaration<Self>) {
//!         module.component::<Spin>();
//!         module.system(Phase::Update, |_: &Self, ctx: &Context| {
//!             let dt = ctx.time().dt;
//!             ctx.world().each(|_, transform: &mut Transform, spin: &Spin| {
//!                 transform.rotation *= Quat::from_rotation_y(spin.speed.to_radians() * dt);
//!             })
//!         });
//!     }
//!
//!     fn start(_: &Context) -> Result<Self> {
//!         Ok(Self)
//!     }
//! }
//!
//! keel::module!(Spinner, "demo");
//! ```
//!
//! [`Declaration`] lists what a module can provide, and [`Context`] what it can call.
//!
//! # Later releases
//!
//! A module goes on compiling, and its library goes on loading. For that, the SDK keeps room to grow:
//!
//! - Most structs may gain fields. End a literal with `..Default::default()` and a pattern with `..`;
//!   the compiler otherwise asks for a field named `_take_the_rest_from_default`.
//! - Most enums may gain values. A component's field that holds one which your build doesn't know
//!   reads as its default, and a message that holds one is not delivered to you.
//! - A service may gain optional functions, and a command's result may gain keys.
//! - What the docs hide, and the crates `keel-abi` and `keel-macros`, are not for modules to name.

extern crate self as keel;

mod command;
mod context;
mod declaration;
mod file;
mod guard;
mod handler;
mod instance;
mod job;
mod logging;
mod module;
mod outbox;
pub mod script;
pub mod standard;
mod state;
pub mod timeline;
pub mod world;

pub use command::{Command, Reply};
pub use context::Context;
pub use declaration::Declaration;
pub use file::replace_file;
pub use glam;
pub use handler::{Handler, SystemFn};
pub use job::{Job, Request, Schedule};
pub use keel_abi::kernel::{Extension, FileChanged, Launch, Ticket, Time};
pub use keel_abi::manifest::Phase;
pub use keel_abi::{
    Asset, Color, Data, Dispatch, Entity, Error, ErrorKind, Field, Message, Result, Service,
    Tagged, Type, Value, nearest, schema, service, unknown_name, yaml,
};
pub use keel_macros::Component;
pub use module::Module;
pub use outbox::Poster;
pub use tracing::{debug, error, info, warn};

/// What nearly every module uses.
pub mod prelude {
    pub use crate::glam::{Quat, Vec2, Vec3};
    pub use crate::standard::Transform;
    pub use crate::world::{Component, Hooks, World};
    pub use crate::{
        Asset, Color, Command, Component, Context, Data, Declaration, Entity, Error, ErrorKind,
        Message, Module, Phase, Result, Value,
    };
}

/// What generated code names.
#[doc(hidden)]
pub mod __macro {
    pub use crate::instance::{describe, header};
    pub use crate::world::columns::{FieldCursor, Row, RowMut};
    pub use crate::world::provider::ComponentSchema;
    pub use keel_abi::__macro::*;
    pub use keel_abi::boundary::{Header, Reply};
}

/// The guide's examples are compiled with the doc tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/modules.md")]
struct Guide;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/perception.md")]
#[doc = include_str!("../../../docs/net.md")]
#[doc = include_str!("../../../docs/editor.md")]
struct Pages;
