//! Snapshots, replays and saved games see the content that they saw before.

use std::fs;

use super::*;

fn tally(game: &mut Game) -> Value {
    game.call("probe.tally", json!({}))
}

fn restore(game: &mut Game, taken: &Value, replay: bool) {
    game.call(
        "snapshot.restore",
        json!({"snapshot": taken["snapshot"], "replay": replay}),
    );
}

#[test]
fn a_replay_sees_each_change_at_its_step_whatever_is_reloaded() {
    let mut random = fastrand::Rng::with_seed(5);
    let (project, mut game) = launch(&[("0.sum", "100"), ("1.sum", "200")]);
    let start = game.call("snapshot.take", json!({}));
    for step in 0..24 {
        if step % 4 == 0 && step < 12 {
            game.call(
                "probe.follow",
                json!({"asset": format!("{}.sum", step / 4)}),
            );
        } else if random.bool() {
            let name = format!("{}.sum", random.u8(..3));
            project.write(&name, step.to_string());
            import(&mut game, &name);
        }
        game.step(1);
    }
    let first = tally(&mut game);
    assert!(
        first["changes"].as_array().expect("a list").len() > 3,
        "{first}"
    );
    for reloading in [false, true] {
        restore(&mut game, &start, true);
        for _ in 0..24 {
            if reloading {
                game.reload("assets");
            }
            game.step(1);
        }
        assert_eq!(tally(&mut game), first);
    }
}

#[test]
fn a_rewind_brings_back_old_content_until_a_refresh() {
    let (project, mut game) = launch(&[("a.sum", "1")]);
    assert_eq!(
        [total(&mut game, "a.sum"), total(&mut game, "b.sum")],
        [Some(1), None]
    );
    let before = game.call("snapshot.take", json!({}));
    for name in ["a.sum", "b.sum"] {
        project.write(name, "2");
        await_total(&mut game, name, 2);
    }
    let revision = game.call("probe.revision", json!({}));
    restore(&mut game, &before, false);
    game.reload("assets");
    game.step(3);
    assert_eq!(
        [total(&mut game, "a.sum"), total(&mut game, "b.sum")],
        [Some(1), None]
    );
    assert_ne!(game.call("probe.revision", json!({})), revision);
    game.call("asset.refresh", json!({}));
    assert_eq!(
        [total(&mut game, "a.sum"), total(&mut game, "b.sum")],
        [Some(2); 2]
    );
}

#[test]
fn another_process_opens_a_saved_game_from_the_cache_or_else_the_files() {
    let project = Project::with_modules(&["assets", "assets_probe", "assets_saver"]);
    project.write("changed.sum", "1");
    project.write("same.sum", "5");
    let mut game = project.launch();
    for asset in ["changed.sum", "same.sum", "late.sum"] {
        game.call("probe.follow", json!({"asset": asset}));
    }
    game.step(1);
    game.call("saver.save", json!({}));
    game.finish();
    project.write("changed.sum", "2");
    project.write("late.sum", "9");
    for (seen, warnings) in [(1, 0), (2, 1)] {
        let mut game = project.launch();
        game.call("saver.open", json!({}));
        game.until("was it opened", |game| tally(game)["seen"] != json!([]));
        game.step(2);
        assert_eq!(
            tally(&mut game)["seen"],
            json!([1, 5, -1, seen, 5, 9, seen, 5, 9])
        );
        let log = game.finish();
        assert_eq!(
            log.matches("using the file as it is now").count(),
            warnings,
            "{log}"
        );
        fs::remove_dir_all(project.path(".keel")).expect("a removal");
    }
}

#[test]
fn a_ball_on_a_changing_floor_has_the_same_hashes_through_reloads() {
    let floor = |y: f32| format!("v -9 {y} 9\nv 9 {y} 9\nv 0 {y} -9\nf 1 2 3");
    let project = Project::with_modules(&["assets", "world", "physics3d"]);
    project.write("floor.obj", floor(0.0));
    let mut game = project.launch();
    let collider = json!({"shape": "mesh", "asset": "floor.obj"});
    game.spawn_entity("floor", json!({"transform": {}, "collider3d": collider}));
    let ball = json!({
        "transform": {"position": [0, 0.6, 0]},
        "body3d": {"kind": "dynamic"},
        "collider3d": {"shape": "sphere", "radius": 0.5},
    });
    game.spawn_entity("ball", ball);
    let start = game.call("snapshot.take", json!({}));
    let mut hashes = Vec::new();
    for round in 0..8 {
        if round == 3 {
            assert!((game.position("ball")[1] - 0.5).abs() < 0.05);
            project.write("floor.obj", floor(-1.0));
            import(&mut game, "floor.obj");
        }
        game.step(15);
        hashes.push(game.hash());
    }
    assert!((game.position("ball")[1] + 0.5).abs() < 0.05);
    restore(&mut game, &start, true);
    for hash in hashes {
        game.reload("assets");
        game.step(15);
        assert_eq!(game.hash(), hash);
    }
}
