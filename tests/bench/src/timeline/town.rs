//! A town of 1,000 agents that see, decide and walk, beside 500 boxes that never sleep.

use keel_tests::{Game, Project, json};

pub const AGENTS: usize = 1000;
pub const BODIES: usize = 500;

const MODULES: [&str; 7] = [
    "assets",
    "world",
    "input",
    "physics3d",
    "behavior",
    "perception",
    "navmesh",
];

const TREE: &str = "format: 1
blackboard: {threat: {type: entity}}
root:
  type: selector
  children:
    - {type: flee, params: {from: $threat, distance: 12}, conditions: [{type: sees, aborts: lower_priority}]}
    - {type: wander, params: {radius: 30}}
";

fn scene() -> String {
    let mut scene = "format: 1\nentities:\n".to_owned();
    let mut add = |[x, y, z]: [f32; 3], components: &str| {
        scene += &format!(
            "  - components: {{transform: {{position: [{x}, {y}, {z}]}}, {components}}}\n"
        );
    };
    let grid = |at: usize, side: usize, pitch: f32| {
        [at % side, at / side].map(|n| (n as f32 - (side - 1) as f32 / 2.0) * pitch)
    };
    add(
        [0.0, -0.5, 0.0],
        "collider3d: {half_extents: [100, 0.5, 100]}, nav_source: {}",
    );
    for [x, z] in (0..144).map(|at| grid(at, 12, 16.0)) {
        add(
            [x, 1.5, z],
            "collider3d: {half_extents: [2, 1.5, 2]}, nav_source: {}",
        );
    }
    // Between the rows of pillars.
    for at in 0..AGENTS {
        let (x, z) = (
            (at % 91) as f32 * 2.0 - 90.0,
            (at / 91) as f32 * 16.0 - 80.0,
        );
        let team = if at % 20 == 0 { "wolves" } else { "sheep" };
        let senses =
            "senses: {teams: [wolves], ignores_allies: true, eye: [0, 1.5, 0], target_key: threat}";
        add(
            [x, 0.0, z],
            &format!(
                "nav_agent: {{}}, perceivable: {{team: {team}}}, {senses}, behavior: {{tree: folk.btree}}"
            ),
        );
    }
    add(
        [150.0, -0.5, 0.0],
        "collider3d: {half_extents: [30, 0.5, 30]}",
    );
    for at in 0..BODIES {
        let ([x, z], level) = (grid(at % 100, 10, 1.05), (at / 100) as f32);
        add(
            [150.0 + x + level * 0.3, 0.6 + level * 1.1, z + level * 0.2],
            "body3d: {can_sleep: false}, collider3d: {}",
        );
    }
    scene
}

/// The town, running with these modules besides its own.
pub fn launch(modules: &[&str]) -> (Project, Game) {
    let project = Project::with_modules(&[&MODULES, modules].concat());
    project.write("main.yaml", scene());
    project.write("folk.btree", TREE);
    let mut game = project.launch_with(&["keel.yaml", "--scene", "main.yaml"]);
    game.step(120);
    (project, game)
}

/// How many entities have this value in a field.
pub fn count(game: &mut Game, component: &str, field: &str, value: keel_tests::Value) -> usize {
    let read = game.call(
        "world.read",
        json!({"component": component, "field": field}),
    );
    (read["values"].as_array().into_iter().flatten())
        .filter(|found| **found == value)
        .count()
}
