//! Swapped code keeps its source lines.

use keel_tests::{executable, repository, skip};

use super::*;

/// `game.rs:LINE` for the line of the subject that holds `text`.
fn place_of(text: &str) -> String {
    let source = repository().join("tests/fixtures/kernel_subject/src/game.rs");
    let source = fs::read_to_string(source).unwrap();
    let line = source.lines().position(|line| line.contains(text)).unwrap();
    format!("game.rs:{}", line + 1)
}

#[test]
fn a_backtrace_has_the_source_lines_of_swapped_code() {
    let project = project_of(&[("game", "game")]);
    let mut command = project.keel(&["run", "keel.yaml", "--rpc", "--paused"]);
    let mut game = Game::spawn(command.env("RUST_BACKTRACE", "1"));
    rebuild(&project, &mut game, "game", "game panic-in-step");
    game.step(30);
    let log = game.finish();
    let mut frames = log
        .lines()
        .filter(|line| line.trim_start().starts_with("at "));
    let place = place_of("a bad step");
    assert!(frames.any(|frame| frame.contains(&place)), "{log}");
}

#[test]
fn a_breakpoint_by_file_and_line_hits_the_new_code() {
    let project = project_of(&[("game", "game")]);
    if project.command("gdb").arg("--version").output().is_err() {
        return skip(
            "a_breakpoint_by_file_and_line_hits_the_new_code",
            "it needs gdb",
        );
    }
    // Only the skewed build reaches this line. The game's replies go to standard output, so all
    // that gdb says goes to a file.
    let place = place_of("The debugger's test stops here");
    let script = format!(
        "set logging file gdb.log\nset logging redirect on\nset logging enabled on\n\
         set breakpoint pending on\nbreak {place}\nrun\nbacktrace 2\ninfo symbol $pc\n\
         delete\ntbreak {place}\ncontinue\ncontinue\n"
    );
    project.write("script", script);
    let mut gdb = project.command("gdb");
    gdb.args([
        "-nx",
        "-batch",
        "-iex",
        "set debuginfod enabled off",
        "-x",
        "script",
        "--args",
    ]);
    let mut game = Game::spawn(
        gdb.arg(executable("keel"))
            .args(["run", "--rpc", "--paused"]),
    );
    game.step(70);
    rebuild(&project, &mut game, "game", "game anew");
    game.step(70);
    rebuild(&project, &mut game, "game", "game skewed");
    game.step(2);
    game.finish();
    let log = project.read("gdb.log");
    assert_eq!(log.matches("\"keel\" hit ").count(), 2, "{log}");
    // The copies are numbered: `remote`, the world, and three builds.
    let (caller, copy) = (place_of("= skew("), format!("4-{}", file_of("game")));
    assert_holds(&log, &["skew () at ", &caller, &copy, "exited normally"]);
}
