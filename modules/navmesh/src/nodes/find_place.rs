//! The `find_place` node.

use keel::prelude::*;
use keel::standard::behavior::{Action, Agent, Status};
use keel::standard::navigation::Tactics;

use crate::module::Navmesh;

#[derive(Data, Clone, Default)]
pub struct FindPlace {
    /// The `.query` file.
    #[keel(required, holds = "spatial_query")]
    query: Asset,
    /// The entity that the query calls `target`.
    target: Option<Entity>,
    /// The key that gets the place.
    #[keel(holds = "key:vector")]
    store: String,
    /// The key that gets the entity there, if the query is for entities.
    #[keel(holds = "key:entity")]
    store_entity: String,
    /// Picks at random among the places whose score is within this of the best.
    #[keel(min = 0, max = 1)]
    tolerance: f32,
}

impl Action for FindPlace {
    const NAME: &str = "find_place";
    const DOC: &str = "Runs a spatial query and stores the best place. It fails if none passes.";
    type State = ();

    fn tick(&self, agent: &Agent, (): &mut ()) -> Result<Status> {
        let (ctx, asker) = (agent.context(), agent.entity());
        if self.target == Some(Entity::NONE) {
            return Ok(Status::Failure);
        }
        let places =
            (agent.module::<Navmesh>()?).find_places(ctx, &self.query, asker, self.target)?;
        let Some(mut place) = places.first() else {
            return Ok(Status::Failure);
        };
        if self.tolerance > 0.0 {
            let good = places.partition_point(|other| other.score >= place.score - self.tolerance);
            place = &places[agent
                .world()
                .random("navmesh.find_place")?
                .below(good as u32) as usize];
        }
        if !self.store.is_empty() {
            agent.set_key(&self.store, &place.position)?;
        }
        if !self.store_entity.is_empty() {
            agent.set_key(&self.store_entity, &place.entity.unwrap_or_default())?;
        }
        Ok(Status::Success)
    }
}
