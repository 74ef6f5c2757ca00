//! The timeline's panel.

use keel_tests::{Game, Value, json};

use crate::trees::{FILE, guarded};
use crate::workstation::Workstation;

fn status(game: &mut Game) -> Value {
    game.call("timeline.status", json!({}))
}

#[track_caller]
fn until_at(station: &mut Workstation, frames: std::ops::RangeInclusive<u64>) {
    station.game.until("the seek ended", |game| {
        let status = status(game);
        status["seeking"] == false && frames.contains(&status["frame"].as_u64().unwrap())
    });
}

#[test]
fn scrubbing_moves_the_world_and_the_tree_and_a_loop_shows_where_a_change_parts() {
    let Some(mut station) = guarded("editor timeline", &["timeline"]) else {
        return;
    };
    station.click("Toolbar/Step");
    station.show("Timeline");
    station.show("Behavior tree");
    station.game.step(119);
    station.game.call(
        "bt.set",
        json!({"entity": "guard", "key": "alarm", "value": true}),
    );
    station
        .game
        .set("crate", "transform", json!({"position": [4, 0, 0]}));
    station.game.step(120);
    station.area("Timeline/guard: cower");
    station.area("Behavior tree/Running 0.0");

    let [now, then] =
        ["Timeline/Playhead", "Timeline/guard: rest"].map(|widget| station.centre(widget));
    station.drag_between(now, then);
    until_at(&mut station, 70..=80);
    station.area("Behavior tree/Running 1.1");
    assert_eq!(station.game.position("crate")[0], 0.0);
    station.click("Timeline/To the end");
    until_at(&mut station, 240..=240);
    station.keys("Left");
    until_at(&mut station, 239..=239);
    assert_eq!(station.game.position("crate")[0], 4.0);

    let [from, to] = [0.1, 0.45].map(|part| station.point("Timeline/Recording", [part, 0.5]));
    station.holding("shift", |station| station.drag_between(from, to));
    station.game.until("it looped", |game| {
        status(game)["loop"]["to"]
            .as_u64()
            .is_some_and(|to| to.abs_diff(108) < 3)
    });
    let turn = json!({"type": "look_at", "params": {"target": [5, 0, 5]}});
    station.game.call(
        "editor.tree_add",
        json!({"path": FILE, "parent": [1], "index": 1, "node": turn}),
    );
    station.area("Timeline/Divergence");
    station.click("Timeline/Loop");
    station.click("Timeline/Go there");
    let parted = status(&mut station.game)["divergence"]["frame"]
        .as_u64()
        .unwrap();
    until_at(&mut station, parted..=parted);
    station.click("Timeline/Go live from here");
    station
        .game
        .until("it went live", |game| status(game)["replaying"] == false);
}
