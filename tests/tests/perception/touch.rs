//! Touch and damage.

use keel_tests::json;

use crate::yard::{NOTHING, Yard, assert_near};

#[test]
fn feels_a_contact_for_as_long_as_it_lasts() {
    for dimension in ["2d", "3d"] {
        let mut yard = Yard::new(&[&format!("physics{dimension}")]);
        let (body, collider) = (format!("body{dimension}"), format!("collider{dimension}"));
        yard.guard(json!({"sight": false, "flat": dimension == "2d"}));
        yard.set("guard", &collider, json!({}));
        yard.target("cat", [0., 1.05, 0.], json!({}));
        yard.set("cat", &collider, json!({}));
        yard.set("cat", &body, json!({}));
        yard.step(120);
        assert_eq!(yard.events(), ["perceived cat"]);
        assert_eq!(yard.percepts("guard")[0]["senses"], json!(["touch"]));
        yard.put("cat", [5., 0., 0.]);
        yard.step(3);
        assert_eq!(yard.events(), ["lost cat"]);
    }
}

#[test]
fn feels_a_bump_that_ends_between_turns() {
    let mut yard = Yard::new(&["physics3d"]);
    yard.guard(json!({"sight": false, "interval": 1}));
    yard.set("guard", "collider3d", json!({}));
    yard.target("ball", [0., 1.2, 0.], json!({}));
    yard.set(
        "ball",
        "collider3d",
        json!({"shape": "sphere", "restitution": 1}),
    );
    yard.set("ball", "body3d", json!({"velocity": [0, -8, 0]}));
    yard.step(61);
    assert!(yard.position("ball")[1] > 2.0);
    assert_eq!(yard.events(), ["perceived ball"]);
}

#[test]
fn feels_what_is_near_without_physics() {
    let mut yard = Yard::new(&[]);
    yard.guard(json!({"touch_range": 1, "eye": [0, 1.7, 0]}));
    yard.target("thief", [0., 0., 1.1], json!({}));
    assert_eq!(yard.sensed(), NOTHING);
    yard.put("thief", [0., 0., 0.9]);
    assert_eq!(yard.sensed(), ["thief"]);
    yard.set("guard", "senses", json!({"touch": false}));
    assert_eq!(yard.sensed(), NOTHING);
}

#[test]
fn damage_adds_up_and_turns_attention_to_its_source() {
    let mut yard = Yard::new(&[]);
    yard.guard(json!({"teams": ["blue"]}));
    yard.target("decoy", [0., 0., -2.], json!({"team": "blue"}));
    yard.target("sniper", [0., 0., 300.], json!({"team": "red"}));
    assert_eq!(yard.sensed(), ["decoy"]);
    for amount in [10, 5] {
        yard.call(
            "perception.damage",
            json!({"victim": "guard", "source": "sniper", "amount": amount}),
        );
    }
    assert_eq!(yard.sensed(), ["sniper", "decoy"]);
    let hurt = &yard.percepts("guard")[0];
    assert_eq!(hurt["senses"], json!(["damage"]));
    assert_near(&hurt["strength"], 15.0);
    assert_near(&hurt["position"][2], 300.0);
    yard.set("guard", "senses", json!({"damage": false}));
    yard.call("perception.damage", json!({"victim": "guard"}));
    assert_eq!(yard.sensed(), ["decoy"]);
}
