//! Which mesh shows where.

use serde_json::json;

use super::studio::{BLACK, BLUE, EXACT, GREEN, RED, WHITE, color, square, with};
use crate::conformance::case::{Case, Outcome, cases};
use crate::conformance::trial::Trial;

pub const CASES: &[Case] = cases![
    colours_are_in_their_places,
    a_material_colour_is_multiplied_by_the_mesh_colour,
    the_nearer_hides_the_farther,
    a_mesh_is_placed_by_its_transform_and_parent,
    backs_are_drawn_only_if_double_sided,
    the_picture_follows_the_world,
    the_picture_follows_a_model_file,
    a_missing_model_spoils_nothing_else,
];

fn colours_are_in_their_places(trial: &mut Trial) -> Outcome {
    let tan = [200, 150, 60];
    trial.studio(json!({
        "red": square([-2.0, 2.0, 0.0], 2.0, RED),
        "green": square([2.0, 2.0, 0.0], 2.0, GREEN),
        "blue": square([-2.0, -2.0, 0.0], 2.0, BLUE),
        "tan": square([2.0, -2.0, 0.0], 2.0, tan),
    }))?;
    trial.shows(
        EXACT,
        &[
            ("the red square", [-2.0, 2.0], RED),
            ("the green square", [2.0, 2.0], GREEN),
            ("the blue square", [-2.0, -2.0], BLUE),
            ("the tan square", [2.0, -2.0], tan),
            ("a corner of the red square", [-2.8, 2.8], RED),
            ("the gap to its left", [-3.2, 2.0], BLACK),
            ("the gap above it", [-2.0, 3.2], BLACK),
        ],
    )
}

fn a_material_colour_is_multiplied_by_the_mesh_colour(trial: &mut Trial) -> Outcome {
    trial.write(
        "yellow.material",
        "{format: 1, unlit: true, color: [1, 1, 0]}",
    )?;
    let cyan = square([0.0; 3], 4.0, [0, 128, 255]);
    trial.studio(json!({"square": with(cyan, "mesh", json!({"material": "yellow.material"}))}))?;
    trial.shows(EXACT, &[("the square", [0.0, 0.0], [0, 128, 0])])
}

fn the_nearer_hides_the_farther(trial: &mut Trial) -> Outcome {
    trial.studio(json!({
        "older": square([-2.0, 2.0, 1.0], 1.0, RED),
        "wall": square([0.0; 3], 9.0, BLUE),
        "newer": square([2.0, 2.0, 1.0], 1.0, GREEN),
        "hidden": square([0.0, 3.0, -1.0], 2.0, WHITE),
        "piercing": with(square([0.0, -2.0, 0.0], 3.0, WHITE), "transform", json!({"rotation": [0, 30, 0]})),
    }))?;
    trial.shows(
        EXACT,
        &[
            ("an older square before the wall", [-2.5, 2.5], RED),
            ("a newer square before the wall", [2.5, 2.5], GREEN),
            ("the wall before a square", [0.0, 2.5], BLUE),
            (
                "the half of a square that is before the wall",
                [-0.6, -2.0],
                WHITE,
            ),
            ("the wall before its other half", [0.6, -2.0], BLUE),
        ],
    )
}

fn a_mesh_is_placed_by_its_transform_and_parent(trial: &mut Trial) -> Outcome {
    let mut bar = with(
        square([1.0, 0.0, 0.0], 1.0, RED),
        "transform",
        json!({"scale": [1.5, 0.5, 1]}),
    );
    bar["parent"] = json!("frame");
    let frame =
        json!({"transform": {"position": [-2, 0, 0], "rotation": [0, 0, 90], "scale": [2, 2, 2]}});
    trial.studio(json!({"frame": frame, "bar": bar}))?;
    trial.shows(
        EXACT,
        &[
            ("the bar's top", [-2.0, 3.2], RED),
            ("the bar's bottom", [-2.0, 0.8], RED),
            ("the gap beside it", [-1.2, 2.0], BLACK),
            ("the gap below it", [-2.0, 0.2], BLACK),
        ],
    )
}

fn backs_are_drawn_only_if_double_sided(trial: &mut Trial) -> Outcome {
    trial.write(
        "both.material",
        "{format: 1, unlit: true, double_sided: true}",
    )?;
    let away = |x| {
        with(
            square([x, 0.0, 0.0], 2.0, RED),
            "transform",
            json!({"rotation": [0, 180, 0]}),
        )
    };
    trial.studio(json!({
        "single": away(-3.0),
        "double": with(away(0.0), "mesh", json!({"material": "both.material"})),
        "mirrored": with(square([3.0, 0.0, 0.0], 2.0, RED), "transform", json!({"scale": [-2, 2, 1]})),
    }))?;
    trial.shows(
        EXACT,
        &[
            ("the back of a square", [-3.0, 0.0], BLACK),
            ("the back of a double-sided square", [0.0, 0.0], RED),
            ("the front of a mirrored square", [3.0, 0.0], RED),
        ],
    )
}

fn the_picture_follows_the_world(trial: &mut Trial) -> Outcome {
    let driven = json!({"kind": "kinematic", "velocity": [3, 0, 0]});
    trial.studio(json!({"square": with(square([0.0; 3], 2.0, RED), "body3d", driven)}))?;
    trial.shows(EXACT, &[("the square", [0.0, 0.0], RED)])?;
    trial.step(60)?;
    trial.shows(
        EXACT,
        &[
            ("the square that steps have moved", [3.0, 0.0], RED),
            ("its old place", [0.0, 0.0], BLACK),
        ],
    )?;
    trial.set("square", "mesh", json!({"color": color(GREEN)}))?;
    trial.shows(
        EXACT,
        &[("the square with a new colour", [3.0, 0.0], GREEN)],
    )?;
    trial.set("square", "mesh", json!({"enabled": false}))?;
    trial.shows(
        EXACT,
        &[("the place of the disabled square", [3.0, 0.0], BLACK)],
    )?;
    trial.set("square", "mesh", json!({"enabled": true}))?;
    trial.shows(
        EXACT,
        &[("the square that is enabled again", [3.0, 0.0], GREEN)],
    )?;
    trial.despawn("square")?;
    trial.shows(
        EXACT,
        &[("the place of the despawned square", [3.0, 0.0], BLACK)],
    )
}

fn the_picture_follows_a_model_file(trial: &mut Trial) -> Outcome {
    let triangle = |x: i32| format!("v {} -1 0\nv {} -1 0\nv {x} 2 0\nf 1 2 3\n", x - 2, x + 2);
    trial.write("sail.obj", triangle(-2))?;
    trial.studio(
        json!({"sail": with(square([0.0; 3], 1.0, RED), "mesh", json!({"asset": "sail.obj"}))}),
    )?;
    trial.shows(
        EXACT,
        &[
            ("the model", [-2.0, 0.0], RED),
            ("the gap by its tip", [-3.5, 1.5], BLACK),
        ],
    )?;
    trial.write("sail.obj", triangle(2))?;
    trial.soon(|trial| {
        trial.shows(
            EXACT,
            &[
                ("the saved model", [2.0, 0.0], RED),
                ("its old place", [-2.0, 0.0], BLACK),
            ],
        )
    })
}

fn a_missing_model_spoils_nothing_else(trial: &mut Trial) -> Outcome {
    trial.studio(json!({"broken": square([-3.0, 0.0, 0.0], 1.0, RED), "whole": square([2.0, 0.0, 0.0], 2.0, GREEN)}))?;
    trial.set("broken", "mesh", json!({"asset": "nowhere.obj"}))?;
    trial.shows(EXACT, &[("the other mesh", [2.0, 0.0], GREEN)])
}
