//! Joints and characters.

use serde_json::{Value, json};

use super::space::{GRAVITY, SLOP, block, cube, floor};
use crate::conformance::case::{Case, Outcome, cases, ensure, near};
use crate::conformance::trial::Trial;

pub const CASES: &[Case] = cases![
    "joints": a_fixed_joint_carries_a_body_along,
    "joints": a_hinge_and_a_ball_swing_as_a_pendulum,
    "joints": a_slider_stops_at_its_limit,
    "joints": a_spring_stretches_by_weight_over_stiffness,
    "joints": a_motor_reaches_its_speed,
    "characters": a_character_stands_walks_and_jumps,
    "characters": a_character_takes_a_step_and_stops_at_a_wall,
    "characters": a_character_rides_a_platform,
];

/// A box of 1 kg at the origin.
fn held(joint: Value) -> Value {
    let mut components = cube([0.0, 0.0], json!({"mass": 1}));
    components["joint3d"] = joint;
    components
}

fn a_fixed_joint_carries_a_body_along(trial: &mut Trial) -> Outcome {
    trial.space(json!({
        "crane": cube([0.0, 3.0], json!({"kind": "kinematic", "velocity": [1, 0, 0]})),
        "load": held(json!({"other": "crane"})),
    }))?;
    trial.step(120)?;
    trial.is_at("load", [2.0, 0.0], 0.1)
}

fn a_hinge_and_a_ball_swing_as_a_pendulum(trial: &mut Trial) -> Outcome {
    for kind in ["hinge", "ball"] {
        let joint = json!({"kind": kind, "anchor": [-1, 4, 0], "axis": [0, 0, 1]});
        trial.space(json!({"bob": held(joint)}))?;
        // Half a swing.
        trial.step(123)?;
        trial.is_at("bob", [-2.0, 0.0], 0.2)?;
    }
    Ok(())
}

fn a_slider_stops_at_its_limit(trial: &mut Trial) -> Outcome {
    trial.space(
        json!({"box": held(json!({"kind": "slider", "axis": [1, 1, 0], "limits": [-2, 2]}))}),
    )?;
    trial.step(120)?;
    trial.is_at("box", [-(2f64.sqrt()); 2], SLOP)
}

fn a_spring_stretches_by_weight_over_stiffness(trial: &mut Trial) -> Outcome {
    let spring = json!({"kind": "spring", "other_anchor": [0, 1, 0], "rest": 1, "stiffness": 20, "damping": 5});
    trial.space(json!({"box": held(spring)}))?;
    trial.step(240)?;
    trial.is_at("box", [0.0, -GRAVITY / 20.0], SLOP)
}

fn a_motor_reaches_its_speed(trial: &mut Trial) -> Outcome {
    let motor = json!({"kind": "hinge", "axis": [0, 0, 1], "motor_speed": 45, "motor_force": 1000});
    trial.space(json!({"wheel": held(motor)}))?;
    trial.step(60)?;
    trial.is_turned("wheel", 45.0, 3.0)
}

/// A metre tall, a little above the floor.
fn hero() -> Value {
    let mut components = cube([0.0, 0.6], json!({"kind": "kinematic"}));
    components["character3d"] = json!({"step_height": 0.3});
    components
}

fn a_character_stands_walks_and_jumps(trial: &mut Trial) -> Outcome {
    trial.space(json!({"floor": floor(), "hero": hero()}))?;
    trial.step(30)?;
    let character = trial.read("hero", "character3d")?;
    ensure!(
        character["grounded"] == true,
        "a character on the floor is not `grounded`"
    );
    trial.is("its `ground`", &character["ground"], "floor")?;
    trial.edit("hero", "character3d", json!({"velocity": [3, 0, 0]}))?;
    trial.step(60)?;
    trial.is_at("hero", [3.0, 0.5], 0.1)?;
    trial.edit(
        "hero",
        "character3d",
        json!({"velocity": [0, GRAVITY / 2.0, 0]}),
    )?;
    trial.step(30)?;
    ensure!(
        trial.read("hero", "character3d")?["grounded"] == false,
        "a character in mid-jump is `grounded`"
    );
    near(
        "the height of the jump",
        trial.position("hero")?[1],
        0.5 + GRAVITY / 8.0,
        0.15,
    )
}

fn a_character_takes_a_step_and_stops_at_a_wall(trial: &mut Trial) -> Outcome {
    trial.space(json!({
        "floor": floor(),
        "step": block([4.0, 0.1], json!({"half_extents": [2, 0.1, 2]})),
        "wall": block([5.5, 2.0], json!({"half_extents": [0.5, 2, 2]})),
        "hero": hero(),
    }))?;
    trial.step(30)?;
    trial.edit("hero", "character3d", json!({"velocity": [3, 0, 0]}))?;
    trial.step(150)?;
    trial.is_at("hero", [4.5, 0.7], 0.1)
}

fn a_character_rides_a_platform(trial: &mut Trial) -> Outcome {
    let mut ferry = floor();
    ferry["body3d"] = json!({"kind": "kinematic"});
    trial.space(json!({"ferry": ferry, "hero": hero()}))?;
    trial.step(30)?;
    trial.edit("ferry", "body3d", json!({"velocity": [2, 0.5, 0]}))?;
    trial.step(60)?;
    trial.is_at("hero", [2.0, 1.0], 0.1)
}
