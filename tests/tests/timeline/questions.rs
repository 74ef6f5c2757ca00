//! Asking why, and running until something happens.

use super::*;

#[test]
fn every_module_explains_an_entity_at_any_step() {
    let (_project, mut game) = recording();
    game.step(100);
    let then = game.call("timeline.why", json!({"entity": "b", "frame": 60}));
    assert_eq!(
        (&then["frame"], &then["name"], &then["subject"]["steps"]),
        (&json!(60), &json!("b"), &json!(60))
    );
    assert_eq!(then["components"]["transform"], game.get("b", "transform"));
    assert_eq!(
        game.call("timeline.why", json!({"entity": "still"}))["subject"],
        Value::Null
    );
    assert_holds(
        &game.refusal("timeline.why", json!({"entity": "nobody", "frame": 5})),
        &["nobody"],
    );
}

#[test]
fn the_game_runs_until_a_condition_holds() {
    let project = project();
    let mut game = project.launch();
    game.call("bus.watch", json!({"topic": "subject.lap"}));
    let cases = [
        (
            json!({"entity": "a", "explain": "subject.laps"}),
            25,
            json!(1),
        ),
        (
            json!({"entity": "a", "explain": "subject.started", "is": "rest"}),
            40,
            json!(["rest"]),
        ),
        (json!({"topic": "subject.lap"}), 50, json!({"number": 2})),
        (
            json!({"topic": "subject.lap", "is": {"number": 4}}),
            100,
            json!({"number": 4}),
        ),
        (
            json!({"entity": "b", "component": "transform", "field": "position.2", "above": 3.99}),
            120,
            Value::Null,
        ),
    ];
    for (condition, frame, value) in cases {
        let found = game.call("timeline.until", condition.clone());
        assert_eq!(
            (&found["frame"], &found["met"]),
            (&json!(frame), &json!(true)),
            "{condition}"
        );
        assert!(value.is_null() || found["value"] == value, "{found}");
    }
    let never = json!({"entity": "still", "component": "transform", "frames": 10});
    assert_eq!(game.call("timeline.until", never)["met"], false);
    assert_eq!(game.step(0), 130);
    let laps = game.call("bus.take", json!({"topic": "subject.lap"}));
    assert_eq!(
        laps.as_array().map(Vec::len),
        Some(5),
        "another reader loses no message"
    );
}

#[test]
fn a_misspelt_condition_is_refused() {
    let project = project();
    let mut game = project.launch();
    let cases = [
        (json!({}), "one of"),
        (json!({"component": "transform"}), "entity"),
        (
            json!({"entity": "a", "component": "transform", "field": "postion"}),
            "`position`",
        ),
        (
            json!({"entity": "a", "explain": "subjct.laps"}),
            "`subject`",
        ),
        (json!({"entity": "a", "explain": "subject.lapz"}), "`laps`"),
        (json!({"topic": "subject.lab"}), "`subject.lap`"),
    ];
    for (condition, part) in cases {
        assert_holds(&game.refusal("timeline.until", condition), &[part]);
    }
    assert_eq!(game.step(0), 0);
}
