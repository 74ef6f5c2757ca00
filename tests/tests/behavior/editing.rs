//! Trees that change while their agents run.

use keel_tests::json;

use crate::{ALARM, Yard, assert_mentions};

#[test]
fn an_edit_keeps_the_blackboard_and_the_branch_that_still_exists() {
    let mut yard = Yard::guard(&ALARM.replace("{alarm: false}", "{alarm: false, coins: 1}"));
    yard.write_key("guard", "coins", 7);
    yard.run(30);
    let edited = ALARM
        .replace("{alarm: false}", "{title: cadet, coins: 0.0, alarm: false}")
        .replace(
            "  children:\n",
            "  children:\n    - {type: fail, name: new, position: [10, 20]}\n",
        )
        .replace("idle, params: {seconds: 5}", "idle, params: {seconds: 1}");
    yard.project.write("guard.btree", edited);
    yard.until("saw the edit", |game| {
        game.try_call("bt.get", json!({"entity": "guard", "key": "title"}))
            .is_ok()
    });
    assert_eq!(
        yard.call("bt.get", json!({"entity": "guard"})),
        json!({"title": "cadet", "coins": 7.0, "alarm": false})
    );
    assert_eq!(
        yard.run(31),
        "61 success idle",
        "the wait goes on, with its new length"
    );
}

#[test]
fn an_edit_aborts_only_what_is_gone() {
    let tree = |names: &[&str]| {
        let children: Vec<_> = names
            .iter()
            .map(|name| json!({"type": "probe.act", "name": name, "params": {"id": name}}))
            .collect();
        json!({"root": {"type": "parallel", "name": "both", "children": children}}).to_string()
    };
    let mut yard = Yard::guard(&tree(&["walk", "talk"]));
    yard.run(2);
    yard.heard();
    yard.save("guard.btree", &tree(&["hum", "talk"]));
    assert_eq!(yard.run(1), "3 abort walk, 3 start hum");
    assert_eq!(
        yard.heard(),
        ["1 walk abort", "1 hum start", "1 hum tick1", "1 talk tick3"]
    );
}

#[test]
fn a_sequence_goes_on_past_a_step_that_was_deleted() {
    let tree = |middle: &str| {
        format!(
            "root: {{type: sequence, children: [{{type: succeed}}, {middle} {{type: wait, params: {{seconds: 9}}}}]}}"
        )
    };
    let mut yard = Yard::guard(&tree("{type: wait, params: {seconds: 5}},"));
    yard.run(1);
    yard.save("guard.btree", &tree(""));
    assert_eq!(yard.run(1), "2 abort wait, 2 start wait");
}

#[test]
fn editing_a_subtree_reaches_its_users() {
    let outer = "root: {type: subtree, params: {tree: inner.btree}}";
    let mut yard = Yard::with_files(&[
        ("outer.btree", outer),
        ("inner.btree", "root: {type: idle, name: old}"),
    ]);
    yard.enlist("guard", json!({"tree": "outer.btree"}));
    yard.run(1);
    yard.save("inner.btree", "root: {type: idle, name: new}");
    assert_eq!(yard.run(1), "2 abort old, 2 start new");
    yard.save(
        "inner.btree",
        "root:\n  type: subtree\n  params: {tree: outer.btree}",
    );
    assert_mentions(
        &yard.await_log("recursive"),
        &["inner.btree:3", "outer.btree -> inner.btree -> outer.btree"],
    );
    assert_eq!(
        (yard.run(1), yard.agent("guard")["branch"][1].take()),
        (String::new(), json!("new"))
    );
}

#[test]
fn a_faulty_edit_is_reported_and_the_old_tree_runs_on_through_a_reload() {
    let mut yard = Yard::guard(ALARM);
    yard.run(1);
    let slips = [
        (
            "{type: wait, name: idle",
            "{type: wiat, name: idle",
            "guard.btree:11: type: unknown node type `wiat`; did you mean `wait`?",
        ),
        (
            "value: true",
            "value: 3",
            "guard.btree:10: params.value: expected true or false",
        ),
        (
            "      params: {seconds: 5}",
            "      params: {seconds: soon}",
            "guard.btree:8: params.seconds: expected a number",
        ),
        ("  children:", "  children: [", "guard.btree:6"),
    ];
    for (right, wrong, report) in slips {
        yard.save("guard.btree", &ALARM.replace(right, wrong));
        yard.await_log(report);
        yard.reload("behavior");
        assert_eq!(
            (yard.run(1), yard.agent("guard")["branch"][1].take()),
            (String::new(), json!("idle"))
        );
    }
    yard.write_key("guard", "alarm", true);
    assert_eq!(yard.run(1), "6 abort idle, 6 start hide");
    yard.save("guard.btree", &ALARM.replace("hide", "flee"));
    assert_eq!(
        (yard.run(1), yard.agent("guard")["errors"].take()),
        ("7 abort hide, 7 start flee".to_owned(), json!([]))
    );
}

#[test]
fn naming_another_tree_starts_over_and_keeps_the_keys() {
    let mut yard = Yard::guard(ALARM);
    yard.project.write("twin.btree", ALARM);
    yard.write_key("guard", "alarm", true);
    yard.run(1);
    yard.set("guard", "behavior", json!({"tree": "twin.btree"}));
    assert_eq!(yard.run(1), "2 abort hide, 2 start hide");
}

#[test]
fn a_restored_agent_is_moved_to_the_tree_as_it_is_by_then() {
    let mut yard = Yard::guard(ALARM);
    yard.run(30);
    let snapshot = yard.call("snapshot.take", json!({}))["snapshot"].take();
    yard.save("guard.btree", "root: {type: idle, name: other}");
    yard.run(5);
    yard.project.write(
        "guard.btree",
        ALARM.replace("idle, params: {seconds: 5}", "idle, params: {seconds: 1}"),
    );
    yard.call("snapshot.restore", json!({"snapshot": snapshot}));
    yard.call("asset.refresh", json!({}));
    assert_eq!(yard.run(31), "61 success idle");
}
