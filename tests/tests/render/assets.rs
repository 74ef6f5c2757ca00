//! Textures, materials, and assets that change or are missing.

use keel_tests::json;

use crate::studio::{BLACK, BLUE, GREEN, Picture, RED, SQUARE, Studio, assert_close};

const MAGENTA: [u8; 3] = [255, 0, 255];

fn add_square(studio: &mut Studio, texture: &str) {
    studio.project.write("square.obj", SQUARE);
    let mesh = json!({"asset": "square.obj", "texture": texture});
    studio.add(
        "square",
        json!({"transform": {"scale": [2, 2, 1]}, "mesh": mesh}),
    );
}

fn has_placeholder(picture: &Picture) -> bool {
    (-4..4).any(|x| picture.hue(x as f32 / 10.0, 0.15) == MAGENTA)
}

#[test]
fn a_texture_is_the_right_way_up() {
    let mut studio = Studio::lit();
    let quarters = [[RED, GREEN], [BLUE, BLACK]];
    studio.write_png("quarters.png", 256, |x, y| {
        quarters[y as usize / 128][x as usize / 128]
    });
    add_square(&mut studio, "quarters.png");
    let picture = studio.picture();
    let found = [1.0, -1.0].map(|y| [-1.0, 1.0].map(|x| picture.hue(x, y)));
    assert_eq!(found, quarters);
}

#[test]
fn a_fine_pattern_averages_out_in_linear_light() {
    let mut studio = Studio::lit();
    studio.write_png("fine.png", 512, |x, y| [255 * ((x + y) % 2) as u8; 3]);
    studio.write_png("half.png", 4, |_, _| [188; 3]);
    add_square(&mut studio, "fine.png");
    let fine = studio.picture();
    (studio.game).set("square", "mesh", json!({"texture": "half.png"}));
    for (found, expected) in fine.0.pixels().zip(studio.picture().0.pixels()) {
        assert_close(found.0, expected.0, 3);
    }
}

#[test]
fn a_texture_past_the_limit_is_scaled_down_with_a_warning() {
    let mut studio = Studio::lit();
    let renderer = "renderer: {settings: {max_texture_size: 64, shadow_size: 512}}";
    studio
        .project
        .configure(&["assets", "world", "input", renderer]);
    studio.write_png("wide.png", 100, |x, _| if x < 50 { RED } else { BLUE });
    add_square(&mut studio, "wide.png");
    studio.game.until("warned", |game| {
        game.call("render.stats", json!({"width": 8, "height": 8}));
        game.log().contains("wide.png: 100x100 is scaled down")
    });
    let picture = studio.picture();
    assert_eq!([-1.0, 1.0].map(|x| picture.hue(x, 0.0)), [RED, BLUE]);
}

#[test]
fn each_submesh_has_its_own_material() {
    let mut studio = Studio::lit();
    studio.write_png("green.png", 4, |_, _| GREEN);
    let materials = "newmtl paint\nKd 1 0 0\nnewmtl paper\nKd 1 1 1\nmap_Kd green.png\n";
    let model = "mtllib two.mtl\nv -3 0 0\nv 0 -3 0\nv 0 3 0\nv 3 0 0\nvt 0 0\n\
        usemtl paint\nf 1/1 2/1 3/1\nusemtl paper\nf 4/1 3/1 2/1\n";
    studio.project.write("two.mtl", materials);
    studio.project.write("two.obj", model);
    studio.add("two", json!({"mesh": {"asset": "two.obj"}}));
    let picture = studio.picture();
    assert_eq!(
        [picture.hue(-1.0, 0.0), picture.hue(1.0, 0.0)],
        [RED, GREEN]
    );
}

#[test]
fn saved_textures_and_models_are_picked_up() {
    let mut studio = Studio::lit();
    studio.write_png("paint.png", 4, |_, _| RED);
    add_square(&mut studio, "paint.png");
    assert_eq!(studio.picture().hue(0.0, 0.0), RED);
    studio.write_png("paint.png", 8, |_, _| BLUE);
    studio.until("turned blue", |picture| picture.hue(0.0, 0.0) == BLUE);
    (studio.project).write("square.obj", SQUARE.replace("v 1 ", "v 2 "));
    studio.until("grew", |picture| picture.hue(3.0, 0.0) == BLUE);
}

#[test]
fn a_missing_model_is_a_placeholder_until_it_comes() {
    let mut studio = Studio::lit();
    studio.add(
        "late",
        json!({"mesh": {"asset": "late.obj", "color": [0, 1, 0]}}),
    );
    assert!(has_placeholder(&studio.picture()));
    studio.picture();
    studio.game.await_log("late.obj");
    studio.project.write("late.obj", SQUARE);
    studio.until("drew the model", |picture| picture.hue(0.8, 0.8) == GREEN);
    let log = studio.game.finish();
    let complaints = log.lines().filter(|line| !line.starts_with("info"));
    assert_eq!(complaints.count(), 1, "{log}");
}

#[test]
fn a_missing_texture_or_one_of_another_kind_is_a_placeholder() {
    for texture in ["gone.png", "square.obj"] {
        let mut studio = Studio::lit();
        add_square(&mut studio, texture);
        assert!(has_placeholder(&studio.picture()));
        studio.game.await_log(texture);
    }
}
