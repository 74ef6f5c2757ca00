//! `keel export`, and the games that it writes.
#![cfg(target_os = "linux")]

mod choosing;
mod engines;
mod examples;
mod outputs;
mod playing;
mod scripts;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use keel_tests::{Game, Project, Value, json, repository};

const SCENE: &str = "entities:\n  - {name: crate, prefab: prefabs/crate.yaml}\n";
const CRATE: &str = "entities:\n  - {components: {transform: {position: [1, 2, 3]}}}\n";

/// A game called `toy` that runs `assets`, `world` and these modules.
fn toy(modules: &[&str]) -> Project {
    let project = Project::with_modules(&[&["assets", "world"], modules].concat());
    project.write(
        "keel.yaml",
        project.read("keel.yaml") + "scene: main.yaml\n",
    );
    project.write("main.yaml", SCENE);
    project.write("prefabs/crate.yaml", CRATE);
    project.write("export.yaml", "format: 1\nname: toy\n");
    project
}

/// A copy of an example, with its name.
fn example(name: &str) -> Project {
    let (project, folder) = (Project::default(), repository().join("examples").join(name));
    for path in files_in(&folder).iter().filter(|it| !it.starts_with('.')) {
        project.write(path, fs::read(folder.join(path)).unwrap());
    }
    project.write("export.yaml", format!("name: {name}\n"));
    project
}

/// In order, from the folder.
fn files_in(folder: &Path) -> Vec<String> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap().flatten() {
        let name = entry.file_name().display().to_string();
        match entry.path().is_dir() {
            true => files.extend(
                files_in(&entry.path())
                    .iter()
                    .map(|it| format!("{name}/{it}")),
            ),
            false => files.push(name),
        }
    }
    files.sort();
    files
}

#[track_caller]
fn printed(output: Output, passes: bool) -> String {
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert_eq!(output.status.success(), passes, "{text}");
    text
}

/// Someone else's machine, with no engine, no compiler and no .NET.
#[derive(Default)]
struct Player(Project);

impl Player {
    /// Where the export goes.
    fn folder(&self) -> PathBuf {
        self.0.path("games/the game")
    }

    /// The folder for a game that cannot write where it lies.
    fn home(&self, game: &str) -> PathBuf {
        self.0.path("home/.local/share/keel/games").join(game)
    }

    fn order(&self, mut keel: Command, arguments: &[&str]) -> Output {
        keel.arg("export")
            .args(arguments)
            .arg("--output")
            .arg(self.folder());
        keel.output().unwrap()
    }

    #[track_caller]
    fn get(&self, project: &Project, arguments: &[&str]) -> String {
        printed(self.order(project.keel(&[]), arguments), true)
    }

    #[track_caller]
    fn refusal(&self, project: &Project, arguments: &[&str]) -> String {
        printed(self.order(project.keel(&[]), arguments), false)
    }

    fn command(&self, executable: &Path) -> Command {
        let mut command = self.0.command(executable);
        command.env("PATH", "").env("HOME", self.0.path("home"));
        command
            .env_remove("DOTNET_ROOT")
            .env_remove("XDG_DATA_HOME");
        command
            .env_remove("LD_LIBRARY_PATH")
            .env_remove("XDG_CACHE_HOME");
        command
    }

    fn start(&self, executable: &Path) -> Game {
        Game::spawn(
            self.command(executable)
                .args(["--headless", "--rpc", "--paused"]),
        )
    }

    fn play(&self, game: &str) -> Game {
        self.start(&self.folder().join(game))
    }

    fn data(&self) -> Vec<String> {
        files_in(&self.folder().join("data"))
    }

    fn licences(&self) -> String {
        fs::read_to_string(self.folder().join("LICENSES.txt")).unwrap()
    }
}

fn modules(game: &mut Game) -> Vec<String> {
    let list = game.call("module.list", json!({}));
    let name = |module: &Value| module["name"].as_str().unwrap().to_owned();
    let mut names: Vec<String> = list.as_array().unwrap().iter().map(name).collect();
    names.sort();
    names
}

#[track_caller]
fn finish_clean(game: Game) {
    let log = game.finish();
    assert!(!log.contains("warning") && !log.contains("error"), "{log}");
}
