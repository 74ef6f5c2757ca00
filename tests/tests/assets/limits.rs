//! Files past the limits, and files damaged at random.

use super::*;

#[cfg(target_os = "linux")]
#[test]
fn what_is_past_a_limit_is_refused_under_a_memory_cap() {
    let project = project();
    let huge = std::fs::File::create(project.path("huge.obj")).expect("a file");
    huge.set_len(8 << 30).expect("a sparse file");
    for (name, side) in [("wide.qoi", 19_000_u32), ("large.qoi", 16_000)] {
        let side = side.to_be_bytes();
        project.write(
            name,
            [b"qoif", &side[..], &side, &[4, 0], &[0; 16]].concat(),
        );
    }
    let mut jpeg = picture(8, 8, ImageFormat::Jpeg);
    let frame = jpeg.windows(2).position(|pair| pair == [0xff, 0xc0]);
    jpeg[frame.expect("a frame") + 5..][..4].fill(0xf0);
    project.write("wide.jpg", jpeg);
    project.write("long.png", png(16_385, 1));
    project.write("face.obj", format!("{TRIANGLE}f{}", " 1".repeat(70_000)));
    let libraries: String = (0..2000).map(|n| format!("mtllib {n}.mtl\n")).collect();
    project.write("libraries.obj", libraries);
    project.write("deep.material", "[".repeat(100_000));
    project.write("instances.gltf", instances().to_string());
    std::os::unix::fs::symlink("/dev/zero", project.path("endless.png")).expect("a link");

    let script = "ulimit -d 500000 && exec \"$0\" run --rpc --paused keel.yaml";
    let mut capped = project.command("sh");
    let mut game = Game::spawn(
        capped
            .args(["-c", script])
            .arg(keel_tests::executable("keel")),
    );
    for (name, expected) in [
        ("huge.obj", "past the limit of 512 MB"),
        ("wide.qoi", "19000 by 19000 pixels is past the limit"),
        ("large.qoi", "16000 by 16000 pixels is past the limit"),
        ("wide.jpg", "61680 by 61680 pixels is past the limit"),
        ("long.png", "16385 by 1 pixels is past the limit"),
        ("face.obj", "face.obj:5: a face is past the limit"),
        ("libraries.obj", "past the limit of 1024 files"),
        ("deep.material", "nest deeper than the limit"),
        ("instances.gltf", "20 million triangles"),
        ("endless.png", "not a file"),
        (&"a/".repeat(5000), "past the limit of 4096 bytes"),
    ] {
        assert_has(&refusal(&mut game, name), expected);
    }
    game.finish();
}

/// A small file that draws 25 million triangles.
fn instances() -> Value {
    let mut document = gltf::document();
    let primitive = document["meshes"][0]["primitives"][0].take();
    document["meshes"][0]["primitives"] = vec![primitive; 5000].into();
    document["nodes"] = vec![json!({"mesh": 0}); 5000].into();
    document["scenes"][0]["nodes"] = (0..5000).collect();
    document
}

#[test]
fn random_damage_loads_or_is_refused_by_name() {
    let samples = [
        (
            "obj",
            format!("vt 0 1\nvn 0 0 1\n{TRIANGLE}f 1/1/1 2/1/1 3/1/1 1/1/1").into_bytes(),
        ),
        ("glb", gltf::glb()),
        ("fbx", fbx::document("", "", "").into_bytes()),
        ("png", png(5, 5)),
        ("jpg", picture(9, 9, ImageFormat::Jpeg)),
    ];
    let (project, mut random, mut names) = (project(), fastrand::Rng::with_seed(9), Vec::new());
    for (round, (extension, sample)) in samples.iter().cycle().take(500).enumerate() {
        let mut bytes = sample.clone();
        let at = random.usize(..bytes.len());
        match random.u8(..4) {
            0 => bytes.truncate(at),
            1 => bytes[at] = random.u8(..),
            _ => bytes[at] = random.u8(b'0'..=b'9'),
        }
        names.push(format!("{round}.{extension}"));
        project.write(&names[round], bytes);
    }
    let mut game = project.launch();
    let reasons = game.call("probe.load", json!({"assets": names}));
    let reasons = reasons.as_array().expect("a list").iter().zip(&names);
    let refused: Vec<_> = reasons
        .filter_map(|(r, name)| Some((r.as_str()?, name)))
        .collect();
    assert!((100..450).contains(&refused.len()), "{}", refused.len());
    for (reason, name) in refused {
        assert!(
            reason.starts_with(name) && !reason.contains("panicked"),
            "{reason}"
        );
    }
    game.finish();
}
