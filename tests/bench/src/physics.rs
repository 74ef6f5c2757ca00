//! A whole kernel step with a physics module, beside a step of bare rapier on the same boxes.
//!
//! Keel also reports contacts and writes every awake body back to its components; the baseline
//! does neither. The ratio is on one thread, and a further figure gives it on two.

use std::time::Duration;

use anyhow::{Result, ensure};
use keel_tests::{Game, Project, Value, json};
use rapier3d::rayon::ThreadPoolBuilder;

use crate::Benchmark;
use crate::comparison::{Comparison, timed};

pub const IN_3D: Benchmark = Benchmark {
    name: "physics3d",
    baseline: "rapier3d alone",
    goal: 1.15,
    run: || on_one_thread_and_two::<rapier3d::prelude::PhysicsWorld>(&pile(25, 25)),
};

pub const IN_2D: Benchmark = Benchmark {
    name: "physics2d",
    baseline: "rapier2d alone",
    goal: 1.15,
    run: || on_one_thread_and_two::<rapier2d::prelude::PhysicsWorld>(&pile(250, 1)),
};

pub const ASLEEP: Benchmark = Benchmark {
    name: "physics_asleep",
    baseline: "rapier3d alone",
    goal: 1.5,
    run: || compare::<rapier3d::prelude::PhysicsWorld>(&field(), 1),
};

const FLOOR: f32 = 500.0;
const ROUNDS: u32 = 31;

/// Unit boxes above a floor whose top is at zero.
struct Workload {
    /// Each one's position, and whether it may sleep.
    boxes: Vec<([f32; 3], bool)>,
    steps_before: u32,
    steps_a_round: u32,
}

/// 5,000 boxes in staggered layers, which topple into a heap while they are timed.
fn pile(columns: u32, rows: u32) -> Workload {
    let boxes = (0..5_000).map(|serial| {
        let (column, row, layer) = (
            serial % columns,
            serial / columns % rows,
            serial / columns / rows,
        );
        // Columns that are exactly alike topple as one, which leaves the heap's height to chance.
        let shift = (layer % 3) as f32 * 0.4 + (serial * 37 % 101) as f32 * 2e-4;
        let [x, y, z] = [column, layer, row].map(|count| count as f32 * 1.5);
        ([x + shift, y + 0.6, z + shift], false)
    });
    Workload {
        boxes: boxes.collect(),
        steps_before: 60,
        steps_a_round: 4,
    }
}

/// 20,000 boxes that lie apart and fall asleep, and 100 in stacks of four that never do.
fn field() -> Workload {
    let sleeping =
        (0..20_000).map(|at| ([(at % 200 * 2) as f32, 0.5, (at / 200 * 2) as f32], true));
    let awake = (0..100).map(|at| ([(at / 4 * 2) as f32, 0.5 + (at % 4) as f32, -10.0], false));
    Workload {
        boxes: sleeping.chain(awake).collect(),
        steps_before: 180,
        steps_a_round: 500,
    }
}

/// Rapier's world, in either dimension.
trait Baseline: Send {
    const DIMENSIONS: usize;
    fn with(workload: &Workload) -> Self;
    fn run(&mut self, steps: u32);
    /// The height of each box, and whether it sleeps.
    fn boxes(&self) -> Vec<(f64, bool)>;
}

macro_rules! baseline {
    ($rapier:ident) => {
        impl Baseline for $rapier::prelude::PhysicsWorld {
            const DIMENSIONS: usize = $rapier::prelude::DIM;

            fn with(workload: &Workload) -> Self {
                use $rapier::prelude::{
                    ColliderBuilder, Cuboid, RigidBodyBuilder, SharedShape, Vector,
                };
                let cuboid = |half| ColliderBuilder::new(SharedShape::new(Cuboid::new(half)));
                let mut world = Self::new();
                let floor = cuboid(Vector::splat(FLOOR).with_y(0.5)).translation(Vector::Y * -0.5);
                world.insert_collider(floor, None);
                for (position, can_sleep) in &workload.boxes {
                    let body =
                        RigidBodyBuilder::dynamic().translation(Vector::from_slice(position));
                    world.insert(body.can_sleep(*can_sleep), cuboid(Vector::splat(0.5)));
                }
                world
            }

            fn run(&mut self, steps: u32) {
                (0..steps).for_each(|_| self.step());
            }

            fn boxes(&self) -> Vec<(f64, bool)> {
                let bodies = self.bodies.iter();
                bodies
                    .map(|(_, body)| (body.translation().y.into(), body.is_sleeping()))
                    .collect()
            }
        }
    };
}

baseline!(rapier2d);
baseline!(rapier3d);

fn on_one_thread_and_two<B: Baseline>(workload: &Workload) -> Result<Comparison> {
    let on_two = compare::<B>(workload, 2)?.ratio();
    Ok(compare::<B>(workload, 1)?.with("ratio_on_two_threads", on_two))
}

fn compare<B: Baseline>(workload: &Workload, threads: usize) -> Result<Comparison> {
    let module = format!(
        "physics{}d: {{settings: {{threads: {threads}}}}}",
        B::DIMENSIONS
    );
    let project = Project::with_modules(&["world", &module]);
    project.write("scene.yaml", scene(workload, B::DIMENSIONS));
    let mut game = project.launch();
    game.call("scene.open", json!({"path": "scene.yaml"}));
    game.step(workload.steps_before.into());

    let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
    let mut baseline = B::with(workload);
    let mut run = |steps| -> Duration { pool.install(|| timed(|| baseline.run(steps))) };
    run(workload.steps_before);

    let steps = workload.steps_a_round;
    let comparison = Comparison::in_turns(
        ROUNDS,
        || Ok(timed(|| game.step(steps.into())) / steps),
        || Ok(run(steps) / steps),
    )?;
    check(&mut game, &baseline)?;
    Ok(comparison)
}

fn scene(workload: &Workload, dimensions: usize) -> String {
    let (body, collider) = (
        format!("body{dimensions}d"),
        format!("collider{dimensions}d"),
    );
    let half_extents = &[FLOOR, 0.5, FLOOR][..dimensions];
    let floor =
        json!({"transform": {"position": [0, -0.5, 0]}, &collider: {"half_extents": half_extents}});
    let boxes = workload.boxes.iter().enumerate().map(|(serial, (position, can_sleep))| {
        let components = json!({"transform": {"position": position}, &body: {"can_sleep": can_sleep}, &collider: {}});
        json!({"name": format!("box {serial}"), "components": components})
    });
    let entities = std::iter::once(json!({"components": floor})).chain(boxes);
    let lines = entities.map(|entity: Value| format!("  - {entity}\n"));
    format!("format: 1\nentities:\n{}", lines.collect::<String>())
}

/// A heap is chaotic, so the two agree on its height and not on each box.
fn check<B: Baseline>(game: &mut Game, baseline: &B) -> Result<()> {
    let (mut keel, mut bare) = (0.0, 0.0);
    for (serial, (height, sleeping)) in baseline.boxes().into_iter().enumerate().step_by(11) {
        let name = format!("box {serial}");
        let body = game.get(&name, &format!("body{}d", B::DIMENSIONS));
        ensure!(
            body["sleeping"] == sleeping,
            "{name} sleeps on one side only"
        );
        keel += game.position(&name)[1];
        bare += height;
    }
    let alike = (keel / bare - 1.0).abs() < 0.05;
    ensure!(
        alike,
        "the heights sum to {keel} in Keel and to {bare} in rapier"
    );
    Ok(())
}
