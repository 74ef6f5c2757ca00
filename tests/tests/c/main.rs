//! Modules in C, compiled here and run in the real kernel.

mod example;
mod faults;
mod tour;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::process::{Command, Output};

use keel_tests::{Game, Project, Value, json, repository};

const C: &str = "cc -std=c11";
const CXX: &str = "c++ -std=c++11 -x c++";
const STRICT: &str = "-shared -fPIC -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror";

fn source(file: &str) -> String {
    fs::read_to_string(repository().join(file)).unwrap()
}

/// Compiles a source against the `keel.h` in a folder, to the project's file `draft`.
fn try_compile(project: &Project, compiler: &str, headers: &str, text: &str) -> Output {
    let mut words = compiler.split(' ').chain(STRICT.split(' '));
    let mut command = Command::new(words.next().unwrap());
    command
        .args(words)
        .arg("-I")
        .arg(repository().join(headers));
    command.arg(project.write("module.c", text)).arg("-lm");
    let output = command.arg("-o").arg(project.path("draft.out")).output();
    output.unwrap_or_else(|error| panic!("{compiler}: {error}"))
}

#[track_caller]
fn compile(project: &Project, compiler: &str, headers: &str, text: &str) -> Vec<u8> {
    let output = try_compile(project, compiler, headers, text);
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{compiler}: {errors}");
    fs::read(project.path("draft.out")).unwrap()
}

fn install(project: &Project, module: &str, library: Vec<u8>) {
    project.write(format!("{DLL_PREFIX}{module}{DLL_SUFFIX}"), library);
}

/// Compiles a module in C with today's header, and puts it in place.
#[track_caller]
fn build(project: &Project, module: &str, text: &str) {
    install(project, module, compile(project, C, "sdk/c", text));
}

/// The same while the game runs, which must take it by itself.
#[track_caller]
fn rebuild(project: &Project, game: &mut Game, module: &str, text: &str) {
    let before = game.module(module)["generation"].take();
    build(project, module, text);
    game.until("swapped", |game| {
        game.module(module)["generation"] != before
    });
}

/// A source with each of some texts, which must be there, replaced.
#[track_caller]
fn edited(text: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(text.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    })
}

#[track_caller]
fn assert_holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

#[track_caller]
fn finish_quietly(game: Game) -> String {
    let log = game.finish();
    assert!(log.lines().all(|line| line.starts_with("info ")), "{log}");
    log
}

#[test]
fn the_template_and_the_guide_turn_an_entity() {
    let guide = source("docs/c.md");
    let first = guide.split("```c\n").nth(1).unwrap().split("```").next();
    for text in [&source("sdk/c/template.c"), first.unwrap()] {
        let project = Project::with_modules(&["world", "spinner"]);
        build(&project, "spinner", text);
        let mut game = project.launch();
        game.spawn_entity("top", json!({"transform": {}, "spinner.spin": {}}));
        game.step(60);
        // A quarter of a turn about Y, as a quaternion since no short angles give these very bits.
        let rotation = game.get("top", "transform")["rotation"].take();
        let rotation: Vec<f64> = serde_json::from_value(rotation).unwrap();
        let half = 0.5_f64.sqrt();
        let near =
            |wanted: &[f64]| (rotation.iter().zip(wanted)).all(|(a, b)| (a - b).abs() < 1e-3);
        assert!(
            near(&[0.0, half, 0.0, half]) || near(&[0.0, 90.0, 0.0]),
            "{rotation:?}"
        );
        finish_quietly(game);
    }
}

#[test]
fn mingw_makes_a_library_that_exports_the_module() {
    let mingw = "x86_64-w64-mingw32-gcc";
    if Command::new(mingw).arg("--version").output().is_err() {
        return keel_tests::skip("the C header for Windows", "mingw is not installed");
    }
    let text = source("tests/tests/c/frozen/tour.c");
    let library = compile(&Project::default(), mingw, "sdk/c", &text);
    let name = b"keel_module_c\0";
    assert!(library.starts_with(b"MZ") && library.windows(name.len()).any(|at| at == name));
}
