//! Which components are active, and the hooks that follow from it. `docs/world.md` has the rules.

mod dot;
mod graph;
mod hooks;
mod order;
mod reason;
mod round;

use keel::prelude::*;

pub use graph::{Failure, Graph};
pub use reason::Reasons;

use crate::WorldModule;

/// Hooks may write, which takes another round. What is left after these waits for the next phase.
const MAX_ROUNDS: usize = 16;

/// Applies the writes of a phase.
pub fn settle(world: &WorldModule, ctx: &Context) -> Result<()> {
    for _ in 0..MAX_ROUNDS {
        let pending = {
            let mut store = world.store()?;
            store.canonical = false;
            if store.pending.is_empty() || store.any_lease() || store.graph.settling {
                break;
            }
            store.graph.settling = true;
            std::mem::take(&mut store.pending)
        };
        let outcome = round::run(world, ctx, pending);
        world.store()?.graph.settling = false;
        outcome?;
    }
    Ok(())
}
