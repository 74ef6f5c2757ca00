//! Lights, shadows and the sky.

use keel_tests::json;

use crate::studio::{BLACK, BLUE, GREEN, RED, Studio, WHITE, assert_close};

/// A grey wall whose face is the plane z = 0.
fn add_wall(studio: &mut Studio) {
    let transform = json!({"position": [0, 0, -0.5], "scale": [12, 12, 1]});
    studio.cube("wall", transform, [200; 3]);
}

#[test]
fn a_shadow_falls_away_from_the_sun_with_a_soft_edge() {
    let mut studio = Studio::lit();
    add_wall(&mut studio);
    studio.cube("cube", json!({"position": [0, 0, 2.5]}), [200; 3]);
    // The light travels along (-1, 0, -1).
    (studio.game).set("sun", "transform", json!({"rotation": [0, 45, 0]}));
    let picture = studio.picture();
    assert_eq!(picture.at(-2.5, 0.0), BLACK);
    let lit = picture.at(2.5, 0.0)[0];
    assert!(lit > 150, "{lit}");

    // Close up, a pixel is a centimetre.
    studio
        .game
        .set("eye", "transform", json!({"position": [-3.5, 0, 0.5]}));
    let close = studio.picture();
    let edge = (0..100).map(|x| close.0[(x, 50)][0]);
    assert!(edge.filter(|red| (20..lit - 20).contains(red)).count() >= 2);
    studio
        .game
        .set("eye", "transform", json!({"position": [0, 0, 5]}));

    studio.game.set("cube", "mesh", json!({"shadows": false}));
    assert_close(studio.picture().at(-2.5, 0.0), [lit; 3], 6);
    studio.game.set("cube", "mesh", json!({"shadows": true}));
    studio.game.set("sun", "light", json!({"shadows": false}));
    assert_close(studio.picture().at(-2.5, 0.0), [lit; 3], 6);
}

#[test]
fn a_surface_never_shades_itself() {
    let mut studio = Studio::lit();
    add_wall(&mut studio);
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..6 {
        let rotation = [random.i32(-70..70), random.i32(-70..70), 0];
        (studio.game).set("sun", "transform", json!({"rotation": rotation}));
        studio.game.set("sun", "light", json!({"shadows": true}));
        let with = studio.picture();
        studio.game.set("sun", "light", json!({"shadows": false}));
        assert!(with == studio.picture(), "with the sun at {rotation:?}");
    }
}

#[test]
fn a_point_light_fades_and_ends_at_its_range() {
    let mut studio = Studio::dark(&[]);
    add_wall(&mut studio);
    let light = json!({"kind": "point", "color": [0, 1, 0], "range": 4});
    studio.add(
        "bulb",
        json!({"transform": {"position": [-2, 0, 1]}, "light": light}),
    );
    let picture = studio.picture();
    assert_close(picture.at(-2.0, 0.0), [0, 200, 0], 8);
    let row = [-1.0, 0.0, 2.0].map(|x| picture.at(x, 0.0)[1]);
    assert!(
        row[0] < 150 && row[0] > row[1] && row[1] > 0 && row[2] == 0,
        "{row:?}"
    );
}

#[test]
fn hundreds_of_lamps_each_light_their_own_place() {
    let mut studio = Studio::dark(&[]);
    add_wall(&mut studio);
    let (mut random, mut expected) = (fastrand::Rng::with_seed(8), Vec::new());
    for cell in 0..400 {
        let [x, y] = [cell % 20, cell / 20].map(|at| at as f32 / 2.0 - 4.75);
        let color = random.choice([RED, GREEN, BLUE]).unwrap();
        let light = json!({
            "kind": "point", "color": color.map(|part| part / 255), "intensity": 0.08, "range": 0.4,
        });
        studio.add(
            "bulb",
            json!({"transform": {"position": [x, y, 0.2]}, "light": light}),
        );
        expected.push((x, y, color));
    }
    for projection in ["perspective", "orthographic"] {
        studio
            .game
            .set("eye", "camera", json!({"projection": projection}));
        let picture = studio.picture();
        for (x, y, color) in &expected {
            assert_eq!(picture.hue(*x, *y), *color, "at {x}, {y} in {projection}");
        }
    }
    let stats = studio.stats();
    assert_eq!([&stats["lights"], &stats["shadow_maps"]], [400, 8 * 6]);
}

#[test]
fn a_lamp_lights_all_that_is_in_its_range_and_never_shades_a_bare_wall() {
    let mut studio = Studio::dark(&[]);
    add_wall(&mut studio);
    studio.add(
        "bulb",
        json!({"light": {"kind": "point", "intensity": 500}}),
    );
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..6 {
        let [x, y, z] = [-6..6, -6..6, 1..7].map(|within| random.i32(within) as f32);
        let range = z + random.i32(1..4) as f32;
        studio
            .game
            .set("bulb", "transform", json!({"position": [x, y, z]}));
        studio
            .game
            .set("bulb", "light", json!({"range": range, "shadows": false}));
        let plain = studio.picture();
        for (column, row, pixel) in plain.0.enumerate_pixels() {
            let (across, up) = (column as f32 / 10.0 - 4.95, 4.95 - row as f32 / 10.0);
            let reach = (across - x).hypot(up - y).hypot(z) / range;
            assert!(
                reach > 0.95 || pixel[0] > 0,
                "{column}, {row} from {x}, {y}, {z}"
            );
        }
        studio.game.set("bulb", "light", json!({"shadows": true}));
        assert!(studio.picture() == plain, "from {x}, {y}, {z}");
    }
}

#[test]
fn a_point_light_casts_shadows_every_way() {
    let mut studio = Studio::dark(&[]);
    add_wall(&mut studio);
    let light = json!({"kind": "point", "intensity": 30});
    studio.add(
        "bulb",
        json!({"transform": {"position": [0, 0, 2]}, "light": light}),
    );
    studio.cube("block", json!({"scale": [0.4, 0.4, 0.4]}), WHITE);
    let spots = [[3.6, 0.0], [-3.6, 0.0], [0.0, 3.6], [0.0, -3.6], [1.2, 1.2]];
    for [x, y] in spots {
        studio.game.set(
            "block",
            "transform",
            json!({"position": [x / 2.0, y / 2.0, 1]}),
        );
        let picture = studio.picture();
        let dark = spots
            .into_iter()
            .filter(|[x, y]| picture.at(*x, *y) == BLACK);
        assert_eq!(dark.collect::<Vec<_>>(), [[x, y]]);
    }
}

#[test]
fn a_spot_lights_its_cone_and_casts_a_shadow_in_it() {
    let mut studio = Studio::dark(&[]);
    add_wall(&mut studio);
    let light = json!({"kind": "spot", "intensity": 16, "angle": 90});
    studio.add(
        "torch",
        json!({"transform": {"position": [0, 0, 4]}, "light": light}),
    );
    studio.cube(
        "block",
        json!({"position": [1, 0, 2], "scale": [1, 1, 0.01]}),
        WHITE,
    );
    let picture = studio.picture();
    assert_close(picture.at(0.0, 0.0), [200; 3], 8);
    let row = [-4.2, -3.6, -2.6, 2.6].map(|x| picture.at(x, 0.0)[0]);
    assert!(
        row[0] == 0 && row[1] > 0 && row[2] > 120 && row[3] == 0,
        "{row:?}"
    );
}

#[test]
fn the_sun_casts_shadows_near_and_far() {
    let mut studio = Studio::lit();
    studio
        .game
        .set("sun", "transform", json!({"rotation": [0, 45, 0]}));
    studio
        .game
        .set("sun", "light", json!({"shadow_distance": 100}));
    add_wall(&mut studio);
    studio.cube("cube", json!({}), WHITE);
    // The same picture at each distance, from a block of 40 cm to one of 16 m.
    for distance in [2.0, 5.0, 30.0, 80.0] {
        let (z, size) = (5.0 - distance, distance / 5.0);
        let wall = json!({"position": [0, 0, z], "scale": [12.0 * size, 12.0 * size, 0.01]});
        studio.game.set("wall", "transform", wall);
        let cube = json!({"position": [0, 0, z + 2.5 * size], "scale": [size, size, size]});
        studio.game.set("cube", "transform", cube);
        let picture = studio.picture();
        let (shaded, lit) = (picture.at(-2.5, 0.0)[0], picture.at(2.5, 0.0)[0]);
        assert!(
            shaded == 0 && lit > 150,
            "{shaded} and {lit} at {distance} m"
        );
    }
}

#[test]
fn several_suns_add_up() {
    let mut studio = Studio::dark(&[]);
    add_wall(&mut studio);
    for color in [[1, 0, 0], [0, 0, 1]] {
        studio.add("sun", json!({"light": {"color": color}}));
    }
    assert_close(studio.picture().at(0.0, 0.0), [200, 0, 200], 8);
}

#[test]
fn the_sky_is_above_and_lights_what_no_lamp_does() {
    let mut studio = Studio::dark(&[]);
    let sky = json!({"zenith": [0, 0, 0.8], "horizon": [0, 0.8, 0], "ground": [0.8, 0, 0]});
    studio.game.set("eye", "sky", sky);
    studio.cube("below", json!({"position": [0, -2, 2]}), [255; 3]);
    let picture = studio.picture();
    let [top, middle, bottom] = [4.9, 0.0, -4.9].map(|y| picture.at(-3.0, y));
    assert!(top[2] > 190 && middle[1] > 190 && bottom[0] > 190);
    let [red, green, blue] = picture.at(0.0, -2.5);
    assert!(red < 20 && green > 60 && blue > 60, "{red} {green} {blue}");
}

#[test]
fn light_far_past_white_keeps_its_detail_for_the_exposure() {
    let mut studio = Studio::lit();
    add_wall(&mut studio);
    let plain = studio.picture().at(0.0, 0.0);
    studio.game.set("sun", "light", json!({"intensity": 256}));
    assert_close(studio.picture().at(0.0, 0.0), [255; 3], 1);
    studio.game.set("eye", "camera", json!({"exposure": -8}));
    assert_close(studio.picture().at(0.0, 0.0), plain, 1);
}
