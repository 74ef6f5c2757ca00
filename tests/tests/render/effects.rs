//! Billboards and particles.

use keel_tests::json;

use crate::studio::{BLACK, RED, Studio, WHITE};

#[test]
fn a_billboard_faces_the_camera_and_an_upright_one_only_turns() {
    let mut studio = Studio::dark(&[]);
    studio.panel("sign", [0.0; 3], 4.0, "unlit: true, color: [1, 0, 0]");
    let facing = studio.picture();
    assert_eq!(facing.count(RED), 40 * 40);
    studio
        .game
        .set("sign", "transform", json!({"rotation": [10, 80, 30]}));
    let beside = json!({"position": [5, 0, 0], "rotation": [0, 90, 0]});
    let above = json!({"position": [0, 5, 0], "rotation": [-90, 0, 0]});
    for (eye, upright, area) in [
        (&beside, false, 1600),
        (&beside, true, 1600),
        (&above, false, 1600),
        (&above, true, 0),
    ] {
        studio.game.set("eye", "transform", eye.clone());
        studio
            .game
            .set("sign", "billboard", json!({"upright": upright}));
        assert_eq!(studio.picture().count(RED), area, "from {eye}");
    }
}

#[test]
fn particles_rise_and_change_colour_with_the_games_clock_alone() {
    let mut studio = Studio::dark(&[]);
    let particles = json!({
        "rate": 100, "lifetime": 2, "speed": 2, "spread": 3, "size": 0.6, "end_size": 0.6,
        "color": [1, 0, 0], "end_color": [0, 0, 1],
    });
    studio.add(
        "jet",
        json!({"transform": {"position": [0, -2, 0]}, "particles": particles}),
    );
    let first = studio.picture();
    let ([young_red, _, young_blue], [old_red, _, old_blue]) =
        (first.at(0.0, -1.8), first.at(0.0, 1.4));
    assert!(young_red > young_blue && old_blue > old_red);
    assert_eq!(
        [first.at(0.0, -3.0), first.at(0.0, 3.5), first.at(2.0, 0.0)],
        [BLACK; 3]
    );
    let stats = studio.stats();
    assert_eq!([&stats["meshes"], &stats["draw_calls"]], [200, 3]);

    studio.game.reload("renderer");
    assert!(studio.picture() == first);
    studio.game.step(10);
    assert!(studio.picture() != first);
    assert!(studio.pick(0.0, -1.8)["entity"].is_null());

    studio.game.set(
        "jet",
        "particles",
        json!({"speed": 0, "acceleration": [2, 0, 0]}),
    );
    let blown = studio.picture();
    assert!(blown.at(0.0, 0.0) == BLACK && blown.at(2.0, -2.0) != BLACK);
}

#[test]
fn additive_particles_add_up_and_a_rate_of_zero_makes_none() {
    let mut studio = Studio::dark(&[]);
    let grey = [0.3, 0.3, 0.3];
    let particles = json!({"speed": 0, "size": 2, "end_size": 2, "color": grey, "end_color": grey});
    studio.add("glow", json!({"particles": particles}));
    assert!((70..80).contains(&studio.picture().at(0.0, 0.0)[0]));
    studio
        .game
        .set("glow", "particles", json!({"additive": true}));
    assert_eq!(studio.picture().hue(0.0, 0.0), WHITE);
    studio.game.set("glow", "particles", json!({"rate": 0}));
    assert_eq!(studio.picture().count(BLACK), 100 * 100);
}
