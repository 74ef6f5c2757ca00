//! What `bt.check` says of wrong trees, and of right ones that are oddly saved.

use keel_tests::{Value, json};

use crate::{ALARM, Yard, assert_mentions, text};

fn errors(yard: &mut Yard, tree: &str) -> Value {
    yard.call("bt.check", json!({"path": "t.btree", "text": tree}))["errors"].take()
}

#[test]
fn each_fault_has_its_line_its_node_and_its_cause() {
    let mut yard = Yard::with_files(&[(
        "sub.btree",
        "params: {out: 0}\nroot: {type: set, params: {key: out, value: 1}}",
    )]);
    let faults = [
        (
            "{type: wait, params: {secs: 1}}",
            "unknown parameter `secs`",
        ),
        ("{type: wait, params: {seconds: -1}}", "at least 0"),
        (
            "{type: wait, params: {seconds: $flag}}",
            "the key `flag` has the type bool",
        ),
        (
            "{type: wait, params: {seconds: $cuont}}",
            "did you mean `count`",
        ),
        ("{type: wait, params: 5}", "expected a map"),
        (
            "{type: wait, children: [{type: idle}]}",
            "takes no children",
        ),
        (
            "{type: wait, score: 1}",
            "only a child of a `utility_selector`",
        ),
        ("{type: wait, conditons: []}", "did you mean `conditions`"),
        (
            "{type: wait, conditions: [{type: wait}]}",
            "is not a condition",
        ),
        (
            "{type: wait, conditions: [{type: is_set, params: {key: flag}, aborts: all}]}",
            "unknown value `all`",
        ),
        ("{type: wait, services: [{type: idle}]}", "is not a service"),
        ("{type: invert}", "exactly one `child`"),
        (
            "{type: set, params: {key: count, value: $flag}}",
            "expected int",
        ),
        ("{type: set, params: {key: count}}", "`value` is missing"),
        (
            "{type: compare, params: {key: flag, is: less, value: true}}",
            "cannot be put in order",
        ),
        (
            "{type: probe.act, params: {flips: count}}",
            "expected a key of the type bool",
        ),
        (
            "{type: probe.act, params: {ticks: lots}}",
            "expected a whole number",
        ),
        ("{type: probe.pulse}", "list it under a node's `services`"),
        ("{type: subtree, params: {tree: none.btree}}", "none.btree"),
        ("{type: subtree, params: {tree: t.btree}}", "recursive"),
        (
            "{type: subtree, params: {tree: sub.btree, args: {out: $flag}}}",
            "expected int",
        ),
        (
            "{type: subtree, params: {tree: sub.btree, args: {oot: 1}}}",
            "did you mean `out`",
        ),
        ("{type: wait, seconds: 2}", "put it under `params`"),
        (
            "{type: idle, conditions: [{type: is_set, key: flag}]}",
            "put it under `params`",
        ),
        (
            "{type: near, params: {target: $count}}",
            "the key `count` has the type int",
        ),
        (
            "{type: near, params: {target: true}}",
            "a point or an entity's name",
        ),
        (
            "{type: look_at, params: {target: [1, $flag, 3]}}",
            "expected a number",
        ),
        (
            "{type: look_at, params: {target: [1, 2, 3, 4]}}",
            "3 numbers",
        ),
        ("{name: nameless}", "`type` is missing"),
    ];
    for (node, cause) in faults {
        let tree = format!(
            "blackboard: {{flag: true, count: 1}}\nroot:\n  type: sequence\n  children:\n    - type: idle\n    - {node}"
        );
        let errors = errors(&mut yard, &tree);
        assert_mentions(text(&errors[0]["message"]), &["t.btree:6: ", cause]);
        assert_eq!(
            (&errors[0]["line"], &errors[0]["path"], &errors[1]),
            (&json!(6), &json!([1]), &Value::Null),
            "{node}"
        );
    }
    let inner = errors(
        &mut yard,
        "root: {type: subtree, params: {tree: sub.btree}}",
    );
    assert_mentions(
        text(&inner[0]["message"]),
        &["sub.btree:2", "give the subtree a `$key`"],
    );
    let files = [
        ("", "`root` is missing"),
        ("format: 2", "upgrade Keel"),
        ("blackboard: {foe: }\nroot: {type: idle}", "{type: entity}"),
        (
            "blackboard: {out: true}\nparams: {out: 1}\nroot: {type: idle}",
            "elsewhere in the tree",
        ),
    ];
    for (tree, cause) in files {
        assert_mentions(
            text(&errors(&mut yard, tree)[0]["message"]),
            &["t.btree", cause],
        );
    }
}

#[test]
fn a_tree_past_a_limit_is_refused() {
    let mut yard = Yard::with_files(&[]);
    for level in 0..140 {
        let next = |folder| json!({"type": "subtree", "params": {"tree": format!("{folder}/{}.btree", level + 1)}});
        yard.project.write(
            format!("deep/{level}.btree"),
            json!({"root": next("deep")}).to_string(),
        );
        let root = if level < 40 {
            json!({"type": "sequence", "children": [next("wide"), next("wide")]})
        } else {
            json!({"type": "idle"})
        };
        yard.project.write(
            format!("wide/{level}.btree"),
            json!({"root": root}).to_string(),
        );
    }
    for (path, limit) in [
        ("deep/0.btree", "limit of 128"),
        ("wide/0.btree", "limit of 4096"),
    ] {
        assert_mentions(
            &yard.call("bt.check", json!({"path": path}))["errors"].to_string(),
            &[limit],
        );
    }
}

#[test]
fn a_whole_project_is_checked_with_each_subtree_in_its_place() {
    let outer = "blackboard: {flag: true}\nroot: {type: subtree, params: {tree: inner.btree}}";
    let mut yard = Yard::with_files(&[
        ("outer.btree", outer),
        ("inner.btree", "root: {type: is_set, params: {key: flag}}"),
    ]);
    assert_eq!(
        yard.call("bt.check", json!({})),
        json!({"ok": true, "errors": []})
    );
    yard.save("bad.btree", "\nroot: {type: dance}");
    assert_mentions(
        text(&yard.call("bt.check", json!({}))["errors"][0]["message"]),
        &["bad.btree:2", "`dance`"],
    );
    assert_eq!(
        yard.call("asset.import", json!({"path": "outer.btree"}))["refers"],
        json!(["inner.btree"])
    );
}

#[test]
fn a_file_from_windows_runs_as_the_clean_one() {
    let odd = format!(
        "\u{feff}{}",
        ALARM
            .replace("type: selector", "Type: Selector\n")
            .replace("both", "Both")
            .replace('\n', "\r\n")
    );
    let mut yard = Yard::guard(&odd);
    yard.run(1);
    yard.write_key("guard", "alarm", true);
    assert_eq!(yard.run(1), "2 abort idle, 2 start hide");
}

#[test]
fn a_save_that_cannot_be_read_is_a_fault_until_it_is_mended() {
    let mut yard = Yard::guard(ALARM);
    yard.run(1);
    yard.save("guard.btree", &ALARM.replace("  children", "\tchildren"));
    assert_eq!(yard.run(1), "");
    assert_mentions(
        text(&yard.agent("guard")["errors"][0]),
        &["guard.btree:", "tab"],
    );
    let checked = yard.call("bt.check", json!({"path": "guard.btree"}));
    assert_mentions(text(&checked["errors"][0]["message"]), &["tab"]);
    let draft = json!({"path": "guard.btree", "text": ALARM});
    assert_eq!(yard.call("bt.check", draft)["ok"], true);
    yard.save("guard.btree", ALARM);
    assert_eq!(yard.agent("guard")["errors"], json!([]));
}

#[test]
fn a_misspelt_starting_value_is_logged() {
    let mut yard = Yard::with_files(&[("guard.btree", ALARM)]);
    yard.enlist(
        "guard",
        json!({"tree": "guard.btree", "blackboard": {"alrm": true}}),
    );
    yard.step(1);
    yard.await_log("did you mean `alarm`");
    assert_mentions(&yard.log(), &["the `behavior` of `guard`"]);
}

#[test]
fn a_key_without_its_dollar_is_pointed_out() {
    let mut yard =
        Yard::guard("blackboard: {spot: [0, 0, 0]}\nroot: {type: near, params: {target: spot}}");
    assert_eq!(yard.run(1), "1 start near, 1 failure near");
    assert_mentions(
        text(&yard.agent("guard")["nodes"][0]["error"]),
        &["guard.btree:2", "write `$spot`"],
    );
}

#[test]
fn a_node_that_names_nobody_fails() {
    for (kind, params) in [
        ("send_message", "{name: hello, to: ghost}"),
        ("send_message", "{name: hello, to: $foe}"),
        ("equals", "{key: foe, value: ghost}"),
        ("set", "{key: foe, value: ghost}"),
    ] {
        let mut yard = Yard::guard(&format!(
            "blackboard: {{foe: {{type: entity}}}}\nroot: {{type: {kind}, params: {params}}}"
        ));
        assert_eq!(
            yard.run(1),
            format!("1 start {kind}, 1 failure {kind}"),
            "{params}"
        );
    }
}

#[test]
fn a_value_that_does_not_fit_ends_the_action_of_that_agent_alone() {
    let mut yard = Yard::guard(
        "blackboard: {how: yaw}\nroot: {type: look_at, params: {target: [5, 0, 0], turn: $how, keep: true}}",
    );
    yard.enlist("other", json!({"tree": "guard.btree"}));
    assert_eq!(yard.run(2), "1 start look_at");
    yard.write_key("guard", "how", "sideways");
    assert_eq!(yard.run(1), "3 failure look_at");
    assert_eq!(yard.agent("other")["branch"], json!(["look_at"]));
}
