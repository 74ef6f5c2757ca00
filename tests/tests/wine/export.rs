//! Games that this system's engine exports for Windows.

use keel_tests::{Display, build_folder, json};

use super::*;

/// Exports with these words, and gives the project that the player has in its place.
fn export(project: &Project, words: &str) -> Project {
    let player = Project::default();
    project.write("export.yaml", "name: game");
    let mut keel = project.keel(&["export", "--target", "windows", "--engine"]);
    keel.arg(given("KEEL_UNPACKED")).args(words.split(' '));
    keel.env(
        "CARGO_TARGET_DIR",
        build_folder().join("rust-project/.keel/target"),
    );
    printed(keel.arg("--output").arg(player.folder()));
    player
}

fn play(player: &Project) -> Game {
    Game::spawn(wine(player).args(["game.exe", "--headless", "--rpc", "--paused"]))
}

fn hash_after_a_walk(mut game: Game) -> String {
    for key in ["Enter", "D"] {
        game.call("input.key", json!({"key": key}));
        game.step(100);
    }
    let hash = game.hash();
    game.finish();
    hash
}

#[test]
#[ignore = "run by `cargo xtask test-wine`"]
fn the_exported_heist_plays_as_on_linux_and_opens_its_window() {
    let project = games::heist();
    std::fs::copy(
        keel_tests::library("heist"),
        project.path("modules/libheist.so"),
    )
    .unwrap();
    let hash = hash_after_a_walk(project.launch_with(&["headless"]));
    assert_eq!(
        hash_after_a_walk(play(&export(&project, ". --one-file"))),
        hash
    );
    let player = export(&project, ".");
    assert_eq!(hash_after_a_walk(play(&player)), hash);

    let Some(display) = Display::start("the_exported_heist_opens_its_window") else {
        return;
    };
    let game = Game::spawn(
        wine(&player)
            .args(["game.exe", "--rpc"])
            .env("DISPLAY", display.name()),
    );
    display.xdotool("search --sync --onlyvisible --name Heist");
    game.finish();
}

#[test]
#[ignore = "run by `cargo xtask test-wine`"]
fn a_projects_rust_scripts_are_built_for_windows() {
    let project = Project::default();
    printed(&mut project.keel(&["new", ".", "--rust"]));
    let mut game = play(&export(&project, "simulation"));
    game.step(30);
    let turned = game.get("spinner", "transform")["rotation"][1].as_f64();
    assert!((turned.unwrap() - 0.3827).abs() < 1e-3);
    game.finish();
}
