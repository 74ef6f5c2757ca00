//! Takes that differ in nothing but a blackboard.

use super::*;

const COUNTER: &str = "\
blackboard: {patience: 5.0, title: captain, coins: 0}
root:
  type: sequence
  children:
    - {type: wait, params: {seconds: 0.5}}
    - {type: add, params: {key: coins, value: 1}}
";

const CLERKS: &str = "format: 1
entities:
  - {name: off, components: {behavior: {tree: counter.btree, enabled: false}}}
  - {name: idler, components: {behavior: {tree: idle.btree}}}
  - {name: clerk, components: {behavior: {tree: counter.btree}}}
";

fn recorded() -> (Project, Game) {
    let project = Project::with_modules(&["assets", "world", "behavior", "timeline"]);
    project.write("counter.btree", COUNTER);
    project.write("idle.btree", "root: {type: idle}");
    project.write("main.yaml", CLERKS);
    let mut game = project.launch();
    game.call("scene.open", json!({"path": "main.yaml"}));
    game.call("timeline.record", json!({}));
    game.step(100);
    (project, game)
}

fn replay_with(project: &Project, game: &mut Game, tree: &str) -> Value {
    save_asset(project, game, "counter.btree", tree);
    seek(game, 0);
    seek(game, 100);
    status(game)["divergence"].take()
}

#[test]
fn a_key_that_differs_is_named_and_fails_a_replay() {
    let (project, mut game) = recorded();
    game.call("timeline.save", json!({"path": "count.replay"}));
    let verify = [
        "replay",
        "count.replay",
        "--verify",
        "--config",
        "keel.yaml",
    ];
    let (passed, text) = run(&project, &verify);
    assert!(passed, "{text}");

    let found = replay_with(
        &project,
        &mut game,
        &COUNTER.replace("value: 1", "value: 7"),
    );
    assert_eq!(
        json!([
            found["frame"],
            found["name"],
            found["component"],
            found["fields"],
            found["value"]
        ]),
        json!([31, "clerk", "behavior.blackboard", ["coins"], 7])
    );
    let (passed, text) = run(&project, &verify);
    assert!(!passed, "{text}");
    assert_holds(&text, &["step 31", "`clerk`", "`coins`"]);
    assert_eq!(replay_with(&project, &mut game, COUNTER), Value::Null);
}

#[test]
fn a_new_key_or_default_is_no_difference() {
    let (project, mut game) = recorded();
    let edited = COUNTER.replace("patience: 5.0", "mood: calm, patience: 2.0, luck: 3");
    assert_eq!(replay_with(&project, &mut game, &edited), Value::Null);
    assert_eq!(
        game.call("bt.get", json!({"entity": "clerk", "key": "luck"})),
        3
    );
    seek(&mut game, 0);
    assert_eq!(
        game.call("timeline.check", json!({"frames": 40}))["module"],
        Value::Null
    );
}
