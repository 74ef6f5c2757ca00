//! Ten thousand agents with one tree, whose actions come from another module.
//!
//! Keel's time is what the kernel counts for the `behavior` module in all its phases, which takes in
//! the calls to the actions. On both sides the writes to the blackboards are left out. The bytes of
//! an agent are the growth of the process's heap when the agents start and run.

mod bonsai;

use std::time::Duration;

use anyhow::{Result, ensure};
use keel_tests::{Game, Project, json};

use crate::Benchmark;
use crate::comparison::Comparison;

pub const BENCHMARKS: &[Benchmark] = &[Benchmark {
    name: "behavior",
    baseline: "bonsai-bt",
    goal: 0.15,
    run,
}];

const AGENTS: u64 = 10_000;
const TICKS: u64 = 300;
/// The ticks of flee, attack, chase, investigate and patrol, then the starts and the aborts.
const COUNTS: [u64; 7] = [
    154_461, 140_308, 424_144, 338_623, 1_942_464, 64_295, 54_295,
];
const MAX_BYTES: f64 = 256.0;

fn run() -> Result<Comparison> {
    let project = Project::with_modules(&["world", "assets", "behavior", "behavior_bench"]);
    project.write("guard.btree", include_str!("guard.btree"));
    let mut game = project.launch();
    let bytes = bytes_an_agent(&mut game);
    let baseline = || {
        let (time, counts) = bonsai::run();
        ensure!(counts == COUNTS[..5], "bonsai-bt counted {counts:?}");
        Ok(time)
    };
    let comparison = Comparison::in_turns(5, || tick_all(&mut game), baseline)?;
    let each = comparison.keel.as_secs_f64() * 1e9 / (AGENTS * TICKS) as f64;
    let comparison = comparison.with("ns_an_agent_and_tick", each);
    let Some([bytes, with_entity]) = bytes else {
        keel_tests::skip(
            "behavior's bytes an agent",
            "this C library does not tell how large the heap is",
        );
        return Ok(comparison);
    };
    ensure!(
        with_entity <= MAX_BYTES,
        "an agent takes {with_entity} bytes with its entity, and the goal is {MAX_BYTES}"
    );
    Ok(comparison
        .with("bytes_an_agent", bytes)
        .with("bytes_with_its_entity_and_component", with_entity))
}

fn spawn(game: &mut Game, count: u64) {
    game.call(
        "behavior_bench.spawn",
        json!({"tree": "guard.btree", "count": count}),
    );
}

/// What running its tree adds to an entity, and the same with the entity and its component.
fn bytes_an_agent(game: &mut Game) -> Option<[f64; 2]> {
    let heap = |game: &mut Game| game.call("behavior_bench.heap", json!({})).as_f64();
    // What all agents share is loaded first.
    spawn(game, 1);
    game.step(1);
    let empty = heap(game)?;
    game.call("world.mode", json!({"mode": "simulate"}));
    spawn(game, AGENTS);
    let unstarted = heap(game)?;
    game.call("world.mode", json!({"mode": "play"}));
    game.step(TICKS);
    let running = heap(game)?;
    Some([unstarted, empty].map(|before| (running - before) / AGENTS as f64))
}

fn tick_all(game: &mut Game) -> Result<Duration> {
    spawn(game, AGENTS);
    game.call("behavior_bench.counts", json!({}));
    game.call("kernel.timings", json!({"reset": true}));
    game.step(TICKS);
    let (timings, counts) = (
        game.call("kernel.timings", json!({})),
        game.call("behavior_bench.counts", json!({})),
    );
    ensure!(counts == json!(COUNTS), "Keel counted {counts}");
    let own = timings
        .as_array()
        .into_iter()
        .flatten()
        .filter(|timing| timing["module"] == "behavior");
    Ok(Duration::from_secs_f64(
        own.filter_map(|timing| timing["total_ms"].as_f64())
            .sum::<f64>()
            / 1e3,
    ))
}
