//! A million small messages from one module to another. Keel's time is that of a whole step.

use anyhow::{Result, ensure};
use keel_tests::{Project, json};

use crate::Benchmark;
use crate::comparison::{Comparison, timed};

pub const BENCHMARK: Benchmark = Benchmark {
    name: "bus",
    baseline: "crossbeam-channel on one thread",
    goal: 1.0,
    run,
};

const MESSAGES: u32 = 1_000_000;
const STEPS: u32 = 5;

struct Hit {
    target: u64,
    damage: u32,
}

fn run() -> Result<Comparison> {
    let project = Project::with_modules(&["bench_sender", "bench_receiver"]);
    let mut game = project.launch();
    let (sender, receiver) = crossbeam_channel::unbounded();
    let (mut count, mut sum) = (0_u64, 0_u64);
    let mut step = || {
        for serial in 0..MESSAGES {
            let (target, damage) = (serial.into(), serial % 100);
            sender.send(Hit { target, damage }).expect("a receiver");
        }
        for hit in receiver.try_iter() {
            count += 1;
            sum += hit.target + u64::from(hit.damage);
        }
    };
    let comparison = Comparison::in_turns(
        11,
        || Ok(timed(|| game.step(STEPS.into())) / STEPS),
        || Ok(timed(|| (0..STEPS).for_each(|_| step())) / STEPS),
    )?;
    let tally = game.call("bench_receiver.tally", json!({}));
    ensure!(
        tally == json!({"count": count, "sum": sum}),
        "the channel carried {count} messages that sum to {sum}, and the bus {tally}"
    );
    Ok(comparison)
}
