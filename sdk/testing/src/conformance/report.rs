//! What a suite found.

use std::fmt;
use std::path::Path;

use super::case::{Outcome, Stop};

/// How each case of a suite ended. It prints as a line for each.
#[derive(Debug)]
#[must_use = "a failed case fails no test until `assert_passed` is called"]
pub struct Report {
    title: String,
    lines: Vec<Line>,
}

#[derive(Debug)]
struct Line {
    case: &'static str,
    capability: Option<&'static str>,
    outcome: Outcome,
}

impl Report {
    pub(super) fn new(role: &str, library: &Path) -> Self {
        Self {
            title: format!("{} as `{role}`", library.display()),
            lines: Vec::new(),
        }
    }

    pub(super) fn add(
        &mut self,
        case: &'static str,
        capability: Option<&'static str>,
        outcome: Outcome,
    ) {
        let outcome = outcome.map_err(|stop| match (stop, capability) {
            (Stop::Unsupported(why), None) => Stop::Failed(format!("this is required, but {why}")),
            (stop, _) => stop,
        });
        self.lines.push(Line {
            case,
            capability,
            outcome,
        });
    }

    /// Prints the report, for `cargo test -- --nocapture`.
    ///
    /// # Panics
    ///
    /// With the report, if a case has failed.
    #[track_caller]
    pub fn assert_passed(&self) {
        assert!(self.failures().is_empty(), "{self}");
        println!("{self}");
    }

    /// The name of each case that failed, and why it did.
    pub fn failures(&self) -> Vec<(&str, &str)> {
        let failures = self.lines.iter().filter_map(|line| match &line.outcome {
            Err(Stop::Failed(why)) => Some((line.case, why.as_str())),
            _ => None,
        });
        failures.collect()
    }

    /// The capabilities of which the module lacks all or a part, in alphabetical order.
    pub fn unsupported(&self) -> Vec<&str> {
        let lacking =
            (self.lines.iter()).filter(|line| matches!(line.outcome, Err(Stop::Unsupported(_))));
        let mut names: Vec<_> = lacking.filter_map(|line| line.capability).collect();
        names.sort_unstable();
        names.dedup();
        names
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", self.title)?;
        for line in &self.lines {
            let name = match line.capability {
                Some(capability) => format!("[{capability}] {}", line.case),
                None => line.case.to_owned(),
            };
            match &line.outcome {
                Ok(()) => writeln!(out, "  ok           {name}")?,
                Err(Stop::Unsupported(why)) => writeln!(out, "  unsupported  {name}: {why}")?,
                Err(Stop::Failed(why)) => writeln!(out, "  FAILED       {name}: {why}")?,
            }
        }
        let passed = self
            .lines
            .iter()
            .filter(|line| line.outcome.is_ok())
            .count();
        let failed = self.failures().len();
        let unsupported = self.lines.len() - passed - failed;
        write!(
            out,
            "{passed} passed, {unsupported} unsupported, {failed} failed"
        )
    }
}
