//! After any edits, exactly those components are active that a plain reading of the rules says.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use keel_tests::{Value, json};

use crate::stage::{PROBED, Stage, items, text};

const ENTITIES: u64 = 7;

/// The fields of each entity's node, as they have been written.
type Model = BTreeMap<u64, Value>;

fn targets(node: &Value) -> Vec<u64> {
    let lists = ["needs", "follows"].map(|key| node[key].as_array().cloned().unwrap_or_default());
    let all = lists.iter().flatten().chain([&node["also"]]);
    all.filter_map(Value::as_u64).collect()
}

/// The least set that the rules allow, so that no cycle holds itself up.
fn active(model: &Model) -> BTreeSet<u64> {
    let mut active = BTreeSet::new();
    for _ in 0..model.len() {
        for (id, node) in model {
            let supplied = targets(node).iter().all(|target| active.contains(target));
            if supplied && node["enabled"] != false && node["fail"] != true {
                active.insert(*id);
            }
        }
    }
    active
}

fn edit(s: &mut Stage, random: &mut Rng, model: &mut Model) {
    let id = random.u64(1..=ENTITIES);
    let length = [0, 0, 1, 1, 1, 2][random.usize(..6)];
    let list: Vec<u64> = (0..length).map(|_| random.u64(1..=ENTITIES)).collect();
    let (field, value) = match random.u8(..12) {
        0 if model.remove(&id).is_some() => return s.remove(&id.to_string(), "probe.node"),
        0 | 1 => ("enabled", json!(random.u8(..4) > 0)),
        2 => ("fail", json!(random.u8(..4) == 0)),
        3 => ("needs", json!(list)),
        4 => ("also", json!(list.get(1))),
        5..=7 => ("follows", json!(list)),
        8 => ("plain", json!(random.u8(..3))),
        9 => ("pass_on", json!(random.bool())),
        _ => ("level", json!(random.u8(..))),
    };
    s.write(&id.to_string(), json!({field: value}));
    model.entry(id).or_default()[field] = value;
}

/// Follows the hooks of one edit, each of which must suit what runs at that moment.
fn follow(hooks: &[String], model: &Model, running: &mut BTreeSet<u64>) {
    assert_eq!(
        BTreeSet::from_iter(hooks).len(),
        hooks.len(),
        "a hook ran twice: {hooks:?}"
    );
    for line in hooks {
        let (hook, name) = line.split_once(" n").unwrap();
        let id: u64 = name.parse().unwrap();
        let supplied = || targets(&model[&id]).iter().all(|t| running.contains(t));
        let fits = match hook {
            "start" => supplied() && running.insert(id),
            "fail" => supplied() && !running.contains(&id),
            "stop" => running.remove(&id),
            "live" | "hear" => supplied() && running.contains(&id),
            _ => false,
        };
        assert!(fits, "{line} in {hooks:?} with {model:?}");
    }
}

#[test]
fn any_edits_leave_active_just_what_the_rules_say() {
    let mut s = Stage::new(PROBED, &[]);
    let entries: String = (1..=ENTITIES)
        .map(|id| format!("- name: n{id}\n"))
        .collect();
    for seed in 0..super::SEEDS {
        s.load(&format!("entities:\n{entries}"));
        s.hooks();
        let (mut random, mut model, mut running) =
            (Rng::with_seed(seed), Model::new(), BTreeSet::new());
        for count in 0..100 {
            edit(&mut s, &mut random, &mut model);
            if count == seed {
                let snapshot = s.snapshot();
                s.rewind(&snapshot, false);
            }
            follow(&s.hooks(), &model, &mut running);
            assert_eq!(running, active(&model), "seed {seed}: {model:?}");
            let status = s.call("world.status", json!({}));
            let inactive = items(&status)
                .iter()
                .map(|e| text(&e["id"]).parse::<u64>().unwrap());
            assert!(inactive.eq(model.keys().copied().filter(|id| !running.contains(id))));
        }
    }
}
