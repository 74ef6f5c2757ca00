//! Joints, their limits and their motors.

use keel_tests::{Value, json};

use crate::space::{GRAVITY, Space, assert_near, in_both, xy};

/// A unit box of 1 kg at (2, 0), with this joint.
fn held(space: &mut Space, joint: Value) {
    let components =
        json!({"transform": {"position": [2, 0]}, "body": {}, "collider": {}, "joint": joint});
    space.spawn("held", components);
}

#[test]
fn a_fixed_joint_keeps_bodies_as_they_were_placed() {
    in_both(|space| {
        let post = json!({"position": [0, 1], "rotation": 30, "scale": [2, 2]});
        space.spawn(
            "post",
            json!({"transform": post, "body": {"kind": "kinematic", "velocity": [0, 1]}}),
        );
        held(space, json!({"other": "post"}));
        space.step(60);
        let [x, y] = space.position("held");
        assert_near(x, 2.0, 0.01);
        assert_near(y, 1.0, 0.01);
        assert_near(space.angle("held"), 0.0, 0.5);
    });
}

#[test]
fn a_hinge_and_a_ball_swing_as_a_pendulum() {
    for kind in ["hinge", "ball"] {
        in_both(|space| {
            held(space, json!({"kind": kind, "anchor": [-2, 0], "axis": "z"}));
            space.step(40);
            assert_eq!(xy(&space.get("held", "joint")["other_anchor"]), [0.0, 0.0]);
            let ([x, y], spin) = (space.position("held"), space.spin("held").to_radians());
            assert_near(x.hypot(y), 2.0, 0.01);
            assert!(y < -1.5);
            assert_near((4.0 + 1.0 / 6.0) * spin * spin / 2.0, -y * GRAVITY, 0.4);
        });
    }
}

#[test]
fn limits_stop_each_kind() {
    let cases = [
        (
            json!({"kind": "hinge", "anchor": [-2, 0], "axis": "z", "limits": [-30, 10]}),
            -1.0,
        ),
        (
            json!({"kind": "ball", "anchor": [-2, 0], "axis": "z", "limits": [-30, 30]}),
            -1.0,
        ),
        (
            json!({"kind": "slider", "axis": [0, 1], "limits": [-1.5, 3]}),
            -1.5,
        ),
        (
            json!({"kind": "spring", "other_anchor": [2, 1], "limits": [0, 3]}),
            -2.0,
        ),
    ];
    in_both(|space| {
        for (joint, height) in &cases {
            held(space, joint.clone());
            space.step(180);
            assert_near(space.position("held")[1], *height, 0.02);
            space.despawn("held");
        }
    });
}

#[test]
fn a_motor_reaches_its_speed_within_its_force() {
    in_both(|space| {
        held(
            space,
            json!({"kind": "hinge", "axis": "z", "motor_speed": 90, "motor_force": 100}),
        );
        space.step(10);
        assert_near(space.spin("held"), 90.0, 0.5);
        space.set("held", "joint", json!({"motor_speed": -45}));
        space.step(10);
        assert_near(space.spin("held"), -45.0, 0.5);
        space.despawn("held");

        held(
            space,
            json!({"kind": "slider", "motor_speed": 2, "motor_force": GRAVITY + 1.0}),
        );
        space.step(60);
        assert_near(space.velocity("held")[1], 1.0, 0.02);
        space.step(120);
        assert_near(space.velocity("held")[1], 2.0, 0.02);
    });
}

#[test]
fn a_spring_stretches_by_weight_over_stiffness() {
    in_both(|space| {
        space.spawn(
            "hook",
            json!({"transform": {"position": [2, 1]}, "body": {"kind": "static"}}),
        );
        held(
            space,
            json!({"kind": "spring", "other": "hook", "rest": 1, "stiffness": 20, "damping": 6}),
        );
        space.step(240);
        assert_near(space.position("held")[1], -GRAVITY / 20.0, 0.02);
    });
}

#[test]
fn stiffness_turns_a_hinge_to_its_rest() {
    in_both(|space| {
        held(
            space,
            json!({"kind": "hinge", "axis": "z", "rest": 40, "stiffness": 20, "damping": 3}),
        );
        space.step(120);
        assert_near(space.angle("held"), 40.0, 0.5);
    });
}

#[test]
fn a_joint_waits_for_its_bodies() {
    in_both(|space| {
        space.crate_at("post", [0.0, 0.0], json!({"kind": "static"}));
        held(space, json!({"other": "post"}));
        space.step(10);
        space.set("post", "body", json!({"enabled": false}));
        space.assert_inactive("held", "joint", "body");
        space.step(20);
        assert!(space.position("held")[1] < -0.4);
        space.set("post", "body", json!({"enabled": true}));
        space.step(120);
        assert_near(space.position("held")[1], 0.0, 0.01);
        space.despawn("post");
        space.step(30);
        assert!(space.position("held")[1] < -1.0);
    });
}

#[test]
fn a_joint_pointed_at_another_body_is_fitted_again() {
    in_both(|space| {
        space.crate_at("first", [0.0, 0.0], json!({"kind": "static"}));
        space.crate_at("second", [9.0, 9.0], json!({"kind": "static"}));
        held(space, json!({"other": "first"}));
        space.step(10);
        space.set("held", "joint", json!({"other": "second"}));
        space.step(30);
        assert_near(space.position("held")[0], 2.0, 0.01);
        assert_near(
            xy(&space.get("held", "joint")["other_anchor"])[0],
            -7.0,
            0.01,
        );
    });
}

#[test]
fn joined_bodies_touch_only_if_asked() {
    in_both(|space| {
        space.crate_at("post", [2.0, -1.0], json!({"kind": "static"}));
        held(
            space,
            json!({"kind": "slider", "other": "post", "collide": true}),
        );
        space.step(200);
        assert_near(space.position("held")[1], 0.0, 0.01);
        space.set("held", "joint", json!({"collide": false}));
        space.step(60);
        assert!(space.position("held")[1] < -3.0);
        assert_eq!(space.phases(), ["begin", "end"]);
    });
}

#[test]
fn a_bad_joint_is_inactive_with_its_reason() {
    in_both(|space| {
        held(space, json!({"axis": [0, 0]}));
        space.assert_inactive("held", "joint", "`axis`");
        space.set("held", "joint", json!({"axis": [1, 0], "limits": [2, 1]}));
        space.assert_inactive("held", "joint", "`limits`");
        space.set("held", "joint", json!({"limits": null, "other": "held"}));
        space.assert_inactive("held", "joint", "own body");
    });
}
