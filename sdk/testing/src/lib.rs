//! A module's own tests, on the real `keel` and a project that uses the module.
//!
//! ```no_run
//! use keel_testing::{Game, json};
//!
//! let mut game = Game::launch("project");
//! game.set("fan", "spinner.spin", json!({"speed": 0}));
//! game.step(60);
//! assert_eq!(game.get("fan", "transform")["rotation"], json!([0.0, 0.0, 0.0, 1.0]));
//!
//! keel_testing::assert_deterministic("project");
//! keel_testing::assert_reloadable("project", "spinner", 60);
//! ```
//!
//! They run the executable that the variable `KEEL` names, or else the `keel` on the `PATH`. With
//! `crate-type = ["cdylib", "rlib"]`, `cargo test` builds the library that they load.
#![forbid(unsafe_code)]

mod checks;
pub mod conformance;
mod game;
mod launch;

pub use checks::{assert_deterministic, assert_reloadable};
pub use game::Game;
pub use serde_json::{Value, json};
