//! Reloads and snapshots change nothing, and events keep their order.

use std::collections::BTreeMap;

use keel_tests::{Value, json};

use crate::yard::{Yard, with};

const WALKERS: u64 = 40;
const STEPS: u64 = 60;

/// Noisy walkers among walls, with too few rays for them all.
fn bustle() -> Yard {
    let perception = "perception: {settings: {rays_per_step: 40}}";
    let mut yard = Yard::new(&["physics3d", perception, "perception_probe"]);
    let mut random = fastrand::Rng::with_seed(7);
    let place = |random: &mut fastrand::Rng| {
        let position = [random.i32(-12..12), 0, random.i32(-12..12)];
        json!({"transform": {"position": position, "rotation": [0, random.u32(..360), 0]}})
    };
    let mut entities = Vec::new();
    for serial in 0..WALKERS {
        let senses = json!({
            "interval": random.f32() * 0.1, "forget_after": 0.2, "capacity": 4, "lose_range": 12, "touch_range": 1,
            "ignores_allies": random.bool(), "addons": {"smell": 2},
        });
        let walker = json!({
            "senses": senses,
            "perceivable": {"team": format!("team {}", serial % 3), "priority": serial % 2, "points": [[0, 1, 0]]},
            "probe.walker": {"speed": 9, "turn": random.i32(-300..300), "stride": 25},
            "probe.scent": {"strength": 1},
        });
        entities.push(with(place(&mut random), walker));
    }
    entities.extend((0..20).map(|_| with(place(&mut random), json!({"collider3d": {}}))));
    yard.open(entities);
    yard
}

/// Edits that belong before a step.
fn meddle(yard: &mut Yard, step: u64) {
    let entity = (step % WALKERS + 1).to_string();
    match step % 5 {
        0 => drop(yard.call(
            "perception.damage",
            json!({"victim": entity, "source": "3"}),
        )),
        1 => drop(yard.call("perception.noise", json!({"source": entity, "loudness": 4}))),
        2 => yard.set(&entity, "perceivable", json!({"enabled": step > WALKERS})),
        3 => yard.set(&entity, "senses", json!({"fov": 200, "interval": 0.05})),
        _ => drop(yard.call("perception.forget", json!({"entity": entity}))),
    }
}

/// What each step leaves: its hash, its events, the counts, and one agent's percepts.
fn play(mut interrupt: impl FnMut(&mut Yard, u64)) -> Vec<Value> {
    let mut yard = bustle();
    let steps = (0..STEPS).map(|step| {
        meddle(&mut yard, step);
        let mut events = yard.messages();
        interrupt(&mut yard, step);
        yard.step(1);
        events.extend(yard.messages());
        json!([
            yard.hash(),
            events,
            yard.call("perception.status", json!({})),
            yard.percepts("7")
        ])
    });
    steps.collect()
}

#[test]
fn a_reload_at_any_step_changes_nothing() {
    let plain = play(|_, _| {});
    let reloaded = play(|yard, step| {
        yard.reload("perception");
        if step % 20 == 10 {
            yard.reload("world");
        }
    });
    for (step, (plain, reloaded)) in plain.iter().zip(&reloaded).enumerate() {
        assert_eq!(plain, reloaded, "step {step}");
    }
}

#[test]
fn a_snapshot_at_any_step_plays_out_the_same() {
    let plain = play(|_, _| {});
    let rewound = play(|yard, step| {
        yard.call("probe.save", json!({}));
        yard.call("world.despawn", json!({"entity": "1"}));
        yard.set("7", "senses", json!({"sight_range": 1}));
        yard.set("9", "perceivable", json!({"team": "other"}));
        yard.step(2);
        yard.call("probe.restore", json!({}));
        yard.until("the restore", |game| {
            game.call("kernel.status", json!({}))["frame"] == step
        });
        yard.messages();
    });
    for (step, (plain, rewound)) in plain.iter().zip(&rewound).enumerate() {
        assert_eq!(plain, rewound, "step {step}");
    }
}

#[test]
fn each_pair_goes_from_perceived_to_lost_to_forgotten() {
    let (mut last, mut forgotten) = (BTreeMap::new(), 0);
    for step in play(|_, _| {}) {
        for event in step[1].as_array().unwrap() {
            let change = event["change"].as_str().unwrap().to_owned();
            let before = last.insert(
                format!("{} {}", event["agent"], event["percept"]["target"]),
                change.clone(),
            );
            let allowed = match before.as_deref() {
                Some("perceived") => change == "lost",
                Some("lost") => change != "lost",
                _ => change == "perceived",
            };
            assert!(allowed, "{event} follows {before:?}");
            forgotten += u32::from(change == "forgotten");
        }
    }
    assert!(forgotten > 100, "only {forgotten} were forgotten");
}
