//! How the frozen files that Keel wrote were made, and the guard against their being changed.

use std::fs;

use keel_tests::{Project, json};
use xxhash_rust::xxh3::xxh3_64;

use crate::files::{self, HANDLE, folder};

fn sums() -> String {
    let line = |(name, bytes): (String, Vec<u8>)| format!("{:016x}  {name}\n", xxh3_64(&bytes));
    files::frozen().into_iter().map(line).collect()
}

#[test]
fn no_frozen_file_has_changed() {
    let listed = fs::read_to_string(folder().with_extension("sums")).unwrap();
    let advice = "released files never change; put them back, and make the engine read them";
    assert_eq!(
        sums().lines().collect::<Vec<_>>(),
        listed.lines().collect::<Vec<_>>(),
        "{advice}"
    );
}

fn write_level(project: &Project) {
    fs::rename(
        project.path("materials/stone.material"),
        project.path("stone.material"),
    )
    .unwrap();
    _ = fs::remove_dir_all(project.path("asset-handles"));
    let mut game = project.launch();
    game.call(
        "asset.move",
        json!({"from": "stone.material", "to": "materials/stone.material"}),
    );
    game.call("nav.save", json!({"path": "level.navmesh"}));
    game.finish();
}

fn write_play(project: &Project) {
    let mut game = project.launch();
    game.call("scene.save", json!({"path": "scenes/saved.yaml"}));
    game.call("timeline.record", json!({}));
    game.call("script.send", json!({"entity": "moth", "name": "remember"}));
    game.call(
        "script.send",
        json!({"entity": "moth", "name": "after", "value": 2}),
    );
    game.step(30);
    game.call("input.key", json!({"key": "Space", "down": true}));
    game.call(
        "bt.set",
        json!({"entity": "Bruno", "key": "title", "value": "major"}),
    );
    game.call("world.set_global", json!({"name": "score", "value": 12}));
    game.set("crate", "health", json!({"points": 25}));
    game.step(30);
    // This message is still on its way in the saved game.
    game.call("script.send", json!({"entity": "moth", "name": "waiting"}));
    game.call("game.save", json!({"path": "play.save"}));
    game.spawn_entity("late", json!({"health": {"points": 3}}));
    game.step(40);
    game.call("timeline.save", json!({"path": "play.replay"}));
    game.finish();
}

#[test]
#[ignore = "it writes into the checkout, for a format that is not yet released"]
fn freeze() {
    let list = folder().with_extension("sums");
    assert!(
        !list.exists(),
        "{} says that this format is frozen already",
        list.display()
    );
    let project = files::project();
    write_level(&project);
    write_play(&project);
    let handle = format!("asset-handles/{HANDLE}.yaml");
    fs::create_dir_all(folder().join("asset-handles")).unwrap();
    for name in [
        &handle,
        "level.navmesh",
        "scenes/saved.yaml",
        "play.save",
        "play.replay",
    ] {
        fs::copy(project.path(name), folder().join(name)).unwrap();
    }
    fs::write(list, sums()).unwrap();
}
