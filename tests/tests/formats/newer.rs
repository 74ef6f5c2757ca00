//! A file of a later format is refused by name, changes nothing, and is left as it is.

use std::fs;

use keel_tests::{Value, json};

use crate::files::HANDLE;
use crate::launch;

#[track_caller]
fn check_refused(file: &str, command: &str, params: Value) {
    let (mut game, project) = launch();
    let (mut bytes, before) = (fs::read(project.path(file)).unwrap(), game.hash());
    let digit = bytes.windows(8).position(|at| at == b"format: ").unwrap() + 8;
    bytes.splice(digit..digit, *b"9");
    project.write(file, &bytes);
    _ = game.try_call("asset.refresh", json!({}));
    let answer = game
        .try_call(command, params)
        .map_or_else(|refusal| refusal, |report| report.to_string());
    for part in [
        file.rsplit('/').next().unwrap(),
        "format 9",
        "newer",
        "upgrade Keel",
    ] {
        assert!(answer.contains(part), "{part:?} is not in: {answer}");
    }
    assert_eq!(game.hash(), before, "{file}");
    game.finish();
    assert!(
        fs::read(project.path(file)).unwrap() == bytes,
        "{file} was written"
    );
}

#[test]
fn typed_files() {
    check_refused("keel.yaml", "config.reload", json!({}));
    let types = crate::files::frozen_text("components.yaml").replace("format: 1", "format: 2");
    assert!(
        launch()
            .0
            .refusal("world.declare", json!({"text": types}))
            .contains("upgrade Keel")
    );
    for file in ["scenes/typed.yaml", "prefabs/lamp.yaml"] {
        check_refused(file, "scene.open", json!({"path": "scenes/typed.yaml"}));
    }
    for file in [
        "trees/guard.btree",
        "trees/squad.blackboard",
        "trees/cover.query",
        "materials/stone.material",
    ] {
        check_refused(file, "asset.check", json!({"path": file}));
    }
}

#[test]
fn written_files() {
    check_refused("play.save", "game.load", json!({"path": "play.save"}));
    check_refused(
        "play.replay",
        "timeline.load",
        json!({"path": "play.replay"}),
    );
    check_refused(
        "level.navmesh",
        "asset.check",
        json!({"path": "level.navmesh"}),
    );
    let handle = format!("asset-handles/{HANDLE}.yaml");
    check_refused(
        &handle,
        "asset.import",
        json!({"path": format!("asset:{HANDLE}")}),
    );
}
