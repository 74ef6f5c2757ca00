//! Tiles, and changes to a level that is running.

use keel_tests::json;

use crate::level::Level;

/// An obstacle drifts across the way of a path whose cost is hashed.
fn drifting() -> Level {
    let mut level = Level::with_floor(20.0, 10.0);
    level.obstacle("crate", [0.0, 1.0, -2.5], [2.0; 3]);
    level.set("crate", "nav_probe.drift", json!({"by": [0, 0, 0.125]}));
    level.spawn_entity(
        "watch",
        json!({"nav_probe.watch": {"from": [-8, 0, 0], "to": [8, 0, 0]}}),
    );
    level
}

fn hashes(level: &mut Level, steps: u32, mut before: impl FnMut(&mut Level, u32)) -> Vec<String> {
    let step = |step| {
        before(level, step);
        level.step(1);
        level.hash()
    };
    (0..steps).map(step).collect()
}

#[test]
fn tile_borders_are_invisible_also_after_one_tile_is_rebaked() {
    let mut level = Level::with_floor(60.0, 60.0);
    let mut random = fastrand::Rng::with_seed(5);
    let mut point = || {
        [
            f64::from(random.i32(-116..116)) / 4.0,
            0.0,
            f64::from(random.i32(-116..116)) / 4.0,
        ]
    };
    let mut pairs: Vec<_> = (0..200).map(|_| [point(), point()]).collect();
    // Along borders, and through the corners of tiles.
    pairs.extend([
        [[0.0, 0.0, -25.0], [0.0, 0.0, 25.0]],
        [[-25.0, 0.0, -25.0], [25.0, 0.0, 25.0]],
        [[0.0; 3], [25.0, 0.0, 0.0]],
    ]);
    let assert_straight = |level: &mut Level| {
        for (path, pair) in level.paths(&pairs).iter().zip(&pairs) {
            assert_eq!(path.points, pair);
        }
    };
    assert_straight(&mut level);
    assert_eq!(level.mesh()["tiles"], 36);
    level.block("roof", [6.0, 5.0, 6.0], [3.0, 0.2, 3.0]);
    assert_straight(&mut level);
    assert_eq!(level.mesh()["new_tiles"], 1);
}

#[test]
fn an_edited_model_rebakes_only_the_tiles_that_differ() {
    let model = |x: u32| {
        format!(
            "v 0 0 0\nv 0 0 10\nv 50 0 10\nv 50 0 0\nf 1 2 3 4\nv {x} 0 2\nv {x} 3 5\nv {x} 0 8\nf 5 6 7\n"
        )
    };
    let mut level = Level::new();
    level.project.write("level.obj", model(4));
    level.spawn_entity(
        "level",
        json!({"mesh": {"asset": "level.obj"}, "nav_source": {}}),
    );
    assert!(level.path([2.0, 0.0, 5.0], [6.0, 0.0, 5.0]).points.len() > 2);
    level.project.write("level.obj", model(8));
    level.until("the wall has moved", |game| {
        game.call("nav.ray", json!({"from": [2, 0, 5], "to": [6, 0, 5]}))["hit"].is_null()
    });
    assert_eq!(level.mesh()["new_tiles"], 1);
}

#[test]
fn a_move_in_a_step_takes_effect_a_fixed_number_of_steps_later() {
    let mut level = drifting();
    level.set("crate", "nav_probe.drift", json!({"by": [0, 0, 2.5]}));
    level.step(1);
    level.set("crate", "nav_probe.drift", json!({"by": [0, 0, 0]}));
    let blocked = (0..6).map(|_| {
        level.step(1);
        level.get("watch", "nav_probe.watch")["cost"].as_f64() > Some(16.1)
    });
    assert_eq!(
        blocked.collect::<Vec<_>>(),
        [false, false, false, true, true, true]
    );
}

#[test]
fn neither_a_reload_nor_a_restore_changes_a_later_step() {
    let wanted = hashes(&mut drifting(), 40, |_, _| {});
    let reloaded = hashes(&mut drifting(), 40, |level, step| {
        if step % 3 == 0 {
            level.reload("navmesh");
        }
    });
    assert_eq!(reloaded, wanted);
    let mut level = drifting();
    level.step(14);
    let snapshot = level.call("snapshot.take", json!({}))["snapshot"].clone();
    level.step(26);
    level.call("snapshot.restore", json!({"snapshot": snapshot}));
    assert_eq!(hashes(&mut level, 26, |_, _| {}), wanted[14..]);
    assert_eq!(level.mesh()["new_tiles"], 0, "a rewind bakes nothing again");
}

#[test]
fn a_reload_keeps_the_tiles_and_the_settings() {
    let mut level = Level::with_floor(20.0, 20.0);
    level.call("nav.bake", json!({"radius": 0.75}));
    level.reload("navmesh");
    let mesh = level.mesh();
    assert_eq!(
        (&mesh["radius"], &mesh["new_tiles"]),
        (&json!(0.75), &json!(0))
    );
}

#[test]
fn a_recording_that_starts_in_a_bake_plays_in_a_new_process() {
    let modules = ["world", "assets", "navmesh", "nav_probe", "timeline"];
    let mut level = drifting();
    level.project.configure(&modules);
    level.call("config.reload", json!({}));
    level.step(14);
    level.call("timeline.record", json!({}));
    level.step(10);
    let hash = level.hash();
    assert!(level.get("watch", "nav_probe.watch")["cost"].as_f64() > Some(16.01));
    level.call("timeline.save", json!({"path": "run.replay"}));
    let mut other = Level::of(keel_tests::Project::with_modules(&modules));
    other.call(
        "timeline.load",
        json!({"path": level.project.path("run.replay")}),
    );
    other.call("timeline.seek", json!({"frame": 24}));
    assert_eq!(other.hash(), hash);
}
