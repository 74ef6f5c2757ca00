//! A server and its clients.

use crate::world::provider::ComponentSchema;

pub(crate) fn schemas() -> Vec<ComponentSchema> {
    Vec::new()
}
