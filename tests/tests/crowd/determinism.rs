//! Reloads and snapshots in the middle of everything.

use keel_tests::{Project, json};

use crate::characters::character;
use crate::links::gap;
use crate::yard::Yard;

/// The hash after each round of a busy scene, with `disturb` before each.
fn hashes(mut disturb: impl FnMut(&mut Yard)) -> Vec<String> {
    let mut yard = Yard::new(&["physics3d"]);
    yard.project.configure(&[
        "assets",
        "world",
        "navmesh: {settings: {budget: 30}}",
        "physics3d",
    ]);
    yard.game.until("reconfigured", |game| {
        game.module("navmesh")["generation"] != 1
    });
    yard.doorway(1.5);
    gap(&mut yard, json!({}));
    yard.two_groups(5);
    yard.walker("jumper", [8.0, 0.0], [22.0, 2.0]);
    yard.agent("dog", [-9.0, 5.0], json!({"follow": "jumper"}));
    character(&mut yard, "character", [3.0, 6.0], [-6.0, -6.0]);
    let round = |round| {
        match round {
            8 => yard.wall("crate", [-2.5, 0.5], [0.5, 1.0]),
            16 => yard.put("crate", [2.5, -0.5]),
            20 => drop(yard.game.call("world.despawn", json!({"entity": "1 2"}))),
            24 => yard.game.set("1 1", "nav_agent", json!({"radius": 0.3})),
            _ => {}
        }
        disturb(&mut yard);
        yard.game.step(if round < 6 { 1 } else { 7 });
        yard.game.hash()
    };
    (0..45).map(round).collect()
}

#[test]
fn no_reload_or_snapshot_changes_a_later_hash() {
    let expected = hashes(|_| {});
    let reloaded = hashes(|yard| _ = yard.game.reload("navmesh"));
    let rewound = hashes(|yard| {
        let snapshot = yard.game.call("snapshot.take", json!({}))["snapshot"].take();
        yard.game.step(9);
        yard.game
            .call("snapshot.restore", json!({"snapshot": snapshot}));
    });
    for (name, found) in [("reloads", reloaded), ("snapshots", rewound)] {
        let parted = expected.iter().zip(&found).position(|(a, b)| a != b);
        assert_eq!(parted, None, "the round in which {name} parted");
    }
}

#[test]
fn the_number_of_threads_changes_no_hash() {
    let hashes = [1, 0, 7].map(|threads| {
        let navmesh = format!("navmesh: {{settings: {{threads: {threads}}}}}");
        let project = Project::with_modules(&["assets", "world", &navmesh]);
        let floor = json!({"transform": {}, "collider3d": {"half_extents": [20, 0.1, 20]}, "nav_source": {}});
        let agents = (0..600).map(|at| {
            let [x, z] = [at % 25 - 12, at / 25 - 12];
            json!({"transform": {"position": [x, 0, z]}, "nav_agent": {"target": [-x, 0, at % 3 - z]}})
        });
        let entities: Vec<_> = agents.chain([floor]).map(|it| json!({"components": it})).collect();
        let mut game = project.launch();
        game.call("scene.load", json!({"text": json!({"entities": entities}).to_string()}));
        [(); 4].map(|()| {
            game.step(30);
            game.hash()
        })
    });
    assert_ne!(hashes[0][2], hashes[0][3]);
    assert_eq!(hashes[0], hashes[1]);
    assert_eq!(hashes[0], hashes[2]);
}

#[test]
fn agents_walk_only_in_play() {
    let mut yard = Yard::new(&[]);
    yard.game.call("world.mode", json!({"mode": "simulate"}));
    yard.walker("a", [0.0, 0.0], [3.0, 0.0]);
    yard.game.step(30);
    assert_eq!(yard.position("a"), [0.0, 0.0]);
    yard.game.call("world.mode", json!({"mode": "play"}));
    yard.until("a", "arrived", 3);
}
