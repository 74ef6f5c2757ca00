//! Reloads, rewinds, and taking over in the middle of a game.

use serde_json::{Value, json};

use super::space::{GRAVITY, SLOP, ball, cube, floor, solid};
use crate::conformance::case::{Case, Outcome, cases, ensure};
use crate::conformance::trial::Trial;

pub const CASES: &[Case] = cases![
    a_reload_changes_no_hash_and_no_contact,
    a_restored_snapshot_plays_the_same,
    it_takes_over_from_the_world_alone,
    it_takes_over_from_the_standard_module_and_hands_back,
];

/// Things that are still landing on each other after two seconds.
fn heap() -> Value {
    let mut scene = json!({"floor": floor()});
    for at in 0..12 {
        let position = [f64::from(at % 3) * 0.7, 0.6 + f64::from(at) * 1.3];
        let collider =
            json!({"shape": if at % 2 == 0 { "box" } else { "sphere" }, "restitution": 0.3});
        scene[format!("thing{at}")] = solid(position, json!({}), collider);
    }
    scene
}

/// The hash and the contact messages at every 20th step, with something done before each stretch.
fn play(trial: &mut Trial, before: fn(&mut Trial) -> Outcome) -> Outcome<Vec<[Value; 2]>> {
    let stretch = |_| {
        before(trial)?;
        trial.step(20)?;
        Ok([trial.hash()?, json!(trial.contacts()?)])
    };
    (0..5).map(stretch).collect()
}

fn same(how: &str, expected: &[[Value; 2]], found: &[[Value; 2]]) -> Outcome {
    for (at, (expected, found)) in expected.iter().zip(found).enumerate() {
        let steps = 20 * (at + 1);
        ensure!(
            expected[0] == found[0],
            "{how}, the hash differs within {steps} steps"
        );
        ensure!(
            expected[1] == found[1],
            "{how}, the contact messages differ within {steps} steps"
        );
    }
    Ok(())
}

fn a_reload_changes_no_hash_and_no_contact(trial: &mut Trial) -> Outcome {
    let mut afresh = |before| {
        trial.restart()?;
        trial.space(heap())?;
        play(trial, before)
    };
    let (plain, reloaded) = (afresh(|_| Ok(()))?, afresh(Trial::reload)?);
    same("in a second process, with reloads", &plain, &reloaded)
}

fn a_restored_snapshot_plays_the_same(trial: &mut Trial) -> Outcome {
    trial.space(heap())?;
    trial.step(45)?;
    trial.contacts()?;
    let snapshot = json!({"snapshot": trial.call("snapshot.take", json!({}))?["snapshot"]});
    let touching = trial.touching.clone();
    let first = play(trial, |_| Ok(()))?;
    trial.call("snapshot.restore", snapshot.clone())?;
    trial.touching = touching;
    let second = play(trial, |_| Ok(()))?;
    trial.call("snapshot.drop", snapshot)?;
    same("after a snapshot is restored", &first, &second)
}

/// Half a second passes before each of the two changes, and after the last.
fn fall_through(trial: &mut Trial, changes: [fn(&mut Trial) -> Outcome; 2]) -> Outcome {
    let thrown = ball([2.0, 20.0], json!({"velocity": [2, 0, 0]}));
    trial.space(
        json!({"floor": floor(), "resting": cube([0.0, 0.5], json!({})), "thrown": thrown}),
    )?;
    for change in changes {
        trial.step(30)?;
        change(trial)?;
        trial.has_top(0.0, Some(1.0))?;
    }
    trial.step(30)?;
    trial.is_at("thrown", [5.0, 20.0 - GRAVITY * 1.125], 0.15)?;
    trial.moves_at("thrown", [2.0, -GRAVITY * 1.5], 0.05)?;
    trial.is_at("resting", [0.0, 0.5], SLOP)?;
    trial.contacts()?;
    let open = trial.touching.len();
    ensure!(
        open == 1,
        "{open} contacts have begun and not ended, and one box is on the floor"
    );
    Ok(())
}

fn it_takes_over_from_the_world_alone(trial: &mut Trial) -> Outcome {
    fall_through(trial, [Trial::forget; 2])
}

fn it_takes_over_from_the_standard_module_and_hands_back(trial: &mut Trial) -> Outcome {
    trial.run_standard()?;
    fall_through(
        trial,
        [|trial| trial.run_candidate(json!({})), Trial::run_standard],
    )
}
