//! Where meshes are drawn, and in what colour.

use keel_tests::json;

use crate::studio::{BLACK, BLUE, GREEN, RED, SQUARE, Studio, assert_close};

#[test]
fn colours_come_out_as_written() {
    let mut studio = Studio::lit();
    let sky = [0.2, 0.4, 0.6];
    let fields = json!({"zenith": sky, "horizon": sky, "ground": sky, "ambient": 0});
    studio.game.set("eye", "sky", fields);
    studio.cube("cube", json!({}), [200, 150, 100]);
    let picture = studio.picture();
    assert_close(picture.at(-4.0, 4.0), [51, 102, 153], 1);
    // A lit surface also has a faint highlight.
    assert_close(picture.at(0.0, 0.0), [200, 150, 100], 12);
}

#[test]
fn the_nearer_covers_the_farther_and_the_disabled_nothing() {
    let mut studio = Studio::lit();
    studio.cube("near", json!({"position": [0, 0, 1]}), RED);
    studio.cube("far", json!({"scale": [6, 6, 0.1]}), GREEN);
    studio.cube("hidden", json!({"position": [2, 0, -1]}), BLUE);
    let picture = studio.picture();
    let row = [0.0, 1.7, 4.0].map(|x| picture.hue(x, 0.0));
    assert_eq!(row, [RED, GREEN, BLACK]);
    studio.game.set("far", "mesh", json!({"enabled": false}));
    assert_eq!(studio.picture().hue(1.7, 0.0), BLUE);
}

#[test]
fn a_child_is_placed_through_its_parent() {
    let mut studio = Studio::lit();
    let scene = "format: 1\nentities:
  - {name: eye, components: {transform: {position: [0, 0, 5]}, camera: {fov: 90}, light: {}}}
  - {name: arm, components: {transform: {position: [2, 0, 0], rotation: [0, 0, 90], scale: [1.5, 1, 1]}}}
  - {name: hand, parent: arm, components: {transform: {position: [2, 0, 0]}, mesh: {color: [1, 0, 0]}}}
";
    studio.project.write("arm.yaml", scene);
    studio.game.call("scene.open", json!({"path": "arm.yaml"}));
    let picture = studio.picture();
    assert_eq!(picture.hue(2.2, 3.3), RED);
    assert_ne!(picture.hue(2.2, 0.0), RED);
    (studio.game).set("arm", "transform", json!({"position": [-2, 0, 0]}));
    assert_eq!(studio.picture().hue(-2.2, 3.3), RED);
}

#[test]
fn mirrored_and_reversed_faces_are_lit_like_any_other() {
    let mut studio = Studio::lit();
    studio.project.write("square.obj", SQUARE);
    studio.add(
        "square",
        json!({"transform": {}, "mesh": {"asset": "square.obj"}}),
    );
    let plain = studio.picture().at(0.0, 0.0);
    assert!(plain[0] > 150, "{plain:?}");
    for fields in [
        json!({"scale": [-1, 1, 1]}),
        json!({"rotation": [0, 180, 0]}),
    ] {
        studio.game.set("square", "transform", fields);
        assert_close(studio.picture().at(0.0, 0.0), plain, 2);
    }
}

#[test]
fn many_instances_keep_their_own_places_and_colours() {
    let mut studio = Studio::lit();
    let (mut random, mut expected) = (fastrand::Rng::with_seed(5), Vec::new());
    studio.picture();
    for cell in 0..81 {
        let (x, y) = ((cell % 9 - 4) as f32, (cell / 9 - 4) as f32);
        let color = random.choice([RED, GREEN, BLUE, BLACK]).unwrap();
        if color != BLACK {
            let transform = json!({"position": [x, y, 0], "scale": [0.8, 0.8, 0.01]});
            studio.cube("tile", transform, color);
        }
        expected.push((x, y, color));
    }
    let picture = studio.picture();
    for (x, y, color) in expected {
        assert_eq!(picture.hue(x, y), color, "at {x}, {y}");
    }
}

#[test]
fn the_picture_follows_every_way_of_changing_a_mesh() {
    let mut studio = Studio::lit();
    studio.cube("cube", json!({}), RED);
    let snapshot = studio.game.call("snapshot.take", json!({}))["snapshot"].take();
    let set = |fields| {
        (
            "world.set",
            json!({"entity": "cube", "component": "mesh", "fields": fields}),
        )
    };
    let restore = || {
        (
            "snapshot.restore",
            json!({"snapshot": snapshot, "replay": false}),
        )
    };
    assert_eq!(studio.picture().hue(0.0, 0.0), RED);
    for ((command, params), expected) in [
        (set(json!({"color": [0, 1, 0]})), GREEN),
        (set(json!({"enabled": false})), BLACK),
        (set(json!({"enabled": true})), GREEN),
        (restore(), RED),
        (
            (
                "world.remove",
                json!({"entity": "cube", "component": "mesh"}),
            ),
            BLACK,
        ),
        (("module.reload", json!({"name": "world"})), BLACK),
        (set(json!({"color": [0, 0, 1]})), BLUE),
        (("world.despawn", json!({"entity": "cube"})), BLACK),
        (restore(), RED),
    ] {
        studio.game.call(command, params.clone());
        assert_eq!(
            studio.picture().hue(0.0, 0.0),
            expected,
            "after {command} {params}"
        );
    }
}

#[test]
fn draw_calls_follow_neither_the_count_nor_what_is_out_of_sight() {
    let mut studio = Studio::lit();
    studio.cube("first", json!({}), RED);
    let one = studio.stats();
    for step in 0..30 {
        studio.cube("seen", json!({"position": [step % 5, 0, -step]}), GREEN);
        let ball = json!({"asset": "builtin:sphere"});
        studio.add(
            "unseen",
            json!({"transform": {"position": [500 + step, 0, 0]}, "mesh": ball}),
        );
    }
    let many = studio.stats();
    assert_eq!([&one["meshes"], &many["meshes"]], [1, 31]);
    assert_eq!(one["draw_calls"], many["draw_calls"]);
    assert!(many["triangles"].as_u64() > one["triangles"].as_u64());
    assert!(many["total_ms"].as_f64() > many["cpu_ms"].as_f64());
}

#[test]
fn a_mesh_whose_centre_is_out_of_sight_still_shows_and_casts() {
    let mut studio = Studio::lit();
    let beam = json!({"position": [0, 20, 0], "rotation": [0, 0, 90], "scale": [36, 1, 0.1]});
    studio.cube("beam", beam, RED);
    studio.cube(
        "wall",
        json!({"position": [0, 0, -0.2], "scale": [12, 12, 0.1]}),
        GREEN,
    );
    studio.cube("behind the camera", json!({"position": [3, 0, 40]}), BLUE);
    let picture = studio.picture();
    assert_eq!(
        [0.0, 2.9, -2.9].map(|x| picture.hue(x, 0.0)),
        [GREEN, BLACK, GREEN]
    );
    assert_eq!(picture.hue(0.0, 3.0), RED);
}

#[test]
fn edges_are_smooth_unless_msaa_is_off() {
    let mut studio = Studio::lit();
    let transform = json!({"rotation": [0, 0, 20], "scale": [5, 5, 0.01]});
    studio.cube("slab", transform, RED);
    let blended = |picture: &crate::studio::Picture| {
        let pixels = picture.0.pixels();
        pixels.filter(|pixel| (30..210).contains(&pixel[0])).count()
    };
    assert!(blended(&studio.picture()) > 50);
    let renderer = "renderer: {settings: {msaa: false, shadow_size: 512}}";
    (studio.project).configure(&["assets", "world", "input", renderer]);
    studio.until("drew hard edges", |picture| blended(picture) == 0);
}

#[test]
fn debug_lines_show_unless_something_is_in_front() {
    let lines = "render_lines: {settings: {lines: \
        [{from: [-4, -0.05, 0], to: [4, -0.05, 0], color: [0, 1, 0]}]}}";
    let mut studio = Studio::dark(&[lines]);
    studio.cube("cube", json!({"position": [0, 0, 1]}), RED);
    studio.until("drew the line", |picture| picture.hue(3.0, -0.05) == GREEN);
    assert_eq!(studio.picture().hue(0.0, -0.05), BLACK);
    studio
        .project
        .configure(&["assets", "world", "input", crate::studio::RENDERER]);
    studio.until("dropped the line", |picture| {
        picture.hue(3.0, -0.05) == BLACK
    });
}
