//! Suites that say whether a module can stand in for the standard physics or renderer.
//!
//! ```no_run
//! keel_testing::conformance::physics3d("my_physics").assert_passed();
//! ```
//!
//! Each runs the real `keel` with the library in the standard module's place. Every required case
//! must pass. A case of an optional capability may instead answer that it is unsupported, but may
//! not be wrong.
//!
//! The library is given by its path, or by the name of a crate that `cargo test` has just built.

mod case;
mod physics;
mod renderer;
mod report;
mod trial;

use std::path::Path;

pub use report::Report;

/// Tries a library as `physics3d`.
pub fn physics3d(library: impl AsRef<Path>) -> Report {
    let cases = [physics::CASES, &[physics::CASES_3D]].concat();
    case::run("physics3d", library.as_ref(), &cases)
}

/// Tries a library as `physics2d`.
pub fn physics2d(library: impl AsRef<Path>) -> Report {
    let cases = [physics::CASES, &[physics::CASES_2D]].concat();
    case::run("physics2d", library.as_ref(), &cases)
}

/// Tries a library as `renderer`, without a window.
pub fn renderer(library: impl AsRef<Path>) -> Report {
    case::run("renderer", library.as_ref(), renderer::CASES)
}
