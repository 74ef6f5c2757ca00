//! Random trees and random writes, in Keel and in the reference interpreter.

use std::collections::BTreeSet;

use fastrand::Rng;
use keel_tests::{Value, json};

use crate::reference::{Agent, Condition, Kind, Node, Test};
use crate::{Yard, brief, text};

const TREES: u64 = 120;
const FRAMES: u32 = 40;

fn random_test(random: &mut Rng) -> Test {
    [Test::Equals, Test::Key, Test::Flag][random.usize(..3)](random.usize(..4))
}

fn random_kind(random: &mut Rng, depth: u32) -> (Kind, usize) {
    let (steps, key, coin) = (random.u32(..6), random.usize(..4), random.bool());
    let until = ["all", "any", "first"][random.usize(..3)];
    match random.u32(if depth == 0 {
        0..7
    } else if depth < 4 {
        0..22
    } else {
        15..22
    }) {
        0 | 1 => (Kind::Sequence, random.usize(..4)),
        2..=4 => (Kind::Selector, random.usize(2..5)),
        5 => (Kind::Utility, random.usize(..4)),
        6 => (Kind::Parallel(until), random.usize(..4)),
        7 => (Kind::Subtree, 1),
        8 => (Kind::Invert, 1),
        9 => (Kind::Force(coin), 1),
        10 => (Kind::Cooldown(steps), 1),
        11 => (Kind::Timeout(steps), 1),
        12 => (Kind::Repeat(steps), 1),
        13 => (Kind::Retry(steps), 1),
        14 => (Kind::Gate { key, inverts: coin }, 1),
        15 => (Kind::Wait(steps * 2), 0),
        16 => (Kind::Set(key, coin), 0),
        17 => (Kind::Test(random_test(random)), 0),
        _ => (
            Kind::Act {
                ticks: steps,
                fails: coin,
                flips: (random.u32(..4) == 0).then_some(key),
            },
            0,
        ),
    }
}

fn random_node(random: &mut Rng, name: String, depth: u32) -> Node {
    let (kind, children) = random_kind(random, depth);
    let conditions = if depth == 0 {
        0
    } else {
        [0, 0, 1, 1, 2][random.usize(..5)]
    };
    let condition = |_| Condition {
        test: random_test(random),
        not: random.bool(),
        aborts_self: random.bool(),
        aborts_others: random.u32(..3) > 0,
    };
    Node {
        kind,
        conditions: (0..conditions).map(condition).collect(),
        service: (random.u32(..8) == 0).then(|| random.u32(..5)),
        score: random.usize(..3),
        children: (0..children)
            .map(|at| random_node(random, format!("{name}{at}"), depth + 1))
            .collect(),
        name,
        state: Default::default(),
    }
}

fn spell_test(test: Test) -> (&'static str, Value) {
    match test {
        Test::Equals(key) => ("equals", json!({"key": format!("k{key}"), "value": true})),
        Test::Key(key) => ("probe.key", json!({"value": format!("$k{key}")})),
        Test::Flag(index) => ("probe.flag", json!({"index": index})),
    }
}

fn spell_kind(node: &Node, file: &str) -> (&'static str, Value) {
    let seconds = |steps: u32| json!({"seconds": f64::from(steps) / 60.0});
    match node.kind {
        Kind::Sequence => ("sequence", Value::Null),
        Kind::Selector => ("selector", Value::Null),
        Kind::Utility => ("utility_selector", Value::Null),
        Kind::Parallel(until) => ("parallel", json!({"until": until})),
        Kind::Subtree => ("subtree", json!({"tree": file})),
        Kind::Invert => ("invert", Value::Null),
        Kind::Force(success) => (
            "force_result",
            json!({"result": if success { "success" } else { "failure" }}),
        ),
        Kind::Cooldown(steps) => ("cooldown", seconds(steps)),
        Kind::Timeout(steps) => ("timeout", seconds(steps)),
        Kind::Repeat(times) => ("repeat", json!({"times": times})),
        Kind::Retry(times) => ("retry", json!({"times": times})),
        Kind::Gate { key, inverts } => (
            "probe.gate",
            json!({"id": node.name, "open": format!("$k{key}"), "inverts": inverts}),
        ),
        Kind::Wait(steps) => ("wait", seconds(steps)),
        Kind::Set(key, value) => ("set", json!({"key": format!("k{key}"), "value": value})),
        Kind::Test(test) => spell_test(test),
        Kind::Act {
            ticks,
            fails,
            flips,
        } => {
            let flips = flips.map(|key| format!("k{key}"));
            (
                "probe.act",
                json!({"id": node.name, "ticks": ticks, "fails": fails, "flips": flips}),
            )
        }
    }
}

/// The node as a file has it. Subtrees are saved on the way.
fn spell(node: &Node, seed: u64, yard: &Yard) -> Value {
    let file = format!("{seed}/{}.btree", node.name);
    let (kind, params) = spell_kind(node, &file);
    let condition = |condition: &Condition| {
        let (kind, params) = spell_test(condition.test);
        let aborts =
            [["none", "lower_priority"], ["self", "both"]][usize::from(condition.aborts_self)];
        json!({"type": kind, "params": params, "not": condition.not, "aborts": aborts[usize::from(condition.aborts_others)]})
    };
    let service = |steps| json!({"type": "probe.pulse", "params": {"id": node.name}, "interval": f64::from(steps) / 60.0});
    let mut children: Vec<Value> = node
        .children
        .iter()
        .map(|child| spell(child, seed, yard))
        .collect();
    match node.kind {
        Kind::Subtree => {
            _ = yard
                .project
                .write(file, json!({"root": children.pop()}).to_string())
        }
        Kind::Utility => (children.iter_mut().zip(&node.children))
            .for_each(|(it, child)| it["score"] = format!("$s{}", child.score).into()),
        _ => {}
    }
    let conditions: Vec<Value> = node.conditions.iter().map(condition).collect();
    let services: Vec<Value> = node.service.into_iter().map(service).collect();
    json!({"type": kind, "name": node.name, "params": params, "conditions": conditions, "services": services, "children": children})
}

struct Twin {
    id: String,
    tree: Node,
    agent: Agent,
}

impl Twin {
    fn disturb(&mut self, random: &mut Rng, yard: &mut Yard) {
        let (key, score) = (random.usize(..4), random.usize(..3));
        match random.u32(..10) {
            0 | 1 => {
                self.agent.keys[key] ^= true;
                yard.write_key(&self.id, &format!("k{key}"), self.agent.keys[key]);
            }
            2 => {
                self.agent.scores[score] = random.u32(..4);
                yard.write_key(&self.id, &format!("s{score}"), self.agent.scores[score]);
            }
            _ => {}
        }
    }
}

/// Runs three agents of one tree, and returns how many events they had.
fn compare(seed: u64, yard: &mut Yard) -> usize {
    let mut random = Rng::with_seed(seed);
    let (tree, file) = (
        random_node(&mut random, "n".to_owned(), 0),
        format!("{seed}/root.btree"),
    );
    let keys =
        json!({"k0": false, "k1": false, "k2": false, "k3": false, "s0": 0, "s1": 0, "s2": 0});
    yard.project.write(
        &file,
        json!({"format": 1, "blackboard": keys, "root": spell(&tree, seed, yard)}).to_string(),
    );
    let twin = |name| Twin {
        id: yard.enlist(name, json!({"tree": file})),
        tree: tree.clone(),
        agent: Agent::default(),
    };
    let (mut twins, mut frame, mut flags) = (["a", "b", "c"].map(twin), 0, 0);
    yard.call("probe.set", json!({"flags": flags}));
    for step in 0..FRAMES {
        twins
            .iter_mut()
            .for_each(|twin| twin.disturb(&mut random, yard));
        if random.u32(..5) == 0 {
            flags ^= 1 << random.u32(..4);
            yard.call("probe.set", json!({"flags": flags}));
        }
        if step == FRAMES / 2 && seed.is_multiple_of(20) {
            yard.reload(["behavior", "behavior_probe"][usize::from(seed.is_multiple_of(60))]);
        }
        frame = yard.step(1) as u32;
        for Twin { tree, agent, .. } in &mut twins {
            (agent.frame, agent.flags) = (frame, flags);
            agent.tick(tree);
        }
    }
    twins
        .iter()
        .for_each(|twin| _ = yard.call("world.despawn", json!({"entity": twin.id})));
    let heard = yard.heard();
    for Twin { id, tree, agent } in &mut twins {
        agent.frame = frame + 1;
        agent.abort(tree);
        let trace = yard.call("bt.trace", json!({"entity": id, "all": true}));
        assert_eq!(
            brief(&trace),
            agent.trace.join(", "),
            "seed {seed}: {}",
            yard.project.read(&file)
        );
        let own: Vec<&str> = heard
            .iter()
            .filter_map(|line| line.strip_prefix(&format!("{id} ")))
            .collect();
        assert_eq!(own, agent.heard, "seed {seed}");
        assert_balanced(&trace);
    }
    twins.iter().map(|twin| twin.agent.trace.len()).sum()
}

/// Each start has exactly one end.
#[track_caller]
pub fn assert_balanced(trace: &Value) {
    let mut running = BTreeSet::new();
    for event in trace.as_array().expect("a list") {
        let fits = match text(&event["event"]) {
            "start" => running.insert(text(&event["node"])),
            "blocked" => !running.contains(text(&event["node"])),
            _ => running.remove(text(&event["node"])),
        };
        assert!(fits, "{event} is out of turn in {}", brief(trace));
    }
    assert!(running.is_empty(), "{running:?} never ended");
}

#[test]
fn random_trees_decide_as_the_reference_does() {
    let mut yard = Yard::with_files(&[]);
    let events: usize = (0..TREES).map(|seed| compare(seed, &mut yard)).sum();
    assert!(events > 20_000, "only {events} events were compared");
}

/// Each edit is to another random tree, whose names are the same and whose types often are.
#[test]
fn random_edits_end_each_start_exactly_once() {
    let mut yard = Yard::guard("root: {type: idle, name: n}");
    let mut random = Rng::with_seed(7);
    for seed in 0..40 {
        let keys =
            json!({"k0": true, "k1": false, "k2": true, "k3": false, "s0": 0, "s1": 1, "s2": 2});
        let root = spell(&random_node(&mut random, "n".to_owned(), 0), seed, &yard);
        yard.save(
            "guard.btree",
            &json!({"blackboard": keys, "root": root}).to_string(),
        );
        assert_eq!(yard.agent("guard")["errors"], json!([]));
        yard.write_key("guard", &format!("k{}", random.u32(..4)), random.bool());
        yard.step(random.u64(1..5));
    }
    yard.call("world.despawn", json!({"entity": "guard"}));
    assert_balanced(&yard.call("bt.trace", json!({"entity": "guard", "all": true})));
    let heard = yard.heard();
    let count = |event: &str| heard.iter().filter(|line| line.ends_with(event)).count();
    assert!(count("abort") > 5);
    assert_eq!(count("start"), count("finish") + count("abort"));
}
