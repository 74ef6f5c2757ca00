//! The kernel's own table. It is bound by name like any service's, and grows the same way.

use std::ops::Deref;

use abi_stable::std_types::RVec;

use crate::{Data, ErrorKind, Malformed, Message, Result, Sink, Type, Value, service};

/// The position of the calling module in the kernel's lineup.
pub struct Caller(pub usize);

/// What the kernel does for a module.
#[service(name = "kernel", version = 1)]
pub trait Kernel {
    /// How the caller and the game were launched.
    fn launch(&self, caller: &Caller) -> Result<Launch>;
    /// The caller's settings, packed by its own schema.
    fn settings(&self, caller: &Caller) -> Result<Vec<u8>>;
    /// The clocks.
    fn time(&self, caller: &Caller) -> Result<Time>;
    /// Whether a running module provides the service.
    fn provides(&self, caller: &Caller, service: &str) -> Result<bool>;
    /// The extensions that running modules provide, in start order.
    fn extensions(&self, caller: &Caller, service: &str) -> Result<Vec<Extension>>;
    /// Sends `count` packed messages on the caller's topic of that index.
    fn send(&self, caller: &Caller, topic: u32, count: u32, messages: &[u8]) -> Result<()>;
    /// Runs a command.
    fn command(&self, caller: &Caller, name: &str, params: &Value) -> Result<Outcome>;
    /// Takes the result of a command that finished later, once it has.
    fn poll(&self, caller: &Caller, ticket: Ticket) -> Result<Option<Value>>;
    /// Finishes one of the caller's commands, with `value` unless there is a `failure`.
    fn finish(
        &self,
        caller: &Caller,
        ticket: Ticket,
        value: &Value,
        failure: Option<Failure>,
    ) -> Result<()>;
    /// Reports changes under a folder as [`FileChanged`].
    fn watch(&self, caller: &Caller, folder: &str) -> Result<()>;
    /// Saves the simulation. Only between steps.
    fn snapshot(&self, caller: &Caller) -> Result<Snapshot>;
    /// Has the journal kept from this step on, for the caller; unset lets go of it.
    fn keep_journal(&self, caller: &Caller, from: Option<u64>) -> Result<()>;
    /// The kept inputs since a moment.
    fn journal(&self, caller: &Caller, since: Moment) -> Result<Vec<Input>>;
    /// Goes back to a snapshot at the next frame, and feeds later steps `inputs`. Until step `until`
    /// live messages are dropped, effects are muted, and live edits go between the `inputs`.
    fn replay(
        &self,
        caller: &Caller,
        snapshot: Snapshot,
        inputs: Vec<Input>,
        until: u64,
    ) -> Result<Ticket>;
    /// Ends a replay where it is.
    fn end_replay(&self, caller: &Caller) -> Result<()>;
    /// Runs steps as fast as possible up to step `until`, in place of any earlier such order.
    fn hurry(&self, caller: &Caller, until: u64, muted: bool) -> Result<()>;
    /// Whether to send [`Ran`] after each system and message handler of a step, and after each `ModulesChanged` system.
    fn audit(&self, caller: &Caller, on: bool) -> Result<()>;
    /// The code and settings of each running module.
    fn builds(&self, caller: &Caller) -> Result<Vec<Build>>;
    /// A folder for this process, made under `parent` at the first call and removed at an orderly
    /// end. Its file `running` is locked while the process lives. After a heading, its first line
    /// names the module that the main thread is in, and the others those whose jobs are running.
    fn run_folder(&self, caller: &Caller, parent: &str) -> Result<String>;
    /// The next line of standard input, if one has come. `Absent` once input has ended.
    fn read_line(&self, caller: &Caller) -> Result<Option<String>>;
    /// Writes a line to the real standard output.
    fn write_line(&self, caller: &Caller, line: &str) -> Result<()>;
}

/// How a module and the game were launched.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default)]
pub struct Launch {
    /// The module's name in the config.
    pub module: String,
    /// The project's folder, as an absolute path.
    pub project: String,
    /// The scene that the config or the command line names.
    pub scene: Option<String>,
    /// The seed of all randomness in the simulation.
    pub seed: u64,
    /// Whether standard input and output are lent to modules (`--rpc`).
    pub console: bool,
}

/// The clocks. Simulation code reads only `step` and `dt`.
#[keel_macros::open]
#[derive(Data, Clone, Copy, Debug, Default)]
pub struct Time {
    /// How many fixed steps have ended.
    pub step: u64,
    /// The length of a step in seconds.
    pub dt: f32,
    /// The wall time since the last frame, in seconds.
    pub frame_dt: f32,
    /// How far from the last step but one to the last this frame should be drawn, from 0 to 1.
    pub alpha: f32,
    /// Whether steps are held.
    pub paused: bool,
    /// Whether the running code may change the simulation: in a step or an edit command.
    pub simulating: bool,
    /// Whether steps that already ran are being run again, so that effects should be left out.
    pub muted: bool,
    /// Whether the next step gets recorded inputs in place of live ones.
    pub replaying: bool,
}

/// What a module runs as.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq, Eq)]
pub struct Build {
    /// Its name in the config.
    pub module: String,
    /// A hash of its library; zero if it is linked in.
    pub code: u64,
    /// A hash of its settings.
    pub settings: u64,
    /// Whether it has simulation state, systems in a step, or extensions.
    pub simulates: bool,
}

/// One provider of an extension point.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default)]
pub struct Extension {
    /// The same across reloads and processes.
    pub id: u64,
    /// The providing module's name in the config.
    pub module: String,
    /// Its name among the module's extensions.
    pub name: String,
    /// What it declared about itself.
    pub info: Value,
    /// Changes whenever the module starts without its predecessor's state.
    pub lineage: u64,
    /// Whether the module is about to be removed. It can still be called.
    pub leaving: bool,
}

/// Stands for a command that finishes later.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ticket {
    /// Unique in this process.
    pub id: u64,
}

/// A command's result, or the ticket to poll for it.
#[derive(Data, Clone, Debug, Default)]
pub struct Outcome {
    /// The result, if there is no ticket.
    pub value: Value,
    /// Set if the command finishes later.
    pub ticket: Option<Ticket>,
}

/// An error as data.
#[derive(Data, Clone, Debug, Default)]
pub struct Failure {
    /// Its kind.
    pub kind: ErrorKind,
    /// Its text.
    pub message: String,
}

/// A point between two steps.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    /// How many steps have ended.
    pub step: u64,
    /// How many inputs of the next step have arrived.
    pub inputs: u32,
}

/// One thing that reached the simulation from outside: an edit command, or else messages.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default)]
pub struct Input {
    /// When it arrived.
    pub at: Moment,
    /// The command's name; empty for messages.
    pub command: String,
    /// The command's parameters.
    pub params: Value,
    /// The messages.
    pub messages: Option<Batch>,
    /// Whether it came of an effect that the step before it asked for, and so ends that step.
    pub follows_step: bool,
    /// Whether the command failed. It may have got part of the way.
    pub failed: bool,
}

/// Messages on one topic, with their schema.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default)]
pub struct Batch {
    /// The topic.
    pub topic: String,
    /// The schema of one message.
    pub ty: Type,
    /// The packed list of messages.
    pub list: Vec<u8>,
}

/// The whole simulation at one moment.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default)]
pub struct Snapshot {
    /// When it was taken.
    pub at: Moment,
    /// The game's seed.
    pub seed: u64,
    /// Every module that was running.
    pub modules: Vec<SavedModule>,
    /// Simulation messages not yet delivered.
    pub pending: Vec<Batch>,
}

/// One module's part of a snapshot.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default)]
pub struct SavedModule {
    /// Its name in the config.
    pub name: String,
    /// Its name in its manifest.
    pub implementation: String,
    /// See [`Extension::lineage`].
    pub lineage: u64,
    /// Its simulation state, if it has one.
    pub state: Option<SavedState>,
}

/// A module's state, still in the buffer that the module filled: a copy would lengthen each swap.
#[derive(Clone, Debug, Default)]
pub struct SavedState(RVec<u8>);

impl SavedState {
    #[doc(hidden)]
    pub fn new(bytes: RVec<u8>) -> Self {
        Self(bytes)
    }
}

impl Deref for SavedState {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl Data for SavedState {
    const SIZE: Option<usize> = None;

    fn ty() -> Type {
        Type::Bytes
    }

    fn pack(&self, out: &mut impl Sink) {
        u8::pack_list(self, out);
    }

    fn unpack(input: &mut &[u8]) -> Result<Self, Malformed> {
        Vec::unpack(input).map(|bytes| Self(bytes.into()))
    }
}

/// A step has ended, with the effects that it asked for. It is delivered at once, between steps.
#[keel_macros::open]
#[derive(Message, Clone, Debug, Default)]
#[keel(name = "kernel.stepped", presentation)]
pub struct Stepped {
    /// How many steps have ended.
    pub step: u64,
}

/// The game has gone to a snapshot. It is delivered at once.
#[keel_macros::open]
#[derive(Message, Clone, Debug, Default)]
#[keel(name = "kernel.restored", presentation)]
pub struct Restored {
    /// The moment of the snapshot.
    pub at: Moment,
    /// Whether a swap was undone, so that the steps since it follow with the same inputs.
    pub rollback: bool,
}

/// A system or a message handler has run in a step. It is delivered at once, during an audit.
#[keel_macros::open]
#[derive(Message, Clone, Debug, Default)]
#[keel(name = "kernel.ran", presentation)]
pub struct Ran {
    /// Its module's name in the config.
    pub module: String,
    /// A hash of the simulation messages that wait for delivery.
    pub pending: u64,
}

/// A file in a watched folder was written, made or removed, and has been quiet since.
#[keel_macros::open]
#[derive(Message, Clone, Debug, Default)]
#[keel(name = "file.changed", presentation)]
pub struct FileChanged {
    /// The file, as an absolute path.
    pub path: String,
}
