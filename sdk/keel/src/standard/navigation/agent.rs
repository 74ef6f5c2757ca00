//! Agents that walk the mesh.

use crate::world::provider::ComponentSchema;

pub(crate) fn schemas() -> Vec<ComponentSchema> {
    Vec::new()
}
