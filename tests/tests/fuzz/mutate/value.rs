//! Damage to a document's values, which leaves its syntax whole.

use fastrand::Rng;
use keel_abi::Value;
use keel_abi::yaml::{self, Document};

use super::{few, pick};

const WHOLE: [i64; 12] = [
    0,
    1,
    -1,
    2,
    3,
    5,
    200,
    70_000,
    1 << 31,
    (1 << 32) - 1,
    (1 << 53) - 1,
    i64::MIN,
];
const FLOATS: [f64; 10] = [
    0.0,
    -0.5,
    1e-3,
    1e-30,
    0.5,
    1e4,
    -1e9,
    3e38,
    f64::INFINITY,
    f64::NAN,
];
const WORDS: [&str; 8] = ["", " ", "$", "$self", "#1", "a/b", "é日🦀", "1"];

/// A YAML file, damaged in its values or else in its text.
pub fn yaml(random: &mut Rng, text: &str) -> String {
    let document = Document {
        name: String::new(),
        text: text.to_owned(),
    };
    match document.parse() {
        Ok(parsed) if random.u8(..3) > 0 => yaml::write(&value(random, &parsed)),
        _ => super::text(random, text),
    }
}

pub fn value(random: &mut Rng, whole: &Value) -> Value {
    let (mut parts, mut damaged) = (Vec::new(), whole.clone());
    gather(whole, &mut parts);
    for _ in few(random) {
        let mut present = Vec::new();
        gather(&damaged, &mut present);
        let mut countdown = random.usize(..present.len());
        if let Some(part) = nth(&mut damaged, &mut countdown) {
            alter(random, part, &parts);
        }
    }
    damaged
}

pub fn any_value(random: &mut Rng) -> Value {
    match random.u8(..8) {
        0 => Value::Null,
        1 => random.bool().into(),
        2 | 3 => pick(random, &WHOLE).into(),
        4 => pick(random, &FLOATS).into(),
        5 => pick(random, &WORDS).into(),
        6 => Value::List((0..random.u8(..4)).map(|_| any_value(random)).collect()),
        _ => Value::Map(Vec::new()),
    }
}

fn gather<'a>(value: &'a Value, parts: &mut Vec<&'a Value>) {
    parts.push(value);
    let inner = value
        .items()
        .iter()
        .chain(value.entries().iter().map(|(_, part)| part));
    inner.for_each(|part| gather(part, parts));
}

fn nth<'a>(value: &'a mut Value, countdown: &mut usize) -> Option<&'a mut Value> {
    if *countdown == 0 {
        return Some(value);
    }
    *countdown -= 1;
    match value {
        Value::List(items) => items.iter_mut().find_map(|item| nth(item, countdown)),
        Value::Map(entries) => entries
            .iter_mut()
            .find_map(|(_, part)| nth(part, countdown)),
        _ => None,
    }
}

/// Mostly to another value of its kind, since a wrong kind is refused at the door.
fn alter(random: &mut Rng, part: &mut Value, donors: &[&Value]) {
    let kind = std::mem::discriminant(part);
    let alike: Vec<_> = donors
        .iter()
        .filter(|it| std::mem::discriminant(**it) == kind)
        .collect();
    let kin = random
        .choice(alike)
        .map_or(Value::Null, |kin| (*kin).clone());
    match (random.u8(..12), &mut *part) {
        (0, _) => *part = any_value(random),
        (1, _) => *part = pick(random, donors).clone(),
        (2..=7, Value::Int(_)) | (2 | 3, Value::Float(_)) => *part = pick(random, &WHOLE).into(),
        (_, Value::Int(_) | Value::Float(_)) => *part = pick(random, &FLOATS).into(),
        (_, Value::Bool(on)) => *on ^= true,
        (2 | 3, Value::String(text)) => *text = super::text(random, text),
        (2..=4, Value::List(items)) if !items.is_empty() => {
            drop(items.remove(random.usize(..items.len())))
        }
        (5..=7, Value::List(items)) if !items.is_empty() => items.push(pick(random, items)),
        (8, Value::List(items)) => random.shuffle(items),
        (2..=5, Value::Map(entries)) if !entries.is_empty() => {
            drop(entries.remove(random.usize(..entries.len())))
        }
        (6..=9, Value::Map(_)) if !kin.entries().is_empty() => {
            let (key, value) = pick(random, kin.entries());
            part.set(&key, value);
        }
        _ => *part = kin,
    }
}

/// A JSON file, damaged in its values.
pub fn json(random: &mut Rng, text: &str) -> String {
    let whole: Value = serde_json::from_str(text).unwrap();
    serde_json::to_string(&value(random, &whole)).unwrap()
}
