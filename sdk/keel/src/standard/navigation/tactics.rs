//! Spatial queries: `.query` files that say what a good place is, such as "cover from the player,
//! near me".

use glam::Vec3;

use crate::script::Api;
use crate::{Asset, Context, Data, Entity, Result, service};

/// A place on the mesh that has passed a query's tests.
#[keel_macros::open]
#[derive(Data, Clone, Copy, Debug, Default, PartialEq)]
pub struct ScoredPoint {
    /// Where it is.
    #[keel(unit = "m")]
    pub position: Vec3,
    /// How well it did, from 0 to 1.
    pub score: f32,
    /// The entity that stands there, if the query is for entities.
    pub entity: Option<Entity>,
}

/// Runs spatial queries.
#[service(name = "navigation.tactics", version = 1)]
pub trait Tactics {
    /// The places that pass a query's tests, best first. `asker` and `target` are the entities
    /// that the file calls `self` and `target`. The asker's `nav_agent`, if it has one, picks the
    /// mesh and the areas.
    fn find_places(
        &self,
        ctx: &Context,
        query: &Asset,
        asker: Entity,
        target: Option<Entity>,
    ) -> Result<Vec<ScoredPoint>>;
}

impl Api<'_> {
    /// The best place by a `.query` file, with the script's entity as its `self`.
    pub fn find_place(&self, query: &Asset, target: Option<Entity>) -> Result<Option<ScoredPoint>> {
        let tactics = self.context().service::<dyn Tactics>();
        let places = tactics.find_places(query, self.entity(), target)?;
        Ok(places.first().copied())
    }
}
