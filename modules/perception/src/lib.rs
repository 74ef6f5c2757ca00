//! Sight, hearing, touch and memory.
#![forbid(unsafe_code)]

mod addons;
mod agents;
mod blackboard;
mod commands;
mod explain;
mod eye;
mod grid;
mod hearing;
mod memory;
mod nodes;
mod obstacles;
mod overlay;
mod recall;
mod roster;
mod scene;
mod service;
mod sight;
mod targets;
mod touch;
mod turns;

use std::cell::RefCell;

use keel::prelude::*;
use keel::standard::behavior::Blackboards;
use keel::standard::explain::Explain;
use keel::standard::perception::{Perceivable, Perception, PerceptionEvent, Sense, Senses};
use keel::standard::physics::{Physics2d, Physics3d};

use overlay::Overlay;
use scene::Scene;

/// Turns come before all else in a step, so that they see a settled world, and trees and scripts
/// act on them in the same step.
const FIRST: i32 = -1000;

#[derive(Data, Clone)]
struct Settings {
    /// How many rays the agents may cast in a step, on average. Those who find none left wait.
    #[keel(default = 4096, min = 1)]
    rays_per_step: u32,
}

/// No borrow of the scene is held while an add-on or a blackboard is called, so those may call back.
struct PerceptionModule {
    settings: Settings,
    scene: RefCell<Scene>,
    overlay: Overlay,
}

impl Module for PerceptionModule {
    fn declare(module: &mut Declaration<Self>) {
        module.settings::<Settings>();
        module.provides::<dyn Perception>();
        module.sends::<PerceptionEvent>();
        module.extends::<dyn Explain>("perception", &());
        module.uses::<dyn Physics2d>();
        module.uses::<dyn Physics3d>();
        module.uses::<dyn Sense>();
        module.uses::<dyn Blackboards>();
        module.hooks::<Senses>();
        module.hooks::<Perceivable>();
        module.encoded_state(
            Scene::VERSION,
            |perception, _| Ok(perception.scene.borrow().save()),
            |perception, _, bytes| perception.scene.get_mut().restore(bytes),
        );
        // After the world has followed the modules.
        module.system_at(
            Phase::ModulesChanged,
            100,
            |perception: &Self, ctx: &Context| perception.scene.borrow_mut().read_components(ctx),
        );
        module.system_at(Phase::PreUpdate, FIRST, turns::step);
        touch::declare(module);
        nodes::declare(module);
        overlay::declare(module);
        commands::declare(module);
    }

    fn start(ctx: &Context) -> Result<Self> {
        Ok(Self {
            settings: ctx.settings()?,
            scene: RefCell::default(),
            overlay: Overlay::default(),
        })
    }
}

keel::module!(PerceptionModule, "perception");
