//! The files that people type, changed under a running game.

use fastrand::Rng;
use keel_tests::json;

use crate::mutate::{self, pick};
use crate::victim::{Victim, torment};

const SCENE: &str = "scenes/typed.yaml";

fn open(victim: &mut Victim, scene: &str) -> bool {
    victim.offer("scene.open", json!({"path": scene}))
}

/// Damages one of these files, has the running game follow it, and then runs `trial`.
fn follow(
    cases: u64,
    files: &[&str],
    damage: fn(&mut Rng, &str) -> String,
    trial: fn(&mut Victim, &str) -> bool,
) {
    torment(cases, |victim, random| {
        let file = pick(random, files);
        assert!(victim.offer("asset.refresh", json!({})) && open(victim, SCENE));
        victim.game.step(3);
        let damaged = damage(random, &victim.project.read(file));
        victim.with_file(file, damaged, |victim| {
            victim.offer("asset.refresh", json!({}));
            victim.exercise(3);
            let accepted = trial(victim, file);
            victim.exercise(6);
            accepted
        })
    });
}

fn import(victim: &mut Victim, file: &str) -> bool {
    let report = victim.game.call("asset.check", json!({"path": file}));
    assert!(!report.to_string().contains("panicked"), "{report}");
    report["ok"] == true
}

#[test]
fn configs() {
    torment(30, |victim, random| {
        let damaged = mutate::yaml(random, &victim.project.read("keel.yaml"));
        let accepted = victim.with_file("keel.yaml", damaged, |victim| {
            let accepted = victim.offer("config.reload", json!({}));
            victim.offer("input.key", json!({"key": "Space"}));
            victim.exercise(2);
            accepted
        });
        victim.game.call("config.reload", json!({}));
        accepted
    });
}

#[test]
fn component_types() {
    torment(30, |victim, random| {
        let whole = victim.project.read("components.yaml");
        let before = victim.game.call("snapshot.take", json!({}));
        let accepted = victim.offer(
            "world.declare",
            json!({"text": mutate::yaml(random, &whole)}),
        );
        victim.exercise(1);
        open(victim, SCENE);
        victim
            .game
            .call("snapshot.restore", json!({"snapshot": before["snapshot"]}));
        accepted
    });
}

#[test]
fn scenes() {
    follow(40, &[SCENE, SCENE, "scenes/saved.yaml"], mutate::yaml, open);
}

#[test]
fn prefabs() {
    follow(
        30,
        &["prefabs/guard.yaml", "prefabs/lamp.yaml"],
        mutate::yaml,
        |victim, _| open(victim, SCENE),
    );
}

#[test]
fn trees() {
    let files = [
        "trees/guard.btree",
        "trees/guard.btree",
        "trees/watch.btree",
        "trees/squad.blackboard",
    ];
    follow(40, &files, mutate::yaml, |victim, _| {
        victim.offer("bt.check", json!({}));
        victim.offer(
            "bt.set",
            json!({"entity": "Bruno", "key": "alarm", "value": true}),
        )
    });
}

#[test]
fn queries() {
    follow(25, &["trees/cover.query"], mutate::yaml, |victim, file| {
        victim.offer(
            "nav.query",
            json!({"query": file, "entity": "Bruno", "target": "crate"}),
        )
    });
}

#[test]
fn materials() {
    follow(15, &["materials/stone.material"], mutate::yaml, import);
}

#[test]
fn obj_and_mtl() {
    follow(
        30,
        &["models/ramp.obj", "models/ramp.mtl"],
        mutate::text,
        |victim, _| import(victim, "models/ramp.obj"),
    );
}

#[test]
fn gltf() {
    follow(30, &["models/arm.gltf"], mutate::json, import);
}

#[test]
fn tiled_maps() {
    follow(
        30,
        &["maps/yard.tmx", "maps/yard.tsx"],
        mutate::text,
        |victim, _| import(victim, "maps/yard.tmx"),
    );
}

#[test]
fn asset_handles() {
    torment(15, |victim, random| {
        let file = format!("asset-handles/{}.yaml", crate::files::HANDLE);
        let damaged = mutate::yaml(random, &victim.project.read(&file));
        victim.with_file(&file, damaged, |victim| {
            victim.offer("asset.refresh", json!({}));
            victim.offer("asset.list", json!({}));
            import(victim, &format!("asset:{}", crate::files::HANDLE))
        })
    });
}
