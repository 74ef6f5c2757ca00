//! Which camera draws, and what it sees.

use serde_json::{Value, json};

use super::studio::{BLACK, BLUE, EXACT, GREEN, LIT, RED, color, eye, square, with};
use crate::conformance::case::{Case, Outcome, cases};
use crate::conformance::trial::Trial;

pub const CASES: &[Case] = cases![
    perspective_follows_the_field_of_view,
    an_orthographic_camera_shows_one_size_to_its_depth,
    the_camera_looks_along_its_minus_z,
    what_passes_behind_the_camera_is_clipped,
    the_primary_camera_has_the_highest_priority_and_then_is_the_oldest,
    "viewports": a_viewport_is_drawn_over_the_primary_camera,
    "targets": a_camera_draws_in_a_texture,
    "controllers": a_following_camera_keeps_to_its_target,
];

fn perspective_follows_the_field_of_view(trial: &mut Trial) -> Outcome {
    trial.studio(json!({"square": square([0.0, 0.0, -5.0], 4.0, RED)}))?;
    trial.shows(
        EXACT,
        &[
            ("a far square's edge", [0.8, 0.8], RED),
            ("the gap beyond", [0.0, 1.2], BLACK),
        ],
    )?;
    trial.set(
        "eye",
        "camera",
        json!({"fov": 2.0 * 0.5f64.atan().to_degrees()}),
    )?;
    trial.shows(
        EXACT,
        &[
            ("its edge, twice as large", [1.8, 1.8], RED),
            ("the gap beyond", [0.0, 2.2], BLACK),
        ],
    )
}

fn an_orthographic_camera_shows_one_size_to_its_depth(trial: &mut Trial) -> Outcome {
    trial.studio(json!({
        "eye": with(eye(), "camera", json!({"projection": "orthographic", "height": 20, "depth": 50})),
        "near": square([-6.0, 0.0, 4.0], 4.0, RED),
        "far": square([6.0, 0.0, -40.0], 4.0, GREEN),
        "too_far": square([0.0, 0.0, -60.0], 4.0, BLUE),
    }))?;
    trial.shows(
        EXACT,
        &[
            ("a near square's edge", [-3.0, 0.8], RED),
            ("the gap above it", [-3.0, 1.2], BLACK),
            ("a far square's edge", [3.0, 0.8], GREEN),
            ("the gap above it", [3.0, 1.2], BLACK),
            ("the place of a square past `depth`", [0.0, 0.0], BLACK),
        ],
    )
}

fn the_camera_looks_along_its_minus_z(trial: &mut Trial) -> Outcome {
    let mut eye = eye();
    eye["parent"] = json!("rig");
    let turned = json!({"rotation": [0, 90, 0]});
    trial.studio(json!({
        "rig": {"transform": turned},
        "eye": eye,
        "square": with(square([0.0, 1.0, -3.0], 2.0, RED), "transform", turned),
    }))?;
    trial.shows(
        EXACT,
        &[
            ("a square seen from +X", [3.0, 1.0], RED),
            ("the other side", [-3.0, 1.0], BLACK),
        ],
    )
}

fn what_passes_behind_the_camera_is_clipped(trial: &mut Trial) -> Outcome {
    trial.studio(json!({
        "eye": with(eye(), "camera", json!({"near": 1})),
        "ground": with(square([0.0, -2.0, 0.0], 200.0, GREEN), "transform", json!({"rotation": [-90, 0, 0]})),
        "behind": square([0.0, 0.0, 8.0], 4.0, RED),
        "too_near": square([0.0, 0.0, 4.5], 4.0, BLUE),
    }))?;
    trial.shows(
        EXACT,
        &[
            ("the ground under the camera", [-4.0, -4.5], GREEN),
            ("the ground ahead", [4.0, -1.0], GREEN),
            ("the sky above it", [0.0, 2.0], BLACK),
        ],
    )
}

/// A camera that sees nothing but its background.
fn blank(background: [u8; 3], fields: Value) -> Value {
    let camera =
        json!({"transform": {"position": [0, 99, 0]}, "camera": {"background": color(background)}});
    with(camera, "camera", fields)
}

fn the_primary_camera_has_the_highest_priority_and_then_is_the_oldest(
    trial: &mut Trial,
) -> Outcome {
    let (dull_red, dull_green) = ([150, 0, 0], [0, 150, 0]);
    trial.studio(json!({
        "eye": blank(dull_red, json!({})),
        "newer": blank(dull_green, json!({})),
        "monitor": blank(BLUE, json!({"priority": 9, "target": "monitor", "target_size": [8, 8]})),
        "inset": blank(BLUE, json!({"priority": 9, "viewport_size": [0.2, 0.2]})),
    }))?;
    trial.shows(
        LIT,
        &[("the background of the oldest camera", [0.0, 0.0], dull_red)],
    )?;
    trial.set("newer", "camera", json!({"priority": 1}))?;
    trial.shows(
        LIT,
        &[(
            "the background of the camera with a priority",
            [0.0, 0.0],
            dull_green,
        )],
    )?;
    trial.set("newer", "camera", json!({"enabled": false}))?;
    trial.shows(
        LIT,
        &[(
            "the background of the camera that is still enabled",
            [0.0, 0.0],
            dull_red,
        )],
    )
}

fn a_viewport_is_drawn_over_the_primary_camera(trial: &mut Trial) -> Outcome {
    let corner = json!({"viewport_position": [0.5, 0], "viewport_size": [0.5, 0.5], "fov": 90});
    trial.studio(json!({
        "wall": square([0.0; 3], 10.0, RED),
        "inset": blank(BLACK, corner),
        "mark": square([0.0, 99.0, -5.0], 4.0, GREEN),
    }))?;
    trial.shows(
        EXACT,
        &[
            ("the middle of the viewport", [2.5, 2.5], GREEN),
            ("its background", [4.5, 4.5], BLACK),
            ("the primary picture beside it", [-2.5, 2.5], RED),
            ("the primary picture below it", [2.5, -2.5], RED),
        ],
    )
}

fn a_camera_draws_in_a_texture(trial: &mut Trial) -> Outcome {
    trial.studio(json!({
        "watcher": blank(BLACK, json!({"target": "hall", "target_size": [64, 64], "fov": 90})),
        "mark": square([-2.5, 101.5, -5.0], 5.0, GREEN),
        "monitor": with(square([0.0; 3], 8.0, [255; 3]), "mesh", json!({"texture": "render:hall"})),
    }))?;
    trial.shows(
        LIT,
        &[
            ("the monitor's top left", [-2.0, 2.0], GREEN),
            ("its bottom left", [-2.0, -2.0], BLACK),
        ],
    )
}

fn a_following_camera_keeps_to_its_target(trial: &mut Trial) -> Outcome {
    let follow = json!({"target": "hero", "offset": [2, 0, 5], "lag": 0});
    trial.studio(json!({"eye": with(eye(), "follow_camera", follow), "hero": square([30.0, 0.0, 0.0], 2.0, RED)}))?;
    trial.soon(|trial| trial.shows(EXACT, &[("the target", [-2.0, 0.0], RED)]))
}
