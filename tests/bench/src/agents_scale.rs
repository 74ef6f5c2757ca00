//! A whole step of `examples/crowd` with 10,000 agents, against 1,000 at the same density.

use std::time::Duration;

use anyhow::{Result, ensure};
use keel_tests::{Game, Project, json, repository};

use crate::Benchmark;
use crate::comparison::{Comparison, timed};

pub const BENCHMARK: Benchmark = Benchmark {
    name: "agents_scale",
    baseline: "1,000 agents",
    goal: 12.0,
    run,
};

const LARGE: u32 = 10_000;
/// Long enough for the bake, and for every agent to have a path.
const WARM_UP: u64 = 240;
const STEPS: u32 = 60;

fn run() -> Result<Comparison> {
    let project = Project::default();
    let (mut large, mut small) = (launch(&project, LARGE)?, launch(&project, LARGE / 10)?);
    let comparison = Comparison::in_turns(
        9,
        || step(&mut large, LARGE),
        || step(&mut small, LARGE / 10),
    )?;
    let fit = f64::from(LARGE) / 60.0 / comparison.keel.as_secs_f64();
    Ok(comparison.with("agents_in_a_60_hz_step", fit.floor()))
}

fn launch(project: &Project, agents: u32) -> Result<Game> {
    let example = repository().join("examples/crowd");
    let config = json!({
        "extends": [example.join("keel.yaml"), "headless"],
        "project": example,
        "modules": {"world": {"settings": {"open_scene": false}}},
    });
    project.write("keel.yaml", config.to_string());
    let (mut game, scene) = (
        project.launch(),
        std::fs::read_to_string(example.join("scenes/main.yaml"))?,
    );
    game.call(
        "scene.load",
        json!({"text": scene.replace("agents: 5000", &format!("agents: {agents}"))}),
    );
    game.step(WARM_UP);
    Ok(game)
}

fn step(game: &mut Game, agents: u32) -> Result<Duration> {
    let time = timed(|| game.step(STEPS.into()));
    let states = game.call(
        "world.read",
        json!({"component": "nav_agent", "field": "state"}),
    );
    let moving = states["values"]
        .as_array()
        .into_iter()
        .flatten()
        .filter(|state| **state == "moving");
    let (moving, fleeing) = (
        moving.count() as u32,
        game.get("plain", "script.Plain")["fleeing"].clone(),
    );
    ensure!(
        moving > agents / 2 && fleeing != 0,
        "of {agents} agents, {moving} move and {fleeing} flee"
    );
    Ok(time / STEPS)
}
