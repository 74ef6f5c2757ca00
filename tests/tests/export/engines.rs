//! Engines other than the checkout's, add-ons, and Windows. `cargo xtask` runs real Windows builds.

use std::fs;

use keel_tests::{Project, executable, library};

use crate::{Player, files_in, finish_clean, modules, printed, toy};

/// The least that is taken for a Windows program. Its subsystem is the console's.
fn windows_program() -> Vec<u8> {
    let mut bytes = vec![0; 256];
    bytes[..2].copy_from_slice(b"MZ");
    bytes[0x3c] = 64;
    bytes[64..66].copy_from_slice(b"PE");
    bytes[64 + 92] = 3;
    bytes
}

fn install_mover(project: &Project) {
    let platform = format!("{}-{}", std::env::consts::OS, std::env::consts::ARCH);
    project.write(
        format!("addons/mover/{platform}/libmover.so"),
        fs::read(library("mover")).unwrap(),
    );
    project.write(
        "addons/mover/addon.yaml",
        "format: 1\nname: mover\nversion: 0.3.0\nlicense: Zlib\n",
    );
    project.write("addons/mover/LICENSE", "Move as you like.");
    project.write("addons/mover/assets/speeds.txt", "1 2 3");
}

#[test]
fn an_addon_goes_along_with_its_assets_and_its_licence() {
    let (project, player, engine) = (toy(&["mover"]), Player::default(), Project::default());
    install_mover(&project);
    project.write("addons/idle/assets/unused.txt", "");
    // As the archive has it: the executable with the standard modules beside it.
    let names = ["export", "rust", "remote", "assets", "world"]
        .map(|name| library(&format!("keel_{name}")));
    for file in names.into_iter().chain([executable("keel")]) {
        fs::copy(&file, engine.path(file.file_name().unwrap())).unwrap();
    }
    let keel = engine.path("keel");
    let said = printed(
        player.order(project.command(&keel), &["--target", "windows"]),
        false,
    );
    assert!(
        said.contains("x86_64-windows has no keel.exe") && said.contains("--engine"),
        "{said}"
    );
    printed(player.order(project.command(&keel), &[]), true);
    drop((project, engine));

    assert_eq!(
        player.data(),
        [
            "addons/mover/assets/speeds.txt",
            "main.yaml",
            "prefabs/crate.yaml"
        ]
    );
    for part in [
        "The add-on mover 0.3.0",
        "Licence: Zlib",
        "Move as you like.",
    ] {
        assert!(player.licences().contains(part), "{part}");
    }
    let mut game = player.play("toy");
    assert_eq!(modules(&mut game), ["assets", "mover", "remote", "world"]);
    finish_clean(game);
}

#[test]
fn a_game_for_windows_takes_each_library_from_its_place_or_names_it() {
    let (project, player) = (toy(&["window", "input"]), Player::default());
    let mover = "  mover: {library: addons/mover/linux-x86_64/libmover.so}\nscene:";
    project.write(
        "keel.yaml",
        project.read("keel.yaml").replace("scene:", mover),
    );
    install_mover(&project);
    for name in [
        "keel.exe",
        "keel_world.dll",
        "keel_assets.dll",
        "keel_remote.dll",
        "keel_input.dll",
    ] {
        project.write(format!("../engine/{name}"), windows_program());
    }
    let arguments = ["--target", "windows", "--engine", "../engine"];
    assert!(
        player
            .refusal(&project, &arguments)
            .contains("keel_window.dll: the engine for Windows lacks this")
    );
    project.write("../engine/keel_window.dll", windows_program());
    assert!(
        player
            .refusal(&project, &arguments)
            .contains("`mover` has no mover.dll for Windows; install a build")
    );
    project.write("addons/mover/windows-x86_64/mover.dll", windows_program());
    player.get(&project, &arguments);
    let libraries =
        ["assets", "input", "mover", "remote", "window", "world"].map(|it| format!("{it}.dll"));
    assert_eq!(files_in(&player.folder().join("modules")), libraries);
    assert_eq!(
        fs::read(player.folder().join("toy.exe")).unwrap()[64 + 92],
        2,
        "it opens no console"
    );
}

#[test]
fn the_single_executable_exports_itself_with_no_library() {
    let (project, player) = (toy(&["physics2d"]), Player::default());
    let single = executable("keel_single");
    printed(player.order(project.command(single), &[]), true);
    assert!(!player.folder().join("modules").exists());
    let mut game = player.play("toy");
    assert_eq!(
        modules(&mut game),
        ["assets", "physics2d", "remote", "world"]
    );
    assert_eq!(game.hash(), project.launch().hash());
}
