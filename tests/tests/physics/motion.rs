//! Motion against its closed forms.

use keel_tests::json;

use crate::space::{DT, GRAVITY, Space, assert_near, in_both};

#[test]
fn free_fall() {
    in_both(|space| {
        space.crate_at("crate", [0.0, 100.0], json!({"velocity": [2, 0]}));
        space.step(120);
        let [x, y] = space.position("crate");
        assert_near(x, 4.0, 1e-3);
        assert_near(y, 100.0 - GRAVITY * 2.0, 0.05);
        assert_near(space.velocity("crate")[1], -GRAVITY * 2.0, 1e-3);
    });
}

#[test]
fn a_bounce_rises_by_the_square_of_the_restitution() {
    in_both(|space| {
        space.floor();
        let ball = json!({"shape": "ball", "restitution": 0.8});
        space.spawn(
            "ball",
            json!({"transform": {"position": [0, 5.5]}, "body": {}, "collider": ball}),
        );
        space.step(100);
        let heights = (0..20).map(|_| {
            space.step(1);
            space.position("ball")[1] - 0.5
        });
        assert_near(heights.fold(0.0, f64::max), 5.0 * 0.8 * 0.8, 0.15);
    });
}

#[test]
fn a_box_slides_down_a_slope_unless_friction_holds_it() {
    let (sin, cos) = 30f64.to_radians().sin_cos();
    for friction in [0.0, 0.3, 0.7] {
        in_both(|space| {
            let slope = json!({"half_extents": [50, 0.5], "friction": friction});
            space.spawn(
                "slope",
                json!({"transform": {"rotation": 30}, "collider": slope}),
            );
            let place = json!({"position": [-sin, cos], "rotation": 30});
            space.spawn(
                "crate",
                json!({"transform": place, "body": {}, "collider": {"friction": friction}}),
            );
            space.step(120);
            let acceleration = (GRAVITY * (sin - friction * cos)).max(0.0);
            let [x, y] = space.position("crate");
            assert_near((x + sin).hypot(y - cos), acceleration * 2.0, 0.05);
        });
    }
}

#[test]
fn damping_gravity_scale_and_locks() {
    in_both(|space| {
        let drag = json!({"velocity": [1, 0], "angular_velocity": 90, "linear_damping": 1, "angular_damping": 2, "gravity_scale": 0});
        space.crate_at("dragged", [0.0, 0.0], drag);
        space.crate_at("balloon", [5.0, 0.0], json!({"gravity_scale": -0.5}));
        let locked = json!({"velocity": [1, 1], "angular_velocity": 90, "lock_position": ["y"], "lock_rotation": true});
        space.crate_at("locked", [10.0, 0.0], locked);
        space.call(
            "apply_impulse",
            json!({"entity": "locked", "linear": [0, 5], "angular": 1}),
        );
        space.step(60);
        assert_near(space.velocity("dragged")[0], (-1f64).exp(), 0.01);
        assert_near(space.spin("dragged"), 90.0 * (-2f64).exp(), 0.5);
        assert_near(space.velocity("balloon")[1], GRAVITY / 2.0, 1e-3);
        assert_near(space.position("locked")[0], 11.0, 1e-3);
        assert_eq!(
            (space.position("locked")[1], space.angle("locked")),
            (0.0, 0.0)
        );
    });
}

#[test]
fn pushes_divide_by_mass() {
    in_both(|space| {
        space.reconfigure(json!({"gravity": [0, 0]}));
        space.crate_at("heavy", [0.0, 0.0], json!({"mass": 4}));
        space.spawn(
            "dense",
            json!({"transform": {"position": [0, 5]}, "body": {}, "collider": {"density": 2}}),
        );
        space.spawn(
            "bare",
            json!({"transform": {"position": [0, 10]}, "body": {}}),
        );
        space.crate_at("forced", [0.0, 15.0], json!({"mass": 2}));
        for entity in ["heavy", "dense", "bare"] {
            space.call("apply_impulse", json!({"entity": entity, "linear": [8, 0]}));
        }
        space.call(
            "apply_force",
            json!({"entity": "forced", "linear": [120, 0]}),
        );
        space.step(3);
        for (entity, speed) in [
            ("heavy", 2.0),
            ("dense", 4.0),
            ("bare", 8.0),
            ("forced", 60.0 * DT),
        ] {
            assert_near(space.velocity(entity)[0], speed, 1e-4);
        }
    });
}

#[test]
fn an_impulse_at_a_point_turns_the_body() {
    in_both(|space| {
        space.crate_at("crate", [0.0, 0.0], json!({"mass": 6}));
        space.call(
            "apply_impulse",
            json!({"entity": "crate", "linear": [0, 2], "point": [0.5, 0]}),
        );
        space.step(1);
        // A unit box of 6 kg has an inertia of 1.
        assert_near(space.spin("crate"), 1f64.to_degrees(), 0.01);
    });
}

#[test]
fn a_fast_small_body_stops_at_a_thin_wall() {
    for wall in [
        json!({"kind": "static"}),
        json!({"kind": "kinematic"}),
        json!({"mass": 1000, "gravity_scale": 0}),
    ] {
        in_both(|space| {
            let thin = json!({"half_extents": [0.01, 5]});
            space.spawn(
                "wall",
                json!({"transform": {"position": [12, 0]}, "body": wall, "collider": thin}),
            );
            let body = json!({"velocity": [300, 0], "continuous": true});
            space.spawn("bullet", json!({"transform": {}, "body": body, "collider": {"shape": "ball", "radius": 0.02}}));
            space.step(10);
            assert_near(space.position("bullet")[0], 11.97, 0.05);
            assert_eq!(space.phases().first().map(String::as_str), Some("begin"));
        });
    }
}

#[test]
fn a_game_in_pixels_plays_as_one_in_metres() {
    let play = |unit: f64| {
        let mut space = Space::new(2, json!({"length_unit": unit}));
        space.block("floor", [0.0, -0.5 * unit], [50.0 * unit, 0.5 * unit]);
        for (name, y) in [("low", 1.0), ("high", 8.0)] {
            let size = json!({"half_extents": [0.5 * unit, 0.5 * unit]});
            space.spawn(
                name,
                json!({"transform": {"position": [0, y * unit]}, "body": {}, "collider": size}),
            );
        }
        space.step(60);
        let falling = space.position("high")[1];
        space.step(180);
        assert_eq!(space.get("high", "body")["sleeping"], true);
        let resting = space.position("high")[1];
        space.call(
            "apply_impulse",
            json!({"entity": "high", "linear": [0, 5.0 * unit]}),
        );
        space.step(1);
        [falling, resting, space.velocity("high")[1]].map(|length| length / unit)
    };
    for (pixels, metres) in play(100.0).into_iter().zip(play(1.0)) {
        assert_near(pixels, metres, 0.01);
    }
}

#[test]
fn editing_gravity_wakes_what_sleeps() {
    in_both(|space| {
        space.floor();
        space.crate_at("crate", [0.0, 0.5], json!({}));
        space.step(200);
        assert_eq!(space.get("crate", "body")["sleeping"], true);
        space.reconfigure(json!({"gravity": [0, 2]}));
        space.step(60);
        assert_near(space.velocity("crate")[1], 2.0, 0.05);
    });
}
