//! Navigation meshes, paths and agents.

pub mod agent;
mod level;
mod query;
pub mod tactics;

pub use level::{NavArea, NavDoor, NavLink, NavMesh, NavObstacle, NavSource};
pub use query::{NavHit, NavOptions, NavPath, Navigation, NavigationClient, PathLink, PathStatus};

use crate::world::Component;
use crate::world::provider::ComponentSchema;

pub(crate) fn schemas() -> Vec<ComponentSchema> {
    let mut schemas = vec![
        NavArea::schema(),
        NavDoor::schema(),
        NavLink::schema(),
        NavMesh::schema(),
        NavObstacle::schema(),
        NavSource::schema(),
    ];
    schemas.extend(agent::schemas());
    schemas
}
