//! The same inputs, run against other code, files and settings.

use super::*;

fn named(divergence: &Value) -> Value {
    ["frame", "name", "component", "field"]
        .map(|key| divergence[key].clone())
        .into()
}

#[test]
fn a_changed_asset_changes_the_past_and_changing_it_back_restores_every_hash() {
    let (project, mut game) = recording();
    let hashes = play(&mut game, 150, 1);
    save_asset(&project, &mut game, "other.yaml", "5");
    assert_eq!(seek(&mut game, 50), hashes[50]);
    let changed = watch(&mut game, 100);
    assert!(
        changed
            .iter()
            .zip(&hashes[50..])
            .skip(1)
            .all(|(now, then)| now != then)
    );
    assert_eq!(
        named(&status(&mut game)["divergence"]),
        json!([51, "b", "transform", "position"])
    );
    for frame in [140, 51, 95, 50] {
        assert_eq!(
            seek(&mut game, frame),
            changed[frame - 50],
            "the new take, at {frame}"
        );
    }

    save_asset(&project, &mut game, "other.yaml", "6");
    assert_eq!(seek(&mut game, 20), hashes[20]);
    assert!(![&hashes[150], &changed[100]].contains(&&seek(&mut game, 150)));
    assert_eq!(status(&mut game)["earlier"], json!({"from": 20, "to": 150}));

    save_asset(&project, &mut game, "other.yaml", "2");
    for frame in [120, 150, 21, 70, 0] {
        assert_eq!(
            seek(&mut game, frame),
            hashes[frame],
            "changed back, at {frame}"
        );
    }
    assert_eq!(watch(&mut game, 150), hashes);
    assert_eq!(status(&mut game)["divergence"], Value::Null);
    finish_quietly(game);
}

#[test]
fn a_change_in_the_middle_of_a_recording_holds_from_there_on() {
    let (project, mut game) = recording();
    play(&mut game, 50, 2);
    save_asset(&project, &mut game, "pace.yaml", "3");
    let hashes = play(&mut game, 50, 3);
    for frame in [51, 99, 50, 70] {
        assert_eq!(seek(&mut game, frame), hashes[frame - 50], "at {frame}");
    }
    assert_eq!(status(&mut game)["earlier"], Value::Null);
}

#[test]
fn a_change_during_a_replay_does_not_end_it() {
    let (project, mut game) = recording();
    play(&mut game, 100, 4);
    let [x, _, z] = game.position("a");
    seek(&mut game, 40);
    save_asset(&project, &mut game, "pace.yaml", "2");
    game.reload("input");
    game.step(60);
    let [x_again, _, z_again] = game.position("a");
    assert_eq!(x_again, x, "the keys were those recorded");
    assert!((z_again - z - 1.0).abs() < 1e-3, "{z_again} against {z}");
}

#[test]
fn a_setting_is_named_at_the_first_step_that_it_changes() {
    let (project, mut game) = recording();
    let hashes = play(&mut game, 120, 5);
    reconfigure(&project, &mut game, "lift_from: 77");
    seek(&mut game, 10);
    assert_ne!(seek(&mut game, 120), hashes[120]);
    let divergence = status(&mut game)["divergence"].take();
    assert_eq!(
        named(&divergence),
        json!([77, "b", "transform", "position"])
    );
    assert_holds(
        &game.await_log("parts from the earlier"),
        &["step 77", "`b`", "`transform`", "`position`"],
    );
    assert_eq!(seek(&mut game, 76), hashes[76]);
    reconfigure(&project, &mut game, "");
    assert_eq!(seek(&mut game, 120), hashes[120]);

    // New code also runs the steps between a snapshot and the one sought.
    reconfigure(&project, &mut game, "lift_from: 100");
    assert_ne!(seek(&mut game, 110), hashes[110]);
    assert_eq!(status(&mut game)["divergence"]["frame"], 100);
}

#[test]
fn an_edit_in_the_past_becomes_one_of_the_inputs() {
    let (_project, mut game) = recording();
    let hashes = play(&mut game, 100, 6);
    let [x, ..] = game.position("a");
    seek(&mut game, 30);
    game.call("world.despawn", json!({"entity": "b"}));
    assert_eq!(
        seek(&mut game, 100),
        hashes[100],
        "no step ran, so it is forgotten"
    );
    seek(&mut game, 30);
    let b = game.call("world.get", json!({"entity": "b"}))["id"].take();
    game.call("world.despawn", json!({"entity": "b"}));
    game.step(70);
    let edited = game.hash();
    assert_eq!(game.position("a")[0], x);
    let divergence = status(&mut game)["divergence"].take();
    assert_eq!(
        (&divergence["frame"], &divergence["entity"]),
        (&json!(31), &b)
    );
    assert_eq!(
        [seek(&mut game, 30), seek(&mut game, 100)],
        [hashes[30].clone(), edited]
    );
}

#[test]
fn new_code_that_panics_in_a_replay_is_undone_and_the_replay_goes_on() {
    let (project, mut game) = recording();
    let hashes = play(&mut game, 100, 7);
    reconfigure(&project, &mut game, "lift_from: 0, panic_at: 30");
    seek(&mut game, 20);
    game.step(20);
    game.await_log("The old code is back");
    assert_eq!(watch(&mut game, 60), hashes[40..]);
    assert_eq!(seek(&mut game, 25), hashes[25]);
}

#[test]
fn the_steps_before_a_late_panic_come_back_with_the_module() {
    let project = project();
    configure(&project, "panic_at: 100", "");
    let mut game = project.launch();
    game.call("timeline.record", json!({}));
    let hashes = play(&mut game, 110, 10);
    assert_eq!(game.module("timeline_subject")["state"], "failed");
    assert_eq!(seek(&mut game, 105), hashes[105]);
    assert_ne!(
        seek(&mut game, 99),
        hashes[99],
        "these steps ran without it"
    );
    game.reload("timeline_subject");
    assert_eq!(seek(&mut game, 99), hashes[99]);
}

#[test]
fn a_saved_scene_file_changes_the_past_too() {
    let (project, mut game) = recording();
    let hashes = play(&mut game, 60, 11);
    for (jitter, alike) in [(3, false), (1, true)] {
        project.write(
            "main.yaml",
            SCENE.replace("jitter: 1", &format!("jitter: {jitter}")),
        );
        game.until("followed the file", |game| {
            game.get("a", "subject.walker")["jitter"] == f64::from(jitter)
        });
        seek(&mut game, 10);
        assert_eq!(seek(&mut game, 50) == hashes[50], alike);
        assert_eq!(game.get("a", "subject.walker")["jitter"], f64::from(jitter));
    }
}

#[test]
fn a_held_loop_runs_its_range_at_each_save() {
    let (project, mut game) = recording();
    let hashes = play(&mut game, 100, 8);
    assert_holds(
        &game.refusal("timeline.loop", json!({"from": 60, "to": 20})),
        &["not after"],
    );
    game.call(
        "timeline.loop",
        json!({"from": 20, "to": 60, "paused": true}),
    );
    assert_eq!(game.hash(), hashes[20]);
    project.write("pace.yaml", "4");
    game.until("replayed the range", |game| status(game)["frame"] == 60);
    assert_eq!(
        named(&status(&mut game)["divergence"]),
        json!([21, "a", "transform", "position"])
    );
    project.write("pace.yaml", "1");
    game.until("replayed it as it was", |game| game.hash() == hashes[60]);
    assert_eq!(status(&mut game)["divergence"], Value::Null);
}

#[test]
fn a_running_loop_stays_in_its_range() {
    let (_project, mut game) = recording();
    play(&mut game, 30, 9);
    game.call("timeline.loop", json!({"from": 20}));
    let (mut last, mut laps) = (20, 0);
    game.until("went round three times", |game| {
        let frame = status(game)["frame"].as_u64().expect("a frame");
        assert!(frame <= 30);
        laps += u32::from(frame < std::mem::replace(&mut last, frame));
        laps == 3
    });
    let status = status(&mut game);
    assert_eq!(
        (&status["end"], &status["earlier"]),
        (&json!(30), &Value::Null)
    );
}

#[test]
fn the_trails_of_both_takes_are_drawn() {
    let (project, mut game) = recording();
    game.step(100);
    save_asset(&project, &mut game, "other.yaml", "-2");
    seek(&mut game, 50);
    game.step(50);
    game.call("bus.watch", json!({"topic": "render.lines"}));
    game.call("timeline.trails", json!({"entities": ["b"]}));
    let mut lines = Value::Null;
    game.until("drew", |game| {
        lines = game.call("bus.take", json!({"topic": "render.lines"}))[0]["lines"].clone();
        !lines.is_null()
    });
    let end = |earlier: bool| {
        let mut lines = lines.as_array().expect("a list").iter();
        let last = lines
            .rfind(|line| (line["color"][0] == 1.0) == earlier)
            .expect("a line");
        last["to"][2].as_f64().expect("a number")
    };
    assert!(
        (end(true) - 200.0 / 60.0).abs() < 1e-3 && end(false).abs() < 1e-3,
        "{lines}"
    );
}
