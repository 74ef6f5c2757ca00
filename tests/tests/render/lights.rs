//! Lights, shadows and the sky.

use keel_tests::json;

use crate::studio::{BLACK, Studio, assert_close};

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
    let edge = (0..20).map(|step| picture.at(-4.5 + step as f32 / 10.0, 0.0)[0]);
    assert!(edge.filter(|red| (20..lit - 20).contains(red)).count() >= 2);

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
fn past_the_limit_the_farthest_lights_are_left_out() {
    let mut studio = Studio::dark(&[]);
    add_wall(&mut studio);
    for x in (0..80).rev() {
        let transform = json!({"position": [x * 50, 0, 1]});
        studio.add(
            "bulb",
            json!({"transform": transform, "light": {"kind": "point"}}),
        );
    }
    assert_close(studio.picture().at(0.0, 0.0), [200; 3], 8);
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
