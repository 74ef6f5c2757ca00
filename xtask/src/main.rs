//! Sets up, builds, runs, tests and packs Keel: `cargo xtask`.
#![forbid(unsafe_code)]

mod checkout;
mod dist;
mod example;
mod packages;
mod process;
mod session;
mod sources;

use std::process::{Command, ExitCode};

use anyhow::{Result, bail};

use checkout::Checkout;
use example::Example;

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  run [EXAMPLE]    Runs an example (default: sandbox), and rebuilds its modules as you save them.
                   With no display, writes a picture of it instead.
  test [ARGUMENT]  Runs every test. Arguments go to `cargo test`.
  bench [NAME]     Runs the benchmarks, each beside its baseline, and updates target/bench.json.
  dist             Packs the engine into an archive under target/dist.";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match perform(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn perform(arguments: &[&str]) -> Result<()> {
    let checkout = Checkout::find()?;
    match arguments {
        [] | ["help"] | ["-h" | "--help"] | [_, "-h" | "--help"] => {
            println!("{USAGE}");
            Ok(())
        }
        ["run"] => run(&checkout, "sandbox"),
        ["run", example] => run(&checkout, example),
        ["test", rest @ ..] => {
            packages::install(&[packages::TO_RUN, packages::TO_TEST].concat());
            checkout.build()?;
            process::run(checkout.cargo("test").args(rest))
        }
        ["bench", names @ ..] => {
            packages::install(packages::TO_RUN);
            checkout.build()?;
            process::run(Command::new(checkout.executable("keel-bench")).args(names))
        }
        ["dist"] => {
            checkout.build()?;
            println!("Wrote {}", dist::pack(&checkout)?.display());
            Ok(())
        }
        _ => bail!("`{}` is not a task\n\n{USAGE}", arguments.join(" ")),
    }
}

fn run(checkout: &Checkout, name: &str) -> Result<()> {
    let example = Example::find(checkout, name)?;
    packages::install(packages::TO_RUN);
    if has_display() {
        return session::play(checkout, &example);
    }
    checkout.build()?;
    let picture = example.photograph(checkout)?;
    println!("There is no display, so {name} ran headless.");
    println!("Wrote {}", picture.display());
    Ok(())
}

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}
