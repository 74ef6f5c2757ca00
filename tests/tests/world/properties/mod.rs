//! Seeded runs of random edits.

mod activity;
mod edits;

use keel_tests::{Value, json};

use crate::stage::Stage;

const SEEDS: u64 = 40;

#[test]
fn any_world_survives_a_scene_file_and_a_saved_game() {
    let mut s = edits::stage();
    for seed in 0..SEEDS {
        println!("seed {seed}");
        s.load("entities: []");
        edits::run(&mut s, &mut fastrand::Rng::with_seed(seed), 40);
        let seen = |s: &mut Stage| (s.hash(), s.call("world.graph", json!({})));
        let before = seen(&mut s);
        s.call("game.save", json!({"path": "game.save"}));
        s.round_trip();
        assert_eq!(seen(&mut s), before);
        s.load("entities: [{name: other}]");
        s.call("game.load", json!({"path": "game.save"}));
        assert_eq!(seen(&mut s), before);
    }
}

#[test]
fn any_edits_can_be_undone_and_done_again() {
    let mut s = edits::stage();
    for seed in 0..SEEDS {
        println!("seed {seed}");
        let mut random = fastrand::Rng::with_seed(1000 + seed);
        s.load("entities: []");
        edits::run(&mut s, &mut random, 10);
        s.call("world.record", json!({}));
        let (mut hashes, mut sets) = (vec![s.hash()], Vec::<Value>::new());
        for _ in 0..4 {
            edits::run(&mut s, &mut random, 8);
            hashes.push(s.hash());
            sets.push(s.call("world.changes", json!({})));
        }
        for (changes, hash) in sets.iter().zip(&hashes).rev() {
            s.call("world.apply", json!({"changes": changes, "invert": true}));
            assert_eq!(s.hash(), *hash, "{changes}");
        }
        for (changes, hash) in sets.iter().zip(&hashes[1..]) {
            s.call("world.apply", json!({"changes": changes}));
            assert_eq!(s.hash(), *hash, "{changes}");
        }
    }
}

/// The hash covers ids, which are the same here because both texts give them.
#[test]
fn a_revision_from_any_scene_to_a_later_one_gives_that_one() {
    let mut s = edits::stage();
    for seed in 0..SEEDS {
        println!("seed {seed}");
        let mut random = fastrand::Rng::with_seed(2000 + seed);
        s.load("entities: []");
        edits::run(&mut s, &mut random, 20);
        let before = s.save("before.yaml");
        edits::run(&mut s, &mut random, 12);
        let (after, hash) = (s.save("after.yaml"), s.hash());
        s.load(&before);
        s.call("scene.revise", json!({"before": before, "after": after}));
        assert_eq!(s.save("revised.yaml"), after, "{before}");
        assert_eq!(s.hash(), hash);
    }
}
