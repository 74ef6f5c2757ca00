//! What the game's writes do to bodies.

use keel_tests::{Project, json};

use crate::space::{DT, GRAVITY, Space, assert_near, in_both};

fn platform_with_a_rider(space: &mut Space) {
    let deck = json!({"half_extents": [5, 0.5], "friction": 1});
    space.spawn(
        "platform",
        json!({"transform": {}, "body": {"kind": "kinematic"}, "collider": deck}),
    );
    space.crate_at("rider", [0.0, 1.0], json!({}));
    space.step(200);
    assert_eq!(space.get("rider", "body")["sleeping"], true);
    assert_eq!(space.phases(), ["begin"]);
}

#[test]
fn writing_a_kinematic_transform_carries_riders() {
    in_both(|space| {
        platform_with_a_rider(space);
        for step in 1..=120 {
            let time = f64::from(step) * DT;
            space.set(
                "platform",
                "transform",
                json!({"position": [time, time / 2.0]}),
            );
            space.step(1);
        }
        assert_eq!(space.position("platform"), [2.0, 1.0]);
        let [x, y] = space.position("rider");
        assert_near(x, 2.0, 0.1);
        assert_near(y, 2.0, 0.02);
        assert_near(space.velocity("rider")[0], 1.0, 0.01);
        assert!(space.contacts().is_empty());
    });
}

#[test]
fn a_kinematic_body_moves_by_its_velocity() {
    in_both(|space| {
        platform_with_a_rider(space);
        space.set("platform", "body", json!({"velocity": [1, 0]}));
        space.crate_at(
            "fan",
            [0.0, 9.0],
            json!({"kind": "kinematic", "angular_velocity": 30}),
        );
        space.step(120);
        assert_near(space.position("platform")[0], 2.0, 1e-4);
        assert_near(space.position("rider")[0], 2.0, 0.1);
        assert_near(space.angle("fan"), 60.0, 0.01);
    });
}

#[test]
fn a_teleport_imparts_no_velocity() {
    in_both(|space| {
        platform_with_a_rider(space);
        space.call(
            "teleport",
            json!({"entity": "platform", "position": [2, 0]}),
        );
        assert_eq!(space.position("platform"), [2.0, 0.0]);
        assert_eq!(space.top_at(6.5), Some(0.5));
        space.step(1);
        assert_near(space.velocity("rider")[0], 0.0, 1e-3);
        space.step(30);
        assert_near(space.position("rider")[0], 0.0, 1e-3);
        assert!(space.contacts().is_empty());
    });
}

#[test]
fn writing_a_dynamic_transform_keeps_the_velocity_and_the_contact() {
    in_both(|space| {
        space.floor();
        let puck = json!({"transform": {"position": [0, 0.5]}, "body": {"velocity": [3, 0]}, "collider": {"friction": 0}});
        space.spawn("puck", puck);
        space.step(10);
        assert_eq!(space.phases(), ["begin"]);
        space.set("puck", "transform", json!({"position": [-20, 0.5]}));
        space.step(60);
        assert_near(space.position("puck")[0], -17.0, 0.01);
        assert!(space.contacts().is_empty());
    });
}

#[test]
fn a_change_of_kind_restarts_no_contact() {
    in_both(|space| {
        space.floor();
        space.crate_at("crate", [0.0, 0.5], json!({}));
        space.step(200);
        assert_eq!(space.phases(), ["begin"]);
        for kind in [
            "kinematic",
            "static",
            "dynamic",
            "static",
            "kinematic",
            "dynamic",
        ] {
            space.set("crate", "body", json!({"kind": kind}));
            space.step(5);
            assert!(space.contacts().is_empty(), "as {kind}");
        }
        space.despawn("floor");
        space.step(60);
        assert_eq!(space.phases(), ["end"]);
        assert_near(space.velocity("crate")[1], -GRAVITY, 0.05);
    });
}

#[test]
fn a_body_sleeps_until_it_is_written() {
    in_both(|space| {
        space.floor();
        space.crate_at("crate", [0.0, 0.6], json!({}));
        space.crate_at("restless", [5.0, 0.6], json!({"can_sleep": false}));
        space.step(200);
        assert_eq!(space.get("crate", "body")["sleeping"], true);
        assert_eq!(space.velocity("crate"), [0.0, 0.0]);
        assert_eq!(space.get("restless", "body")["sleeping"], false);
        space.set("crate", "body", json!({"velocity": [0, 5]}));
        space.step(30);
        assert_eq!(space.get("crate", "body")["sleeping"], false);
        assert!(space.position("crate")[1] > 1.5);
    });
}

#[test]
fn a_body_can_be_added_and_removed_in_play() {
    in_both(|space| {
        space.block("block", [0.0, 10.0], [0.5, 0.5]);
        space.step(5);
        space.set("block", "body", json!({}));
        space.step(30);
        let fallen = space.position("block")[1];
        assert_near(fallen, 10.0 - GRAVITY / 8.0, 0.02);
        space.remove("block", "body");
        space.step(30);
        assert_near(
            space.top_at(0.0).expect("the collider stays"),
            fallen + 0.5,
            1e-4,
        );
    });
}

#[test]
fn a_child_body_is_written_in_its_parents_space() {
    in_both(|space| {
        space.open(json!([
            {"name": "frame", "components": {"transform": {"position": [10, 0], "rotation": 90, "scale": [2, 2]}}},
            {"name": "child", "parent": "frame", "components": {"transform": {}, "body": {}, "collider": {}}},
            {"name": "carrier", "components": {"transform": {}, "body": {"velocity": [3, 0], "gravity_scale": 0}}},
            {"name": "nested", "parent": "carrier", "components": {"transform": {}, "body": {"gravity_scale": 0}}},
        ]));
        space.step(60);
        let [x, y] = space.position("child");
        assert_near(x, -GRAVITY / 4.0, 0.02);
        assert_near(y, 0.0, 1e-4);
        space.step(120);
        assert_near(space.position("nested")[0], -9.0, 1e-3);
    });
}

#[test]
fn both_dimensions_share_a_scene() {
    let project = Project::with_modules(&["world", "physics2d", "physics3d"]);
    let mut game = project.launch();
    game.spawn_entity("ledge", json!({"transform": {}, "collider2d": {}}));
    let above = json!({"position": [0, 2, 7]});
    game.spawn_entity(
        "flat",
        json!({"transform": above, "body2d": {}, "collider2d": {}}),
    );
    game.spawn_entity(
        "solid",
        json!({"transform": above, "body3d": {}, "collider3d": {}}),
    );
    game.step(120);
    let [_, y, z] = game.position("flat");
    assert_near(y, 1.0, 0.01);
    assert_eq!(z, 7.0);
    assert!(game.position("solid")[1] < -10.0);
}
