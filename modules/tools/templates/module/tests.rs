//! Each test runs the real `keel` on the folder `project`, with the library that was just built.

use keel_testing::{Game, json};

#[test]
fn the_fan_winds_up_and_turns() {
    let mut game = Game::launch("project");
    let before = game.get("fan", "transform");
    game.step(90);
    assert_ne!(game.get("fan", "transform"), before);
    let status = game.call("$NAME.status", json!({}));
    assert_eq!(status["power"], 1.0);
}

#[test]
fn a_reload_changes_nothing() {
    keel_testing::assert_reloadable("project", "$NAME", 90);
}

#[test]
fn it_repeats_itself() {
    keel_testing::assert_deterministic("project");
}
