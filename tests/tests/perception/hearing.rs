//! Noises.

use keel_tests::{Value, json};

use crate::yard::{NOTHING, Yard, assert_near, assert_says};

/// How loud the guard finds a noise, if it hears it.
fn heard(yard: &mut Yard, noise: Value) -> Option<f64> {
    yard.call("perception.noise", noise);
    yard.step(1);
    let first = yard
        .percepts("guard")
        .into_iter()
        .find(|percept| percept["sensed"] == true)?;
    assert_eq!(first["senses"], json!(["hearing"]));
    Some((first["strength"].as_f64()? * 1000.0).round() / 1000.0)
}

#[test]
fn loudness_falls_with_distance() {
    let mut yard = Yard::new(&[]);
    yard.guard(json!({}));
    for (distance, loudness, range, expected) in [
        (4.0, 1.0, 0.0, Some(0.6)),
        (9.4, 1.0, 0.0, Some(0.06)),
        (9.6, 1.0, 0.0, None),
        (9.6, 5.0, 0.0, Some(0.2)),
        (4.0, 1.0, 5.0, Some(0.2)),
        (6.0, 1.0, 5.0, None),
        (10.0, 1.0, 100.0, Some(0.9)),
        (11.0, 1.0, 100.0, None),
        (0.0, 0.0, 0.0, None),
    ] {
        let noise = json!({"position": [0, 0, distance], "loudness": loudness, "range": range});
        assert_eq!(heard(&mut yard, noise.clone()), expected, "{noise}");
    }
}

#[test]
fn a_wall_muffles_in_both_dimensions() {
    for (flat, collider) in [(false, "collider3d"), (true, "collider2d")] {
        let mut yard = Yard::new(&["physics2d", "physics3d"]);
        yard.guard(json!({"flat": flat}));
        let thief = json!({"transform": {"position": [-5, 0, 0]}, "perceivable": {}, collider: {}});
        yard.spawn_entity("thief", thief);
        let noise = || json!({"source": "thief"});
        assert_eq!(heard(&mut yard, noise()), Some(0.5));
        yard.spawn_entity(
            "wall",
            json!({"transform": {"position": [-2, 0, 0]}, collider: {}}),
        );
        assert_eq!(heard(&mut yard, noise()), Some(0.25));
        yard.set("guard", "senses", json!({"muffling": 0.95}));
        assert_eq!(heard(&mut yard, noise()), None);
        yard.set("guard", "senses", json!({"muffling": 0}));
        let rays = yard.tally("rays");
        assert_eq!(heard(&mut yard, noise()), Some(0.5));
        assert_eq!(yard.tally("rays"), rays);
    }
}

#[test]
fn filters_noises_by_source_and_type() {
    let mut yard = Yard::new(&[]);
    yard.guard(json!({"ignores_allies": true}));
    yard.set("guard", "perceivable", json!({"team": "red"}));
    yard.target("friend", [0., 0., 1.], json!({"team": "red"}));
    yard.target("ghost", [0., 0., 1.], json!({"detectable": false}));
    yard.target("thief", [0., 0., 1.], json!({"types": ["player"]}));
    for (source, audible) in [
        ("guard", false),
        ("friend", false),
        ("ghost", false),
        ("thief", true),
    ] {
        assert_eq!(
            heard(&mut yard, json!({"source": source})).is_some(),
            audible,
            "{source}"
        );
    }
    yard.set(
        "guard",
        "senses",
        json!({"hearing_types": ["player", "shot"]}),
    );
    for (kind, audible) in [("", true), ("wind", false), ("shot", true)] {
        assert_eq!(
            heard(&mut yard, json!({"source": "thief", "type": kind})).is_some(),
            audible,
            "{kind}"
        );
    }
    assert_eq!(yard.percepts("guard")[0]["type"], "shot");
}

#[test]
fn a_noise_waits_for_the_turn_and_is_heard_once() {
    let mut yard = Yard::new(&[]);
    yard.guard(json!({"interval": 0.5}));
    yard.target("thief", [0., 0., 2.], json!({}));
    yard.step(1);
    yard.call("perception.noise", json!({"source": "thief"}));
    yard.put("thief", [0., 0., 50.]);
    yard.step(29);
    assert_eq!(yard.events(), NOTHING);
    assert_eq!(yard.sensed(), ["thief"]);
    assert_near(&yard.percepts("guard")[0]["position"][2], 2.0);
    yard.step(30);
    assert_eq!(yard.events(), ["perceived thief", "lost thief"]);
}

#[test]
fn a_shot_is_heard_among_thousands_of_footsteps() {
    let mut yard = Yard::new(&["perception_probe"]);
    let walker = json!({"transform": {"position": [1, 0, 1]}, "probe.walker": {"stride": 1}});
    yard.open(vec![walker; 3000]);
    yard.guard(json!({"capacity": 4}));
    yard.target("sniper", [3., 0., 3.], json!({}));
    yard.step(2);
    yard.call(
        "perception.noise",
        json!({"source": "sniper", "loudness": 10}),
    );
    let sensed = yard.sensed();
    assert_eq!(
        (sensed.len(), sensed.contains(&"sniper".to_owned())),
        (4, true)
    );
}

#[test]
fn a_bad_noise_is_refused() {
    let mut yard = Yard::new(&["perception_probe"]);
    for (noise, cause) in [
        (json!({}), "give a `source` or a `position`"),
        (json!({"source": "nobody"}), "nobody"),
        (json!({"position": [0, 0, 0], "loudness": -1}), "loudness"),
    ] {
        assert_says(&yard.refusal("perception.noise", noise), cause);
    }
    assert_says(
        &yard.refusal("probe.shout", json!({})),
        "only a step or an edit command may make a noise",
    );
}
