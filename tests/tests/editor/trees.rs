//! The behavior tree editor.

use keel_tests::{Game, Project, Value, json};

use crate::workstation::{SCENE, Workstation, project};

pub const FILE: &str = "assets/guard.btree";
pub const GUARD: &str = "# The gate's guard.
format: 1
blackboard:
  alarm: false  # Set by the bell.
  patience: 5.0
root:
  type: selector
  children:
    # Safety first.
    - type: sequence
      name: hide
      conditions: [{type: equals, params: {key: alarm, value: true}, aborts: both}]
      children:
        - {type: wait, name: cower, params: {seconds: $patience}}  # Not for ever.

    - type: sequence
      name: patrol
      children:
        - {type: wait, name: walk, params: {seconds: 1}}
        - {type: wait, name: rest, params: {seconds: 0.5}}
# The end.
";

/// The editor on a scene in which `guard` runs [`GUARD`].
pub fn guarded(test: &str, more: &[&str]) -> Option<Workstation> {
    let guard = format!(
        "  - {{name: guard, components: {{transform: {{}}, behavior: {{tree: {FILE}}}}}}}\n"
    );
    let project = project(
        &(SCENE.to_owned() + &guard),
        &[&["behavior"], more].concat(),
    );
    project.write(FILE, GUARD);
    let mut station = Workstation::on(test, project)?;
    station.click("Hierarchy/guard");
    station.show("Behavior tree");
    Some(station)
}

fn pick(station: &mut Workstation, widget: &str, typed: &str) {
    station.click(&format!("Behavior tree/{widget}"));
    station.write(typed);
    station.keys("Return");
}

/// The nodes of a sound tree, as the `behavior` module reads them: each with a dot for each level.
#[track_caller]
fn outline(game: &mut Game, text: &str) -> String {
    let run = game.call("bt.test", json!({"text": text, "frames": 1}));
    let name = |node: &Value| {
        ".".repeat(node["path"].as_array().unwrap().len()) + node["name"].as_str().unwrap()
    };
    Vec::from_iter(run["nodes"].as_array().unwrap().iter().map(name)).join(" ")
}

#[track_caller]
fn shape(station: &mut Workstation) -> String {
    outline(&mut station.game, &station.project.read(FILE))
}

fn headless(text: &str) -> (Project, Game) {
    let project = Project::with_modules(&[
        "assets",
        "world: {settings: {mode: edit}}",
        "behavior",
        "editor",
    ]);
    project.write(FILE, text);
    let game = project.launch();
    (project, game)
}

#[test]
fn a_tree_is_built_from_nothing_and_its_faults_show_on_the_node() {
    let Some(mut station) = Workstation::open("editor new tree", &["behavior"]) else {
        return;
    };
    station.show("Behavior tree");
    station.click("Behavior tree/New behavior tree");
    station.fill("Dialog/Path", "assets/guard");
    pick(&mut station, "Output root", "wait");
    station.fill("Behavior tree/params.seconds", "2.5");
    station.fill("Behavior tree/node.name", "nap");
    pick(&mut station, "Add node", "idl");
    assert_eq!(shape(&mut station), "selector .nap .idle");

    station.click("Behavior tree/Node 0");
    pick(&mut station, "Add condition", "is_set");
    station.area("Behavior tree/Fault 0");
    station.click("Behavior tree/Blackboard");
    station.click("Behavior tree/Add key");
    station.write("tired");
    station.keys("Return");
    station.click("Behavior tree/Node 0");
    station.click("Behavior tree/conditions.0.key");
    station.click("Behavior tree/conditions.0.key=tired");
    assert!(!station.sees("Behavior tree/Fault 0"));
    pick(&mut station, "Add decorator", "cooldown");
    station.click("Behavior tree/Blackboard");
    station.fill("Behavior tree/key.tired.name", "sleepy");
    let expected = "format: 1
blackboard:
  sleepy: false
root:
  type: selector
  children:
    - type: cooldown
      child: {type: wait, name: nap, params: {seconds: 2.5}, conditions: [{type: is_set, params: {key: sleepy}}]}
    - {type: idle}
";
    assert_eq!(station.project.read(FILE), expected);

    station.click("Hierarchy/crate");
    station.click("Behavior tree/Give to selection");
    assert_eq!(station.game.get("crate", "behavior")["tree"], FILE);
    while station.status()["undo"] != json!([]) {
        station.keys("ctrl+z");
    }
    assert!(!station.project.path(FILE).exists());
}

#[test]
fn dragging_orders_links_and_places_nodes() {
    let Some(mut station) = guarded("editor tree graph", &[]) else {
        return;
    };
    let above = station.point("Behavior tree/Node 1.0", [0.5, -0.25]);
    let rest = station.centre("Behavior tree/Node 1.1");
    station.drag_between(rest, above);
    assert_eq!(
        shape(&mut station),
        "selector .hide ..cower .patrol ..rest ..walk"
    );
    station.drag("Behavior tree/Output 0", "Behavior tree/Node 1.1");
    assert_eq!(
        shape(&mut station),
        "selector .hide ..cower ..walk .patrol ..rest"
    );
    station.drag("Behavior tree/Node 0.0", "Behavior tree/Node 1");
    assert_eq!(
        shape(&mut station),
        "selector .hide ..walk .patrol ..rest ..cower"
    );
    station.drag("Behavior tree/Output 1", "Behavior tree/Node root");
    station.keys("ctrl+Up ctrl+d Up Delete");
    assert_eq!(
        shape(&mut station),
        "selector .hide ..walk .patrol ..cower ..rest"
    );

    let (tidy, before) = (
        station.project.read(FILE),
        station.centre("Behavior tree/Node 1.1"),
    );
    station.drag_by("Behavior tree/Node 1.1", [-30.0, 60.0]);
    assert!(
        station
            .project
            .read(FILE)
            .contains("name: rest, position: [")
    );
    station.game.reload("editor");
    assert!((station.centre("Behavior tree/Node 1.1")[1] - before[1] - 60.0).abs() < 3.0);
    station.click("Behavior tree/Auto layout");
    assert_eq!(station.project.read(FILE), tidy);

    let [min, max] = station.area("Behavior tree/Node 1");
    let empty = station.point("Behavior tree/Canvas", [0.1, 0.1]);
    station.drag_between(empty, [empty[0] + 25.0, empty[1]]);
    assert!((station.area("Behavior tree/Node 1")[0][0] - min[0] - 25.0).abs() < 2.0);
    station.xdotool("click 5");
    let [low, high] = station.area("Behavior tree/Node 1");
    assert!(high[0] - low[0] < (max[0] - min[0]) * 0.95);
    assert_eq!(station.status()["undo"].as_array().unwrap().len(), 8);
}

#[test]
fn play_shows_the_branch_and_the_blackboard_and_stops_at_a_breakpoint() {
    let Some(mut station) = guarded("editor live tree", &[]) else {
        return;
    };
    station.click("Behavior tree/Node 0.0");
    station.keys("F9");
    station.area("Behavior tree/Breakpoint 0.0");
    station.click("Toolbar/Play");
    station.show("Behavior tree");
    station.area("Behavior tree/Running 1");
    station.area("Behavior tree/Succeeded 1.0");
    station.click("Behavior tree/live.alarm");
    station.game.until("the game paused", |game| {
        game.call("kernel.status", json!({}))["paused"] == true
    });
    station.area("Behavior tree/Running 0.0");
    assert!(!station.sees("Behavior tree/Running 1"));
    assert_eq!(
        station.game.call("bt.breakpoints", json!({}))["hit"]["node"],
        "cower"
    );
    station.click("Behavior tree/Clear breakpoints");
    assert!(!station.sees("Behavior tree/Breakpoint 0.0"));

    station.project.write(FILE, "root: [");
    station.area("Behavior tree/Unreadable");
}

#[test]
fn a_subtree_is_entered_with_its_callers_keys() {
    let Some(mut station) = guarded("editor subtree", &[]) else {
        return;
    };
    station
        .project
        .write("assets/nap.btree", "root: {type: wait}\n");
    station.drag("Content/nap.btree", "Behavior tree/Node 0");
    assert_eq!(
        shape(&mut station),
        "selector .hide ..cower ..subtree ...wait .patrol ..walk ..rest"
    );
    station.double_click("Behavior tree/Node 0.1");
    station.click("Behavior tree/Node root");
    station.click("Behavior tree/Link params.seconds");
    assert_eq!(
        station.project.read("assets/nap.btree"),
        "root: {type: wait, params: {seconds: $patience}}\n"
    );
    assert!(!station.sees("Behavior tree/Fault root"));
    station.project.write(
        "assets/nap.btree",
        "root: {type: wait, params: {seconds: $alarm}}\n",
    );
    station.area("Behavior tree/Fault root");
    station.click("Behavior tree/Back");
    station.area("Behavior tree/Fault 0.1");
}

#[test]
fn an_edit_changes_only_its_own_line_however_the_file_was_saved() {
    let odd = GUARD.replace(
        "name: patrol",
        "name: patrol\n      colour: {from: a newer tool}",
    );
    for text in [
        odd.clone(),
        format!("\u{feff}{}", odd.replace('\n', "\r\n")),
    ] {
        let (project, mut game) = headless(&text);
        game.call(
            "editor.tree_set",
            json!({"path": FILE, "at": [1, 0], "node": {"name": "march"}}),
        );
        assert_eq!(
            project.read(FILE),
            text.replace("name: walk", "name: march")
        );
        game.call(
            "editor.tree_key",
            json!({"path": FILE, "key": "patience", "rename": "nerve"}),
        );
        assert_eq!(
            project.read(FILE),
            text.replace("name: walk", "name: march")
                .replace("patience", "nerve")
        );
    }
    let (project, mut game) =
        headless("Root:\n  Type: Invert\n  doc: |\n    # No comment\n  Child: {TYPE: idle}\n");
    game.call(
        "editor.tree_wrap",
        json!({"path": FILE, "at": [0], "node": {"type": "retry"}}),
    );
    assert_eq!(
        outline(&mut game, &project.read(FILE)),
        "Invert .retry ..idle"
    );
    assert_eq!(project.read(FILE).matches("# No comment").count(), 1);
}

#[test]
fn a_refused_edit_leaves_the_file_alone() {
    let (project, mut game) = headless(GUARD);
    let refusals = [
        (
            "editor.tree_add",
            json!({"parent": [0, 0], "node": {"type": "idle"}}),
            "`wait` has no room for a child",
        ),
        ("editor.tree_add", json!({"node": "idle"}), "expected a map"),
        (
            "editor.tree_move",
            json!({"at": [1], "parent": [1, 0]}),
            "below itself",
        ),
        (
            "editor.tree_move",
            json!({"at": [1], "parent": [0, 0]}),
            "no room",
        ),
        ("editor.tree_remove", json!({"at": [7]}), "no node at [7]"),
        (
            "editor.tree_key",
            json!({"key": "alarm", "rename": "patience"}),
            "already",
        ),
        (
            "editor.tree_key",
            json!({"key": "self", "declaration": 1}),
            "not `self`",
        ),
    ];
    for (command, mut params, cause) in refusals {
        params["path"] = FILE.into();
        let refusal = game.refusal(command, params);
        assert!(
            refusal.contains(cause) && refusal.contains(FILE),
            "{refusal}"
        );
    }
    assert_eq!(project.read(FILE), GUARD);
    project.write(FILE, "format: 2\nroot: {type: idle}\n");
    assert!(
        game.refusal("editor.tree_arrange", json!({"path": FILE}))
            .contains("upgrade Keel")
    );
}

#[test]
fn any_run_of_edits_keeps_the_comments_and_is_undone_exactly() {
    let ((project, mut game), mut random, mut done) =
        (headless(GUARD), fastrand::Rng::with_seed(10), 0);
    for _ in 0..300 {
        let mut path = || Vec::from_iter((0..random.usize(0..4)).map(|_| random.u32(0..2)));
        let (at, parent) = (path(), path());
        let node = json!({"type": (["sequence", "parallel", "invert"][random.usize(0..3)])});
        let (command, mut params) = match random.u32(0..5) {
            0 => (
                "editor.tree_add",
                json!({"parent": parent, "index": 0, "node": {"type": "selector"}}),
            ),
            1 => ("editor.tree_wrap", json!({"at": at, "node": node})),
            2 => (
                "editor.tree_set",
                json!({"at": at, "node": {"doc": "a: \"b\" # c\n- d", "position": [1, 2]}}),
            ),
            _ => (
                "editor.tree_move",
                json!({"at": at, "parent": parent, "index": random.u32(0..3)}),
            ),
        };
        params["path"] = FILE.into();
        match game.try_call(command, params) {
            Ok(_) => done += 1,
            Err(refusal) => assert!(
                ["no node", "no room", "itself"]
                    .iter()
                    .any(|cause| refusal.contains(cause)),
                "{refusal}"
            ),
        }
        let text = project.read(FILE);
        for kept in [
            "# The gate's",
            "# Set by",
            "# Safety",
            "# Not for",
            "# The end",
            "cower",
            "walk",
            "rest",
            "aborts: both",
        ] {
            assert_eq!(text.matches(kept).count(), 1, "{kept} in\n{text}");
        }
    }
    assert!(done > 50, "only {done} edits fitted");
    while game.try_call("editor.undo", json!({})).is_ok() {}
    assert_eq!(project.read(FILE), GUARD);
}
