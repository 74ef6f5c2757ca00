//! A whole kernel step with agents that cross a hall of pillars, beside a step of DetourCrowd.
//!
//! Both get the same starts and the same lists of goals, and run on one thread. Overlaps are
//! counted after each simulated second, and their mean is reported.

use std::fmt::Write;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use keel_tests::{Game, Project, Value, json};

use crate::Benchmark;
use crate::comparison::{Comparison, timed};
use crate::navigation::recast::Baseline;

pub const BENCHMARKS: &[Benchmark] = &[Benchmark {
    name: "crowd",
    baseline: "DetourCrowd",
    goal: 0.5,
    run,
}];

const AGENTS: usize = 5_000;
const RADIUS: f64 = 0.6;
const HEIGHT: f64 = 2.0;
const SPEED: f64 = 3.5;
const ACCELERATION: f64 = 8.0;
/// How near to its goal an agent has arrived.
const ARRIVAL: f64 = 1.0;
/// Two that are nearer than this overlap.
const OVERLAP: f64 = 1.08;
const STEP_RATE: u32 = 30;
/// The seconds that are timed, after two of warming up.
const SECONDS: u32 = 20;
const GOALS: usize = 8;

const HALL: f64 = 200.0;
const PILLARS: u32 = 12;
const PITCH: f64 = 16.0;
const PILLAR: f64 = 4.0;

/// X and Z.
type Point = [f64; 2];

/// What a crowd has done since the start.
struct Tally {
    arrivals: u64,
    positions: Vec<Point>,
}

fn run() -> Result<Comparison> {
    let errands = errands();
    let navmesh = "navmesh: {settings: {threads: 1}}";
    let project = Project::with_modules(&["assets", "world", navmesh, "crowd_errands"]);
    project.write(
        "keel.yaml",
        format!("step_rate: {STEP_RATE}\n{}", project.read("keel.yaml")),
    );
    project.write("scene.yaml", scene(&errands));
    let mut game = project.launch();
    game.call("scene.open", json!({"path": "scene.yaml"}));
    let mut detour = Baseline::start(include_str!("detour_crowd.cpp"))?;
    detour.ask(&briefing(&errands))?;

    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    let mut keel = || {
        let time = timed(|| game.step(STEP_RATE.into()));
        ours.push(tally(&mut game)?);
        Ok(time / STEP_RATE)
    };
    let mut baseline = || {
        let (time, tally) = parse(&detour.ask(&STEP_RATE.to_string())?)?;
        theirs.push(tally);
        Ok(time / STEP_RATE)
    };
    keel()?;
    baseline()?;
    let comparison = Comparison::in_turns(SECONDS, keel, baseline)?;

    let [(arrivals, overlaps), (their_arrivals, their_overlaps)] =
        [&ours, &theirs].map(|t| sum_up(t));
    ensure!(arrivals > 0.0 && their_arrivals > 0.0, "nobody arrived");
    let mut everywhere = ours.iter().flat_map(|tally| &tally.positions);
    ensure!(
        everywhere.all(|at| is_clear(*at, 0.0)),
        "an agent left the floor"
    );
    Ok(comparison
        .with("arrivals", arrivals)
        .with("baseline_arrivals", their_arrivals)
        .with("overlaps", overlaps)
        .with("baseline_overlaps", their_overlaps))
}

/// The arrivals and the mean overlaps of the timed seconds.
fn sum_up(tallies: &[Tally]) -> (f64, f64) {
    let (before, timed) = (&tallies[1], &tallies[2..]);
    let arrivals = timed[timed.len() - 1].arrivals - before.arrivals;
    let overlaps: usize = timed.iter().map(|tally| overlaps(&tally.positions)).sum();
    (arrivals as f64, overlaps as f64 / timed.len() as f64)
}

fn overlaps(positions: &[Point]) -> usize {
    let mut sorted = positions.to_vec();
    sorted.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let with_later = |(at, a): (usize, &Point)| {
        let near = sorted[at + 1..]
            .iter()
            .take_while(|b| b[0] - a[0] < OVERLAP);
        near.filter(|b| distance(*a, **b) < OVERLAP).count()
    };
    sorted.iter().enumerate().map(with_later).sum()
}

fn distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn pillar_lines() -> impl Iterator<Item = f64> + Clone {
    (0..PILLARS).map(|at| (f64::from(at) - f64::from(PILLARS - 1) / 2.0) * PITCH)
}

fn is_clear(point: Point, margin: f64) -> bool {
    let in_line = |part: &f64| pillar_lines().any(|at| (part - at).abs() < PILLAR / 2.0 + margin);
    point.iter().all(|part| part.abs() < HALL / 2.0 - margin) && !point.iter().all(in_line)
}

/// The centre and the size of the floor and of each pillar.
fn boxes() -> Vec<[[f64; 3]; 2]> {
    let row = |z| pillar_lines().map(move |x| [[x, 2.0, z], [PILLAR, 4.0, PILLAR]]);
    let floor = [[0.0, -0.5, 0.0], [HALL, 1.0, HALL]];
    std::iter::once(floor)
        .chain(pillar_lines().flat_map(row))
        .collect()
}

/// Each agent's start, and then its goals.
fn errands() -> Vec<Vec<Point>> {
    let mut random = fastrand::Rng::with_seed(8);
    let anywhere = std::iter::repeat_with(|| [(); 2].map(|()| (random.f64() - 0.5) * HALL));
    let mut points = anywhere.filter(|point| is_clear(*point, RADIUS * 2.0));
    let mut errands: Vec<Vec<Point>> = Vec::new();
    while errands.len() < AGENTS {
        let errand: Vec<Point> = points.by_ref().take(1 + GOALS).collect();
        if errands
            .iter()
            .all(|other| distance(other[0], errand[0]) > RADIUS * 2.0)
        {
            errands.push(errand);
        }
    }
    errands
}

fn scene(errands: &[Vec<Point>]) -> String {
    let level = boxes().into_iter().map(|[position, scale]| {
        json!({"transform": {"position": position, "scale": scale}, "collider3d": {}, "nav_source": {}})
    });
    let agents = errands.iter().map(|errand| {
        let points: Vec<Value> = errand.iter().map(|[x, z]| json!([x, 0, z])).collect();
        json!({
            "transform": {"position": points[0]},
            "nav_agent": {
                "radius": RADIUS, "height": HEIGHT, "speed": SPEED, "acceleration": ACCELERATION,
                "stopping_distance": ARRIVAL, "target": points[1],
            },
            "crowd_errands.list": {"goals": points[1..]},
        })
    });
    let lines = level
        .chain(agents)
        .map(|each| format!("  - components: {each}\n"));
    format!("format: 1\nentities:\n{}", lines.collect::<String>())
}

fn tally(game: &mut Game) -> Result<Tally> {
    let mut read = |component, field| {
        let params = json!({"component": component, "field": field});
        game.call("world.read", params)["values"].take()
    };
    let done: Vec<u64> = serde_json::from_value(read("crowd_errands.list", "done"))?;
    let all: Vec<[f64; 3]> = serde_json::from_value(read("transform", "position"))?;
    let agents = &all[all.len() - AGENTS..];
    Ok(Tally {
        arrivals: done.iter().sum(),
        positions: agents.iter().map(|[x, _, z]| [*x, *z]).collect(),
    })
}

/// The first line that `detour_crowd.cpp` reads.
fn briefing(errands: &[Vec<Point>]) -> String {
    let (dt, boxes) = (1.0 / f64::from(STEP_RATE), boxes());
    let mut line = format!("{RADIUS} {HEIGHT} {SPEED} {ACCELERATION} {ARRIVAL} {dt} {AGENTS}");
    let mut add = |points: Vec<[f64; 3]>| {
        _ = write!(line, " {}", points.len());
        (points.iter()).for_each(|[x, y, z]| _ = write!(line, " {x} {y} {z}"));
    };
    add(boxes.concat());
    for errand in errands {
        add(errand.iter().map(|[x, z]| [*x, 0.0, *z]).collect());
    }
    line
}

fn parse(answer: &str) -> Result<(Duration, Tally)> {
    let numbers = answer.split_whitespace().map(str::parse);
    let numbers: Vec<f64> = numbers.collect::<Result<_, _>>()?;
    let ([nanoseconds, arrivals], parts) = numbers.split_first_chunk().context("no answer")?;
    let tally = Tally {
        arrivals: *arrivals as u64,
        positions: parts.as_chunks().0.to_vec(),
    };
    Ok((Duration::from_nanos(*nanoseconds as u64), tally))
}
