//! Opening a scene of 100,000 entities, each with a name, a transform and a mesh.

use std::time::Duration;

use anyhow::{Result, ensure};
use keel_tests::{Game, Project, json};

use crate::comparison::{Comparison, timed};
use crate::{Benchmark, scene};

pub const BENCHMARK: Benchmark = Benchmark {
    name: "scene_scale",
    baseline: "a scene of a tenth the size",
    goal: 12.0,
    run,
};

const LARGE: usize = 100_000;
const SMALL: usize = LARGE / 10;

fn run() -> Result<Comparison> {
    let project = Project::default();
    for count in [LARGE, SMALL] {
        project.write(format!("{count}.yaml"), scene::crates(count, &[]));
    }
    let mut peak = None;
    let large = || {
        let (time, memory) = open(&project, LARGE)?;
        peak = peak.max(memory);
        Ok(time)
    };
    let comparison = Comparison::in_turns(5, large, || Ok(open(&project, SMALL)?.0))?;
    Ok(match peak {
        Some(bytes) => comparison.with("peak_bytes_per_entity", bytes as f64 / LARGE as f64),
        None => comparison,
    })
}

/// How long a fresh engine takes to open the scene, and the most memory that it has held by then.
fn open(project: &Project, count: usize) -> Result<(Duration, Option<u64>)> {
    let mut game = project.launch_with(&["headless", "--project", "."]);
    let time = timed(|| game.call("scene.open", json!({"path": format!("{count}.yaml")})));
    let memory = peak_memory(&game);
    let meshes = game.call("world.list", json!({"with": "mesh"}));
    let opened = meshes.as_array().map_or(0, Vec::len);
    ensure!(opened == count, "{opened} of {count} entities were opened");
    Ok((time, memory))
}

/// The whole process's, in bytes. Only Linux tells.
fn peak_memory(game: &Game) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", game.pid())).ok()?;
    let peak = status.lines().find_map(|l| l.strip_prefix("VmHWM:"))?;
    Some(peak.trim_end_matches("kB").trim().parse::<u64>().ok()? * 1024)
}
