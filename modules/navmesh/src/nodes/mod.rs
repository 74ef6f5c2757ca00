//! Nodes for behavior trees.

mod errand;
mod find_place;
mod flee;
mod move_to;
mod patrol;
mod wander;

use keel::prelude::*;

use crate::module::Navmesh;

pub fn declare(module: &mut Declaration<Navmesh>) {
    module.action::<move_to::MoveTo>();
    module.action::<patrol::Patrol>();
    module.action::<wander::Wander>();
    module.action::<flee::Flee>();
    module.action::<find_place::FindPlace>();
}
