//! Other programs, run without a shell.

use std::process::{Child, Command, ExitStatus};

use anyhow::{Context, Result, ensure};

/// The cargo that runs this task.
pub fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// Runs a program to its end, which must be a success.
pub fn run(command: &mut Command) -> Result<()> {
    let status = start(command)?.wait()?;
    check(command, status)
}

pub fn start(command: &mut Command) -> Result<Child> {
    let child = command.spawn();
    child.with_context(|| format!("starting `{}`", spelling(command)))
}

pub fn check(command: &Command, status: ExitStatus) -> Result<()> {
    ensure!(
        status.success(),
        "`{}` failed ({status})",
        spelling(command)
    );
    Ok(())
}

/// What a program prints, if it can be run.
pub fn output(command: &mut Command) -> Option<String> {
    String::from_utf8(command.output().ok()?.stdout).ok()
}

fn spelling(command: &Command) -> String {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    let words: Vec<_> = words.map(|word| word.to_string_lossy()).collect();
    words.join(" ")
}
