//! Create, destroy, and the events between them.

use keel_tests::{Value, json};

use crate::{TWO, all_fields, configure, finish_clean, heard, probe, steps, tell};

#[test]
fn each_create_has_one_destroy() {
    let (project, mut game) = probe(TWO);
    assert_eq!(heard(&mut game), ["a create", "b create"]);
    game.set("a", "script.Witness", json!({"enabled": false}));
    game.step(3);
    assert_eq!(steps(&mut game, "a"), 0);
    game.set("a", "script.Witness", json!({"enabled": true}));
    assert_eq!(heard(&mut game), ["a destroy", "a create"]);
    game.call("world.mode", json!({"mode": "edit"}));
    game.call("world.mode", json!({"mode": "simulate"}));
    game.step(1);
    assert_eq!(heard(&mut game), ["a destroy", "b destroy"]);
    game.call("world.mode", json!({"mode": "play"}));
    tell(&mut game, "b", "die", Value::Null);
    assert_eq!(heard(&mut game), ["a create", "b create", "b destroy"]);
    project.write("other.yaml", TWO.replace("name: a", "name: c"));
    tell(&mut game, "a", "switch", Value::Null);
    assert_eq!(heard(&mut game), ["a destroy", "c create", "b create"]);
    configure(&project, &[]);
    game.call("config.reload", json!({}));
    assert_eq!(heard(&mut game), ["c destroy", "b destroy"]);
    assert_eq!(game.get("b", "script.Witness")["speed"], 4.0);
}

#[test]
fn scripts_of_one_entity_find_each_other_in_create() {
    let scene =
        "entities: [{name: a, components: {script.Witness: {speed: 6}, script.Second: {}}}]";
    let (_project, mut game) = probe(scene);
    assert_eq!(heard(&mut game), ["a create second", "a create"]);
    assert_eq!(all_fields(&mut game, "a", "Second")["seen"], 6.0);
    assert_eq!(all_fields(&mut game, "a", "Witness")["fickle"], 1);
    let second = json!({"entity": "a", "component": "script.Second"});
    game.call("world.remove", second);
    game.step(70);
    assert_eq!(heard(&mut game), ["a destroy second"]);
    finish_clean(game);
}

#[test]
fn timers_count_steps_and_end_with_their_script() {
    let (_project, mut game) = probe(TWO);
    heard(&mut game);
    tell(&mut game, "a", "every", json!(0.5));
    tell(&mut game, "b", "after", json!(9.0));
    tell(&mut game, "b", "after", json!(0.1));
    game.step(62);
    tell(&mut game, "a", "cancel", Value::Null);
    tell(&mut game, "b", "every", json!(0.1));
    game.set("b", "script.Witness", json!({"enabled": false}));
    game.set("b", "script.Witness", json!({"enabled": true}));
    game.step(600);
    let timers = ["b once at 8", "a again at 30", "a again at 60"];
    assert_eq!(
        heard(&mut game),
        [&timers[..], &["b destroy", "b create"]].concat()
    );
    finish_clean(game);
}

#[test]
fn contacts_reach_the_collider_and_its_body_in_both_dimensions() {
    let scene = "entities:
  - {name: floor, components: {transform: {scale: [9, 1, 9]}, colliderXd: {}, script.Witness: {}}}
  - {name: gate, components: {transform: {position: [0, 4, 0]}, colliderXd: {trigger: true}}}
  - {name: box, components: {transform: {position: [0, 6, 0]}, bodyXd: {}, script.Witness: {}}}
  - {name: shell, parent: box, components: {transform: {}, colliderXd: {}}}
";
    for dimensions in ["2d", "3d"] {
        let (_project, mut game) = probe(&scene.replace("Xd", dimensions));
        heard(&mut game);
        game.step(120);
        let fall = ["box entered gate", "box left"];
        let landing = ["floor hit box 1", "box hit floor -1"];
        assert_eq!(heard(&mut game), [fall, landing].concat());
        tell(&mut game, "box", "die", Value::Null);
        game.step(1);
        assert_eq!(heard(&mut game), ["box destroy", "floor parted"]);
        finish_clean(game);
    }
}

#[test]
fn a_script_may_settle_the_world_in_its_update() {
    let (_project, mut game) = probe(TWO);
    heard(&mut game);
    tell(&mut game, "b", "order", json!("settle"));
    assert_eq!(heard(&mut game), ["b destroy"]);
    game.step(2);
    assert_eq!([steps(&mut game, "a"), steps(&mut game, "b")], [3, 1]);
    finish_clean(game);
}

#[test]
fn quit_ends_the_run() {
    let (_project, mut game) = probe(TWO);
    game.call("script.send", json!({"entity": "a", "name": "quit"}));
    game.call("kernel.pause", json!({"paused": false}));
    let (status, log) = game.wait();
    assert!(status.success() && !log.contains("error"), "{log}");
}
