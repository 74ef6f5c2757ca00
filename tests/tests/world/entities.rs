//! Names, tags, parents, placements and random streams.

use keel_tests::{Project, json};

use crate::stage::{BARE, PROBED, Stage, items, says};

const FAMILY: &str = "
entities:
- {name: hand, parent: arm, tags: [limb, tip], components: {transform: {position: [1, 0, 0]}}}
- {name: arm, parent: body, tags: limb}
- name: body
  components: {transform: {position: [0, 5, 0], rotation: [0, 90, 0], scale: [2, 2, 2]}}
- {name: rock}
";

#[track_caller]
fn assert_placed(stage: &mut Stage, entity: &str, expected: [f64; 3]) {
    let placement = stage.call("world.placement", json!({"entity": entity}));
    for (found, expected) in items(&placement["position"]).iter().zip(expected) {
        assert!(
            (found.as_f64().unwrap() - expected).abs() < 1e-5,
            "{placement}"
        );
    }
}

#[test]
fn a_placement_follows_the_parents_and_is_saved() {
    let mut s = Stage::opened(BARE, &[("family.yaml", FAMILY)]);
    assert_placed(&mut s, "arm", [0.0, 5.0, 0.0]);
    assert_placed(&mut s, "hand", [0.0, 5.0, -2.0]);
    s.round_trip();
    s.reload("world");
    assert_placed(&mut s, "hand", [0.0, 5.0, -2.0]);
    s.call("world.update", json!({"entity": "arm", "parent": ""}));
    assert_placed(&mut s, "hand", [1.0, 0.0, 0.0]);
}

#[test]
fn descendants_go_with_their_ancestor() {
    let mut s = Stage::opened(BARE, &[("family.yaml", FAMILY)]);
    s.despawn("body");
    assert_eq!(s.names(), "rock");
    assert_eq!(s.call("world.list", json!({"tag": "limb"})), json!([]));
}

#[test]
fn a_parent_cycle_is_refused() {
    let mut s = Stage::opened(BARE, &[("family.yaml", FAMILY)]);
    let hash = s.hash();
    for parent in ["hand", "body"] {
        let params = json!({"entity": "body", "name": "new", "parent": parent});
        says(
            s.refusal("world.update", params),
            &["parent cycle", "(body)"],
        );
    }
    assert_eq!(s.hash(), hash);
}

#[test]
fn entities_are_found_by_name_tag_and_component() {
    let mut s = Stage::opened(BARE, &[("family.yaml", FAMILY)]);
    s.call(
        "world.update",
        json!({"entity": "rock", "name": "stone", "tags": "tip"}),
    );
    let tips = json!([{"id": "1", "name": "hand"}, {"id": "4", "name": "stone"}]);
    assert_eq!(s.call("world.list", json!({"tag": "tip"})), tips);
    let both = json!({"tag": "limb", "with": "transform"});
    assert_eq!(s.call("world.list", both), json!([tips[0]]));
    says(
        s.refusal("world.get", json!({"entity": "stonr"})),
        &["did you mean `stone`"],
    );
    says(
        s.refusal("world.list", json!({"with": "transfrom"})),
        &["did you mean `transform`"],
    );
    s.spawn_entity("stone", json!({}));
    says(
        s.refusal("world.get", json!({"entity": "stone"})),
        &["several", "4, 5"],
    );
}

#[test]
fn equal_worlds_hash_alike_however_they_came_about() {
    let mut s = Stage::new(BARE, &[]);
    s.load("entities: [{id: 2, name: b, components: {transform: {}, light: {}}}, {id: 1}]");
    let hash = s.hash();
    s.relaunch();
    s.spawn_entity("", json!({}));
    s.spawn_entity("b", json!({"light": {}, "camera": {}}));
    s.set("b", "transform", json!({"scale": [1, 1, 1]}));
    s.remove("b", "camera");
    assert_eq!(s.hash(), hash);
    s.set("b", "transform", json!({"scale": [1, 2, 1]}));
    assert_ne!(s.hash(), hash);
}

#[test]
fn a_random_stream_depends_on_the_seed_its_name_and_its_own_use() {
    let project = Project::with_modules(PROBED);
    let rolls = |seed: &str, streams: &[&str]| -> Vec<_> {
        let mut game = project.launch_with(&["keel.yaml", "--seed", seed]);
        let roll = |name| game.call("play.edit", json!({"act": format!("roll {name}")}));
        streams.iter().map(roll).collect()
    };
    let (alone, mixed) = (
        rolls("1", &["loot", "loot"]),
        rolls("1", &["loot", "ai", "loot"]),
    );
    assert_eq!(alone, [mixed[0].clone(), mixed[2].clone()]);
    assert_ne!(alone[0], alone[1]);
    assert_ne!(mixed[0], mixed[1]);
    assert_ne!(alone[0], rolls("2", &["loot"])[0]);
}

#[test]
fn a_random_stream_survives_a_reload_and_goes_back_with_a_rewind() {
    let mut s = Stage::new(PROBED, &[]);
    s.act("roll loot");
    let snapshot = s.snapshot();
    let second = s.act("roll loot");
    s.rewind(&snapshot, false);
    s.reload("world");
    assert_eq!(s.act("roll loot"), second);
}
