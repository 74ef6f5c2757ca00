//! A fault stops one instance, and says which and why.

use keel_tests::{Value, json};

use crate::{TWO, all_fields, heard, probe, steps, tell};

#[test]
fn a_panic_stops_that_instance_until_the_next_reload() {
    let (_project, mut game) = probe(TWO);
    tell(&mut game, "a", "panic", Value::Null);
    let line = game.await_log("the witness exploded");
    assert!(
        line.contains("`Witness` on `a`") && line.contains("src/lib.rs:"),
        "{line}"
    );
    game.reload("scripting");
    game.step(4);
    assert_eq!([steps(&mut game, "a"), steps(&mut game, "b")], [0, 5]);
    assert_eq!(all_fields(&mut game, "a", "Witness")["$stopped"], true);
    game.reload("script_probe");
    game.step(2);
    assert_eq!([steps(&mut game, "a"), steps(&mut game, "b")], [2, 7]);
    tell(&mut game, "a", "order", json!("panic in update"));
    game.step(2);
    assert_eq!([steps(&mut game, "a"), steps(&mut game, "b")], [3, 10]);
    game.call("world.despawn", json!({"entity": "a"}));
    assert_eq!(heard(&mut game), ["a create", "b create", "a destroy"]);
    assert_eq!(game.module("script_probe")["state"], "running");
    let log = game.finish();
    let stacks = log.lines().filter(|line| line.ends_with("explode"));
    assert_eq!(stacks.count(), 2, "{log}");
    assert!(!log.contains("keel::script::pool"), "{log}");
}

#[test]
fn a_wrong_call_is_a_message_that_names_its_cause() {
    let cases = [
        ("follow", Value::Null, "there is no entity 2"),
        ("missing", Value::Null, "did you mean `Witness`"),
        ("too fast", Value::Null, "at most 100"),
        ("after", json!(-1), "cannot take -1 seconds"),
        ("order", json!("load a scene"), "use `open_scene`"),
        ("order", json!("move in frame"), "only in a step"),
    ];
    for (name, value, cause) in cases {
        let (_project, mut game) = probe(TWO);
        game.call("world.despawn", json!({"entity": "b"}));
        tell(&mut game, "a", name, value);
        assert!(game.await_log(cause).contains("`Witness` on `a`"));
        let before = steps(&mut game, "a");
        game.step(3);
        assert_eq!(steps(&mut game, "a"), before, "{name}");
    }
}

#[test]
fn a_storm_of_broadcasts_is_cut_off() {
    let witnesses = vec![json!({"components": {"script.Witness": {}}}); 102];
    let (_project, mut game) = probe(&json!({"entities": witnesses}).to_string());
    game.call("script.send", json!({"name": "echo"}));
    game.step(3);
    game.await_log("events in one phase");
    assert_eq!(steps(&mut game, "1"), 3);
}
