//! Opening, adding, switching and saving scenes.

use keel_tests::{Project, json};

use crate::stage::{BARE, PROBED, Stage, items, says};

const PAIR: &str = "\
format: 1
entities:
  - name: b
    parent: a
    components:
      probe.node: {needs: [a]}
  - name: a
    components:
      transform: {position: [0, 0.1, 2], rotation: [-20, 0, 0]}
      probe.node: {}
";

#[test]
fn a_saved_scene_is_short_and_the_same_each_time() {
    let mut s = Stage::opened(PROBED, &[("pair.yaml", PAIR)]);
    let saved = s.round_trip();
    says(
        &saved,
        &[
            "format: 1\n",
            "position: [0.0, 0.1, 2.0]",
            "rotation: [-20.0, 0.0, 0.0]",
        ],
    );
    assert!(!saved.contains("scale"), "{saved}");
    s.relaunch();
    s.open("pair.yaml");
    assert_eq!(s.save("new/folder/pair.yaml"), saved);
}

#[test]
fn the_id_of_a_despawned_entity_is_not_given_again_after_a_save() {
    let mut s = Stage::opened(PROBED, &[("pair.yaml", PAIR)]);
    s.spawn_entity("gone", json!({}));
    s.despawn("gone");
    s.round_trip();
    assert_eq!(s.spawn_entity("new", json!({})), "4");
}

#[test]
fn opening_stops_the_old_scene_first_and_keeps_the_globals() {
    let mut s = Stage::opened(PROBED, &[("pair.yaml", PAIR)]);
    s.expect("start a, start b");
    s.call(
        "world.set_global",
        json!({"name": "score", "value": [1, "two"]}),
    );
    s.nodes(&[("c", "")]);
    s.expect("stop b, stop a, start c");
    assert_eq!(
        s.call("world.globals", json!({})),
        json!({"score": [1, "two"]})
    );
}

#[test]
fn an_added_scene_gets_new_ids_and_may_name_what_is_there() {
    let hat = "entities: [{id: 1, name: hat, parent: first}, {name: pin, parent: 1}]";
    let mut s = Stage::opened(PROBED, &[("pair.yaml", PAIR), ("hat.yaml", hat)]);
    s.call("world.update", json!({"entity": "a", "name": "first"}));
    assert_eq!(
        s.call("scene.add", json!({"path": "pair.yaml"}))["entities"],
        2
    );
    s.expect("start a, start b, start a, start b");
    assert_eq!(s.get("3", "probe.node")["needs"], json!(["4"]));
    s.call("scene.add", json!({"path": "hat.yaml"}));
    assert_eq!(s.entity("hat")["parent"], "2");
    assert_eq!(s.entity("pin")["parent"], "5");
}

#[test]
fn a_switch_from_a_step_replays_without_the_file() {
    let hall = "entities: [{name: hall, components: {play.door: {scene: yard.yaml, step: 3}}}]";
    let yard = "entities: [{name: hen, components: {transform: {}, play.wander: {reach: 1}}}]";
    let mut s = Stage::opened(PROBED, &[("hall.yaml", hall), ("yard.yaml", yard)]);
    let snapshot = s.snapshot();
    s.step(10);
    assert_eq!(s.names(), "hen");
    assert_eq!(s.call("world.globals", json!({})), json!({"doors": 1}));
    let hash = s.hash();
    std::fs::remove_file(s.project.path("yard.yaml")).unwrap();
    s.rewind(&snapshot, true);
    assert_eq!(s.names(), "hall");
    s.step(10);
    assert_eq!(s.hash(), hash);
}

#[test]
fn the_start_scene_opens_once() {
    let project = Project::with_modules(PROBED);
    project.write("pair.yaml", PAIR);
    let mut game = project.launch_with(&["keel.yaml", "--scene", "pair.yaml"]);
    game.set("a", "transform", json!({"position": [9, 0, 0]}));
    game.reload("world");
    assert_eq!(game.position("a"), [9.0, 0.0, 0.0]);
}

#[test]
fn what_an_absent_module_owns_comes_back_untouched() {
    let mut s = Stage::opened(PROBED, &[("pair.yaml", PAIR)]);
    s.set(
        "b",
        "play.pack",
        json!({"label": "1.0", "items": ["", "a: b"], "weight": 1e-9}),
    );
    s.set("a", "play.speed", json!({"enabled": false, "value": 0.1}));
    let (hash, saved) = (s.hash(), s.save("saved.yaml"));
    s.project.configure(BARE);
    s.relaunch();
    let warnings = s.open("saved.yaml")["warnings"].to_string();
    says(
        warnings,
        &["saved.yaml:", "`play.pack`: no running module declares it"],
    );
    s.reload("world");
    assert_eq!(s.save("again.yaml"), saved);
    s.hooks();
    s.configure(PROBED);
    s.expect("start a, start b");
    assert_eq!(s.hash(), hash);
}

#[test]
fn misspelt_names_warn_once_with_the_nearest_and_are_kept() {
    let scene = "\
entities:
  - name: a
    components:
      transform: {postion: [1, 2, 3], note: {by: [me, 2]}}
      camrea: {}
  - components: {camrea: {}}
";
    let mut s = Stage::new(BARE, &[("typo.yaml", scene)]);
    let opened = s.open("typo.yaml");
    let warnings = items(&opened["warnings"]);
    assert_eq!(warnings.len(), 3, "{opened}");
    says(
        warnings[0].to_string(),
        &["typo.yaml:4", "did you mean `position`"],
    );
    says(s.await_log("typo.yaml:5"), &["did you mean `camera`"]);
    says(s.round_trip(), &["postion: [1, 2, 3]", "camrea"]);
    assert_eq!(s.get("a", "transform")["note"], json!({"by": ["me", 2]}));
}

#[test]
fn a_scene_reads_the_same_as_people_save_and_type_it() {
    let mut s = Stage::opened(PROBED, &[("scenes/pair.yaml", PAIR)]);
    let hash = s.hash();
    let utf16 = format!("\u{feff}{PAIR}");
    let capitals = PAIR
        .replace("transform", "Transform")
        .replace("position", "Position");
    for variant in [
        format!("\u{feff}{}", PAIR.replace('\n', "\r\n\r\n")).into_bytes(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        capitals
            .replace("name:", "Name:")
            .replace("format: 1\n", "")
            .into_bytes(),
    ] {
        s.project.write("scenes/variant.yaml", variant);
        assert_eq!(s.open("scenes\\variant.yaml")["warnings"], json!([]));
        assert_eq!(s.hash(), hash);
    }
}

#[test]
fn a_wrong_path_names_the_near_match() {
    let mut s = Stage::new(PROBED, &[("scenes/pair.yaml", PAIR)]);
    for path in [
        "Scenes/PAIR.yaml",
        "scenes/pair.yml",
        "scene/piar.yaml",
        "scenes/pair",
    ] {
        // Some file systems take the first as it is.
        if let Err(refusal) = s.try_call("scene.open", json!({"path": path})) {
            says(
                refusal.replace('\\', "/"),
                &[path, "did you mean `scenes/pair.yaml`"],
            );
        }
    }
    let refusal = s.refusal("scene.open", json!({"path": "elsewhere/other.yaml"}));
    assert_eq!(refusal, "elsewhere/other.yaml: there is no such file");
}

/// The limit on a file's size has the system kill the process halfway through the write.
#[test]
#[cfg(unix)]
fn a_kill_during_a_save_leaves_the_old_file() {
    use std::os::unix::process::ExitStatusExt;

    let project = Project::with_modules(&["world"]);
    for (command, file) in [("scene.save", "main.yaml"), ("game.save", "one.save")] {
        project.write(file, "the old content");
        // The kernel's own copies of libraries are larger, so the limit starts after the launch.
        let mut game = project.launch();
        game.spawn_entity(&"x".repeat(200_000), json!({}));
        let limited = project
            .command("prlimit")
            .args([
                "--fsize=100000",
                "--core=0",
                &format!("--pid={}", game.pid()),
            ])
            .status();
        if !limited.is_ok_and(|status| status.success()) {
            return keel_tests::skip("a kill during a save", "prlimit is not installed");
        }
        let save = std::panic::AssertUnwindSafe(|| game.try_call(command, json!({"path": file})));
        assert!(std::panic::catch_unwind(save).is_err(), "the process lived");
        assert_eq!(game.wait().0.signal(), Some(libc::SIGXFSZ));
        assert_eq!(project.read(file), "the old content");
    }
}
