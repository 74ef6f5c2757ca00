//! Where an export goes, and what becomes of what is there.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use keel_tests::{Game, json};

use crate::{Player, SCENE, files_in, printed, toy};

#[test]
fn only_an_export_is_replaced_and_only_by_a_whole_one() {
    let (project, player) = (toy(&[]), Player::default());
    let letter = player.0.write("games/the game/letter.txt", "mine");
    assert!(player.refusal(&project, &[]).contains("is not an export"));
    assert_eq!(files_in(&player.0.path("games")), ["the game/letter.txt"]);
    let onto = |path: &str, more: &[&str]| {
        printed(
            project.output(&[&["export", "-o", path], more].concat()),
            false,
        )
    };
    assert!(onto(".", &[]).contains("is not an export"));
    assert!(onto("main.yaml", &[]).contains("this is a file"));
    assert!(onto("main.yaml", &["--one-file"]).contains("not an exported game"));
    assert_eq!(project.read("main.yaml"), SCENE);

    fs::remove_file(letter).unwrap();
    player.get(&project, &[]);
    player
        .play("toy")
        .call("game.save", json!({"path": "saves/first.sav"}));
    let before = files_in(&player.0.path("games"));
    project.write("main.yaml", "entities: [{prefab: nowhere.yaml}]");
    let said = player.refusal(&project, &[]);
    assert!(
        said.contains("the game does not start") && said.contains("nowhere.yaml"),
        "{said}"
    );
    assert_eq!(files_in(&player.0.path("games")), before);
    assert_eq!(player.play("toy").position("crate"), [1.0, 2.0, 3.0]);

    // As a kill between the two moves leaves it.
    let scratch = player.0.path("games/.the game.keel-export");
    fs::create_dir(&scratch).unwrap();
    fs::rename(player.folder(), scratch.join("old")).unwrap();
    project.write("main.yaml", "entities: []");
    assert!(
        player
            .get(&project, &[])
            .contains("what no export wrote: data/saves/first.sav\n")
    );
    assert_eq!(player.data(), ["main.yaml", "saves/first.sav"]);
    assert!(!scratch.exists());
}

#[test]
fn exports_inside_the_project_are_no_part_of_it_and_repeat_themselves() {
    let project = toy(&[]);
    project.write("export.yaml", "name: toy\ninclude: ['*']\n");
    for arguments in [&["export"][..], &["export", "-o", "build"]] {
        printed(project.output(arguments), true);
    }
    let usual = project.path(format!("export/toy-{}", std::env::consts::OS));
    let files = "LICENSES.txt data/main.yaml data/prefabs/crate.yaml keel-export.yaml keel.yaml \
        modules/assets.so modules/remote.so modules/world.so toy";
    assert_eq!(files_in(&usual).join(" "), files);
    for file in files.split(' ') {
        assert!(
            fs::read(usual.join(file)).unwrap()
                == fs::read(project.path("build").join(file)).unwrap(),
            "{file}"
        );
    }
    let assets = project.launch().call("asset.list", json!({})).to_string();
    assert!(
        !assets.contains("build/") && !assets.contains("export/"),
        "{assets}"
    );
}

#[test]
fn the_game_runs_on_during_an_export_and_can_cancel_it() {
    let project = toy(&["export"]);
    let stuck = project.write("../tools/strip", "#!/bin/sh\nexec /bin/sleep 600\n");
    fs::set_permissions(stuck, fs::Permissions::from_mode(0o755)).unwrap();
    let mut game = Game::spawn(
        project
            .keel(&["run", "--rpc"])
            .env("PATH", project.path("../tools")),
    );
    let mut call = project.keel(&["call", "project.export"]);
    let call = call.stderr(Stdio::piped()).spawn().unwrap();
    game.until("came to the modules", |game| {
        game.call("export.status", json!({}))["stage"] == "Copying the modules"
    });
    game.step(5);
    assert!(
        game.refusal("project.export", json!({}))
            .contains("an export is running")
    );
    game.call("export.cancel", json!({}));
    assert!(printed(call.wait_with_output().unwrap(), false).contains("the export was cancelled"));
    assert_eq!(
        files_in(&project.path("export")),
        [".gitignore", "CACHEDIR.TAG"]
    );
}
