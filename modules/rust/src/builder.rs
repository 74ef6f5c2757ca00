//! When to build, and who hears of the outcome.

use std::path::Path;

use keel::prelude::*;
use keel::script::{Diagnostic, Scripting};
use keel::{FileChanged, Ticket};

use crate::cargo::{self, Build};

const MARK: &str = "[package.metadata.keel]";

#[derive(Default)]
pub struct Builder {
    ready: bool,
    /// Whether something has been saved since the last build began.
    wanted: bool,
    /// The `rust.build` commands that wait for a build to begin.
    asking: Vec<Ticket>,
    /// The build that runs, with the commands that wait for its end.
    running: Option<(Build, Vec<Ticket>)>,
}

fn has_scripts(project: &Path) -> bool {
    let manifest = std::fs::read_to_string(project.join("Cargo.toml"));
    manifest.is_ok_and(|text| text.contains(MARK))
}

impl Builder {
    /// Builds once at the start, for what was saved while no game ran.
    pub fn ready(&mut self, ctx: &Context) -> Result<()> {
        if !self.ready && has_scripts(ctx.project()) {
            (self.ready, self.wanted) = (true, true);
            ctx.watch(ctx.project())?;
        }
        Ok(())
    }

    pub fn file_changed(&mut self, ctx: &Context, changed: FileChanged) -> Result<()> {
        if changed.path.ends_with(".rs") || changed.path.ends_with("Cargo.toml") {
            self.ready(ctx)?;
            self.wanted = self.ready;
        }
        Ok(())
    }

    pub fn build(&mut self, ctx: &Context, (ticket, ()): (Ticket, ())) -> Result<()> {
        if has_scripts(ctx.project()) {
            self.asking.push(ticket);
            self.wanted = true;
            return Ok(());
        }
        ctx.finish(ticket, Ok(Value::map([("built", false.into())])))
    }

    pub fn advance(&mut self, ctx: &Context) -> Result<()> {
        if let Some((mut build, tickets)) = self.running.take() {
            match build.poll(ctx.project()) {
                Some(outcome) => conclude(ctx, outcome, tickets)?,
                None => self.running = Some((build, tickets)),
            }
        }
        if self.running.is_none() && std::mem::take(&mut self.wanted) {
            let tickets = std::mem::take(&mut self.asking);
            match Build::start(ctx.project()) {
                Ok(build) => self.running = Some((build, tickets)),
                Err(error) => conclude(ctx, Err(error), tickets)?,
            }
        }
        Ok(())
    }
}

fn conclude(ctx: &Context, outcome: Result<Vec<Diagnostic>>, tickets: Vec<Ticket>) -> Result<()> {
    let diagnostics = outcome.unwrap_or_else(|error| vec![cargo::failure(error.to_string())]);
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.error);
    let errors: Vec<String> = errors.map(line).collect();
    let answer = match errors.is_empty() {
        true => Ok(Value::map([("built", true.into())])),
        false => Err(Error::new(errors.join("\n"))),
    };
    for ticket in &tickets {
        ctx.finish(*ticket, answer.clone())?;
    }
    match ctx.has::<dyn Scripting>() {
        true => ctx.service::<dyn Scripting>().report("rust", diagnostics),
        false if tickets.is_empty() => answer.map(drop),
        false => Ok(()),
    }
}

fn line(diagnostic: &Diagnostic) -> String {
    match diagnostic {
        Diagnostic { file, message, .. } if file.is_empty() => message.clone(),
        at => format!("{}:{}:{}: {}", at.file, at.line, at.column, at.message),
    }
}
