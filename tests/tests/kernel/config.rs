//! Presets, `extends` and the search for libraries.

use super::*;

fn stride(game: &mut Game) -> f64 {
    spawn_walkers(game);
    game.step(60);
    (game.position("ann")[0] * 100.0).round() / 100.0
}

fn library_of(project: &Project, game: &mut Game, module: &str) -> String {
    let folder = project.folder().canonicalize().unwrap();
    let library = game.module(module)["library"].take();
    let within = std::path::Path::new(text(&library)).strip_prefix(folder);
    within.unwrap().to_str().unwrap().replace('\\', "/")
}

#[test]
fn a_bare_folder_runs_under_a_preset() {
    let project = Project::default();
    let mut game = project.launch_with(&["server"]);
    assert_eq!(game.module("physics3d")["state"], "running");
    assert!(game.module("renderer").is_null() && game.module("window").is_null());
    project.configure(&["mover"]);
    await_generation(&mut game, "mover", 1);
    finish_quietly(game);
    let left = fs::read_dir(project.folder()).unwrap();
    assert_eq!(left.count(), 1, "nothing is left but the config");
}

#[test]
fn a_preset_runs_over_the_projects_own_config_which_stays_watched() {
    let project = Project::default();
    install(&project, "game", "game");
    let config = |stride| {
        let game = format!("game: {{settings: {{stride: {stride}}}}}");
        format!("extends: game\nmodules:\n  physics2d: {{enabled: false}}\n  {game}\n")
    };
    project.write("keel.yaml", config(2));
    let mut command = project.keel(&["run", "server", "--rpc", "--paused", "--project"]);
    let mut game = Game::spawn(
        command
            .arg(project.folder())
            .current_dir(project.temporary()),
    );
    assert!(game.module("window").is_null() && game.module("physics2d").is_null());
    project.write("keel.yaml", config(3));
    await_generation(&mut game, "game", 2);
    assert_eq!(stride(&mut game), 3.0);
}

#[test]
fn settings_are_laid_over_those_extended_and_paths_start_at_each_file() {
    let project = Project::with_modules(&["world"]);
    project.write("team/build/any name.bin", SUBJECT.build("game"));
    let entry = "game: {library: build/any name.bin, settings: {stride: 4, bad_step: 1}}";
    project.write("team/base.yaml", format!("modules:\n  {entry}\n"));
    let own =
        "extends: [../keel.yaml, ../team/base.yaml]\nmodules:\n  game: {settings: {bad_step: 2}}\n";
    project.write("mine/own.yaml", own);
    let mut game = project.launch_with(&["mine/own.yaml"]);
    assert_eq!(
        library_of(&project, &mut game, "game"),
        "team/build/any name.bin"
    );
    assert_eq!(stride(&mut game), 4.0);

    // Both the extended file and the renamed library are watched.
    project.write(
        "team/base.yaml",
        format!("modules:\n  {}\n", entry.replace('4', "5")),
    );
    await_generation(&mut game, "game", 2);
    project.write("team/build/any name.bin", SUBJECT.build("game anew"));
    await_generation(&mut game, "game", 3);
    finish_quietly(game);
}

#[test]
fn libraries_are_looked_for_in_order() {
    let project = Project::with_modules(&["my-game"]);
    project.write("own.yaml", "extends: keel.yaml\nlibrary_paths: [built]\n");
    let (plain, standard) = (file_of("my_game"), file_of("keel_my_game"));
    for path in [
        format!("modules/{plain}"),
        plain.clone(),
        standard,
        format!("built/{plain}"),
    ] {
        project.write(&path, SUBJECT.build(""));
        let mut game = project.launch_with(&["own.yaml"]);
        assert_eq!(library_of(&project, &mut game, "my-game"), path);
    }
}

#[test]
fn a_folder_that_is_named_in_two_ways_is_still_watched() {
    let project = project_of(&[("game", "game")]);
    project.write(
        "mine/own.yaml",
        "extends: ../keel.yaml\nlibrary_paths: [..]\n",
    );
    project.write(
        "mine/deeper/own.yaml",
        "extends: ../own.yaml\nlibrary_paths: [..]\n",
    );
    let mut game = project.launch_with(&["mine/deeper/own.yaml"]);
    rebuild(&project, &mut game, "game", "game anew");
}

#[test]
fn a_config_as_windows_saves_it_gives_the_same_game() {
    let project = Project::default();
    project.write(format!("built/{}", file_of("game")), SUBJECT.build("game"));
    let config = format!(
        "\u{feff}Format: 1\r\n\r\nModules:\r\n  Remote:\r\n  World:\r\n  Game:\r\n    \
         Library: built\\{}\r\n    Settings: {{Stride: 2}}\r\n",
        file_of("game")
    );
    project.write("keel.yaml", config);
    assert_eq!(stride(&mut project.launch_with(&["."])), 2.0);
}

#[test]
fn a_wrong_name_on_the_command_line_is_explained() {
    let project = Project::default();
    let cases = [
        (&["run", "hedless"][..], "did you mean `headless`?"),
        (&["run", "lost.yaml"], "there is no config file"),
        (
            &["run", "server", "--project", "lost"],
            "there is no folder",
        ),
    ];
    for (arguments, cause) in cases {
        let output = project.output(arguments);
        assert_eq!(output.status.code(), Some(1));
        assert_one_message(&String::from_utf8_lossy(&output.stderr), &[cause]);
    }
}
