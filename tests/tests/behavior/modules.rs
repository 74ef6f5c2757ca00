//! Reloads, snapshots, and the coming and going of the modules that supply nodes.

use keel_tests::{Value, json};

use crate::{MODULES, Yard, assert_mentions, text};

const WORK: &str =
    "blackboard: {coins: 0}\nroot: {type: probe.act, name: work, params: {id: work}}";

#[test]
fn reloading_either_module_carries_a_running_action_on() {
    let mut yard = Yard::guard(WORK);
    for module in ["behavior_probe", "behavior", "world", "assets"] {
        yard.step(1);
        yard.reload(module);
    }
    assert_eq!(yard.run(1), "1 start work");
    assert_eq!(yard.heard().last().unwrap(), "1 work tick5");
}

#[test]
fn agents_wait_with_a_reason_while_a_module_is_gone() {
    let mut yard = Yard::guard(WORK);
    yard.write_key("guard", "coins", 4);
    yard.run(1);
    yard.configure(&MODULES[..3]);
    assert_eq!(yard.run(5), "2 abort work");
    assert_mentions(
        text(&yard.agent("guard")["waiting"]),
        &["guard.btree:2", "`probe.act`"],
    );
    assert_mentions(&yard.await_log("probe.act"), &["Its agents wait"]);
    yard.reload("behavior");
    yard.configure(&MODULES);
    assert_eq!(yard.run(1), "7 start work");
    assert_eq!(
        (
            yard.key("guard", "coins"),
            yard.agent("guard")["waiting"].take()
        ),
        (json!(4), Value::Null)
    );
}

#[test]
fn a_panic_in_a_node_parks_its_module_and_not_the_trees() {
    let mut yard = Yard::guard(
        "blackboard: {bad: false}\nroot: {type: probe.act, name: work, params: {panics: $bad}}",
    );
    yard.run(70);
    yard.write_key("guard", "bad", true);
    assert_eq!(yard.run(3), "71 failure work");
    assert_eq!(
        (
            yard.module("behavior_probe")["state"].take(),
            yard.module("behavior")["state"].take()
        ),
        (json!("failed"), json!("running"))
    );
    yard.write_key("guard", "bad", false);
    yard.reload("behavior_probe");
    assert_eq!(yard.run(1), "74 start work");
}

#[test]
fn a_host_may_bring_change_and_drop_a_type_in_play() {
    let mut yard = Yard::guard("root: {type: probe.late}");
    assert_eq!(yard.run(2), "");
    yard.await_log("guard.btree:1: type: unknown node type `probe.late`");
    yard.call("probe.set", json!({"late": 1}));
    assert_eq!(yard.run(2), "3 start probe.late");
    let snapshot = yard.call("snapshot.take", json!({}))["snapshot"].take();
    yard.call("probe.set", json!({"late": 2}));
    assert_eq!(yard.run(1), "");
    assert_eq!(
        yard.heard(),
        ["1 late Start1", "1 late Tick2", "1 late Tick3"],
        "its state follows its schema"
    );
    yard.call("probe.set", json!({"late": 0}));
    assert_eq!(yard.run(1), "6 abort probe.late");
    yard.call("snapshot.restore", json!({"snapshot": snapshot}));
    assert_eq!(
        (yard.run(1), yard.heard()),
        (String::new(), vec!["1 late Tick3".to_owned()])
    );
}

const WANDER: &str = "\
blackboard: {turns: {default: 0, shared: true}}
root:
  type: random_selector
  services: [{type: add, params: {key: turns, value: 1}, interval: 0.1}]
  children:
    - {type: timeout, params: {seconds: 0.1}, child: {type: probe.drift, params: {by: [1, 0, 0]}}}
    - {type: wait, params: {seconds: 0.1, deviation: 0.1}}
    - type: cooldown
      params: {seconds: 0.2}
      child: {type: timeout, params: {seconds: 0.05}, child: {type: probe.drift, params: {by: [0, 1, 0]}}}
    - type: run_command
      params: {command: world.set, params: {entity: $self, component: transform, fields: {scale: [$turns, 1, 1]}}}
";

fn wanderers() -> Yard {
    let mut yard = Yard::with_files(&[("wander.btree", WANDER)]);
    for at in 0..8 {
        let behavior =
            json!({"tree": "wander.btree", "team": "all", "interval": f64::from(at % 3) / 60.0});
        yard.spawn_entity(
            &format!("agent{at}"),
            json!({"transform": {}, "behavior": behavior}),
        );
    }
    yard
}

#[test]
fn no_reload_rewind_or_trace_changes_a_later_hash() {
    let (mut plain, mut troubled) = (wanderers(), wanderers());
    troubled.call("bt.watch", json!({}));
    troubled.call("bt.trace", json!({"entity": "agent1"}));
    let mut hashes = std::collections::BTreeSet::new();
    for round in 0..24 {
        match round % 4 {
            0 => _ = troubled.reload("behavior"),
            1 => _ = troubled.reload("behavior_probe"),
            _ => {
                let snapshot = troubled.call("snapshot.take", json!({}))["snapshot"].take();
                troubled.step(7);
                troubled.call("snapshot.restore", json!({"snapshot": snapshot}));
            }
        }
        assert_eq!(
            (troubled.step(3), troubled.hash()),
            (plain.step(3), plain.hash())
        );
        hashes.insert(plain.hash());
    }
    assert!(hashes.len() > 20);
    assert!(!plain.game.finish().contains("ERROR"));
}
