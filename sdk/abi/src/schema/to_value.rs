//! From packed bytes to the value that files and commands show.

use glam::Quat;

use super::{Type, rotation};
use crate::data::take_count;
use crate::{Data, Entity, Malformed, Value};

/// The value of packed bytes, with every field.
pub fn to_value(ty: &Type, mut bytes: &[u8]) -> Result<Value, Malformed> {
    read(ty, &mut bytes, false)
}

/// The same, less what can be left out: the fields of a record that equal their defaults.
pub fn to_sparse_value(ty: &Type, mut bytes: &[u8]) -> Result<Value, Malformed> {
    read(ty, &mut bytes, true)
}

fn read(ty: &Type, input: &mut &[u8], sparse: bool) -> Result<Value, Malformed> {
    Ok(match ty {
        Type::Bool => Value::Bool(Data::unpack(input)?),
        Type::F32 => float(Data::unpack(input)?),
        Type::F64 => Value::Float(Data::unpack(input)?),
        Type::String | Type::Asset => Value::String(Data::unpack(input)?),
        Type::Bytes => Value::Bytes(Data::unpack(input)?),
        Type::Any => Value::unpack(input)?,
        Type::Vec2 => floats(2, input)?,
        Type::Vec3 => floats(3, input)?,
        Type::Vec4 | Type::Color => floats(4, input)?,
        Type::Rotation => {
            let quat = Quat::unpack(input)?;
            Value::List(match rotation::to_degrees(quat) {
                Some(degrees) => degrees.map(Value::Float).into(),
                None => quat.to_array().map(float).into(),
            })
        }
        Type::Entity => match Entity::unpack(input)? {
            Entity::NONE => Value::Null,
            entity => entity.to_string().into(),
        },
        Type::Enum(names) => {
            let name = names.get(u32::unpack(input)? as usize);
            name.ok_or(Malformed)?.as_str().into()
        }
        Type::Optional(item) if bool::unpack(input)? => match read(item, input, sparse)? {
            // "Set, to the component's own entity" must not read back as unset.
            Value::Null if **item == Type::Entity => Entity::NONE.to_string().into(),
            value => value,
        },
        Type::Optional(_) => Value::Null,
        Type::List(item) => Value::List(
            (0..take_count(input)?)
                .map(|_| read(item, input, sparse))
                .collect::<Result<_, _>>()?,
        ),
        Type::Map(item) => Value::Map(
            (0..take_count(input)?)
                .map(|_| Ok((String::unpack(input)?, read(item, input, sparse)?)))
                .collect::<Result<_, _>>()?,
        ),
        Type::Record(fields) => {
            let mut entries = Vec::with_capacity(fields.len());
            for field in fields {
                let mut bytes = field.ty.split(input)?;
                if !sparse || field.required || bytes != field.default {
                    entries.push((field.name.clone(), read(&field.ty, &mut bytes, sparse)?));
                }
            }
            Value::Map(entries)
        }
        integer => {
            let number = integer.read_integer(input)?;
            i64::try_from(number).map_or_else(|_| number.to_string().into(), Value::Int)
        }
    })
}

fn floats(count: usize, input: &mut &[u8]) -> Result<Value, Malformed> {
    let parts = (0..count).map(|_| f32::unpack(input).map(float));
    parts.collect::<Result<_, _>>().map(Value::List)
}

/// Widens by the shortest decimal, so that 0.1 shows as 0.1 and still reads back exactly.
fn float(number: f32) -> Value {
    let short = (number.fract() != 0.0).then(|| number.to_string().parse::<f64>().ok());
    let short = short.flatten().filter(|short| *short as f32 == number);
    Value::Float(short.unwrap_or(number.into()))
}
