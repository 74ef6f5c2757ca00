//! How long the main thread stands still to swap a gameplay module among 100,000 entities.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use keel_tests::{Game, Project, json};

use crate::comparison::{Comparison, median, milliseconds, timed};
use crate::{Benchmark, scene};

pub const BENCHMARK: Benchmark = Benchmark {
    name: "swap_stall",
    baseline: "restarting into the scene",
    goal: 0.05,
    run,
};

const ENTITIES: usize = 100_000;
/// Enough for a swapped module to have passed its trial before the next swap.
const STEPS_BETWEEN: u64 = 70;

fn run() -> Result<Comparison> {
    let project = Project::with_modules(&["assets", "world", "mover"]);
    let rising = "mover.velocity: {linear: [0, 1, 0]}";
    project.write("main.yaml", scene::crates(ENTITIES, &[rising]));
    let launch = || project.launch_with(&["keel.yaml", "--scene", "main.yaml"]);
    let mut game = launch();
    // Work that a swap puts off would show as a difference between these two.
    let (mut steps_before, mut steps_after) = (Vec::new(), Vec::new());
    let swap = || {
        game.step(STEPS_BETWEEN);
        steps_before.push(timed(|| game.step(1)));
        let (generation, before) = (game.module("mover")["generation"].take(), height(&mut game));
        let reloaded = game.call("module.reload", json!({"name": "mover"}));
        steps_after.push(timed(|| game.step(1)));
        ensure!(reloaded["generation"] != generation, "nothing was swapped");
        ensure!(height(&mut game) > before, "the new code moves nothing");
        let stall = reloaded["stall_ms"].as_f64().context("no `stall_ms`")?;
        Ok(Duration::from_secs_f64(stall / 1e3))
    };
    let restart = || {
        let start = Instant::now();
        let mut restarted = launch();
        restarted.step(1);
        let time = start.elapsed();
        ensure!(height(&mut restarted) > 0.0, "the scene isn't running");
        Ok(time)
    };
    Ok(Comparison::in_turns(5, swap, restart)?
        .with("step_before_ms", milliseconds(median(steps_before)))
        .with("step_after_ms", milliseconds(median(steps_after))))
}

fn height(game: &mut Game) -> f64 {
    game.position(&scene::last_crate(ENTITIES))[1]
}
