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
