//! An example add-on: an editor panel that scatters a prefab over the ground.
//!
//! Provides the panel `Scatter`, and the command `scatter.plan`, which gives the same places to
//! scripts and tools. It finds the ground with `physics3d`.
#![forbid(unsafe_code)]

mod panel;
mod plan;

use keel::prelude::*;
use keel::standard::editor::{EditorPanel, EditorUi};
use keel::standard::physics::Physics3d;

use panel::Panel;
use plan::Patch;

impl Module for Panel {
    fn declare(module: &mut Declaration<Self>) {
        module.requires_world();
        module.requires::<dyn Physics3d>();
        module.uses::<dyn EditorUi>();
        module.extends::<dyn EditorPanel>("Scatter", &());
        // What was typed into the panel outlives a swap, and is no part of the simulation.
        module.presentation_state(|panel| panel);
        let plan = Command::query("scatter.plan", "Transforms on the ground of a round patch.");
        module.command(plan, |_: &Self, ctx: &Context, patch: Patch| {
            patch.plan(ctx)
        });
    }

    fn start(_: &Context) -> Result<Self> {
        Ok(Self::default())
    }
}

keel::module!(Panel, "scatter");
