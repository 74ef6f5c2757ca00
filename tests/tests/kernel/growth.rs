//! Tables that have grown since one side was built.

use super::*;

#[test]
fn an_old_consumer_calls_a_provider_that_grows_under_it() {
    let (project, mut game) = launch(&[("abacus", "provider"), ("clerk", "consumer")]);
    assert_eq!(
        game.call("consumer.add", json!({"amount": 2})),
        json!({"total": 2})
    );
    rebuild(&project, &mut game, "abacus", "provider grown");
    assert_eq!(
        game.call("consumer.add", json!({"amount": 3})),
        json!({"total": 5})
    );
    assert_eq!(game.module("clerk")["generation"], 1);
    finish_quietly(game);
}

#[test]
fn a_new_consumer_gets_what_an_old_provider_has() {
    let (project, mut game) = launch(&[("abacus", "provider"), ("clerk", "consumer grown")]);
    let added = game.call("consumer.add", json!({"amount": 2}));
    assert_eq!(added, json!({"unit": "none", "total": 2}));
    let refusal = game.refusal("consumer.reset", json!({}));
    assert_holds(&refusal, &["does not support `counter.reset`"]);

    rebuild(&project, &mut game, "abacus", "provider grown");
    game.call("consumer.reset", json!({}));
    let added = game.call("consumer.add", json!({"amount": 2}));
    assert_eq!(added, json!({"unit": "apples", "total": 102}));
    finish_quietly(game);
}

#[test]
fn the_kernel_serves_a_shorter_and_a_longer_table_of_its_own() {
    let project = Project::with_modules(&["older", "newer"]);
    for name in ["older", "newer"] {
        project.write(file_of(name), HANDMADE.build(name));
    }
    let mut game = project.launch();
    game.step(7);
    game.reload("older");
    game.reload("newer");
    game.await_log("older: OlderTime { dt: 0.016666668, step: 7 }");
    let line = game.await_log("newer: NewerTime { scale: 1.0, step: 7 }");
    assert_holds(&line, &["Unsupported", "`kernel.teleport`"]);
    finish_quietly(game);
}

#[test]
fn an_old_listener_misses_only_the_messages_with_a_value_that_it_lacks() {
    let (_project, mut game) = launch(&[("sky", "sky"), ("farmer", "farmer")]);
    game.step(1);
    let log = game.finish();
    let felt = log.lines().filter_map(|line| line.split_once("felt "));
    let felt: Vec<_> = felt.map(|(_, fall)| fall).collect();
    assert_eq!(felt, ["Rain", "Snow"]);
    assert_eq!(complaints(&log), [""; 0]);
}
