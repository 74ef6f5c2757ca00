//! Spatial queries: make points, put them on the mesh, rule some out and rank the rest.

mod file;
mod measures;
mod points;
mod sightings;
mod survey;

use keel::prelude::*;
use keel::standard::navigation::{ScoredPoint, Tactics};
use keel::standard::physics::{Physics2d, Physics3d};

use crate::module::Navmesh;
pub use sightings::{Sightings, draw};

pub fn declare(module: &mut Declaration<Navmesh>) {
    module.uses::<dyn Physics2d>();
    module.uses::<dyn Physics3d>();
    module.importer(&["query"], 1, file::import);
    module.provides::<dyn Tactics>();
    let doc = "Runs a spatial query, and lists the places that pass, best first.";
    module.command(Command::query("nav.query", doc), command);
}

impl Tactics for Navmesh {
    fn find_places(
        &self,
        ctx: &Context,
        query: &Asset,
        asker: Entity,
        target: Option<Entity>,
    ) -> Result<Vec<ScoredPoint>> {
        survey::run(self, ctx, query, asker, target).map(|findings| findings.places)
    }
}

#[derive(Data, Clone, Default)]
struct Ask {
    /// The `.query` file.
    #[keel(required)]
    query: Asset,
    /// The id or name of the entity that asks.
    #[keel(required)]
    entity: Value,
    /// The id or name of the query's `target`.
    target: Option<Value>,
}

fn command(nav: &Navmesh, ctx: &Context, ask: Ask) -> Result<survey::Findings> {
    let world = ctx.world();
    let target = ask
        .target
        .map(|target| world.resolve(&target))
        .transpose()?;
    survey::run(nav, ctx, &ask.query, world.resolve(&ask.entity)?, target)
}
