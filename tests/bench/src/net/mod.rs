//! A server with wandering agents and clients that are sent all of them, beside one with no client.
//!
//! Both run in real time, and the clients are processes of their own. So the measure is the
//! server's processor time for a step, on all of its threads, as Linux reports it.

use std::fmt::Write;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use keel_tests::{Game, Project, Value, json};

use crate::Benchmark;
use crate::comparison::Comparison;

pub const BENCHMARKS: &[Benchmark] = &[Benchmark {
    name: "net",
    baseline: "the server with no client",
    goal: 2.0,
    run,
}];

const AGENTS: u32 = 1_000;
const CLIENTS: u32 = 32;
const WINDOW: Duration = Duration::from_secs(1);
const TREE: &str = "root: {type: wander, params: {radius: 40}}";

/// What a server has done since its start.
struct Reading {
    /// On all threads, and on the one that steps.
    time: [Duration; 2],
    steps: u64,
    bytes: u64,
    updates: u64,
}

fn run() -> Result<Comparison> {
    let project = Project::default();
    project.write("main.yaml", scene());
    project.write("wander.btree", TREE);
    let serve = |name| {
        launch(
            &project,
            name,
            &["behavior", "navmesh"],
            60,
            &json!({"serve": true, "listen": "127.0.0.1:0", "timeout": 60}),
        )
    };
    let (mut busy, mut alone) = (serve("busy.yaml"), serve("alone.yaml"));
    let address = busy.call("net.status", json!({}))["address"].clone();
    let join = |at| {
        launch(
            &project,
            &format!("client{at}.yaml"),
            &[],
            10,
            &json!({"connect": address, "timeout": 60}),
        )
    };
    let mut clients: Vec<Game> = (0..CLIENTS).map(join).collect();
    for client in &mut clients {
        client.until("got the agents", |client| {
            client.call("net.status", json!({}))["client"] != 0 && count(client) == AGENTS
        });
    }

    let (mut main_thread, mut bytes) = (Vec::new(), Vec::new());
    let keel = || {
        let (moving, spent) = (moving(&mut busy), spend(&mut busy)?);
        main_thread.push(spent.time[1] / spent.steps as u32);
        bytes.push(spent.bytes as f64 / spent.updates as f64 / f64::from(CLIENTS) / moving);
        Ok(spent.time[0] / spent.steps as u32)
    };
    let comparison = Comparison::in_turns(7, keel, || {
        spend(&mut alone).map(|spent| spent.time[0] / spent.steps as u32)
    })?;

    busy.call("kernel.pause", json!({"paused": true}));
    let positions = |game: &mut Game| {
        game.call(
            "world.read",
            json!({"component": "transform", "field": "position"}),
        )
    };
    let rest = positions(&mut busy);
    for client in &mut clients {
        client.until("had every agent where the server has", |client| {
            positions(client) == rest
        });
    }
    let still = spend(&mut busy)?;
    let main_thread = crate::comparison::median(main_thread).div_duration_f64(comparison.baseline);
    Ok(comparison
        .with("ratio_on_main_thread", main_thread)
        .with(
            "bytes_a_moving_entity",
            bytes.iter().sum::<f64>() / bytes.len() as f64,
        )
        .with(
            "bytes_a_second_to_a_client_when_all_are_still",
            still.bytes as f64 / f64::from(CLIENTS),
        ))
}

fn launch(project: &Project, name: &str, more: &[&str], rate: u32, net: &Value) -> Game {
    let mut modules = json!({"remote": {}, "assets": {}, "world": {}, "net": {"settings": net}});
    more.iter().for_each(|module| modules[module] = json!({}));
    let config = json!({"project": ".", "scene": "main.yaml", "step_rate": rate, "max_frame_rate": rate, "modules": modules});
    project.write(name, config.to_string());
    Game::spawn(&mut project.keel(&["run", "--rpc", name]))
}

fn scene() -> String {
    let mut scene =
        "entities:\n- components: {transform: {position: [0, -0.5, 0], scale: [120, 1, 120]}, \
                     collider3d: {}, nav_source: {}}\n"
            .to_owned();
    for at in 0..AGENTS {
        let [x, z] = [at % 32, at / 32].map(|place| f64::from(place) * 3.0 - 48.0);
        let parts = "networked: {}, nav_agent: {}, behavior: {tree: wander.btree}";
        _ = writeln!(
            scene,
            "- components: {{transform: {{position: [{x}, 0, {z}]}}, {parts}}}"
        );
    }
    scene
}

fn count(game: &mut Game) -> u32 {
    let listed = game.call("world.list", json!({"with": "networked"}));
    listed
        .as_array()
        .map_or(0, |entities| entities.len() as u32)
}

fn moving(game: &mut Game) -> f64 {
    let read = game.call(
        "world.read",
        json!({"component": "nav_agent", "field": "velocity"}),
    );
    let velocities = read["values"].as_array().into_iter().flatten();
    velocities
        .filter(|velocity| **velocity != json!([0.0, 0.0, 0.0]))
        .count() as f64
}

/// What a server does in one window.
fn spend(server: &mut Game) -> Result<Reading> {
    let before = read(server)?;
    std::thread::sleep(WINDOW);
    let after = read(server)?;
    ensure!(after.time[0] > before.time[0], "the server did nothing");
    Ok(Reading {
        time: [0, 1].map(|at| after.time[at] - before.time[at]),
        steps: (after.steps - before.steps).max(1),
        bytes: after.bytes - before.bytes,
        updates: after.updates - before.updates,
    })
}

fn read(server: &mut Game) -> Result<Reading> {
    let (net, kernel) = (
        server.call("net.status", json!({})),
        server.call("kernel.status", json!({})),
    );
    let number = |value: &Value| value.as_u64().context("the status lacks a number");
    let (pid, mut time) = (server.pid(), [Duration::ZERO; 2]);
    for task in
        std::fs::read_dir(format!("/proc/{pid}/task")).context("this benchmark needs Linux")?
    {
        let task = task?;
        let statistics = std::fs::read_to_string(task.path().join("schedstat"))?;
        let ran = Duration::from_nanos(statistics.split(' ').next().unwrap_or_default().parse()?);
        time[0] += ran;
        time[1] += ran * u32::from(task.file_name() == *pid.to_string());
    }
    Ok(Reading {
        time,
        steps: number(&kernel["frame"])?,
        bytes: number(&net["sent_bytes"])?,
        updates: number(&net["updates"])?,
    })
}
