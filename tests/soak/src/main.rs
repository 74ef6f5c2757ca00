//! Plays a copy of `examples/heist` while it swaps modules, feeds broken builds, edits files, seeks,
//! and spawns and despawns at random: `cargo xtask soak`.
#![forbid(unsafe_code)]

mod builds;
mod census;
mod edits;
mod footprint;
mod play;
mod seeks;
mod soak;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

use clap::Parser;

use soak::Soak;

/// Plays the heist while it disturbs the engine at random.
#[derive(Parser)]
#[command(name = "cargo xtask soak")]
struct Options {
    /// Chooses the actions. Without it, each run takes another.
    #[arg(long)]
    seed: Option<u64>,
    /// How long to play, in game time.
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..=90))]
    minutes: u64,
}

fn main() -> ExitCode {
    let Options { seed, minutes } = Options::parse();
    let seed = seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    println!("Seed {seed}, for {minutes} minutes of game time");
    let mut actions = Vec::new();
    let run = AssertUnwindSafe(|| Soak::start(seed, &mut actions).run(minutes));
    if catch_unwind(run).is_ok() {
        return ExitCode::SUCCESS;
    }
    eprintln!("\nThe actions were:\n{}", actions.join("\n"));
    eprintln!(
        "\nThe soak failed. Repeat it with `cargo xtask soak --seed {seed} --minutes {minutes}`."
    );
    ExitCode::FAILURE
}
