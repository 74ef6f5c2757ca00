//! The time that perception takes for 10,000 agents, against 1,000 at the same density.
//!
//! Every agent walks, is a target with a second point, and has five turns a second. Its rays go to
//! `physics3d`, with a pillar for every four agents. The budget is so large that nobody waits.

use std::fmt::Write;
use std::time::Duration;

use anyhow::{Result, ensure};
use keel_tests::{Game, Project, json};

use crate::Benchmark;
use crate::comparison::{Comparison, milliseconds};

pub const BENCHMARKS: &[Benchmark] = &[
    benchmark("perception_scale", || compare(&TOWN)),
    benchmark("perception_scale_sparse", || compare(&DESERT)),
    benchmark("perception_scale_heap", || compare(&HEAP)),
    benchmark("perception_scale_noisy", || compare(&DIN)),
];

const LARGE: u32 = 10_000;
const SMALL: u32 = LARGE / 10;
const STEPS_A_TURN: u32 = 12;

#[derive(Clone, Copy)]
struct Workload {
    square_metres_an_agent: f64,
    speed: f64,
    /// The steps between an agent's noises.
    stride: u32,
    /// How many turns each agent has in one timing.
    turns: u32,
}

const TOWN: Workload = Workload {
    square_metres_an_agent: 20.0,
    speed: 2.0,
    stride: 120,
    turns: 5,
};
const DESERT: Workload = Workload {
    square_metres_an_agent: 1e6,
    ..TOWN
};
const HEAP: Workload = Workload {
    square_metres_an_agent: 0.0,
    speed: 0.0,
    stride: 0,
    turns: 1,
};
/// 2,500 noises a step.
const DIN: Workload = Workload {
    stride: 4,
    turns: 2,
    ..TOWN
};

const fn benchmark(name: &'static str, run: fn() -> Result<Comparison>) -> Benchmark {
    Benchmark {
        name,
        baseline: "a tenth as many agents",
        goal: 12.0,
        run,
    }
}

fn compare(workload: &Workload) -> Result<Comparison> {
    let (mut large, mut small) = (Field::new(LARGE, workload), Field::new(SMALL, workload));
    let comparison = Comparison::in_turns(9, || large.time(), || small.time())?;
    let (rays, fewer) = (large.rays_a_turn(), small.rays_a_turn());
    ensure!(
        (rays - fewer).abs() <= 0.15 * rays + 0.01,
        "a turn casts {rays} rays among many, and {fewer} among few"
    );
    let step = milliseconds(comparison.keel) / f64::from(workload.turns * STEPS_A_TURN);
    Ok(comparison
        .with("ms_per_step", step)
        .with("rays_per_turn", rays))
}

struct Field {
    game: Game,
    agents: u32,
    turns: u32,
    _project: Project,
}

impl Field {
    fn new(agents: u32, workload: &Workload) -> Self {
        let perception = "perception: {settings: {rays_per_step: 1000000}}";
        let project = Project::with_modules(&[
            "assets",
            "world",
            "physics3d",
            perception,
            "perception_probe",
        ]);
        project.write("field.yaml", scene(agents, workload));
        let mut game = project.launch();
        game.call("scene.open", json!({"path": "field.yaml"}));
        Self {
            game,
            agents,
            turns: workload.turns,
            _project: project,
        }
    }

    /// All that the kernel spent in the module, and so in the world and the physics on its behalf.
    fn time(&mut self) -> Result<Duration> {
        let before = self.count("turns");
        self.game.call("kernel.timings", json!({"reset": true}));
        self.game.step((self.turns * STEPS_A_TURN).into());
        let timings = self.game.call("kernel.timings", json!({}));
        let own = timings
            .as_array()
            .into_iter()
            .flatten()
            .filter(|timing| timing["module"] == "perception");
        let total: f64 = own.filter_map(|timing| timing["total_ms"].as_f64()).sum();
        let (turns, due) = (
            self.count("turns") - before,
            f64::from(self.turns * self.agents),
        );
        ensure!(turns == due, "{turns} of {due} turns were taken");
        Ok(Duration::from_secs_f64(total / 1e3))
    }

    fn rays_a_turn(&mut self) -> f64 {
        self.count("rays") / self.count("turns")
    }

    fn count(&mut self, what: &str) -> f64 {
        self.game.call("perception.status", json!({}))[what]
            .as_f64()
            .unwrap_or(f64::NAN)
    }
}

fn scene(agents: u32, workload: &Workload) -> String {
    let side = (f64::from(agents) * workload.square_metres_an_agent).sqrt();
    let mut random = fastrand::Rng::with_seed(1);
    let mut text = "format: 1\nentities:\n".to_owned();
    let pillars = if side > 0.0 { agents / 4 } else { 0 };
    for serial in 0..agents + pillars {
        let position = [random.f64() * side, 0.0, random.f64() * side];
        let transform = json!({"position": position, "rotation": [0, random.u32(..360), 0]});
        let components = match serial < agents {
            true => json!({
                "transform": transform,
                "senses": {"eye": [0, 1.6, 0], "lose_range": 12, "fov": 120},
                "perceivable": {"points": [[0, 1.6, 0]]},
                "probe.walker": {"speed": workload.speed, "turn": 40, "stride": workload.stride},
            }),
            false => json!({"transform": transform, "collider3d": {"half_extents": [1, 3, 1]}}),
        };
        _ = writeln!(text, "  - components: {components}");
    }
    text
}
