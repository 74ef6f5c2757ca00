//! What an editor and a tester see of a tree.

use keel_tests::json;

use crate::{ALARM, Yard, assert_mentions, brief, text};

#[test]
fn a_trace_says_why() {
    let mut yard = Yard::guard(ALARM);
    yard.step(1);
    yard.write_key("guard", "alarm", true);
    yard.step(1);
    let trace = yard.call("bt.trace", json!({"entity": "guard", "all": true}));
    assert_eq!(
        brief(&trace),
        "1 start selector, 1 blocked hide, 1 start idle, 2 abort idle, 2 start hide"
    );
    assert_eq!(
        trace[1]["why"],
        "`equals {key: alarm, value: true}` does not hold (alarm = false)"
    );
    assert_eq!(trace[2]["why"], "`hide` could not start");
    assert_mentions(
        text(&trace[3]["why"]),
        &["`hide` takes over", "alarm = true"],
    );
    assert_eq!(trace[3]["path"], json!([1]));
}

#[test]
fn an_agent_is_explained_without_having_been_traced() {
    let mut yard = Yard::with_files(&[("guard.btree", ALARM)]);
    yard.spawn_entity("guard", json!({"behavior": {"tree": "guard.btree"}}));
    yard.step(1);
    yard.write_key("guard", "alarm", true);
    yard.step(1);
    let agent = yard.agent("guard");
    assert_eq!(
        (&agent["branch"], &agent["branch_paths"]),
        (&json!(["selector", "hide"]), &json!([[], [0]]))
    );
    assert_eq!(
        (&agent["started"], &agent["blackboard"]),
        (&json!(["hide"]), &json!({"alarm": true}))
    );
    assert_eq!(
        (
            &agent["nodes"][1]["conditions"],
            &agent["nodes"][2]["result"]
        ),
        (&json!([true]), &json!("abort"))
    );
    yard.step(1);
    assert_eq!(yard.agent("guard")["started"], json!([]));
}

#[test]
fn the_history_follows_a_rewind() {
    let mut yard = Yard::guard(ALARM);
    let history = |yard: &mut Yard| brief(&yard.call("bt.history", json!({"entity": "guard"})));
    yard.step(2);
    let snapshot = yard.call("snapshot.take", json!({}))["snapshot"].take();
    yard.write_key("guard", "alarm", true);
    yard.step(2);
    yard.reload("behavior");
    assert_eq!(
        history(&mut yard),
        "1 start idle, 3 abort idle, 3 start hide"
    );
    yard.call("snapshot.restore", json!({"snapshot": snapshot}));
    assert_eq!(history(&mut yard), "1 start idle");
    yard.step(1);
    yard.write_key("guard", "alarm", true);
    yard.step(1);
    assert_eq!(
        history(&mut yard),
        "1 start idle, 4 abort idle, 4 start hide"
    );
}

#[test]
fn a_breakpoint_pauses_when_its_node_starts_on_its_agent() {
    let tree = "blackboard: {pause: 0.2}\nroot: {type: sequence, children: [{type: wait, params: {seconds: $pause}}, {type: idle}]}";
    let mut yard = Yard::guard(tree);
    yard.enlist(
        "quick",
        json!({"tree": "guard.btree", "blackboard": {"pause": 0}}),
    );
    yard.call("bt.break", json!({"node": "idle", "entity": "guard"}));
    yard.call("kernel.pause", json!({"paused": false}));
    yard.until("paused", |game| {
        game.call("kernel.status", json!({}))["paused"] == true
    });
    let hit = yard.call("bt.break", json!({"on": false}));
    assert_eq!(
        (
            &hit["hit"]["frame"],
            &hit["hit"]["entity"],
            &hit["breakpoints"]
        ),
        (&json!(13), &json!("1"), &json!([]))
    );
    assert_eq!(yard.call("kernel.status", json!({}))["frame"], 13);
}

#[test]
fn the_types_are_listed_with_their_parameters() {
    let nodes = Yard::with_files(&[]).call("bt.nodes", json!({}));
    let find = |name: &str| {
        nodes
            .as_array()
            .unwrap()
            .iter()
            .find(|node| node["name"] == name)
            .unwrap()
    };
    assert_eq!(
        (
            &find("wait")["kind"],
            &find("wait")["params"]["record"]["seconds"]["unit"]
        ),
        (&json!("action"), &json!("s"))
    );
    assert_eq!(
        (&find("probe.act")["doc"], &find("probe.act")["module"]),
        (&json!("Runs for some ticks."), &json!("behavior_probe"))
    );
    assert_eq!(
        ["selector", "probe.gate", "track"].map(|name| &find(name)["kind"]),
        ["composite", "decorator", "service"]
    );
}

const RAID: &str = "\
blackboard: {alarm: false}
root:
  type: selector
  children:
    - {type: game.shoot, conditions: [{type: game.sees_foe, name: sees}, {type: is_set, params: {key: alarm}, aborts: both}]}
    - {type: probe.act, name: patrol}
";

#[test]
fn a_tree_is_tested_alone_with_stubs() {
    let mut yard = Yard::with_files(&[("raid.btree", RAID)]);
    let mut test = json!({"path": "raid.btree", "frames": 5, "writes": [{"frame": 3, "key": "alarm", "value": true}]});
    test["stubs"] = json!({"game.shoot": "failure", "sees": "success"});
    assert_mentions(
        &yard.refusal("bt.test", test.clone()),
        &["`patrol`", "stub"],
    );
    test["stubs"]["patrol"] = json!("running");
    let trace = brief(&yard.call("bt.test", test.clone())["trace"]);
    assert_eq!(
        trace,
        "1 start patrol, 3 abort patrol, 3 start game.shoot, 3 failure game.shoot, 3 start patrol"
    );
    test["stubs"]["sees"] = json!("failure");
    assert_eq!(
        brief(&yard.call("bt.test", test.clone())["trace"]),
        "1 start patrol"
    );
    test["stubs"]["petrol"] = json!("running");
    assert_mentions(&yard.refusal("bt.test", test), &["did you mean `patrol`"]);
}

#[test]
fn a_live_agent_takes_stubs_and_gives_them_back() {
    let mut yard = Yard::guard(
        "root: {type: sequence, children: [{type: probe.act, name: walk}, {type: idle, name: rest}]}",
    );
    yard.enlist("other", json!({"tree": "guard.btree"}));
    yard.run(1);
    yard.call(
        "bt.stub",
        json!({"entity": "guard", "stubs": {"walk": "success"}}),
    );
    assert_eq!(
        yard.run(1),
        "2 abort walk, 2 start walk, 2 success walk, 2 start rest"
    );
    assert_eq!(yard.agent("other")["branch"][1], "walk");
    yard.call("bt.stub", json!({"entity": "guard"}));
    assert_eq!(yard.run(1), "");
}
