//! Crashes, kills and hangs.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use super::*;

fn resume(project: &Project) -> Game {
    Game::spawn(&mut project.keel(&["run", "keel.yaml", "--resume", "--rpc"]))
}

fn runs(project: &Project) -> Vec<std::path::PathBuf> {
    let entries = fs::read_dir(project.path(".keel/runs"))
        .into_iter()
        .flatten()
        .flatten();
    entries
        .map(|entry| entry.path())
        .filter(|path| path.is_dir())
        .collect()
}

#[test]
fn a_crash_is_reported_with_its_module_and_resumed_in_its_last_second() {
    let mut reference = Vec::new();
    for fault in ["segfault", "abort", "job_abort"] {
        let project = project();
        if reference.is_empty() {
            let mut game = project.launch();
            key(&mut game, "D", true);
            reference = watch(&mut game, 200);
            game.finish();
        }
        let requests = [
            json!({"method": "input.key", "params": {"key": "D"}}),
            json!({"method": "subject.doom", "params": {"fault": fault, "step": 200}}),
            json!({"method": "kernel.step", "params": {"frames": 500}}),
        ];
        let mut command = project.keel(&["run", "keel.yaml", "--rpc", "--paused"]);
        let mut child = command
            .stdin(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("`keel` starts");
        let mut input = child.stdin.take().expect("piped");
        requests
            .iter()
            .for_each(|request| writeln!(input, "{request}").expect("a request"));
        assert!(!child.wait().expect("an end").success());

        let mut game = resume(&project);
        let state = game.call("kernel.status", json!({}));
        let frame = state["frame"].as_u64().expect("a frame") as usize;
        assert!(
            (140..200).contains(&frame) && state["paused"] == true,
            "{state}"
        );
        assert_eq!(game.hash(), reference[frame]);
        let log = game.finish();
        assert_holds(
            &log,
            &[
                "crashed or was killed while `timeline_subject` was running",
                "resumed at step",
            ],
        );
        assert_eq!(
            log.contains("a job of `timeline_subject`"),
            fault == "job_abort",
            "{log}"
        );
        let report = fs::read_to_string(runs(&project)[0].join("report.txt")).expect("a report");
        assert_holds(&report, &["format: 1", "`timeline_subject`"]);
        finish_quietly(project.launch());
    }
}

#[test]
fn a_killed_run_comes_back_with_its_last_edits_while_another_goes_on() {
    let project = project();
    let (mut killed, mut other) = (project.launch(), project.launch());
    play(&mut killed, 90, 1);
    killed.set("still", "transform", json!({"position": [8, 8, 8]}));
    // The end of this frame writes the edit down.
    killed.step(0);
    let hash = killed.hash();
    killed.kill();
    other.step(500);
    let mut game = resume(&project);
    assert_eq!((game.step(0), game.hash()), (90, hash));
    let [x, ..] = game.position("a");
    key(&mut game, "D", true);
    game.step(6);
    assert!(game.position("a")[0] > x + 0.09, "live input reaches it");
    game.finish();
    finish_quietly(other);
    assert_eq!(runs(&project).len(), 1);
}

#[test]
fn a_run_that_goes_on_keeps_only_its_latest_play() {
    let (project, mut game) = recording();
    let hashes = play(&mut game, 100, 2);
    let files = || {
        fs::read_dir(&runs(&project)[0])
            .expect("a folder")
            .flatten()
            .map(|entry| entry.file_name())
    };
    let latest = || {
        files()
            .filter(|name| name.to_string_lossy().ends_with(".replay"))
            .collect::<Vec<_>>()
    };
    seek(&mut game, 30);
    // The first new file may be one that was begun before the seek.
    for _ in 0..2 {
        let before = latest();
        game.reload("input");
        game.until("began another file", |_| {
            latest().len() == 1 && latest() != before
        });
    }
    game.step(5);
    game.kill();
    assert_eq!(resume(&project).hash(), hashes[35]);
}

#[test]
fn an_orderly_end_leaves_nothing_to_resume() {
    let project = project();
    assert!(run(&project, &["run", "keel.yaml", "--frames", "100"]).0);
    assert_eq!(runs(&project).len(), 0);
    let (passed, text) = run(&project, &["run", "keel.yaml", "--resume"]);
    assert!(!passed && text.contains("nothing to resume"), "{text}");
}

#[test]
fn a_step_that_never_returns_is_reported_and_so_is_the_kill_that_ends_it() {
    let project = project();
    let mut game = project.launch();
    game.call("subject.doom", json!({"fault": "hang", "step": 3}));
    game.call("kernel.pause", json!({"paused": false}));
    let line = game.await_log("has not returned");
    assert_holds(&line, &["step 3 ", "still in `timeline_subject`."]);
    game.kill();
    let log = resume(&project).finish();
    assert!(
        log.contains("while `timeline_subject` was running")
            || log.contains("while `world` was running"),
        "{log}"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_stop_in_a_debugger_is_no_hang() {
    let project = project();
    let mut game = project.launch();
    game.call("subject.doom", json!({"fault": "hang", "step": 1}));
    let (pid, none) = (
        game.pid() as libc::pid_t,
        std::ptr::null_mut::<libc::c_void>(),
    );
    // As a debugger does that holds only the main thread.
    #[expect(unsafe_code, reason = "a foreign binding")]
    // SAFETY: no memory is passed, and the process is this test's child.
    let traced = unsafe { libc::ptrace(libc::PTRACE_SEIZE, pid, none, none) } == 0;
    if !traced {
        return keel_tests::skip(
            "a_stop_in_a_debugger_is_no_hang",
            "this system forbids tracing",
        );
    }
    game.call("kernel.pause", json!({"paused": false}));
    std::thread::sleep(std::time::Duration::from_secs(13));
    assert!(!game.log().contains("has not returned"), "{}", game.log());
}
