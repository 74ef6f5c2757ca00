//! Sound files, good and bad. Those in `files/` hold a quarter second of 441 Hz on the left and 882 Hz on the
//! right, of amplitude 0.5, encoded from one WAV at 22,050 Hz by `flac`, `oggenc` and `lame`.

use keel_tests::json;

use crate::studio::{Studio, amplitude, assert_near, tone, wav, wav_of};

const ENCODED: [(&str, &[u8]); 3] = [
    ("tones.flac", include_bytes!("files/tones.flac")),
    ("tones.ogg", include_bytes!("files/tones.ogg")),
    ("TONES.MP3", include_bytes!("files/tones.mp3")),
];

#[test]
fn each_format_plays_its_two_sides_at_their_pitch_and_for_their_time() {
    let mut studio = Studio::running();
    for (name, bytes) in ENCODED {
        studio.project.write(name, bytes);
        studio.play(json!({"asset": name}));
        let heard = studio.render(0.3);
        let (left, right) = (&heard.left[..12_000], &heard.right[..12_000]);
        assert_near(amplitude(left, 441.0), 0.5, 0.04);
        assert_near(amplitude(right, 882.0), 0.5, 0.04);
        assert_near(amplitude(left, 882.0), 0.0, 0.02);
        assert!(
            heard.left[12_100..].iter().all(|sample| *sample == 0.0),
            "{name}"
        );
    }
}

#[test]
fn wav_files_of_each_depth_play_alike() {
    let mut studio = Studio::running();
    for bytes in [1, 2, 3, 4] {
        let encode = |sample: f32| {
            let whole = ((f64::from(sample) * f64::from(i32::MAX)) as i32).to_le_bytes();
            if bytes == 1 {
                vec![whole[3] ^ 0x80]
            } else {
                whole[4 - bytes..].to_vec()
            }
        };
        let data: Vec<u8> = tone(500.0, 0.1).into_iter().flat_map(encode).collect();
        let name = format!("depth{bytes}.wav");
        studio
            .project
            .write(&name, wav_of(1, bytes as u16 * 8, 48_000, 1, &data));
        studio.play(json!({"asset": name}));
        assert_near(amplitude(&studio.render(0.1).right, 500.0), 0.5, 0.01);
    }
}

#[test]
fn a_tag_with_a_picture_does_not_hide_an_mp3() {
    let mut studio = Studio::running();
    let mut random = fastrand::Rng::with_seed(3);
    // A version 2.3 tag of 2 MB, which is one frame.
    let mut file = b"ID3\x03\0\0\x01\0\0\0APIC\0\x1f\xff\xf6\0\0\0image/jpeg\0\x03\0".to_vec();
    file.resize_with(10 + (2 << 20), || random.u8(..));
    file.extend(ENCODED[2].1);
    studio.project.write("album.mp3", file);
    studio.play(json!({"asset": "album.mp3"}));
    assert_near(amplitude(&studio.render(0.25).left, 441.0), 0.5, 0.04);
}

#[test]
fn a_bad_file_is_refused_with_its_name_and_the_cause() {
    let mut studio = Studio::running();
    for (name, bytes, cause) in [
        ("blank.ogg", Vec::new(), "damaged, or is not"),
        (
            "page.mp3",
            b"<html>Not found</html>".to_vec(),
            "damaged, or is not",
        ),
        ("hollow.wav", wav(48_000, 1, []), "no sound"),
        ("surround.wav", wav(48_000, 6, [0.0; 60]), "6 channels"),
        (
            "fast.wav",
            wav(4_000_000, 1, [0.0; 60]),
            "4000000 samples a second",
        ),
        ("nan.wav", wav(48_000, 1, [0.0, f32::NAN]), "not a number"),
        (
            "endless.wav",
            wav_of(1, 8, 48_000, 1, &vec![128; 57_700_000]),
            "20 minutes",
        ),
        ("notes.txt", b"la".to_vec(), "expected a sound"),
    ] {
        studio.project.write(name, bytes);
        let refusal = studio.refusal("audio.play", json!({"asset": name}));
        assert!(
            refusal.contains(name) && refusal.contains(cause),
            "{refusal}"
        );
    }
    assert!(
        studio
            .refusal("audio.play", json!({"asset": "gone.wav"}))
            .contains("gone.wav")
    );
    assert_eq!(studio.settled(), [0.0; 2]);
}

#[test]
fn a_file_that_is_cut_short_plays_what_it_has_and_says_so() {
    let mut studio = Studio::running();
    let whole = wav(48_000, 1, tone(500.0, 0.4));
    studio.project.write("half.wav", &whole[..whole.len() / 2]);
    studio.play(json!({"asset": "half.wav"}));
    assert_near(amplitude(&studio.render(0.1).left, 500.0), 0.5, 0.01);
    studio.await_log("cut short");
}

#[test]
fn no_damage_to_a_file_harms_the_module() {
    let mut studio = Studio::running();
    let (mut random, mut refused) = (fastrand::Rng::with_seed(7), 0);
    let plain = wav(8000, 2, tone(500.0, 0.02));
    for round in 0..120 {
        let (name, bytes) = *ENCODED.get(round % 4).unwrap_or(&("tone.wav", &plain));
        let (name, mut bytes) = (format!("{round}{name}"), bytes.to_vec());
        let reach = if random.bool() { 64 } else { bytes.len() };
        (0..random.usize(1..4)).for_each(|_| bytes[random.usize(..reach)] = random.u8(..));
        if random.u8(..4) == 0 {
            bytes.truncate(random.usize(..bytes.len()));
        }
        studio.project.write(&name, bytes);
        if let Err(refusal) = studio.try_call("audio.play", json!({"asset": name, "pitch": 4})) {
            assert!(refusal.contains(&name), "{refusal}");
            refused += 1;
        }
        assert!(
            studio
                .render(0.002)
                .left
                .iter()
                .all(|sample| sample.abs() <= 1.0)
        );
    }
    assert!((10..110).contains(&refused), "{refused}");
    studio.call("audio.stop", json!({}));
    studio.play(json!({"asset": "level.wav"}));
    assert_near(studio.settled()[0], 0.5, 1e-3);
}

#[test]
fn saving_a_file_changes_a_source_that_plays_it() {
    let mut studio = Studio::running();
    studio.spawn_entity(
        "hum",
        json!({"audio_source": {"asset": "level.wav", "looping": true}}),
    );
    assert_near(studio.settled()[0], 0.5, 1e-3);
    studio
        .project
        .write("level.wav", wav(1000, 1, [-0.25; 4000]));
    studio.until("played the new file", |game| {
        let rendered = game.call("audio.render", json!({"seconds": 0.02}));
        (rendered["left"][900].as_f64().unwrap() + 0.25).abs() < 1e-3
    });
}
