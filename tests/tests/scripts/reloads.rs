//! New code, old instances.

use keel_tests::{Game, Project, Value, json, library};

use crate::{TWO, all_fields, configure, heard, probe, snapshot, steps, tell};

fn swap_in(project: &Project, game: &mut Game, build: &str) {
    let entry = format!("script_probe: {{library: {:?}}}", library(build));
    configure(project, &[&entry]);
    game.call("config.reload", json!({}));
}

#[test]
fn fields_follow_their_names_into_a_new_build() {
    let (project, mut game) = probe(TWO);
    game.set("a", "script.Second", json!({}));
    tell(&mut game, "a", "remember", Value::Null);
    heard(&mut game);
    let snapshot = snapshot(&mut game);
    swap_in(&project, &mut game, "script_probe_next");
    let mut expected = json!({
        "ticks": 1, "speed": 8.0, "friend": false, "added": 5, "secret": 2, "mood": "sleepy",
        "bag": {"pockets": 7, "things": ["1"]}, "fickle": "",
    });
    assert_eq!(all_fields(&mut game, "a", "Witness"), expected);
    let other = all_fields(&mut game, "b", "Witness");
    assert_eq!(
        (&other["speed"], &other["mood"]),
        (&json!(4.0), &json!("calm"))
    );
    game.await_log("`Witness.fickle` has another type");
    game.await_log("script.Witness.friend");
    game.step(60);
    assert_eq!(all_fields(&mut game, "a", "Later")["seen"], 102.0);
    // The old code's snapshot fits the new code too.
    game.call("snapshot.restore", snapshot);
    game.step(60);
    expected["ticks"] = 6001.into();
    assert_eq!(all_fields(&mut game, "a", "Witness"), expected);
    assert_eq!(all_fields(&mut game, "a", "Later")["seen"], 102.0);
    assert!(heard(&mut game).is_empty());
}

#[test]
fn a_class_that_goes_keeps_its_fields_for_its_return() {
    let scene = "entities: [{name: w, components: {transform: {}, script.Walker: {checks: true}}}]";
    let (project, mut game) = probe(scene);
    game.step(2);
    swap_in(&project, &mut game, "script_probe_next");
    game.await_log("the script class `Walker` is gone");
    game.step(2);
    swap_in(&project, &mut game, "script_probe");
    game.step(1);
    assert_eq!(game.position("w")[0], 3.0);
    assert_eq!(game.get("w", "script.Walker")["checks"], true);
}

#[test]
fn a_saved_game_brings_private_fields_and_timers_into_another_process() {
    let (project, mut game) = probe(TWO);
    tell(&mut game, "a", "remember", Value::Null);
    tell(&mut game, "a", "after", json!(0.1));
    heard(&mut game);
    game.call("game.save", json!({"path": "slot"}));
    let mut later = project.launch();
    later.call("game.load", json!({"path": "slot"}));
    for game in [&mut game, &mut later] {
        game.step(10);
        assert_eq!(heard(game), ["a once at 7"]);
        assert_eq!(steps(game, "a"), 12);
    }
    let fields = all_fields(&mut later, "a", "Witness");
    assert_eq!(fields, all_fields(&mut game, "a", "Witness"));
    assert_eq!(fields["bag"]["counts"]["keys"], 3);
}

#[test]
fn two_classes_of_one_name_are_refused() {
    let (project, mut game) = probe(TWO);
    let twin = format!("twin: {{library: {:?}}}", library("script_probe_next"));
    configure(&project, &["script_probe", &twin]);
    let refusal = game.refusal("config.reload", json!({}));
    assert!(refusal.contains("`script_probe` and `twin`"), "{refusal}");
    game.step(2);
    assert_eq!(steps(&mut game, "a"), 2);
}
