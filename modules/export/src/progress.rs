//! How far an export has come, and the way to end it from another thread.

use std::io::Read;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use keel::{Error, Result};

/// How many of a program's last lines explain its failure.
const LAST_LINES: usize = 20;

#[derive(Default)]
pub struct Progress(Mutex<State>);

#[derive(Default)]
struct State {
    stage: String,
    cancelled: bool,
    /// The program that the export waits for.
    child: Option<Child>,
}

/// A running program, which is killed with this.
pub struct Program<'a> {
    progress: &'a Progress,
    errors: std::fs::File,
}

impl Progress {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn stage(&self) -> String {
        self.state().stage.clone()
    }

    pub fn begin(&self, stage: &str) -> Result<()> {
        stage.clone_into(&mut self.state().stage);
        self.go_on()
    }

    pub fn go_on(&self) -> Result<()> {
        match self.state().cancelled {
            true => Err(Error::new("the export was cancelled")),
            false => Ok(()),
        }
    }

    pub fn cancel(&self) {
        let state = &mut *self.state();
        state.cancelled = true;
        _ = state.child.as_mut().map(Child::kill);
    }

    /// Starts a program. Only one runs at a time.
    pub fn start(&self, command: &mut Command) -> Result<(Program<'_>, ChildStdin, ChildStdout)> {
        let errors = tempfile::tempfile()?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let name = command.get_program().display().to_string();
        let unstarted = |error| Error::new(error).at(format_args!("cannot run `{name}`"));
        let mut child = (command.stderr(errors.try_clone()?).spawn()).map_err(unstarted)?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (input, output) = pipes.expect("both are piped");
        self.state().child = Some(child);
        let progress = self;
        let program = Program { progress, errors };
        self.go_on().map(|()| (program, input, output))
    }

    /// Runs a program to its end, and gives what it printed.
    pub fn output(&self, command: &mut Command) -> Result<String> {
        let (mut program, _, mut output) = self.start(command)?;
        let mut printed = Vec::new();
        output.read_to_end(&mut printed)?;
        match program.wait() {
            true => Ok(String::from_utf8_lossy(&printed).into_owned()),
            false => Err(program.failure()),
        }
    }
}

impl Program<'_> {
    /// Waits for a program that has closed its output, and says whether it ended well.
    pub fn wait(&mut self) -> bool {
        let child = self.progress.state().child.take();
        child.is_some_and(|mut child| child.wait().is_ok_and(|status| status.success()))
    }

    /// What it said last, from the first error among that.
    pub fn failure(&mut self) -> Error {
        let mut bytes = Vec::new();
        _ = std::io::Seek::rewind(&mut self.errors);
        _ = self.errors.read_to_end(&mut bytes);
        let text = String::from_utf8_lossy(&bytes);
        let lines: Vec<&str> = text.lines().collect();
        let last = &lines[lines.len().saturating_sub(LAST_LINES)..];
        let first = last.iter().position(|line| line.starts_with("error"));
        match last[first.unwrap_or(0)..].join("\n").trim() {
            "" => Error::new("it ended without a word"),
            said => Error::new(said.trim_start_matches("error keel: ")),
        }
    }
}

impl Drop for Program<'_> {
    fn drop(&mut self) {
        _ = self.progress.state().child.as_mut().map(Child::kill);
        self.wait();
    }
}
