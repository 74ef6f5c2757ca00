//! Schemas: the types that describe packed bytes, and the work that needs only a type.

mod convert;
mod description;
mod from_value;
mod problem;
mod rotation;
mod to_value;

pub use crate::data::{Malformed, Sink};
pub use convert::{check, convert, read_as, same_layout, widen};
pub(crate) use from_value::from_known;
pub use from_value::{Packer, from_value};
pub use problem::{Problem, Step};
pub use to_value::{to_sparse_value, to_value};

use crate::data::{take, take_count, take_counted};
use crate::{Data, Value};

/// The type of a field. A variant named after a Rust or SDK type describes that type.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "most variants only name a type")]
pub enum Type {
    Bool,
    U8,
    U16,
    U32,
    U64,
    I8,
    I16,
    I32,
    I64,
    F32,
    F64,
    String,
    Bytes,
    Vec2,
    Vec3,
    Vec4,
    /// A quaternion, which people write as three angles in degrees.
    Rotation,
    Color,
    Entity,
    Asset,
    /// A [`Value`].
    Any,
    /// One of these names.
    Enum(Vec<String>),
    List(Box<Type>),
    Optional(Box<Type>),
    /// Values under text keys, in the keys' order.
    Map(Box<Type>),
    Record(Vec<Field>),
}

impl Default for Type {
    fn default() -> Self {
        Self::Record(Vec::new())
    }
}

/// A named part of a record. `#[derive(Data)]` documents the options.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// What it is matched by.
    pub name: String,
    /// Its type.
    pub ty: Type,
    /// Its packed value when none is given.
    pub default: Vec<u8>,
    /// What it means.
    pub doc: String,
    /// The unit shown to people.
    pub unit: String,
    /// The least that each of its numbers may be.
    pub min: Option<f64>,
    /// The most that each of its numbers may be.
    pub max: Option<f64>,
    /// Its former names.
    pub was: Vec<String>,
    /// Whether leaving it out is an error.
    pub required: bool,
    /// Whether a write updates the component rather than restarting it.
    pub live: bool,
    /// The component that the entities in it must have active; empty for none.
    pub needs: String,
    /// The kind of asset that it names; empty for any.
    pub holds: String,
}

impl Field {
    /// A field whose default is zero, empty or unset.
    pub fn new(name: &str, ty: Type) -> Self {
        Self {
            name: name.to_owned(),
            default: ty.zero(),
            ty,
            ..Self::default()
        }
    }

    /// A field of the default's type.
    pub fn with_default<T: Data>(name: &str, default: &T) -> Self {
        Self {
            name: name.to_owned(),
            default: default.to_bytes(),
            ty: T::ty(),
            ..Self::default()
        }
    }

    /// Which of `fields` is the same field as this one: by name, else through a former name.
    pub fn position_in(&self, fields: &[Field]) -> Option<usize> {
        let renamed = |f: &Field| f.was.contains(&self.name) || self.was.contains(&f.name);
        let by_name = fields.iter().position(|field| field.name == self.name);
        by_name.or_else(|| fields.iter().position(renamed))
    }

    /// Which of `fields` a person means by `typed`: the name, a former one, or either in other
    /// letter case.
    pub fn find(fields: &[Field], typed: &str) -> Option<usize> {
        let loosely = |field: &Field| {
            let mut names = std::iter::once(&field.name).chain(&field.was);
            names.any(|name| name.eq_ignore_ascii_case(typed))
        };
        let by_name = fields.iter().position(|field| field.name == typed);
        by_name.or_else(|| fields.iter().position(loosely))
    }
}

impl Type {
    /// A record's fields; none for anything else.
    pub fn fields(&self) -> &[Field] {
        match self {
            Self::Record(fields) => fields,
            _ => &[],
        }
    }

    /// The packed size, where every value has the same.
    pub fn size(&self) -> Option<usize> {
        Some(match self {
            Self::Bool | Self::U8 | Self::I8 => 1,
            Self::U16 | Self::I16 => 2,
            Self::U32 | Self::I32 | Self::F32 | Self::Enum(_) => 4,
            Self::U64 | Self::I64 | Self::F64 | Self::Vec2 | Self::Entity => 8,
            Self::Vec3 => 12,
            Self::Vec4 | Self::Rotation | Self::Color => 16,
            Self::Record(fields) => return fields.iter().map(|field| field.ty.size()).sum(),
            _ => return None,
        })
    }

    /// The packed value that is zero, empty or unset; for a record, its defaults.
    pub fn zero(&self) -> Vec<u8> {
        match self {
            Self::Record(fields) => fields.iter().flat_map(|f| f.default.clone()).collect(),
            Self::Rotation => glam::Quat::IDENTITY.to_bytes(),
            Self::Color => crate::Color::WHITE.to_bytes(),
            Self::Optional(_) | Self::Any => vec![0],
            _ => vec![0; self.size().unwrap_or(4)],
        }
    }

    /// Takes one packed value of this type off the front of `input`.
    pub fn split<'a>(&self, input: &mut &'a [u8]) -> Result<&'a [u8], Malformed> {
        let start = *input;
        self.walk(input, &mut |_, _| {})?;
        Ok(&start[..start.len() - input.len()])
    }

    /// Reads past one packed value, showing `visit` each part that holds no others.
    pub fn walk<'a>(
        &self,
        input: &mut &'a [u8],
        visit: &mut impl FnMut(&Type, &'a [u8]),
    ) -> Result<(), Malformed> {
        let start = *input;
        match self {
            Self::Record(fields) => return fields.iter().try_for_each(|f| f.ty.walk(input, visit)),
            Self::Optional(item) if bool::unpack(input)? => return item.walk(input, visit),
            Self::Optional(_) => return Ok(()),
            Self::List(item) | Self::Map(item) => {
                return (0..take_count(input)?).try_for_each(|_| {
                    if matches!(self, Self::Map(_)) {
                        take_counted(input)?;
                    }
                    item.walk(input, visit)
                });
            }
            Self::Any => drop(Value::unpack(input)?),
            _ => match self.size() {
                Some(size) => _ = take(input, size)?,
                None => _ = take_counted(input)?,
            },
        }
        visit(self, &start[..start.len() - input.len()]);
        Ok(())
    }

    /// Whether this type is `part`, or holds it at any depth.
    pub fn contains(&self, part: &Type) -> bool {
        match self {
            Self::List(item) | Self::Optional(item) | Self::Map(item) => item.contains(part),
            Self::Record(fields) => fields.iter().any(|field| field.ty.contains(part)),
            _ => self == part,
        }
    }

    /// The range of an integer type.
    fn integer_range(&self) -> Option<(i128, i128)> {
        let bits = self.size()? * 8;
        match self {
            Self::U8 | Self::U16 | Self::U32 | Self::U64 => Some((0, (1 << bits) - 1)),
            Self::I8 | Self::I16 | Self::I32 | Self::I64 => {
                Some((-(1 << (bits - 1)), (1 << (bits - 1)) - 1))
            }
            _ => None,
        }
    }

    /// Reads a packed value of an integer type.
    fn read_integer(&self, input: &mut &[u8]) -> Result<i128, Malformed> {
        let (min, _) = self.integer_range().ok_or(Malformed)?;
        let bytes = take(input, self.size().ok_or(Malformed)?)?;
        let negative = min < 0 && bytes.last().is_some_and(|last| *last >= 0x80);
        let mut wide = [if negative { 0xff } else { 0 }; 16];
        wide[..bytes.len()].copy_from_slice(bytes);
        Ok(i128::from_le_bytes(wide))
    }

    /// Packs a number that is within this integer type's range.
    fn write_integer(&self, number: i128, out: &mut Vec<u8>) {
        out.extend_from_slice(&number.to_le_bytes()[..self.size().unwrap_or(0)]);
    }
}
