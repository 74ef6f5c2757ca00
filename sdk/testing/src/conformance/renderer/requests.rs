//! Screenshots and picks, and what swaps do to them.

use serde_json::{Value, json};

use super::studio::{BLACK, BLUE, EXACT, GREEN, RED, SIDE, square};
use crate::conformance::case::{Case, Outcome, Stop, cases, ensure, near};
use crate::conformance::trial::{Trial, number};

pub const CASES: &[Case] = cases![
    a_picture_of_any_shape_is_not_stretched,
    a_screenshot_without_a_camera_fails,
    drawing_and_reloading_change_no_hash_and_no_picture,
    it_takes_over_from_the_world_alone,
    "pick": a_pick_finds_the_nearest_mesh_and_its_point,
];

fn a_picture_of_any_shape_is_not_stretched(trial: &mut Trial) -> Outcome {
    trial.studio(json!({"square": square([0.0; 3], 4.0, RED)}))?;
    for (width, height) in [(211, 70), (77, 130)] {
        trial.picture_of(width, height)?.shows(
            EXACT,
            &[
                (
                    &format!("in {width} by {height}, the square's corner"),
                    [1.7, 1.7],
                    RED,
                ),
                ("the gap to its right", [2.3, 0.0], BLACK),
                ("the gap above it", [0.0, 2.3], BLACK),
            ],
        )?;
    }
    trial.picture_of(1, 1).map(drop)
}

fn a_screenshot_without_a_camera_fails(trial: &mut Trial) -> Outcome {
    trial.studio(json!({"eye": {}}))?;
    match trial.call("render.screenshot", json!({"path": ".shots/shot.png"})) {
        Err(Stop::Failed(cause)) if cause.contains("camera") => Ok(()),
        Err(stop) => Err(stop),
        Ok(_) => Err(Stop::Failed(
            "it wrote a picture, and should say that there is no camera".into(),
        )),
    }
}

fn drawing_and_reloading_change_no_hash_and_no_picture(trial: &mut Trial) -> Outcome {
    let cube = json!({"transform": {"rotation": [20, 30, 40], "scale": [3, 3, 3]}, "mesh": {}});
    trial.studio(json!({"cube": cube, "sun": {"transform": {}, "light": {"shadows": false}}}))?;
    let hash = trial.hash()?;
    let first = trial.picture()?;
    ensure!(first.at([0.0, 0.0]) != BLACK, "a lit cube is not drawn");
    ensure!(trial.hash()? == hash, "a screenshot changes the hash");
    trial.reload()?;
    ensure!(trial.picture()? == first, "a reload changes the picture");
    ensure!(trial.hash()? == hash, "a reload changes the hash");
    Ok(())
}

fn it_takes_over_from_the_world_alone(trial: &mut Trial) -> Outcome {
    trial.run_standard()?;
    trial.studio(json!({"square": square([2.0, 1.0, 0.0], 2.0, GREEN)}))?;
    trial.step(5)?;
    let hash = trial.hash()?;
    trial.run_candidate(json!({}))?;
    trial.shows(
        EXACT,
        &[("the square after the standard renderer", [2.0, 1.0], GREEN)],
    )?;
    trial.forget()?;
    trial.shows(
        EXACT,
        &[("the square after no renderer", [2.0, 1.0], GREEN)],
    )?;
    ensure!(
        trial.hash()? == hash,
        "a change of renderer changes the hash"
    );
    Ok(())
}

fn pick(trial: &mut Trial, x: u32, y: u32) -> Outcome<Value> {
    trial.call(
        "render.pick",
        json!({"x": x, "y": y, "width": SIDE, "height": SIDE}),
    )
}

fn a_pick_finds_the_nearest_mesh_and_its_point(trial: &mut Trial) -> Outcome {
    trial.studio(
        json!({"front": square([1.0, 1.0, 2.5], 1.0, RED), "back": square([0.0; 3], 6.0, BLUE)}),
    )?;
    for (x, y, name, point) in [
        (70, 30, "front", [1.0, 1.0, 2.5]),
        (30, 60, "back", [-2.0, -1.0, 0.0]),
    ] {
        let picked = pick(trial, x, y)?;
        trial.is(
            &format!("what is picked at ({x}, {y})"),
            &picked["entity"],
            name,
        )?;
        for (axis, name) in ["X", "Y", "Z"].into_iter().enumerate() {
            near(
                &format!("the {name} of the picked point"),
                number(&picked["position"][axis]),
                point[axis],
                0.1,
            )?;
        }
    }
    let picked = pick(trial, 5, 5)?;
    ensure!(
        picked["entity"].is_null(),
        "a pick of the sky finds {picked}"
    );
    Ok(())
}
