//! The lifecycle of gameplay scripts, for every language.
//!
//! Provides the `scripting` service, the `script.*` commands, and a component type for each class
//! that a `ScriptHost` offers. Uses the contacts, percepts and messages of whichever modules run.
#![forbid(unsafe_code)]

mod catalog;
mod class;
mod commands;
mod fields;
mod inbox;
mod lifecycle;
mod saving;
mod service;
mod timers;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use keel::prelude::*;
use keel::script::host::ScriptHost;
use keel::script::{Diagnostic, Scripting};
use keel::standard::explain::Explain;
use keel::standard::render::{DebugLines, Line};
use keel::world::provider::TypeSource;

use class::Class;

#[derive(Data, Clone, Copy)]
struct Settings {
    /// Without them, scripts start and stop and none of their code runs, as in `keel check`.
    #[keel(default = true)]
    callbacks: bool,
}

/// Every function takes `&self`: this module calls scripts, and scripts call it.
#[derive(Default)]
struct Scripts {
    settings: Settings,
    /// By name, which is the order in which classes run.
    classes: RefCell<BTreeMap<String, Rc<Class>>>,
    timers: RefCell<timers::Timers>,
    inbox: RefCell<inbox::Inbox>,
    /// Whether a callback is on the stack.
    running: Cell<bool>,
    /// Whether a step has begun, and its last phase has not ended.
    stepping: Cell<bool>,
    /// The hooks that came while one was, as when a script's command settles the world.
    postponed: RefCell<Vec<lifecycle::Postponed>>,
    /// What scripts drew in the last step.
    lines: RefCell<Vec<Line>>,
    /// What each language's last build found.
    diagnostics: RefCell<BTreeMap<String, Vec<Diagnostic>>>,
}

impl Module for Scripts {
    fn declare(module: &mut Declaration<Self>) {
        module.settings::<Settings>();
        module.requires_world();
        module.uses::<dyn ScriptHost>();
        module.provides::<dyn Scripting>();
        module.extends::<dyn TypeSource>("scripts", &());
        module.extends::<dyn Explain>("scripts", &());
        module.sends::<DebugLines>();
        module.encoded_state(1, Self::save, Self::restore);
        module.presentation_state(|scripts| scripts.diagnostics.get_mut());
        lifecycle::declare(module);
        inbox::declare(module);
        commands::declare(module);
    }

    fn start(ctx: &Context) -> Result<Self> {
        Ok(Self {
            settings: ctx.settings()?,
            ..Self::default()
        })
    }
}

keel::module!(Scripts, "scripting");
