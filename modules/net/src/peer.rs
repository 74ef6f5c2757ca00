//! This process as a server or a client: what each frame does for the network.

use std::sync::Arc;

use keel::prelude::*;
use keel::standard::net::{Role, SERVER};

use crate::Network;
use crate::client::Client;
use crate::server::Server;
use crate::session::Beginning;
use crate::settings::Settings;
use crate::transport::{Counters, Pass};

/// Scripts and the project's own types change with no change of modules, so types are read again
/// after this many seconds.
pub const REVIEW_INTERVAL: f64 = 1.0;

pub enum Peer {
    Server(Box<Server>),
    Client(Box<Client>),
}

/// What a swap hands over, and a rewind leaves alone. The connections themselves are made again.
#[derive(Data, Clone, Default)]
pub struct Memory {
    /// No number is given to two clients.
    pub last_client: u64,
    /// The server that `net.connect` named.
    pub pass: Option<Pass>,
    /// The role that this process last took.
    role: Role,
}

/// Whether the steps that run have run before, so that the network has no part in them.
pub fn replaying(ctx: &Context) -> bool {
    let time = ctx.time();
    time.replaying || time.muted
}

impl Peer {
    pub fn open(
        ctx: &Context,
        settings: &Settings,
        counters: &Arc<Counters>,
    ) -> Result<Option<Self>> {
        let pass = Pass {
            server: settings.connect.clone(),
            token: settings.token.clone(),
        };
        Ok(match settings.serve {
            true => Some(Self::Server(Box::new(Server::open(
                ctx, settings, counters,
            )?))),
            false if pass == Pass::default() => None,
            false => Some(Self::Client(Box::new(Client::open(
                pass, settings, counters,
            )?))),
        })
    }
}

impl Network {
    /// Tells the simulation its role. A process that never had one leaves it be, for it may be
    /// replaying a server's match.
    pub fn take_role(&self, ctx: &Context) -> Result<()> {
        let pass = self.memory.borrow().pass.clone();
        if let Some(pass) = pass.filter(|_| self.peer.borrow().is_none()) {
            let client = Client::open(pass, &self.settings, &self.counters)?;
            self.peer.replace(Some(Peer::Client(Box::new(client))));
        }
        let role = match &*self.peer.borrow() {
            Some(Peer::Server(_)) => Role::Server,
            Some(Peer::Client(_)) => Role::Client,
            None => Role::Alone,
        };
        let before = std::mem::replace(&mut self.memory.borrow_mut().role, role);
        if role == self.session.borrow().role || [role, before] == [Role::Alone; 2] {
            return Ok(());
        }
        let beginning = Beginning {
            role,
            client: SERVER,
        };
        ctx.command("net.begin", &beginning.to_value()).map(drop)
    }

    /// Runs `work` with the peer taken out, since it may run scripts that ask for it.
    fn with_peer(&self, work: impl FnOnce(&mut Peer) -> Result<()>) -> Result<()> {
        let Some(mut peer) = self.peer.take() else {
            return Ok(());
        };
        let outcome = work(&mut peer);
        self.peer.replace(Some(peer));
        outcome
    }

    pub fn receive(&self, ctx: &Context) -> Result<()> {
        if self.peer.borrow().is_none() {
            return Ok(());
        }
        if !replaying(ctx) {
            self.take_role(ctx)?;
        }
        self.with_peer(|peer| match peer {
            Peer::Server(server) => server.receive(ctx, self),
            Peer::Client(client) => client.receive(ctx, self),
        })
    }

    pub fn transmit(&self, ctx: &Context) -> Result<()> {
        let notes = self.outbox.take();
        self.with_peer(|peer| match peer {
            Peer::Server(server) => server.transmit(ctx, self, notes),
            Peer::Client(client) => client.transmit(ctx, self, notes),
        })
    }

    pub fn forget_types(&self, _: &Context) -> Result<()> {
        self.shapes.clear();
        match &mut *self.peer.borrow_mut() {
            Some(Peer::Server(server)) => server.review_types(),
            Some(Peer::Client(client)) => client.review_types(),
            None => {}
        }
        Ok(())
    }
}

/// Says when the next update is due. Its clock follows the steps, and the wall while they are held.
#[derive(Default)]
pub struct Pace {
    pub time: f64,
    step: Option<u64>,
    sent: f64,
}

impl Pace {
    pub fn is_due(&mut self, ctx: &Context, send_rate: f64) -> bool {
        let now = ctx.time();
        let steps = now
            .step
            .saturating_sub(self.step.replace(now.step).unwrap_or(now.step));
        self.time += match steps {
            0 if now.paused => f64::from(now.frame_dt),
            steps => steps as f64 * f64::from(now.dt),
        };
        // Less half a step, or rounding would make every interval a step longer.
        let due = self.time > self.sent
            && self.time - self.sent >= 1.0 / send_rate - f64::from(now.dt) / 2.0;
        if due {
            self.sent = self.time;
        }
        due
    }
}
