//! Seeking within a recording that nothing has changed.

use super::*;

#[test]
fn random_seeks_and_the_steps_after_them_give_the_recorded_hashes() {
    let (_project, mut game) = recording();
    let hashes = play(&mut game, 300, 1);
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..80 {
        let frame = [0, 300, 45, 44]
            .get(round)
            .copied()
            .unwrap_or_else(|| random.usize(..=300));
        assert_eq!(seek(&mut game, frame), hashes[frame], "at {frame}");
        let steps = random.usize(..6).min(300 - frame);
        assert_eq!(
            watch(&mut game, steps as u64),
            hashes[frame..=frame + steps],
            "after {frame}"
        );
        if round % 20 == 10 {
            game.reload(["timeline", "world", "physics3d", "assets"][round / 20]);
        }
    }
    let status = status(&mut game);
    assert_eq!(
        [&status["start"], &status["end"], &status["earlier"]],
        [&json!(0), &json!(300), &Value::Null]
    );
    finish_quietly(game);
}

#[test]
fn a_seek_outside_the_recording_is_refused_and_changes_nothing() {
    let project = project();
    let mut game = project.launch();
    assert_holds(
        &game.refusal("timeline.seek", json!({"frame": 0})),
        &["timeline.record"],
    );
    game.step(10);
    game.call("timeline.record", json!({}));
    game.step(10);
    game.call("timeline.record", json!({}));
    for frame in [9, 21] {
        assert_holds(
            &game.refusal("timeline.seek", json!({"frame": frame})),
            &["from 10 to 20"],
        );
    }
    assert_eq!(game.step(1), 21);
}

#[test]
fn an_edit_belongs_to_the_next_step() {
    let (_project, mut game) = recording();
    game.step(5);
    let before = game.hash();
    game.set("still", "transform", json!({"position": [7, 0, 0]}));
    assert_eq!(seek(&mut game, 5), before);
    seek(&mut game, 2);
    game.step(4);
    assert_eq!(game.position("still"), [7.0, 0.0, 0.0]);
    assert_eq!(seek(&mut game, 5), before);
}

#[test]
fn devices_are_ignored_in_a_replay_until_it_is_resumed_live() {
    let (_project, mut game) = recording();
    key(&mut game, "D", true);
    let mut hashes = watch(&mut game, 50);
    key(&mut game, "D", false);
    hashes.extend(watch(&mut game, 10).drain(1..));
    seek(&mut game, 10);
    game.call("input.pointer", json!({"position": [5, 5]}));
    key(&mut game, "D", false);
    assert_eq!(watch(&mut game, 20), hashes[10..=30]);

    game.call("timeline.resume", json!({"inputs": "live", "paused": true}));
    let [x, ..] = game.position("a");
    game.until("left the replay", |game| status(game)["replaying"] == false);
    game.module("input");
    game.step(5);
    assert!(
        game.position("a")[0] - x < 0.02,
        "the key that was down in the past is stuck"
    );
    let live = play(&mut game, 10, 3);
    let status = status(&mut game);
    assert_eq!(
        (&status["end"], &status["earlier"]),
        (&json!(45), &json!({"from": 30, "to": 60}))
    );
    assert_eq!(seek(&mut game, 20), hashes[20]);
    assert_eq!(seek(&mut game, 45), live[10]);
}

#[test]
fn a_resumed_replay_runs_on_into_live_play() {
    let (_project, mut game) = recording();
    let hashes = play(&mut game, 20, 4);
    seek(&mut game, 10);
    game.call("timeline.resume", json!({}));
    game.until("passed the end", |game| {
        status(game)["end"].as_u64() > Some(22)
    });
    assert_eq!(seek(&mut game, 20), hashes[20]);
    assert_eq!(game.call("kernel.status", json!({}))["paused"], true);
    assert_eq!(status(&mut game)["earlier"], Value::Null);
}

#[test]
fn a_scene_switch_is_replayed_without_its_file_and_no_effect_runs_twice() {
    let (project, mut game) = recording();
    let mut hashes = watch(&mut game, 10);
    for pressed in ["S", "N"] {
        key(&mut game, pressed, true);
        hashes.extend(watch(&mut game, 5).drain(1..));
    }
    assert_ne!(game.get("c", "transform"), Value::Null);
    for file in ["next.yaml", "written.yaml"] {
        std::fs::remove_file(project.path(file)).expect("the file is there");
    }
    for frame in (0..=20).rev() {
        assert_eq!(seek(&mut game, frame), hashes[frame], "at {frame}");
    }
    assert_eq!(watch(&mut game, 20), hashes);
    assert!(!project.path("written.yaml").exists());
}

#[test]
fn a_restore_by_someone_else_keeps_the_past_that_leads_to_it() {
    let project = project();
    let mut game = project.launch();
    let before = game.call("snapshot.take", json!({}))["snapshot"].take();
    game.step(5);
    game.call("timeline.record", json!({}));
    let past = play(&mut game, 20, 5);
    let within = game.call("snapshot.take", json!({}))["snapshot"].take();
    play(&mut game, 20, 6);
    game.call("snapshot.restore", json!({"snapshot": within}));
    let other = play(&mut game, 10, 7);
    assert_eq!(
        [seek(&mut game, 10), seek(&mut game, 35)],
        [past[5].clone(), other[10].clone()]
    );

    game.call("snapshot.restore", json!({"snapshot": before}));
    let again = play(&mut game, 10, 8);
    let status = status(&mut game);
    assert_eq!([&status["start"], &status["end"]], [0, 10]);
    assert_eq!(seek(&mut game, 3), again[3]);
    game.call("timeline.stop", json!({}));
    assert_eq!(super::status(&mut game)["replaying"], false);
}

#[test]
fn the_budget_thins_out_the_oldest_snapshots_and_then_the_oldest_play() {
    let project = project();
    configure(&project, "", "budget: 1, interval: 10");
    let mut game = project.launch();
    game.call("timeline.record", json!({}));
    let mut hashes = vec![game.hash()];
    for _ in 0..20 {
        game.step(200);
        hashes.push(game.hash());
    }
    let thinned = status(&mut game);
    assert!(
        thinned["bytes"].as_u64() <= Some(1 << 20) && thinned["snapshots"].as_u64() < Some(300),
        "{thinned}"
    );
    assert_eq!(thinned["start"], 0);
    for at in [1, 19, 7, 20] {
        assert_eq!(seek(&mut game, at * 200), hashes[at]);
    }
    game.step(30_000);
    let (last, cut) = (game.hash(), status(&mut game));
    assert!(
        cut["bytes"].as_u64() <= Some(1 << 20) && cut["start"].as_u64() > Some(0),
        "{cut}"
    );
    seek(&mut game, cut["start"].as_u64().expect("a step") as usize);
    assert_eq!(seek(&mut game, 34_000), last);
}
