//! What is remembered, for how long, and the events on the way.

use keel_tests::json;

use crate::yard::{NOTHING, Yard, assert_near};

#[test]
fn remembers_the_last_known_position_and_then_forgets() {
    let mut yard = Yard::new(&["perception_probe"]);
    yard.guard(json!({"forget_after": 1}));
    yard.target("thief", [1., 0., -5.], json!({}));
    yard.step(5);
    yard.put("thief", [0., 0., 50.]);
    yard.step(29);
    assert_eq!(yard.events(), ["perceived thief", "lost thief"]);
    let account = yard.call("probe.explain", json!({"entity": "guard"}));
    let memory = &account["remembered"][0];
    assert_eq!(
        (&account["sensed"], &memory["senses"]),
        (&json!([]), &json!(["sight"]))
    );
    assert_eq!(memory["position"], json!([1.0, 0.0, -5.0]));
    assert_near(&memory["age"], 0.5);
    assert!(
        yard.call("probe.explain", json!({"entity": "thief"}))
            .is_null()
    );
    yard.step(30);
    assert_eq!(yard.events(), NOTHING);
    yard.step(1);
    assert_eq!(yard.events(), ["forgotten thief"]);
    assert!(yard.percepts("guard").is_empty());
}

#[test]
fn sensing_it_again_ends_the_memory_and_a_despawn_begins_one() {
    let mut yard = Yard::new(&[]);
    yard.guard(json!({"forget_after": 0.5}));
    let thief = yard.target("thief", [0.; 3], json!({}));
    for z in [-5., 5., -5.] {
        yard.put("thief", [0., 0., z]);
        yard.step(20);
    }
    assert_eq!(
        yard.events(),
        ["perceived thief", "lost thief", "perceived thief"]
    );
    yard.call("world.despawn", json!({"entity": "thief"}));
    yard.step(1);
    assert_eq!(yard.events(), ["lost ?"]);
    yard.call(
        "perception.forget",
        json!({"entity": "guard", "target": thief}),
    );
    yard.step(1);
    assert_eq!(yard.events(), ["forgotten ?"]);
}

#[test]
fn one_target_sensed_two_ways_is_one_percept() {
    let mut yard = Yard::new(&[]);
    yard.guard(json!({"forget_heard_after": 0.1}));
    yard.target("seen", [0., 0., -5.], json!({}));
    yard.target("heard", [0., 0., 5.], json!({}));
    for source in ["heard", "seen"] {
        yard.call("perception.noise", json!({"source": source}));
    }
    assert_eq!(yard.sensed(), ["seen", "heard"]);
    assert_eq!(
        yard.percepts("guard")[0]["senses"],
        json!(["sight", "hearing"])
    );
    yard.events();
    yard.set("guard", "senses", json!({"sight": false}));
    yard.step(10);
    assert_eq!(
        yard.events(),
        ["lost seen", "lost heard", "forgotten heard"]
    );
}

#[test]
fn stays_with_its_target_until_a_more_important_one_comes() {
    let mut yard = Yard::new(&[]);
    yard.guard(json!({"capacity": 2}));
    yard.target("first", [0., 0., -8.], json!({}));
    yard.step(1);
    yard.target("nearer", [0., 0., -2.], json!({}));
    yard.target("third", [0., 0., -3.], json!({}));
    assert_eq!(yard.sensed(), ["first", "nearer"]);
    yard.events();
    yard.target("boss", [0., 0., -9.], json!({"priority": 1}));
    assert_eq!(yard.sensed(), ["boss", "nearer"]);
    assert_eq!(
        yard.events(),
        ["perceived boss", "lost first", "forgotten first"]
    );
}

#[test]
fn senses_run_only_in_play_and_a_new_scene_knows_nothing() {
    let mut yard = Yard::new(&[]);
    let agent = json!({"transform": {}, "senses": {"interval": 0}});
    let scene = [
        agent,
        json!({"transform": {"position": [0, 0, -1]}, "perceivable": {}}),
    ];
    yard.open(scene.clone());
    for (mode, known) in [("play", 1), ("simulate", 0), ("play", 1)] {
        yard.call("world.mode", json!({"mode": mode}));
        yard.step(1);
        assert_eq!(yard.percepts("1").len(), known, "{mode}");
    }
    yard.open(scene);
    assert!(yard.percepts("1").is_empty());
}
