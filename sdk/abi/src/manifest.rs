//! What a module says about itself before it starts. An `entry` is a number that the kernel
//! passes back to [`Descriptor::call`](crate::boundary::Descriptor::call).

use crate::{Data, Type, Value};

/// Everything that a module provides and needs.
///
/// It crosses as a [`Value`] without its default fields. A kernel that meets a field it doesn't
/// know therefore knows that the module relies on it, and can say what it lacks.
#[derive(Data, Clone, Debug, Default)]
pub struct Manifest {
    /// The implementation's name. State is handed only to a successor of the same name.
    pub name: String,
    /// Whether the module stays for the life of the process.
    pub pinned: bool,
    /// The schema of its settings.
    pub settings: Type,
    /// The services and extensions that it provides.
    pub exports: Vec<Export>,
    /// The tables that it calls, the kernel's included.
    pub imports: Vec<Import>,
    /// Its work in each phase.
    pub systems: Vec<System>,
    /// Its commands.
    pub commands: Vec<Command>,
    /// The topics that it sends or receives.
    pub topics: Vec<Topic>,
    /// State that snapshots hold and swaps hand over.
    pub simulation_state: Option<StateEntries>,
    /// State that only swaps hand over.
    pub presentation_state: Option<StateEntries>,
}

/// A service's functions as one side was compiled.
#[derive(Data, Clone, Debug, Default)]
pub struct Table {
    /// The service's name.
    pub service: String,
    /// The service's version.
    pub version: u32,
    /// Matched with the other side's by name.
    pub functions: Vec<Signature>,
}

/// One function of a table.
#[derive(Data, Clone, Debug, Default)]
pub struct Signature {
    /// The function's name.
    pub name: String,
    /// Whether a provider may lack it.
    pub optional: bool,
    /// A record of the arguments.
    pub params: Type,
    /// What it returns.
    pub result: Type,
}

/// A table that a module provides.
#[derive(Data, Clone, Debug, Default)]
pub struct Export {
    /// The functions.
    pub table: Table,
    /// The entry of the first function; the others follow it.
    pub entry: u32,
    /// For an extension, its name among those of this module. A service has none.
    pub extension: Option<String>,
    /// What an extension tells its host without being called.
    pub info: Value,
}

/// A table that a module calls.
#[derive(Data, Clone, Debug, Default)]
pub struct Import {
    /// The functions.
    pub table: Table,
    /// Whether the module runs only while the provider does.
    pub required: bool,
}

/// When a system runs.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Phase {
    /// Once a frame, before its steps: read devices. Presentation.
    Input,
    /// First in each step.
    PreUpdate,
    /// Gameplay, in each step.
    #[default]
    Update,
    /// Physics, in each step.
    Physics,
    /// Last in each step.
    PostUpdate,
    /// Once a frame, after its steps: cameras and effects. Presentation.
    Frame,
    /// Last in each frame: draw. Presentation.
    Render,
    /// After each phase of a step, and after each edit command: apply batched writes.
    Settle,
    /// When modules have come or gone or a snapshot was restored. An error refuses a swap.
    ModulesChanged,
    /// After launch and after each accepted swap or config edit. An error fails the launch.
    /// Presentation.
    Ready,
}

/// Work that runs in a phase. Its entry takes and returns nothing.
#[derive(Data, Clone, Debug, Default)]
pub struct System {
    /// When it runs.
    pub phase: Phase,
    /// Lower runs earlier in the phase; equals run in the modules' start order.
    pub order: i32,
    /// The entry.
    pub entry: u32,
}

/// What a command does to the game, which decides how it is journaled.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CommandKind {
    /// Changes nothing.
    #[default]
    Query,
    /// Changes the simulation, from its parameters alone. Journaled, and run again in a replay.
    Edit,
    /// Reaches outside: files, devices, code. Never journaled, and muted in a replay.
    Effect,
}

/// A command. Its entry takes a `u64` ticket and a [`Value`], and returns an `Option<Value>` that
/// is unset if the ticket will be finished later.
#[derive(Data, Clone, Debug, Default)]
pub struct Command {
    /// The command's name.
    pub name: String,
    /// What it does.
    pub doc: String,
    /// How it is journaled.
    pub kind: CommandKind,
    /// A record of its parameters.
    pub params: Type,
    /// The entry.
    pub entry: u32,
    /// Whether it is only for the module's own parts to call.
    pub internal: bool,
}

/// A topic as one module knows it.
#[derive(Data, Clone, Debug, Default)]
pub struct Topic {
    /// The topic's name.
    pub name: String,
    /// What a message means.
    pub doc: String,
    /// Whether it is outside the simulation.
    pub presentation: bool,
    /// The schema of a message.
    pub ty: Type,
    /// The entries that receive it. Each takes a list of messages.
    pub handlers: Vec<u32>,
}

/// How state is saved and restored.
#[derive(Data, Clone, Debug, Default)]
pub struct StateEntries {
    /// Returns the state's bytes.
    pub save: u32,
    /// Takes those bytes. It answers `Unsupported` if it cannot read them.
    pub restore: u32,
}
