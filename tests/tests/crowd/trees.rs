//! The nodes for behavior trees.

use keel_tests::{Value, json};

use crate::tactics::{COVER, standoff};
use crate::yard::{Point, Yard, assert_near, distance, in_both};

const MODULES: &[&str] = &["behavior", "physics3d", "physics2d"];
/// Ends a tree, so that what comes before runs once.
const REST: &str = "{type: wait, name: rest, params: {seconds: 1000}}";

fn give_tree(yard: &mut Yard, name: &str, keys: &str, root: &str) {
    let file = format!("{name}.btree");
    yard.project.write(
        &file,
        format!("format: 1\nblackboard: {{{keys}}}\nroot: {root}\n"),
    );
    yard.game.set(name, "behavior", json!({"tree": file}));
    yard.game.call("bt.trace", json!({"entity": name}));
}

/// A tree that runs a node named `it` once.
fn once(kind: &str, params: &str) -> String {
    let it = format!("{{type: {kind}, name: it, params: {params}}}");
    format!("{{type: selector, children: [{{type: sequence, children: [{it}, {REST}]}}, {REST}]}}")
}

/// What has happened to the node `it`.
fn trace(yard: &mut Yard, name: &str) -> Vec<Value> {
    let trace = yard.game.call("bt.trace", json!({"entity": name}));
    let own = trace
        .as_array()
        .expect("a list")
        .iter()
        .filter(|entry| entry["node"] == "it");
    own.map(|entry| entry["event"].clone()).collect()
}

fn arrivals(yard: &mut Yard) -> Vec<Point> {
    let events = yard.events().to_vec();
    let arrivals = events.iter().filter(|event| event["kind"] == "arrived");
    arrivals
        .map(|event| yard.point(&event["position"]).map(f64::round))
        .collect()
}

#[test]
fn move_to_follows_its_key_and_lends_its_speed() {
    let mut yard = Yard::new(MODULES);
    yard.agent("a", [0.0, 0.0], json!({"speed": 1}));
    give_tree(
        &mut yard,
        "a",
        "goal: [9, 0, 0]",
        &once("move_to", "{target: $goal, speed: 5}"),
    );
    yard.game.step(60);
    assert!(yard.position("a")[0] > 3.5);
    yard.game.call(
        "bt.set",
        json!({"entity": "a", "key": "goal", "value": [4, 0, 5]}),
    );
    yard.game.step(150);
    assert_near(yard.position("a"), [4.0, 5.0], 0.11);
    assert_eq!(trace(&mut yard, "a"), ["start", "success"]);
    assert_eq!(yard.game.get("a", "nav_agent")["speed"], 1.0);
}

#[test]
fn move_to_reaches_an_entity_and_fails_where_it_is_blocked() {
    let mut yard = Yard::new(MODULES);
    yard.marker("well", [6.0, 0.0]);
    yard.agent("a", [0.0, 0.0], json!({}));
    yard.agent("b", [0.0, 8.0], json!({}));
    give_tree(
        &mut yard,
        "a",
        "",
        &once("move_to", "{target: well, within: 2}"),
    );
    give_tree(&mut yard, "b", "", &once("move_to", "{target: [0, 0, 50]}"));
    yard.game.step(180);
    assert_near(yard.position("a"), [4.0, 0.0], 0.1);
    assert_eq!(trace(&mut yard, "a"), ["start", "success"]);
    assert_eq!(trace(&mut yard, "b"), ["start", "failure"]);
}

#[test]
fn a_patrol_skips_what_it_cannot_reach_and_resumes_after_an_abort() {
    let mut yard = Yard::new(MODULES);
    yard.marker("gate", [9.0, 9.0]);
    yard.agent("a", [6.0, 6.0], json!({}));
    let alarm = "{type: wait, params: {seconds: 100}, conditions: [{type: equals, params: {key: alarm, value: true}, aborts: both}]}";
    let patrol =
        "{type: patrol, params: {points: [[9, 0, 6], gate, [9, 0, 40], [6, 0, 9]], wait: 0.2}}";
    give_tree(
        &mut yard,
        "a",
        "alarm: false",
        &format!("{{type: selector, children: [{alarm}, {patrol}]}}"),
    );
    yard.game.step(120);
    yard.game.call(
        "bt.set",
        json!({"entity": "a", "key": "alarm", "value": true}),
    );
    yard.game.step(60);
    assert_eq!(
        (yard.state("a"), arrivals(&mut yard).len()),
        (json!("idle"), 1)
    );
    yard.game.call(
        "bt.set",
        json!({"entity": "a", "key": "alarm", "value": false}),
    );
    yard.game.step(500);
    assert_eq!(
        arrivals(&mut yard)[..4],
        [[9.0, 6.0], [9.0, 9.0], [6.0, 9.0], [9.0, 6.0]]
    );
}

#[test]
fn a_patrol_walks_a_routes_children_back_and_forth() {
    let mut yard = Yard::new(MODULES);
    yard.marker("route", [0.0, 0.0]);
    for x in [1.0, 2.0, 3.0] {
        let stop = yard.marker("", [x, 0.0]);
        yard.game
            .call("world.update", json!({"entity": stop, "parent": "route"}));
    }
    yard.agent("a", [0.0, 0.0], json!({}));
    give_tree(
        &mut yard,
        "a",
        "",
        &once("patrol", "{route: route, back_and_forth: true}"),
    );
    yard.game.step(360);
    let stops: Vec<f64> = arrivals(&mut yard).iter().map(|[x, _]| *x).collect();
    assert_eq!(stops[..6], [1.0, 2.0, 3.0, 2.0, 1.0, 2.0]);
}

#[test]
fn a_wanderer_keeps_near_home_and_on_the_move() {
    in_both(MODULES, |yard| {
        yard.agent("a", [4.0, 4.0], json!({}));
        give_tree(yard, "a", "", "{type: wander, params: {radius: 3}}");
        yard.game.step(1200);
        let stops = arrivals(yard);
        assert!(
            stops.len() > 8 && stops.iter().any(|stop| distance(*stop, stops[0]) > 2.0),
            "{stops:?}"
        );
        stops
            .iter()
            .for_each(|stop| assert_near(*stop, [4.0, 4.0], 3.8));
    });
}

#[test]
fn fleeing_leads_out_by_the_door_and_fails_in_a_corner() {
    in_both(MODULES, |yard| {
        yard.doorway(1.5);
        yard.marker("wolf", [-5.0, 2.0]);
        yard.agent("a", [-2.0, 2.0], json!({}));
        give_tree(yard, "a", "", &once("flee", "{from: wolf, distance: 12}"));
        yard.game.step(360);
        let at = yard.position("a");
        assert!(
            (12.0..13.0).contains(&distance(at, [-5.0, 2.0])) && at[0] > 0.0,
            "{at:?}"
        );
        assert_eq!(trace(yard, "a"), ["start", "success"]);

        yard.agent("b", [9.0, -9.0], json!({}));
        give_tree(yard, "b", "", &once("flee", "{from: wolf, distance: 100}"));
        yard.game.step(240);
        assert_eq!(trace(yard, "b"), ["start", "failure"]);
        assert_near(yard.position("b"), [11.6, -11.6], 0.7);
    });
}

#[test]
fn a_tree_takes_cover_with_no_code() {
    let mut yard = Yard::new(MODULES);
    standoff(&mut yard);
    yard.project.write("cover.query", COVER);
    let find = "{type: find_place, params: {query: cover.query, target: player, store: cover}}";
    let root = format!(
        "{{type: sequence, children: [{find}, {{type: move_to, params: {{target: $cover}}}}, {REST}]}}"
    );
    give_tree(&mut yard, "guard", "cover: [0, 0, 0]", &root);
    yard.game.step(150);
    assert_near(yard.position("guard"), [4.0, 3.0], 0.11);
}

#[test]
fn a_walking_node_follows_a_change_of_its_speed() {
    for (kind, params) in [
        ("move_to", "target: [9, 0, 0]"),
        ("patrol", "points: [[9, 0, 0], [0, 0, 0]]"),
        ("flee", "from: [-1, 0, 0]"),
        ("wander", "around: [9, 0, 0], radius: 1"),
    ] {
        let mut yard = Yard::new(MODULES);
        yard.agent("a", [0.0, 0.0], json!({"speed": 1}));
        let root = once(kind, &format!("{{{params}, speed: $pace}}"));
        give_tree(&mut yard, "a", "pace: 2.0", &root);
        yard.game.step(10);
        yard.game
            .call("bt.set", json!({"entity": "a", "key": "pace", "value": 4}));
        assert!((pace(&mut yard) - 4.0).abs() < 0.01, "{kind}");
        assert_eq!(trace(&mut yard, "a"), ["start"]);
        yard.game.set("a", "behavior", json!({"enabled": false}));
        yard.game
            .set("a", "nav_agent", json!({"target": [9, 0, 0]}));
        yard.game.step(60);
        assert!((pace(&mut yard) - 1.0).abs() < 0.01, "{kind}");
    }
}

/// The speed of the agent `a`, after half a second to reach it.
fn pace(yard: &mut Yard) -> f64 {
    yard.game.step(30);
    let velocity = yard.game.get("a", "nav_agent")["velocity"].take();
    let [x, z] = yard.point(&velocity);
    x.hypot(z)
}

#[test]
fn a_scene_saved_in_play_has_the_agents_own_gait() {
    let mut yard = Yard::new(MODULES);
    yard.agent("a", [0.0, 0.0], json!({"speed": 1}));
    let root = once("move_to", "{target: [9, 0, 0], speed: 5, within: 2}");
    give_tree(&mut yard, "a", "", &root);
    assert!(pace(&mut yard) > 4.9);
    yard.game.reload("navmesh");
    assert!(pace(&mut yard) > 4.9);
    yard.game.call("scene.save", json!({"path": "saved.yaml"}));
    yard.game.call("scene.open", json!({"path": "saved.yaml"}));
    let agent = yard.game.get("a", "nav_agent");
    assert_eq!([&agent["speed"], &agent["stopping_distance"]], [1.0, 0.1]);
}

#[test]
fn a_patrol_whose_route_goes_gives_its_agent_back() {
    let mut yard = Yard::new(MODULES);
    yard.agent("a", [0.0, 0.0], json!({"speed": 1}));
    yard.marker("beat", [0.0, 0.0]);
    yard.marker("gate", [9.0, 0.0]);
    yard.game
        .call("world.update", json!({"entity": "gate", "parent": "beat"}));
    give_tree(
        &mut yard,
        "a",
        "",
        &once("patrol", "{route: beat, speed: 3}"),
    );
    yard.game.step(10);
    yard.game.call("world.despawn", json!({"entity": "beat"}));
    yard.game.step(2);
    assert_eq!(trace(&mut yard, "a"), ["start", "failure"]);
    assert_eq!(yard.game.get("a", "nav_agent")["speed"], 1.0);
    assert_eq!(yard.state("a"), "idle");
}

#[test]
fn a_wrong_goal_or_query_is_found_before_the_node_runs() {
    let mut yard = Yard::new(MODULES);
    yard.project.write("cover.query", COVER);
    yard.project.write("other.btree", "root: {type: idle}");
    for (node, cause) in [
        ("find_place, params: {query: covr.query}", "covr.query"),
        (
            "find_place, params: {query: other.btree}",
            "takes a spatial_query",
        ),
        ("move_to, params: {target: $health}", "has the type float"),
        ("patrol, params: {points: [1, 0, 2]}", "expected a point"),
        (
            "patrol, params: {points: [[1, 0, 2], $health]}",
            "has the type float",
        ),
        ("find_place, params: {query: cover.query}", ""),
        ("patrol, params: {points: [[1, $health], gate, $self]}", ""),
    ] {
        let text = format!("blackboard: {{health: 1.0}}\nroot: {{type: {node}}}");
        let checked = yard.game.call("bt.check", json!({"text": text}));
        assert_eq!(checked["ok"], cause.is_empty(), "{checked}");
        let message = checked["errors"][0]["message"].as_str();
        assert!(
            message.is_none_or(|text| text.contains(":2: ") && text.contains(cause)),
            "{checked}"
        );
    }
}
