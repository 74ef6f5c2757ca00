//! The module, for either dimension. `physics2d` compiles this folder too, and each crate's
//! `dimension` supplies the little that differs.

mod bodies;
mod bullets;
mod characters;
mod clearance;
mod colliders;
mod contacts;
mod joints;
mod layers;
mod mass;
mod outlines;
mod pushes;
mod queries;
mod seams;
mod service;
mod settings;
pub mod shapes;
mod simulation;
mod threads;
mod transforms;
mod walker;
mod write_back;

use keel::prelude::*;
use keel::standard::assets::Assets;

use crate::dimension::{self, Body, Character, Collider, Joint};
use settings::Settings;
use simulation::Simulation;
use threads::Threads;

/// The world runs hooks at order zero of [`Phase::Settle`].
const BEFORE_HOOKS: i32 = -100;
const AFTER_HOOKS: i32 = 100;

/// Simulates the bodies, colliders, joints and characters of the world.
pub struct Physics {
    settings: Settings,
    threads: Threads,
    simulation: Simulation,
    /// Whether a command has turned the outlines on.
    overlay: bool,
}

impl Module for Physics {
    fn declare(module: &mut Declaration<Self>) {
        module.settings::<Settings>();
        module.uses::<dyn Assets>();
        dimension::provide(module);
        module.hooks::<Body>();
        module.hooks::<Collider>();
        module.hooks::<Joint>();
        module.hooks::<Character>();
        module.encoded_state(
            Simulation::VERSION,
            |physics, _| physics.simulation.save(),
            |physics, _, bytes| physics.simulation.restore(bytes),
        );
        module.system(Phase::Physics, |physics: &mut Self, ctx: &Context| {
            (physics.simulation).step(ctx, &physics.settings, &mut physics.threads)
        });
        let before_hooks = |physics: &mut Self, ctx: &Context| physics.simulation.follow(ctx);
        module.system_at(Phase::Settle, BEFORE_HOOKS, before_hooks);
        let after_hooks = |physics: &mut Self, ctx: &Context| physics.simulation.settle(ctx);
        module.system_at(Phase::Settle, AFTER_HOOKS, after_hooks);
        outlines::declare(module);
    }

    fn start(ctx: &Context) -> Result<Self> {
        let settings: Settings = ctx.settings()?;
        Ok(Self {
            threads: Threads::new(settings.threads)?,
            simulation: Simulation::new(&settings),
            settings,
            overlay: false,
        })
    }

    fn stop(&mut self, ctx: &Context) {
        // Contacts are left to end here only when the module is leaving the config.
        if let Err(error) = self.simulation.end_lost_contacts(ctx) {
            keel::warn!("{error}");
        }
    }
}
