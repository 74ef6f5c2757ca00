//! The character controller.

use keel_tests::{Value, json};

use crate::space::{DT, GRAVITY, Space, assert_near, in_both, xy};

/// How high the origin of a standing hero is: half of its height, and its skin.
const STANDING: f64 = 0.91;

fn shapes() -> [Value; 2] {
    [
        json!({"shape": "capsule", "radius": 0.3, "half_height": 0.6}),
        json!({"half_extents": [0.3, 0.9]}),
    ]
}

/// Runs a test with a capsule and with a box, each standing on a floor at the origin.
fn with_heroes(test: impl Fn(&mut Space)) {
    in_both(|space| {
        for shape in shapes() {
            println!("as {shape}");
            space.open(json!([]));
            space.floor();
            let body = json!({"kind": "kinematic"});
            space.spawn("hero", json!({"transform": {"position": [0, 1]}, "body": body, "collider": shape, "character": {}}));
            space.step(20);
            test(space);
        }
    });
}

fn grounded(space: &mut Space) -> bool {
    space.get("hero", "character")["grounded"] == true
}

fn walk(space: &mut Space, speed: f64, steps: u64) -> [f64; 2] {
    space.set("hero", "character", json!({"velocity": [speed, 0]}));
    space.step(steps);
    space.position("hero")
}

/// A ramp that rises from the floor, 1 m from the origin on the side of `sign`.
fn ramp(space: &mut Space, sign: f64, degrees: f64) {
    let points = json!([
        [sign, 0],
        [11.0 * sign, 0],
        [11.0 * sign, 10.0 * degrees.to_radians().tan()]
    ]);
    space.spawn(
        "ramp",
        json!({"transform": {}, "collider": {"shape": "convex", "points": points}}),
    );
}

#[test]
fn it_stands_still_walks_and_jumps() {
    with_heroes(|space| {
        let stood = space.position("hero");
        assert_near(stood[1], STANDING, 0.003);
        assert_eq!(space.get("hero", "character")["ground"], space.id("floor"));
        assert_eq!(walk(space, 0.0, 30), stood);
        let [x, y] = walk(space, 3.0, 120);
        assert_near(x, 6.0, 0.01);
        assert_near(y, STANDING, 0.006);
        assert_eq!(space.open_contacts(), 1);
        space.set("hero", "character", json!({"velocity": [0, GRAVITY / 2.0]}));
        space.step(30);
        assert!(!grounded(space));
        assert_near(space.position("hero")[1], y + GRAVITY / 8.0, 0.002);
        space.step(32);
        assert!(grounded(space));
    });
}

#[test]
fn it_keeps_to_gentle_slopes_and_is_stopped_by_steep_ones() {
    with_heroes(|space| {
        for sign in [1.0, -1.0] {
            ramp(space, sign, 40.0);
            let [x, y] = walk(space, 3.0 * sign, 120);
            assert_near(x, 6.0 * sign, 0.1);
            assert!(y > 4.9, "{y}");
            let rested = walk(space, 0.0, 30);
            assert_near(rested[0], x, 0.005);
            for _ in 0..24 {
                walk(space, -3.0 * sign, 5);
                assert!(grounded(space));
            }
            space.despawn("ramp");
            ramp(space, sign, 60.0);
            let [x, y] = walk(space, 3.0 * sign, 60);
            assert!(x.abs() < 1.0 && grounded(space), "{x}");
            assert_near(y, STANDING, 0.02);
            space.despawn("ramp");
            space.call(
                "teleport",
                json!({"entity": "hero", "position": [0, STANDING]}),
            );
        }
    });
}

#[test]
fn it_slides_down_a_steep_slope() {
    with_heroes(|space| {
        ramp(space, 1.0, 60.0);
        space.call("teleport", json!({"entity": "hero", "position": [3, 5.5]}));
        space.step(30);
        assert!(!grounded(space));
        space.step(90);
        assert!(grounded(space));
        assert_near(space.position("hero")[1], STANDING, 0.02);
    });
}

#[test]
fn it_takes_low_steps_at_any_pace_and_not_high_ones() {
    with_heroes(|space| {
        space.block("first", [6.0, 0.0], [5.0, 0.3]);
        space.block("second", [6.5, 0.0], [5.0, 0.6]);
        space.block("high", [8.0, 0.0], [5.0, 1.05]);
        for (speed, steps) in [(0.3, 600), (3.0, 90), (9.0, 30)] {
            let [x, y] = walk(space, speed, steps);
            assert_near(x, 2.69, 0.01);
            assert_near(y, STANDING + 0.6, 0.01);
            for _ in 0..54 {
                walk(space, -3.0, 1);
                assert!(grounded(space));
            }
            assert_near(space.position("hero")[1], STANDING, 0.01);
        }
    });
}

#[test]
fn it_slides_along_walls() {
    with_heroes(|space| {
        space.block("wall", [1.5, 0.0], [0.5, 20.0]);
        space.set("hero", "character", json!({"velocity": [3, 4]}));
        space.step(25);
        let [x, y] = space.position("hero");
        assert_near(x, 0.69, 0.01);
        assert_near(y, STANDING + 16.0 / (2.0 * GRAVITY), 0.01);
        if space.dimensions == 3 {
            space
                .game
                .set("hero", "character3d", json!({"velocity": [3, 0, 2]}));
            space.step(120);
            assert_near(space.game.position("hero")[2], 4.0, 0.05);
        }
    });
}

#[test]
fn a_ceiling_ends_a_jump_and_a_ledge_begins_a_fall() {
    with_heroes(|space| {
        space.block("ceiling", [0.0, 2.5], [2.0, 0.5]);
        space.set("hero", "character", json!({"velocity": [0, 8]}));
        space.step(3);
        assert!(xy(&space.get("hero", "character")["velocity"])[1] <= 0.0);
        space.call(
            "teleport",
            json!({"entity": "hero", "position": [49, STANDING]}),
        );
        assert!(walk(space, 3.0, 90)[1] < -2.0 && !grounded(space));
    });
}

#[test]
fn it_rides_a_moving_platform() {
    with_heroes(|space| {
        let deck = json!({"half_extents": [2, 0.5]});
        space.spawn("platform", json!({"transform": {"position": [0, 10]}, "body": {"kind": "kinematic"}, "collider": deck}));
        space.call("teleport", json!({"entity": "hero", "position": [0, 11.5]}));
        space.step(20);
        space.contacts();
        for step in 1..=60 {
            let time = f64::from(step) * DT;
            space.set(
                "platform",
                "transform",
                json!({"position": [4.0 * time, 10.0 + 3.0 * time]}),
            );
            space.step(1);
        }
        space.set("platform", "body", json!({"velocity": [-1, -6]}));
        let [x, y] = walk(space, 1.0, 60);
        assert_near(x, 4.0, 0.01);
        assert_near(y, 7.5 + STANDING, 0.01);
        assert!(grounded(space) && space.contacts().is_empty());
    });
}

#[test]
fn it_is_shoved_by_a_moving_wall_and_shoves_a_crate() {
    with_heroes(|space| {
        space.crate_at(
            "ram",
            [-1.0, 1.0],
            json!({"kind": "kinematic", "velocity": [1, 0]}),
        );
        assert_near(walk(space, 0.0, 120)[0], 1.8, 0.03);
        space.despawn("ram");
        space.crate_at("crate", [3.0, 0.5], json!({}));
        let [x, _] = walk(space, 2.0, 120);
        assert!(x > 5.0, "{x}");
        assert_near(space.position("crate")[0], x + 0.8, 0.3);
    });
}

#[test]
fn without_gravity_it_only_slides() {
    with_heroes(|space| {
        space.set("hero", "body", json!({"gravity_scale": 0}));
        space.set("hero", "character", json!({"velocity": [2, -2]}));
        space.step(60);
        assert_near(space.position("hero")[0], 2.0, 0.02);
        assert!(!grounded(space));
    });
}

#[test]
fn it_needs_a_kinematic_body() {
    with_heroes(|space| {
        space.set("hero", "body", json!({"kind": "dynamic"}));
        space.assert_inactive("hero", "character", "`kind: kinematic`");
        space.set("hero", "body", json!({"kind": "kinematic"}));
        assert_eq!(space.inactive("hero", "character"), None);
    });
}

#[test]
fn it_walks_in_pixels() {
    let mut space = Space::new(2, json!({"length_unit": 100}));
    space.block("floor", [0.0, -50.0], [5000.0, 50.0]);
    space.block("step", [600.0, 0.0], [500.0, 30.0]);
    let shape = json!({"shape": "capsule", "radius": 30, "half_height": 60});
    let body = json!({"kind": "kinematic"});
    space.spawn("hero", json!({"transform": {"position": [0, 100]}, "body": body, "collider": shape, "character": {}}));
    let [x, y] = walk(&mut space, 300.0, 120);
    assert_near(x, 600.0, 10.0);
    assert_near(y, 100.0 * STANDING + 30.0, 1.0);
}

#[test]
fn it_crosses_the_seams_of_tiles_at_full_speed() {
    with_heroes(|space| {
        for tile in 0..12 {
            space.block("", [f64::from(tile), 4.5], [0.5, 0.5]);
        }
        space.call(
            "teleport",
            json!({"entity": "hero", "position": [0, 5.0 + STANDING]}),
        );
        let [x, y] = walk(space, 5.0, 120);
        assert_near(x, 10.0, 0.02);
        assert_near(y, 5.0 + STANDING, 0.006);
    });
}

#[test]
fn it_never_gets_under_a_bumpy_mesh() {
    let mut random = fastrand::Rng::with_seed(7);
    // A bowl, 20 m across.
    let mut model = String::new();
    for (x, z) in (0..21 * 21).map(|at| (at % 21 - 10, at / 21 - 10)) {
        let rim = if i32::max(i32::abs(x), i32::abs(z)) == 10 {
            30.0
        } else {
            0.0
        };
        model += &format!("v {x} {} {z}\n", rim + random.f64() * 0.7);
    }
    for at in (1..20 * 21).filter(|at| at % 21 != 0) {
        model += &format!("f {at} {} {} {}\n", at + 21, at + 22, at + 1);
    }
    let mut space = Space::new(3, json!({}));
    space.add_module("assets");
    space.project.write("bowl.obj", model);
    space.spawn(
        "bowl",
        json!({"transform": {}, "collider": {"shape": "mesh", "asset": "bowl.obj"}}),
    );
    for shape in shapes() {
        let body = json!({"kind": "kinematic"});
        space.spawn("hero", json!({"transform": {"position": [0, 2]}, "body": body, "collider": shape, "character": {}}));
        let (mut walked, mut before) = (0.0, [0.0; 3]);
        for _ in 0..40 {
            let (sin, cos) = (random.f64() * 6.3).sin_cos();
            let jump = if random.u32(..4) == 0 { 4.0 } else { -1.0 };
            space.game.set(
                "hero",
                "character3d",
                json!({"velocity": [8.0 * sin, jump, 8.0 * cos]}),
            );
            space.step(45);
            let [x, y, z] = space.game.position("hero");
            assert!(
                (0.9..4.0).contains(&y) && x.abs().max(z.abs()) < 9.0,
                "{x} {y} {z}"
            );
            walked += (x - before[0]).hypot(z - before[2]);
            before = [x, y, z];
        }
        assert!(walked > 40.0 * 6.0 * 0.6, "it got only {walked} m");
        space.despawn("hero");
    }
}

#[test]
fn it_walks_level_on_a_floor_two_kilometres_wide() {
    with_heroes(|space| {
        space.set("floor", "collider", json!({"half_extents": [1000, 0.5]}));
        for step in 1..=20 {
            let [x, y] = walk(space, 6.0, 1);
            assert_near(x, f64::from(step) / 10.0, 1e-3);
            assert_near(y, STANDING, 0.002);
        }
    });
}

#[test]
fn a_steady_shove_is_one_contact() {
    with_heroes(|space| {
        space.crate_at("crate", [1.5, 0.5], json!({}));
        space.step(20);
        space.contacts();
        let pair = [space.id("hero"), space.id("crate")];
        let between = |space: &mut Space| {
            let mut contacts = space.contacts();
            contacts.retain(|contact| contact["a"] == pair[0] && contact["b"] == pair[1]);
            contacts
                .iter()
                .map(|c| c["phase"].clone())
                .collect::<Vec<_>>()
        };
        walk(space, 3.0, 40);
        space.reload();
        walk(space, 3.0, 40);
        assert_eq!(between(space), ["begin"]);
        walk(space, -3.0, 30);
        assert_eq!(between(space), ["end"]);
        walk(space, 3.0, 60);
        space.despawn("crate");
        space.step(20);
        assert_eq!(between(space), ["begin", "end"]);
    });
}
