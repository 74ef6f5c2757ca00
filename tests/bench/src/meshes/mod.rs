//! A frame of 20,000 lit cubes, a tenth of them moving: the step, and the picture until the GPU
//! has finished it.

mod plain;

use std::fmt::Write;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use keel_tests::{Game, Project, Value, json};

use crate::Benchmark;
use crate::comparison::{Comparison, median, milliseconds, timed};
use plain::Plain;

pub const BENCHMARK: Benchmark = Benchmark {
    name: "meshes",
    baseline: "an instanced wgpu loop",
    goal: 1.25,
    run,
};

const COUNT: usize = 20_000;
const SIZE: [u32; 2] = [1280, 720];

/// The camera is at the origin, and `plain.wgsl` has its lens and the sun too.
const STAGE: &str = "format: 1
entities:
  - components: {camera: {fov: 90, background: [0, 0, 0]}, sky: {ambient: 0}}
  - components: {transform: {rotation: [-30, 0, 0]}, light: {shadows: false}}
";

#[derive(Clone, Copy)]
struct Cube {
    position: [f32; 3],
    /// About Y, in degrees.
    turn: f32,
    color: [f32; 3],
    /// Along X, in metres a second.
    speed: f32,
}

fn run() -> Result<Comparison> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut between = |low: f32, high: f32| low + random.f32() * (high - low);
    let cube = |serial: usize| Cube {
        position: [
            between(-95.0, 95.0),
            between(-55.0, 55.0),
            between(-90.0, -60.0),
        ],
        turn: between(0.0, 90.0),
        color: [(); 3].map(|()| between(0.2, 0.8)),
        speed: if serial.is_multiple_of(10) {
            between(1.0, 6.0)
        } else {
            0.0
        },
    };
    let cubes: Vec<_> = (0..COUNT).map(cube).collect();
    let renderer = "renderer: {settings: {msaa: false}}";
    let project = Project::with_modules(&["assets", "world", renderer, "mover"]);
    let mut game = project.launch();
    open(&project, &mut game, &cubes[..100]);
    let calls_for_few = draw(&mut game)["draw_calls"].take();
    open(&project, &mut game, &cubes);
    let mut plain = Plain::new(cubes)?;

    let (mut before_submission, mut plain_before_submission) = (Vec::new(), Vec::new());
    let keel = || {
        let mut stats = Value::Null;
        let step = timed(|| game.step(1));
        let picture = timed(|| stats = draw(&mut game));
        ensure!(stats["meshes"] == COUNT, "{stats} is not all of them");
        ensure!(
            stats["draw_calls"] == calls_for_few,
            "{stats} has more calls than for a few"
        );
        let cpu = stats["cpu_ms"].as_f64().context("no `cpu_ms`")?;
        before_submission.push(step + Duration::from_secs_f64(cpu / 1e3));
        Ok(step + picture)
    };
    let baseline = || Ok(timed(|| plain_before_submission.push(plain.frame())));
    let comparison = Comparison::in_turns(31, keel, baseline)?;
    compare_pictures(&project, &mut game, &plain)?;
    Ok(comparison
        .with(
            "before_submission_ms",
            milliseconds(median(before_submission)),
        )
        .with(
            "baseline_before_submission_ms",
            milliseconds(median(plain_before_submission)),
        )
        .with(
            "draw_calls",
            calls_for_few.as_f64().context("no `draw_calls`")?,
        ))
}

fn open(project: &Project, game: &mut Game, cubes: &[Cube]) {
    let mut scene = STAGE.to_owned();
    for Cube {
        position,
        turn,
        color,
        speed,
    } in cubes
    {
        _ = writeln!(scene, "  - components:\n      mesh: {{color: {color:?}}}");
        _ = writeln!(
            scene,
            "      transform: {{position: {position:?}, rotation: [0, {turn}, 0]}}"
        );
        if *speed != 0.0 {
            _ = writeln!(scene, "      mover.velocity: {{linear: [{speed}, 0, 0]}}");
        }
    }
    let path = format!("{}.yaml", cubes.len());
    project.write(&path, scene);
    game.call("scene.open", json!({"path": path}));
}

fn draw(game: &mut Game) -> Value {
    game.call("render.stats", json!({"width": SIZE[0], "height": SIZE[1]}))
}

fn compare_pictures(project: &Project, game: &mut Game, plain: &Plain) -> Result<()> {
    let params = json!({"path": "shot.png", "width": SIZE[0], "height": SIZE[1]});
    game.call("render.screenshot", params);
    let ours = image::open(project.path("shot.png"))?
        .into_rgba8()
        .into_raw();
    let theirs = plain.pixels()?;
    let unlike = ours
        .iter()
        .zip(&theirs)
        .filter(|(a, b)| a.abs_diff(**b) > 3)
        .count();
    ensure!(
        unlike < ours.len() / 1000,
        "the pictures differ in {unlike} bytes"
    );
    Ok(())
}
