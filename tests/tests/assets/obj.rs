//! OBJ and MTL files as exporters and people write them.

use std::f64::consts::TAU;

use super::*;

/// An L of area 3, starting at a corner from which a fan would spill outside it.
const ELL: &str = "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6\n";
const TEXTURED: &str = "mtllib m.mtl\nusemtl Paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\n\
                        vt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    let units = [0xfeff].into_iter().chain(text.encode_utf16());
    units.flat_map(bytes).collect()
}

#[test]
fn the_corpus_has_the_right_triangles_bounds_and_area() {
    let Some(corpus) = keel_tests::corpus("the_corpus_has_the_right_triangles") else {
        return;
    };
    let (_project, mut game) = launch(&[]);
    let table = std::fs::read_to_string(corpus.join("obj/expected.csv")).expect("a table");
    for row in table.lines().skip(1) {
        let cells: Vec<&str> = row.split(',').collect();
        let number = |at: usize| cells[at].parse::<f64>().expect("a number");
        let (min, max) = ([2, 3, 4].map(number), [5, 6, 7].map(number));
        let area = match cells[0] {
            "wallhole.obj" => 721.42,
            _ => 6.0 * (max[0] - min[0]).powi(2),
        };
        let path = corpus.join("obj").join(cells[0]);
        let model = import(&mut game, &path.to_string_lossy());
        assert_shape(&model, number(1) as u64, min, max, area);
    }
    assert!(table.lines().count() > 10);
}

#[test]
fn every_way_of_saving_a_file_gives_the_same_model() {
    let (project, mut game) = launch(&[("clean.obj", ELL)]);
    let clean = import(&mut game, "clean.obj");
    assert_shape(&clean, 4, [0.0; 3], [2.0, 2.0, 0.0], 3.0);
    assert_faces_outward(&mut game, "clean.obj");
    let replaced = |from, to| ELL.replace(from, to).into_bytes();
    let spellings = [
        format!("\u{feff}{ELL}").into_bytes(),
        utf16(ELL, u16::to_be_bytes),
        utf16(ELL, u16::to_le_bytes),
        [b"# caf\xe9 C:\\\n", ELL.as_bytes()].concat(),
        ELL.trim_end().into(),
        format!("f 1 2 3 4 5 6\n{}", ELL.replace('f', "#")).into(),
        ELL.to_uppercase().into(),
        replaced("\n", "\r\n"),
        replaced("\n", "\r"),
        replaced("\n", " # note\n\n  "),
        replaced(" ", "\t "),
        replaced("3 4", "3 \\\n 4"),
        replaced("3 4", "3\\ \r\n4"),
        replaced("0\n", "0 1.0\n"),
        replaced("1 2 3 4 5 6", "-6 -5 -4 -3 -2 -1"),
        replaced("1 2 3 4 5 6", "1// 2/ 3/1 4//1 5/0/0 6"),
        replaced("f ", "usemtl \ng\ns off\nl 1 2\np 1\nf "),
    ];
    for (number, bytes) in spellings.iter().enumerate() {
        let name = format!("{number}.OBJ");
        project.write(&name, bytes);
        let version = import(&mut game, &name)["version"].take();
        assert_eq!(version, clean["version"], "{name}");
    }
}

#[test]
fn any_simple_polygon_keeps_its_area_and_its_side() {
    let (project, mut game) = launch(&[]);
    let mut random = fastrand::Rng::with_seed(3);
    for round in 0..25 {
        let count = random.usize(4..40);
        let radii: Vec<f64> = (0..count).map(|_| 0.2 + 3.0 * random.f64()).collect();
        let (step, tilt) = (TAU / count as f64, TAU * random.f64());
        let (mut text, mut face, mut area) = (String::new(), "f".to_owned(), 0.0);
        for (at, radius) in radii.iter().enumerate() {
            let (y, x) = (step * at as f64).sin_cos();
            let [x, y, z] = [x, y * tilt.cos(), y * tilt.sin()].map(|v| v * radius);
            text += &format!("v {x} {y} {z}\n");
            face += &format!(" {}", at + 1);
            area += radius * radii[(at + 1) % count] * step.sin() / 2.0;
        }
        let name = format!("{round}.obj");
        project.write(&name, text + &face);
        let model = import(&mut game, &name);
        assert_eq!(model["triangles"], count - 2);
        assert_near(&model["area"], &[area]);
        assert_faces_outward(&mut game, &name);
    }
}

#[test]
fn missing_normals_are_sharp_at_edges_and_smooth_on_curves() {
    let fold =
        |height| format!("v 0 0 0\nv 0 0 1\nv 1 {height} 0\nv -1 {height} 0\nf 1 2 3\nf 2 1 4");
    let (_project, mut game) = launch(&[("sharp.obj", &fold(1.0)), ("gentle.obj", &fold(0.1))]);
    assert_eq!(import(&mut game, "sharp.obj")["vertices"], 6);
    assert_eq!(import(&mut game, "gentle.obj")["vertices"], 4);
    assert_near(
        &data(&mut game, "gentle.obj")["normals"][0],
        &[0.0, 1.0, 0.0],
    );
}

#[test]
fn faces_may_differ_in_what_their_corners_have() {
    let text = "v 0 0 0 1 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvn 0 0 2\nvn nan nan nan\nvt 0.25\n\
                f 1 3 4\nf 1/1/1 2/1/1 3/1/1\nf 1//2 4//2 2//2\n";
    let (_project, mut game) = launch(&[("mixed.obj", text)]);
    assert_faces_outward(&mut game, "mixed.obj");
    let model = data(&mut game, "mixed.obj");
    assert_near(&model["uvs"][3], &[0.25, 1.0]);
    assert_near(&model["colors"][0], &[1.0, 0.0, 0.0, 1.0]);
    assert_near(&model["colors"][1], &[1.0; 4]);
}

#[test]
fn faces_are_grouped_by_material_wherever_the_library_is_named() {
    let faces = "usemtl red\nf 1 2 3\nusemtl Glass\nf 1 2 3\nusemtl red\nf 1 2 3\n";
    let text =
        format!("v 0 0 0\nv 1 0 0\nv 0 1 0\n{faces}mtllib gone.mtl a\\ b.mtl\nmtllib c d.mtl");
    let (_project, mut game) = launch(&[
        ("m.obj", &text),
        ("a b.mtl", "\u{feff}newmtl red\r\n\tKd 1 0 0\r\nNs 250\r\n"),
        ("c d.mtl", "NEWMTL glass\nkd 0.5\nd 0.25\nTr 0\nPm 1\n"),
    ]);
    let model = data(&mut game, "m.obj");
    let [red, glass] = [0, 1].map(|at| &model["submeshes"][at]);
    assert_eq!([&red["count"], &glass["first"], &glass["count"]], [6, 6, 3]);
    assert_near(&red["material"]["color"], &[1.0, 0.0, 0.0, 1.0]);
    assert_near(&red["material"]["roughness"], &[0.5]);
    assert_near(&glass["material"]["color"], &[0.5, 0.5, 0.5, 0.25]);
    assert_near(&glass["material"]["metallic"], &[1.0]);
}

#[test]
fn a_texture_is_found_however_its_path_is_written() {
    let (project, mut game) = launch(&[("models/m.obj", TEXTURED)]);
    project.write("models/Maps/old wood.png", png(2, 1));
    project.write("models/beside.png", png(2, 1));
    for written in [
        "Maps/old wood.png",
        "\"Maps/old wood.png\"",
        "maps\\OLD WOOD.PNG",
        ".\\Maps\\\\old wood.png # oak",
        "../Models/Maps/old wood.png",
        "-clamp on -bm 0.5 -mm 0 1 -imfchan r Maps/old wood.png",
        "C:\\Users\\artist\\beside.png",
    ] {
        project.write("models/M.MTL", format!("newmtl Paint\nmap_Kd {written}\n"));
        let model = import(&mut game, "models/m.obj");
        let texture = model["materials"][0]["texture"]
            .as_str()
            .expect("a texture");
        assert_eq!(data(&mut game, texture)["width"], 2, "{written}");
    }
}

#[test]
fn a_texture_is_scaled_and_lies_beside_its_library() {
    let (_project, mut game) = launch(&[
        ("m.obj", &TEXTURED.replace("m.mtl", "lib\\m.mtl")),
        (
            "lib/m.mtl",
            "newmtl Paint\nKd 0 0 0\nmap_Kd -s 1 10 1 -o 0.5 tex.png",
        ),
    ]);
    let model = data(&mut game, "m.obj");
    let material = &model["submeshes"][0]["material"];
    assert_eq!(material["texture"], "lib/tex.png");
    assert_near(&material["color"], &[1.0; 4]);
    assert_near(&model["uvs"], &[0.5, 1.0, 1.5, 1.0, 0.5, -9.0]);
}

#[test]
fn a_model_loads_without_its_material_file_and_takes_it_when_it_comes() {
    let (project, mut game) = launch(&[("m.obj", TEXTURED)]);
    let model = import(&mut game, "m.obj");
    assert_eq!(
        model["warnings"],
        json!(["m.obj: there is no material file `m.mtl`"])
    );
    project.write("m.mtl", "newmtl Paint\nKd 0 1 0");
    game.until("did it turn green", |game| {
        numbers(&data(game, "m.obj")["submeshes"][0]["material"]["color"])[0] == 0.0
    });
}

#[test]
fn a_fault_is_told_with_its_file_line_and_cause() {
    let (project, mut game) = launch(&[("m.mtl", "newmtl a\n\nKd 1 0\n")]);
    for (last_line, expected) in [
        ("v 1 2", "bad.obj:5: `v` takes 3 numbers, found 2"),
        (
            "v 0,5 1 1",
            "bad.obj:5: expected a number, found `0,5`; write",
        ),
        ("v nan 1 1", "bad.obj:5: expected a number, found `nan`"),
        (
            "f 1 2 9",
            "bad.obj:5: the face uses vertex 9, and there are 3",
        ),
        ("f 0 1 2", "bad.obj:5: the face uses vertex 0"),
        ("f 1 2 -4", "bad.obj:5: the face uses vertex -4"),
        ("f 1 2 x", "bad.obj:5: expected a corner"),
        ("mtllib m.mtl", "m.mtl:3: `Kd` takes red, green and blue"),
    ] {
        project.write("bad.obj", format!("{TRIANGLE}{last_line}"));
        assert_has(&refusal(&mut game, "bad.obj"), expected);
    }
    project.write("bad.obj", "");
    assert_has(
        &refusal(&mut game, "bad.obj"),
        "bad.obj: the model has no faces",
    );
}
