//! Keel's benchmarks: `cargo xtask bench [NAME]...`.
//!
//! Each runs the built `keel` and a baseline on the same work, in turns, checks that both did it,
//! and reports the ratio of their medians. To add one, write its file and name it in [`AREAS`].
#![forbid(unsafe_code)]

mod agents_scale;
mod behavior;
mod bus;
mod comparison;
mod crowd;
mod csharp;
mod device;
mod ecs_join;
mod editor;
mod idle_world;
mod meshes;
mod navigation;
mod net;
mod perception;
mod physics;
mod report;
mod scene;
mod scene_scale;
mod scripts;
mod sprites;
mod swap_stall;
mod timeline;

use anyhow::{Context, Result, ensure};

use comparison::Comparison;

const AREAS: &[&[Benchmark]] = &[
    CORE,
    scripts::BENCHMARKS,
    csharp::BENCHMARKS,
    behavior::BENCHMARKS,
    perception::BENCHMARKS,
    navigation::BENCHMARKS,
    crowd::BENCHMARKS,
    timeline::BENCHMARKS,
    editor::BENCHMARKS,
    net::BENCHMARKS,
];

const CORE: &[Benchmark] = &[
    ecs_join::FRESH,
    ecs_join::CHURNED,
    bus::BENCHMARK,
    swap_stall::BENCHMARK,
    scene_scale::BENCHMARK,
    idle_world::BENCHMARK,
    physics::IN_3D,
    physics::IN_2D,
    physics::ASLEEP,
    sprites::BENCHMARK,
    meshes::BENCHMARK,
    agents_scale::BENCHMARK,
];

struct Benchmark {
    name: &'static str,
    /// What Keel is compared with.
    baseline: &'static str,
    /// The highest ratio that is good enough.
    goal: f64,
    run: fn() -> Result<Comparison>,
}

impl Benchmark {
    /// A name also picks its variants: `ecs_join` picks `ecs_join_churned`.
    fn is_picked_by(&self, name: &str) -> bool {
        let rest = self.name.strip_prefix(name);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('_'))
    }
}

fn main() -> Result<()> {
    let names: Vec<String> = std::env::args().skip(1).collect();
    let all = || AREAS.iter().copied().flatten();
    for name in &names {
        let known: Vec<&str> = all().map(|each| each.name).collect();
        ensure!(
            all().any(|each| each.is_picked_by(name)),
            "there is no benchmark `{name}`; try {}",
            known.join(", ")
        );
    }
    report::print_heading();
    for benchmark in all() {
        if names.is_empty() || names.iter().any(|name| benchmark.is_picked_by(name)) {
            let comparison = (benchmark.run)().context(benchmark.name)?;
            report::print_row(benchmark, &comparison);
            report::record(benchmark, &comparison)?;
        }
    }
    println!("\nLower is better. Wrote {}", report::path().display());
    Ok(())
}
