//! Pauses, rewinds, modes and swaps.

use keel_tests::json;

use crate::studio::{CAPTURE, Studio, assert_near};

fn with_music(modules: &[&str]) -> Studio {
    let mut studio = Studio::with(modules);
    studio.spawn_entity(
        "music",
        json!({"audio_source": {"asset": "ramp.wav", "looping": true}}),
    );
    studio
}

#[test]
fn a_pause_holds_the_games_sound_but_not_a_preview() {
    let mut studio = with_music(&[CAPTURE]);
    assert_eq!(studio.settled(), [0.0; 2]);
    studio.pause(false);
    studio.render(0.5);
    studio.pause(true);
    assert_eq!(studio.settled(), [0.0; 2]);
    studio.play(json!({"asset": "level.wav"}));
    assert_near(studio.settled()[0], 0.5, 1e-4);
    studio.call("audio.stop", json!({}));
    studio.render(0.3);
    studio.pause(false);
    assert_near(studio.ramp_time(), 0.5, 0.005);
}

#[test]
fn a_swap_carries_loops_and_one_shots_on() {
    let mut studio = with_music(&[CAPTURE]);
    studio.pause(false);
    studio.render(0.5);
    studio.reload("audio");
    assert_near(studio.ramp_time(), 0.5, 0.005);
    studio.call("world.despawn", json!({"entity": "music"}));
    studio.play(json!({"asset": "ramp.wav"}));
    studio.render(0.2);
    for module in ["audio", "world", "assets"] {
        studio.reload(module);
    }
    assert_near(studio.ramp_time(), 0.2, 0.005);
}

#[test]
fn a_rewind_puts_sources_back_and_cuts_what_came_later() {
    let mut studio = with_music(&[CAPTURE]);
    studio.step(60);
    studio.set("music", "audio_source", json!({"pitch": 2}));
    studio.step(30);
    studio.set("music", "audio_source", json!({"pitch": 1}));
    let snapshot = studio.call("snapshot.take", json!({}))["snapshot"].take();
    studio.step(300);
    studio.spawn_entity(
        "alarm",
        json!({"audio_source": {"asset": "level.wav", "looping": true}}),
    );
    studio.play(json!({"asset": "level.wav", "volume": 0.5}));
    studio.settled();
    studio.pause(false);
    assert_near(studio.settled()[0], 0.75 + 0.07, 2e-3);
    studio.pause(true);
    studio.call("snapshot.restore", json!({"snapshot": snapshot}));
    assert_eq!(studio.settled(), [0.0; 2]);
    studio.pause(false);
    assert_near(studio.ramp_time(), 2.0, 0.005);
}

#[test]
fn steps_that_a_seek_runs_again_are_silent_and_a_replay_is_heard() {
    let mut studio = Studio::with(&[CAPTURE, "timeline", "audio_probe"]);
    studio.spawn_entity(
        "bell",
        json!({"probe.chime": {"step": 10, "asset": "level.wav"}}),
    );
    studio.call("timeline.record", json!({}));
    studio.step(20);
    studio.settled();
    assert_eq!(studio.sounds().len(), 1);
    for frame in [5, 15, 12, 5] {
        studio.call("timeline.seek", json!({"frame": frame}));
        studio.settled();
        assert!(studio.sounds().is_empty(), "at {frame}");
    }
    studio.call(
        "timeline.resume",
        json!({"inputs": "recorded", "paused": true}),
    );
    studio.step(10);
    studio.settled();
    studio.pause(false);
    assert_near(studio.settled()[0], 0.5, 1e-3);
}

#[test]
fn sound_starts_with_play_and_is_cut_by_stop() {
    let mut studio = Studio::with(&[CAPTURE]);
    studio.call("world.mode", json!({"mode": "simulate"}));
    studio.spawn_entity(
        "hum",
        json!({"audio_source": {"asset": "level.wav", "looping": true}}),
    );
    studio.pause(false);
    assert_eq!(studio.settled(), [0.0; 2]);
    studio.call("world.mode", json!({"mode": "play"}));
    studio.play(json!({"asset": "level.wav", "volume": 0.5}));
    assert_near(studio.settled()[0], 0.75, 1e-3);
    studio.call("world.mode", json!({"mode": "edit"}));
    assert_eq!(studio.settled(), [0.0; 2]);
    assert!(studio.sounds().is_empty());
}

#[test]
fn sound_changes_no_hash_and_a_game_without_it_says_nothing() {
    let hashes = |modules: &[&str]| {
        let mut studio = with_music(modules);
        let heard = modules.contains(&CAPTURE);
        studio.spawn_entity(
            "bell",
            json!({"probe.chime": {"step": 3, "asset": "tone.wav", "range": 5}}),
        );
        let mut hashes = Vec::new();
        for _ in 0..6 {
            studio.step(1);
            if heard {
                studio.settled();
                studio.reload("audio");
            }
            hashes.push(studio.hash());
        }
        let log = studio.game.finish();
        assert!(heard || log.is_empty(), "{log}");
        hashes
    };
    let without = hashes(&["audio_probe"]);
    assert_ne!(without[0], without[5]);
    assert_eq!(hashes(&["audio", "audio_probe"]), without);
    assert_eq!(hashes(&[CAPTURE, "audio_probe"]), without);
}
