//! Loading, swapping, paths and the named pipe.

use keel_tests::{Value, json};

use super::*;

/// The fixture `kernel_subject`, as the build that these words pick.
fn subject(words: &str) -> Vec<u8> {
    const MARKER: &[u8] = b"KEEL-TEST-BUILD:";
    let mut bytes = dll("kernel_subject");
    let start = bytes.windows(MARKER.len()).position(|at| at == MARKER);
    bytes[start.unwrap() + MARKER.len()..][..words.len()].copy_from_slice(words.as_bytes());
    bytes
}

/// Has a Windows program write over the module's file, which Wine refuses for a loaded library.
fn overwrite(project: &Project, build: &[u8]) {
    project.write("build.bin", build);
    printed(wine(project).args("cmd /c copy /y /b build.bin subject.dll".split(' ')));
    assert!(std::fs::read(project.path("subject.dll")).unwrap() == build);
}

#[test]
#[ignore = "run by `cargo xtask test-wine`"]
fn a_library_is_overwritten_as_it_runs_and_bad_builds_cost_nothing() {
    let project = Project::with_modules(&["world", "subject", "consumer"]);
    project.write("subject.dll", subject("provider"));
    project.write("consumer.dll", subject("consumer"));
    let mut game = launch(&project, "keel.yaml");
    let add = |game: &mut Game| game.call("consumer.add", json!({"amount": 1}))["total"].take();
    assert_eq!(add(&mut game), 1);

    overwrite(&project, &subject("provider another"));
    game.until("it is swapped", |game| {
        game.module("subject")["generation"] == 2
    });
    assert_eq!(add(&mut game), 2);

    overwrite(&project, &subject("provider panic-in-start"));
    game.await_log("a bad start");
    overwrite(&project, &subject("provider")[..100_000]);
    game.await_log("half-written");
    assert_eq!(add(&mut game), 3);
    game.finish();
}

#[test]
#[ignore = "run by `cargo xtask test-wine`"]
fn swaps_end_with_a_message_and_a_later_launch_clears_their_copies() {
    let project = Project::with_modules(&["world"]);
    let mut game = launch(&project, "keel.yaml");
    let mut swap = |_: &u32| {
        game.try_call("module.reload", json!({"name": "world"}))
            .is_ok()
    };
    let swaps = (0..1000).take_while(&mut swap).count();
    eprintln!("{swaps} swaps were made");
    assert!(swaps >= 100);
    game.await_log("save and restart");
    game.step(10);
    game.finish();

    launch(&project, "keel.yaml").finish();
    let files = walkdir::WalkDir::new(given("WINEPREFIX").join("drive_c/users"));
    let names = (files.into_iter().flatten()).map(|file| file.file_name().display().to_string());
    let copies = names.filter(|name| name.ends_with("keel_world.dll"));
    assert!(copies.count() <= 1);
}

#[test]
#[ignore = "run by `cargo xtask test-wine`"]
fn a_new_project_runs_takes_paths_as_typed_and_follows_its_files() {
    let project = Project::default();
    printed(&mut keel(&project, "new ."));
    assert!(printed(&mut keel(&project, "check")).starts_with("0 problems"));
    let mut game = launch(&project, "simulation");
    let status = game.call("kernel.status", json!({}));
    let folder = status["project"].as_str().unwrap();
    assert_eq!(&folder[1..3], ":\\");

    let typed = format!("{folder}\\scenes\\copy.yaml");
    for path in [&typed, "scenes/main.yaml"] {
        game.call("scene.save", json!({"path": path}));
    }
    assert_eq!(
        project.read("scenes/copy.yaml"),
        project.read("scenes/main.yaml")
    );
    project.write("assets/a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    let handles = [&format!("{folder}\\assets\\a.obj"), "assets/a.obj"]
        .map(|path| game.call("asset.import", json!({"path": path}))["handle"].take());
    assert_eq!(handles[0], handles[1]);

    let config = project.read("keel.yaml");
    project.write(
        "keel.yaml",
        config.replace("modules:\n", "modules:\n  tools: {}\n"),
    );
    game.until("the config is read", |game| !game.module("tools").is_null());
    project.write("components.yaml", "]");
    game.await_log("components.yaml");
    game.step(120);
    game.finish();
    let files = walkdir::WalkDir::new(project.path(".keel/runs")).into_iter();
    let left_a_crash = files.flatten().any(|file| file.file_name() == "running");
    assert!(!left_a_crash);
}

#[test]
#[ignore = "run by `cargo xtask test-wine`"]
fn keel_call_crosses_the_named_pipe_with_long_lines_and_through_a_swap() {
    let project = Project::with_modules(&["world"]);
    let mut game = launch(&project, "keel.yaml");
    let call = |words: &str| -> Value {
        let answer = printed(&mut keel(&project, &format!("call {words}")));
        serde_json::from_str(&answer).unwrap()
    };
    assert_eq!(call("kernel.step frames=7")["frame"], 7);
    for number in 0..2000 {
        game.spawn_entity(&format!("{number:0>900}"), json!({}));
    }
    assert!(call("world.list") == game.call("world.list", json!({})));
    assert_eq!(call("module.reload name=remote")["generation"], 2);
    call("kernel.quit");
    let (status, log) = game.wait();
    assert!(status.success(), "{status}: {log}");
}
