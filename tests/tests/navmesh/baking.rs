//! What a mesh is baked from, and what is refused.

use keel_tests::{Project, json};

use crate::level::{Level, assert_near, assert_says};

#[test]
fn a_scene_works_with_no_bake_and_no_renderer() {
    let project = Project::default();
    project.write(
        "keel.yaml",
        "format: 1\nextends: server\nproject: .\nmodules:\n  net: {enabled: false}\n",
    );
    let scene = "format: 1\nentities:\n  - name: level\n    components:\n      transform: {scale: [20, 1, 20]}\n      \
                 mesh: {asset: \"builtin:plane\"}\n      nav_source: {}\n";
    project.write("main.yaml", scene);
    let mut level = Level::of(project);
    level.call("scene.open", json!({"path": "main.yaml"}));
    let path = level.path([-8.0, 0.0, -8.0], [8.0, 0.0, 7.0]);
    assert!(path.is_complete());
    assert_eq!(path.points, [[-8.0, 0.0, -8.0], [8.0, 0.0, 7.0]]);
}

#[test]
fn a_ramp_leads_to_the_floor_above() {
    let mut level = Level::with_floor(30.0, 12.0);
    level.block("upper", [5.0, 2.9, 0.0], [10.0, 0.2, 12.0]);
    assert_eq!(
        level.path([5.0, 0.0, 0.0], [5.0, 3.0, 0.0]).status,
        "partial"
    );
    level.turned(
        "ramp",
        [-4.0, 1.45, 4.0],
        [8.6, 0.1, 3.0],
        [0.0, 0.0, 20.55],
    );
    let path = level.path([5.0, 0.0, 0.0], [5.0, 3.0, 0.0]);
    assert!(
        path.is_complete() && path.length() > 20.0,
        "{:?}",
        path.points
    );
    assert_near(path.end(), [5.0, 3.0, 0.0], 0.01);
    assert_eq!(
        level.path([5.0, 0.0, -4.0], [5.0, 0.0, 4.0]).points.len(),
        2
    );
}

#[test]
fn each_size_has_its_own_mesh() {
    let mut level = Level::with_floor(12.0, 8.0);
    level.block("north", [0.0, 1.5, -2.4], [1.0, 3.0, 3.2]);
    level.block("south", [0.0, 1.5, 2.4], [1.0, 3.0, 3.2]);
    level.block("lintel", [0.0, 2.6, 0.0], [1.0, 0.8, 2.0]);
    let mut passes = |size| {
        level
            .path_with([-4.0, 0.0, 0.0], [4.0, 0.0, 0.0], size)
            .is_complete()
    };
    assert!(passes(json!({})));
    assert!(!passes(json!({"radius": 0.9})));
    assert!(!passes(json!({"height": 2.5})));
    assert_eq!(
        level.call("nav.status", json!({}))["meshes"]
            .as_array()
            .map(Vec::len),
        Some(3)
    );
    level.call("nav.bake", json!({"radius": 0.9}));
    assert_eq!(
        level.path([-4.0, 0.0, 0.0], [4.0, 0.0, 0.0]).status,
        "partial"
    );
}

#[test]
fn a_gap_is_closed_just_under_the_width_and_open_well_over_it() {
    let mut level = Level::with_floor(10.0, 10.0);
    let mut random = fastrand::Rng::with_seed(3);
    for name in ["one", "other"] {
        level.obstacle(name, [0.0; 3], [1.0, 3.0, 12.0]);
    }
    for round in 0..12 {
        let (degrees, shift) = (f64::from(round / 2) * 9.0, random.f64());
        let (sin, cos) = degrees.to_radians().sin_cos();
        for (gap, open) in [(0.79, false), (1.1, true)] {
            for (name, side) in [("one", -1.0), ("other", 1.0)] {
                let along = shift + side * (6.0 + gap / 2.0);
                level.set(name, "transform", json!({"position": [along * sin, 1.5, along * cos], "rotation": [0, degrees, 0]}));
            }
            let path = level.path([-3.0 * cos, 0.0, 3.0 * sin], [3.0 * cos, 0.0, -3.0 * sin]);
            assert_eq!(
                path.is_complete(),
                open,
                "a gap of {gap} at {degrees} degrees, {shift} along"
            );
        }
    }
}

#[test]
fn every_collider_is_in_the_way_and_none_is_hollow() {
    let corners: Vec<_> = (0..8)
        .map(|bits| [1, 2, 4].map(|bit| if bits & bit == 0 { -1.5 } else { 1.5 }))
        .collect();
    let mut level = Level::with_floor(12.0, 12.0);
    for collider in [
        json!({"shape": "box", "half_extents": [1.5, 3, 1.5]}),
        json!({"shape": "sphere", "radius": 2}),
        json!({"shape": "capsule", "radius": 1.5, "half_height": 2}),
        json!({"shape": "cylinder", "radius": 1.5, "half_height": 3}),
        json!({"shape": "convex", "points": corners}),
    ] {
        level.spawn_entity(
            "thing",
            json!({"transform": {"position": [0, 1, 0]}, "collider3d": collider, "nav_source": {}}),
        );
        let path = level.path([-5.0, 0.0, 0.0], [5.0, 0.0, 0.0]);
        assert!(
            path.is_complete() && path.length() > 10.5,
            "{collider}: {:?}",
            path.points
        );
        let inside = level.call("nav.nearest", json!({"point": [0, 0, 0], "within": 1}));
        assert!(
            inside["point"].is_null(),
            "{collider} has ground at {inside}"
        );
        level.call("world.despawn", json!({"entity": "thing"}));
    }
    assert_eq!(
        level.path([-5.0, 0.0, 0.0], [5.0, 0.0, 0.0]).points.len(),
        2
    );
}

#[test]
fn a_low_source_is_a_step_and_a_low_obstacle_is_not() {
    let mut level = Level::with_floor(12.0, 12.0);
    level.block("kerb", [0.0, 0.1, 0.0], [3.0, 0.2, 3.0]);
    assert!(level.path([-5.0, 0.0, 0.0], [5.0, 0.0, 0.0]).length() < 10.001);
    level.set("kerb", "nav_obstacle", json!({}));
    assert!(level.path([-5.0, 0.0, 0.0], [5.0, 0.0, 0.0]).length() > 10.5);
    level.set("kerb", "mesh", json!({"enabled": false}));
    assert_eq!(
        level.path([-5.0, 0.0, 0.0], [5.0, 0.0, 0.0]).points.len(),
        2
    );
}

#[test]
fn a_source_takes_in_its_children_when_asked() {
    let mut level = Level::new();
    level.spawn_entity(
        "root",
        json!({"transform": {"position": [0, 2, 0]}, "nav_source": {}}),
    );
    let add = |level: &mut Level, size| {
        level.call(
            "world.spawn",
            json!({"parent": "root", "components": {"transform": {"scale": size}, "mesh": {}}}),
        );
    };
    add(&mut level, [12, 1, 12]);
    assert_says(
        &level.refusal("nav.bake", json!({})),
        &["no geometry", "children: true"],
    );
    level.set("root", "nav_source", json!({"children": true}));
    assert_eq!(
        level.path([-5.0, 2.5, 0.0], [5.0, 2.5, 0.0]).points.len(),
        2
    );
    add(&mut level, [2, 6, 2]);
    assert!(level.path([-5.0, 2.5, 0.0], [5.0, 2.5, 0.0]).points.len() > 2);
}

#[test]
fn a_level_far_from_the_origin_gives_the_same_path() {
    let lengths = [0.0, 5000.0, -5000.0].map(|far| {
        let mut level = Level::new();
        level.block("floor", [far, far - 0.5, far], [20.0, 1.0, 20.0]);
        level.turned(
            "wall",
            [far, far + 1.0, far],
            [1.0, 3.0, 10.0],
            [0.0, 20.0, 0.0],
        );
        let path = level.path([far - 7.0, far, far + 1.0], [far + 7.0, far, far]);
        assert!(path.is_complete());
        assert_near(path.end(), [far + 7.0, far, far], 0.01);
        path.length()
    });
    assert!(
        lengths
            .iter()
            .all(|length| *length > 16.0 && (length - lengths[0]).abs() < 0.15),
        "{lengths:?}"
    );
}

#[test]
fn what_cannot_be_baked_says_why() {
    let mut level = Level::new();
    assert_says(
        &level.refusal("nav.bake", json!({})),
        &["no geometry", "nav_source"],
    );
    assert_says(
        &level.refusal("nav.path", json!({"from": [0, 0, 0], "to": [1, 0, 0]})),
        &["no geometry"],
    );
    level
        .project
        .write("line.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\nf 1 1 2\n");
    level.spawn_entity(
        "line",
        json!({"mesh": {"asset": "line.obj"}, "nav_source": {}}),
    );
    assert_says(
        &level.refusal("nav.bake", json!({})),
        &["line.obj", "degenerate"],
    );
    level.block("floor", [0.0; 3], [0.5, 1.0, 0.5]);
    assert_says(
        &level.refusal("nav.bake", json!({})),
        &["nothing is walkable", "0.4"],
    );
    level.set("floor", "transform", json!({"scale": [20, 1, 20]}));
    assert_says(
        &level.refusal("nav.bake", json!({"cell_size": 0.0001})),
        &["cell_size", "memory"],
    );
    assert_says(
        &level.refusal("nav.bake", json!({"cell_height": 0.00001})),
        &["cell_height", "memory"],
    );
    assert_says(
        &level.refusal("nav.bake", json!({"climb": 3})),
        &["climb", "height"],
    );
    assert_says(
        &level.refusal("nav.bake", json!({"radius": -1})),
        &["radius"],
    );
    assert!(level.path([0.0, 0.5, 0.0], [5.0, 0.5, 0.0]).is_complete());
    level.set(
        "floor",
        "transform",
        json!({"scale": [100_000, 1, 100_000]}),
    );
    assert_says(
        &level.refusal("nav.bake", json!({})),
        &["`floor`", "too large", "cell_size"],
    );
    assert_eq!(level.mesh()["state"], "failed");
}

#[test]
fn a_bake_that_is_not_waited_for_shows_its_progress_while_paused() {
    let mut level = Level::with_floor(60.0, 60.0);
    level.spawn_entity(
        "settings",
        json!({"nav_mesh": {"radius": 0.5, "slope": 30}}),
    );
    let mut progress = level.call("nav.bake", json!({"wait": false}))["progress"].as_f64();
    level.until("the mesh is ready", |game| {
        let mesh = &game.call("nav.status", json!({}))["meshes"][0];
        assert!(std::mem::replace(&mut progress, mesh["progress"].as_f64()) <= progress);
        mesh["state"] == "ready"
    });
    let mesh = level.mesh();
    assert_eq!(
        [&mesh["radius"], &mesh["slope"], &mesh["progress"]].map(|it| it.as_f64()),
        [0.5, 30.0, 1.0].map(Some)
    );
}
