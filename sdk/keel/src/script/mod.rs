//! Gameplay scripts.

use crate::world::provider::ComponentSchema;

pub(crate) fn schemas() -> Vec<ComponentSchema> {
    Vec::new()
}
