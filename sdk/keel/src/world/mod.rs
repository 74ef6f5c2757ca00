//! Entities and components, as a module sees them. The `world` module stores them.

mod authority;
mod client;
pub(crate) mod columns;
mod component;
mod hooks;
mod join;
mod mode;
mod placement;
pub mod provider;
mod random;
mod untyped;

pub use client::World;
pub use component::Component;
pub use hooks::Hooks;
pub use join::Visitor;
pub use mode::Mode;
pub use placement::Placement;
pub use provider::{Changes, ComponentSchema, Identity, Outline};
pub use random::Random;
