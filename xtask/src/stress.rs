//! The long runs that look for faults: the soak, fuzzing, and valgrind.

use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::checkout::Checkout;
use crate::packages::{self, Package, TO_BUILD, TO_RUN};
use crate::process;

pub fn soak(checkout: &Checkout, arguments: &[&str]) -> Result<()> {
    packages::install(&[TO_BUILD, TO_RUN].concat());
    checkout.build()?;
    process::run(Command::new(checkout.executable("keel-soak")).args(arguments))
}

/// Runs the fuzzing targets whose names hold a word, or all, from other seeds than the tests' own.
pub fn fuzz(checkout: &Checkout, mut arguments: &[&str]) -> Result<()> {
    let now = std::time::UNIX_EPOCH.elapsed()?.as_secs();
    let mut cargo = checkout.cargo("test");
    cargo
        .env("KEEL_FUZZ_TIMES", "20")
        .env("KEEL_FUZZ_SEED", format!("{now}000000"));
    while let [flag @ ("--times" | "--seed" | "--case"), number, rest @ ..] = arguments {
        number
            .parse::<u64>()
            .with_context(|| format!("{flag} takes a whole number"))?;
        cargo.env(format!("KEEL_FUZZ_{}", flag[2..].to_uppercase()), number);
        arguments = rest;
    }
    let word = match arguments {
        [] => "",
        [word] if !word.starts_with('-') => word,
        _ => bail!("usage: cargo xtask fuzz [--times N] [--seed N | --case N] [TARGET]"),
    };
    packages::install(TO_BUILD);
    checkout.build()?;
    // The net protocol's targets are among that module's tests, whose others only run once more.
    process::run(cargo.args([
        "--test",
        "fuzz",
        "--test",
        "net",
        "--no-fail-fast",
        "--",
        word,
    ]))
}

/// Runs the workload of the raw columns under memcheck.
pub fn valgrind(checkout: &Checkout) -> Result<()> {
    packages::install(&[TO_BUILD, &[Package::tool("valgrind", "valgrind")]].concat());
    checkout.build()?;
    let mut cargo = checkout.cargo("test");
    cargo.env("KEEL_VALGRIND", "1").env("KEEL_FUZZ_TIMES", "3");
    process::run(cargo.args(["--test", "fuzz", "--", "columns", "--nocapture"]))
}
