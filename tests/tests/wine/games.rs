//! Whole games: physics and AI without a window, and the editor in one.

use keel_tests::{Display, json, repository};

use super::*;

const SCENE: &str = "format: 1
entities:
  - name: floor
    components:
      transform: {position: [0, -0.5, 0], scale: [24, 1, 24]}
      mesh: {}
      collider3d: {}
      nav_source: {}
  - name: wall
    components:
      transform: {position: [0, 1, 0], scale: [1, 2, 10]}
      mesh: {}
      collider3d: {}
      nav_source: {}
  - name: crate
    components:
      transform: {position: [-8, 5, 8], rotation: [20, 30, 10]}
      body3d: {}
      collider3d: {}
  - name: guard
    components:
      transform: {position: [-4, 0, 0]}
      nav_agent: {radius: 0.4, speed: 3, target: [4, 0, 0]}
      behavior: {tree: guard.btree}
";
const TREE: &str = "format: 1
blackboard: {alarm: false}
root:
  type: selector
  children:
    - type: wait
      name: hide
      params: {seconds: 5}
      conditions: [{type: equals, params: {key: alarm, value: true}, aborts: both}]
    - {type: wait, name: idle, params: {seconds: 50}}
";

/// Plays the scene, and returns its last hash.
fn play(mut game: Game) -> String {
    game.call("scene.open", json!({"path": "main.yaml"}));
    game.call("nav.bake", json!({}));
    game.step(100);
    for module in ["physics3d", "navmesh", "behavior"] {
        game.reload(module);
    }
    game.step(400);
    assert!((game.position("crate")[1] - 0.5).abs() < 0.05);
    assert!((game.position("guard")[0] - 4.0).abs() < 0.5);
    game.call("bt.trace", json!({"entity": "guard"}));
    game.call(
        "bt.set",
        json!({"entity": "guard", "key": "alarm", "value": true}),
    );
    game.step(2);
    let trace = game
        .call("bt.trace", json!({"entity": "guard"}))
        .to_string();
    assert!(trace.contains("abort") && trace.contains("hide"), "{trace}");
    let hash = game.hash();
    game.finish();
    hash
}

#[test]
#[ignore = "run by `cargo xtask test-wine`"]
fn a_crate_falls_and_a_guard_walks_round_a_wall_as_on_linux() {
    let project = Project::default();
    project.write("main.yaml", SCENE);
    project.write("guard.btree", TREE);
    let hash = play(launch(&project, "headless"));
    assert_eq!(hash, play(project.launch_with(&["headless"])));
}

pub fn heist() -> Project {
    let (project, example) = (Project::default(), repository().join("examples/heist"));
    let files = walkdir::WalkDir::new(&example).into_iter();
    for file in files.filter_entry(|file| file.file_name() != ".keel") {
        let path = file.unwrap().into_path();
        if let Ok(content) = std::fs::read(&path) {
            project.write(path.strip_prefix(&example).unwrap(), content);
        }
    }
    project.write("modules/heist.dll", dll("heist"));
    project
}

#[test]
#[ignore = "run by `cargo xtask test-wine`"]
fn the_heists_win_from_linux_replays_exactly() {
    printed(&mut keel(&heist(), "replay replays/win.replay --verify"));
}

#[test]
#[ignore = "run by `cargo xtask test-wine`"]
fn the_editor_opens_in_a_window_and_the_renderer_draws() {
    let Some(display) = Display::start("the_editor_opens_in_a_window") else {
        return;
    };
    let project = Project::default();
    printed(&mut keel(&project, "new ."));
    let mut game = Game::spawn(keel(&project, "run editor --rpc").env("DISPLAY", display.name()));
    game.until("the panels show", |game| {
        let widgets = game.try_call("editor.widgets", json!({}));
        widgets.is_ok_and(|widgets| widgets.to_string().contains(r#""panel":"Hierarchy""#))
    });
    display.xdotool("search --sync --onlyvisible --name Keel");
    game.reload("renderer");
    let picture = json!({"path": "shot.png", "width": 160, "height": 90});
    game.call("render.screenshot", picture);
    let picture = image::open(project.path("shot.png")).unwrap().into_rgb8();
    assert!(picture.pixels().any(|pixel| *pixel != picture[(0, 0)]));
    let log = game.finish();
    assert!(!log.contains("error"), "{log}");
}
