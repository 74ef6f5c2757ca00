//! Snapshots and the input journal, for modules that save, rewind or replay the game, and what
//! other modules tell those.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use keel_abi::kernel::{
    Batch, Build, Input, Moment, Ran, Restored, SavedModule, SavedState, Snapshot, Stepped,
};

use crate::{Context, Data, Message, Result, Ticket, service};

impl Context {
    /// Saves the whole simulation. It works between steps, while no function of a module with
    /// simulation state holds `&mut self`.
    pub fn snapshot(&self) -> Result<Snapshot> {
        self.kernel().snapshot()
    }

    /// Goes back to a snapshot as the next frame begins; [`Context::poll`] tells when. The steps
    /// that follow are fed `inputs`, until those run out or a live input comes.
    pub fn restore(&self, snapshot: Snapshot, inputs: Vec<Input>) -> Result<Ticket> {
        self.replay(snapshot, inputs, 0)
    }

    /// The same, but nothing live ends the replay before step `until`: messages from outside are
    /// dropped, edits go between the `inputs`, and the simulation's effects are muted.
    pub fn replay(&self, snapshot: Snapshot, inputs: Vec<Input>, until: u64) -> Result<Ticket> {
        self.kernel().replay(snapshot, inputs, until)
    }

    /// Drops what a replay has still to feed in, and lets live inputs in again.
    pub fn end_replay(&self) -> Result<()> {
        self.kernel().end_replay()
    }

    /// Runs steps as fast as possible up to step `until`, paused or not. A later call or a restore
    /// cancels that. `muted` steps send nothing to presentation or to `bus.watch`.
    pub fn hurry(&self, until: u64, muted: bool) -> Result<()> {
        self.kernel().hurry(until, muted)
    }

    /// Has the kernel keep every input from this step on, or with `None` lets go of them. Inputs
    /// that nobody has asked for are dropped.
    pub fn keep_journal(&self, from: Option<u64>) -> Result<()> {
        self.kernel().keep_journal(from)
    }

    /// The kept inputs that came after a moment, such as a snapshot's.
    pub fn journal(&self, since: Moment) -> Result<Vec<Input>> {
        self.kernel().journal(since)
    }

    /// Has the kernel send [`Ran`] after each system and message handler of a step and after each
    /// `ModulesChanged` system, or no longer.
    pub fn audit(&self, on: bool) -> Result<()> {
        self.kernel().audit(on)
    }

    /// The code and settings of each running module, in start order.
    pub fn builds(&self) -> Result<Vec<Build>> {
        self.kernel().builds()
    }

    /// A folder for this process, made under `parent` at the first call. Only a crash leaves it
    /// behind, and its file `running` then names the module that was running.
    pub fn run_folder(&self, parent: &Path) -> Result<PathBuf> {
        let folder = self.kernel().run_folder(&parent.to_string_lossy());
        folder.map(PathBuf::from)
    }
}

/// A replay has ended, and live inputs reach the simulation again. It may believe a key to be down
/// that is not.
#[keel_macros::open]
#[derive(Message, Clone, Debug, Default)]
#[keel(name = "timeline.live", presentation)]
pub struct WentLive {
    /// The step at which it ended.
    pub step: u64,
}

/// An extension point for a module that brings files into the simulation while the game runs, such
/// as assets or scripts. A rewind runs the past against them as they are now. Its `info` is a
/// [`SourceInfo`].
#[service(name = "timeline.source", version = 1)]
pub trait Source {
    /// Stands for the files as they were last read, whatever has been rewound. It changes when
    /// one does, is what it was when that is undone, and is asked at every step.
    fn edition(&self, ctx: &Context) -> Result<u64>;
    /// A hash of each file in use, by name, the same in every process. A replay file notes them.
    fn versions(&self, ctx: &Context) -> Result<BTreeMap<String, u64>>;
    /// After a rewind, brings the simulation up to the files as they are now, by edits.
    fn catch_up(&self, ctx: &Context) -> Result<()>;
}

/// What a [`Source`] says of itself.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default)]
pub struct SourceInfo {
    /// The edit commands by which its changes arrive. They are left out of a recording's inputs.
    pub edits: Vec<String>,
}

/// The world's extension point for telling where two runs part, cheaply enough for every step.
#[service(name = "timeline.digest", version = 1)]
pub trait Digest {
    /// One for each simulation component type that any entity has, in order of name.
    fn digest(&self, ctx: &Context) -> Result<Vec<ComponentDigest>>;
}

/// Hashes of all the components of one type. Each is a wrapping sum, so that it depends on no
/// order, and a field at its default adds nothing.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq, Eq)]
pub struct ComponentDigest {
    /// The type's name.
    pub name: String,
    /// How many entities have it.
    pub count: u32,
    /// The sum of their ids.
    pub ids: u64,
    /// The sum of the hash of each one's component.
    pub sum: u32,
    /// The sum of each of those hashes times its entity's id, which tells a single one that differs.
    pub weighted: u32,
    /// A byte of each of those hashes, in order of id, which tells the first of several.
    pub marks: Vec<u8>,
    /// The hash of each field that is not at its default everywhere.
    pub fields: BTreeMap<String, u32>,
}
