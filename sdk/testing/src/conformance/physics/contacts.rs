//! What touches, and the messages that say so.

use serde_json::json;

use super::space::{GRAVITY, SLOP, ball, block, cube, floor, near_xy, solid};
use crate::conformance::case::{Case, Outcome, cases, ensure, near};
use crate::conformance::trial::{Trial, number};

pub const CASES: &[Case] = cases![
    a_landing_begins_one_contact,
    a_jump_ends_the_contact,
    whatever_parts_a_pair_ends_its_contact,
    an_edit_that_parts_nothing_reports_nothing,
    a_trigger_reports_and_stops_nothing,
    a_trigger_sees_kinematic_bodies_and_not_the_level,
    layers_choose_what_touches,
];

fn a_landing_begins_one_contact(trial: &mut Trial) -> Outcome {
    trial.space(json!({"floor": floor(), "ball": ball([3.0, 2.5], json!({"mass": 2}))}))?;
    trial.step(300)?;
    let begin = &trial.reported("once the ball has landed", &["begin"])?[0];
    for (field, name) in [
        ("a", "floor"),
        ("b", "ball"),
        ("body_a", "floor"),
        ("body_b", "ball"),
    ] {
        trial.is(&format!("the contact's `{field}`"), &begin[field], name)?;
    }
    ensure!(
        begin["trigger"] == false,
        "a solid contact has `trigger` set"
    );
    near_xy("the contact's point", &begin["point"], [3.0, 0.0], 0.15)?;
    near_xy("the contact's normal", &begin["normal"], [0.0, 1.0], 0.02)?;
    let momentum = 2.0 * (4.0 * GRAVITY).sqrt();
    near(
        "the contact's impulse",
        number(&begin["impulse"]),
        momentum,
        6.0,
    )
}

fn a_jump_ends_the_contact(trial: &mut Trial) -> Outcome {
    trial.space(json!({"box": cube([0.0, 0.5], json!({})), "floor": floor()}))?;
    trial.step(10)?;
    let begin = &trial.reported("at rest", &["begin"])?[0];
    trial.is(
        "the contact's `a`, which has the lower id,",
        &begin["a"],
        "box",
    )?;
    near_xy(
        "the normal from `a` into `b`",
        &begin["normal"],
        [0.0, -1.0],
        0.02,
    )?;
    trial.edit("box", "body3d", json!({"velocity": [1, 5, 0]}))?;
    trial.step(30)?;
    trial.reported("in mid-jump", &["end"])?;
    trial.step(45)?;
    trial.reported("after the jump", &["begin"]).map(drop)
}

fn whatever_parts_a_pair_ends_its_contact(trial: &mut Trial) -> Outcome {
    type Parting = fn(&mut Trial) -> Outcome;
    let partings: [(&str, Parting); 5] = [
        ("after the body is despawned", |trial| trial.despawn("box")),
        ("after the floor is despawned", |trial| {
            trial.despawn("floor")
        }),
        ("after the collider is disabled", |trial| {
            trial.edit("box", "collider3d", json!({"enabled": false}))
        }),
        ("after a change of layer", |trial| {
            trial.edit("box", "collider3d", json!({"ignores": ["default"]}))
        }),
        ("after the scene is closed", |trial| trial.load(&json!({}))),
    ];
    for (when, part) in partings {
        trial.space(json!({"floor": floor(), "box": cube([0.0, 0.5], json!({}))}))?;
        trial.step(10)?;
        trial.reported("at rest", &["begin"])?;
        part(trial)?;
        trial.step(3)?;
        trial.reported(when, &["end"])?;
    }
    Ok(())
}

fn an_edit_that_parts_nothing_reports_nothing(trial: &mut Trial) -> Outcome {
    trial.space(json!({"floor": floor(), "box": cube([0.0, 0.5], json!({}))}))?;
    trial.step(10)?;
    trial.reported("at rest", &["begin"])?;
    trial.edit("box", "collider3d", json!({"friction": 1}))?;
    trial.edit("box", "body3d", json!({"mass": 3}))?;
    trial.step(10)?;
    trial
        .reported("after the friction and the mass are edited", &[])
        .map(drop)
}

fn a_trigger_reports_and_stops_nothing(trial: &mut Trial) -> Outcome {
    let zone = json!({"trigger": true, "half_extents": [2, 0.5, 2]});
    trial.space(json!({"zone": block([0.0, 0.0], zone), "ball": ball([0.0, 2.0], json!({}))}))?;
    trial.step(60)?;
    trial.moves_at("ball", [0.0, -GRAVITY], 0.05)?;
    let begin = &trial.reported("once the ball has fallen through", &["begin", "end"])?[0];
    ensure!(
        begin["trigger"] == true,
        "a trigger's contact does not have `trigger` set"
    );
    near("a trigger's impulse", number(&begin["impulse"]), 0.0, 0.0)
}

fn a_trigger_sees_kinematic_bodies_and_not_the_level(trial: &mut Trial) -> Outcome {
    trial.space(json!({
        "floor": floor(),
        "zone": block([0.0, 0.0], json!({"trigger": true, "half_extents": [0.5, 5, 5]})),
        "walker": cube([-3.0, 2.0], json!({"kind": "kinematic", "velocity": [3, 0, 0]})),
    }))?;
    trial.step(60)?;
    trial.reported("with the walker in the zone", &["begin"])?;
    trial.step(60)?;
    trial.reported("once it has left", &["end"]).map(drop)
}

fn layers_choose_what_touches(trial: &mut Trial) -> Outcome {
    let mut ground = floor();
    ground["collider3d"]["layer"] = json!("ground");
    ground["collider3d"]["ignores"] = json!(["ghosts"]);
    let with = |x, collider| solid([x, 0.6], json!({}), collider);
    trial.space(json!({
        "floor": ground,
        "chooser": with(0.0, json!({"collides_with": ["ground"]})),
        "ghost": with(2.0, json!({"layer": "ghosts"})),
        "ignorer": with(4.0, json!({"ignores": ["ground"]})),
        "picky": with(6.0, json!({"collides_with": ["water"]})),
    }))?;
    trial.step(60)?;
    trial.is_at("chooser", [0.0, 0.5], SLOP)?;
    for name in ["ghost", "ignorer", "picky"] {
        trial.moves_at(name, [0.0, -GRAVITY], 0.05)?;
    }
    trial
        .reported("with one body that touches the floor", &["begin"])
        .map(drop)
}
