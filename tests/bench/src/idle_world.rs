//! A step in which nothing changes, among a million meshes, with every simulation module running.

use std::time::Duration;

use anyhow::{Result, ensure};
use keel_tests::{Game, Project, json};

use crate::Benchmark;
use crate::comparison::{Comparison, timed};

pub const BENCHMARK: Benchmark = Benchmark {
    name: "idle_world",
    baseline: "a world of a thousand",
    goal: 2.0,
    run,
};

/// Enough that asking for them takes no time beside running them.
const STEPS: u32 = 2_000;

fn run() -> Result<Comparison> {
    let project = Project::default();
    let config = "format: 1\nextends: headless\nproject: .\nmodules:\n  bench_world: {}\n";
    project.write("keel.yaml", config);
    let (mut large, mut small) = (fill(&project, 1_000_000)?, fill(&project, 1_000)?);
    Comparison::in_turns(15, || step(&mut large), || step(&mut small))
}

fn fill(project: &Project, count: u32) -> Result<Game> {
    let mut game = project.launch();
    game.call("bench_world.scenery", json!({"count": count}));
    let census = game.call("bench_world.census", json!({}));
    ensure!(census["scenery"] == count, "{census} is not {count} meshes");
    Ok(game)
}

fn step(game: &mut Game) -> Result<Duration> {
    let (before, mut after) = (game.step(1), 0);
    let time = timed(|| after = game.step(STEPS.into()));
    ensure!(after == before + u64::from(STEPS), "steps were left out");
    Ok(time / STEPS)
}
