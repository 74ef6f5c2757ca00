//! Where a collider is, and its form.

use serde_json::{Value, json};

use super::space::{GRAVITY, SLOP, ball, block, cube, floor, solid};
use crate::conformance::case::{Case, Outcome, cases, near};
use crate::conformance::trial::{Trial, number};

pub const CASES: &[Case] = cases![
    a_collider_is_placed_by_its_offset_transform_and_parent,
    "capsules": a_capsule_has_round_ends,
    "convex": a_convex_shape_is_the_hull_of_its_points,
    "meshes": a_mesh_holds_a_ball,
    "compounds": child_colliders_belong_to_their_body,
    "child_bodies": a_child_body_is_written_in_its_parents_space,
];

pub const CASES_3D: &[Case] = cases![
    depth_counts,
    "cylinders": a_cylinder_has_flat_ends,
];

pub const CASES_2D: &[Case] = cases![
    depth_is_left_alone,
    "polylines": a_polyline_holds_a_ball,
    "boxes": each_of_many_boxes_is_where_its_corners_say,
];

fn a_collider_is_placed_by_its_offset_transform_and_parent(trial: &mut Trial) -> Outcome {
    trial.space(json!({
        "shifted": block([0.0, 0.0], json!({"offset": [0, 2, 0]})),
        "stretched": {"transform": {"position": [5, 0, 0], "scale": [1, 3, 1]}, "collider3d": {}},
        "turned": {"transform": {"position": [10, 0, 0], "rotation": [0, 0, 90]}, "collider3d": {"half_extents": [2, 0.5, 0.5]}},
        "frame": {"transform": {"position": [20, 1, 0], "scale": [2, 2, 2]}},
        "child": {"parent": "frame", "transform": {"position": [1, 1, 0]}, "collider3d": {"shape": "sphere"}},
    }))?;
    for (x, top) in [(0.0, 2.5), (5.0, 1.5), (10.0, 2.0), (22.0, 4.0)] {
        trial.has_top(x, Some(top))?;
    }
    trial.edit("frame", "transform", json!({"position": [20, 5, 0]}))?;
    trial.has_top(22.0, Some(8.0))
}

/// Drops a shape on the floor, where it must rest at `height`. Its top is `top` at x = 0.3.
fn stands(trial: &mut Trial, collider: Value, height: f64, top: f64) -> Outcome {
    let upright = json!({"lock_rotation": ["x", "y", "z"]});
    trial.space(json!({"floor": floor(), "thing": solid([0.0, 2.0], upright, collider)}))?;
    trial.has_top(0.3, Some(2.0 + top))?;
    trial.step(120)?;
    trial.is_at("thing", [0.0, height], SLOP)
}

fn a_capsule_has_round_ends(trial: &mut Trial) -> Outcome {
    stands(
        trial,
        json!({"shape": "capsule", "half_height": 0.7}),
        1.2,
        1.1,
    )
}

fn a_cylinder_has_flat_ends(trial: &mut Trial) -> Outcome {
    stands(
        trial,
        json!({"shape": "cylinder", "half_height": 0.7}),
        0.7,
        0.7,
    )
}

fn a_convex_shape_is_the_hull_of_its_points(trial: &mut Trial) -> Outcome {
    let roof = [-1, 1]
        .map(|z| [[-1, -1, z], [1, -1, z], [0, 1, z]])
        .concat();
    stands(trial, json!({"shape": "convex", "points": roof}), 1.0, 0.4)
}

/// The level's top must be at y = 1 from x = -3 to 3.
fn holds_a_ball(trial: &mut Trial, level: Value) -> Outcome {
    trial.space(json!({"level": block([0.0, 0.0], level), "ball": ball([1.0, 2.5], json!({}))}))?;
    trial.step(120)?;
    trial.is_at("ball", [1.0, 1.5], SLOP)?;
    trial.has_top(-2.0, Some(1.0))?;
    trial.has_top(4.0, None)
}

fn a_mesh_holds_a_ball(trial: &mut Trial) -> Outcome {
    let top = "v -3 1 -2\nv -3 1 3\nv 3 1 3\nv 3 1 -2\nf 1 2 3 4\n";
    let front = "v -3 0 0\nv 3 0 0\nv 3 1 0\nv -3 1 0\nf 1 2 3 4\n";
    trial.write("level.obj", if trial.is_flat() { front } else { top })?;
    holds_a_ball(trial, json!({"shape": "mesh", "asset": "level.obj"}))
}

fn a_polyline_holds_a_ball(trial: &mut Trial) -> Outcome {
    holds_a_ball(
        trial,
        json!({"shape": "polyline", "points": [[-3, 1], [0, 1], [3, 1]]}),
    )
}

fn each_of_many_boxes_is_where_its_corners_say(trial: &mut Trial) -> Outcome {
    holds_a_ball(
        trial,
        json!({"shape": "boxes", "points": [[-3, 0], [3, 1], [7, 4], [6, 2]]}),
    )?;
    trial.has_top(6.5, Some(4.0))
}

fn child_colliders_belong_to_their_body(trial: &mut Trial) -> Outcome {
    let leg = |x: i32| json!({"parent": "table", "transform": {"position": [x, -1, 0]}, "collider3d": {}});
    let table = json!({"transform": {"position": [0, 3, 0]}, "body3d": {}});
    trial.space(json!({"floor": floor(), "table": table, "left": leg(-2), "right": leg(2)}))?;
    trial.step(120)?;
    trial.is_at("table", [0.0, 1.5], SLOP)?;
    let contact = &trial.reported("with two legs on the floor", &["begin", "begin"])?[0];
    trial.is("a leg's `body_b`", &contact["body_b"], "table")?;
    let mut ray = json!({"origin": [2, 9, 0], "direction": [0, -1, 0]});
    let hit = trial.ask("cast_ray", ray.clone())?;
    trial.is("the hit's `entity`", &hit["entity"], "right")?;
    trial.is("the hit's `body`", &hit["body"], "table")?;
    ray["filter"] = json!({"exclude": ["table"]});
    let hit = trial.ask("cast_ray", ray)?;
    trial.is("the hit without the table", &hit["entity"], "floor")
}

fn a_child_body_is_written_in_its_parents_space(trial: &mut Trial) -> Outcome {
    trial.space(json!({
        "frame": {"transform": {"position": [10, 0, 0], "rotation": [0, 0, 90], "scale": [2, 2, 2]}},
        "child": {"parent": "frame", "transform": {}, "body3d": {}, "collider3d": {}},
    }))?;
    trial.step(60)?;
    trial.is_at("child", [-GRAVITY / 4.0, 0.0], SLOP)
}

/// Drops a box that is 7 m nearer than a ledge.
fn drop_before_a_ledge(trial: &mut Trial, body: Value) -> Outcome<[f64; 2]> {
    let mut nearer = cube([0.0, 2.0], body);
    nearer["transform"]["position"][2] = json!(7);
    trial.space(json!({"ledge": block([0.0, 0.0], json!({})), "box": nearer}))?;
    trial.step(60)?;
    let position = trial.get("box", "transform")?["position"].take();
    Ok([number(&position[1]), number(&position[2])])
}

fn depth_counts(trial: &mut Trial) -> Outcome {
    let [y, z] = drop_before_a_ledge(trial, json!({"velocity": [0, 0, 2]}))?;
    near(
        "the height of a box that falls past a ledge",
        y,
        2.0 - GRAVITY / 2.0,
        0.1,
    )?;
    near("its Z", z, 9.0, 0.02)?;
    let hit = trial.ask(
        "cast_ray",
        json!({"origin": [0, 0, -4], "direction": [0, 0, 1]}),
    )?;
    near(
        "the distance of a ray along Z",
        number(&hit["distance"]),
        3.5,
        0.01,
    )
}

fn depth_is_left_alone(trial: &mut Trial) -> Outcome {
    let [y, z] = drop_before_a_ledge(trial, json!({}))?;
    near("the height of a box on a ledge at another Z", y, 1.0, SLOP)?;
    near("its Z", z, 7.0, 0.0)
}
