//! The agents, and what happens to them between ticks.

mod blackboard;
mod edits;
mod hooks;
mod roster;
mod service;
mod state;

pub use hooks::start;
use keel::prelude::*;
pub use roster::{Agent, Roster, Tree};
pub use state::STATE_VERSION;

/// The entity that a value names. An id is taken as it is, since its entity may be gone.
pub fn entity_named(ctx: &Context, text: &str) -> Result<Entity, String> {
    match text.parse() {
        Ok(id) => Ok(Entity(id)),
        Err(_) if text.is_empty() => Ok(Entity::NONE),
        Err(_) => ctx
            .world()
            .resolve(&text.into())
            .map_err(|error| error.to_string()),
    }
}
