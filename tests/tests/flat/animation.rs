//! The clocks of sprite animations, with no renderer.

use keel_tests::{Value, json};

use crate::easel::Easel;

fn playing(clip: &str) -> Easel {
    let mut easel = Easel::without_renderer();
    let clips = json!({
        "blink": {"frames": [4, 5, 6], "rate": 6},
        "fall": {"frames": [7, 8], "rate": 6, "looping": false},
        "walk": {"frames": [1, 2, 3], "by": "distance", "rate": 2, "rest": 9},
    });
    let animation = json!({"clip": clip, "clips": clips});
    easel.add(
        "hero",
        [0.0; 2],
        json!({"sprite": {}, "sprite_animation": animation}),
    );
    easel
}

fn frame_after(easel: &mut Easel, steps: u64) -> Value {
    easel.game.step(steps);
    easel.game.get("hero", "sprite")["frame"].take()
}

#[test]
fn by_time_a_clip_loops_or_ends_and_a_new_one_starts_afresh() {
    let mut easel = playing("blink");
    let frames = [5, 10, 10, 10, 10].map(|steps| frame_after(&mut easel, steps));
    assert_eq!(frames, [4, 5, 6, 4, 5]);
    (easel.game).set("hero", "sprite_animation", json!({"clip": "fall"}));
    let frames = [5, 10, 100].map(|steps| frame_after(&mut easel, steps));
    assert_eq!(frames, [7, 8, 8]);
    assert_eq!(easel.game.get("hero", "sprite_animation")["finished"], true);
}

#[test]
fn by_distance_it_keeps_pace_and_rests_when_still() {
    let mut easel = playing("walk");
    assert_eq!(frame_after(&mut easel, 30), 9);
    for (position, frame) in [([0.25, 0.0], 1), ([0.25, 0.5], 2), ([0.25, 0.0], 3)] {
        let moved = json!({"position": [position[0], position[1], 0]});
        easel.game.set("hero", "transform", moved);
        assert_eq!(frame_after(&mut easel, 1), frame);
        assert_eq!(frame_after(&mut easel, 20), 9);
    }
}

#[test]
fn an_unknown_clip_is_named_and_mending_it_plays() {
    let mut easel = playing("blnik");
    assert!(easel.status("hero").contains("did you mean `blink`"));
    (easel.game).set("hero", "sprite_animation", json!({"clip": "blink"}));
    assert_eq!(frame_after(&mut easel, 15), 5);
}
