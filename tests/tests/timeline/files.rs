//! Replay files.

use std::fs;

use super::*;

fn recorded() -> (Project, Vec<String>) {
    let (project, mut game) = recording();
    key(&mut game, "S", true);
    let hashes = play(&mut game, 100, 1);
    assert_eq!(
        game.call("timeline.save", json!({"path": "bugs/a.replay"})),
        json!({"start": 0, "end": 100})
    );
    finish_quietly(game);
    fs::remove_file(project.path("written.yaml")).expect("the game wrote it");
    (project, hashes)
}

fn verify(project: &Project, file: &str) -> (bool, String) {
    run(
        project,
        &["replay", file, "--verify", "--config", "keel.yaml"],
    )
}

#[test]
fn a_file_verifies_until_something_has_changed() {
    let (project, _) = recorded();
    assert_eq!(
        verify(&project, "bugs/a.replay"),
        (
            true,
            "steps 0 to 100 play as they were recorded\n".to_owned()
        )
    );
    let (passed, text) = run(&project, &["replay", "bugs/a.replay", "--verify"]);
    assert!(passed, "under the preset: {text}");
    assert!(!project.path("written.yaml").exists());

    project.write("other.yaml", "3");
    let (passed, text) = verify(&project, "bugs/a.replay");
    assert!(!passed);
    assert_holds(
        &text,
        &[
            "other.yaml has changed",
            "step 1,",
            "`b`",
            "`transform`",
            "`position`",
        ],
    );

    project.write("other.yaml", "2");
    configure(&project, "lift_from: 64", "");
    let (passed, text) = verify(&project, "bugs/a.replay");
    assert!(!passed && !text.contains("other.yaml"));
    assert_holds(
        &text,
        &["`timeline_subject` has other settings", "step 64,", "`b`"],
    );
}

#[test]
fn a_file_plays_at_the_pace_of_the_game() {
    let (project, mut game) = recording();
    play(&mut game, 100, 2);
    let saved = game.call("timeline.save", json!({"path": "end.replay", "from": 95}));
    assert_eq!(saved, json!({"start": 90, "end": 100}));
    let (passed, text) = run(&project, &["replay", "end.replay", "--config", "keel.yaml"]);
    assert!(passed && text.contains("steps 90 to 100 play as"), "{text}");
}

#[test]
fn a_loaded_file_is_a_recording_to_seek_in() {
    let (project, hashes) = recorded();
    project.write("main.yaml", NEXT_SCENE);
    let mut game = project.launch();
    let report = game.call("timeline.load", json!({"path": "bugs\\a.replay"}));
    assert_eq!(
        (&report["end"], &report["differences"]),
        (&json!(100), &json!([]))
    );
    for frame in [0, 80, 17, 100] {
        assert_eq!(seek(&mut game, frame), hashes[frame]);
    }
    assert_eq!(status(&mut game)["divergence"], Value::Null);
    game.call("timeline.save", json!({"path": "again.replay"}));
    assert!(verify(&project, "again.replay").0);
    finish_quietly(game);
}

#[test]
fn a_file_begins_after_the_last_change() {
    let (project, mut game) = recording();
    play(&mut game, 50, 3);
    save_asset(&project, &mut game, "pace.yaml", "3");
    play(&mut game, 50, 4);
    assert_eq!(
        game.call("timeline.save", json!({"path": "a.replay"})),
        json!({"start": 51, "end": 100})
    );
    let (passed, text) = verify(&project, "a.replay");
    assert!(passed, "{text}");
}

#[test]
fn a_damaged_file_plays_up_to_the_damage() {
    let (project, hashes) = recorded();
    let whole = fs::read(project.path("bugs/a.replay")).expect("a file");
    let (mut game, mut random) = (project.launch(), fastrand::Rng::with_seed(5));
    let mut ends = std::collections::BTreeSet::new();
    for round in 0..60 {
        let (mut bytes, at) = (whole.clone(), random.usize(..whole.len()));
        match round % 2 {
            0 => bytes.truncate(at),
            _ => bytes[at] ^= 1 << random.u8(..8),
        }
        project.write("damaged.replay", bytes);
        match game.try_call(
            "timeline.play",
            json!({"path": "damaged.replay", "verify": true}),
        ) {
            Err(refusal) => assert_holds(&refusal, &["damaged.replay: "]),
            Ok(report) => {
                let end = report["end"].as_u64().expect("a step");
                assert!(
                    report["damage"].is_string() && report["divergence"].is_null(),
                    "{report}"
                );
                assert_eq!(game.hash(), hashes[end as usize]);
                ends.insert(end);
            }
        }
    }
    assert!(ends.len() >= 3, "{ends:?}");
    project.write("damaged.replay", &whole[..whole.len() - 1]);
    let (passed, text) = verify(&project, "damaged.replay");
    assert!(
        !passed
            && text
                .contains("steps 0 to 90 play as they were recorded, and then the file is damaged"),
        "{text}"
    );
}

#[test]
fn what_is_no_replay_file_is_refused() {
    let project = project();
    project.write("newer.replay", "keel replay, format: 2\n");
    project.write("empty.replay", "");
    let cases = [
        ("newer.replay", "upgrade Keel"),
        ("empty.replay", "not a replay file"),
        ("main.yaml", "not a replay file"),
        ("none", "no such file"),
    ];
    for (file, cause) in cases {
        let (passed, text) = verify(&project, file);
        assert!(!passed);
        assert_holds(&text, &[file, cause]);
    }
}

/// Rewrites each record of a file, with its checksum made right.
fn forge(file: &[u8], from: &str, to: &str) -> Vec<u8> {
    let (heading, mut rest) = file.split_at(
        file.iter()
            .position(|byte| *byte == b'\n')
            .expect("a heading")
            + 1,
    );
    let mut out = heading.to_vec();
    while let Some((length, after)) = rest.split_first_chunk() {
        let packed;
        (packed, rest) = after[8..].split_at(u32::from_le_bytes(*length) as usize);
        let mut record = lz4_flex::decompress_size_prepended(packed).expect("a record");
        while let Some(at) = record
            .windows(from.len())
            .position(|part| part == from.as_bytes())
        {
            record[at..at + from.len()].copy_from_slice(to.as_bytes());
        }
        let packed = lz4_flex::compress_prepend_size(&record);
        out.extend((packed.len() as u32).to_le_bytes());
        out.extend(xxhash_rust::xxh3::xxh3_64(&packed).to_le_bytes());
        out.extend(packed);
    }
    out
}

#[test]
fn a_file_cannot_run_a_command_that_writes() {
    let (project, mut game) = recording();
    // A failed edit is journaled too, and this one's name is as long as the effect's.
    game.refusal("scene.load", json!({"path": "forged.yaml"}));
    game.step(2);
    game.call("timeline.save", json!({"path": "a.replay"}));
    let file = fs::read(project.path("a.replay")).expect("a file");
    let forged = forge(&file, "scene.load", "scene.save");
    assert_ne!(forged, file);
    project.write("forged.replay", forged);
    let report = game.call(
        "timeline.play",
        json!({"path": "forged.replay", "verify": true}),
    );
    assert_eq!(
        (&report["frame"], &report["damage"]),
        (&json!(2), &Value::Null)
    );
    assert!(!project.path("forged.yaml").exists());
}
