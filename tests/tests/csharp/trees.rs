//! Tree nodes, blackboards, perception and navigation from C#.

use keel_tests::{Value, json};

use crate::Playing;

const SOURCE: &str = include_str!("scripts/Guard.cs");

const TREE: &str = "
blackboard: {alarm: false, goal: 3, count: 0, beats: 0}
root:
  type: selector
  children:
    - type: only_once
      conditions: [{type: game.calm, aborts: self}]
      children: [{type: count_to, params: {goal: $goal, store: count}}]
    - {type: stumble, conditions: [{type: equals, params: {key: goal, value: 0}}]}
    - {type: wait, params: {seconds: 60}, services: [{type: pulse, interval: 1}]}
";

fn key(game: &mut Playing, agent: &str, key: &str) -> Value {
    game.call("bt.get", json!({"entity": agent, "key": key}))
}

#[test]
fn nodes_have_parameters_and_state_for_each_agent_and_carry_on_through_reloads() {
    let Some(mut game) =
        Playing::with_files(SOURCE, &["assets", "behavior"], &[("guard.btree", TREE)])
    else {
        return;
    };
    for (name, goal) in [("quick", 2), ("slow", 5), ("scared", 9), ("clumsy", 0)] {
        let behavior = json!({"tree": "guard.btree", "blackboard": {"goal": goal}});
        game.spawn_entity(
            name,
            json!({"transform": {}, "behavior": behavior, "script.Witness": {}}),
        );
    }
    game.step(2);
    game.call(
        "bt.set",
        json!({"entity": "scared", "key": "alarm", "value": true}),
    );
    game.edit(&[
        ("ticks.Add(1)", "ticks.Add(worth++)"),
        ("    readonly List", "int worth = 10; readonly List"),
    ]);
    game.step(1);
    game.reload("csharp");
    game.step(70);
    for (agent, count, moved, end) in [
        ("quick", 2, 2.0, "Success"),
        ("slow", 35, 5.0, "Success"),
        ("scared", 2, 2.0, "abort"),
    ] {
        assert_eq!(
            key(&mut game, agent, "count"),
            count,
            "{agent}: {}",
            game.log()
        );
        assert_eq!(key(&mut game, agent, "beats"), 2);
        assert_eq!(game.position(agent)[0], moved);
        assert_eq!(
            game.get(agent, "script.Witness")["entries"],
            json!(["start", end])
        );
    }
    assert!(game.await_log("tripped").contains("guard.btree"));
    let place = game.place_of("tripped");
    game.await_log(&place);

    game.project
        .write("guard.btree", TREE.replace("goal: $goal", "goal: many"));
    assert!(game.await_log("many").contains("guard.btree:8"));
}

#[test]
fn a_script_sees_a_target_and_walks_to_it() {
    let modules = ["assets", "physics3d", "behavior", "perception", "navmesh"];
    let tree = "{blackboard: {alarm: false}, root: {type: wait, params: {seconds: 60}}}";
    let Some(mut game) = Playing::with_files(SOURCE, &modules, &[("idle.btree", tree)]) else {
        return;
    };
    let floor = json!({"transform": {"position": [0, -0.5, 0]}, "collider3d": {"half_extents": [8, 0.5, 8]}, "nav_source": {}});
    game.spawn_entity("floor", floor);
    let scout = json!({"transform": {}, "senses": {}, "nav_agent": {}, "behavior": {"tree": "idle.btree"}, "script.Scout": {}});
    game.spawn_entity("scout", scout);
    game.call("nav.bake", json!({}));
    game.step(60);
    game.spawn_entity(
        "thief",
        json!({"transform": {"position": [0, 0.5, -5]}, "perceivable": {}}),
    );
    game.step(240);
    assert_eq!(
        game.get("scout", "script.Scout")["report"],
        "thief sight Complete True Arrived",
        "{}",
        game.log()
    );
    assert!(game.position("scout")[2] < -4.0);
    game.finish_clean();
}
