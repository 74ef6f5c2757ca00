//! What buttons report, with no renderer.

use keel_tests::{Game, Project, json};

use crate::page::open;

const PLAY: [u32; 2] = [640, 300];
const QUIT: [u32; 2] = [640, 420];
const NOWHERE: [u32; 2] = [5, 5];

const MENU: &str = "
- {name: menu, components: {panel: {size: [400, 300]}}}
- {name: play, parent: menu, components: {panel: {offset: [0, -60]}, label: {text: Play}, button: {}}}
- {name: icon, parent: play, components: {panel: {size: [20, 20]}}}
- {name: quit, parent: menu, components: {panel: {offset: [0, 60]}, button: {}}}
- {name: veil, components: {panel: {stretch: [1, 1], color: [0, 0, 0, 0]}}}
";

fn launch() -> (Game, Project) {
    let project = Project::with_modules(&["assets", "world", "input", "ui"]);
    let mut game = project.launch();
    open(&mut game, &project, MENU);
    game.call("bus.watch", json!({"topic": "ui.button"}));
    (game, project)
}

fn stroke(game: &mut Game, position: [u32; 2], down: bool) {
    game.call("input.pointer", json!({"position": position, "down": down}));
}

/// Runs a step, and returns what buttons reported in it.
fn reports(game: &mut Game) -> Vec<String> {
    game.step(1);
    let taken = game.call("bus.take", json!({"topic": "ui.button"}));
    let events = taken.as_array().unwrap().iter();
    events
        .map(|event| format!("{} {}", event["action"], event["name"]).replace('"', ""))
        .collect()
}

#[test]
fn a_click_is_a_press_and_a_release_on_one_button() {
    let (mut game, _project) = launch();
    assert!(reports(&mut game).is_empty());
    game.call("input.pointer", json!({"position": PLAY}));
    assert_eq!(reports(&mut game), ["enter play"]);
    assert_eq!(game.get("play", "button")["state"], "hovered");
    stroke(&mut game, PLAY, true);
    assert_eq!(reports(&mut game), ["press play"]);
    assert_eq!(game.get("play", "button")["state"], "pressed");
    stroke(&mut game, QUIT, false);
    assert_eq!(reports(&mut game), ["leave play", "enter quit"]);

    stroke(&mut game, QUIT, true);
    stroke(&mut game, QUIT, false);
    game.call("input.pointer", json!({"position": NOWHERE}));
    assert_eq!(
        reports(&mut game),
        ["press quit", "click quit", "leave quit"]
    );
}

#[test]
fn a_button_that_is_covered_hidden_or_gone_is_left() {
    let (mut game, _project) = launch();
    game.call("input.pointer", json!({"position": QUIT}));
    assert_eq!(reports(&mut game), ["enter quit"]);
    for (entity, component, away, back) in [
        (
            "veil",
            "panel",
            json!({"color": [0, 0, 0, 0.5]}),
            json!({"color": [0, 0, 0, 0]}),
        ),
        (
            "menu",
            "panel",
            json!({"enabled": false}),
            json!({"enabled": true}),
        ),
        (
            "quit",
            "button",
            json!({"enabled": false}),
            json!({"enabled": true}),
        ),
    ] {
        game.set(entity, component, away);
        stroke(&mut game, QUIT, true);
        stroke(&mut game, QUIT, false);
        assert_eq!(reports(&mut game), ["leave quit"], "{entity}");
        game.set(entity, component, back);
        assert_eq!(reports(&mut game), ["enter quit"], "{entity}");
    }
    game.call("world.despawn", json!({"entity": "quit"}));
    assert_eq!(reports(&mut game), ["leave "]);
}

#[test]
fn reloads_change_no_report_and_no_hash() {
    let play = |reload: bool| {
        let ((mut game, _project), mut random) = (launch(), fastrand::Rng::with_seed(3));
        let steps = (0..30).map(|step| {
            stroke(
                &mut game,
                [PLAY, PLAY, QUIT, NOWHERE][random.usize(..4)],
                step % 2 == 0,
            );
            if reload {
                game.reload("ui");
            }
            (reports(&mut game), game.hash())
        });
        steps.collect::<Vec<_>>()
    };
    let undisturbed = play(false);
    assert!(
        undisturbed
            .iter()
            .any(|(seen, _)| seen.contains(&"click play".to_owned()))
    );
    assert_eq!(play(true), undisturbed);
}
