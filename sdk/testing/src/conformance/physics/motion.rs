//! How bodies move. The tolerances let through any first-order integrator at 60 steps a second.

use serde_json::json;

use super::space::{GRAVITY, SLOP, ball, cube, floor, solid};
use crate::conformance::case::{Case, Outcome, cases, ensure, near};
use crate::conformance::trial::Trial;

pub const CASES: &[Case] = cases![
    a_body_falls_freely,
    gravity_is_a_setting,
    gravity_scale_and_damping_count,
    bodies_come_to_rest_on_a_floor,
    a_box_rests_on_another,
    a_bounce_keeps_its_restitution,
    friction_stops_a_box_and_ice_does_not,
    a_collision_keeps_momentum,
    an_impulse_is_divided_by_the_mass,
    only_dynamic_bodies_yield,
    a_kinematic_body_lifts_what_rests_on_it,
    writes_to_a_body_take_effect,
    "rotation": a_body_spins,
    "rotation": an_impulse_off_centre_turns_a_body,
    "rotation": a_tilted_box_falls_flat,
    "locks": a_locked_axis_holds,
    "continuous": a_bullet_stops_at_a_thin_wall,
    "apply_force": a_force_lasts_one_step,
    "teleport": a_teleport_moves_nothing_else,
];

fn a_body_falls_freely(trial: &mut Trial) -> Outcome {
    trial.space(json!({"ball": ball([0.0, 20.0], json!({"velocity": [2, 0, 0]}))}))?;
    trial.step(60)?;
    trial.is_at("ball", [2.0, 20.0 - GRAVITY / 2.0], 0.1)?;
    trial.moves_at("ball", [2.0, -GRAVITY], 0.05)
}

fn gravity_is_a_setting(trial: &mut Trial) -> Outcome {
    trial.space(json!({"ball": ball([0.0, 0.0], json!({}))}))?;
    trial.run_candidate(trial.fit("", json!({"gravity": [3, 1, 0]})))?;
    trial.step(60)?;
    trial.moves_at("ball", [3.0, 1.0], 0.05)
}

fn gravity_scale_and_damping_count(trial: &mut Trial) -> Outcome {
    trial.space(json!({
        "balloon": ball([0.0, 0.0], json!({"gravity_scale": -0.5})),
        "dragged": ball([5.0, 0.0], json!({"gravity_scale": 0, "linear_damping": 1, "velocity": [4, 0, 0]})),
    }))?;
    trial.step(60)?;
    trial.moves_at("balloon", [0.0, GRAVITY / 2.0], 0.05)?;
    trial.moves_at("dragged", [4.0 * (-1f64).exp(), 0.0], 0.05)
}

fn bodies_come_to_rest_on_a_floor(trial: &mut Trial) -> Outcome {
    trial.space(json!({
        "floor": floor(),
        "ball": ball([-3.0, 2.0], json!({})),
        "box": cube([0.0, 2.0], json!({})),
        "pillar": solid([3.0, 2.0], json!({}), json!({"half_extents": [0.6, 1, 0.6]})),
    }))?;
    trial.step(180)?;
    for (name, place) in [
        ("ball", [-3.0, 0.5]),
        ("box", [0.0, 0.5]),
        ("pillar", [3.0, 1.0]),
    ] {
        trial.is_at(name, place, SLOP)?;
        trial.moves_at(name, [0.0, 0.0], 0.05)?;
    }
    Ok(())
}

fn a_box_rests_on_another(trial: &mut Trial) -> Outcome {
    trial.space(json!({"floor": floor(), "lower": cube([0.0, 0.5], json!({})), "upper": cube([0.0, 1.7], json!({}))}))?;
    trial.step(180)?;
    trial.is_at("lower", [0.0, 0.5], SLOP)?;
    trial.is_at("upper", [0.0, 1.5], 2.0 * SLOP)
}

fn a_bounce_keeps_its_restitution(trial: &mut Trial) -> Outcome {
    let rubber = json!({"shape": "sphere", "restitution": 0.8});
    trial.space(json!({"floor": floor(), "ball": solid([0.0, 5.5], json!({}), rubber)}))?;
    // It lands after a second, and is at its highest 0.8 s later.
    trial.step(109)?;
    trial.is_at("ball", [0.0, 0.5 + 5.0 * 0.8 * 0.8], 0.35)
}

fn friction_stops_a_box_and_ice_does_not(trial: &mut Trial) -> Outcome {
    let puck = |x, friction: f64| {
        solid(
            [x, 0.5],
            json!({"velocity": [4, 0, 0]}),
            json!({"friction": friction}),
        )
    };
    trial.space(json!({"floor": floor(), "rough": puck(-10.0, 0.5), "icy": puck(0.0, 0.0)}))?;
    trial.step(120)?;
    trial.is_at("rough", [-10.0 + 16.0 / GRAVITY, 0.5], 0.3)?;
    trial.is_at("icy", [8.0, 0.5], 0.1)
}

fn a_collision_keeps_momentum(trial: &mut Trial) -> Outcome {
    trial.space(json!({
        "light": ball([-2.0, 0.0], json!({"gravity_scale": 0, "mass": 1, "velocity": [4, 0, 0]})),
        "heavy": ball([0.0, 0.0], json!({"gravity_scale": 0, "mass": 3})),
    }))?;
    trial.step(60)?;
    trial.moves_at("light", [1.0, 0.0], 0.25)?;
    trial.moves_at("heavy", [1.0, 0.0], 0.1)
}

fn an_impulse_is_divided_by_the_mass(trial: &mut Trial) -> Outcome {
    trial.space(json!({
        "weighed": cube([0.0, 0.0], json!({"gravity_scale": 0, "mass": 4})),
        "dense": solid([0.0, 5.0], json!({"gravity_scale": 0}), json!({"density": 2})),
        "bare": {"transform": {"position": [0, 10, 0]}, "body3d": {"gravity_scale": 0}},
    }))?;
    for (name, speed) in [("weighed", 2.0), ("dense", 4.0), ("bare", 8.0)] {
        trial.ask(
            "apply_impulse",
            json!({"entity": name, "linear": [8, 0, 0]}),
        )?;
        trial.step(2)?;
        trial.moves_at(name, [speed, 0.0], 0.02)?;
    }
    Ok(())
}

fn only_dynamic_bodies_yield(trial: &mut Trial) -> Outcome {
    trial.space(json!({
        "fixed": cube([0.0, 0.0], json!({"kind": "static"})),
        "driven": cube([5.0, 0.0], json!({"kind": "kinematic", "velocity": [1, 0, 0]})),
        "hail": ball([0.0, 2.0], json!({"mass": 100})),
    }))?;
    for name in ["fixed", "driven"] {
        trial.ask(
            "apply_impulse",
            json!({"entity": name, "linear": [0, 9, 0]}),
        )?;
    }
    trial.step(60)?;
    trial.is_at("fixed", [0.0, 0.0], 1e-4)?;
    trial.is_at("driven", [6.0, 0.0], 0.02)
}

fn a_kinematic_body_lifts_what_rests_on_it(trial: &mut Trial) -> Outcome {
    let deck = json!({"half_extents": [2, 0.5, 2]});
    trial.space(json!({
        "lift": solid([0.0, 0.0], json!({"kind": "kinematic", "velocity": [0, 1, 0]}), deck.clone()),
        "rider": cube([0.0, 1.0], json!({})),
        "written_lift": solid([9.0, 0.0], json!({"kind": "kinematic"}), deck),
        "its_rider": cube([9.0, 1.0], json!({})),
    }))?;
    for step in 1..=60 {
        trial.set(
            "written_lift",
            "transform",
            json!({"position": [9, f64::from(step) / 60.0, 0]}),
        )?;
        trial.step(1)?;
    }
    trial.is_at("rider", [0.0, 2.0], SLOP)?;
    trial.is_at("written_lift", [9.0, 1.0], 1e-3)?;
    trial.is_at("its_rider", [9.0, 2.0], SLOP)
}

fn writes_to_a_body_take_effect(trial: &mut Trial) -> Outcome {
    trial.space(json!({"floor": floor(), "box": cube([0.0, 0.5], json!({}))}))?;
    // Long enough to fall asleep.
    trial.step(300)?;
    trial.edit("box", "body3d", json!({"velocity": [0, GRAVITY, 0]}))?;
    trial.step(30)?;
    trial.moves_at("box", [0.0, GRAVITY / 2.0], 0.2)?;
    trial.edit("box", "transform", json!({"position": [7, 10, 0]}))?;
    trial.step(30)?;
    trial.is_at("box", [7.0, 10.0 + GRAVITY / 8.0], 0.2)?;
    trial.edit("box", "body3d", json!({"kind": "static"}))?;
    let held = trial.position("box")?;
    trial.step(30)?;
    trial.is_at("box", held, 1e-4)
}

fn a_body_spins(trial: &mut Trial) -> Outcome {
    trial.space(json!({
        "top": cube([0.0, 0.0], json!({"gravity_scale": 0, "angular_velocity": [0, 0, 60]})),
        "fan": cube([5.0, 0.0], json!({"kind": "kinematic", "angular_velocity": [0, 0, -30]})),
        "braked": cube([9.0, 0.0], json!({"gravity_scale": 0, "angular_velocity": [0, 0, 60], "angular_damping": 2})),
    }))?;
    trial.step(60)?;
    trial.is_turned("top", 60.0, 1.0)?;
    trial.is_turned("fan", -30.0, 1.0)?;
    trial.is_turned("braked", 30.0 * (1.0 - (-2f64).exp()), 1.5)
}

fn an_impulse_off_centre_turns_a_body(trial: &mut Trial) -> Outcome {
    // A unit box of 6 kg has an inertia of 1.
    trial.space(json!({"box": cube([0.0, 0.0], json!({"gravity_scale": 0, "mass": 6}))}))?;
    trial.ask(
        "apply_impulse",
        json!({"entity": "box", "linear": [0, 2, 0], "point": [0.5, 0, 0]}),
    )?;
    trial.step(60)?;
    trial.is_turned("box", 1f64.to_degrees(), 2.0)
}

fn a_tilted_box_falls_flat(trial: &mut Trial) -> Outcome {
    // The slight spin lets a module whose bodies never turn say so.
    let mut tilted = cube([0.0, 0.8], json!({"angular_velocity": [0, 0, -1]}));
    tilted["transform"]["rotation"] = json!([0, 0, 20]);
    trial.space(json!({"floor": floor(), "box": tilted}))?;
    trial.step(180)?;
    trial.is_turned("box", 0.0, 2.0)?;
    near("the height of `box`", trial.position("box")?[1], 0.5, SLOP)
}

fn a_locked_axis_holds(trial: &mut Trial) -> Outcome {
    let locks = json!({"lock_position": ["y"], "lock_rotation": ["x", "y", "z"], "mass": 1});
    trial.space(json!({"box": cube([0.0, 0.0], locks)}))?;
    trial.ask(
        "apply_impulse",
        json!({"entity": "box", "linear": [1, 5, 0]}),
    )?;
    trial.step(60)?;
    trial.is_at("box", [1.0, 0.0], 0.03)?;
    trial.is_turned("box", 0.0, 0.01)
}

fn a_bullet_stops_at_a_thin_wall(trial: &mut Trial) -> Outcome {
    let fast = json!({"velocity": [200, 0, 0], "continuous": true, "gravity_scale": 0});
    trial.space(json!({
        "wall": solid([12.0, 0.0], json!({"kind": "kinematic"}), json!({"half_extents": [0.02, 5, 5]})),
        "bullet": solid([0.0, 0.0], fast, json!({"shape": "sphere", "radius": 0.05})),
    }))?;
    trial.step(10)?;
    let [x, _] = trial.position("bullet")?;
    ensure!(
        (11.0..12.0).contains(&x),
        "`bullet` is at x = {x:.3}, and should have stopped at the wall at 12"
    );
    Ok(())
}

fn a_force_lasts_one_step(trial: &mut Trial) -> Outcome {
    trial.space(json!({"box": cube([0.0, 0.0], json!({"gravity_scale": 0, "mass": 2}))}))?;
    trial.ask(
        "apply_force",
        json!({"entity": "box", "linear": [120, 0, 0]}),
    )?;
    trial.step(5)?;
    trial.moves_at("box", [1.0, 0.0], 0.02)
}

fn a_teleport_moves_nothing_else(trial: &mut Trial) -> Outcome {
    trial.space(json!({
        "deck": solid([0.0, 0.0], json!({"kind": "kinematic"}), json!({"half_extents": [5, 0.5, 5]})),
        "rider": cube([0.0, 1.0], json!({})),
    }))?;
    trial.step(30)?;
    trial.ask("teleport", json!({"entity": "deck", "position": [2, 0, 0]}))?;
    trial.is_at("deck", [2.0, 0.0], 1e-4)?;
    trial.has_top(6.5, Some(0.5))?;
    trial.step(30)?;
    trial.is_at("rider", [0.0, 1.0], SLOP)
}
