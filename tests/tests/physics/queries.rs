//! Casts and overlaps.

use keel_tests::{Value, json};

use crate::space::{Space, assert_near, in_both, number, xy};

/// From left to right, at x = 2, 4, 6 and 8.
fn row(space: &mut Space) -> [Value; 4] {
    space.open(json!([
        {"name": "mist", "components": {"transform": {"position": [2, 0]}, "collider": {"trigger": true}}},
        {"name": "wall", "components": {"transform": {"position": [4, 0]}, "collider": {}}},
        {"name": "enemy", "components": {"transform": {"position": [6, 0]}, "body": {"kind": "kinematic"}}},
        {"name": "head", "parent": "enemy", "components": {"transform": {}, "collider": {"layer": "enemies"}}},
        {"name": "far", "components": {"transform": {"position": [8, 0]}, "collider": {}}},
    ]));
    ["mist", "wall", "head", "far"].map(|name| space.id(name))
}

#[test]
fn a_ray_finds_the_nearest_that_its_filter_lets_through() {
    in_both(|space| {
        let [mist, wall, head, far] = row(space);
        let mut cast = |filter| {
            space.call(
                "cast_ray",
                json!({"origin": [0, 0], "direction": [5, 0], "filter": filter}),
            )
        };
        let hit = cast(json!({}));
        assert_eq!((&hit["entity"], number(&hit["distance"])), (&wall, 3.5));
        assert_eq!(
            (xy(&hit["point"]), xy(&hit["normal"])),
            ([3.5, 0.0], [-1.0, 0.0])
        );
        assert_eq!(cast(json!({"triggers": true}))["entity"], mist);
        assert_eq!(cast(json!({"exclude": ["wall", "enemy"]}))["entity"], far);
        assert_eq!(cast(json!({"layers": ["unused"]})), Value::Null);
        let hit = cast(json!({"layers": ["enemies"]}));
        assert_eq!((&hit["entity"], &hit["body"]), (&head, &space.id("enemy")));
    });
}

#[test]
fn shapes_are_cast_and_overlapped() {
    in_both(|space| {
        let [_, wall, head, _] = row(space);
        let ray = json!({"origin": [0, 0], "direction": [1, 0]});
        let hit = space.call(
            "cast_shape",
            json!({"shape": {"shape": "ball", "radius": 1}, "ray": ray}),
        );
        assert_eq!(hit["entity"], wall);
        assert_near(number(&hit["distance"]), 2.5, 1e-3);
        assert_near(xy(&hit["point"])[0], 3.5, 1e-3);
        assert_near(xy(&hit["normal"])[0], -1.0, 1e-3);
        let mut overlap = |rotation| {
            let plank = json!({"half_extents": [1, 0.1]});
            space.call(
                "overlap",
                json!({"shape": plank, "position": [5, 0], "rotation": rotation}),
            )
        };
        assert_eq!(overlap(0), json!([wall, head]));
        assert_eq!(overlap(90), json!([]));
    });
}

#[test]
fn a_module_pushes_and_sees_a_body_in_the_step_that_it_makes_it() {
    let mut space = Space::new(3, json!({}));
    space.add_module("physics_probe");
    space.spawn(
        "shot",
        json!({"transform": {}, "probe.launch": {"impulse": [4, 0]}}),
    );
    space.step(1);
    assert_eq!(space.get("shot", "probe.launch")["seen"], true);
    assert_near(space.velocity("shot")[0], 4.0, 1e-4);
}

#[test]
fn a_batch_answers_each_ray_as_a_single_cast_does() {
    let mut space = Space::new(3, json!({}));
    space.add_module("physics_probe");
    row(&mut space);
    let rays =
        (0..20).map(|at| json!({"origin": [f64::from(at) * 0.45, 5, 0], "direction": [0, -1, 0]}));
    let rays: Vec<Value> = rays.collect();
    let singly: Vec<Value> = rays
        .iter()
        .map(|ray| space.call("cast_ray", ray.clone()))
        .collect();
    assert!(singly.iter().any(Value::is_null) && singly.iter().any(Value::is_object));
    assert_eq!(
        space.game.call("probe.cast_rays", json!({"rays": rays})),
        json!(singly)
    );
}

#[test]
fn a_fan_of_rays_hits_what_each_would_alone() {
    in_both(|space| {
        let mut random = fastrand::Rng::with_seed(3);
        let mut near = move || [(); 2].map(|()| f64::from(random.i32(-24..24)) / 2.0);
        for _ in 0..60 {
            space.block("", near(), [0.3, 0.4]);
        }
        for distance in [2, 5, 40] {
            let origin = near();
            let ways = [[1.0, 0.0], [0.0, -1.0]]
                .into_iter()
                .chain((0..12).map(|_| near()));
            let ways = ways.filter(|way| *way != [0.0; 2]);
            let rays: Vec<_> = ways
                .map(|way| json!({"origin": origin, "direction": way, "distance": distance}))
                .collect();
            let singly: Vec<_> = rays
                .iter()
                .map(|ray| space.call("cast_ray", ray.clone()))
                .collect();
            let rays: Vec<_> = rays.into_iter().map(|ray| space.translate(ray)).collect();
            let method = format!("{}.cast_rays", space.module());
            assert_eq!(
                space.game.call(&method, json!({"rays": rays})),
                json!(singly)
            );
        }
    });
}

#[test]
fn bad_requests_are_refused_by_cause() {
    let mut space = Space::new(3, json!({}));
    space.add_module("physics_probe");
    space.floor();
    let body = space.crate_at("twin", [0.0, 5.0], json!({}));
    space.crate_at("twin", [5.0, 5.0], json!({}));
    let cases = [
        (
            "cast_ray",
            json!({"origin": [0, 0], "direction": [0, 0]}),
            "`direction`",
        ),
        (
            "overlap",
            json!({"shape": {"half_extents": [0, 0]}, "position": [0, 0]}),
            "`half_extents`",
        ),
        ("apply_impulse", json!({"entity": "floor"}), "no `body3d`"),
        ("apply_force", json!({"entity": "nobody"}), "`nobody`"),
        ("apply_force", json!({"entity": "twin"}), "several"),
        (
            "apply_force",
            json!({"entity": body, "linear": [1e30, 0]}),
            "`linear`",
        ),
        (
            "teleport",
            json!({"entity": body, "position": [1e30, 0]}),
            "`position`",
        ),
    ];
    for (command, params, cause) in cases {
        let refusal = space.refusal(command, params);
        assert!(refusal.contains(cause), "{refusal}");
    }
    let refusal = space.game.refusal("probe.meddle", json!({"entity": body}));
    assert!(refusal.contains("only a step or an edit"), "{refusal}");
}

#[test]
fn a_round_shape_is_cast_exactly_at_a_huge_floor() {
    in_both(|space| {
        space.block("floor", [0.0, -0.5], [1000.0, 0.5]);
        for x in 0..20 {
            let ray = json!({"origin": [f64::from(x) * 0.37, 3], "direction": [0, -1]});
            let hit = space.call(
                "cast_shape",
                json!({"shape": {"shape": "capsule"}, "ray": ray}),
            );
            assert_near(number(&hit["distance"]), 2.0, 1e-3);
        }
    });
}
