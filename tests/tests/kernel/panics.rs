//! New code that panics is rolled back. Older code is parked until its next build.

use super::*;

fn add(game: &mut Game, who: &str, amount: u32) -> Result<Value, String> {
    let total = game.try_call(&format!("{who}.add"), json!({"amount": amount}))?;
    Ok(total["total"].clone())
}

/// Plays 40 steps with an edit among them, swapping in a build after 20.
fn play_with(words: Option<&str>) -> (String, Game) {
    let (project, mut game) = launch_walkers();
    game.step(20);
    if let Some(words) = words {
        rebuild(&project, &mut game, "game", words);
    }
    game.step(3);
    game.set("bob", "game.walker", json!({"speed": 9}));
    assert_eq!(game.step(17), 40);
    (game.hash(), game)
}

#[test]
fn a_panic_in_the_first_steps_is_replayed_on_the_old_code_with_effects_muted() {
    let expected = play_with(None).0;
    assert_ne!(play_with(Some("game skewed")).0, expected);
    for (fault, cause) in [
        ("panic-in-step", "a bad step"),
        ("panic-in-join", "a bad join"),
    ] {
        let (hash, mut game) = play_with(Some(&format!("game skewed {fault}")));
        assert_eq!(hash, expected);
        assert_eq!(states(&mut game), ["game running"]);
        assert_holds(text(&game.module("game")["error"]), &[cause]);
        let log = game.finish();
        assert_one_message(&log, &["error game: ", cause, "The old code is back"]);
        for step in [2, 12, 22, 32] {
            assert_eq!(log.matches(&format!("chime {step}.")).count(), 1, "{log}");
        }
    }
}

#[test]
fn a_command_that_panics_in_new_code_is_left_out() {
    let (project, mut game) = launch_walkers();
    game.step(5);
    rebuild(&project, &mut game, "game", "game skewed");
    game.step(5);
    assert_holds(&game.refusal("game.crash", json!({})), &["a bad command"]);
    game.step(5);
    assert_eq!(game.hash(), undisturbed(15));
    assert_one_message(&game.finish(), &["The old code is back"]);
}

#[test]
fn two_bad_builds_in_a_row_are_both_undone() {
    let (project, mut game) = launch_walkers();
    game.step(20);
    rebuild(&project, &mut game, "game", "game skewed panic-in-step");
    game.step(2);
    rebuild(&project, &mut game, "game", "game skewed panic-in-join");
    game.step(18);
    assert_eq!(game.hash(), undisturbed(40));
    assert_eq!(complaints(&game.finish()).len(), 2);
}

#[test]
fn a_rollback_keeps_a_later_swap_of_another_module() {
    let (project, mut game) = launch(&[("game", "game"), ("abacus", "provider")]);
    spawn_walkers(&mut game);
    game.step(20);
    rebuild(&project, &mut game, "game", "game skewed panic-in-step");
    game.step(2);
    let generations = [game.reload("world"), game.reload("abacus")];
    game.step(18);
    assert_eq!(game.hash(), undisturbed(40));
    assert_eq!(
        generations,
        ["world", "abacus"].map(|name| game.module(name)["generation"].take())
    );
    assert_one_message(&game.finish(), &["a bad step"]);
}

#[test]
fn a_request_is_answered_though_remote_is_rolled_back_with_the_culprit() {
    let (project, mut game) = launch_walkers();
    game.step(20);
    project.write("remote.bin", fs::read(library("keel_remote")).unwrap());
    project.write("game.bin", SUBJECT.build("game skewed panic-in-step"));
    let modules = "remote: {library: remote.bin}, world: {}, game: {library: game.bin}";
    project.write("keel.yaml", format!("modules: {{{modules}}}"));
    await_generation(&mut game, "remote", 2);
    assert_eq!(game.step(20), 40);
    assert_eq!(game.hash(), undisturbed(40));

    // The config still names the new file, and its fix comes in.
    project.write("game.bin", SUBJECT.build("game mended"));
    await_generation(&mut game, "game", 2);
    assert_one_message(&game.finish(), &["a bad step"]);
}

#[test]
fn a_setting_that_was_rolled_back_does_not_return_with_another_swap() {
    let (project, mut game) = launch_walkers();
    game.step(20);
    project.configure(&["world", "game: {settings: {fatal: true, stride: 5}}"]);
    await_generation(&mut game, "game", 2);
    game.step(10);
    game.reload("world");
    game.step(10);
    assert_eq!(game.hash(), undisturbed(40));
    assert_one_message(&game.finish(), &["a bad step"]);
}

#[test]
fn an_added_module_that_panics_at_once_leaves_no_trace_and_is_parked() {
    let (project, mut game) = launch_walkers();
    project.configure(&["world"]);
    game.until("removed it", |game| game.module("game").is_null());
    game.step(20);
    install(&project, "game", "game panic-in-step");
    project.configure(&["world", "game"]);
    await_generation(&mut game, "game", 1);
    game.step(20);
    assert_eq!(states(&mut game), ["game failed"]);
    assert_eq!(game.position("cy"), [0.0; 3]);
    rebuild(&project, &mut game, "game", "game");
    game.step(20);
    assert!((game.position("cy")[0] - 1.0).abs() < 1e-4);
    assert_one_message(&game.finish(), &["a bad step", "parked"]);
}

#[test]
fn an_edit_that_the_old_code_cannot_take_is_reported() {
    let (project, mut game) = launch_walkers();
    rebuild(&project, &mut game, "game", "game user panic-in-step");
    game.refusal("world.despawn", json!({"entity": "nobody"}));
    game.call("user.rest", json!({}));
    game.step(30);
    let log = game.finish();
    assert_eq!(complaints(&log).len(), 2, "{log}");
    assert_holds(&log, &["`user.rest` failed when it was run again"]);
}

#[test]
fn a_later_panic_inside_a_join_parks_the_module_and_leaves_the_world_usable() {
    let project = project_of(&[("game", "game panic-in-join")]);
    project.configure(&["world", "mover", "game: {settings: {bad_step: 90}}"]);
    let mut game = project.launch();
    spawn_walkers(&mut game);
    let velocity = json!({"linear": [1, 0, 0]});
    game.spawn_entity("dot", json!({"transform": {}, "mover.velocity": velocity}));
    game.step(120);
    assert_eq!(states(&mut game), ["mover running", "game failed"]);
    assert!((game.position("dot")[0] - 2.0).abs() < 1e-3);
    assert!((game.position("cy")[0] - 4.5).abs() < 1e-3);
    assert_eq!(game.get("cy", "game.walker")["speed"], 3.0);

    rebuild(&project, &mut game, "game", "game");
    game.step(60);
    assert!((game.position("cy")[0] - 7.5).abs() < 1e-3);
    assert_one_message(&game.finish(), &["error game: ", "a bad join", "parked"]);
}

const OFFICE: [(&str, &str); 4] = [
    ("intern", "leaf"),
    ("clerk", "consumer relay"),
    ("abacus", "provider"),
    ("visitor", "user"),
];
const ALL_RUNNING: [&str; 4] = [
    "abacus running",
    "clerk running",
    "intern running",
    "visitor running",
];
const PARKED: [&str; 4] = [
    "abacus failed",
    "clerk waiting",
    "intern waiting",
    "visitor running",
];

#[test]
fn a_panic_inside_a_service_parks_the_provider_with_its_dependents_until_a_good_build() {
    for caller in ["consumer", "user"] {
        let (project, mut game) = launch(&OFFICE);
        game.step(70);
        assert_eq!(states(&mut game), ALL_RUNNING);
        assert_eq!(add(&mut game, caller, 5), Ok(json!(5)));
        assert_holds(
            &add(&mut game, caller, 666).unwrap_err(),
            &["`abacus` panicked"],
        );
        assert_eq!(states(&mut game), PARKED);
        assert_holds(
            &add(&mut game, "user", 1).unwrap_err(),
            &["`abacus` is not running"],
        );
        assert_holds(
            &add(&mut game, "consumer", 1).unwrap_err(),
            &["`clerk` is not running"],
        );
        game.step(5);

        rebuild(&project, &mut game, "abacus", "provider mended");
        assert_eq!(states(&mut game), ALL_RUNNING);
        assert_eq!(
            add(&mut game, "consumer", 1),
            Ok(json!(1)),
            "its state is not trusted"
        );
        assert_one_message(
            &game.finish(),
            &["error abacus: ", "counter.rs:", "a bad amount"],
        );
    }
}

#[test]
fn a_fix_that_is_no_better_leaves_the_module_parked() {
    let (project, mut game) = launch(&OFFICE);
    game.step(70);
    add(&mut game, "user", 666).unwrap_err();
    install(&project, "abacus", "provider panic-in-start");
    game.await_log("a bad start");
    assert_eq!(states(&mut game), PARKED);
    rebuild(&project, &mut game, "abacus", "provider again");
    add(&mut game, "consumer", 666).unwrap_err();
    assert_eq!(states(&mut game), PARKED);
    game.reload("abacus");
    assert_eq!(states(&mut game), ALL_RUNNING);
}

#[test]
fn a_rollback_gives_the_dependents_their_state_back() {
    let (project, mut game) = launch(&[("abacus", "provider"), ("game", "game consumer")]);
    spawn_walkers(&mut game);
    game.step(70);
    add(&mut game, "consumer", 5).unwrap();
    rebuild(&project, &mut game, "abacus", "provider anew");
    game.step(5);
    add(&mut game, "consumer", 2).unwrap();
    add(&mut game, "consumer", 666).unwrap_err();
    game.step(5);
    assert_eq!(add(&mut game, "consumer", 1), Ok(json!(8)));
    assert_eq!(game.hash(), undisturbed(80));
}

#[test]
fn a_game_that_is_held_at_its_start_outlives_a_panic() {
    let (_project, mut game) = launch_walkers();
    game.refusal("game.crash", json!({}));
    assert_eq!(states(&mut game), ["game failed"]);
    game.step(1);
    assert_one_message(&game.finish(), &["a bad command", "parked"]);
}

#[test]
fn a_panic_in_stop_does_not_keep_its_fix_out() {
    let (project, mut game) = launch(&[("game", "game panic-in-stop")]);
    spawn_walkers(&mut game);
    game.step(5);
    rebuild(&project, &mut game, "game", "game");
    game.step(5);
    assert_eq!(game.hash(), undisturbed(10));
    assert_one_message(&game.finish(), &["while stopping", "a bad stop"]);
}
