//! 10,000 scripts that each move their entity. Keel's time is that of a whole step.

use std::hint::black_box;
use std::time::Duration;

use anyhow::{Result, ensure};
use keel_tests::{Game, Project, json};

use crate::Benchmark;
use crate::comparison::{Comparison, timed};

pub const BENCHMARKS: &[Benchmark] = &[Benchmark {
    name: "script_rust",
    baseline: "a loop over boxed trait objects",
    goal: 3.0,
    run,
}];

const SCRIPTS: usize = 10_000;
const STEPS: u32 = 200;
const DT: f32 = 1.0 / 60.0;

fn velocity(serial: usize) -> [f32; 3] {
    [(serial % 7 + 1) as f32, 2.0, 3.0]
}

/// Launches a project that has the class `Mover`, with one on each entity. The last is named `last`.
pub fn movers(project: &Project) -> Game {
    let entities = (0..SCRIPTS).map(|serial| {
        let components = json!({"transform": {}, "script.Mover": {"velocity": velocity(serial)}});
        json!({"name": if serial + 1 == SCRIPTS { "last" } else { "" }, "components": components})
    });
    let scene = json!({"entities": entities.collect::<Vec<_>>()});
    let mut game = project.launch();
    game.call("scene.load", json!({"text": scene.to_string()}));
    game
}

/// The time of one step.
pub fn steps(game: &mut Game) -> Duration {
    timed(|| game.step(STEPS.into())) / STEPS
}

trait Script {
    fn update(&mut self, position: &mut [f32; 3], dt: f32);
}

struct Mover([f32; 3]);

impl Script for Mover {
    fn update(&mut self, position: &mut [f32; 3], dt: f32) {
        *position = [0, 1, 2].map(|axis| position[axis] + self.0[axis] * dt);
    }
}

fn run() -> Result<Comparison> {
    let project = Project::with_modules(&["world", "scripting", "script_bench"]);
    let mut game = movers(&project);
    let boxed = |serial| Box::new(Mover(velocity(serial))) as Box<dyn Script>;
    let mut scripts: Vec<_> = black_box((0..SCRIPTS).map(boxed).collect());
    let mut positions = vec![[0.0; 3]; SCRIPTS];
    let mut step = || {
        for (script, position) in scripts.iter_mut().zip(&mut positions) {
            script.update(position, DT);
        }
    };
    let comparison = Comparison::in_turns(
        31,
        || Ok(steps(&mut game)),
        || Ok(timed(|| (0..STEPS).for_each(|_| step())) / STEPS),
    )?;
    let (found, expected) = (
        game.position("last").map(|x| x as f32),
        positions[SCRIPTS - 1],
    );
    ensure!(
        found == expected && found[0] > 0.0,
        "the loop's last entity is at {expected:?}, and Keel's at {found:?}"
    );
    Ok(comparison)
}
