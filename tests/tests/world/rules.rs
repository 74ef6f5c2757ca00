//! Activation as modules and assets come and go, at scale, and as a graph.

use std::process::Command;

use keel_tests::{json, skip};

use crate::stage::{PROBED, Stage, says, text};

const USER: &str = "
entities:
- {name: u, components: {play.user: {node: b}}}
- {name: a, components: {probe.node: {}}}
- {name: b, components: {probe.node: {needs: [a]}}}
";

#[test]
fn components_leave_and_return_with_their_module() {
    Stage::twice(|s| {
        s.load(USER);
        s.expect("start a, start b, use u");
        s.configure(&["assets", "world", "world_play"]);
        s.expect("unuse u, stop b, stop a");
        assert_eq!(s.why("a"), "no running module declares it");
        s.configure(PROBED);
        s.expect("start a, start b, use u");
    });
}

#[test]
fn a_parked_module_stops_its_dependents_and_starts_afresh() {
    let mut s = Stage::new(PROBED, &[]);
    s.load(USER);
    s.expect("start a, start b, use u");
    s.refusal("probe.panic", json!({}));
    assert_eq!(s.module("world_probe")["state"], "failed");
    s.expect("unuse u");
    s.reload("world_probe");
    s.expect("start a, start b, use u");
}

#[test]
fn a_chain_of_100_000_starts_and_stops_in_order() {
    const LAST: usize = 100_000;
    let mut s = Stage::new(PROBED, &[]);
    let entry = |n: usize| {
        let needs = if n < LAST {
            format!("{}", n + 1)
        } else {
            String::new()
        };
        format!("- {{name: n{n}, components: {{probe.node: {{follows: [{needs}]}}}}}}\n")
    };
    s.load(&format!(
        "entities:\n{}",
        (1..=LAST).map(entry).collect::<String>()
    ));
    assert!(
        s.hooks()
            .into_iter()
            .eq((1..=LAST).rev().map(|n| format!("start n{n}")))
    );
    // Closing the chain makes one long cycle.
    s.write(&LAST.to_string(), json!({"follows": ["1"]}));
    assert!(
        s.hooks()
            .into_iter()
            .eq((1..=LAST).map(|n| format!("stop n{n}")))
    );
    says(s.why("1"), &["cycle", "and 99992 more"]);
}

#[test]
fn a_component_waits_for_its_asset_and_restarts_when_that_changes() {
    let mut s = Stage::new(PROBED, &[]);
    s.nodes(&[
        ("a", "asset: notes.txt"),
        ("b", "needs: [a]"),
        ("c", "asset: notes.txt"),
    ]);
    s.expect("");
    says(s.why("a"), &["the asset `notes.txt` is not loaded"]);
    s.edit_asset("notes.txt", "one");
    s.expect("start a, start c, start b");
    s.edit_asset("notes.txt", "two");
    s.expect("stop b, stop c, stop a, start a, start c, start b");
    s.await_log("notes.txt");
    assert_eq!(s.log().matches("no such file").count(), 1, "{}", s.log());
}

#[test]
fn a_component_waits_for_the_assets_module() {
    let mut s = Stage::new(&["world", "world_probe"], &[("notes.txt", "one")]);
    s.nodes(&[("a", "asset: notes.txt")]);
    s.expect("");
    s.configure(PROBED);
    s.expect("start a");
}

const ODD_NAMES: &str = r#"
entities:
- {name: 'say "hi" {x} \N <b> &amp;', id: 1, components: {probe.node: {}}}
- {name: "two\nlines\\", components: {probe.node: {needs: [1, 9]}, '"}': {}}}
"#;

#[test]
fn the_graph_shows_state_and_arrows_and_is_the_same_in_every_run() {
    let mut s = Stage::opened(PROBED, &[("odd.yaml", ODD_NAMES)]);
    let dot = text(&s.call("world.graph", json!({}))["dot"]);
    says(
        &dot,
        &[
            "subgraph cluster_1",
            "subgraph cluster_2",
            r#""1 probe.node" [label="probe.node", color=green"#,
            r#"of entity 9, which does not exist", color=red"#,
            r#""2 probe.node" -> "1 probe.node";"#,
        ],
    );
    s.relaunch();
    s.open("odd.yaml");
    assert_eq!(s.call("world.graph", json!({}))["dot"], dot);
    let file = s.project.write("graph.dot", dot);
    let Ok(drawn) = Command::new("dot").arg("-Tsvg").arg(file).output() else {
        return skip("drawing the graph", "Graphviz is not installed");
    };
    assert_eq!(String::from_utf8_lossy(&drawn.stderr), "");
    says(
        String::from_utf8_lossy(&drawn.stdout),
        &[r"say &quot;hi&quot; {x} \N &lt;b&gt; &amp;amp;"],
    );
}

#[test]
fn f9_writes_the_graph() {
    let mut s = Stage::new(&["world", "input", "world_probe"], &[]);
    s.nodes(&[("a", "")]);
    s.call("input.key", json!({"key": "F9", "down": true}));
    s.step(1);
    let dot = s.call("world.graph", json!({}));
    assert_eq!(s.project.read("world_dependencies.dot"), dot["dot"]);
}
