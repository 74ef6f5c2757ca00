//! The way to a device, through cpal and ALSA. Each test gives ALSA a config of its own.

use std::fs::File;
use std::io::Read;
use std::process::Command;
use std::sync::mpsc;
use std::time::Duration;

use keel_tests::{Game, Project, json};

use crate::studio::project;

const DEVICE: &str = "audio: {settings: {output: device}}";

fn launch(project: &Project, alsa: &str) -> Game {
    let config = project.write("alsa.conf", alsa);
    let mut keel = project.keel(&["run", "keel.yaml", "--rpc"]);
    Game::spawn(keel.env("ALSA_CONFIG_PATH", config))
}

fn output(game: &mut Game) -> String {
    game.call("audio.status", json!({}))["output"]
        .as_str()
        .unwrap()
        .to_owned()
}

#[test]
fn without_a_device_there_is_one_warning_and_the_game_goes_on() {
    let project = project(&[DEVICE]);
    let mut game = launch(&project, "");
    assert_eq!(
        output(&mut game),
        "device",
        "none is opened until there is a sound"
    );
    game.spawn_entity(
        "hum",
        json!({"audio_source": {"asset": "tone.wav", "looping": true}}),
    );
    for _ in 0..2 {
        game.until("gave up on the device", |game| output(game) == "none");
        game.call("audio.play", json!({"asset": "tone.wav"}));
        game.reload("audio");
    }
    let log = game.finish();
    let said: Vec<&str> = log
        .lines()
        .filter(|line| !line.contains("swapped in"))
        .collect();
    assert!(
        said.len() == 1 && said[0].contains("no audio device"),
        "{log}"
    );
}

#[test]
fn without_a_window_no_device_is_opened() {
    let project = project(&["audio"]);
    let mut game = launch(&project, "");
    game.call("audio.play", json!({"asset": "tone.wav"}));
    game.step(2);
    assert_eq!(output(&mut game), "none");
    assert!(
        game.refusal("audio.render", json!({}))
            .contains("output: capture")
    );
    assert_eq!(game.finish(), "");
}

#[test]
fn samples_reach_a_device() {
    let project = project(&[DEVICE]);
    let pipe = project.temporary().join("speaker");
    assert!(
        Command::new("mkfifo")
            .arg(&pipe)
            .status()
            .unwrap()
            .success()
    );
    let alsa =
        format!("pcm.default {{ type file slave.pcm {{ type null }} format raw file {pipe:?} }}");
    let (heard, hearing) = mpsc::channel();
    std::thread::spawn(move || {
        let (mut speaker, mut block) = (File::open(pipe).unwrap(), [0; 4096]);
        while speaker.read_exact(&mut block).is_ok() {
            let mut samples = block
                .as_chunks()
                .0
                .iter()
                .map(|bytes| f32::from_ne_bytes(*bytes));
            if samples.all(|sample| (sample - 0.25).abs() < 1e-3) {
                _ = heard.send(());
            }
            // The null device takes samples as fast as they come, so this sets the pace.
            std::thread::sleep(Duration::from_millis(2));
        }
    });
    let mut game = launch(&project, &alsa);
    game.spawn_entity(
        "hum",
        json!({"audio_source": {"asset": "level.wav", "looping": true, "volume": 0.5}}),
    );
    let outcome = hearing.recv_timeout(Duration::from_secs(60));
    assert!(outcome.is_ok(), "nothing was heard: {}", game.log());
}
