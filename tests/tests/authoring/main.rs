//! Writing a module with only an installed Keel. These tests run the real cargo.

mod other_compiler;
mod starting;

use std::process::Command;

/// Whether a command succeeded, and all that it printed.
fn outcome(command: &mut Command) -> (bool, String) {
    let output = command.output().unwrap();
    let text = [output.stdout, output.stderr].concat();
    let text = String::from_utf8_lossy(&text).into_owned();
    (output.status.success(), text)
}

#[track_caller]
fn succeed(command: &mut Command) -> String {
    let (passed, text) = outcome(command);
    assert!(passed, "{command:?}: {text}");
    text
}
