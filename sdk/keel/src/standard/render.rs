//! The render interface.

use crate::world::provider::ComponentSchema;

pub(super) fn schemas() -> Vec<ComponentSchema> {
    Vec::new()
}
