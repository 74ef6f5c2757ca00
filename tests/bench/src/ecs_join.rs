//! `position += velocity` over a million entities. Keel's time is that of a whole step.

use anyhow::{Result, ensure};
use keel_tests::{Project, json};
use shipyard::{Component, EntityId, IntoIter, View, ViewMut, World, track};

use crate::Benchmark;
use crate::comparison::{Comparison, timed};

pub const FRESH: Benchmark = Benchmark {
    name: "ecs_join",
    baseline: "native shipyard",
    goal: 1.1,
    run: || run(0),
};

/// The same, after a random half of the entities has been replaced four times.
pub const CHURNED: Benchmark = Benchmark {
    name: "ecs_join_churned",
    run: || run(4),
    ..FRESH
};

const ENTITIES: usize = 1_000_000;
const STEPS: u32 = 20;

struct Position([f32; 3]);
struct Velocity([f32; 3]);

impl Component for Position {
    type Tracking = track::Untracked;
}

impl Component for Velocity {
    type Tracking = track::Untracked;
}

fn run(churns: u64) -> Result<Comparison> {
    let project = Project::with_modules(&["world", "bench_world"]);
    let (mut game, mut native) = (project.launch(), Native::default());
    game.call("bench_world.movers", json!({"count": ENTITIES}));
    native.spawn(ENTITIES);
    for seed in 0..churns {
        game.call("bench_world.churn", json!({"seed": seed}));
        game.step(1);
        native.churn(seed);
        native.step();
    }
    let comparison = Comparison::in_turns(
        21,
        || Ok(timed(|| game.step(STEPS.into())) / STEPS),
        || Ok(timed(|| (0..STEPS).for_each(|_| native.step())) / STEPS),
    )?;
    let (census, distance) = (
        game.call("bench_world.census", json!({})),
        native.distance(),
    );
    ensure!(
        census["movers"] == ENTITIES && census["distance"] == distance && distance > 0.0,
        "shipyard's entities went {distance}, and Keel has {census}"
    );
    Ok(comparison)
}

/// What the `bench_world` module does, written straight on shipyard.
#[derive(Default)]
struct Native {
    world: World,
    oldest_first: Vec<EntityId>,
}

impl Native {
    fn spawn(&mut self, count: usize) {
        for serial in 0..count {
            let velocity = Velocity([(serial % 7 + 1) as f32, 2.0, 3.0]);
            let entity = self.world.add_entity((Position([0.0; 3]), velocity));
            self.oldest_first.push(entity);
        }
    }

    fn churn(&mut self, seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        for entity in self.oldest_first.extract_if(.., |_| random.bool()) {
            self.world.delete_entity(entity);
        }
        self.spawn(ENTITIES - self.oldest_first.len());
    }

    fn step(&self) {
        self.world.run(
            |mut positions: ViewMut<Position>, velocities: View<Velocity>| {
                (&mut positions, &velocities).iter().for_each(|(at, by)| {
                    at.0 = [0, 1, 2].map(|axis| at.0[axis] + by.0[axis]);
                });
            },
        );
    }

    fn distance(&self) -> f64 {
        self.world.run(|positions: View<Position>| {
            positions.iter().flat_map(|at| at.0).map(f64::from).sum()
        })
    }
}
