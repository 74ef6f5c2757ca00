//! Gamepads in the `input` module. Commands and a fixture's reports stand in for the devices.

use keel_tests::{Game, Project, Value, json};

const INPUT: &str = "input: {settings: {\
    actions: {jump: [Space, pad_a], second: [Pad2South], fire: [PadRightTrigger]}, \
    axes: {steer: {negative: [A, PadLeftStickLeft], positive: [D, PadLeftStickRight, PadRT]}}}}";

fn launch() -> (Project, Game) {
    let project = Project::with_modules(&[INPUT, "input_probe"]);
    let game = project.launch();
    (project, game)
}

/// Runs a step, and returns what it saw.
fn step(game: &mut Game) -> Value {
    game.step(1);
    game.call("probe.steps", json!({}))["step"].take()
}

fn after(game: &mut Game, change: Value) -> Value {
    game.call("input.pad", change);
    step(game)
}

fn keys(game: &mut Game) -> Value {
    game.call("probe.steps", json!({}))["keys"].take()
}

fn button(down: bool, pressed: bool, released: bool) -> Value {
    json!({"down": down, "pressed": pressed, "released": released})
}

#[track_caller]
fn assert_near(found: &Value, expected: f64) {
    let error = (found.as_f64().unwrap() - expected).abs();
    assert!(error < 1e-5, "{found} is not {expected}");
}

#[test]
fn a_button_works_an_action_and_a_tap_is_not_lost() {
    let (_project, mut game) = launch();
    let seen = after(&mut game, json!({"button": "South"}));
    assert_eq!(seen["jump"], button(true, true, false));
    assert_eq!(step(&mut game)["jump"], button(true, false, false));
    let seen = after(&mut game, json!({"button": "cross", "down": false}));
    assert_eq!(seen["jump"], button(false, false, true));
    for down in [true, false] {
        game.call("input.key", json!({"key": "Gamepad A", "down": down}));
    }
    assert_eq!(step(&mut game)["jump"], button(false, true, true));
    assert_eq!(
        keys(&mut game),
        json!(["+Pad1South", "-Pad1South", "+Pad1South", "-Pad1South"])
    );
}

#[test]
fn a_stick_has_a_round_dead_zone_and_then_its_whole_range() {
    let (_project, mut game) = launch();
    for (stick, steer) in [
        ([0.14, 0.14], 0.0),
        ([0.6, 0.0], 0.5),
        ([-1.0, 0.0], -1.0),
        ([0.36, 0.48], 0.3),
        ([1.0, 1.0], 0.5_f64.sqrt()),
    ] {
        assert_near(
            &after(&mut game, json!({"left_stick": stick}))["steer"],
            steer,
        );
    }
    game.call("input.key", json!({"key": "D"}));
    assert_near(&step(&mut game)["steer"], 1.0);
}

#[test]
fn the_dead_zones_are_settings() {
    let exact = INPUT.replace(
        "actions:",
        "stick_dead_zone: 0, trigger_dead_zone: 0.5, actions:",
    );
    let project = Project::with_modules(&[&exact, "input_probe"]);
    let seen = after(
        &mut project.launch(),
        json!({"left_stick": [0.1, 0], "left_trigger": 0.75}),
    );
    assert_near(&seen["steer"], 0.1);
    assert_near(&seen["pads"][0]["left_trigger"], 0.5);
}

#[test]
fn a_stick_that_trembles_at_rest_is_no_input() {
    let (_project, mut game) = launch();
    after(&mut game, json!({}));
    game.call("bus.watch", json!({"topic": "input.pad"}));
    for x in [0.05, -0.1, 0.12, 0.6] {
        after(&mut game, json!({"left_stick": [x, 0.0]}));
    }
    let sent = game.call("bus.take", json!({"topic": "input.pad"}));
    assert_eq!(sent.as_array().unwrap().len(), 1, "{sent}");
}

#[test]
fn a_trigger_pushes_an_axis_and_is_a_key_that_does_not_chatter() {
    let (_project, mut game) = launch();
    assert_near(
        &after(&mut game, json!({"right_trigger": 0.24}))["steer"],
        0.2,
    );
    assert_eq!(keys(&mut game), json!([]));
    for pull in [0.55, 0.5, 0.55, 0.48, 0.3, 0.5] {
        after(&mut game, json!({"right_trigger": pull}));
    }
    assert_eq!(
        keys(&mut game),
        json!(["+Pad1RightTrigger", "-Pad1RightTrigger"])
    );
}

#[test]
fn pads_are_told_apart_and_unplugging_lets_go() {
    let (_project, mut game) = launch();
    let second = |game: &mut Game| {
        game.step(1);
        game.call("probe.action", json!({"name": "second"}))["down"] == true
    };
    let seen = after(
        &mut game,
        json!({"pad": 2, "button": "South", "left_stick": [1, 0]}),
    );
    assert_eq!(seen["jump"], button(true, true, false));
    game.until("saw the second pad's button", second);
    let seen = after(&mut game, json!({"pad": 1, "button": "South"}));
    assert_eq!(
        [&seen["pads"][0]["number"], &seen["pads"][1]["number"]],
        [1, 2]
    );

    let seen = after(&mut game, json!({"pad": 2, "connected": false}));
    assert_eq!(seen["jump"], button(true, false, false));
    assert_eq!(seen["steer"], 0.0);
    assert_eq!(seen["pads"].as_array().unwrap().len(), 1);
    game.until("saw it let go", |game| !second(game));
}

#[test]
fn a_device_reaches_the_game_only_while_the_keys_do() {
    let (_project, mut game) = launch();
    let pad = json!({"number": 3, "name": "Test pad", "left_stick": [-1, 0]});
    game.call(
        "probe.device",
        json!({"pad": pad, "buttons": ["South", "Paddle"], "connected": true}),
    );
    game.until("saw the pad", |game| step(game)["steer"] == -1.0);
    for (routed, steer) in [(false, 0.0), (true, -1.0)] {
        game.call("probe.route", json!({"keys": routed}));
        let seen = step(&mut game);
        assert_eq!(seen["jump"], button(routed, routed, !routed));
        assert_eq!(seen["steer"], steer);
        assert_eq!(seen["pads"][0]["name"], "Test pad");
    }
}

#[test]
fn pads_come_through_reloads_and_a_replay_the_same() {
    let (_project, mut game) = launch();
    let start = game.call("snapshot.take", json!({}))["snapshot"].take();
    let (mut random, mut seen) = (fastrand::Rng::with_seed(12), Vec::new());
    for round in 0..50 {
        let stick = [random.f32() * 2.0 - 1.0, random.f32() * 2.0 - 1.0];
        let change = json!({
            "pad": random.u32(1..=3), "button": "South", "down": random.bool(),
            "left_stick": stick, "right_trigger": random.f32(), "connected": random.u32(0..6) > 0,
        });
        game.call("input.pad", change);
        if round % 9 == 0 {
            game.reload("input");
        }
        let now = step(&mut game);
        assert!(now["steer"].as_f64().unwrap().abs() <= 1.0);
        seen.push(now);
    }
    game.call(
        "snapshot.restore",
        json!({"snapshot": start, "replay": true}),
    );
    for expected in &seen {
        assert_eq!(step(&mut game), *expected);
    }
}

#[test]
fn taking_over_from_a_rewind_finds_the_pads_as_they_are_now() {
    let project = Project::with_modules(&["assets", "world", INPUT, "timeline", "input_probe"]);
    let mut game = project.launch();
    game.call("timeline.record", json!({}));
    after(
        &mut game,
        json!({"pad": 2, "button": "South", "left_stick": [1, 0]}),
    );
    game.step(5);
    game.call("input.pad", json!({"pad": 2, "connected": false}));
    after(&mut game, json!({"left_stick": [-0.6, 0]}));
    game.call("timeline.seek", json!({"frame": 3}));
    game.call("timeline.resume", json!({"inputs": "live", "paused": true}));
    game.until("let go of the old pad", |game| {
        step(game)["jump"]["down"] == false
    });
    let seen = step(&mut game);
    assert_near(&seen["steer"], -0.5);
    assert_eq!(seen["pads"].as_array().unwrap().len(), 1);
}

#[test]
fn mistakes_are_refused_and_plug_nothing_in() {
    let (_project, mut game) = launch();
    for (method, params, advice) in [
        ("input.pad", json!({"button": "Suoth"}), "`South`"),
        ("input.pad", json!({"pad": 9}), "8"),
        ("input.pad", json!({"left_trigger": 2}), "left_trigger"),
        ("input.key", json!({"key": "PadSuoth"}), "`PadSouth`"),
        ("input.key", json!({"key": "Pad9South"}), "unknown key"),
    ] {
        let refusal = game.refusal(method, params);
        assert!(refusal.contains(advice), "{refusal}");
    }
    assert_eq!(step(&mut game)["pads"], json!([]));
}

#[test]
fn the_device_module_runs_beside_a_stand_in() {
    let project = Project::with_modules(&[INPUT, "gamepad", "input_probe"]);
    let mut game = project.launch();
    let seen = after(&mut game, json!({"pad": 8, "button": "South"}));
    assert_eq!(seen["jump"]["down"], true);
    assert_eq!(game.finish(), "");
}
