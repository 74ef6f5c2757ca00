//! When agents tick, and what takes over from what.

use keel_tests::json;

use crate::random_trees::assert_balanced;
use crate::{ALARM, Yard, assert_mentions, brief, text};

#[test]
fn the_running_branch_is_aborted_before_its_replacement_starts() {
    let mut yard = Yard::guard(ALARM);
    assert_eq!(yard.run(3), "1 start idle");
    yard.write_key("guard", "alarm", true);
    assert_eq!(yard.run(0), "", "nothing ticks while paused");
    assert_eq!(yard.run(2), "4 abort idle, 4 start hide");
    yard.write_key("guard", "alarm", false);
    assert_eq!(
        yard.run(302),
        "6 abort hide, 6 start idle, 306 success idle, 307 start idle"
    );
}

#[test]
fn each_abort_mode_watches_only_its_own_side() {
    let modes = [
        ("none", false, false),
        ("self", false, true),
        ("lower_priority", true, false),
        ("both", true, true),
    ];
    let mut yard = Yard::with_files(&[]);
    for (mode, takes_over, gives_up) in modes {
        let file = format!("{mode}.btree");
        yard.project.write(&file, ALARM.replace("both", mode));
        yard.enlist("calm", json!({"tree": file}));
        yard.enlist(
            "scared",
            json!({"tree": file, "blackboard": {"alarm": true}}),
        );
        yard.step(1);
        yard.write_key("calm", "alarm", true);
        yard.write_key("scared", "alarm", false);
        yard.step(1);
        assert_eq!(
            yard.agent("calm")["branch"][1] == "hide",
            takes_over,
            "{mode}"
        );
        assert_eq!(
            yard.agent("scared")["branch"][1] == "idle",
            gives_up,
            "{mode}"
        );
        ["calm", "scared"]
            .iter()
            .for_each(|name| _ = yard.call("world.despawn", json!({"entity": name})));
    }
}

#[test]
fn a_favoured_branch_that_keeps_failing_leaves_the_lower_one_alone() {
    let mut yard = Yard::guard(&ALARM.replace(
        "type: wait\n      name: hide\n      params: {seconds: 5}",
        "type: fail\n      name: hide",
    ));
    yard.run(1);
    yard.write_key("guard", "alarm", true);
    assert_eq!(
        yard.run(100),
        "2 abort idle, 2 start hide, 2 failure hide, 2 start idle"
    );
}

#[test]
fn a_cooldown_neither_hides_its_childs_condition_nor_lets_it_interrupt() {
    let mut yard = Yard::guard(
        "blackboard: {near: false}
root:
  type: selector
  children:
    - type: cooldown
      params: {seconds: 1}
      child: {type: succeed, name: strike, conditions: [{type: is_set, params: {key: near}, aborts: lower_priority}]}
    - {type: idle}",
    );
    yard.write_key("guard", "near", true);
    assert_eq!(
        yard.run(60),
        "1 start strike, 1 success strike, 2 start idle"
    );
    assert_eq!(
        yard.run(1),
        "61 abort idle, 61 start strike, 61 success strike"
    );
}

#[test]
fn a_blackboard_condition_is_checked_only_when_its_key_changes() {
    let mut yard = Yard::guard(
        "blackboard: {go: true, other: 0}
root:
  type: idle
  services: [{type: add, params: {key: other, value: 1}, interval: 0}]
  conditions: [{type: probe.key, params: {value: $go, logs: true}, aborts: self}]",
    );
    yard.step(10);
    yard.write_key("guard", "go", true);
    yard.step(10);
    assert_eq!(
        (yard.heard().len(), yard.key("guard", "other")),
        (1, json!(20))
    );
    yard.write_key("guard", "go", false);
    assert_eq!(yard.run(10), "1 start idle, 21 abort idle");
    assert_eq!(yard.heard().len(), 1);
}

#[test]
fn intervals_are_spread_evenly_over_the_steps() {
    let mut yard = Yard::with_files(&[("slow.btree", "root: {type: probe.act}")]);
    for at in 0..12 {
        yard.enlist(
            &format!("agent{at}"),
            json!({"tree": "slow.btree", "interval": 0.1}),
        );
        yard.step(1);
    }
    yard.step(6);
    yard.heard();
    for _ in 0..12 {
        yard.step(1);
        assert_eq!(yard.heard().len(), 2);
    }
}

#[test]
fn stopping_in_any_way_aborts_the_branch_while_the_blackboard_can_be_used() {
    let mut yard = Yard::guard(
        "blackboard: {lit: false}\nroot: {type: probe.act, name: work, params: {id: work, flips: lit}}",
    );
    let stops = [
        ("world.mode", json!({"mode": "edit"})),
        (
            "world.set",
            json!({"entity": "guard", "component": "behavior", "fields": {"enabled": false}}),
        ),
        ("world.despawn", json!({"entity": "guard"})),
    ];
    for (command, params) in stops {
        yard.call("world.mode", json!({"mode": "play"}));
        yard.set("guard", "behavior", json!({"enabled": true}));
        yard.step(1);
        yard.call(command, params);
        assert_eq!(
            yard.heard(),
            ["1 work start", "1 work tick1", "1 work abort"],
            "{command}"
        );
    }
    assert_balanced(&yard.call("bt.trace", json!({"entity": "guard"})));
}

#[test]
fn a_random_selector_follows_its_weights_and_the_seed_and_tries_each_child_once() {
    let tree = "blackboard: {often: 0, seldom: 0, never: 0}
root:
  type: random_selector
  children:
    - {type: add, weight: 3, params: {key: often, value: 1}}
    - {type: add, params: {key: seldom, value: 1}}
    - {type: add, weight: 0, params: {key: never, value: 1}}
    - {type: fail, weight: 100}";
    let mut yard = Yard::guard(tree);
    let trace = yard.run(400);
    let (often, seldom) = (
        yard.key("guard", "often").as_u64().unwrap(),
        yard.key("guard", "seldom").as_u64().unwrap(),
    );
    assert!(
        often + seldom == 400 && (270..330).contains(&often),
        "{often} and {seldom}"
    );
    assert!((380..=400).contains(&trace.matches("failure fail").count()));
    assert_eq!(Yard::guard(tree).run(400), trace);
    yard.game = yard.project.launch_with(&["keel.yaml", "--seed", "5"]);
    yard.enlist("guard", json!({"tree": "guard.btree"}));
    assert_ne!(yard.run(400), trace);
}

#[test]
fn a_utility_selector_changes_its_mind_only_past_its_margin() {
    let mut yard = Yard::guard(
        "blackboard: {hunger: 0.0}
root:
  type: utility_selector
  params: {margin: 0.2}
  children: [{type: idle, name: eat, score: $hunger}, {type: idle, name: work, score: 0.5}]",
    );
    assert_eq!(yard.run(1), "1 start work");
    yard.write_key("guard", "hunger", 0.6);
    assert_eq!(yard.run(1), "");
    yard.write_key("guard", "hunger", 0.8);
    yard.step(1);
    let trace = yard.call("bt.trace", json!({"entity": "guard"}));
    assert_eq!(brief(&trace), "3 abort work, 3 start eat");
    assert_mentions(text(&trace[0]["why"]), &["`eat` takes over", "0.8"]);
}

#[test]
fn a_subtree_takes_values_and_keys() {
    let count = "params: {counter: 0, by: 1, pause: 0.0}
root:
  type: sequence
  children: [{type: add, params: {key: counter, value: $by}}, {type: wait, params: {seconds: $pause}}]";
    let guard = r"blackboard: {apples: 0, pears: 0, step: 5}
root:
  type: sequence
  children:
    - {type: subtree, params: {tree: parts/count.btree, args: {counter: $apples}}}
    - {type: subtree, params: {tree: Parts\count.btree, args: {counter: $pears, by: $step, pause: 1}}}";
    let mut yard = Yard::with_files(&[("parts/count.btree", count), ("guard.btree", guard)]);
    yard.enlist("guard", json!({"tree": "guard.btree"}));
    yard.step(62);
    assert_eq!(
        yard.call("bt.get", json!({"entity": "guard"})),
        json!({"apples": 2, "pears": 10, "step": 5})
    );
}
