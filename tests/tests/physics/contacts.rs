//! Every begin has exactly one end. `Space::contacts` checks that they take turns.

use keel_tests::json;

use crate::space::{GRAVITY, Space, assert_near, in_both, number, xy};

#[test]
fn a_begin_has_its_point_normal_and_impulse() {
    in_both(|space| {
        let floor = space.floor();
        let ball = json!({"transform": {"position": [3, 2.5]}, "body": {"mass": 2}, "collider": {"shape": "ball"}});
        let ball = space.spawn("ball", ball);
        space.step(90);
        let [begin] = &space.contacts()[..] else {
            panic!("expected one message")
        };
        assert_eq!((&begin["a"], &begin["b"]), (&json!(floor), &json!(ball)));
        assert_eq!(
            (&begin["phase"], &begin["trigger"]),
            (&json!("begin"), &json!(false))
        );
        assert_near(xy(&begin["point"])[0], 3.0, 1e-3);
        assert_near(xy(&begin["point"])[1], 0.0, 0.1);
        assert_near(xy(&begin["normal"])[1], 1.0, 1e-3);
        assert_near(number(&begin["impulse"]), 2.0 * (4.0 * GRAVITY).sqrt(), 1.0);
    });
}

#[test]
fn whatever_parts_a_pair_ends_its_contact_once() {
    let partings: [fn(&mut Space); 8] = [
        |space| space.despawn("crate"),
        |space| space.despawn("other"),
        |space| space.remove("crate", "collider"),
        |space| space.set("crate", "collider", json!({"enabled": false})),
        |space| space.set("other", "collider", json!({"half_extents": [0.1, 0.1]})),
        |space| space.set("crate", "transform", json!({"scale": [0.1, 0.1]})),
        |space| space.set("crate", "collider", json!({"layer": "ghost"})),
        |space| space.open(json!([])),
    ];
    in_both(|space| {
        for (at, part) in partings.iter().enumerate() {
            for (trigger, steps, reload) in [
                (false, 1, false),
                (true, 1, true),
                (false, 200, true),
                (true, 200, false),
            ] {
                space.open(json!([
                    {"name": "other", "components": {"transform": {}, "collider": {"trigger": trigger, "ignores": ["ghost"]}}},
                    {"name": "crate", "components": {"transform": {"position": [0, 0.999]}, "body": {"gravity_scale": 0}, "collider": {}}},
                ]));
                let pair = [space.id("other"), space.id("crate")];
                space.step(steps);
                assert_eq!(space.phases(), ["begin"], "parting {at}");
                part(space);
                if reload {
                    space.reload();
                }
                space.step(3);
                let [end] = &space.contacts()[..] else {
                    panic!("parting {at}: expected one end")
                };
                assert_eq!(
                    [&end["a"], &end["b"], &end["trigger"]],
                    [&pair[0], &pair[1], &json!(trigger)]
                );
            }
        }
    });
}

#[test]
fn an_edit_or_a_reload_that_parts_nothing_reports_nothing() {
    in_both(|space| {
        space.floor();
        space.crate_at("crate", [0.0, 0.5], json!({}));
        space.step(5);
        assert_eq!(space.phases(), ["begin"]);
        for edit in [
            json!({"friction": 1}),
            json!({"half_extents": [2, 0.5]}),
            json!({"layer": "cargo"}),
        ] {
            space.set("crate", "collider", edit);
            space.reload();
            space.step(5);
            assert!(space.contacts().is_empty());
        }
    });
}

#[test]
fn becoming_a_trigger_ends_the_contact_and_begins_an_overlap() {
    in_both(|space| {
        space.floor();
        space.crate_at("crate", [0.0, 0.5], json!({}));
        space.step(5);
        space.set("floor", "collider", json!({"trigger": true}));
        space.step(60);
        let told: Vec<_> = space
            .contacts()
            .iter()
            .map(|c| json!([c["phase"], c["trigger"]]))
            .collect();
        assert_eq!(
            json!(told),
            json!([
                ["begin", false],
                ["end", false],
                ["begin", true],
                ["end", true]
            ])
        );
    });
}

#[test]
fn a_static_trigger_sees_kinematic_and_fast_bodies_but_not_the_level() {
    in_both(|space| {
        space.floor();
        let zone = json!({"trigger": true, "half_extents": [0.5, 9]});
        space.spawn("zone", json!({"transform": {}, "collider": zone}));
        space.crate_at(
            "lift",
            [-3.0, 2.0],
            json!({"kind": "kinematic", "velocity": [3, 0]}),
        );
        space.step(60);
        assert_eq!(space.phases(), ["begin"]);
        space.step(60);
        assert_eq!(space.phases(), ["end"]);
        space.crate_at(
            "shell",
            [-7.5, 6.0],
            json!({"velocity": [300, 0], "continuous": true}),
        );
        space.step(5);
        assert_eq!(space.phases(), ["begin", "end"]);
    });
}

#[test]
fn a_scene_s_contacts_end_with_it_though_the_next_has_the_same_ids() {
    in_both(|space| {
        for expected in [&["begin"][..], &["end", "begin"]] {
            space.open(json!([
                {"components": {"transform": {}, "collider": {}}},
                {"components": {"transform": {"position": [0, 1]}, "body": {}, "collider": {}}},
            ]));
            space.step(10);
            assert_eq!(space.phases(), expected);
        }
    });
}
