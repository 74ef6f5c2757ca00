//! JSON-RPC, and the parameters of every command that stays inside the game.

use std::fs::File;

use fastrand::Rng;
use keel_abi::{Type, Value};
use keel_tests::{fuzz, json};

use crate::mutate::{self, pick};
use crate::victim::{RUN, limited, torment};

const REQUESTS: [&str; 3] = [
    r#"{"jsonrpc": "2.0", "id": 1, "method": "world.get", "params": {"entity": "crate"}}"#,
    r#"{"id": "é", "method": "world.set", "params": {"entity": 5, "component": "health", "fields": {"scars": [1, 2]}}}"#,
    r#"[{"id": 2.5, "method": "world.hash", "params": []}, {"method": "world.list"}, 7]"#,
];
#[rustfmt::skip]
const NAMES: [&str; 16] = [
    "Bruno", "crate", "moth", "yard", "lamp", "transform", "health", "nav_agent", "position", "points", "alarm", "coins", "top",
    "trees/guard.btree", "trees/cover.query", "prefabs/lamp.yaml",
];

#[test]
fn json_rpc_lines() {
    let project = crate::files::project();
    fuzz(1, |random| {
        let lines = (0..300).map(|_| match (pick(random, &REQUESTS), random.bool()) {
            (request, true) => mutate::text(random, request).into_bytes(),
            (request, false) if random.u8(..4) == 0 => mutate::raw(random, request.as_bytes()),
            (request, false) => mutate::json(random, request).into_bytes(),
        });
        let last = br#"{"id": "last", "method": "module.list"}"#.to_vec();
        let input = project.write(
            ".keel/input",
            lines.chain([last]).collect::<Vec<_>>().join(&b'\n'),
        );
        let output = limited(&project)
            .args(RUN)
            .stdin(File::open(input).unwrap())
            .output()
            .unwrap();
        let [answers, log] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        assert!(
            output.status.success() && !log.contains("panicked"),
            "{log}"
        );
        for line in answers.lines() {
            let line: serde_json::Value = serde_json::from_str(line).unwrap();
            for answer in line
                .as_array()
                .map_or(std::slice::from_ref(&line), Vec::as_slice)
            {
                let one_outcome = answer.get("result").is_some() != answer.get("error").is_some();
                assert!(answer["jsonrpc"] == "2.0" && one_outcome, "{answer}");
            }
        }
        let last = answers.lines().last().unwrap();
        assert!(
            last.contains(r#""last""#) && !last.contains("failed"),
            "{last}"
        );
    });
}

/// A value that is likely to fit a type, and to name something that is there.
pub fn plausible(random: &mut Rng, ty: &Type) -> Value {
    let number = |random: &mut Rng| pick(random, &[0.0, 1.0, -1.0, 2.5, 1e-30, 1e9, -3e38]).into();
    match ty {
        _ if random.u8(..25) == 0 => mutate::any_value(random),
        Type::Record(fields) => {
            let mut given = Value::Map(Vec::new());
            for field in fields {
                if field.required || random.bool() {
                    let entity = field.name == "entity" && random.u8(..5) > 0;
                    let name = entity.then(|| pick(random, &NAMES[..5]).into());
                    given.set(
                        &field.name,
                        name.unwrap_or_else(|| plausible(random, &field.ty)),
                    );
                }
            }
            given
        }
        Type::List(item) => Value::List(
            (0..random.u8(..3))
                .map(|_| plausible(random, item))
                .collect(),
        ),
        Type::Map(item) => Value::map([(pick(random, &NAMES), plausible(random, item))]),
        Type::Optional(item) => plausible(random, item),
        Type::Enum(names) => pick(random, names).into(),
        Type::Bool => random.bool().into(),
        Type::Any if random.bool() => mutate::any_value(random),
        Type::String | Type::Asset | Type::Any => pick(random, &NAMES).into(),
        Type::F32 | Type::F64 => number(random),
        Type::Vec2 => vec![number(random), number(random)].into(),
        Type::Vec3 | Type::Rotation | Type::Color => {
            vec![number(random), number(random), number(random)].into()
        }
        _ => pick(random, &[0_i64, 1, 2, 5, 6, 4095, (1 << 32) - 1]).into(),
    }
}

/// Effects write files and open sockets, and the network's edits take the game's authority away.
#[test]
fn parameters_of_queries_and_edits() {
    let mut commands = Vec::new();
    torment(40, |victim, random| {
        if commands.is_empty() {
            commands = victim
                .game
                .call("kernel.commands", json!({}))
                .as_array()
                .unwrap()
                .clone();
            commands.retain(|it| {
                it["kind"] != "effect" && it["module"] != "net" && it["module"] != "kernel"
            });
        }
        let before = json!({"snapshot": victim.game.call("snapshot.take", json!({}))["snapshot"]});
        let mut accepted = false;
        for _ in 0..6 {
            let command = pick(random, &commands);
            let ty =
                Type::from_description(&serde_json::from_value(command["params"].clone()).unwrap());
            let params = serde_json::to_value(plausible(random, &ty.unwrap())).unwrap();
            println!("{} {params}", command["name"]);
            accepted |= victim.offer(command["name"].as_str().unwrap(), params);
        }
        victim.exercise(6);
        victim.game.call("snapshot.restore", before);
        accepted
    });
}
