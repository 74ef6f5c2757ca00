//! The world's commands.

mod columns;
mod edits;
mod files;
mod play;
mod prefabs;
mod queries;
mod saved_game;

use keel::prelude::*;

pub use files::open_scene;
pub use saved_game::Loading;

use crate::store::Store;
use crate::{WorldModule, scene};

pub fn declare(module: &mut Declaration<WorldModule>) {
    queries::declare(module);
    edits::declare(module);
    columns::declare(module);
    play::declare(module);
    prefabs::declare(module);
    files::declare(module);
    saved_game::declare(module);
}

#[derive(Data, Clone, Default)]
struct Target {
    /// An id, or a unique name.
    #[keel(required)]
    entity: Value,
}

#[derive(Data, Clone, Default)]
struct File {
    /// Relative to the project.
    #[keel(required)]
    path: String,
}

/// The entity that a parameter names, which must exist.
pub fn existing(store: &Store, reference: &Value) -> Result<Entity> {
    let entity = store
        .reference(&scene::word(reference)?)
        .map_err(Error::invalid)?;
    store.require(entity).map(|()| entity)
}
