//! The loop, the log and the end of a run.

use super::*;

fn status(game: &mut Game) -> Value {
    game.call("kernel.status", json!({}))
}

#[test]
fn a_paused_game_moves_only_by_steps_and_a_running_one_gives_the_same_hashes() {
    let (_project, mut game) = launch_walkers();
    assert_eq!([game.step(0), game.step(3), game.step(0)], [0, 3, 3]);
    game.call("kernel.pause", json!({"paused": false}));
    game.reload("game");
    game.until("ran", |game| status(game)["frame"].as_u64() > Some(20));
    let frame = game.call("kernel.pause", json!({}))["frame"]
        .as_u64()
        .unwrap();
    game.reload("world");
    assert_eq!(game.step(0), frame);
    assert_eq!(game.hash(), undisturbed(frame));
}

#[test]
fn frames_ends_the_run_after_so_many_steps() {
    let project = project_of(&[("game", "game")]);
    for (frames, chimes) in [("0", 0), ("12", 1), ("13", 2), ("6000", 600)] {
        let output = project.output(&["run", "keel.yaml", "--frames", frames]);
        let log = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && output.stdout.is_empty(), "{log}");
        assert_eq!(log.matches("chime").count(), chimes);
    }
}

#[test]
fn the_seed_decides_the_run_and_the_command_line_wins() {
    let project = project_of(&[("game", "game")]);
    project.write("seeded.yaml", "extends: keel.yaml\nseed: 7\n");
    let tally = |arguments: &[&str]| {
        let mut game = project.launch_with(arguments);
        spawn_walkers(&mut game);
        game.step(5);
        game.get("ann", "game.walker")["tally"].take()
    };
    let seven = tally(&["seeded.yaml"]);
    assert_eq!(tally(&["keel.yaml", "--seed", "7"]), seven);
    assert_ne!(tally(&["seeded.yaml", "--seed", "8"]), seven);
}

#[test]
fn the_step_rate_sets_the_length_of_a_step() {
    let project = project_of(&[("game", "game")]);
    project.write("slow.yaml", "extends: keel.yaml\nstep_rate: 8\n");
    let mut game = project.launch_with(&["slow.yaml"]);
    spawn_walkers(&mut game);
    game.step(8);
    assert_eq!(game.position("bob"), [2.0, 0.0, 0.0]);
}

#[test]
fn time_is_counted_for_each_module_and_phase() {
    let (_project, mut game) = launch_walkers();
    game.step(5);
    game.call("kernel.timings", json!({"reset": true}));
    game.step(10);
    let timings = game.call("kernel.timings", json!({}));
    let mut rows = timings.as_array().unwrap().iter();
    let row = rows.find(|row| row["module"] == "game" && row["phase"] == "update");
    let [calls, total, longest] =
        ["calls", "total_ms", "longest_ms"].map(|key| row.unwrap()[key].as_f64());
    assert!(
        calls >= Some(20.0) && total >= longest && longest > Some(0.0),
        "{timings}"
    );
}

#[test]
fn log_lines_carry_the_modules_name_and_an_error_that_repeats_is_logged_once() {
    let (_project, mut game) = launch(&[("oscar", "grumbler"), ("quiet", "")]);
    game.step(10);
    game.reload("quiet");
    let log = game.finish();
    assert_eq!(complaints(&log), ["error oscar: the same complaint"]);
    assert_eq!(log.matches("info quiet: started\n").count(), 2, "{log}");
}

#[test]
fn rpc_with_no_module_to_serve_it_does_not_hang() {
    let (project, mut game) = launch(&[]);
    project.write("keel.yaml", "modules: {world: {}}");
    game.await_log("remote: removed");
    finish_quietly(game);
    let output = project.output(&["run", "--rpc"]);
    assert_eq!(output.status.code(), Some(1));
    assert_one_message(&String::from_utf8_lossy(&output.stderr), &["add `remote`"]);
}

const CHAIN: [(&str, &str); 4] = [
    ("intern", "leaf"),
    ("clerk", "consumer relay"),
    ("abacus", "provider"),
    ("frame", "pinned"),
];

#[track_caller]
fn assert_orderly_end(project: &Project, mut game: Game) {
    let (status, log) = game.wait();
    assert!(status.success(), "{status}: {log}");
    let order = |event| {
        let lines = log.lines().filter_map(|line| line.strip_prefix("info "));
        lines
            .filter_map(|line| line.strip_suffix(event))
            .collect::<Vec<_>>()
    };
    assert_eq!(order(": started"), ["frame", "abacus", "clerk", "intern"]);
    assert_eq!(order(": stopped"), ["intern", "clerk", "abacus", "frame"]);
    assert_eq!(library_folders(project), 0);
}

#[test]
fn quitting_stops_the_modules_in_reverse_order() {
    let (project, mut game) = launch(&CHAIN);
    game.call("kernel.quit", json!({}));
    assert_orderly_end(&project, game);
}

#[test]
#[cfg(unix)]
fn so_do_ctrl_c_and_a_request_to_terminate() {
    for signal in ["INT", "TERM"] {
        let (project, game) = launch(&CHAIN);
        let kill = format!("kill -{signal} {}", game.pid());
        assert!(
            project
                .command("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        assert_orderly_end(&project, game);
    }
}
