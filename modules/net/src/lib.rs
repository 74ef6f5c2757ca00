//! A dedicated server and its clients. `docs/net.md` has the rules and the trust model.
//!
//! `transport` moves bytes on a thread of its own. `server` and `client` turn the world into
//! updates and updates into an `Arrival`; all of that is presentation. Only arrivals,
//! which the kernel journals, reach the `Session` and the world, so a match replays.
#![forbid(unsafe_code)]

mod arrival;
mod client;
mod commands;
mod delegation;
mod fingerprint;
mod motion;
mod peer;
mod server;
mod session;
mod settings;
mod tracks;
mod transport;
mod wire;

use std::cell::RefCell;
use std::sync::Arc;

use keel::prelude::*;
use keel::standard::net::{Joined, Left, Net, NetMessage, Networked, Viewer};

use arrival::Arrival;
use peer::{Memory, Peer};
use session::Session;
use settings::Settings;
use transport::Counters;

/// Before the world opens the start scene, whose scripts ask for the role.
const BEFORE_THE_SCENE: i32 = -100;

/// Every function takes `&self`: opening a server's scene runs scripts, and they call back.
struct Network {
    settings: Settings,
    session: RefCell<Session>,
    peer: RefCell<Option<Peer>>,
    memory: RefCell<Memory>,
    /// The messages that the simulation has sent since the last frame, each with its receiver.
    outbox: RefCell<Vec<(u64, wire::Note)>>,
    shapes: delegation::Shapes,
    counters: Arc<Counters>,
}

impl Module for Network {
    fn declare(module: &mut Declaration<Self>) {
        module.settings::<Settings>();
        module.provides::<dyn Net>();
        module.component::<Networked>();
        module.component::<Viewer>();
        module.state(|net| net.session.get_mut());
        module.presentation_state(|net| net.memory.get_mut());

        module.sends::<Arrival>();
        module.sends::<Joined>();
        module.sends::<Left>();
        module.sends::<NetMessage>();
        module.on(Self::arrive);

        module.system_at(Phase::Ready, BEFORE_THE_SCENE, Self::take_role);
        module.system(Phase::Input, Self::receive);
        module.system(Phase::PreUpdate, Self::interpolate);
        module.system_at(Phase::PostUpdate, i32::MAX, Self::notice_corrections);
        module.system(Phase::Frame, Self::transmit);
        module.system(Phase::ModulesChanged, Self::forget_types);
        commands::declare(module);
    }

    fn start(ctx: &Context) -> Result<Self> {
        let (settings, counters) = (ctx.settings()?, Arc::default());
        Ok(Self {
            peer: RefCell::new(Peer::open(ctx, &settings, &counters)?),
            settings,
            session: RefCell::default(),
            memory: RefCell::default(),
            outbox: RefCell::default(),
            shapes: Default::default(),
            counters,
        })
    }

    fn stop(&mut self, _: &Context) {
        // The successor is about to bind the same port.
        self.peer.take();
    }
}

keel::module!(Network, "net");
