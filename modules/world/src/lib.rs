//! Entities, components and scenes.
//!
//! Provides the `world` service and the `world.*`, `scene.*` and `game.*` commands. Hosts the
//! component types that other modules declare, and uses `assets` where there is one.

mod activation;
mod commands;
mod declarations;
mod disk;
mod project;
mod scene;
mod service;
mod store;

use std::cell::{RefCell, RefMut};

use keel::prelude::*;
use keel::standard::assets::Assets;
use keel::world::provider::TypeSource;
use keel::world::provider::{ComponentType, WorldService};

use store::Store;

/// Every function takes `&self`: the world calls hooks, and hooks call the world.
struct WorldModule {
    store: RefCell<Store>,
    session: RefCell<project::Session>,
}

impl WorldModule {
    fn store(&self) -> Result<RefMut<'_, Store>> {
        let busy = "the world cannot be used from a migration or an importer";
        (self.store.try_borrow_mut()).map_err(|_| Error::of(ErrorKind::Busy, busy))
    }

    /// The store, for a command that may touch any column.
    fn editable(&self) -> Result<RefMut<'_, Store>> {
        let store = self.store()?;
        if store.any_lease() || store.graph.settling {
            let busy = "this command cannot run inside a join or a hook; use `World`'s functions";
            return Err(Error::of(ErrorKind::Busy, busy));
        }
        Ok(store)
    }
}

impl Module for WorldModule {
    fn declare(module: &mut Declaration<Self>) {
        module.provides::<dyn WorldService>();
        module.uses::<dyn ComponentType>();
        module.uses::<dyn TypeSource>();
        module.uses::<dyn Assets>();
        module.extends::<dyn keel::timeline::Digest>("world", &());
        module.encoded_state(
            store::STATE_VERSION,
            |world, _| Ok(world.store()?.save()),
            |world, _, bytes| world.store()?.restore(bytes),
        );
        module.presentation_state(|world| world.session.get_mut());
        module.system(Phase::Settle, activation::settle);
        module.system(Phase::ModulesChanged, declarations::follow_modules);
        let doc = "Asks the modules again for the types that they declare while they run.";
        module.command(Command::edit("world.retype", doc), declarations::retype);
        scene::declare(module);
        project::declare(module);
        commands::declare(module);
    }

    fn start(_: &Context) -> Result<Self> {
        Ok(Self {
            store: RefCell::new(Store::new()?),
            session: RefCell::default(),
        })
    }
}

keel::module!(WorldModule, "world");
