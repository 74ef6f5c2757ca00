//! The standard nodes that touch the world.

use keel_tests::{Value, json};

use crate::{Yard, assert_mentions};

fn assert_faces(yard: &mut Yard, entity: &str, degrees: [f64; 3]) {
    yard.call(
        "world.spawn",
        json!({"name": "model", "components": {"transform": {"rotation": degrees}}}),
    );
    yard.call("world.spawn", json!({"name": "model nose", "parent": "model", "components": {"transform": {"position": [1, 2, -3]}}}));
    yard.call("world.spawn", json!({"name": "nose", "parent": entity, "components": {"transform": {"position": [1, 2, -3]}}}));
    let [found, expected] = ["nose", "model nose"]
        .map(|nose| yard.call("world.placement", json!({"entity": nose}))["position"].take());
    let is_near = (0..3).all(|axis| {
        (found[axis].as_f64().unwrap() - expected[axis].as_f64().unwrap()).abs() < 1e-3
    });
    assert!(is_near, "{found} is not {expected}");
    ["nose", "model"]
        .iter()
        .for_each(|name| _ = yard.call("world.despawn", json!({"entity": name})));
}

#[test]
fn look_at_turns_at_its_speed_and_fails_without_a_target() {
    let mut yard = Yard::guard(
        "blackboard: {foe: {type: entity}, how: yaw}\nroot: {type: look_at, params: {target: $foe, speed: 91, turn: $how}}",
    );
    assert_eq!(yard.run(1), "1 start look_at, 1 failure look_at");
    yard.call(
        "world.spawn",
        json!({"name": "cart", "components": {"transform": {"rotation": [0, 0, 0]}}}),
    );
    yard.call("world.update", json!({"entity": "guard", "parent": "cart"}));
    yard.spawn_entity("thief", json!({"transform": {"position": [-5, 5, 0]}}));
    yard.write_key("guard", "foe", "thief");
    assert_eq!(yard.run(60), "2 start look_at, 61 success look_at");
    assert_faces(&mut yard, "guard", [0.0, 90.0, 0.0]);
    yard.set("cart", "transform", json!({"rotation": [10, 40, 0]}));
    for (how, degrees) in [("free", [45.0, 90.0, 0.0]), ("flat", [0.0, 0.0, 135.0])] {
        yard.write_key("guard", "how", how);
        yard.run(130);
        assert_faces(&mut yard, "guard", degrees);
    }
    yard.call("world.despawn", json!({"entity": "thief"}));
    assert_mentions(&yard.run(1), &["failure look_at"]);
    assert!(!yard.game.finish().contains("ERROR"));
}

#[test]
fn a_guard_needs_no_code() {
    let mut yard = Yard::with_files(&[(
        "guard.btree",
        "blackboard: {range: 0.0, spot: [0, 0, 0]}
root:
  type: selector
  services: [{type: track, params: {target: thief, distance: range, position: spot}, interval: 0}]
  children:
    - type: sequence
      conditions: [{type: near, params: {target: thief, distance: 5}, aborts: both}]
      children:
        - {type: send_message, params: {name: halt, to: thief, value: {range: $range}}}
        - {type: run_command, params: {command: world.update, params: {entity: $self, tags: [alert]}}}
        - {type: log, params: {message: [thief at, $spot]}}
        - {type: play_animation, params: {clip: shout}}
        - {type: idle, name: watch}
    - {type: idle, name: doze}",
    )]);
    yard.enlist("guard", json!({"tree": "guard.btree"}));
    yard.set("guard", "animator", json!({}));
    yard.spawn_entity("thief", json!({"transform": {"position": [9, 0, 0]}}));
    yard.call("bus.watch", json!({"topic": "script.message"}));
    assert_eq!(yard.run(2), "1 start doze");
    yard.set("thief", "transform", json!({"position": [3, 0, 0]}));
    assert!(yard.run(2).ends_with("3 start watch"));
    let sent = yard.call("bus.take", json!({"topic": "script.message"}));
    assert_eq!(
        sent,
        json!([{"from": "1", "to": "2", "name": "halt", "value": {"range": 3.0}}])
    );
    assert_eq!(
        yard.call("world.list", json!({"tag": "alert"}))[0]["name"],
        "guard"
    );
    assert_eq!(yard.get("guard", "animator")["clip"], "shout");
    yard.await_log("agent 1: thief at [3.0, 0.0, 0.0]");
}

#[test]
fn play_animation_waits_until_the_clips_clock_stops() {
    let mut yard =
        Yard::guard("root: {type: play_animation, name: wave, params: {clip: wave, wait: true}}");
    yard.set("guard", "animator", json!({"time": 3}));
    assert_eq!(yard.run(1), "1 start wave");
    assert_eq!(
        (
            yard.get("guard", "animator")["time"].take(),
            yard.get("guard", "animator")["looping"].take()
        ),
        (json!(0.0), json!(false))
    );
    yard.set("guard", "animator", json!({"time": 0.5}));
    assert_eq!(yard.run(2), "3 success wave");
}

#[test]
fn a_nodes_error_is_logged_once_with_its_line_and_is_a_failure() {
    let mut yard = Yard::guard(
        "format: 1\nroot: {type: run_command, name: oops, params: {command: world.dance}}",
    );
    assert_eq!(
        yard.run(2),
        "1 start oops, 1 failure oops, 2 start oops, 2 failure oops"
    );
    let log = yard.game.finish();
    assert_mentions(
        &log,
        &["guard.btree:2: `oops`: unknown command `world.dance`"],
    );
    assert_eq!(log.matches("world.dance").count(), 1);
}

#[test]
fn an_agent_may_despawn_itself_and_settle_in_its_own_tick() {
    let mut yard = Yard::guard(
        "root:
  type: sequence
  children:
    - {type: run_command, params: {command: world.despawn, params: {entity: $self}}}
    - {type: run_command, params: {command: kernel.settle}}
    - {type: idle}",
    );
    assert!(yard.run(2).ends_with("1 start idle, 1 abort idle"));
    assert_eq!(yard.call("world.list", json!({})), Value::Array(Vec::new()));
}
