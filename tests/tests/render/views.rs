//! Projections, several cameras at once, picking and the debug views.

use keel_tests::json;

use crate::studio::{BLACK, BLUE, GREEN, RED, Studio, assert_close};

/// Far from the rest, a camera with these fields sees a green square, up and left, against blue.
fn add_second_camera(studio: &mut Studio, mut camera: keel_tests::Value) {
    studio.panel(
        "remote",
        [98.0, 2.0, 0.0],
        4.0,
        "unlit: true, color: [0, 1, 0]",
    );
    (camera["fov"], camera["background"]) = (json!(90), json!([0, 0, 1]));
    studio.add(
        "second",
        json!({"transform": {"position": [100, 0, 5]}, "camera": camera}),
    );
}

#[test]
fn an_orthographic_camera_shows_one_size_from_its_own_plane_to_its_depth() {
    let mut studio = Studio::dark(&[]);
    studio.game.set(
        "eye",
        "camera",
        json!({"projection": "orthographic", "height": 20, "depth": 100}),
    );
    studio.panel("panel", [0.0; 3], 4.0, "unlit: true, color: [1, 0, 0]");
    for (z, area) in [(6, 0), (5, 400), (0, 400), (-90, 400), (-100, 0)] {
        studio
            .game
            .set("panel", "transform", json!({"position": [0, 0, z]}));
        assert_eq!(studio.picture().count(RED), area, "at z = {z}");
    }
}

#[test]
fn a_viewport_is_drawn_and_picked_over_the_primary_camera() {
    let mut studio = Studio::dark(&[]);
    studio.panel("wall", [0.0; 3], 12.0, "unlit: true, color: [1, 0, 0]");
    let corner = json!({"viewport_position": [0.5, 0], "viewport_size": [0.5, 0.5], "priority": 3});
    add_second_camera(&mut studio, corner);
    let picture = studio.picture();
    assert_eq!([picture.count(RED), picture.count(GREEN)], [7500, 400]);
    assert_eq!([picture.at(1.5, 3.5), picture.at(3.5, 1.5)], [GREEN, BLUE]);
    assert_eq!(studio.pick(1.5, 3.5)["entity"], studio.id("remote"));
    assert!(studio.pick(3.5, 1.5)["entity"].is_null());
    assert_eq!(studio.pick(-2.0, 0.0)["entity"], studio.id("wall"));

    // With no camera that fills the picture, the rest is black.
    studio
        .game
        .set("eye", "camera", json!({"viewport_size": [0.5, 1]}));
    let picture = studio.picture();
    assert_eq!([picture.count(RED), picture.count(BLACK)], [5000, 2500]);
}

#[test]
fn a_camera_draws_in_a_texture_that_a_mesh_shows_in_the_same_picture() {
    let mut studio = Studio::dark(&[]);
    add_second_camera(
        &mut studio,
        json!({"target": "cctv", "target_size": [64, 64], "priority": 9}),
    );
    studio.panel(
        "monitor",
        [0.0; 3],
        5.0,
        "unlit: true, texture: 'render:cctv'",
    );
    let picture = studio.picture();
    assert_eq!(
        [
            picture.at(-1.0, 1.0),
            picture.at(1.0, -1.0),
            picture.at(4.0, 0.0)
        ],
        [GREEN, BLUE, BLACK]
    );
    studio.game.set(
        "second",
        "camera",
        json!({"target_size": [32, 32], "background": [1, 0, 0]}),
    );
    assert_eq!(studio.picture().at(1.0, -1.0), RED);

    // It may film its own monitor.
    studio
        .game
        .set("second", "transform", json!({"position": [0, 0, 5]}));
    assert_eq!(studio.picture().at(2.0, 2.0), RED);
}

#[test]
fn a_pick_finds_what_the_pixel_shows_and_where() {
    let mut studio = Studio::dark(&[]);
    let (mut random, mut ids) = (fastrand::Rng::with_seed(4), Vec::new());
    studio
        .project
        .write("flat.material", "format: 1\nunlit: true\n");
    for (name, color) in [("red", RED), ("green", GREEN), ("blue", BLUE)] {
        let [position, rotation] = [2, 90].map(|most| [(); 3].map(|()| random.i32(-most..most)));
        studio.cube(
            name,
            json!({"position": position, "rotation": rotation, "scale": [4, 2, 2]}),
            color,
        );
        studio
            .game
            .set(name, "mesh", json!({"material": "flat.material"}));
        ids.push((color, studio.id(name)));
    }
    ids.push((BLACK, json!(null)));
    for projection in ["perspective", "orthographic"] {
        studio
            .game
            .set("eye", "camera", json!({"projection": projection}));
        let picture = studio.picture();
        for _ in 0..30 {
            let [x, y] = [(); 2].map(|()| random.i32(-30..30) as f32 / 10.0 + 0.05);
            // An edge's pixel is a mix of colours, and either answer is right.
            if let Some((_, id)) = ids.iter().find(|(color, _)| *color == picture.at(x, y)) {
                assert_eq!(
                    studio.pick(x, y)["entity"],
                    *id,
                    "at {x}, {y} in {projection}"
                );
            }
        }
    }
    studio.panel("glass", [0.0, 0.0, 4.5], 9.0, "color: [1, 1, 1, 0.5]");
    let found = studio.pick(1.05, -2.05)["position"].take();
    for (axis, expected) in [1.05, -2.05, 4.5].into_iter().enumerate() {
        assert!(
            (found[axis].as_f64().unwrap() - expected).abs() < 0.01,
            "{found}"
        );
    }
    assert!(studio.pick(-9.0, 0.0)["entity"].is_null());
}

#[test]
fn debug_views_show_normals_uvs_and_shadow_maps() {
    let mut studio = Studio::lit();
    studio.panel("panel", [0.0; 3], 4.0, "color: [1, 0, 0]");
    let mut showing = |shows| {
        studio.game.set("eye", "camera", json!({"shows": shows}));
        studio.picture()
    };
    assert_close(showing("normals").at(0.0, 0.0), [128, 128, 255], 1);
    assert_close(showing("uvs").at(1.0, 1.0), [194, 67, 0], 1);
    // The sun's widest map is the third of a grid of four, and has the panel at its centre.
    let maps = showing("shadow_maps");
    assert!(maps.at(-2.5, -2.5)[0] > 60, "{:?}", maps.at(-2.5, -2.5));
    assert_eq!(maps.at(-4.0, -4.0), BLACK);
}
