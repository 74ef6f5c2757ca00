//! The kernel's state, and the one way from it into a module.
//!
//! Modules call back in while they are being called, so no `RefCell` here is held across a call.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io::Write;
use std::path::PathBuf;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use abi_stable::std_types::RVec;
use crossbeam_channel::Sender;
use keel_abi::kernel::{self as table, Caller};
use keel_abi::{Dispatch, Error, ErrorKind, Malformed, Result};

use crate::bus::{Bus, Parcel};
use crate::clock::Clock;
use crate::commands::Commands;
use crate::config::Config;
use crate::journal::Journal;
use crate::lineup::Lineup;
use crate::pulse::Pulse;
use crate::seat::Seat;
use crate::snapshot::Shelf;
use crate::swap::{Prepared, Probation, Reloads};
use crate::watcher::Watcher;
use crate::workers::Workers;

/// What reaches the main thread from the others.
pub enum Post {
    Message(Parcel),
    /// A line of standard input, or its end.
    Line(Option<String>),
    File(PathBuf),
    Prepared(Box<Prepared>),
    Quit,
}

/// The installed lineup, with a seat for each of its members.
#[derive(Default)]
pub struct Cast {
    pub lineup: Rc<Lineup>,
    pub seats: Vec<Rc<Seat>>,
}

/// Standard input and output, while they are lent to modules.
pub struct Console {
    pub lines: VecDeque<String>,
    pub ended: bool,
    /// The module that last asked for a line.
    pub reader: Option<Rc<Seat>>,
    pub output: Box<dyn Write>,
}

pub struct Kernel {
    pub this: Weak<Kernel>,
    pub posts: Sender<Post>,
    pub workers: Workers,
    pub config: RefCell<Arc<Config>>,
    pub cast: RefCell<Rc<Cast>>,
    pub clock: RefCell<Clock>,
    pub seed: Cell<u64>,
    /// Whether the running code may change the simulation.
    pub simulating: Cell<bool>,
    /// Whether steps are being run again to no one's eyes, as after a rollback.
    pub muted: Cell<bool>,
    /// Whether a step has run and has yet to be concluded.
    pub concluding: Cell<bool>,
    pub auditing: Cell<bool>,
    pub pulse: Pulse,
    pub quitting: Cell<bool>,
    pub bus: RefCell<Bus>,
    pub journal: RefCell<Journal>,
    pub commands: RefCell<Commands>,
    pub shelf: RefCell<Shelf>,
    pub console: RefCell<Option<Console>>,
    pub watcher: RefCell<Watcher>,
    pub reloads: RefCell<Reloads>,
    /// Swaps that can still be undone, oldest first.
    pub probations: RefCell<Vec<Probation>>,
    /// The panics since the last boundary: the module, and its report.
    pub panics: RefCell<Vec<(String, String)>>,
    pub last_lineage: Cell<u64>,
}

impl Kernel {
    pub fn cast(&self) -> Rc<Cast> {
        Rc::clone(&self.cast.borrow())
    }

    pub fn config(&self) -> Arc<Config> {
        Arc::clone(&self.config.borrow())
    }

    /// Runs an entry of a module. A panic is blamed on that module, whoever called.
    pub fn enter(&self, seat: &Seat, entry: u32, input: &[u8]) -> Result<RVec<u8>> {
        self.within(seat, || seat.call(entry, input))
            .map_err(|error| {
                if error.kind() != ErrorKind::Panicked {
                    return error;
                }
                let report = error.to_string();
                let line = report.lines().next().unwrap_or_default();
                let told = Error::of(ErrorKind::Absent, format_args!("`{}` {line}", seat.name));
                // One that was halted already fell over the loss of a module that it requires.
                if !seat.halted.get() {
                    self.halt(seat);
                    self.panics.borrow_mut().push((seat.name.clone(), report));
                }
                told
            })
    }

    /// Runs a module's code under its name, for the report of a hang or a crash.
    #[inline]
    pub fn within<T>(&self, seat: &Seat, call: impl FnOnce() -> T) -> T {
        self.pulse.during(seat.position.get(), &seat.label, call)
    }

    /// Keeps calls away from a module and all that require it, until the next boundary.
    fn halt(&self, culprit: &Seat) {
        culprit.halted.set(true);
        let cast = self.cast();
        for (seat, requirements) in cast.seats.iter().zip(&cast.lineup.requirements) {
            if seat.occupied() && requirements.iter().any(|at| cast.seats[*at].halted.get()) {
                seat.halted.set(true);
            }
        }
    }

    /// Carries a module's call to whoever provides the table now.
    pub fn route(
        &self,
        caller: usize,
        import: u32,
        provider: u64,
        function: u32,
        input: &[u8],
    ) -> Result<RVec<u8>> {
        let cast = self.cast();
        let (import, function) = (import as usize, function as usize);
        let routes = cast.lineup.routes[caller].get(import).ok_or(Malformed)?;
        let wanted = &cast.lineup.members[caller].manifest().imports[import].table;
        let Some(route) = routes.iter().find(|route| route.id == provider) else {
            let cause = format_args!("no module provides `{}`", wanted.service);
            return Err(Error::of(ErrorKind::Absent, cause));
        };
        let Some(bound) = route.functions.get(function).ok_or(Malformed)? else {
            let name = format_args!("{}.{}", wanted.service, wanted.functions[function].name);
            let cause = format_args!("the provider does not support `{name}`");
            return Err(Error::of(ErrorKind::Unsupported, cause));
        };
        bound.through(input, |input| match route.export {
            Some((position, _)) => self.enter(&cast.seats[position], bound.entry, input),
            None => {
                let (kernel, caller) = (RefCell::new(self), Caller(caller));
                <dyn table::Kernel>::dispatch(&kernel, &caller, bound.entry, input).map(RVec::from)
            }
        })
    }

    /// Runs `work` with the right to change the simulation.
    pub fn simulate<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.simulating.replace(true);
        let result = work();
        self.simulating.set(before);
        result
    }
}
