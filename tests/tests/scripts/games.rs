//! Whole games.

use std::fs;

use keel_tests::{Game, Project, Value, json, repository};

use crate::{configure, finish_clean, snapshot};

fn copy(project: &Project, from: &str, files: &[&str]) {
    for file in files {
        project.write(file, fs::read(repository().join(from).join(file)).unwrap());
    }
}

/// The hash after each ten steps, and every message.
fn play(mut disturb: impl FnMut(&mut Game)) -> (Vec<String>, Value) {
    let project = Project::default();
    configure(&project, &["input", "script_game"]);
    let scenes = ["scenes/main.yaml", "scenes/coin.yaml"];
    copy(&project, "tests/fixtures/script_game", &scenes);
    let mut game = project.launch_with(&["keel.yaml", "--scene", scenes[0]]);
    game.call("bus.watch", json!({"topic": "script.message"}));
    let hashes = (0..40).map(|round| {
        game.call("input.key", json!({"key": "Space", "down": round == 25}));
        disturb(&mut game);
        game.step(10);
        game.hash()
    });
    let hashes = hashes.collect();
    let messages = game.call("bus.take", json!({"topic": "script.message"}));
    assert!(game.get("runner", "script.Runner")["score"].as_u64() >= Some(56));
    finish_clean(game);
    (hashes, messages)
}

#[test]
fn no_reload_or_restore_changes_a_scripted_game() {
    let undisturbed = play(|_| {});
    for name in ["minted", "coin", "gone", "bounce", "left"] {
        let mut messages = undisturbed.1.as_array().unwrap().iter();
        assert!(messages.any(|message| message["name"] == name), "{name}");
    }
    let mut random = fastrand::Rng::with_seed(6);
    let disturbed = play(|game| match random.usize(..4) {
        which @ 0..3 => _ = game.reload(["scripting", "script_game", "world"][which]),
        _ => {
            let snapshot = snapshot(game);
            game.call("snapshot.restore", snapshot);
        }
    });
    assert_eq!(disturbed, undisturbed);
}

#[test]
fn the_manual_shows_the_first_game_as_it_is_built() {
    let read = |file: &str| fs::read_to_string(repository().join(file)).unwrap();
    let manual = read("docs/scripting.md");
    let code = read("examples/first_game/module/src/lib.rs").replace("first_game", "game");
    assert!(manual.contains(&code));
    for file in ["scenes/main.yaml", "assets/coin.yaml"] {
        assert!(manual.contains(&read(&format!("examples/first_game/{file}"))));
    }
}

#[test]
fn the_first_game_can_be_won_and_lost() {
    let project = Project::default();
    let files = ["keel.yaml", "scenes/main.yaml", "assets/coin.yaml"];
    copy(&project, "examples/first_game", &files);
    let mut game = project.launch_with(&["headless"]);
    game.call("input.key", json!({"key": "W", "down": true}));
    game.step(90);
    assert_eq!(game.get("score", "label")["text"], "Score: 5");
    game.step(40);
    let coins = game.call("world.list", json!({"tag": "coin"}));
    assert_eq!(coins.as_array().unwrap().len(), 1);
    game.until("the ball to fall off", |game| {
        game.step(10);
        game.get("score", "label")["text"] == "Score: 0"
    });
    finish_clean(game);
}
