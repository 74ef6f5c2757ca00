//! Skeletons from glTF, the clocks of animators, and the poses that the renderer draws.

mod arm;
mod clocks;
mod example;
mod import;
mod poses;

use keel_tests::{Game, Project, Value, json};

use crate::arm::Arm;

/// A game with the entity `arm`, which has this animator.
fn launch(more_modules: &[&str], animator: Value) -> (Game, Project) {
    let project =
        Project::with_modules(&[&["assets", "world", "animation"], more_modules].concat());
    Arm::new().save(&project);
    let mut game = project.launch();
    let arm = json!({"transform": {}, "mesh": {"asset": "arm.gltf"}, "animator": animator});
    game.spawn_entity("arm", arm);
    (game, project)
}

fn animate(game: &mut Game, fields: Value) {
    game.set("arm", "animator", fields);
}

#[track_caller]
fn assert_near(value: &Value, expected: f64) {
    let is_near = value.as_f64().is_some_and(|n| (n - expected).abs() < 1e-3);
    assert!(is_near, "expected {expected}, found {value}");
}
