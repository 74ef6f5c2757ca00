//! An exported game on a player's machine.

use std::fs;
use std::path::Path;

use keel_tests::{Game, json};

use crate::{CRATE, Player, files_in, finish_clean, printed, toy};

fn set_read_only(path: &Path, read_only: bool) {
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(read_only);
    fs::set_permissions(path, permissions).unwrap();
}

fn save_with_the_crate_moved(mut game: Game) {
    game.set("crate", "transform", json!({"position": [9, 9, 9]}));
    game.call("game.save", json!({"path": "saves/one.sav"}));
    finish_clean(game);
}

fn position_in_the_save(game: &mut Game) -> [f64; 3] {
    game.call("game.load", json!({"path": "saves/one.sav"}));
    game.position("crate")
}

#[test]
fn a_game_has_no_socket_and_watches_no_file() {
    let player = Player::default();
    player.get(&toy(&[]), &[]);
    let mut game = player.play("toy");
    let open = fs::read_dir(format!("/proc/{}/fd", game.pid()))
        .unwrap()
        .flatten();
    let open: Vec<_> = open.flat_map(|it| it.path().read_link()).collect();
    assert!(
        open.len() > 2
            && !["socket:", "inotify"]
                .iter()
                .any(|it| format!("{open:?}").contains(it)),
        "{open:?}"
    );
    assert!(
        game.refusal("editor.status", json!({}))
            .contains("editor.status")
    );
    save_with_the_crate_moved(game);
    assert!(player.folder().join("data/saves/one.sav").is_file());
    assert!(!player.home("toy").exists());

    let alone = player.0.path("toy");
    fs::rename(player.folder().join("toy"), &alone).unwrap();
    let said = printed(player.command(&alone).output().unwrap(), false);
    assert!(said.contains("not beside its executable"), "{said}");
    assert!(
        fs::read_to_string(player.home("toy").join("last-error.txt"))
            .unwrap()
            .contains("not beside")
    );
}

#[test]
fn a_game_in_a_read_only_folder_saves_in_the_players_own() {
    let player = Player::default();
    player.get(&toy(&[]), &[]);
    let before = files_in(&player.folder());
    set_read_only(&player.folder().join("data"), true);
    save_with_the_crate_moved(player.play("toy"));
    let loaded = position_in_the_save(&mut player.play("toy"));
    set_read_only(&player.folder().join("data"), false);
    assert_eq!((loaded, files_in(&player.folder())), ([9.0; 3], before));
    assert!(player.home("toy").join("data/saves/one.sav").is_file());
    assert!(player.home("toy").join("data/.keel/assets").is_dir());
}

#[test]
fn one_file_is_the_whole_game_and_its_next_version_keeps_the_saves() {
    let (project, player) = (toy(&[]), Player::default());
    player.get(&project, &["--one-file"]);
    assert_eq!(files_in(&player.0.path("games")), ["the game"]);
    let run = |flag: &str| player.command(&player.folder()).arg(flag).output().unwrap();
    assert!(printed(run("--licenses"), true).contains("Keel (MIT)"));
    let (mut first, second) = (
        player.start(&player.folder()),
        player.start(&player.folder()),
    );
    assert_eq!(first.hash(), project.launch().hash());
    save_with_the_crate_moved(second);

    project.write("main.yaml", CRATE);
    player.get(&project, &["--one-file"]);
    drop(project);
    assert!(printed(run("--frames=1"), false).contains("another version of it is running"));
    finish_clean(first);
    let mut game = player.start(&player.folder());
    assert!(!player.home("toy").join("data/prefabs/crate.yaml").exists());
    assert_eq!(game.call("world.list", json!({}))[0]["name"], "");
    assert_eq!(position_in_the_save(&mut game), [9.0; 3]);
}
