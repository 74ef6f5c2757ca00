//! Files that change under a running game.

use std::io::Write;

use super::*;

#[test]
fn editing_the_config_adds_reconfigures_removes_and_replaces_a_module() {
    let project = Project::with_modules(&["world"]);
    install(&project, "game", "game");
    let mut game = project.launch();
    let advance = |game: &mut Game| {
        game.step(60);
        game.position("ann")[0].round()
    };
    project.configure(&["world", "game"]);
    await_generation(&mut game, "game", 1);
    spawn_walkers(&mut game);
    assert_eq!(advance(&mut game), 1.0);

    project.configure(&["world", "game: {settings: {stride: 3}}"]);
    await_generation(&mut game, "game", 2);
    assert_eq!(advance(&mut game), 4.0);

    project.configure(&["world", "game: {enabled: false}"]);
    game.until("removed it", |game| game.module("game").is_null());
    assert_eq!(advance(&mut game), 4.0);
    assert_holds(&game.refusal("game.chime", json!({})), &["unknown command"]);

    // Its components have waited for it.
    project.configure(&["world", "game"]);
    await_generation(&mut game, "game", 1);
    assert_eq!(advance(&mut game), 5.0);

    project.write("other.bin", fs::read(library("mover")).unwrap());
    project.configure(&["world", "game: {library: other.bin}"]);
    await_generation(&mut game, "game", 2);
    game.set("ann", "mover.velocity", json!({"linear": [10, 0, 0]}));
    assert_eq!(advance(&mut game), 15.0);
    assert_eq!(game.module("world")["generation"], 1);
    game.await_log("game: replaced `subject` with `mover`");
    finish_quietly(game);
}

#[test]
fn another_provider_takes_over_under_a_running_consumer() {
    let (project, mut game) = launch(&[("abacus", "provider"), ("clerk", "consumer")]);
    game.call("consumer.add", json!({"amount": 5}));
    install(&project, "slate", "provider grown");
    project.configure(&["world", "clerk", "slate"]);
    await_generation(&mut game, "slate", 1);
    assert_eq!(states(&mut game), ["slate running", "clerk running"]);
    assert_eq!(game.call("consumer.add", json!({"amount": 1}))["total"], 1);
    assert_eq!(game.finish().matches("clerk: started").count(), 1);
}

#[test]
fn saving_the_same_content_again_swaps_nothing() {
    let (project, mut game) = launch(&[("game", "game"), ("last", "")]);
    install(&project, "game", "game");
    project.write("keel.yaml", project.read("keel.yaml") + "# a remark\n");
    rebuild(&project, &mut game, "last", "anew");
    game.call("config.reload", json!({}));
    assert_eq!(game.module("game")["generation"], 1);
    finish_quietly(game);
}

#[test]
fn of_two_builds_at_once_the_bad_does_not_hold_back_the_good() {
    for (bad, good) in [("one", "two"), ("two", "one")] {
        let (project, mut game) = launch(&[("one", ""), ("two", "")]);
        install(&project, bad, "panic-in-start");
        install(&project, good, "anew");
        await_generation(&mut game, good, 2);
        game.await_log("a bad start");
        assert_eq!(game.module(bad)["generation"], 1);
        assert_one_message(&game.finish(), &[&format!("`{bad}`")]);
    }
}

#[test]
fn builds_that_only_fit_each_other_are_swapped_when_the_last_arrives() {
    let (project, mut game) = launch(&[("clerk", "relay"), ("intern", "leaf")]);
    install(&project, "clerk", "");
    game.await_log("no module provides");
    install(&project, "intern", "");
    await_generation(&mut game, "intern", 2);
    assert_eq!(game.module("clerk")["generation"], 2);
    assert_one_message(&game.finish(), &["`relay`"]);
}

#[test]
fn a_build_waits_for_the_config_that_it_needs() {
    let (project, mut game) = launch_walkers();
    install(&project, "game", "game needy");
    assert_holds(&game.await_log("runs on as it was"), &["level"]);
    project.configure(&["world", "game: {settings: {level: 1}}"]);
    await_generation(&mut game, "game", 2);

    install(&project, "abacus", "provider");
    install(&project, "game", "game needy consumer");
    game.await_log("no module provides");
    project.configure(&["world", "abacus", "game: {settings: {level: 1}}"]);
    await_generation(&mut game, "game", 3);
    assert_eq!(complaints(&game.finish()).len(), 2);
}

#[test]
fn a_config_waits_for_the_files_that_it_needs() {
    let (project, mut game) = launch_walkers();
    project.configure(&["world", "game: {settings: {level: 1}}"]);
    game.await_log("level");
    rebuild(&project, &mut game, "game", "game needy");

    project.write(
        "keel.yaml",
        project.read("keel.yaml") + "extends: more.yaml\n",
    );
    game.await_log("there is no config file");
    project.write("more.yaml", "modules: {later: {}}\n");
    game.await_log("there is no library");
    project.write(format!("modules/{}", file_of("later")), SUBJECT.build(""));
    await_generation(&mut game, "later", 1);
    assert_eq!(complaints(&game.finish()).len(), 3);
}

#[test]
fn a_library_that_is_rewritten_in_place_is_swapped_when_it_is_whole() {
    let (project, mut game) = launch_walkers();
    game.step(5);
    let bytes = SUBJECT.build("game anew");
    let (first, rest) = bytes.split_at(bytes.len() / 2);
    let mut file = fs::File::create(project.path(file_of("game"))).unwrap();
    file.write_all(first).unwrap();
    game.await_log("half-written");
    game.step(5);
    file.write_all(rest).unwrap();
    drop(file);
    await_generation(&mut game, "game", 2);
    assert_eq!(game.hash(), undisturbed(10));
}

#[test]
fn a_build_folder_may_be_removed_and_made_again() {
    let library = format!("target/release/{}", file_of("game"));
    let project = Project::with_modules(&["world", &format!("game: {{library: {library}}}")]);
    project.write(&library, SUBJECT.build("game"));
    let mut game = project.launch();
    fs::remove_dir_all(project.path("target")).unwrap();
    game.reload("world");
    game.call("config.reload", json!({}));
    for generation in [2, 3] {
        project.write(&library, SUBJECT.build(&format!("game {generation}")));
        await_generation(&mut game, "game", generation);
    }
    finish_quietly(game);
}

#[test]
#[cfg(unix)]
fn a_library_is_watched_through_a_link() {
    let project = Project::with_modules(&["world", "game"]);
    let target = project.write("built/anything", SUBJECT.build("game"));
    std::os::unix::fs::symlink(target, project.path(file_of("game"))).unwrap();
    let mut game = project.launch();
    project.write("built/anything", SUBJECT.build("game anew"));
    await_generation(&mut game, "game", 2);
}
