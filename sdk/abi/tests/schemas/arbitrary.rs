//! Random types, and random data of those types. It packs by the format's description, not through
//! the code under test.

use std::collections::BTreeSet;

use fastrand::Rng;
use glam::Quat;
use keel_abi::{Data, Field, Type, Value};

/// Text that YAML would take for something else, or that needs escaping.
#[rustfmt::skip]
const AWKWARD: &[&str] = &[
    "", " ", "a", "word", "Null", "null", "~", "true", "No", "y", "inf", "nan", "NaN", ".inf", "1",
    "-1", "1e3", "e3", "0x1f", "0o7", "1_000", "1.5", "a: b", "a #b", "- ", "---", "...", "[", "]",
    "{", "}", ",", "*a", "&a", "!a", "|", ">", "%", "@", "`", "'", "\"", "\\", "<<", "?", "\n",
    "\r\n", "\t", "\0", "\x1b", "\u{85}", "\u{a0}", "\u{2028}", "\u{feff}", "\u{ffff}", "é", "日本",
    "🦀", "models/a b.obj", "a sentence that is long enough to push a map past the width of a line",
];

#[rustfmt::skip]
pub const INTEGERS: [Type; 8] = [
    Type::U8, Type::U16, Type::U32, Type::U64, Type::I8, Type::I16, Type::I32, Type::I64,
];

#[rustfmt::skip]
const OTHER_PLAIN: [Type; 13] = [
    Type::Bool, Type::F32, Type::F64, Type::String, Type::Bytes, Type::Vec2, Type::Vec3,
    Type::Vec4, Type::Rotation, Type::Color, Type::Entity, Type::Asset, Type::Any,
];

pub struct Arbitrary {
    pub random: Rng,
    names: u32,
}

impl Arbitrary {
    pub fn new(seed: u64) -> Self {
        let random = Rng::with_seed(seed);
        Self { random, names: 0 }
    }

    /// A name that has not been given before.
    pub fn name(&mut self) -> String {
        self.names += 1;
        format!("name_{}", self.names)
    }

    pub fn text(&mut self) -> String {
        let parts = 0..self.random.usize(1..=3).min(self.random.usize(1..=3));
        parts.map(|_| self.pick(AWKWARD)).collect()
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    pub fn several<T>(&mut self, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.random.usize(..5)).map(|_| make(self)).collect()
    }

    pub fn ty(&mut self, depth: u32) -> Type {
        match self.random.u8(..if depth == 0 { 4 } else { 10 }) {
            0 => self.pick(&INTEGERS),
            1 | 2 => self.pick(&OTHER_PLAIN),
            3 => Type::Enum([vec![self.name()], self.several(Self::name)].concat()),
            4 => Type::List(Box::new(self.ty(depth - 1))),
            5 => Type::Map(Box::new(self.ty(depth - 1))),
            // A value has one null, so what has a null of its own can't also be optional.
            6 => match self.ty(depth - 1) {
                nullable @ (Type::Optional(_) | Type::Any) => nullable,
                item => Type::Optional(Box::new(item)),
            },
            _ => self.record(depth),
        }
    }

    pub fn record(&mut self, depth: u32) -> Type {
        Type::Record(self.several(|any| any.field(depth - 1)))
    }

    pub fn field(&mut self, depth: u32) -> Field {
        let mut field = Field::new(&self.name(), self.ty(depth));
        if self.random.bool() {
            field.default = self.packed(&field.ty);
        }
        if self.random.u8(..4) == 0 {
            (field.doc, field.unit, field.needs) = (self.text(), self.text(), self.text());
            (field.live, field.required) = (self.random.bool(), self.random.bool());
            field.was = self.several(Self::name);
        }
        field
    }

    pub fn packed(&mut self, ty: &Type) -> Vec<u8> {
        match ty {
            Type::Bool => vec![self.random.u8(..2)],
            Type::F32 | Type::Vec2 | Type::Vec3 | Type::Vec4 | Type::Color => {
                let parts = 0..ty.size().unwrap() / 4;
                parts.flat_map(|_| self.f32().to_le_bytes()).collect()
            }
            Type::F64 => self.f64().to_le_bytes().into(),
            Type::Rotation => self.rotation().to_bytes(),
            Type::String | Type::Bytes => counted(&self.text()),
            Type::Asset => counted(&self.text().replace('\\', "/")),
            Type::Any => self.value(2).to_bytes(),
            Type::Enum(names) => self.random.u32(..names.len() as u32).to_le_bytes().into(),
            Type::Optional(_) if self.random.bool() => vec![0],
            Type::Optional(item) => [vec![1], self.packed(item)].concat(),
            Type::List(item) => listed(self.several(|any| any.packed(item))),
            Type::Map(item) => {
                let keys = BTreeSet::from_iter(self.several(Self::text));
                let entry = |key: String| [counted(&key), self.packed(item)].concat();
                listed(keys.into_iter().map(entry).collect())
            }
            Type::Record(fields) => (fields.iter())
                .flat_map(|field| match self.random.u8(..4) {
                    0 => field.default.clone(),
                    _ => self.packed(&field.ty),
                })
                .collect(),
            whole => self.whole(whole.size().unwrap()),
        }
    }

    /// A value that text can carry: it has no bytes, which come back as base64.
    pub fn value(&mut self, depth: u32) -> Value {
        match self.random.u8(..if depth == 0 { 6 } else { 12 }) {
            0 => Value::Null,
            1 => self.random.bool().into(),
            2 => Value::Int(i64::from_bytes(&self.whole(8)).unwrap()),
            3 => self.f64().into(),
            4 | 5 => self.text().into(),
            6..=8 => self.several(|any| any.value(depth - 1)).into(),
            _ => {
                let keys = BTreeSet::from_iter(self.several(Self::text));
                let mut keys = Vec::from_iter(keys);
                self.random.shuffle(&mut keys);
                Value::map(keys.into_iter().map(|key| (key, self.value(depth - 1))))
            }
        }
    }

    pub fn rotation(&mut self) -> Quat {
        let parts = [(); 4].map(|()| self.random.f32() - 0.5);
        Quat::from_array(parts).normalize()
    }

    /// A whole number's bytes, which are often those of a limit.
    fn whole(&mut self, size: usize) -> Vec<u8> {
        let (low, high) = self.pick(&[(0, 0), (0xff, 0xff), (0, 0x80), (0xff, 0x7f)]);
        let mut bytes = [vec![low; size - 1], vec![high]].concat();
        if self.random.bool() {
            self.random.fill(&mut bytes);
        }
        bytes
    }

    fn f32(&mut self) -> f32 {
        let (any, decimal) = (self.random.u32(..), self.random.i16(..));
        let (any, decimal) = (f32::from_bits(any), f32::from(decimal) / 100.0);
        let number = self.pick(&[any, any, decimal, decimal, -0.0, 1e-45, f32::MAX]);
        if number.is_finite() { number } else { 0.0 }
    }

    fn f64(&mut self) -> f64 {
        let (any, narrow) = (f64::from_bits(self.random.u64(..)), self.f32().into());
        let number = self.pick(&[any, narrow, 0.1, 1e21, 5e-324, f64::MIN]);
        if number.is_finite() { number } else { 0.0 }
    }
}

fn counted(text: &str) -> Vec<u8> {
    [&(text.len() as u32).to_le_bytes(), text.as_bytes()].concat()
}

fn listed(items: Vec<Vec<u8>>) -> Vec<u8> {
    [(items.len() as u32).to_le_bytes().into(), items.concat()].concat()
}
