//! Sources, one-shots and buses.

use keel_tests::json;

use crate::studio::{CAPTURE, Studio, amplitude, assert_near, tone};

#[test]
fn a_one_shot_is_its_file_sample_for_sample_and_then_silence() {
    let mut studio = Studio::running();
    studio.play(json!({"asset": "tone.wav"}));
    let (heard, mut expected) = (studio.render(0.25), tone(500.0, 0.2));
    expected.resize(12_000, 0.0);
    assert_eq!(heard.left, heard.right);
    for (found, expected) in heard.left.iter().zip(expected) {
        assert_near(*found, expected.into(), 1e-4);
    }
    assert!(studio.sounds().is_empty());
    assert_eq!(studio.game.finish(), "");
}

#[test]
fn volume_and_pitch_apply_and_sounds_add_up() {
    let mut studio = Studio::running();
    studio.play(json!({"asset": "tone.wav", "volume": 0.5, "pitch": 2}));
    studio.play(json!({"asset": "tone.wav"}));
    let (first, second) = (studio.render(0.1).left, studio.render(0.1).left);
    assert_near(amplitude(&first, 1000.0), 0.25, 0.005);
    assert_near(amplitude(&first, 500.0), 0.5, 0.005);
    assert_near(amplitude(&second, 1000.0), 0.0, 0.005);
}

#[test]
fn a_loop_has_no_seam_and_follows_its_component() {
    let mut studio = Studio::running();
    studio.spawn_entity(
        "hum",
        json!({"audio_source": {"asset": "tone.wav", "looping": true}}),
    );
    for (found, expected) in studio.render(0.5).left.iter().zip(tone(500.0, 0.5)) {
        assert_near(*found, expected.into(), 1e-3);
    }
    studio.set("hum", "audio_source", json!({"volume": 0.2, "pitch": 0.5}));
    studio.settled();
    assert_near(amplitude(&studio.render(0.2).left, 250.0), 0.1, 0.002);
    studio.call("world.despawn", json!({"entity": "hum"}));
    assert_eq!(studio.settled(), [0.0; 2]);
}

#[test]
fn a_source_that_has_ended_plays_again_only_when_restarted() {
    let mut studio = Studio::running();
    studio.spawn_entity("bell", json!({"audio_source": {"asset": "tone.wav"}}));
    assert_near(amplitude(&studio.render(0.2).left, 500.0), 0.5, 0.01);
    studio.set("bell", "audio_source", json!({"volume": 0.5}));
    studio.settled();
    assert_eq!(amplitude(&studio.render(0.1).left, 500.0), 0.0);
    for enabled in [false, true] {
        studio.set("bell", "audio_source", json!({"enabled": enabled}));
    }
    assert_near(amplitude(&studio.render(0.1).left, 500.0), 0.25, 0.01);
}

#[test]
fn buses_take_their_volumes_from_the_settings_and_from_commands() {
    let audio = |speech: f64| {
        format!(
            "audio: {{settings: {{output: capture, buses: {{master: 0.5, speech: {speech}}}}}}}"
        )
    };
    let mut studio = Studio::with(&[&audio(0.4)]);
    studio.play(json!({"asset": "level.wav", "bus": "speech"}));
    assert_near(studio.settled()[0], 0.1, 1e-3);
    studio.call("audio.volume", json!({"bus": "music", "volume": 0}));
    assert_near(studio.settled()[0], 0.1, 1e-3);
    studio.call("audio.volume", json!({"bus": "speech", "volume": 0}));
    assert_eq!(studio.settled(), [0.0; 2]);
    studio.call("audio.volume", json!({"bus": "speech", "volume": 2}));
    studio.call("audio.volume", json!({"volume": 0.25}));
    studio.reload("audio");
    assert_near(studio.settled()[0], 0.25, 1e-3);

    studio.project.configure(&["assets", "world", &audio(1.0)]);
    studio.until("followed the edit", |game| {
        game.call("audio.status", json!({}))["buses"]["speech"] == 1.0
    });
    assert_near(studio.settled()[0], 0.125, 1e-3);
}

#[test]
fn an_unknown_bus_is_named_with_the_nearest() {
    let mut studio = Studio::running();
    let sound = json!({"asset": "tone.wav", "bus": "musci"});
    assert!(
        studio
            .refusal("audio.play", sound.clone())
            .contains("`music`")
    );
    assert!(
        studio
            .refusal("audio.volume", json!({"bus": "Music", "volume": 1}))
            .contains("`music`")
    );
    studio.spawn_entity("band", json!({"audio_source": sound}));
    let status = studio.call("world.status", json!({"entity": "band"}));
    assert!(status.to_string().contains("`music`"), "{status}");
}

#[test]
fn the_loudest_sounds_get_the_voices() {
    let mut studio = Studio::running();
    for _ in 0..200 {
        studio.play(json!({"asset": "level.wav", "volume": 0.002}));
    }
    studio.play(json!({"asset": "level.wav"}));
    assert_near(studio.settled()[0], 0.5 + 127.0 * 0.001, 1e-3);
    let sounds = studio.sounds();
    assert_eq!(sounds.len(), 201);
    assert_eq!(
        sounds.iter().filter(|sound| sound["heard"] == true).count(),
        128
    );
}

#[test]
fn a_tree_plays_a_sound_from_its_agent() {
    let mut studio = Studio::with(&[CAPTURE, "behavior"]);
    let shout = "{command: audio.play, params: {asset: level.wav, entity: guard, range: 10}}";
    let tree = format!(
        "format: 1\nroot: {{type: sequence, children: [{{type: run_command, params: {shout}}}, {{type: idle}}]}}\n"
    );
    studio.project.write("shout.btree", tree);
    studio.spawn_entity(
        "guard",
        json!({"transform": {"position": [0, 0, -5]}, "behavior": {"tree": "shout.btree"}}),
    );
    studio.step(2);
    studio.pause(false);
    assert_near(studio.settled()[0], 0.125, 1e-3);
}

#[test]
fn a_scripts_missing_file_is_logged_once_and_its_step_goes_on() {
    let mut studio = Studio::with(&[CAPTURE, "audio_probe"]);
    for step in 0..3 {
        studio.spawn_entity(
            &format!("coin{step}"),
            json!({"probe.chime": {"step": step, "asset": "gone.wav"}}),
        );
    }
    for _ in 0..3 {
        studio.step(1);
        assert_eq!(studio.settled(), [0.0; 2]);
    }
    assert_eq!(studio.call("world.list", json!({})), json!([]));
    let log = studio.game.finish();
    assert!(
        log.contains("gone.wav") && log.lines().count() == 1,
        "{log}"
    );
}
