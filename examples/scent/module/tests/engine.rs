//! The add-on in the real engine, on the example's scene.

use keel_testing::{Game, Value, json};

const PROJECT: &str = "..";

fn catches(game: &mut Game) -> Value {
    game.call("bt.get", json!({"entity": "hound", "key": "catches"}))
}

#[test]
fn the_hound_smells_the_trail_and_follows_it_to_the_fox() {
    let mut game = Game::launch(PROJECT);
    game.step(200);
    let percept = game.call("perception.list", json!({"entity": "hound"}))[0].take();
    assert_eq!(percept["senses"], json!(["smell"]), "{percept}");
    let fox = game.get("fox", "transform")["position"].take();
    let north = |position: &Value| -position[2].as_f64().unwrap();
    assert!(north(&fox) > north(&percept["position"]) + 5.0, "{percept}");
    assert_eq!(catches(&mut game), 0);
    game.step(300);
    assert_eq!(catches(&mut game), 1);
    let log = game.finish();
    assert!(!log.contains("warning") && !log.contains("error"), "{log}");
}

#[test]
fn a_trail_that_has_faded_leads_nowhere() {
    let mut game = Game::launch(PROJECT);
    game.set("fox", "scent.source", json!({"lasts": 1}));
    let bed = game.get("hound", "transform")["position"].take();
    game.step(600);
    let now = game.get("hound", "transform")["position"].take();
    assert_eq!((&now[0], &now[2]), (&bed[0], &bed[2]));
}

#[test]
fn a_reload_changes_nothing() {
    // The hound sets off at step 240.
    keel_testing::assert_reloadable(PROJECT, "scent", 280);
}

#[test]
fn it_repeats_itself() {
    keel_testing::assert_deterministic(PROJECT);
}
