//! Games with scripts, which a player gets built.

use std::fs;

use keel_tests::{Game, Project, build_folder, skip};

use crate::{Player, example, finish_clean, modules, printed};

#[test]
fn csharp_runs_on_the_runtime_that_comes_with_it() {
    if std::env::var_os("DOTNET_ROOT").is_none() {
        return skip(
            "exported C#",
            "DOTNET_ROOT is unset; `cargo xtask test` sets it",
        );
    }
    let (project, player) = (example("first_game_csharp"), Player::default());
    project.write(
        "keel.yaml",
        project
            .read("keel.yaml")
            .replace("extends: game", "extends: simulation")
            .replace("  window:\n", "  window:\n    enabled: false\n"),
    );
    assert!(
        player
            .refusal(&project, &["--one-file"])
            .contains("cannot be one file")
    );
    player.get(&project, &[]);
    let mut original = project.launch();
    original.step(400);
    let hash = original.hash();
    drop(original);
    project.write("scripts/Broken.cs", "class {");
    assert!(
        player
            .refusal(&project, &[])
            .contains("scripts/Broken.cs:1:")
    );
    // Symbols keep a path as its parts.
    let folder = project.folder();
    let private = folder.parent().unwrap().file_name().unwrap();
    let private = private.to_str().unwrap().as_bytes();
    let files = fs::read_dir(player.folder().join("dotnet"))
        .unwrap()
        .flatten();
    let files: Vec<_> = files.flat_map(|file| fs::read(file.path())).collect();
    let is_in_one =
        |text: &[u8]| (files.iter()).any(|it| it.windows(text.len()).any(|at| at == text));
    assert!(is_in_one(b"Player.cs") && !is_in_one(private));
    drop(project);

    assert_eq!(player.data(), ["assets/coin.yaml", "scenes/main.yaml"]);
    assert!(player.licences().contains(".NET Foundation"));
    let mut game = player.play("first_game_csharp");
    game.step(400);
    assert_eq!(game.hash(), hash);
    let maps = fs::read_to_string(format!("/proc/{}/maps", game.pid())).unwrap();
    let runtime = maps
        .lines()
        .find(|line| line.ends_with("libcoreclr.so"))
        .unwrap();
    assert!(
        runtime.contains(player.folder().to_str().unwrap()),
        "{runtime}"
    );
    finish_clean(game);

    fs::remove_dir_all(player.folder().join("dotnet/host")).unwrap();
    let mut command = player.command(&player.folder().join("first_game_csharp"));
    assert!(
        printed(command.arg("--frames=1").output().unwrap(), false).contains("runtime is missing")
    );
}

/// It shares its folder with the test of Rust's builds, so that the SDK is built once.
#[test]
fn rust_is_built_first_and_the_builder_stays_out() {
    let (made, player, folder) = (
        Project::default(),
        Player::default(),
        build_folder().join("rust-project"),
    );
    printed(made.output(&["new", ".", "--rust"]), true);
    _ = fs::remove_dir_all(folder.join(".keel/modules"));
    for file in crate::files_in(&made.folder())
        .iter()
        .filter(|it| !it.starts_with('.'))
    {
        fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
        fs::copy(made.path(file), folder.join(file)).unwrap();
    }
    let keel = || {
        let mut command = made.keel(&[]);
        command.current_dir(&folder).env_remove("CARGO_TARGET_DIR");
        command
    };
    let report = printed(player.order(keel(), &["simulation"]), true);
    assert!(!report.contains("warning"), "{report}");
    let mut games = [
        Game::spawn(keel().args(["run", "simulation", "--rpc", "--paused"])),
        player.play("rust-project"),
    ];
    let [expected, hash] = games.each_mut().map(|game| (game.step(30), game.hash()));
    assert_eq!(hash, expected);
    let running = modules(&mut games[1]);
    assert!(
        running.contains(&"game".into()) && !running.contains(&"rust".into()),
        "{running:?}"
    );
    drop(games);

    fs::write(folder.join("scripts/lib.rs"), "fn broken(").unwrap();
    let said = printed(player.order(keel(), &["simulation"]), false);
    assert!(
        said.contains("the Rust scripts do not build: scripts/lib.rs:1"),
        "{said}"
    );
}
