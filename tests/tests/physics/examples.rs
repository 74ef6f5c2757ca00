//! The examples can be played, and debug lines are sent.

use keel_tests::{Game, Project, json, repository};

use crate::space::{assert_near, in_both};

/// Runs an example with no window and no renderer.
fn play(project: &Project, example: &str) -> Game {
    let folder = repository().join("examples").join(example);
    let mut game = project.launch_with(&["server", "--project", &folder.to_string_lossy()]);
    assert_eq!(game.call("world.status", json!({})), json!([]));
    game
}

fn hold(game: &mut Game, key: &str, steps: u64) {
    game.call("input.key", json!({"key": key, "down": true}));
    game.step(steps);
    game.call("input.key", json!({"key": key, "down": false}));
    game.step(1);
}

#[test]
fn the_platformers_hero_collects_coins_rides_the_ferry_and_returns_from_the_pit() {
    let project = Project::default();
    let mut game = play(&project, "platformer");
    hold(&mut game, "D", 115);
    assert_eq!(game.get("hero", "platformer.runner")["coins"], 2);
    game.step(235);
    hold(&mut game, "D", 18);
    game.step(170);
    assert_near(game.position("hero")[0], 5.7, 0.3);
    assert_eq!(game.get("hero", "platformer.runner")["coins"], 3);
    hold(&mut game, "A", 25);
    game.step(90);
    assert_eq!(game.position("hero")[0], -13.0);
}

#[test]
fn the_playgrounds_machines_run_and_its_hero_kicks() {
    let project = Project::default();
    let mut game = play(&project, "playground");
    let stacked = game.position("crate 6")[1];
    game.step(200);
    assert!(
        game.position("crate 6")[1] < stacked - 1.0,
        "the wrecking ball hit"
    );
    assert_near(game.position("lift")[1], 3.2, 0.05);
    game.spawn_entity(
        "can",
        json!({"transform": {"position": [0, 0.5, 3.3]}, "body3d": {"mass": 8}, "collider3d": {}}),
    );
    hold(&mut game, "F", 20);
    assert!(game.position("can")[2] < 2.5);
    hold(&mut game, "Down", 30);
    assert_near(game.position("hero")[2], 6.75, 0.1);
}

#[test]
fn debug_lines_outline_a_collider_when_asked_for() {
    in_both(|space| {
        space.block("block", [3.0, 0.0], [1.0, 1.0]);
        space
            .game
            .call("bus.watch", json!({"topic": "render.lines"}));
        let take = |game: &mut Game| {
            game.call("bus.take", json!({"topic": "render.lines"}))
                .pointer("/0/lines")
                .cloned()
                .unwrap_or_default()
        };
        space.step(2);
        assert!(take(&mut space.game).is_null());
        space.reconfigure(json!({"debug_lines": true}));
        let mut lines = json!(null);
        space.game.until("lines were sent", |game| {
            lines = take(game);
            !lines.is_null()
        });
        let lines = lines.as_array().expect("a list");
        assert_eq!(lines.len(), if space.dimensions == 2 { 4 } else { 12 });
        assert!(
            lines
                .iter()
                .all(|line| line["from"][0] == 2.0 || line["from"][0] == 4.0)
        );
    });
}
