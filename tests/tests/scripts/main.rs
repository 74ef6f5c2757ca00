//! Gameplay scripts: the lifecycle, the API, reloads, faults, and building a project's Rust.

mod api;
mod building;
mod faults;
mod fields;
mod games;
mod lifecycle;
mod reloads;

use keel_tests::{Game, Project, Value, json};

const MODULES: [&str; 5] = ["assets", "world", "physics2d", "physics3d", "scripting"];

const TWO: &str = "entities:
  - {name: a, components: {transform: {}, script.Witness: {friend: b}}}
  - {name: b, components: {transform: {}, script.Witness: {speed: 4}}}
";

fn configure(project: &Project, more: &[&str]) {
    project.configure(&[&MODULES, more].concat());
}

/// A game with the probe's classes, on this scene.
fn probe(scene: &str) -> (Project, Game) {
    let project = Project::default();
    configure(&project, &["script_probe"]);
    project.write("main.yaml", scene);
    let game = project.launch_with(&["keel.yaml", "--scene", "main.yaml"]);
    (project, game)
}

/// Sends a message, and runs the step that delivers it before its updates.
fn tell(game: &mut Game, entity: &str, name: &str, value: Value) {
    let message = json!({"entity": entity, "name": name, "value": value});
    game.call("script.send", message);
    game.step(1);
}

/// What the probe's scripts have logged since this was last called.
fn heard(game: &mut Game) -> Vec<String> {
    let log = game.call("world.globals", json!({}))["log"].take();
    game.call("world.set_global", json!({"name": "log", "value": []}));
    serde_json::from_value(log).unwrap_or_default()
}

/// Every field of an entity's script.
fn all_fields(game: &mut Game, entity: &str, class: &str) -> Value {
    game.call("script.get", json!({"entity": entity}))[class].take()
}

/// The parameters that restore this moment.
fn snapshot(game: &mut Game) -> Value {
    json!({"snapshot": game.call("snapshot.take", json!({}))["snapshot"]})
}

fn steps(game: &mut Game, entity: &str) -> Value {
    game.get(entity, "script.Witness")["steps"].take()
}

#[track_caller]
fn finish_clean(game: Game) {
    let log = game.finish();
    assert!(!log.contains("warning") && !log.contains("error"), "{log}");
}
