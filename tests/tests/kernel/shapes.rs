//! Components and state that change shape across a reload.

use super::*;

fn launch_hero(builds: &[(&str, &str)]) -> (Project, Game) {
    let (project, mut game) = launch(builds);
    let stats = json!({"health": 50, "speed": 1.5, "title": "Sir", "luck": -3});
    game.spawn_entity("hero", json!({"shape.stats": stats}));
    (project, game)
}

fn seen(game: &mut Game, by: &str) -> Value {
    game.call(&format!("{by}.see"), json!({}))[0].take()
}

#[test]
fn a_component_keeps_its_values_beside_a_module_built_against_its_old_shape() {
    let (project, mut game) = launch_hero(&[("rules", "first"), ("veteran", "veteran")]);
    let before = seen(&mut game, "veteran");
    rebuild(&project, &mut game, "rules", "reshaped");
    let reshaped = json!({"armour": 7, "label": "Sir", "speed": 1.5, "health": 50});
    assert_eq!(seen(&mut game, "shape"), reshaped);
    assert_eq!(seen(&mut game, "veteran"), before);

    game.set("hero", "shape.stats", json!({"health": 1000, "armour": 9}));
    game.call("veteran.train", json!({}));
    game.reload("world");
    let trained = json!({"armour": 9, "label": "Sir!", "speed": 3.0, "health": 1000});
    assert_eq!(seen(&mut game, "shape"), trained);
    let clamped = json!({"health": 255, "speed": 3.0, "title": "Sir!", "luck": -2});
    assert_eq!(seen(&mut game, "veteran"), clamped);
    finish_quietly(game);
}

#[test]
fn a_lost_field_is_there_when_it_is_wanted_again() {
    let (project, mut game) = launch_hero(&[("rules", "first")]);
    let before = seen(&mut game, "shape");
    rebuild(&project, &mut game, "rules", "reshaped");
    game.step(70);
    rebuild(&project, &mut game, "rules", "first");
    assert_eq!(seen(&mut game, "shape"), before);
    finish_quietly(game);
}

#[test]
fn a_new_version_is_migrated_once_even_from_an_older_snapshot() {
    let (project, mut game) = launch_hero(&[("rules", "first"), ("veteran", "veteran")]);
    let snapshot = game.call("snapshot.take", json!({}))["snapshot"].take();
    rebuild(&project, &mut game, "rules", "migrated");
    let migrated = json!({"vigour": 0.5, "title": "Sir"});
    assert_eq!(seen(&mut game, "shape"), migrated);
    assert_eq!(seen(&mut game, "veteran")["title"], "Sir");
    game.reload("rules");
    game.reload("world");
    assert_eq!(seen(&mut game, "shape"), migrated);
    game.call("snapshot.restore", json!({"snapshot": snapshot}));
    assert_eq!(seen(&mut game, "shape"), migrated);
}

#[test]
fn a_scene_is_migrated_from_its_version_and_warned_of_if_it_gives_none() {
    let (_project, mut game) = launch(&[("rules", "migrated")]);
    let mut load = |heading: &str, fields: &str| {
        let text = format!("{heading}\nentities:\n  - components: {{shape.stats: {{{fields}}}}}");
        let warnings = game.call("scene.load", json!({"text": text}))["warnings"].take();
        assert_eq!(seen(&mut game, "shape")["vigour"], 0.5);
        warnings.to_string()
    };
    assert_eq!(load("versions: {shape.stats: 1}", "health: 50"), "[]");
    assert_eq!(load("versions: {shape.stats: 2}", "vigour: 0.5"), "[]");
    assert_holds(&load("", "vigour: 0.5"), &[":3: ", "is read as 2"]);
}

#[test]
fn a_shape_that_cannot_be_reached_is_refused_and_the_values_stay() {
    let faults = [
        ("retyped", ["layout mismatch", "health"]),
        (
            "migrated error-in-migrate",
            ["cannot migrate", "it has no health"],
        ),
        (
            "migrated panic-in-migrate",
            ["`rules` panicked", "a bad migration"],
        ),
    ];
    for (words, parts) in faults {
        let (project, mut game) = launch_hero(&[("rules", "first")]);
        let before = (game.hash(), seen(&mut game, "shape"));
        install(&project, "rules", words);
        assert_holds(&game.await_log("runs on as it was"), &parts);
        assert_eq!((game.hash(), seen(&mut game, "shape")), before);
        assert_eq!(game.finish().matches("error ").count(), 1);
    }
}

#[test]
fn state_follows_its_fields_by_name() {
    let (project, mut game) = launch(&[("rules", "first")]);
    game.step(12);
    rebuild(&project, &mut game, "rules", "reshaped");
    let state = json!({"lives": 3, "remark": "remember me", "steps": 12});
    assert_eq!(game.call("shape.recall", json!({})), state);
    finish_quietly(game);
}

#[test]
fn state_that_cannot_be_read_is_given_up_with_a_warning() {
    let (project, mut game) = launch(&[("rules", "first")]);
    game.step(12);
    rebuild(&project, &mut game, "rules", "forgetful");
    assert_eq!(states(&mut game), ["rules running"]);
    assert_one_message(
        &game.finish(),
        &["warning rules: ", "steps", "rebuilds from components"],
    );
}

#[test]
fn a_module_cannot_lower_its_component_s_version() {
    let (project, mut game) = launch_hero(&[("rules", "first")]);
    rebuild(&project, &mut game, "rules", "migrated");
    let before = seen(&mut game, "shape");
    install(&project, "rules", "first");
    assert_holds(&game.await_log("runs on as it was"), &["never goes down"]);
    assert_eq!(seen(&mut game, "shape"), before);
}
