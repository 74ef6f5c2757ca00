//! Drives the built `keel` executable from outside, for tests and benchmarks.

mod display;
mod fuzz;
mod game;
mod project;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::path::PathBuf;

pub use display::Display;
pub use fuzz::fuzz;
pub use game::Game;
pub use project::Project;
pub use serde_json::{Value, json};

/// The folder in which cargo left `keel` and the modules.
pub fn build_folder() -> PathBuf {
    let executable = std::env::current_exe().expect("a process has an executable");
    let mut folders = executable.ancestors().skip(1);
    let folder = folders.find(|folder| folder.join(format!("keel{EXE_SUFFIX}")).is_file());
    folder
        .expect("`keel` is not built; run `cargo xtask test`")
        .to_owned()
}

/// A built executable.
pub fn executable(name: &str) -> PathBuf {
    build_folder().join(format!("{name}{EXE_SUFFIX}"))
}

/// A built library, by its crate's name: `keel_world`, `mover`.
pub fn library(name: &str) -> PathBuf {
    build_folder().join(format!("{DLL_PREFIX}{name}{DLL_SUFFIX}"))
}

/// The root of the checkout.
pub fn repository() -> PathBuf {
    // Not the path at compile time: several checkouts may share one build cache.
    let here = std::env::current_dir().expect("a working folder");
    let root = here
        .ancestors()
        .find(|folder| folder.join("xtask").is_dir());
    root.expect("run this from inside the checkout").to_owned()
}

/// The folder of outside test files that `KEEL_CORPUS` names. Without it, says that `test` is
/// skipped.
pub fn corpus(test: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("KEEL_CORPUS").map(PathBuf::from);
    let folder = folder.filter(|folder| folder.is_dir());
    if folder.is_none() {
        skip(test, "KEEL_CORPUS names no folder");
    }
    folder
}

/// Reports a skipped test, past the test harness's capture of output.
pub fn skip(test: &str, reason: &str) {
    use std::io::Write;
    _ = writeln!(std::io::stderr(), "SKIPPED {test}: {reason}");
}
