//! The `input` module, without a window.

use keel_tests::{Game, Project, Value, json};

const INPUT: &str = "input: {settings: {actions: {jump: [space, mouse_left]}, \
    axes: {steer: {negative: [a, Left], positive: [KeyD, ArrowRight]}}}}";

fn launch() -> (Project, Game) {
    let project = Project::with_modules(&[INPUT, "input_probe"]);
    let game = project.launch();
    (project, game)
}

fn key(game: &mut Game, key: &str, down: bool) {
    game.call("input.key", json!({"key": key, "down": down}));
}

/// Runs a step, and returns all that the probe has seen.
fn step(game: &mut Game) -> Value {
    game.step(1);
    game.call("probe.steps", json!({}))
}

fn button(down: bool, pressed: bool, released: bool) -> Value {
    json!({"down": down, "pressed": pressed, "released": released})
}

#[test]
fn a_key_is_pressed_for_one_step_and_down_until_released() {
    let (_project, mut game) = launch();
    key(&mut game, "W", true);
    assert_eq!(step(&mut game)["step"]["w"], button(true, true, false));
    assert_eq!(step(&mut game)["step"]["w"], button(true, false, false));
    key(&mut game, "W", false);
    assert_eq!(step(&mut game)["step"]["w"], button(false, false, true));
    assert_eq!(step(&mut game)["step"]["w"], button(false, false, false));
}

#[test]
fn a_tap_between_two_steps_is_not_lost() {
    let (_project, mut game) = launch();
    for (name, down) in [("W", true), ("W", false), ("D", true), ("D", false)] {
        key(&mut game, name, down);
    }
    let seen = step(&mut game);
    assert_eq!(seen["step"]["w"], button(false, true, true));
    assert_eq!(seen["step"]["steer"], 1.0);
    assert_eq!(seen["keys"], json!(["+W", "-W", "+D", "-D"]));
}

#[test]
fn common_spellings_give_the_standard_name() {
    let (_project, mut game) = launch();
    let spellings = [
        ("w", "W"),
        ("KeyW", "W"),
        ("KEY_W", "W"),
        ("Digit1", "1"),
        ("space", "Space"),
        (" ", "Space"),
        ("ArrowLeft", "Left"),
        ("f9", "F9"),
        ("esc", "Escape"),
        ("Return", "Enter"),
        ("Left Shift", "ShiftLeft"),
        ("ctrl", "ControlLeft"),
        ("RCtrl", "ControlRight"),
        ("page-up", "PageUp"),
        ("-", "Minus"),
    ];
    for (typed, _) in spellings {
        key(&mut game, typed, true);
    }
    let standard = spellings.map(|(_, name)| format!("+{name}"));
    assert_eq!(step(&mut game)["keys"], json!(standard));
}

#[test]
fn unknown_names_suggest_the_nearest() {
    let (_project, mut game) = launch();
    for (method, params, advice) in [
        ("input.key", json!({"key": "Spcae"}), "`Space`"),
        ("input.key", json!({"key": "é"}), "unknown key `é`"),
        ("input.pointer", json!({"button": "rigth"}), "`right`"),
        ("input.pointer", json!({"button": "W"}), "unknown button"),
        ("probe.action", json!({"name": "jmup"}), "`jump`"),
    ] {
        let refusal = game.refusal(method, params);
        assert!(refusal.contains(advice), "{refusal}");
    }
    assert_eq!(step(&mut game)["keys"], json!([]));
}

#[test]
fn a_misspelt_binding_fails_the_launch_and_says_where() {
    let project = Project::with_modules(&["input: {settings: {actions: {jump: [Spcae]}}}"]);
    let output = project.output(&["run", "keel.yaml", "--frames", "1"]);
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success());
    assert!(
        log.contains("actions.jump") && log.contains("`Space`"),
        "{log}"
    );
}

#[test]
fn the_pointer_moves_clicks_and_scrolls() {
    let (_project, mut game) = launch();
    game.call("input.pointer", json!({"position": [10, 20]}));
    step(&mut game);
    game.call(
        "input.pointer",
        json!({"position": [15, 10], "scroll": [0, 2]}),
    );
    let click = json!({"position": [40, 30], "button": "Left", "down": true});
    game.call("input.pointer", click);
    let seen = step(&mut game)["step"].take();
    let moved = json!({"position": [40.0, 30.0], "motion": [30.0, 10.0], "scroll": [0.0, 2.0]});
    assert_eq!(seen["pointer"], moved);
    assert_eq!(seen["left_button"], button(true, true, false));
    assert_eq!(seen["jump"], button(true, true, false));
    let still = json!({"position": [40.0, 30.0], "motion": [0.0, 0.0], "scroll": [0.0, 0.0]});
    assert_eq!(step(&mut game)["step"]["pointer"], still);
}

#[test]
fn presentation_sees_keys_while_paused_and_across_a_reload() {
    let (_project, mut game) = launch();
    key(&mut game, "W", true);
    game.reload("input");
    game.until("saw the key", |game| {
        game.call("probe.frame", json!({}))["w"]["down"] == true
    });
    assert_eq!(game.call("probe.steps", json!({}))["keys"], json!([]));
}

#[test]
fn actions_and_axes_follow_their_keys_through_reloads_and_a_replay() {
    let (_project, mut game) = launch();
    let keys = ["Space", "MouseLeft", "A", "Left", "D"];
    let (mut random, mut held) = (fastrand::Rng::with_seed(2), [false; 5]);
    let (mut seen, mut snapshot) = (Vec::new(), Value::Null);
    for round in 0..60 {
        let (mut pressed, mut released) = (false, false);
        let mut touched = held;
        for _ in 0..random.usize(0..4) {
            let (which, was) = (random.usize(0..keys.len()), held[0] || held[1]);
            held[which] = random.bool();
            touched[which] |= held[which];
            key(&mut game, keys[which], held[which]);
            pressed |= !was && (held[0] || held[1]);
            released |= was && !(held[0] || held[1]);
        }
        if round % 7 == 0 {
            game.reload("input");
        }
        let now = step(&mut game)["step"].take();
        assert_eq!(now["jump"], button(held[0] || held[1], pressed, released));
        if touched == held {
            let steer = f32::from(held[4]) - f32::from(held[2] || held[3]);
            assert_eq!(now["steer"], steer);
        }
        seen.push(now);
        if round == 29 {
            snapshot = game.call("snapshot.take", json!({}))["snapshot"].take();
        }
    }
    let restore = json!({"snapshot": snapshot, "replay": true});
    game.call("snapshot.restore", restore);
    for expected in &seen[30..] {
        assert_eq!(step(&mut game)["step"], *expected);
    }
}

#[test]
fn the_hovered_entity_follows_the_pointer_and_the_world_and_is_replayed() {
    let project = Project::with_modules(&["assets", "world", INPUT, "renderer", "input_probe"]);
    let mut game = project.launch();
    game.spawn_entity(
        "eye",
        json!({"transform": {"position": [0, 0, 5]}, "camera": {}}),
    );
    let cube = game.spawn_entity("cube", json!({"transform": {}, "mesh": {}}));
    let start = game.call("snapshot.take", json!({}))["snapshot"].clone();
    let hovered = |game: &mut Game| step(game)["step"]["hovered"].clone();
    assert!(hovered(&mut game).is_null());
    game.call("input.pointer", json!({"position": [640, 360]}));
    assert_eq!(hovered(&mut game), cube);
    game.set("cube", "transform", json!({"position": [3, 0, 0]}));
    game.until("saw the cube leave", |game| hovered(game).is_null());

    game.call(
        "snapshot.restore",
        json!({"snapshot": start, "replay": true}),
    );
    assert_eq!(
        [hovered(&mut game), hovered(&mut game)],
        [Value::Null, cube.into()]
    );
}
