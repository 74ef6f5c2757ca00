//! An installed Keel: its help, the single executable, and a newcomer's first hour.

mod help;
mod newcomer;
mod single;

use std::process::Command;

/// What a command that must succeed prints on standard output.
#[track_caller]
fn printed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {errors}");
    String::from_utf8(output.stdout).unwrap()
}
