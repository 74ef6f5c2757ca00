//! Checks for a module's own tests. They run the real `keel` on a project that uses the module.
//!
//! ```no_run
//! keel_testing::assert_deterministic("tests/project");
//! ```
#![forbid(unsafe_code)]

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Runs a project's start scene twice, with snapshots restored on the way, as
/// `keel check --determinism` does. Build the module first: `cargo test` alone may not.
///
/// # Panics
///
/// If a module does not repeat itself, with its name, the step, the entity and the field; or if the
/// project cannot be run.
#[track_caller]
pub fn assert_deterministic(project: impl AsRef<Path>) {
    let (keel, project) = (executable(), project.as_ref());
    let mut command = Command::new(&keel);
    command
        .args(["check", "--determinism", "--project"])
        .arg(project)
        .stdin(Stdio::null());
    let output = match command.output() {
        Ok(output) => output,
        Err(error) => panic!(
            "cannot run {} ({error}); set KEEL to the engine's executable",
            keel.display()
        ),
    };
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success(),
        "{}: {}",
        project.display(),
        log.trim()
    );
}

/// The one that `KEEL` names, else one built beside the test or in this SDK's checkout, else the
/// one on the path.
fn executable() -> PathBuf {
    let (name, test) = (
        format!("keel{EXE_SUFFIX}"),
        std::env::current_exe().unwrap_or_default(),
    );
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/release");
    let folders = test.ancestors().skip(1).take(2).chain([&*checkout]);
    let built = folders
        .map(|folder| folder.join(&name))
        .find(|file| file.is_file());
    std::env::var_os("KEEL")
        .map(PathBuf::from)
        .or(built)
        .unwrap_or(name.into())
}
