//! Snapshots and the input journal, for modules that save, rewind or replay the game.

pub use keel_abi::kernel::{Batch, Input, Moment, SavedModule, SavedState, Snapshot};

use crate::{Context, Result, Ticket};

impl Context {
    /// Saves the whole simulation. It works between steps, while no function of a module with
    /// simulation state holds `&mut self`.
    pub fn snapshot(&self) -> Result<Snapshot> {
        self.kernel().snapshot()
    }

    /// Goes back to a snapshot as the next frame begins; [`Context::poll`] tells when. The steps
    /// that follow are fed `inputs`, until those run out or a live input comes.
    pub fn restore(&self, snapshot: Snapshot, inputs: Vec<Input>) -> Result<Ticket> {
        self.kernel().restore(snapshot, inputs)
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
}
