//! Behavior trees and blackboards.

use crate::world::provider::ComponentSchema;

pub(crate) fn schemas() -> Vec<ComponentSchema> {
    Vec::new()
}
