//! Navigation meshes, paths and agents.

pub mod agent;
pub mod tactics;

use crate::world::provider::ComponentSchema;

pub(crate) fn schemas() -> Vec<ComponentSchema> {
    agent::schemas()
}
