//! Messages, extensions, commands and jobs.

use super::*;

fn heard(game: &mut Game) -> String {
    let heard: Vec<String> = serde_json::from_value(game.call("talk.heard", json!({}))).unwrap();
    heard.join(", ")
}

#[test]
fn messages_come_at_the_next_boundary_in_the_order_sent_whatever_their_topic_or_shape() {
    let (_project, mut game) = launch(&[
        ("zed", "speaker"),
        ("ear", "listener phases"),
        ("amy", "speaker grown"),
        ("lark", "speaker early"),
    ]);
    let order = "PreUpdate, Update, lark 1, lark 2, lark 3, zed 1, zed 2, zed 3, \
                 amy 1, amy 2, amy 3, Physics, PostUpdate";
    game.step(1);
    assert_eq!(heard(&mut game), order);
    game.reload("zed");
    game.step(1);
    assert_eq!(heard(&mut game), format!("{order}, {order}"));
}

#[test]
fn a_watched_topic_gives_each_message_once() {
    let (_project, mut game) = launch(&[("zed", "speaker")]);
    let topic = json!({"topic": "talk.aside"});
    assert_holds(&game.refusal("bus.take", topic.clone()), &["bus.watch"]);
    let refusal = game.refusal("bus.watch", json!({"topic": "talk.asid"}));
    assert_holds(&refusal, &["did you mean `talk.aside`?"]);
    game.call("bus.watch", topic.clone());
    game.step(2);
    let aside = json!({"text": "zed 2"});
    assert_eq!(game.call("bus.take", topic.clone()), json!([aside, aside]));
    assert_eq!(game.call("bus.take", topic), json!([]));
}

#[test]
fn a_workers_posts_are_inputs_that_outlast_a_swap_and_come_again_in_a_replay() {
    let (_project, mut game) = launch(&[("ear", "listener")]);
    let snapshot = game.call("snapshot.take", json!({}))["snapshot"].take();
    game.step(3);
    game.call("talk.post", json!({"count": 4}));
    game.reload("ear");
    assert_eq!(heard(&mut game), "");
    game.step(1);
    assert_eq!(heard(&mut game), "0, 1, 2, 3");

    game.call(
        "snapshot.restore",
        json!({"snapshot": snapshot, "replay": true}),
    );
    game.step(3);
    assert_eq!(heard(&mut game), "");
    game.step(1);
    assert_eq!(heard(&mut game), "0, 1, 2, 3");
}

#[test]
fn a_panic_in_a_job_is_an_error_for_whoever_waits() {
    let (_project, mut game) = launch(&[("ear", "listener")]);
    assert_holds(
        &game.refusal("talk.bad_job", json!({})),
        &["a job panicked", "a bad job"],
    );
    assert_eq!(states(&mut game), ["ear running"]);
    finish_quietly(game);
}

#[test]
fn extensions_come_and_go_with_their_owners() {
    let (project, mut game) =
        launch(&[("zed", "speaker"), ("ear", "listener"), ("amy", "speaker")]);
    let [zed, amy] = ["zed", "amy"].map(|name| format!("polite 7: hello from {name}"));
    game.reload("zed");
    assert_eq!(game.call("talk.greet", json!({})), json!([zed, amy]));
    project.configure(&["world", "ear", "amy"]);
    game.until("removed it", |game| game.module("zed").is_null());
    assert_eq!(game.call("talk.greet", json!({})), json!([amy]));
}

#[test]
fn entering_a_module_that_is_mutably_borrowed_is_an_error_value() {
    let (_project, mut game) = launch(&[("ear", "listener")]);
    assert_eq!(game.call("talk.reenter", json!({})), "done");
    let answer = game.call("talk.reenter_mut", json!({}));
    assert_holds(text(&answer), &["Err(Busy", "entered again", "`&self`"]);
    finish_quietly(game);
}

#[test]
fn a_command_finishes_later() {
    let (_project, mut game) = launch(&[("ear", "listener")]);
    game.call("kernel.pause", json!({"paused": false}));
    assert_eq!(game.call("talk.alarm", json!({"count": 5})), "rang");
    assert!(game.step(0) >= 5);
}

#[test]
fn a_command_fails_if_its_module_is_swapped_first() {
    let (project, mut game) = launch(&[("ear", "listener")]);
    let mut caller = project.keel(&["call", "talk.alarm", "count=5"]);
    let caller = std::thread::spawn(move || caller.output().unwrap());
    game.await_log("alarm set");
    install(&project, "ear", "listener anew");
    let output = caller.join().unwrap();
    assert!(!output.status.success());
    assert_holds(
        &String::from_utf8_lossy(&output.stderr),
        &["`ear` stopped before"],
    );
}

#[test]
fn commands_describe_themselves_and_suggest_names() {
    let (_project, mut game) = launch(&[("ear", "listener")]);
    let list = game.call("kernel.commands", json!({}));
    let mut commands = list.as_array().unwrap().iter();
    assert!(
        commands
            .clone()
            .all(|command| !text(&command["doc"]).is_empty())
    );
    let post = commands
        .find(|command| command["name"] == "talk.post")
        .unwrap();
    assert_eq!([&post["module"], &post["kind"]], ["ear", "effect"]);
    assert_holds(&post["params"].to_string(), &["count"]);
    assert_holds(
        &game.refusal("talk.pots", json!({})),
        &["did you mean `talk.post`?"],
    );
    assert_holds(
        &game.refusal("talk.post", json!({"cont": 1})),
        &["did you mean `count`?"],
    );
}
