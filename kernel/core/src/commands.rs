//! Running commands, and the tickets of those that finish later.

use std::collections::{BTreeMap, VecDeque};

use keel_abi::kernel::{Input, Outcome, Ticket};
use keel_abi::manifest::{CommandKind, Phase};
use keel_abi::{Data, Error, ErrorKind, Result, Value, unknown_name};

use crate::builtin;
use crate::kernel::Kernel;

/// How many results are held for callers that never ask for them.
const MAX_UNCLAIMED: usize = 4096;

/// Work for the next boundary, where no module is on the stack.
type Deferred = Box<dyn FnOnce(&Kernel)>;

#[derive(Default)]
pub struct Commands {
    last_ticket: u64,
    /// The module that is to finish each open ticket; none for the kernel.
    open: BTreeMap<u64, Option<String>>,
    finished: BTreeMap<u64, Result<Value>>,
    /// Set when a ticket is finished, so that its caller hears without waiting for a frame.
    pub news: bool,
    pub deferred: VecDeque<Deferred>,
    /// `kernel.step` requests, with how many steps each has left.
    pub stepping: VecDeque<(Ticket, u64)>,
    /// The step that a module has ordered the game to hurry to, and whether muted.
    pub hurry: Option<(u64, bool)>,
}

impl Commands {
    pub fn open(&mut self, owner: Option<&str>) -> Ticket {
        self.last_ticket += 1;
        let id = self.last_ticket;
        self.open.insert(id, owner.map(str::to_owned));
        Ticket { id }
    }

    pub fn finish(&mut self, ticket: Ticket, result: Result<Value>) {
        if self.open.remove(&ticket.id).is_some() {
            self.finished.insert(ticket.id, result);
            self.news = true;
        }
        if self.finished.len() > MAX_UNCLAIMED {
            self.finished.pop_first();
        }
    }

    pub fn poll(&mut self, ticket: Ticket) -> Result<Option<Value>> {
        match self.finished.remove(&ticket.id) {
            Some(result) => result.map(Some),
            None if self.open.contains_key(&ticket.id) => Ok(None),
            None => Err(Error::invalid("this ticket's result has been taken")),
        }
    }

    /// Fails what a stopped module left unfinished.
    pub fn abandon(&mut self, module: &str) {
        let open = self
            .open
            .iter()
            .filter(|(_, o)| o.as_deref() == Some(module));
        for id in open.map(|(id, _)| *id).collect::<Vec<_>>() {
            let cause = format_args!("`{module}` stopped before it had finished the command");
            self.finish(Ticket { id }, Err(Error::new(cause)));
        }
    }
}

impl Kernel {
    pub fn run_command(&self, name: &str, params: &Value) -> Result<Outcome> {
        match self.kind_of(name)? {
            CommandKind::Edit if !self.simulating.get() => self.live_edit(name, params),
            CommandKind::Effect if self.simulating.get() => {
                self.defer_effect(name.to_owned(), params.clone());
                Ok(Outcome::default())
            }
            _ => self.dispatch(name, params),
        }
    }

    /// Runs a journaled command again. A replay file can name any, and only edits may run.
    pub fn replay_edit(&self, input: &Input) {
        let outcome = self.kind_of(&input.command).and_then(|kind| match kind {
            CommandKind::Edit => self.edit(&input.command, &input.params),
            _ => Err(Error::invalid("only an edit is replayed")),
        });
        // Its caller was answered the first time, and must hear if that no longer holds.
        if let Err(error) = outcome
            && !input.failed
            && self.panics.borrow().is_empty()
        {
            tracing::warn!("`{}` failed when it was run again: {error}", input.command);
        }
    }

    fn live_edit(&self, name: &str, params: &Value) -> Result<Outcome> {
        let panics = self.panics.borrow().len();
        let outcome = self.edit(name, params);
        let fill = |input: &mut Input| {
            (input.command, input.params) = (name.into(), params.clone());
            input.failed = outcome.is_err();
        };
        match &outcome {
            Ok(_) => self.journal_input(fill),
            // The caller is told that this one failed, so a rollback leaves it out.
            Err(_) if self.panics.borrow().len() > panics => {}
            // It may have got part of the way, but a typo should not end a replay.
            Err(_) => self.note(fill),
        }
        outcome
    }

    fn edit(&self, name: &str, params: &Value) -> Result<Outcome> {
        self.simulate(|| {
            let outcome = self.dispatch(name, params);
            self.run_phase(Phase::Settle);
            outcome
        })
    }

    /// An effect that the simulation asks for runs when the step has ended. What it then edits is
    /// journaled like any input, so a replay has that and needs no effect.
    fn defer_effect(&self, name: String, params: Value) {
        let journal = self.journal.borrow();
        if self.muted.get() || self.replaying() || journal.feeding || !journal.future.is_empty() {
            return;
        }
        self.defer(move |kernel| {
            if let Err(error) = kernel.dispatch(&name, &params) {
                tracing::error!("{}", error.at(name));
            }
        });
    }

    pub fn defer(&self, work: impl FnOnce(&Kernel) + 'static) {
        self.commands
            .borrow_mut()
            .deferred
            .push_back(Box::new(work));
    }

    fn kind_of(&self, name: &str) -> Result<CommandKind> {
        let lineup = &self.cast().lineup;
        if let Some((position, index)) = lineup.commands.get(name) {
            return Ok(lineup.members[*position].manifest().commands[*index].kind);
        }
        builtin::find(name)
            .map(|command| command.kind)
            .ok_or_else(|| {
                let known = builtin::ALL.iter().map(|command| command.name);
                let known = known.chain(lineup.commands.keys().map(String::as_str));
                Error::of(ErrorKind::Absent, unknown_name("command", name, known))
            })
    }

    fn dispatch(&self, name: &str, params: &Value) -> Result<Outcome> {
        let cast = self.cast();
        let Some((position, index)) = cast.lineup.commands.get(name) else {
            let gone = || Error::of(ErrorKind::Absent, "its module has been removed");
            return (builtin::find(name).ok_or_else(gone)?.run)(self, params);
        };
        let seat = &cast.seats[*position];
        let entry = cast.lineup.members[*position].manifest().commands[*index].entry;
        let ticket = self.commands.borrow_mut().open(Some(&seat.name));
        let mut input = ticket.to_bytes();
        params.pack(&mut input);
        let answer = self.enter(seat, entry, &input);
        let Some(result) = answer
            .and_then(|bytes| Option::from_bytes(&bytes))
            .transpose()
        else {
            return Ok(later(ticket));
        };
        self.commands.borrow_mut().open.remove(&ticket.id);
        // `Absent` is kept for a command that doesn't exist.
        result.map(done).map_err(|error| match error.kind() {
            ErrorKind::Absent => Error::new(error),
            _ => error,
        })
    }
}

pub fn done(value: Value) -> Outcome {
    let ticket = None;
    Outcome { value, ticket }
}

pub fn later(ticket: Ticket) -> Outcome {
    let (value, ticket) = (Value::Null, Some(ticket));
    Outcome { value, ticket }
}
