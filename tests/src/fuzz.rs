//! Runs a fuzzing target's seeded cases, and gathers those that fail.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;

/// A target stops when this many cases have failed.
const MOST_FAILURES: usize = 20;

/// Gives `case` a generator for each of `cases` seeds, and panics at the end if any case did.
///
/// `KEEL_FUZZ_TIMES` multiplies their number, `KEEL_FUZZ_SEED` is the first seed, and
/// `KEEL_FUZZ_CASE` runs the one seed that it names.
#[track_caller]
pub fn fuzz(cases: u64, mut case: impl FnMut(&mut Rng)) {
    let setting = |name| {
        std::env::var(name)
            .ok()
            .map(|number| number.parse::<u64>().expect(name))
    };
    let first = setting("KEEL_FUZZ_SEED").unwrap_or(0);
    let seeds = match setting("KEEL_FUZZ_CASE") {
        Some(only) => only..only + 1,
        None => first..first + cases * setting("KEEL_FUZZ_TIMES").unwrap_or(1),
    };
    let target = std::thread::current().name().unwrap_or_default().to_owned();
    let (mut failures, mut failed) = (BTreeMap::new(), 0);
    for seed in seeds {
        let Err(panic) = catch_unwind(AssertUnwindSafe(|| case(&mut Rng::with_seed(seed)))) else {
            continue;
        };
        let cause = panic.downcast_ref::<String>().map(String::as_str);
        let cause = cause
            .or(panic.downcast_ref::<&str>().copied())
            .unwrap_or_default();
        let kind: String = cause
            .chars()
            .filter(|c| !c.is_ascii_digit())
            .take(120)
            .collect();
        let report = format!("cargo xtask fuzz --case {seed} {target}\n    {cause:.600}");
        failures.entry(kind).or_insert(report);
        failed += 1;
        if failed == MOST_FAILURES {
            break;
        }
    }
    let reports: Vec<String> = failures.into_values().collect();
    assert!(
        reports.is_empty(),
        "these cases fail:\n{}",
        reports.join("\n")
    );
}
