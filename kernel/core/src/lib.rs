//! Keel's kernel: the main loop, the message bus and the module lifecycle.
//!
//! It knows nothing of entities, pixels or bodies. `docs/architecture.md` is the map.

// The derives name their items through `keel`, and the ABI crate has the same ones.
extern crate keel_abi as keel;

mod builtin;
mod bus;
mod clock;
mod commands;
mod config;
mod engine;
mod journal;
mod kernel;
mod lineup;
mod loader;
mod log;
mod port;
mod pulse;
mod seat;
mod snapshot;
mod step;
mod swap;
mod table;
mod watchdog;
mod watcher;
mod workers;

pub use config::is_preset;
pub use engine::{Engine, Options, Outside};
pub use loader::{PROBE_ARGUMENT, probe};
pub use log::keep_log_entry;
