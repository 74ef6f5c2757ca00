//! Whole games: the heist, and the commons with its server.

use keel_tests::{Display, Game, json};

use crate::{Player, example, files_in, finish_clean, modules};

/// Starts the game, throws a bottle and runs along the hedge, where a guard gives chase.
fn hashes(game: &mut Game) -> Vec<String> {
    let moves = [
        ("Enter", 1),
        ("Space", 30),
        ("ShiftLeft D", 60),
        ("", 270),
        ("Enter", 30),
    ];
    let hold = |(keys, steps): (&str, u64)| {
        for down in [true, false] {
            for key in keys.split_whitespace() {
                game.call("input.key", json!({"key": key, "down": down}));
            }
            game.step(if down { steps } else { 1 });
        }
        game.hash()
    };
    moves.map(hold).to_vec()
}

#[test]
fn the_exported_heist_is_the_same_game_and_opens_its_window() {
    let (project, player) = (example("heist"), Player::default());
    project.write("models/sketch.obj", "v 0 0 0\n");
    let report = player.get(&project, &[]);
    let mut original = project.launch_with(&["headless"]);
    let expected = hashes(&mut original);
    drop(original);
    let mut content = files_in(&project.folder());
    drop(project);

    let unused = [
        ".keel/",
        "module/",
        "replays/",
        "keel.yaml",
        "export.yaml",
        "models/sketch.obj",
    ];
    content.retain(|path| !unused.iter().any(|it| path.starts_with(it)));
    assert_eq!(player.data(), content);
    assert!(
        report.contains("  models/sketch.obj\n  replays/loss.replay"),
        "{report}"
    );
    assert!(!report.contains("logs:"), "{report}");
    let mut game = player.play("heist");
    assert_eq!(hashes(&mut game), expected);
    let running = "assets audio behavior heist input navmesh perception physics3d remote renderer scripting ui world";
    assert_eq!(modules(&mut game).join(" "), running);
    finish_clean(game);
    for part in ["Keel (MIT)", "SIL Open Font License", "\nrapier3d "] {
        assert!(player.licences().contains(part), "{part}");
    }

    let Some(display) = Display::start("the exported heist's window") else {
        return;
    };
    let mut command = player.command(&player.folder().join("heist"));
    let mut game = command.env("DISPLAY", display.name()).spawn().unwrap();
    let window = display.xdotool("search --sync --onlyvisible --name Heist");
    assert!(game.try_wait().unwrap().is_none() && !window.is_empty());
    game.kill().unwrap();
    game.wait().unwrap();
}

#[test]
fn a_server_is_exported_without_a_renderer_or_its_key_and_admits_the_exported_client() {
    let (project, host, player) = (example("commons"), Player::default(), Player::default());
    let config = project.read("keel.yaml");
    project.write(
        "keel.yaml",
        config.replace("connect: \"127.0.0.1:7777\"", "timeout: 60"),
    );
    assert!(!project.read("keel.yaml").contains("7777"));
    player.get(&project, &[]);
    project.write("server.key", "a secret");
    project.write("export.yaml", "name: commons\ninclude: ['*']\n");
    let net = "{listen: '127.0.0.1:0', timeout: 60, key_file: server.key}";
    project.write(
        "host.yaml",
        format!("extends: [keel.yaml, server]\nmodules: {{net: {{settings: {net}}}}}"),
    );
    host.get(&project, &["host.yaml"]);
    drop(project);
    assert!(!host.data().contains(&"server.key".to_owned()));

    let mut server = Game::spawn(
        host.command(&host.folder().join("commons-server"))
            .arg("--rpc"),
    );
    let running = modules(&mut server).join(" ");
    assert!(
        running.contains("net") && !running.contains("render") && !running.contains("window"),
        "{running}"
    );
    let token = server.call("net.token", json!({"user": "ada"}))["token"].take();
    let mut client = Game::spawn(
        player
            .command(&player.folder().join("commons"))
            .args(["--headless", "--rpc"]),
    );
    client.call("net.connect", json!({"token": token}));
    client.until("got its hero", |client| {
        client
            .try_call("world.get", json!({"entity": "player 1"}))
            .is_ok()
    });
}
