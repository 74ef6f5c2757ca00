//! Changing the running modules. `reloads` decides when, `prepare` does the slow part off the main
//! thread, `transaction` makes the change or undoes it, and `recovery` deals with later panics.

mod lifecycle;
mod prepare;
mod recovery;
mod reloads;
mod transaction;

pub use prepare::{Order, Prepared, Workshop};
pub use reloads::Reloads;
pub use transaction::Probation;
