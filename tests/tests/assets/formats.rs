//! Built-in models, images, fonts, materials and text, and what the queries say of them.

use std::f64::consts::PI;

use super::*;

#[test]
fn the_built_in_models_have_their_sizes_and_face_outward() {
    let (project, mut game) = launch(&[]);
    for (name, half, area) in [
        ("cube", [0.5, 0.5, 0.5], 6.0),
        ("sphere", [0.5, 0.5, 0.5], PI),
        ("capsule", [0.5, 1.0, 0.5], 2.0 * PI),
        ("cylinder", [0.5, 0.5, 0.5], 1.5 * PI),
        ("plane", [0.5, 0.0, 0.5], 1.0),
        ("quad", [0.5, 0.5, 0.0], 1.0),
    ] {
        let name = format!("builtin:{name}");
        let model = import(&mut game, &name);
        assert_near(&model["min"], &half.map(|half: f64| -half));
        assert_near(&model["max"], &half);
        assert!(
            (numbers(&model["area"])[0] / area - 1.0).abs() < 0.01,
            "{model}"
        );
        assert_faces_outward(&mut game, &name);
    }
    assert_has(&refusal(&mut game, "builtin:cub"), "did you mean `cube`?");
    assert!(!project.path(".keel").exists() && !project.path("asset-handles").exists());
}

#[test]
fn the_common_images_load_whatever_they_are_called() {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Qoi, Tga, WebP};
    let (project, mut game) = launch(&[]);
    let named = [Png, Jpeg, Bmp, Tga, Gif, WebP, Qoi].map(|f| (f, f.extensions_str()[0]));
    for (format, extension) in named.into_iter().chain([(Jpeg, "jpg.PNG")]) {
        let name = format!("a.{extension}");
        project.write(&name, picture(3, 2, format));
        let texture = import(&mut game, &name);
        assert_eq!([&texture["width"], &texture["height"]], [3, 2], "{name}");
    }
    assert_eq!(
        data(&mut game, "a.png")["pixels"],
        base64(&[255, 0, 0, 255].repeat(6))
    );
    project.write(
        "sky.hdr",
        b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\xff\x40\0\x81",
    );
    assert_eq!(
        data(&mut game, "sky.hdr")["pixels"],
        base64(&[255, 188, 0, 255])
    );
    project.write("cut.png", &png(64, 64)[..60]);
    assert_has(
        &refusal(&mut game, "cut.png"),
        "cut.png: the image cannot be read",
    );
}

/// The three tables that every font has.
fn font() -> Vec<u8> {
    let mut font = vec![0, 1, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0];
    for (position, tag) in [b"head", b"hhea", b"maxp"].into_iter().enumerate() {
        font.extend(tag.iter().chain(&[0; 4]));
        font.extend(
            [60 + 54 * position as u32, 54]
                .map(u32::to_be_bytes)
                .concat(),
        );
    }
    // Where each of them needs a version, a size or a count, this has a valid one.
    let mut table = [0; 54];
    (table[1], table[5], table[18], table[35]) = (1, 1, 4, 1);
    [font, table.repeat(3)].concat()
}

#[test]
fn a_font_is_checked_and_kept_whole() {
    let (project, mut game) = launch(&[("bad.otf", "<html>Not found</html>")]);
    project.write("good.ttf", font());
    assert_eq!(data(&mut game, "good.ttf")["bytes"], base64(&font()));
    assert_has(
        &refusal(&mut game, "bad.otf"),
        "bad.otf: the font cannot be read",
    );
}

#[test]
fn a_material_is_yaml_with_defaults() {
    let (project, mut game) = launch(&[("wood.material", "format: 1\ntexture: maps\\wood.png")]);
    let material = data(&mut game, "wood.material");
    assert_eq!(material["texture"], "maps/wood.png");
    assert_near(&material["roughness"], &[0.8]);
    for (text, expected) in [
        (
            "metallic: 1\nroughnes: 1",
            "a.material.yaml:2: roughnes: unknown field",
        ),
        ("roughness: 3", "a.material.yaml:1: roughness"),
        ("", "a.material.yaml: the file is empty"),
        ("format: 2", "format 2 is newer"),
    ] {
        project.write("a.material.yaml", text);
        assert_has(&refusal(&mut game, "a.material.yaml"), expected);
    }
}

#[test]
fn a_scene_is_its_text() {
    let (project, mut game) = launch(&[("a#1.yaml", "\u{feff}entities: []\n")]);
    assert_eq!(data(&mut game, "a#1.yaml")["text"], "entities: []\n");
    project.write("latin.yaml", b"name: caf\xe9");
    assert_has(&refusal(&mut game, "latin.yaml"), "save it as UTF-8");
}

#[cfg(target_os = "linux")]
#[test]
fn a_path_fits_in_any_case_and_composition_unless_two_files_do() {
    let files = [("Cafe\u{301}/a.sum", "1"), ("ab.sum", "2"), ("AB.sum", "3")];
    let (project, mut game) = launch(&files);
    assert_eq!(total(&mut game, "caf\u{e9}/A.sum"), Some(1));
    project.write(files[0].0, "4");
    await_total(&mut game, "caf\u{e9}/A.sum", 4);
    assert_eq!(total(&mut game, "AB.sum"), Some(3));
    assert_has(
        &refusal(&mut game, "Ab.sum"),
        "both `AB.sum` and `ab.sum` fit",
    );
}

#[test]
fn load_gives_a_reason_for_each_asset_that_fails() {
    let files = [
        ("Rock.obj", TRIANGLE),
        ("a.blend", ""),
        ("folder.obj/x", ""),
    ];
    let (_project, mut game) = launch(&files);
    let assets = [
        "",
        "./x/../rock.OBJ",
        "Rokc.obj",
        "a.blend",
        "folder.obj",
        "asset:12",
    ];
    let reasons = game.call("probe.load", json!({"assets": assets}));
    assert!(reasons[0].is_null() && reasons[1].is_null(), "{reasons}");
    for (at, expected) in [
        (
            2,
            "Rokc.obj: there is no such file; did you mean `Rock.obj`?",
        ),
        (3, "a.blend: no importer reads this kind of file"),
        (4, "folder.obj: this is a folder"),
        (5, "no asset has this handle"),
    ] {
        assert_has(reasons[at].as_str().expect("a reason"), expected);
    }
}

#[test]
fn check_follows_references_and_list_shows_them() {
    let (project, mut game) = launch(&[
        ("m.obj", &format!("mtllib m.mtl\nusemtl a\n{TRIANGLE}")),
        ("m.mtl", "newmtl a\nmap_Kd wood.png"),
        ("loop.sum", "picture=loop.sum"),
        ("unused.png", "no picture"),
    ]);
    let verdict = game.call("asset.check", json!({"paths": ["m.obj", "loop.sum"]}));
    assert_eq!(verdict["ok"], false);
    assert_eq!(
        verdict["errors"],
        json!(["wood.png: there is no such file (named by m.obj)"])
    );
    let model = listed(&mut game, "m.obj");
    assert_eq!(
        (&model["kind"], &model["refers"]),
        (&json!("model"), &json!(["wood.png"]))
    );
    assert_eq!(
        listed(&mut game, "wood.png")["error"],
        "wood.png: there is no such file"
    );
    assert_eq!(listed(&mut game, "unused.png")["loaded"], false);
    project.write("wood.png", png(1, 1));
    game.until("did it pass", |game| {
        game.call("asset.check", json!({"path": "m.obj"}))["ok"] == true
    });
    let errors = game.call("asset.check", json!({}))["errors"].take();
    assert_eq!(errors.as_array().map(Vec::len), Some(1), "{errors}");
    assert_has(&errors.to_string(), "unused.png");
}
