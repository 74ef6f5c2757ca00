//! The saved game and the replay, which hold the modules' private state.

use std::fs;

use keel_abi::kernel::SavedState;
use keel_abi::{Data, Type};
use keel_tests::{Game, json};

use crate::files::{read_save, write_save};
use crate::{check, check_entities, check_near, launch};

/// The game at step 60, as far as components hold it.
#[track_caller]
fn check_world(game: &mut Game) {
    check(
        game.call("kernel.status", json!({})),
        json!({"frame": 60, "seed": 7}),
    );
    check_entities(game);
    check_near(json!(game.position("crate")), json!([-2, 2.38, 2]), 0.1);
    check_near(
        game.get("crate", "body3d"),
        json!({"velocity": [0, -6, 0]}),
        0.1,
    );
    check_near(json!(game.position("Bruno")), json!([-1, 0, -3]), 0.2);
    check(game.get("crate", "health"), json!({"points": 25}));
    check(game.call("world.globals", json!({})), json!({"score": 12}));
}

/// What no component holds, so that it would be lost if a module could not read its state.
#[track_caller]
fn check_private_state(game: &mut Game) {
    let agent = game.call("bt.agent", json!({"entity": "Bruno"}));
    let branch = ["mind", "cooldown", "watch", "sequence", "walk"];
    check(
        agent,
        json!({"branch": branch, "blackboard": {"coins": 7, "title": "major"}}),
    );
    let bag = json!({"things": ["10"], "counts": {"keys": 3}});
    let fields = json!({"Witness": {"steps": 60, "hidden": 120, "mood": "angry", "bag": bag}});
    check(game.call("script.get", json!({"entity": "moth"})), fields);
    let percepts = game.call("perception.list", json!({"entity": "Bruno"}));
    check(
        percepts,
        json!([{"target": "5", "sensed": false, "senses": ["sight"]}]),
    );
}

/// The crate lands, and the guard arrives.
#[track_caller]
fn check_sequel(game: &mut Game) {
    game.step(200);
    check_near(json!(game.position("crate")), json!([-2, 0.5, 2]), 0.1);
    check_near(json!(game.position("Bruno")), json!([3, 0, -3]), 0.2);
    check_near(json!(game.position("ball")), json!([1.5, -19.75, 0]), 0.1);
}

#[test]
fn the_saved_game_goes_on() {
    let (mut game, _project) = launch();
    game.call("scene.load", json!({"text": "entities: []"}));
    game.call("game.load", json!({"path": "play.save"}));
    check_world(&mut game);
    check_private_state(&mut game);
    check_sequel(&mut game);
    let log = game.call("world.globals", json!({}))["log"].take();
    check(
        log,
        json!(["moth create", "moth heard waiting", "moth once at 100"]),
    );
}

/// A later version need not give the same hashes, since it may simulate differently.
#[test]
fn the_replay_plays_to_its_end() {
    let (mut game, _project) = launch();
    let report = game.call("timeline.load", json!({"path": "play.replay"}));
    check(
        report,
        json!({"start": 0, "end": 100, "damage": null, "compared": true}),
    );
    game.call("timeline.seek", json!({"frame": 60}));
    check_world(&mut game);
    check_private_state(&mut game);
    game.call("timeline.seek", json!({"frame": 100}));
    check(game.get("late", "health"), json!({"points": 3}));
}

/// As when a later physics engine saves other things.
#[test]
fn each_module_that_cannot_read_its_state_goes_on_from_the_components() {
    let (mut game, project) = launch();
    let whole = read_save(&fs::read(project.path("play.save")).unwrap());
    let stateful = (0..whole.modules.len()).filter(|at| whole.modules[*at].state.is_some());
    for at in stateful.filter(|at| whole.modules[*at].name != "world") {
        let mut snapshot = whole.clone();
        let foreign = [Type::Bool.to_bytes(), u32::MAX.to_bytes()].concat();
        snapshot.modules[at].state = Some(SavedState::new(foreign.into()));
        project.write("other.save", write_save(&snapshot.to_bytes()));
        game.call("game.load", json!({"path": "other.save"}));
        game.await_log(&format!(
            "{}: cannot read the saved state",
            whole.modules[at].name
        ));
        check_world(&mut game);
        check_sequel(&mut game);
    }
}

/// The world has nothing to fall back on, so loading would empty it.
#[test]
fn a_saved_game_whose_world_cannot_be_read_is_refused() {
    let (mut game, project) = launch();
    let (whole, before) = (
        read_save(&fs::read(project.path("play.save")).unwrap()),
        game.hash(),
    );
    let at = whole
        .modules
        .iter()
        .position(|module| module.name == "world")
        .unwrap();
    let state = whole.modules[at].state.as_deref().unwrap();
    let later = [&state[..state.len() - 4], &2_u32.to_bytes()].concat();
    for (state, cause) in [
        (Some(SavedState::new(later.into())), "upgrade Keel"),
        (None, "no world"),
    ] {
        let mut snapshot = whole.clone();
        snapshot.modules[at].state = state;
        project.write("other.save", write_save(&snapshot.to_bytes()));
        let refusal = game.refusal("game.load", json!({"path": "other.save"}));
        assert!(refusal.contains(cause), "{refusal}");
        assert_eq!(game.hash(), before);
    }
}
