//! The commands, and all that shows what agents decide.

mod authoring;
mod digest;
mod explain;
mod files;
mod keys;
mod rehearsal;
mod trace;
mod watching;
mod why;

pub use digest::hash_of;
use keel::prelude::*;
pub use trace::Trace;
pub use why::{Why, spell};

use crate::Trees;

pub fn declare(module: &mut Declaration<Trees>) {
    keys::declare(module);
    authoring::declare(module);
    rehearsal::declare(module);
    watching::declare(module);
    let doc =
        "What an agent runs now, with its blackboard and each node's last result, or why it waits.";
    module.command(Command::query("bt.agent", doc), Trees::describe_agent);
}

#[derive(Data, Clone, Default)]
struct Subject {
    /// An agent's id or unique name.
    #[keel(required)]
    entity: Value,
}
