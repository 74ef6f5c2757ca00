//! The self-describing form of data: what YAML and JSON can say, plus bytes.

use std::collections::HashSet;
use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Serialize, Serializer};

use crate::{Data, Malformed, Sink, Type};

/// Values and schemas nest no deeper than this, so that walking one cannot exhaust the stack.
pub(crate) const MAX_DEPTH: usize = 128;

/// A value as files and commands carry it. A schema gives it its meaning.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    /// Unset.
    #[default]
    Null,
    /// True or false.
    Bool(bool),
    /// A whole number. One past this range is carried as text.
    Int(i64),
    /// Any other number.
    Float(f64),
    /// Text.
    String(String),
    /// Bytes, which are base64 in text formats.
    Bytes(Vec<u8>),
    /// A list.
    List(Vec<Value>),
    /// Named values, in the order written.
    Map(Vec<(String, Value)>),
}

impl Value {
    /// A map of these entries.
    pub fn map<K: Into<String>>(entries: impl IntoIterator<Item = (K, Value)>) -> Self {
        Self::Map(entries.into_iter().map(|(k, v)| (k.into(), v)).collect())
    }

    /// The entry of a map.
    pub fn get(&self, key: &str) -> Option<&Value> {
        let entry = self.entries().iter().find(|(name, _)| name == key);
        entry.map(|(_, value)| value)
    }

    /// Adds or replaces the entry of a map. Anything else becomes a map first.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        let Self::Map(entries) = self else {
            return *self = Self::map([(key, value.into())]);
        };
        match entries.iter_mut().find(|(name, _)| name == key) {
            Some(entry) => entry.1 = value.into(),
            None => entries.push((key.to_owned(), value.into())),
        }
    }

    /// Takes an entry out of a map.
    pub fn remove(&mut self, key: &str) -> Option<Value> {
        let Self::Map(entries) = self else {
            return None;
        };
        let position = entries.iter().position(|(name, _)| name == key)?;
        Some(entries.remove(position).1)
    }

    /// A map's entries; none for anything else.
    pub fn entries(&self) -> &[(String, Value)] {
        match self {
            Self::Map(entries) => entries,
            _ => &[],
        }
    }

    /// A list's items; none for anything else.
    pub fn items(&self) -> &[Value] {
        match self {
            Self::List(items) => items,
            _ => &[],
        }
    }

    /// The text, if this is text.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::String(text) => Some(text),
            _ => None,
        }
    }

    /// The number, whole or not.
    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Self::Int(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    /// A few words for an error message, however large the value is.
    pub fn summary(&self) -> String {
        match self {
            Self::Null => "nothing".to_owned(),
            Self::Bool(value) => value.to_string(),
            Self::Int(value) => value.to_string(),
            Self::Float(value) => format!("{value:?}"),
            Self::String(text) => format!("{:?}", text.chars().take(40).collect::<String>()),
            Self::Bytes(_) => "bytes".to_owned(),
            Self::List(items) => format!("a list of {}", items.len()),
            Self::Map(_) => "a map".to_owned(),
        }
    }

    fn unpack_within(input: &mut &[u8], depth: usize) -> Result<Self, Malformed> {
        let depth = depth.checked_sub(1).ok_or(Malformed)?;
        Ok(match u8::unpack(input)? {
            0 => Self::Null,
            1 => Self::Bool(Data::unpack(input)?),
            2 => Self::Int(Data::unpack(input)?),
            3 => Self::Float(Data::unpack(input)?),
            4 => Self::String(Data::unpack(input)?),
            5 => Self::Bytes(Data::unpack(input)?),
            6 => Self::List(
                (0..u32::unpack(input)?)
                    .map(|_| Self::unpack_within(input, depth))
                    .collect::<Result<_, _>>()?,
            ),
            7 => Self::Map(
                (0..u32::unpack(input)?)
                    .map(|_| Ok((Data::unpack(input)?, Self::unpack_within(input, depth)?)))
                    .collect::<Result<_, _>>()?,
            ),
            _ => return Err(Malformed),
        })
    }
}

impl Data for Value {
    const SIZE: Option<usize> = None;

    fn ty() -> Type {
        Type::Any
    }

    fn pack(&self, out: &mut impl Sink) {
        fn tagged(tag: u8, content: &impl Data, out: &mut impl Sink) {
            tag.pack(out);
            content.pack(out);
        }
        match self {
            Self::Null => tagged(0, &(), out),
            Self::Bool(value) => tagged(1, value, out),
            Self::Int(value) => tagged(2, value, out),
            Self::Float(value) => tagged(3, value, out),
            Self::String(value) => tagged(4, value, out),
            Self::Bytes(value) => tagged(5, value, out),
            Self::List(items) => tagged(6, items, out),
            Self::Map(entries) => {
                tagged(7, &(), out);
                out.put_count(entries.len());
                for (key, value) in entries {
                    key.pack(out);
                    value.pack(out);
                }
            }
        }
    }

    fn unpack(input: &mut &[u8]) -> Result<Self, Malformed> {
        // Twice the limit: a value from a file may travel inside a few levels of others.
        Self::unpack_within(input, 2 * MAX_DEPTH)
    }

    fn to_value(&self) -> Value {
        self.clone()
    }

    fn from_value(value: &Value) -> crate::Result<Self> {
        Ok(value.clone())
    }
}

macro_rules! conversions {
    ($($from:ty => $variant:ident),*) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

conversions!(bool => Bool, i32 => Int, u32 => Int, i64 => Int, f64 => Float,
    &str => String, String => String, Vec<Value> => List);

impl From<u64> for Value {
    fn from(number: u64) -> Self {
        i64::try_from(number).map_or_else(|_| Self::String(number.to_string()), Self::Int)
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(value) => value.serialize(serializer),
            Self::Int(value) => value.serialize(serializer),
            Self::Float(value) => value.serialize(serializer),
            Self::String(value) => value.serialize(serializer),
            Self::Bytes(value) => BASE64_STANDARD.encode(value).serialize(serializer),
            Self::List(items) => items.serialize(serializer),
            Self::Map(entries) => serializer.collect_map(entries.iter().map(|(k, v)| (k, v))),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let budget = std::cell::Cell::new(usize::MAX);
        de::DeserializeSeed::deserialize(ValueReader { budget: &budget }, deserializer)
    }
}

/// Reads a value, and gives up once it has cost `budget`: one for each node and for each byte
/// of text. YAML aliases can otherwise expand a small file without bound.
#[derive(Clone, Copy)]
pub(crate) struct ValueReader<'a> {
    pub budget: &'a std::cell::Cell<usize>,
}

impl ValueReader<'_> {
    fn spend<E: de::Error>(self, cost: usize) -> Result<(), E> {
        let left = self.budget.get().checked_sub(cost);
        let left = left.ok_or_else(|| E::custom("aliases repeat too much data"))?;
        self.budget.set(left);
        Ok(())
    }
}

impl<'de> de::DeserializeSeed<'de> for ValueReader<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        self.spend(1)?;
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for ValueReader<'_> {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a number, text, a list or a map, without a `!tag`")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Value, E> {
        self.spend(value.len())?;
        Ok(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = access.next_element_seed(self)? {
            items.push(item);
        }
        items.shrink_to_fit();
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut entries: Vec<(String, Value)> = Vec::new();
        while let Some(key) = access.next_key::<String>()? {
            self.spend(key.len())?;
            entries.push((key, access.next_value_seed(self)?));
        }
        if entries.len() > 1 {
            let mut seen = HashSet::with_capacity(entries.len());
            if let Some((key, _)) = entries.iter().find(|(key, _)| !seen.insert(key)) {
                return Err(de::Error::custom(format!("`{key}` is given twice")));
            }
        }
        entries.shrink_to_fit();
        Ok(Value::Map(entries))
    }
}
