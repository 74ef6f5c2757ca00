//! `keel new --module` and `keel sdk`.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use keel_tests::{Project, build_folder, json, repository};

use crate::{outcome, succeed};

/// What git would keep of a new module.
const COMMITTED: [&str; 6] = [
    "Cargo.toml",
    "Cargo.lock",
    "src/lib.rs",
    "tests/engine.rs",
    "project/keel.yaml",
    "project/scenes/main.yaml",
];

/// A clone of a new module. It is in a lasting place, so that later runs find the SDK built.
struct Workshop {
    harness: Project,
    folder: PathBuf,
}

impl Workshop {
    fn new() -> Self {
        let (harness, folder) = (Project::default(), build_folder().join("new-module"));
        succeed(&mut harness.keel(&["new", "--module", "wind-vane"]));
        for file in COMMITTED {
            let text = harness.read(&format!("wind-vane/{file}"));
            assert!(!text.contains(repository().to_str().unwrap()), "{file}");
            fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
            fs::write(folder.join(file), text).unwrap();
        }
        succeed(harness.keel(&["sdk"]).current_dir(&folder));
        Self { harness, folder }
    }

    /// Shared with the test of a project's Rust scripts, which has the same dependencies.
    fn target() -> PathBuf {
        build_folder().join("rust-project/.keel/target")
    }

    /// Cargo, with nothing to find `keel` by but the path.
    fn cargo(&self, arguments: &[&str]) -> Command {
        let path = env::var_os("PATH").unwrap_or_default();
        let path = [build_folder()].into_iter().chain(env::split_paths(&path));
        let mut cargo = self.harness.command("cargo");
        cargo.args(arguments).current_dir(&self.folder);
        cargo.env("PATH", env::join_paths(path).unwrap());
        cargo.env("CARGO_TARGET_DIR", Self::target());
        cargo.env_remove("KEEL");
        cargo
    }

    fn edit(&self, old: &str, new: &str) {
        let file = self.folder.join("src/lib.rs");
        let source = fs::read_to_string(&file).unwrap();
        assert!(source.contains(old));
        fs::write(file, source.replace(old, new)).unwrap();
    }

    /// Builds, and puts the library where cargo does without a shared target folder.
    fn build(&self) {
        let log = succeed(&mut self.cargo(&["build"]));
        assert!(!log.contains("warning"), "{log}");
        let library = format!("debug/{DLL_PREFIX}wind_vane{DLL_SUFFIX}");
        let own = self.folder.join("target");
        fs::create_dir_all(own.join("debug")).unwrap();
        fs::copy(Self::target().join(&library), own.join("draft")).unwrap();
        fs::rename(own.join("draft"), own.join(library)).unwrap();
    }
}

#[test]
fn a_new_module_passes_its_tests_swaps_with_its_state_and_fails_them_when_it_forgets() {
    let workshop = Workshop::new();
    _ = fs::remove_dir_all(workshop.folder.join("target"));
    let log = succeed(&mut workshop.cargo(&["test"]));
    assert!(
        log.contains("3 passed") && !log.contains("warning"),
        "{log}"
    );
    let lock = fs::read_to_string(workshop.folder.join("Cargo.lock")).unwrap();
    assert!(!lock.contains("wgpu") && !lock.contains("rapier"));

    workshop.build();
    let project = workshop.folder.join("project");
    let arguments = ["simulation", "--project", project.to_str().unwrap()];
    let mut game = workshop.harness.launch_with(&arguments);
    game.step(30);
    let status = game.call("wind-vane.status", json!({}));
    workshop.edit(
        "transform.rotation *=",
        "transform.position.y = 7.0; transform.rotation *=",
    );
    workshop.build();
    game.await_log("swapped in generation");
    assert_eq!(game.call("wind-vane.status", json!({})), status);
    game.step(1);
    assert_eq!(game.position("fan")[1], 7.0);
    game.finish();

    // The tests must take the new code, and not the library that the project names.
    workshop.edit("module.state(|motor| motor);", "");
    let (passed, log) = outcome(&mut workshop.cargo(&["test"]));
    let causes = [
        "reloading `wind-vane` changes the game: after step 2, `transform` of \"fan\"",
        "`wind-vane` does not repeat itself",
    ];
    assert!(!passed && causes.iter().all(|c| log.contains(c)), "{log}");
}

#[test]
#[cfg(unix)]
fn a_new_module_in_c_builds_and_runs_as_its_readme_says() {
    let project = Project::default();
    if project.command("cc").arg("--version").output().is_err() {
        return keel_tests::skip("a new module in C", "`cc` is not installed");
    }
    succeed(&mut project.keel(&["new", "--module", "wind-vane", "--c"]));
    let readme = project.read("wind-vane/README.md");
    for start in ["cc ", "keel check ", "keel module pack "] {
        let line = readme.lines().find(|line| line.starts_with(start)).unwrap();
        let words = line.split_whitespace().take_while(|word| *word != "#");
        let mut command = match &words.collect::<Vec<_>>()[..] {
            ["keel", arguments @ ..] => project.keel(arguments),
            words => {
                let mut cc = project.command("cc");
                cc.args(&words[1..]);
                cc
            }
        };
        succeed(command.current_dir(project.path("wind-vane")));
    }
    let mut game = project.launch_with(&["simulation", "--project", "wind-vane/project"]);
    let before = game.get("fan", "transform");
    game.step(10);
    assert_ne!(game.get("fan", "transform"), before);
}

#[test]
fn a_name_that_cannot_be_a_module_s_is_refused_and_nothing_is_made() {
    let project = Project::default();
    let long = "a".repeat(65);
    let cases = [
        ("my module", "a letter from a to z"),
        ("a\"b", "a letter from a to z"),
        ("2d", "a letter from a to z"),
        ("été", "a letter from a to z"),
        (&long, "64 at most"),
        ("Audio", "taken by a standard module"),
        ("keel-testing", "taken by Rust or the SDK"),
    ];
    for (name, cause) in cases {
        let (passed, text) = outcome(&mut project.keel(&["new", "--module", name]));
        assert!(
            !passed && text.contains(name) && text.contains(cause),
            "{text}"
        );
    }
    assert_eq!(fs::read_dir(project.folder()).unwrap().count(), 0);
}

#[test]
fn the_module_is_named_as_its_folder_and_nothing_is_written_over() {
    let project = Project::default();
    succeed(&mut project.keel(&["new", "addons\\Wind/", "--module"]));
    let source = project.read("addons/Wind/src/lib.rs");
    assert!(source.contains("keel::module!(Motor, \"wind\")"));
    project.write("addons/Wind/src/lib.rs", "mine");
    let mut again = project.keel(&["new", "--module", "."]);
    let (passed, text) = outcome(again.current_dir(project.path("addons/Wind")));
    assert!(!passed && text.contains("not empty"), "{text}");
    assert_eq!(project.read("addons/Wind/src/lib.rs"), "mine");
}

#[test]
fn sdk_replaces_another_version_s_sources_and_touches_nothing_else() {
    let project = Project::default();
    let (passed, text) = outcome(&mut project.keel(&["sdk"]));
    assert!(!passed && text.contains("no Cargo.toml"), "{text}");

    succeed(&mut project.keel(&["new", "--module", "wind"]));
    let source = "wind/.keel/engine/sdk/keel/src/lib.rs";
    let current = project.read(source);
    project.write(source, "older");
    let clash = project.write("wind/.keel/engine/sdk/keel/src/world.rs", "older");
    project.write("wind/Cargo.lock", "mine");
    succeed(&mut project.keel(&["sdk", "wind"]));
    assert_eq!(project.read(source), current);
    assert!(!clash.exists());
    assert_eq!(project.read("wind/Cargo.lock"), "mine");
}
