//! Navigation meshes, paths and agents.

mod agent;
mod level;
mod query;
mod tactics;

pub use agent::{
    BlockReason, NavAgent, NavAgents, NavAgentsClient, NavEvent, NavEventKind, NavProgress,
    NavState,
};
pub use level::{NavArea, NavDoor, NavLink, NavMesh, NavObstacle, NavSource};
pub use query::{NavHit, NavOptions, NavPath, Navigation, NavigationClient, PathLink, PathStatus};
pub use tactics::{ScoredPoint, Tactics, TacticsClient};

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
