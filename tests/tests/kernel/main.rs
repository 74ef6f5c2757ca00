//! The kernel and the SDK, on real libraries in the real `keel`.

mod calls;
mod config;
#[cfg(target_os = "linux")]
mod debugging;
#[cfg(target_os = "linux")]
mod endurance;
mod faults;
mod growth;
mod panics;
mod reloads;
mod rewinding;
mod running;
mod shapes;
mod watching;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::sync::LazyLock;

use keel_tests::{Game, Project, Value, json, library};

/// A built fixture, and where its marker's blanks are.
struct Fixture {
    bytes: Vec<u8>,
    blanks: usize,
}

static SUBJECT: LazyLock<Fixture> = LazyLock::new(|| Fixture::read("kernel_subject"));
static HANDMADE: LazyLock<Fixture> = LazyLock::new(|| Fixture::read("kernel_handmade"));

impl Fixture {
    fn read(name: &str) -> Self {
        const MARKER: &[u8] = b"KEEL-TEST-BUILD:";
        let bytes = fs::read(library(name)).unwrap();
        let start = bytes.windows(MARKER.len()).position(|at| at == MARKER);
        let blanks = start.unwrap() + MARKER.len();
        Self { bytes, blanks }
    }

    /// The build that these words name. The fixture's sources list them.
    fn build(&self, words: &str) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        bytes[self.blanks..][..words.len()].copy_from_slice(words.as_bytes());
        bytes
    }
}

fn file_of(module: &str) -> String {
    format!("{DLL_PREFIX}{module}{DLL_SUFFIX}")
}

/// Writes a build of the subject as a module's library.
fn install(project: &Project, module: &str, words: &str) {
    project.write(file_of(module), SUBJECT.build(words));
}

/// A project that runs the world and these modules, each with its build of the subject.
fn project_of(builds: &[(&str, &str)]) -> Project {
    let names = builds.iter().map(|(name, _)| *name);
    let project = Project::with_modules(&["world"].into_iter().chain(names).collect::<Vec<_>>());
    for (name, words) in builds {
        install(&project, name, words);
    }
    project
}

fn launch(builds: &[(&str, &str)]) -> (Project, Game) {
    let project = project_of(builds);
    let game = project.launch();
    (project, game)
}

/// Runs the module `game` over three walkers.
fn launch_walkers() -> (Project, Game) {
    let (project, mut game) = launch(&[("game", "game")]);
    spawn_walkers(&mut game);
    (project, game)
}

fn spawn_walkers(game: &mut Game) {
    for (name, speed) in [("ann", 1), ("bob", 2), ("cy", 3)] {
        let components = json!({"transform": {}, "game.walker": {"speed": speed}});
        game.spawn_entity(name, components);
    }
}

/// The hash of the walkers after so many steps in which nothing happened to them.
fn undisturbed(steps: u64) -> String {
    let (_project, mut game) = launch_walkers();
    game.step(steps);
    game.hash()
}

/// Replaces a module's file, and waits until the kernel has swapped it in.
#[track_caller]
fn rebuild(project: &Project, game: &mut Game, module: &str, words: &str) {
    let generation = game.module(module)["generation"].as_u64().unwrap();
    install(project, module, words);
    await_generation(game, module, generation + 1);
}

#[track_caller]
fn await_generation(game: &mut Game, module: &str, generation: u64) {
    let what = format!("ran generation {generation} of {module}");
    game.until(&what, |game| {
        game.module(module)["generation"] == generation
    });
}

/// `NAME STATE` for each module but the world and `remote`, in start order.
fn states(game: &mut Game) -> Vec<String> {
    let list = game.call("module.list", json!({}));
    let own = list.as_array().unwrap().iter();
    let own = own.filter(|module| module["name"] != "world" && module["name"] != "remote");
    own.map(|module| format!("{} {}", text(&module["name"]), text(&module["state"])))
        .collect()
}

fn text(value: &Value) -> &str {
    value
        .as_str()
        .unwrap_or_else(|| panic!("{value} is no text"))
}

#[track_caller]
fn assert_holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

/// The lines of a log that are more than information.
fn complaints(log: &str) -> Vec<&str> {
    let lines = log.lines();
    lines.filter(|line| !line.starts_with("info ")).collect()
}

/// Checks that a log complains once, in one short line with these parts.
#[track_caller]
fn assert_one_message(log: &str, parts: &[&str]) {
    let [message] = complaints(log)[..] else {
        panic!("expected one message with {parts:?} in:\n{log}");
    };
    assert!(message.len() < 320, "too long: {message}");
    assert_holds(message, parts);
}

/// Ends a game that should have had nothing to complain of.
#[track_caller]
fn finish_quietly(game: Game) {
    assert_eq!(complaints(&game.finish()), [""; 0]);
}

/// Checks that a project fails to run, with one message.
#[track_caller]
fn assert_launch_fails(project: &Project, parts: &[&str]) {
    let output = project.output(&["run", "keel.yaml", "--frames", "40"]);
    let log = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{log}");
    assert_one_message(&log, parts);
    assert_eq!(library_folders(project), 0);
}

/// How many folders of library copies there are.
fn library_folders(project: &Project) -> usize {
    let entries = fs::read_dir(project.temporary()).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name.contains("libraries")).count()
}
