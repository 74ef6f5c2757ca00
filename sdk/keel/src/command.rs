//! Commands: named calls that serve the command line, JSON-RPC, tests and other modules alike.

use keel_abi::kernel::Failure;
use keel_abi::manifest::{self, CommandKind};

use crate::{Context, Data, Declaration, Error, Handler, Result, Ticket, Value};

/// A command's name, what it does, and how it touches the game.
#[derive(Clone, Copy, Debug)]
pub struct Command<'a> {
    name: &'a str,
    doc: &'a str,
    kind: CommandKind,
    internal: bool,
}

impl<'a> Command<'a> {
    /// Changes nothing.
    pub fn query(name: &'a str, doc: &'a str) -> Self {
        Self::new(name, doc, CommandKind::Query)
    }

    /// Changes the simulation, from its parameters alone. It is journaled and run again in a
    /// replay, so it reads no file and no clock.
    pub fn edit(name: &'a str, doc: &'a str) -> Self {
        Self::new(name, doc, CommandKind::Edit)
    }

    /// Reaches outside the game, and is muted in a replay. To bring a file into the simulation, it
    /// reads the file and passes the content to an edit.
    pub fn effect(name: &'a str, doc: &'a str) -> Self {
        Self::new(name, doc, CommandKind::Effect)
    }

    /// Marks it as the module's own business: it runs like any other, but the reference and the
    /// editor's palette leave it out, and others may not count on it.
    #[must_use]
    pub fn internal(mut self) -> Self {
        self.internal = true;
        self
    }

    fn new(name: &'a str, doc: &'a str, kind: CommandKind) -> Self {
        Self {
            name,
            doc,
            kind,
            internal: false,
        }
    }
}

/// What running a command gave.
#[derive(Clone, Debug)]
pub enum Reply {
    /// Its result.
    Done(Value),
    /// It finishes later: ask [`Context::poll`].
    Later(Ticket),
}

impl<M: 'static> Declaration<M> {
    /// Serves a command. Its parameters are the fields of `P`, or `()` for none.
    pub fn command<P: Data, R: Data, A>(
        &mut self,
        command: Command,
        handler: impl Handler<M, P, R, A>,
    ) {
        let entry = self.entry(move |module, ctx, input| {
            let (_, params) = read_call(input)?;
            Ok(Some(handler.run(module, ctx, params)?.to_value()).to_bytes())
        });
        self.add_command::<P>(command, entry);
    }

    /// Serves a command that finishes when the module passes its ticket to [`Context::finish`].
    /// It fails if the module stops first.
    pub fn command_later<P: Data, A>(
        &mut self,
        command: Command,
        handler: impl Handler<M, (Ticket, P), (), A>,
    ) {
        let entry = self.entry(move |module, ctx, input| {
            handler.run(module, ctx, read_call(input)?)?;
            Ok(None::<Value>.to_bytes())
        });
        self.add_command::<P>(command, entry);
    }

    fn add_command<P: Data>(&mut self, command: Command, entry: u32) {
        self.manifest.commands.push(manifest::Command {
            name: command.name.to_owned(),
            doc: command.doc.to_owned(),
            kind: command.kind,
            params: P::ty(),
            entry,
            internal: command.internal,
        });
    }
}

fn read_call<P: Data>(mut input: &[u8]) -> Result<(Ticket, P)> {
    let ticket = Ticket::unpack(&mut input)?;
    Ok((ticket, P::from_value_strict(&Value::from_bytes(input)?)?))
}

impl Context {
    /// Runs a command of any module, this one included.
    pub fn command(&self, name: &str, params: &Value) -> Result<Reply> {
        let outcome = self.kernel().command(name, params)?;
        Ok(outcome
            .ticket
            .map_or(Reply::Done(outcome.value), Reply::Later))
    }

    /// Runs a command that answers at once, as queries and edits do, and gives its result.
    pub fn command_now(&self, name: &str, params: &Value) -> Result<Value> {
        match self.command(name, params)? {
            Reply::Done(result) => Ok(result),
            Reply::Later(_) => Err(Error::invalid(format_args!(
                "`{name}` finishes later; call it with `command` and `poll`"
            ))),
        }
    }

    /// Takes the result of a command that finished later, or `None` while it still runs. A ticket
    /// stays good across a reload of the module that holds it.
    pub fn poll(&self, ticket: Ticket) -> Result<Option<Value>> {
        self.kernel().poll(ticket)
    }

    /// Finishes a command that was declared with [`Declaration::command_later`].
    pub fn finish(&self, ticket: Ticket, result: Result<impl Data>) -> Result<()> {
        let value = result.as_ref().map(Data::to_value).unwrap_or_default();
        let failure = result.err().map(|error| Failure {
            kind: error.kind(),
            message: error.to_string(),
        });
        self.kernel().finish(ticket, &value, failure)
    }
}
