//! Cases, how they end, and running a list of them.

use std::env;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};

use super::Report;
use super::trial::Trial;

pub struct Case {
    pub name: &'static str,
    /// Unset for a required case.
    pub capability: Option<&'static str>,
    pub run: fn(&mut Trial) -> Outcome,
}

/// Why a case did not pass.
#[derive(Debug)]
pub enum Stop {
    /// The module said that it cannot do this.
    Unsupported(String),
    Failed(String),
}

pub type Outcome<T = ()> = Result<T, Stop>;

/// Lists functions as cases. An optional one has its capability before it.
macro_rules! cases {
    ($($($capability:literal:)? $run:ident),* $(,)?) => {
        &[$($crate::conformance::case::Case {
            name: stringify!($run),
            capability: $crate::conformance::case::cases!(@capability $($capability)?),
            run: $run,
        }),*]
    };
    (@capability) => { None };
    (@capability $capability:literal) => { Some($capability) };
}
pub(super) use cases;

/// Fails the case with this text unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $($text:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err($crate::conformance::case::Stop::Failed(format!($($text)+)));
        }
    };
}
pub(super) use ensure;

pub fn near(what: &str, found: f64, expected: f64, within: f64) -> Outcome {
    ensure!(
        (found - expected).abs() <= within,
        "{what} is {found:.3}, and should be {expected:.3} within {within}"
    );
    Ok(())
}

/// Runs the cases in one game, and in a new one after a case that has left it unfit.
pub fn run(role: &'static str, library: &Path, cases: &[&'static [Case]]) -> Report {
    let library = locate(library);
    let mut report = Report::new(role, &library);
    let mut kept = None;
    for case in cases.iter().copied().flatten() {
        let mut trial = match kept.take().map_or_else(|| Trial::start(role, &library), Ok) {
            Ok(trial) => trial,
            Err(stop) => {
                report.add("the_module_starts", None, Err(stop));
                break;
            }
        };
        trial.capability = case.capability;
        let outcome = (case.run)(&mut trial);
        // A module that has panicked looks like one that lacks everything, so that reason comes first.
        let outcome = trial.is_not_parked().and(outcome);
        report.add(case.name, case.capability, outcome);
        kept = trial.reset().is_ok().then_some(trial);
    }
    report
}

/// A crate's name stands for the library that `cargo test` has left beside the test.
fn locate(library: &Path) -> PathBuf {
    match library.file_stem() == Some(library.as_os_str()) {
        true => {
            let name = library.to_string_lossy().replace('-', "_");
            let test = env::current_exe().unwrap_or_default();
            test.with_file_name(format!("{DLL_PREFIX}{name}{DLL_SUFFIX}"))
        }
        false => library.to_owned(),
    }
}
