//! The files that Keel writes for itself. Each is damaged inside its checksum and its compression.

use std::fs;

use fastrand::Rng;
use keel_abi::kernel::{Batch, SavedState, Snapshot};
use keel_abi::manifest::{Manifest, Topic};
use keel_abi::{Data, Type, schema};
use keel_tests::json;
use xxhash_rust::xxh3::xxh3_64;

use crate::commands::plausible;
use crate::files::{Replay, read_save, write_save};
use crate::mutate::{self, pick};
use crate::victim::{Victim, torment};

/// Loads a saved game, plays on, and goes back to how things were.
fn load(victim: &mut Victim, bytes: Vec<u8>) -> bool {
    victim.project.write(".keel/fuzz.save", bytes);
    undone(victim, |victim| {
        let accepted = victim.offer("game.load", json!({"path": ".keel/fuzz.save"}));
        victim.exercise(12);
        victim.offer(
            "bt.set",
            json!({"entity": "Bruno", "key": "alarm", "value": true}),
        );
        victim.offer("world.despawn", json!({"entity": "crate"}));
        victim.offer("world.spawn", json!({"prefab": "prefabs/guard.yaml"}));
        victim.exercise(3);
        victim.offer("game.save", json!({"path": ".keel/again.save"}));
        victim.offer("scene.open", json!({"path": "scenes/typed.yaml"}));
        accepted
    })
}

fn undone(victim: &mut Victim, trial: impl FnOnce(&mut Victim) -> bool) -> bool {
    let before = json!({"snapshot": victim.game.call("snapshot.take", json!({}))["snapshot"]});
    let accepted = trial(victim);
    victim.exercise(0);
    victim.offer("timeline.stop", json!({}));
    victim.game.call("snapshot.restore", before.clone());
    victim.game.call("snapshot.drop", before);
    accepted
}

fn frozen(victim: &Victim, name: &str) -> Vec<u8> {
    fs::read(victim.project.path(name)).unwrap()
}

/// Damages the state of one of these modules in a saved game.
fn states(cases: u64, modules: &[&str]) {
    torment(cases, |victim, random| {
        let (mut snapshot, name) = (
            read_save(&frozen(victim, "play.save")),
            pick(random, modules),
        );
        let module = snapshot
            .modules
            .iter_mut()
            .find(|module| module.name == name)
            .unwrap();
        let state = mutate::described(random, module.state.as_ref().unwrap());
        module.state = Some(SavedState::new(state.into()));
        load(victim, write_save(&snapshot.to_bytes()))
    });
}

#[test]
fn saved_games() {
    torment(25, |victim, random| {
        let whole = frozen(victim, "play.save");
        let mut snapshot = read_save(&whole);
        // The modules' states have targets of their own.
        let modules = std::mem::take(&mut snapshot.modules);
        let damaged = mutate::packed(random, &Snapshot::ty(), &snapshot.to_bytes());
        let file = match Snapshot::from_bytes(&damaged) {
            _ if random.u8(..8) == 0 => mutate::raw(random, &whole),
            Err(_) => write_save(&damaged),
            Ok(mut snapshot) => {
                snapshot
                    .modules
                    .extend(modules.into_iter().filter(|_| random.u8(..20) > 0));
                write_save(&snapshot.to_bytes())
            }
        };
        load(victim, file)
    });
}

#[test]
fn state_of_the_world() {
    states(50, &["world"]);
}

#[test]
fn state_of_the_ai() {
    states(40, &["behavior", "perception", "navmesh"]);
}

#[test]
fn state_of_the_other_modules() {
    states(
        30,
        &[
            "scripting",
            "scripting",
            "assets",
            "input",
            "ui",
            "tilemap",
            "net",
        ],
    );
}

/// Any simulation message may wait in a saved game. `net.arrived` is all that a peer's packets become.
#[test]
fn pending_messages() {
    let mut topics = Vec::new();
    torment(30, |victim, random| {
        if topics.is_empty() {
            topics = heard_topics(victim);
        }
        let mut snapshot = read_save(&frozen(victim, "play.save"));
        for name in ["net.arrived", &pick(random, &topics).name] {
            let Topic { ty, .. } = topics.iter().find(|topic| topic.name == name).unwrap();
            let message =
                schema::from_value(ty, &plausible(random, ty)).unwrap_or_else(|_| ty.zero());
            let batch = snapshot.pending.push_mut(Batch::default());
            (batch.topic, batch.ty) = (name.to_owned(), ty.clone());
            batch.list = [1_u32.to_bytes(), mutate::packed(random, ty, &message)].concat();
        }
        load(victim, write_save(&snapshot.to_bytes()))
    });
}

fn heard_topics(victim: &mut Victim) -> Vec<Topic> {
    let mut topics = Vec::new();
    for module in victim
        .game
        .call("module.list", json!({}))
        .as_array()
        .unwrap()
    {
        let manifest = victim
            .game
            .call("module.describe", json!({"library": module["library"]}));
        topics.extend(
            Manifest::from_value(&serde_json::from_value(manifest).unwrap())
                .unwrap()
                .topics,
        );
    }
    topics.retain(|topic| !topic.presentation && !topic.handlers.is_empty());
    topics
}

/// A replay with damage anywhere but in its modules' states.
fn damaged_replay(victim: &Victim, random: &mut Rng) -> Vec<u8> {
    let whole = frozen(victim, "play.replay");
    let mut replay = Replay::read(&whole);
    let schemas = Vec::<Type>::from_bytes(&replay.records[0]).unwrap();
    let at = random.usize(2..replay.records.len());
    match random.u8(..12) {
        0 => return mutate::raw(random, &whole),
        1 => replay.records[0] = mutate::packed(random, &Vec::<Type>::ty(), &replay.records[0]),
        2 => replay.records.swap(2, at),
        _ => replay.records[at] = mutate::packed(random, &schemas[1], &replay.records[at]),
    }
    replay.write()
}

#[test]
fn replays() {
    torment(30, |victim, random| {
        victim
            .project
            .write(".keel/fuzz.replay", damaged_replay(victim, random));
        undone(victim, |victim| {
            let accepted = victim.offer("timeline.load", json!({"path": ".keel/fuzz.replay"}));
            for frame in [100, 20] {
                victim.offer("timeline.seek", json!({"frame": frame}));
            }
            victim.offer("timeline.save", json!({"path": ".keel/again.replay"}));
            accepted
        })
    });
}

/// A crash journal is a replay beside a marker, so this damages mostly the marker.
#[test]
fn crash_journals() {
    torment(10, |victim, random| {
        let marker = mutate::text(random, "keel run, format: 1\nphysics3d\nnavmesh\nassets\n");
        let play = frozen(victim, "play.replay");
        victim.project.write(".keel/runs/1/running", marker);
        victim.project.write(
            ".keel/runs/1/1.replay",
            &play[..random.usize(play.len() * 3 / 4..=play.len())],
        );
        undone(victim, |victim| victim.offer("timeline.recover", json!({})))
    });
}

/// The `.navmesh` asset. The cache's files are the same format, read by the same code.
#[test]
fn baked_navigation_meshes() {
    torment(20, |victim, random| {
        let whole = frozen(victim, "level.navmesh");
        let lines = whole.split_inclusive(|byte| *byte == b'\n');
        let (heading, rest) = whole.split_at(lines.take(2).map(<[u8]>::len).sum());
        let body = mutate::raw(random, &rest[8..]);
        let damaged = [heading, &xxh3_64(&body).to_le_bytes(), &body].concat();
        victim.with_file("level.navmesh", damaged, |victim| {
            // A running module has the tiles already.
            victim.restart();
            victim.exercise(5);
            victim.offer("nav.random", json!({"from": [0, 0, 0], "within": 5}));
            victim.offer("nav.path", json!({"from": [-3, 0, -3], "to": [3, 0, 3]}))
        })
    });
}

/// Damage to the cache costs only time.
#[test]
fn asset_caches() {
    torment(6, |victim, random| {
        victim.restart();
        let before = victim.game.hash();
        let entries =
            walkdir::WalkDir::new(victim.project.path(".keel/assets")).sort_by_file_name();
        for entry in entries
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file())
        {
            fs::write(
                entry.path(),
                mutate::raw(random, &fs::read(entry.path()).unwrap()),
            )
            .unwrap();
        }
        victim.restart();
        assert_eq!(victim.game.hash(), before);
        assert_eq!(victim.game.call("asset.check", json!({}))["ok"], true);
        true
    });
}
