//! Sets up, builds, runs, tests and packs Keel: `cargo xtask`.
#![forbid(unsafe_code)]

mod archive;
mod checkout;
mod dist;
mod dotnet;
mod example;
mod packages;
mod platform;
mod process;
mod session;
mod sources;
mod stress;
mod trials;
mod windows;

use std::process::{Command, ExitCode};

use anyhow::{Result, bail};

use checkout::Checkout;
use example::{Example, Venue};
use packages::{TO_BENCH, TO_BUILD, TO_RUN, TO_TEST};
use platform::Platform;

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  run [EXAMPLE]    Runs an example, and rebuilds its modules as you save them. Without a name, opens
                   the game `heist` in the editor. With no display, writes a picture instead.
  test [ARGUMENT]  Runs every test. Arguments go to `cargo test`.
  bench [NAME]     Runs the benchmarks, each beside its baseline, and updates target/bench.json.
  describe         Writes docs/reference from the built engine. It refuses all but additions to the ABI.
  dist             Packs the engine into an archive under target/dist.
  windows [CRATE]  Cross-compiles the engine, and any other crates named, and packs it likewise.
  soak [OPTION]    Plays the heist for an hour of game time, and disturbs it: --seed N, --minutes N.
  fuzz [TARGET]    Damages what each parser and decoder reads: --times N, --seed N, --case N.
  valgrind         Runs joins, churn, migrations and swaps under memcheck.
  test-install     Installs the archive, and the last commit with `cargo install`, and tries both.
  test-wine        Builds the engine for Windows, and tries it under Wine.";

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
        ["run"] => run(&checkout, "heist", Venue::Editor),
        ["run", example] => run(&checkout, example, Venue::OwnWindow),
        ["test", rest @ ..] => {
            packages::install(&[TO_BUILD, TO_RUN, TO_TEST].concat());
            let dotnet = dotnet::provide()?;
            checkout.build()?;
            process::run(checkout.cargo("test").args(rest).envs(dotnet))
        }
        ["bench", names @ ..] => {
            packages::install(&[TO_BUILD, TO_RUN, TO_BENCH].concat());
            let dotnet = dotnet::provide()?;
            checkout.build()?;
            let mut bench = Command::new(checkout.executable("keel-bench"));
            process::run(bench.args(names).envs(dotnet))
        }
        ["describe"] => {
            packages::install(TO_BUILD);
            checkout.build()?;
            let mut surface = Command::new(checkout.executable("keel-surface"));
            process::run(surface.current_dir(&checkout.root))
        }
        ["dist"] => {
            packages::install(TO_BUILD);
            checkout.build()?;
            pack(&checkout, Platform::Host)
        }
        ["windows", others @ ..] => {
            windows::build(&checkout, others)?;
            pack(&checkout, Platform::Windows)
        }
        ["soak", rest @ ..] => stress::soak(&checkout, rest),
        ["fuzz", rest @ ..] => stress::fuzz(&checkout, rest),
        ["valgrind"] => stress::valgrind(&checkout),
        ["test-install"] => trials::install(&checkout),
        ["test-wine"] => trials::wine(&checkout),
        _ => bail!("`{}` is not a task\n\n{USAGE}", arguments.join(" ")),
    }
}

fn pack(checkout: &Checkout, platform: Platform) -> Result<()> {
    println!("Wrote {}", dist::pack(checkout, platform)?.display());
    Ok(())
}

fn run(checkout: &Checkout, name: &str, venue: Venue) -> Result<()> {
    let example = Example::find(checkout, name)?;
    packages::install(&[TO_BUILD, TO_RUN].concat());
    if has_display() {
        return session::play(checkout, &example, venue);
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
