//! Bodies that slide over floors of many pieces.

use keel_tests::{Value, json};

use crate::space::{Space, assert_near, in_both};

/// Drives a crate by its velocity over several seams, and checks that none holds it or throws it up.
#[track_caller]
fn slides_across(space: &mut Space) {
    for speed in [0.5, 2.0, 5.0] {
        for body in [json!({"lock_rotation": true}), json!({})] {
            space.spawn(
                "crate",
                json!({"transform": {"position": [0, 0.5]}, "body": body, "collider": {"friction": 0}}),
            );
            space.step(10);
            space.set("crate", "body", json!({"velocity": [speed, 0]}));
            for _ in 0..12 {
                space.step(10);
                assert_near(space.position("crate")[1], 0.5, 0.005);
            }
            assert_near(space.position("crate")[0], speed * 2.0, 0.01);
            space.despawn("crate");
        }
    }
}

#[test]
fn a_box_slides_over_flush_boxes() {
    in_both(|space| {
        for tile in 0..12 {
            space.block("", [f64::from(tile), -0.5], [0.5, 0.5]);
        }
        slides_across(space);
        space.reload();
        slides_across(space);
    });
}

#[test]
fn a_box_slides_over_the_parts_of_one_collider() {
    let corners = (0..12).flat_map(|x| [json!([x - 1, -1]), json!([x, 0])]);
    let line = (0..14).map(|x| json!([x - 1, 0]));
    for (shape, points) in [
        ("boxes", corners.collect::<Value>()),
        ("polyline", line.collect()),
    ] {
        let mut space = Space::new(2, json!({}));
        space.spawn(
            "floor",
            json!({"transform": {}, "collider": {"shape": shape, "points": points}}),
        );
        slides_across(&mut space);
    }
}

#[test]
fn a_low_step_stops_a_box_and_a_wall_stops_a_coin() {
    in_both(|space| {
        space.floor();
        space.block("step", [2.0, 0.015], [0.5, 0.015]);
        space.block("wall", [-2.0, 1.0], [0.5, 1.0]);
        for (name, x, half_height) in [("crate", 0.6, 0.5), ("coin", -0.6, 0.003)] {
            let body = json!({"lock_rotation": true, "velocity": [x * 0.4, 0]});
            let collider = json!({"half_extents": [0.5, half_height], "friction": 0});
            let transform = json!({"position": [x, half_height]});
            space.spawn(
                name,
                json!({"transform": transform, "body": body, "collider": collider}),
            );
        }
        space.step(180);
        assert_near(space.position("crate")[0], 1.0, 0.02);
        assert_near(space.position("coin")[0], -1.0, 0.02);
    });
}
