//! `keel call`, against engines that the test has started.

use keel_tests::{Project, Value, json};

/// The printed result, or the message of a call that failed.
pub fn call(project: &Project, arguments: &[&str]) -> Result<Value, String> {
    let output = project.keel(&["call"]).args(arguments).output().unwrap();
    if output.status.success() {
        return Ok(serde_json::from_slice(&output.stdout).unwrap());
    }
    assert!(output.stdout.is_empty());
    Err(String::from_utf8(output.stderr).unwrap())
}

#[track_caller]
pub fn assert_refused(project: &Project, arguments: &[&str], causes: &[&str]) {
    let message = call(project, arguments).unwrap_err();
    assert!(causes.iter().all(|c| message.contains(c)), "{message}");
}

#[test]
fn a_call_prints_the_result_or_the_error() {
    let project = Project::with_modules(&[]);
    assert_refused(&project, &["module.list"], &["no engine is running"]);
    let mut game = project.launch();
    let reached = call(&project, &["kernel.step", "frames=3"]);
    assert_eq!(reached, Ok(json!({"frame": 3})));
    assert_refused(&project, &["kernel.stpe", "frames=3"], &["kernel.step"]);
    assert_refused(&project, &["kernel.step", "frame=3"], &["frames"]);
    assert_refused(&project, &["kernel.step", "frames=[3"], &["frames"]);
    assert_refused(&project, &["kernel.step", "3"], &["KEY=VALUE"]);
    let twice = ["kernel.step", "frames=1", "frames=2"];
    assert_refused(&project, &twice, &["twice"]);
    assert_eq!(game.step(1), 4);
}

#[test]
fn values_are_yaml_or_json_but_text_stays_text() {
    let project = Project::with_modules(&["world"]);
    let mut game = project.launch();
    let components = [
        "components={transform: {position: [1, 2, 3]}}",
        r#"components={"transform":{"position":[1,2,3]}}"#,
    ];
    let names = ["123.50", "a: b", "true", "x=[y", "#1", "'é'"];
    for (name, components) in names.iter().zip(components.iter().cycle()) {
        let spawn = ["world.spawn", &format!("name={name}"), components];
        let id = call(&project, &spawn).unwrap()["id"].take();
        let id = id.as_str().unwrap();
        assert_eq!(game.position(id), [1.0, 2.0, 3.0]);
        let found = call(&project, &["world.get", &format!("entity={id}")]);
        assert_eq!(found.unwrap()["name"], *name);
    }
}

#[test]
fn several_engines_are_listed_and_one_can_be_picked() {
    let project = Project::with_modules(&[]);
    project.write("other/keel.yaml", project.read("keel.yaml"));
    let mut first = project.launch();
    let mut second = project.launch_with(&["other/keel.yaml"]);
    let pids = [&first, &second].map(|game| game.pid().to_string());
    let listing = ["--instance", &pids[0], &pids[1], "other"];
    assert_refused(&project, &["module.list"], &listing);
    assert_refused(&project, &["--instance", "none", "module.list"], &listing);
    for (instance, frames) in [(&*pids[0], "frames=10"), ("other", "frames=20")] {
        call(&project, &["--instance", instance, "kernel.step", frames]).unwrap();
    }
    assert_eq!((first.step(1), second.step(1)), (11, 21));
    second.finish();
    assert!(call(&project, &["module.list"]).is_ok());
}

#[test]
fn reloading_remote_is_answered_and_happens_once() {
    let project = Project::with_modules(&[]);
    let mut game = project.launch();
    let first = game.module("remote")["generation"].as_u64().unwrap();
    for generation in first + 1..first + 4 {
        let reloaded = call(&project, &["module.reload", "name=remote"]).unwrap();
        assert_eq!(reloaded["generation"], generation);
        assert_eq!(game.module("remote")["generation"], generation);
    }
}

#[test]
fn quitting_is_answered() {
    let project = Project::with_modules(&[]);
    let mut game = project.launch();
    call(&project, &["kernel.quit"]).unwrap();
    assert!(game.wait().0.success());
}

#[test]
fn listening_follows_the_setting() {
    let project = Project::default();
    let configure = |listen: bool| {
        let config = format!("modules:\n  remote: {{settings: {{listen: {listen}}}}}\n");
        project.write("keel.yaml", config);
    };
    configure(false);
    let mut game = project.launch();
    assert_refused(&project, &["module.list"], &["no engine is running"]);
    configure(true);
    game.until("listening", |_| call(&project, &["module.list"]).is_ok());
}

#[test]
fn an_engine_can_call_itself() {
    let project = Project::with_modules(&[]);
    let params = json!({"method": "kernel.step", "arguments": ["frames=2"]});
    let reached = project.launch().call("remote.call", params);
    assert_eq!(reached, json!({"frame": 2}));
}
