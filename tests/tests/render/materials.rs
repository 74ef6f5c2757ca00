//! Materials: their maps, their modes and their samplers.

use keel_tests::json;

use crate::studio::{BLACK, BLUE, GREEN, RED, Studio, WHITE, assert_close};

#[test]
fn an_unlit_colour_comes_out_exactly_whatever_the_light() {
    let mut studio = Studio::lit();
    studio.game.set("eye", "camera", json!({"exposure": 3}));
    studio.panel("panel", [0.0; 3], 4.0, "unlit: true");
    let mut random = fastrand::Rng::with_seed(1);
    for color in [
        WHITE,
        RED,
        [(); 3].map(|()| random.u8(..)),
        [(); 3].map(|()| random.u8(..)),
    ] {
        let parts = color.map(|part| f64::from(part) / 255.0);
        studio.game.set("panel", "mesh", json!({"color": parts}));
        assert_eq!(studio.picture().at(0.0, 0.0), color);
    }
}

#[test]
fn a_saved_material_is_picked_up_and_a_missing_one_is_a_placeholder() {
    let mut studio = Studio::dark(&[]);
    studio.panel("panel", [0.0; 3], 4.0, "unlit: true, color: [1, 0, 0]");
    assert_eq!(studio.picture().at(0.0, 0.0), RED);
    studio.project.write(
        "panel.material",
        "format: 1\nunlit: true\ncolor: [0, 0, 1]\n",
    );
    studio.until("turned blue", |picture| picture.at(0.0, 0.0) == BLUE);
    studio.add("sun", json!({"light": {}}));
    studio
        .game
        .set("panel", "mesh", json!({"material": "gone.material"}));
    let picture = studio.picture();
    assert!(
        [-0.5, 0.5]
            .map(|x| picture.hue(x, 0.5))
            .contains(&[255, 0, 255])
    );
    studio.game.await_log("gone.material");
}

#[test]
fn transparent_meshes_blend_from_far_to_near_in_any_order_of_making() {
    for order in [[0, 1], [1, 0]] {
        let mut studio = Studio::dark(&[]);
        let panes = [
            ("near", 1.0, "[1, 0, 0, 0.5]"),
            ("far", 0.0, "[0, 1, 0, 0.5]"),
        ];
        for (name, z, color) in order.map(|at| panes[at]) {
            studio.panel(
                name,
                [0.0, 0.0, z],
                6.0,
                &format!("unlit: true, color: {color}"),
            );
        }
        studio.panel(
            "wall",
            [0.0, 0.0, -1.0],
            6.0,
            "unlit: true, color: [0, 0, 1]",
        );
        studio.panel("front", [1.0, 0.0, 2.0], 0.5, "unlit: true");
        let picture = studio.picture();
        // A half of red, and a quarter each of green and blue, in linear light.
        assert_close(picture.at(0.0, 0.0), [188, 137, 137], 1);
        assert_eq!(picture.at(1.65, 0.0), WHITE);
        studio
            .game
            .set("front", "mesh", json!({"color": [1, 1, 1, 0]}));
        assert_close(studio.picture().at(1.65, 0.0), [188, 137, 137], 1);
    }
}

#[test]
fn a_cut_out_has_holes_in_itself_in_its_shadow_and_for_picking() {
    let mut studio = Studio::lit();
    studio
        .game
        .set("sun", "transform", json!({"rotation": [-45, 0, 0]}));
    studio.write_rgba("leaf.png", 64, |x, _| {
        [255, 0, 0, if x < 32 { 255 } else { 0 }]
    });
    studio.panel("wall", [0.0; 3], 12.0, "color: [0, 1, 0]");
    studio.panel(
        "leaf",
        [0.0, 0.0, 2.5],
        1.5,
        "texture: leaf.png, alpha: cutout",
    );
    let picture = studio.picture();
    assert_eq!([-0.8, 0.8].map(|x| picture.hue(x, 0.0)), [RED, GREEN]);
    assert_eq!([-0.4, 0.4].map(|x| picture.hue(x, -2.5)), [BLACK, GREEN]);
    assert_eq!(studio.pick(-0.8, 0.0)["entity"], studio.id("leaf"));
    assert_eq!(studio.pick(0.8, 0.0)["entity"], studio.id("wall"));
}

#[test]
fn wireframes_draw_edges_and_points_draw_corners() {
    let mut studio = Studio::dark(&[]);
    // Corners at the centres of pixels.
    studio.panel(
        "wire",
        [-2.45, 0.05, 0.0],
        3.0,
        "unlit: true, color: [1, 0, 0], mode: wireframe",
    );
    studio.panel(
        "dots",
        [2.45, 0.05, 0.0],
        3.0,
        "unlit: true, color: [0, 1, 0], mode: points",
    );
    let picture = studio.picture();
    assert_eq!([-2.45, 2.45].map(|x| picture.at(x, 1.55)), [RED, BLACK]);
    assert_eq!(picture.at(-2.45, 1.0), BLACK);
    assert_eq!(picture.count(GREEN), 4);
}

#[test]
fn backs_are_drawn_only_if_double_sided_and_a_mirror_keeps_the_front() {
    let mut studio = Studio::lit();
    studio.panel("one", [-2.0, 0.0, 0.0], 2.0, "color: [1, 0, 0]");
    studio.panel(
        "both",
        [2.0, 0.0, 0.0],
        2.0,
        "color: [0, 1, 0], double_sided: true",
    );
    for (fields, expected) in [
        (json!({"scale": [-2, 2, 1]}), [RED, GREEN]),
        (json!({"rotation": [0, 180, 0]}), [BLACK, GREEN]),
    ] {
        studio.game.set("one", "transform", fields.clone());
        studio.game.set("both", "transform", fields);
        let picture = studio.picture();
        assert_eq!([-2.0, 2.0].map(|x| picture.hue(x, 0.0)), expected);
    }
}

#[test]
fn a_normal_map_tilts_right_for_red_and_up_for_green() {
    let mut studio = Studio::dark(&[]);
    studio
        .game
        .set("eye", "camera", json!({"shows": "normals"}));
    let tilts = [[204, 128, 230], [128, 204, 230]];
    studio.write_png("tilt.png", 64, |x, _| tilts[x as usize / 32]);
    studio.panel("panel", [0.0; 3], 6.0, "normal_texture: tilt.png");
    let picture = studio.picture();
    assert_close(picture.at(-1.5, 0.0), tilts[0], 2);
    assert_close(picture.at(1.5, 0.0), tilts[1], 2);
    studio
        .game
        .set("panel", "transform", json!({"scale": [-6, 6, 1]}));
    assert_close(studio.picture().at(1.5, 0.0), [51, 128, 230], 2);
}

#[test]
fn emissive_occlusion_and_metallic_maps_each_do_their_part() {
    let mut studio = Studio::dark(&[]);
    studio.write_png("half.png", 64, |x, _| if x < 32 { WHITE } else { BLACK });
    studio.panel(
        "glow",
        [0.0, 3.0, 0.0],
        2.0,
        "color: [0, 0, 0], emissive: [0, 0.6, 0], emissive_texture: half.png",
    );
    studio.panel("crease", [0.0; 3], 2.0, "occlusion_texture: half.png");
    studio.panel(
        "metal",
        [0.0, -3.0, 0.0],
        2.0,
        "metallic: 1, roughness: 0.1, metallic_texture: half.png",
    );
    let halves = |studio: &mut Studio, y| {
        let picture = studio.picture();
        [-0.5, 0.5].map(|x| picture.at(x, y)[1])
    };
    assert_eq!(halves(&mut studio, 3.0), [153, 0]);

    let sky = json!({"zenith": [1, 1, 1], "horizon": [1, 1, 1], "ground": [1, 1, 1]});
    studio.game.set("eye", "sky", sky);
    assert!(matches!(halves(&mut studio, 0.0), [180..=195, 0]));

    // Away from its highlight, a smooth metal mirrors only the dark.
    studio.game.set("eye", "sky", json!({"ambient": 0}));
    studio.add("sun", json!({"light": {"shadows": false}}));
    assert!(matches!(halves(&mut studio, -3.0), [0..40, 200..=255]));
}

#[test]
fn a_sampler_filters_and_wraps_as_it_is_told() {
    let mut studio = Studio::dark(&[]);
    studio.write_png("two.png", 2, |x, _| [RED, BLUE][x as usize]);
    let material = |sampler| format!("unlit: true, texture: two.png, sampler: {{{sampler}}}");
    studio.panel("sharp", [-3.0, 0.0, 0.0], 2.0, &material("filter: nearest"));
    studio.panel("clamped", [0.0; 3], 2.0, &material("wrap_u: clamp"));
    studio.panel("repeated", [3.0, 0.0, 0.0], 2.0, &material(""));
    let picture = studio.picture();
    assert_eq!([-3.05, -2.95].map(|x| picture.at(x, 0.0)), [RED, BLUE]);
    assert_eq!(
        [-0.95, -0.05].map(|x| picture.hue(x, 0.0)),
        [RED, [255, 0, 255]]
    );
    assert_eq!(picture.hue(2.05, 0.0), [255, 0, 255]);
}
