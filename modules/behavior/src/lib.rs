//! Runs the tree of each [`Behavior`], and keeps its blackboard.
//!
//! It provides [`Blackboards`], hosts the [`NodeHost`] extensions, imports `.btree` and
//! `.blackboard` files, and needs the world and [`Assets`].
#![forbid(unsafe_code)]

mod agents;
mod inspect;
mod leaves;
mod tick;
mod tree;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use keel::prelude::*;
use keel::standard::assets::Assets;
use keel::standard::behavior::{Behavior, Blackboards, NodeHost};
use keel::standard::explain::Explain;
use keel::timeline::Digest;
use keel::world::provider::{ComponentType, Declared, Hook};

use crate::agents::Roster;
use crate::inspect::Trace;
use crate::tree::Catalog;

/// Nodes call back into this module, so all its functions take `&self`.
#[derive(Default)]
struct Trees {
    roster: RefCell<Roster>,
    catalog: RefCell<Rc<Catalog>>,
    trace: RefCell<Trace>,
    /// Set while nodes may be running, when agents and trees must stay where they are.
    busy: Cell<bool>,
    /// The hooks that came meanwhile.
    postponed: RefCell<Vec<(Hook, Vec<Entity>)>>,
}

impl Module for Trees {
    fn declare(module: &mut Declaration<Self>) {
        module.requires_world();
        module.requires::<dyn Assets>();
        module.uses::<dyn NodeHost>();
        module.provides::<dyn Blackboards>();
        module.importer(&["btree", "blackboard"], 1, tree::import);
        let schema = Behavior::schema();
        module.extends::<dyn ComponentType>(
            Behavior::NAME,
            &Declared {
                schema,
                hooks: true,
                ..Default::default()
            },
        );
        module.extends::<dyn Explain>("behavior", &());
        module.extends::<dyn Digest>("behavior", &());
        module.encoded_state(agents::STATE_VERSION, Self::save, Self::restore);
        module.presentation_state(|trees| trees.trace.get_mut());
        // After the scripts, so that a tree sees their writes in the same step.
        module.system_at(Phase::Update, 100, Self::step);
        // Before the world, which then settles what an abort has done.
        module.system_at(Phase::Settle, -100, Self::follow_files);
        module.system_at(Phase::ModulesChanged, -100, Self::follow_modules);
        leaves::declare(module);
        inspect::declare(module);
    }

    fn start(_: &Context) -> Result<Self> {
        Ok(Self::default())
    }
}

keel::module!(Trees, "behavior");
