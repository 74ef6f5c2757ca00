//! Perception in behavior trees, blackboards and scripts.

use keel_tests::{Value, json};

use crate::yard::Yard;

const GUARD: &str = "
format: 1
blackboard:
  enemy: {type: entity}
  spot: {type: vector}
  sensed: false
  aware: false
root:
  type: selector
  children:
    - type: wait
      name: flinch
      params: {seconds: 9}
      conditions: [{type: perceives, params: {sense: damage}, aborts: both}]
    - type: sequence
      conditions: [{type: sees, params: {type: player}, aborts: both}]
      children:
        - {type: make_noise, params: {type: alarm}}
        - {type: wait, name: chase, params: {seconds: 9}}
    - type: wait
      name: listen
      params: {seconds: 9}
      conditions: [{type: hears, aborts: both}]
    - type: sequence
      conditions: [{type: remembers, aborts: both}]
      children:
        - {type: wait, name: search, params: {seconds: 0.5}}
        - {type: forget}
    - {type: wait, name: patrol, params: {seconds: 9}}
";

const WATCHER: &str = "
format: 1
blackboard:
  enemy: {type: entity}
  spot: {type: vector}
  loot: {type: entity}
root:
  type: sequence
  services: [{type: track_percept, interval: 0, params: {type: player, store: enemy, store_position: spot}}]
  children:
    - {type: recall, params: {type: gold, store: loot}}
    - type: wait
      name: covet
      params: {seconds: 9}
      conditions: [{type: sees, params: {target: $loot}, aborts: self}]
";

fn guarded(tree: &str, senses: Value) -> Yard {
    let mut yard = Yard::new(&["behavior", "perception_probe"]);
    yard.project.write("guard.btree", tree);
    yard.guard(senses);
    yard.set("guard", "behavior", json!({"tree": "guard.btree"}));
    yard.until("the tree", |game| {
        game.call("world.status", json!({})) == json!([])
    });
    yard
}

fn account(yard: &mut Yard) -> Value {
    yard.call(
        "probe.explain",
        json!({"entity": "guard", "module": "behavior"}),
    )
}

fn doing(yard: &mut Yard, steps: u64) -> Value {
    yard.step(steps);
    let branch = account(yard)["branch"].take();
    branch
        .as_array()
        .and_then(|names| names.last().cloned())
        .unwrap_or_default()
}

#[test]
fn a_guard_needs_no_code() {
    let mut yard = guarded(GUARD, json!({}));
    yard.target("rat", [0., 0., 3.], json!({}));
    yard.target("thief", [0., 0., 5.], json!({"types": ["player"]}));
    yard.spawn_entity(
        "captain",
        json!({"transform": {}, "senses": {"interval": 0, "hearing_types": ["alarm"]}}),
    );
    assert_eq!(doing(&mut yard, 1), "patrol");
    yard.call("perception.noise", json!({"source": "rat"}));
    assert_eq!(doing(&mut yard, 1), "listen");
    assert_eq!(doing(&mut yard, 1), "search");
    assert_eq!(doing(&mut yard, 40), "patrol");
    yard.put("thief", [0., 0., -5.]);
    assert_eq!(doing(&mut yard, 1), "chase", "in the step in which it sees");
    yard.step(1);
    assert!(
        yard.percepts("captain")
            .iter()
            .any(|percept| percept["type"] == "alarm")
    );
    yard.call("perception.damage", json!({"victim": "guard"}));
    assert_eq!(doing(&mut yard, 1), "flinch");
}

#[test]
fn the_keys_follow_the_most_important_target() {
    let keys = json!({"target_key": "enemy", "position_key": "spot", "sensed_key": "sensed", "aware_key": "aware"});
    let mut yard = guarded(GUARD, keys);
    let thief = yard.target("thief", [0., 0., -5.], json!({"types": ["player"]}));
    let keys = |yard: &mut Yard, steps| {
        yard.step(steps);
        let board = account(yard)["blackboard"].take();
        json!([
            board["enemy"] == *thief,
            board["spot"][2],
            board["sensed"],
            board["aware"]
        ])
    };
    assert_eq!(keys(&mut yard, 1), json!([true, -5.0, true, true]));
    yard.put("thief", [0., 0., 5.]);
    assert_eq!(keys(&mut yard, 1), json!([true, -5.0, false, true]));
    assert_eq!(keys(&mut yard, 40), json!([false, -5.0, false, false]));
    yard.put("thief", [0., 0., -3.]);
    assert_eq!(keys(&mut yard, 1), json!([true, -3.0, true, true]));
    yard.set("guard", "senses", json!({"enabled": false}));
    assert_eq!(keys(&mut yard, 1), json!([false, -3.0, false, false]));
}

#[test]
fn nodes_store_the_targets_of_a_type() {
    let mut yard = guarded(WATCHER, json!({}));
    let gold = yard.target("gold", [0., 0., -9.], json!({"types": ["gold"]}));
    let thief = yard.target("thief", [0., 0., -5.], json!({"types": ["player"]}));
    assert_eq!(doing(&mut yard, 1), "covet");
    yard.put("thief", [0., 0., -4.]);
    yard.step(2);
    let board = account(&mut yard)["blackboard"].take();
    assert_eq!(
        board,
        json!({"enemy": thief, "spot": [0.0, 0.0, -4.0], "loot": gold})
    );
    yard.put("gold", [0., 0., 9.]);
    assert_ne!(doing(&mut yard, 1), "covet");
}

#[test]
fn scripts_make_noises_and_hear_of_each_change() {
    let mut yard = Yard::new(&["scripting", "perception_probe"]);
    yard.guard(json!({"forget_after": 0.1}));
    yard.set("guard", "script.Diarist", json!({}));
    yard.target("thief", [0., 0., 5.], json!({}));
    yard.set("thief", "script.Diarist", json!({"coughs": true}));
    yard.step(20);
    let expected = [
        "perceived by hearing, knowing 1",
        "lost by hearing, knowing 1",
        "forgotten by hearing, knowing 0",
    ];
    assert_eq!(
        yard.get("guard", "script.Diarist")["entries"],
        json!(expected)
    );
}

#[test]
fn a_missing_target_does_not_stand_for_any() {
    for target in ["$enemy", "ghost"] {
        let tree = GUARD.replace("{type: player}", &format!("{{target: {target}}}"));
        let tree = tree.replace("type: remembers,", "type: hears,");
        let mut yard = guarded(&tree, json!({}));
        yard.target("rat", [0., 0., -3.], json!({}));
        assert_eq!(yard.sensed(), ["rat"]);
        assert_eq!(doing(&mut yard, 1), "patrol", "{target}");
    }
}

#[test]
fn a_tree_that_asks_an_agent_without_senses_says_so() {
    let mut yard = guarded(GUARD, json!({}));
    yard.set("guard", "senses", json!({"enabled": false}));
    assert_eq!(doing(&mut yard, 1), "patrol");
    assert_eq!(account(&mut yard)["nodes"][1]["error"], Value::Null);
    yard.spawn_entity("dummy", json!({"behavior": {"tree": "guard.btree"}}));
    yard.step(1);
    yard.await_log("has no `senses`");
}
