//! The keys of a blackboard, and their values.

use keel::Type;
use keel::prelude::*;
use keel::schema::{Packer, Problem};
use keel::standard::behavior::KeyType;

use super::PartId;

pub type KeyId = usize;

pub struct Key {
    pub name: String,
    pub ty: KeyType,
    pub default: Value,
    pub shared: bool,
    /// Its place in an agent's row; for text, among the agent's texts.
    pub at: usize,
    /// Whether a change can alter a decision.
    pub stirs: bool,
    /// The conditions whose remembered answer a change voids.
    pub voids: Vec<PartId>,
}

/// What a key holds.
#[derive(Clone, PartialEq)]
pub enum Datum {
    Bool(bool),
    Int(i64),
    Float(f32),
    Text(String),
    Vector(Vec3),
    Entity(Entity),
}

/// Takes any name for an entity, so that a value can be checked without a world.
pub const ANY_ENTITY: Packer = Packer::new(&|_| Ok(Entity::NONE));

pub fn type_name(ty: KeyType) -> String {
    ty.to_value().as_str().unwrap_or_default().to_owned()
}

pub fn schema_of(ty: KeyType) -> Type {
    match ty {
        KeyType::Bool => Type::Bool,
        KeyType::Int => Type::I64,
        KeyType::Float => Type::F32,
        KeyType::Vector => Type::Vec3,
        KeyType::Entity => Type::Entity,
        _ => Type::String,
    }
}

impl Datum {
    pub fn zero(ty: KeyType) -> Self {
        Self::unpack(ty, &[0; 12])
    }

    /// Checks a value that a person or a script gave.
    pub fn new(ty: KeyType, value: &Value, packer: Packer) -> Result<Self, Problem> {
        let mut packed = Vec::new();
        match (ty, value) {
            (KeyType::Bool, Value::Bool(value)) => return Ok(Self::Bool(*value)),
            (KeyType::Vector, Value::List(parts)) if parts.len() == 2 => {
                packer.value(&Type::Vec2, value, &mut packed)?;
                packed.resize(12, 0);
            }
            (KeyType::Int, Value::Float(number)) if number.fract() != 0.0 => {
                let advice = "to declare a float, write its default with a decimal point";
                return Err(Problem::new(format!(
                    "expected a whole number, found {number}; {advice}"
                )));
            }
            _ => packer.value(&schema_of(ty), value, &mut packed)?,
        }
        Ok(Self::unpack(ty, &packed))
    }

    /// Finds entities by name in the world.
    pub fn resolve(ctx: &Context, ty: KeyType, value: &Value) -> Result<Self, Problem> {
        Self::new(
            ty,
            value,
            Packer::new(&|text| crate::agents::entity_named(ctx, text)),
        )
    }

    #[inline]
    pub fn unpack(ty: KeyType, mut packed: &[u8]) -> Self {
        let input = &mut packed;
        match ty {
            KeyType::Bool => Self::Bool(Data::unpack(input).unwrap_or_default()),
            KeyType::Int => Self::Int(Data::unpack(input).unwrap_or_default()),
            KeyType::Float => Self::Float(Data::unpack(input).unwrap_or_default()),
            KeyType::Vector => Self::Vector(Data::unpack(input).unwrap_or_default()),
            KeyType::Entity => Self::Entity(Data::unpack(input).unwrap_or_default()),
            _ => Self::Text(Data::unpack(input).unwrap_or_default()),
        }
    }

    /// Packs anything but text at the start of `place`.
    pub fn store(&self, place: &mut [u8]) {
        let mut put = |bytes: &[u8]| place[..bytes.len()].copy_from_slice(bytes);
        match self {
            Self::Bool(value) => put(&[u8::from(*value)]),
            Self::Int(value) => put(&value.to_le_bytes()),
            Self::Float(value) => put(&value.to_le_bytes()),
            Self::Vector(value) => put(value.to_array().map(f32::to_le_bytes).as_flattened()),
            Self::Entity(value) => put(&value.0.to_le_bytes()),
            Self::Text(_) => {}
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        match self {
            Self::Bool(value) => value.to_bytes(),
            Self::Int(value) => value.to_bytes(),
            Self::Float(value) => value.to_bytes(),
            Self::Text(value) => value.to_bytes(),
            Self::Vector(value) => value.to_bytes(),
            Self::Entity(value) => value.to_bytes(),
        }
    }

    pub fn to_value(&self) -> Value {
        match self {
            Self::Bool(value) => Value::Bool(*value),
            Self::Int(value) => Value::Int(*value),
            Self::Float(value) => value.to_value(),
            Self::Text(value) => Value::String(value.clone()),
            Self::Vector(value) => value.to_value(),
            Self::Entity(value) => value.to_value(),
        }
    }

    pub fn ty(&self) -> KeyType {
        match self {
            Self::Bool(_) => KeyType::Bool,
            Self::Int(_) => KeyType::Int,
            Self::Float(_) => KeyType::Float,
            Self::Text(_) => KeyType::String,
            Self::Vector(_) => KeyType::Vector,
            Self::Entity(_) => KeyType::Entity,
        }
    }

    /// The same value for a key of this type, if that loses nothing but precision.
    pub fn widened(self, ty: KeyType) -> Option<Self> {
        match self {
            Self::Int(number) if ty == KeyType::Float => Some(Self::Float(number as f32)),
            same => Some(same).filter(|same| same.ty() == ty),
        }
    }

    #[inline]
    pub fn number(&self) -> f64 {
        match *self {
            Self::Int(number) => number as f64,
            Self::Float(number) => number.into(),
            _ => 0.0,
        }
    }

    pub fn plus(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => Self::Int(a.saturating_add(*b)),
            (Self::Vector(a), Self::Vector(b)) => Self::Vector((a + b).clamp(Vec3::MIN, Vec3::MAX)),
            _ => Self::Float(((self.number() + other.number()) as f32).clamp(f32::MIN, f32::MAX)),
        }
    }
}
