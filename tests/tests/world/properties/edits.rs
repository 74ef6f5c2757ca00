//! Random edits of every kind, with values of every type.

use fastrand::Rng;
use keel_tests::{Value, json};

use crate::stage::{PROBED, Stage, items, text};

const TYPES: &str = "
components:
  all:
    fields:
      flag: {type: bool, default: true}
      small: i8
      large: u64
      single: f32
      double: f64
      text: string
      bytes: bytes
      turn: rotation
      tint: color
      friend: entity
      maybe: {type: {optional: entity}}
      mood: {type: {enum: [calm, angry]}}
      stock: {type: {map: {list: vec2}}}
      inner: {type: {record: {count: {type: {optional: u8}, default: 3}}}}
      anything: any
";
const LEAF: &str = "
entities:
- {name: leaf, components: {all: {friend: vein, small: 1}}}
- {name: vein, tags: [thin], components: {probe.node: {}, unheard.of: {a: [1]}}}
- {parent: vein, components: {transform: {position: [1, 2, 3]}}}
";
const TWIG: &str = "
entities:
- {name: twig, components: {play.pack: {label: twig}}}
- {name: left, prefab: leaf.yaml, overrides: {vein: {components: {probe.node: {plain: 2}}}}}
- {prefab: leaf.yaml, without: [all]}
";
const WORDS: &[&str] = &[
    "",
    "a",
    "b",
    "3",
    "7",
    "null",
    "true",
    "1.5",
    " pad ",
    "a: b",
    "#x",
    "x/y",
    "two\nlines",
    "\"'\\",
    "né 字",
    "[{",
    "~",
    "-",
];

pub fn stage() -> Stage {
    Stage::new(
        PROBED,
        &[
            ("components.yaml", TYPES),
            ("leaf.yaml", LEAF),
            ("twig.yaml", TWIG),
        ],
    )
}

pub fn run(stage: &mut Stage, random: &mut Rng, count: usize) {
    for _ in 0..count {
        let list = stage.call("world.list", json!({}));
        let ids = items(&list).iter().map(|e| text(&e["id"])).collect();
        let (command, params) = Dice { random, ids }.edit();
        if let Err(refusal) = stage.try_call(command, params) {
            let expected = ["parent cycle", "has no `"]
                .iter()
                .any(|e| refusal.contains(e));
            assert!(expected, "{command}: {refusal}");
        }
    }
}

struct Dice<'a> {
    random: &'a mut Rng,
    ids: Vec<String>,
}

impl Dice<'_> {
    fn edit(&mut self) -> (&'static str, Value) {
        let (name, entity, other) = (self.word(), self.entity(), self.entity());
        let (component, fields) = self.component();
        let prefab = self.pick(&["leaf.yaml", "twig.yaml"]);
        match self.random.u8(..if self.ids.is_empty() { 3 } else { 14 }) {
            0 | 1 => (
                "world.spawn",
                json!({"name": name, "parent": entity, "components": {component: fields}}),
            ),
            2 => ("world.spawn", json!({"prefab": prefab})),
            3 => ("world.despawn", json!({"entity": entity})),
            4 => (
                "world.remove",
                json!({"entity": entity, "component": component}),
            ),
            5 => (
                "world.update",
                json!({"entity": entity, "name": name, "tags": [self.word()]}),
            ),
            6 => (
                "world.update",
                json!({"entity": entity, "parent": self.pick(&[other, json!("")])}),
            ),
            7 => (
                "play.edit",
                json!({"act": self.pick(&["write lists", "inside other"])}),
            ),
            8 => ("scene.add", json!({"path": prefab})),
            _ => (
                "world.set",
                json!({"entity": entity, "component": component, "fields": fields}),
            ),
        }
    }

    fn component(&mut self) -> (&'static str, Value) {
        let turn = json!([self.random.i16(-180..180), self.random.f32() * 90.0, 0]);
        let (name, mut fields) = match self.random.u8(..5) {
            0 => (
                "transform",
                json!({"position": [self.float(), 0, self.float()], "rotation": turn}),
            ),
            1 => (
                "probe.node",
                json!({"also": self.entity(), "fail": self.random.u8(..5) == 0}),
            ),
            2 => (
                "play.pack",
                json!({"label": self.word(), "items": [self.word()]}),
            ),
            _ => ("all", self.all(turn)),
        };
        fields["enabled"] = json!(self.random.u8(..4) > 0);
        fields
            .as_object_mut()
            .unwrap()
            .retain(|_, _| self.random.bool());
        (name, fields)
    }

    fn all(&mut self, turn: Value) -> Value {
        let entity = self.entity();
        json!({
            "flag": self.random.bool(),
            "small": self.random.i8(..),
            "large": self.random.u64(..),
            "single": self.float(),
            "double": self.random.f64() * self.float(),
            "text": self.word(),
            "bytes": self.pick(&["", "AAEC", "1234"]),
            "turn": self.pick(&[turn, json!([0.1, 0.2, 0.3, 0.927])]),
            "tint": [self.random.f32(), 0, 1],
            "friend": self.entity(),
            "maybe": self.pick(&[Value::Null, json!("0"), entity]),
            "mood": self.pick(&["calm", "angry"]),
            "stock": {self.word(): [[self.float(), 1]], self.word(): []},
            "inner": {"count": self.pick(&[Value::Null, json!(0), json!(3)])},
            "anything": {self.word(): [self.word(), 1, 1.0, null, {}]},
        })
    }

    fn float(&mut self) -> f64 {
        let any = f64::from(f32::from_bits(self.random.u32(..0x7f00_0000)));
        self.pick(&[any, -any, 0.0, -0.0, 0.1, 1.0])
    }

    fn entity(&mut self) -> Value {
        json!(self.random.choice(&self.ids))
    }

    fn word(&mut self) -> &'static str {
        self.pick(WORDS)
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }
}
