//! `keel new --rust`, and the builds that follow each save. This runs the real cargo.

use std::fs;
use std::path::Path;

use keel_tests::{Game, Project, Value, build_folder, json};

fn errors(game: &mut Game) -> Vec<Value> {
    serde_json::from_value(game.call("script.errors", json!({}))).unwrap()
}

/// Makes the project in a lasting place, so that later runs find the SDK built.
fn make(harness: &Project, folder: &Path) {
    let made = harness.output(&["new", ".", "--rust"]);
    assert!(made.status.success(), "{made:?}");
    assert!(harness.path(".keel/engine/sdk/keel/Cargo.toml").is_file());
    _ = fs::remove_dir_all(folder.join(".keel/modules"));
    let files = "Cargo.toml Cargo.lock keel.yaml components.yaml scripts/lib.rs scenes/main.yaml assets/box.yaml";
    for file in files.split(' ') {
        fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
        fs::write(folder.join(file), harness.read(file)).unwrap();
    }
}

#[test]
fn a_new_project_is_built_at_launch_and_after_each_save() {
    let (harness, folder) = (Project::default(), build_folder().join("rust-project"));
    make(&harness, &folder);
    let keel = |arguments: &[&str]| {
        let mut command = harness.keel(arguments);
        command.current_dir(&folder).env_remove("CARGO_TARGET_DIR");
        command
    };
    let checked = keel(&["check"]).output().unwrap();
    assert!(checked.status.success(), "{checked:?}");
    fs::remove_dir_all(folder.join(".keel/modules")).unwrap();
    let mut game = Game::spawn(&mut keel(&["run", "simulation", "--rpc", "--paused"]));
    game.step(30);
    let turned = game.get("spinner", "transform")["rotation"].take();
    assert!(
        (turned[1].as_f64().unwrap() - 0.3827).abs() < 1e-3,
        "{turned}"
    );

    let (file, source) = (
        folder.join("scripts/lib.rs"),
        harness.read("scripts/lib.rs"),
    );
    game.set("spinner", "script.Spinner", json!({"speed": 30}));
    fs::write(&file, source.replace("api.dt()", "api.delta()")).unwrap();
    let line = source.lines().position(|l| l.contains("api.dt()")).unwrap() + 1;
    game.await_log(&format!("scripts/lib.rs:{line}:"));
    let error = errors(&mut game).remove(0);
    assert_eq!(
        (&error["line"], &error["error"]),
        (&json!(line), &json!(true))
    );
    assert!(game.refusal("rust.build", json!({})).contains("delta"));
    game.step(1);
    assert_ne!(game.get("spinner", "transform")["rotation"], turned);

    let checked = keel(&["check"]).output().unwrap();
    let problems = String::from_utf8_lossy(&checked.stdout);
    assert!(
        !checked.status.success() && problems.starts_with(&format!("scripts/lib.rs:{line}:")),
        "{checked:?}"
    );
    let unattended = keel(&["run", "simulation", "--frames", "1"]).output();
    let unattended = unattended.unwrap();
    let log = String::from_utf8_lossy(&unattended.stderr);
    assert!(
        !unattended.status.success() && log.contains("delta"),
        "{log}"
    );
    fs::write(&file, b"\xff\xfe/\0/\0").unwrap();
    let refusal = game.refusal("rust.build", json!({}));
    assert!(
        refusal.contains("lib.rs") && refusal.contains("UTF-8"),
        "{refusal}"
    );

    let rising = "api.translate(Vec3::Y * self.speed)?; api.rotate(";
    let counter = "pub static CALLS: std::sync::Mutex<u32> = std::sync::Mutex::new(0);\n";
    fs::write(&file, source.replace("api.rotate(", rising) + counter).unwrap();
    game.await_log("swapped in generation");
    game.step(1);
    assert_eq!(game.position("spinner")[1], 31.2);
    game.await_log("the static `CALLS`");
    assert!(errors(&mut game).iter().all(|each| each["error"] == false));
}

#[test]
fn without_cargo_the_message_says_what_to_install() {
    let project = Project::with_modules(&["world", "scripting", "rust"]);
    project.write("Cargo.toml", "[package.metadata.keel]");
    let mut keel = project.keel(&["run", "--rpc", "--paused"]);
    let mut game = Game::spawn(keel.env("PATH", ""));
    game.await_log("install Rust");
}

#[test]
fn a_crate_that_does_not_ask_for_it_is_never_built() {
    let project = Project::with_modules(&["rust"]);
    project.write("Cargo.toml", "[package]\nname = \"other\"");
    let built = project.launch().call("rust.build", json!({}));
    assert_eq!(built["built"], false);
    assert!(!project.path("Cargo.lock").exists());
}
