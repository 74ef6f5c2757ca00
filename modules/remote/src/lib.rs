//! Commands over JSON-RPC: on standard input and output, and on a local socket for `keel call`.
#![forbid(unsafe_code)]

mod arguments;
mod call;
mod channel;
mod console;
mod exchange;
mod instance;
mod platform;
mod server;

use std::cell::RefCell;
use std::time::{Duration, Instant};

use keel::prelude::*;

use call::Calls;
use console::Console;
use server::{Server, Visits};

/// How long a frame goes on taking requests from each source, so that a flood can't stop the game.
const FRAME_BUDGET: Duration = Duration::from_millis(8);

#[derive(Data, Clone)]
struct Settings {
    /// Whether `keel call` can reach this engine.
    #[keel(default = true)]
    listen: bool,
}

/// The requests that are not answered yet. One of them may be this module's own reload.
#[derive(Data, Clone, Default)]
struct Unanswered {
    console: Console,
    visits: Visits,
}

/// Its parts are borrowed one by one, because a request may be for its own command.
struct Remote {
    has_console: bool,
    server: Option<RefCell<Server>>,
    unanswered: RefCell<Unanswered>,
    calls: RefCell<Calls>,
}

impl Module for Remote {
    fn declare(module: &mut Declaration<Self>) {
        module.settings::<Settings>();
        module.presentation_state(|remote| remote.unanswered.get_mut());
        // Early, so that the other input systems see what a command did in the same frame.
        module.system_at(Phase::Input, -1000, Self::serve);
        module.command_later(
            Command::effect("remote.call", "Runs a command in another running engine."),
            |remote: &Self, _: &Context, (ticket, params)| {
                remote.calls.borrow_mut().begin(ticket, params)
            },
        );
    }

    fn start(ctx: &Context) -> Result<Self> {
        let server = (ctx.settings::<Settings>()?.listen).then(|| Server::open(ctx.project()));
        let server = server.transpose().unwrap_or_else(|error| {
            keel::warn!("`keel call` can't reach this engine: {error}");
            None
        });
        Ok(Self {
            has_console: ctx.launch()?.console,
            server: server.map(RefCell::new),
            unanswered: RefCell::default(),
            calls: RefCell::default(),
        })
    }
}

impl Remote {
    fn serve(&self, ctx: &Context) -> Result<()> {
        let Unanswered { console, visits } = &mut *self.unanswered.borrow_mut();
        let deadline = || Instant::now() + FRAME_BUDGET;
        if let Some(server) = &self.server {
            server.borrow_mut().serve(ctx, visits, deadline());
        }
        if self.has_console {
            console.serve(ctx, deadline())?;
        }
        self.calls.borrow_mut().advance(ctx)
    }
}

keel::module!(Remote, "remote");
