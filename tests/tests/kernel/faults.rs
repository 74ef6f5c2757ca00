//! A bad build or edit costs one short message: the game runs on, or at launch it fails.

use super::*;

/// Does harm to a running game, which must carry on as if nothing had happened, and be able to
/// take a good build afterwards.
#[track_caller]
fn check_running(project: &Project, harm: impl FnOnce(), parts: &[&str]) {
    static EXPECTED: LazyLock<String> = LazyLock::new(|| undisturbed(40));
    let mut game = project.launch();
    spawn_walkers(&mut game);
    game.step(20);
    let before = states(&mut game);
    harm();
    game.await_log("The game runs on as it was");
    assert_eq!(states(&mut game), before);
    assert_eq!(game.module("game")["generation"], 1);
    game.step(20);
    assert_eq!(game.hash(), *EXPECTED);
    assert_one_message(&game.finish(), parts);
}

/// A fault in the library of the module `game`, at a swap and then at launch.
#[track_caller]
fn check_library(bytes: &[u8], parts: &[&str]) {
    let project = project_of(&[("game", "game")]);
    check_running(
        &project,
        || _ = project.write(file_of("game"), bytes),
        parts,
    );
    assert_launch_fails(&project, parts);
}

/// A fault in the config, which may name these other builds.
#[track_caller]
fn check_config(builds: &[(&str, &str)], modules: &[&str], parts: &[&str]) {
    let project = project_of(&[("game", "game")]);
    for (name, words) in builds {
        install(&project, name, words);
    }
    check_running(&project, || project.configure(modules), parts);
    assert_launch_fails(&project, parts);
}

/// A fault among modules that are added to the config.
#[track_caller]
fn check_added(builds: &[(&str, &str)], parts: &[&str]) {
    let added = builds.iter().map(|(name, _)| *name);
    let modules: Vec<&str> = ["world", "game"].into_iter().chain(added).collect();
    check_config(builds, &modules, parts);
}

#[test]
fn a_truncated_library() {
    let whole = SUBJECT.build("game");
    for length in [0, 40, 100_000, whole.len() - 100] {
        check_library(&whole[..length], &["`game`", &file_of("game"), "truncated"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_partly_zeroed_library() {
    let whole = SUBJECT.build("game");
    let page_in = |section| {
        let start = section_header(&whole, section)[24..32].try_into().unwrap();
        let page = usize::from_le_bytes(start).next_multiple_of(4096);
        page..page + 4096
    };
    let tail = whole.len() / 2..whole.len();
    for hole in [0..4096, page_in(".text"), page_in(".eh_frame"), tail] {
        let mut bytes = whole.clone();
        bytes[hole].fill(0);
        check_library(&bytes, &["`game`", "half-written"]);
    }
}

#[cfg(target_os = "linux")]
fn section_header<'a>(elf: &'a [u8], name: &str) -> &'a [u8] {
    let number = |bytes: &[u8]| bytes.iter().rfold(0, |sum, byte| sum << 8 | *byte as usize);
    let mut headers = elf[number(&elf[40..48])..].chunks(64);
    let names = number(&headers.clone().nth(number(&elf[62..64])).unwrap()[24..32]);
    let name = format!("{name}\0");
    let named = |header: &&[u8]| elf[names + number(&header[..4])..].starts_with(name.as_bytes());
    headers.find(named).unwrap()
}

#[test]
fn a_file_that_is_not_a_library() {
    check_library(
        b"version https://git-lfs.github.com/spec/v1\n",
        &["not a Keel module"],
    );
}

#[test]
fn a_library_that_is_not_a_module() {
    let mut bytes = HANDMADE.build("");
    let symbol = b"keel_module_handmade";
    let start = bytes.windows(symbol.len()).position(|at| at == symbol);
    bytes[start.unwrap()] = b'h';
    check_library(&bytes, &["not a Keel module", "keel::module!"]);
}

#[test]
fn a_static_constructor_that_crashes() {
    check_library(
        &HANDMADE.build("crashing"),
        &["`game`", "static constructor"],
    );
}

#[test]
fn a_wrong_abi_version() {
    check_library(&HANDMADE.build("next-abi"), &["ABI version 2.0", "has 1.0"]);
}

#[test]
fn a_descriptor_of_another_layout() {
    check_library(
        &HANDMADE.build("altered"),
        &["layout mismatch", "Descriptor"],
    );
}

#[test]
fn a_module_that_needs_a_newer_kernel() {
    let parts = ["`kernel.teleport`", "this kernel lacks"];
    check_library(&HANDMADE.build("newer-function"), &parts);
    let parts = ["newer kernel", "holograms", "ABI 1.3"];
    check_library(&HANDMADE.build("newer-manifest"), &parts);
}

#[test]
fn a_panic_in_declare() {
    let parts = ["`game`", "a bad declaration"];
    check_library(&SUBJECT.build("game panic-in-declare"), &parts);
}

#[test]
fn a_panic_or_an_error_in_start() {
    let parts = ["cannot start `game`", "lib.rs:", "a bad start"];
    check_library(&SUBJECT.build("game panic-in-start"), &parts);
    let parts = ["cannot start `game`", "the device is missing"];
    check_library(&SUBJECT.build("game error-in-start"), &parts);
}

#[test]
fn a_panic_in_restore() {
    let project = project_of(&[("game", "game")]);
    let harm = || install(&project, "game", "game panic-in-restore");
    check_running(&project, harm, &["`game`", "game.rs:", "a bad restore"]);
}

#[test]
fn a_panic_in_the_first_steps_of_a_launch() {
    let project = project_of(&[("game", "game panic-in-step")]);
    assert_launch_fails(&project, &["`game`", "game.rs:", "a bad step"]);
}

#[test]
fn a_service_of_another_layout_or_version() {
    let provider = ("abacus", "provider");
    let parts = [
        "layout mismatch",
        "`clerk`",
        "`abacus`",
        "`counter.add`",
        "amount",
    ];
    check_added(&[provider, ("clerk", "consumer clashing")], &parts);
    let parts = ["`clerk` needs version 2", "`abacus` has version 1"];
    check_added(&[provider, ("clerk", "consumer second")], &parts);
    let parts = ["`counter.halve`", "`abacus` lacks"];
    check_added(&[provider, ("clerk", "consumer demanding")], &parts);
}

#[test]
fn a_message_of_another_layout() {
    let builds = [("ear", "listener"), ("mouth", "speaker clashing")];
    check_added(
        &builds,
        &["layout mismatch", "`ear`", "`mouth`", "`talk.note`", "text"],
    );
}

#[test]
fn a_missing_requirement() {
    let parts = ["`clerk` requires", "`counter`", "no module provides"];
    check_added(&[("clerk", "consumer")], &parts);
    check_config(&[], &["game"], &["`game` requires", "`world`"]);
}

#[test]
fn a_cycle_of_requirements() {
    let builds = [("hen", "provider leaf"), ("egg", "consumer relay")];
    check_added(&builds, &["cycle", "hen -> egg -> hen"]);
}

#[test]
fn two_providers_of_a_service_or_a_command() {
    let builds = [("one", "provider"), ("two", "provider")];
    check_added(&builds, &["`one` and `two` both provide", "`counter`"]);
    check_added(&[("twin", "game")], &["`game` and `twin`", "`game.chime`"]);
}

#[test]
fn a_typo_in_the_config() {
    let typos = [
        ("gaem", "did you mean `game`?"),
        ("game: {setings: {}}", "did you mean `settings`?"),
        ("game: {settings: {strde: 2}}", "did you mean `stride`?"),
        ("game: {settings: {stride: far}}", "stride"),
    ];
    for (entry, advice) in typos {
        check_config(&[], &["world", entry], &["keel.yaml:6", advice]);
    }
    check_config(
        &[],
        &["world", "game: {library: lost.so}"],
        &["lost.so", "no such file"],
    );
}

#[test]
fn a_config_that_is_broken_or_emptied() {
    let texts = [
        ("", "runs no module"),
        ("modules: {world: {}\n", "keel.yaml:2"),
        ("extends: sever\n", "did you mean `server`?"),
        ("extends: keel.yaml\n", "extending itself"),
        ("module: {}\n", "did you mean `modules`?"),
        ("format: 2\n", "upgrade Keel"),
    ];
    for (text, cause) in texts {
        let project = project_of(&[("game", "game")]);
        check_running(&project, || _ = project.write("keel.yaml", text), &[cause]);
        assert_launch_fails(&project, &["keel.yaml", cause]);
    }
}

#[test]
fn a_pinned_module_is_not_swapped() {
    let project = project_of(&[("game", "game"), ("frame", "pinned")]);
    let harm = || install(&project, "frame", "pinned anew");
    check_running(&project, harm, &["`frame` is pinned", "restart"]);
}

#[test]
fn a_forced_reload_is_answered_with_the_cause_and_a_good_build_clears_it() {
    let (project, mut game) = launch_walkers();
    install(&project, "game", "game panic-in-start");
    let refusal = game.refusal("module.reload", json!({"name": "game"}));
    assert_holds(&refusal, &["a bad start"]);
    assert_eq!(game.module("game")["error"], refusal);
    let refusal = game.refusal("module.reload", json!({"name": "gmae"}));
    assert_holds(&refusal, &["did you mean `game`?"]);
    rebuild(&project, &mut game, "game", "game mended");
    assert!(game.module("game")["error"].is_null());
    assert_one_message(&game.finish(), &["a bad start"]);
}

#[test]
fn each_bad_build_is_reported_though_the_cause_is_the_same() {
    let (project, mut game) = launch_walkers();
    for attempt in 1..=2 {
        install(&project, "game", &format!("game panic-in-start {attempt}"));
        game.until("refused it", |game| {
            complaints(&game.log()).len() == attempt
        });
    }
}
