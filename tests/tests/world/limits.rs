//! Files past the stated limits are refused, by a process that has little memory to spare.
#![cfg(target_os = "linux")]

use keel_tests::{Game, Project, executable, json};

use crate::stage::{BARE, says};

/// The cap is on private writable memory, in KB.
fn capped(project: &Project) -> Game {
    let mut command = project.command("sh");
    command.args([
        "-c",
        r#"ulimit -d 600000; exec "$0" run keel.yaml --rpc --paused"#,
    ]);
    Game::spawn(command.arg(executable("keel")))
}

#[track_caller]
fn refuses(files: impl IntoIterator<Item = (String, String)>, parts: &[&str]) -> Game {
    let project = Project::with_modules(BARE);
    for (name, text) in files {
        project.write(name, text);
    }
    let mut game = capped(&project);
    game.spawn_entity("kept", json!({}));
    says(game.refusal("scene.open", json!({"path": "0.yaml"})), parts);
    assert_eq!(game.call("world.list", json!({}))[0]["name"], "kept");
    game
}

fn scene(text: String) -> [(String, String); 1] {
    [("0.yaml".to_owned(), text)]
}

/// Files that each use the next so many times, and a last one.
fn nest(depth: usize, uses: usize, last: &str) -> Vec<(String, String)> {
    let file = |at: usize| match at < depth {
        true => format!(
            "entities:\n{}",
            format!("- prefab: {}.yaml\n", at + 1).repeat(uses)
        ),
        false => last.to_owned(),
    };
    (0..=depth)
        .map(|at| (format!("{at}.yaml"), file(at)))
        .collect()
}

#[test]
fn a_huge_file() {
    let project = Project::with_modules(BARE);
    let file = std::fs::File::create(project.path("huge")).unwrap();
    file.set_len(5 << 30).unwrap();
    let mut game = capped(&project);
    says(
        game.refusal("scene.open", json!({"path": "huge"})),
        &["huge", "512 MB"],
    );
    says(
        game.refusal("game.load", json!({"path": "huge"})),
        &["huge", "4 GB"],
    );
}

#[test]
fn deep_values() {
    refuses(
        scene(format!("entities: {}", "[".repeat(1_000_000))),
        &["0.yaml:1", "limit"],
    );
    refuses(
        scene(format!("entities:\n{}x", "- ".repeat(1000))),
        &["0.yaml:2", "limit"],
    );
}

#[test]
fn aliases_that_multiply() {
    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(10));
    let levels: String = (1..12).map(level).collect();
    refuses(scene(format!("a0: &a0 [x]\n{levels}")), &["0.yaml"]);
}

#[test]
fn prefabs_that_multiply() {
    refuses(
        nest(12, 10, "entities: [{}]"),
        &["0.yaml:2", "over 250000 entities"],
    );
    refuses(
        nest(7, 10, "entities: [{}]"),
        &["0.yaml:2", "over 250000 entities"],
    );
    let heavy = format!("entities: [{{name: {}}}]", "x".repeat(100_000));
    refuses(nest(5, 10, &heavy), &["0.yaml:", "1 GB"]);
}

#[test]
fn deep_prefabs() {
    refuses(
        nest(40, 1, "entities: [{}]"),
        &["0.yaml:2", "at most 32 deep"],
    );
}

#[test]
fn deep_parents() {
    let chain = |last: usize| {
        let children = (2..=last).map(|id| format!("- {{id: {id}, parent: {}}}\n", id - 1));
        format!("entities:\n- id: 1\n{}", children.collect::<String>())
    };
    let mut game = refuses(scene(chain(1026)), &["0.yaml:1027", "at most 1024 deep"]);
    game.call("scene.load", json!({"text": chain(1025)}));
    game.call("world.placement", json!({"entity": "1025"}));
    says(
        game.refusal("world.spawn", json!({"parent": "1025"})),
        &["at most 1024 deep"],
    );
}

#[test]
fn too_many_types_which_leave_no_trace() {
    let entries: String = (0..5000)
        .map(|n| format!("- components: {{c{n}: }}\n"))
        .collect();
    let mut game = refuses(
        scene(format!("entities:\n{entries}")),
        &["0.yaml:", "4096 component"],
    );
    game.call(
        "scene.load",
        json!({"text": "entities: [{components: {other: {a: 1}}}]"}),
    );
    assert_eq!(game.get("1", "other"), json!({"a": 1}));
}

#[test]
fn ids_that_run_out() {
    let text = "entities: [{id: 9007199254740991}, {}]".to_owned();
    refuses(scene(text), &["0.yaml", "ids must stay below"]);
}
