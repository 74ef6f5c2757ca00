//! From a value that a person wrote to packed bytes, checking it on the way.

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::Quat;

use super::{Field, Problem, Type, rotation};
use crate::{Data, Entity, Sink, Value, unknown_name};

/// Checks a value against a type and packs it. Entities must be given by id.
pub fn from_value(ty: &Type, value: &Value) -> Result<Vec<u8>, Problem> {
    let mut out = Vec::new();
    Packer::BY_ID.value(ty, value, &mut out)?;
    Ok(out)
}

/// The same, passing over the keys that a record lacks.
pub fn from_known(ty: &Type, value: &Value) -> Result<Vec<u8>, Problem> {
    let mut out = Vec::new();
    Packer::LENIENT.value(ty, value, &mut out)?;
    Ok(out)
}

/// Packs values whose entities may be given by name.
#[derive(Clone, Copy)]
pub struct Packer<'a> {
    entity: &'a dyn Fn(&str) -> Result<Entity, String>,
    refuses_unknown: bool,
}

type Packed = Result<(), Problem>;

impl<'a> Packer<'a> {
    /// Knows no names.
    pub const BY_ID: Packer<'static> = Packer::new(&|text| {
        let id = text.parse().map(Entity);
        id.map_err(|_| format!("expected an entity's id, found {text:?}"))
    });

    pub(super) const LENIENT: Packer<'static> = Packer {
        refuses_unknown: false,
        ..Packer::BY_ID
    };

    /// `entity` finds the entity that an id or a name stands for, or says why there is none.
    pub const fn new(entity: &'a dyn Fn(&str) -> Result<Entity, String>) -> Self {
        let refuses_unknown = true;
        Self {
            entity,
            refuses_unknown,
        }
    }

    /// Packs a field's value, and checks its range.
    pub fn field(self, field: &Field, value: &Value, out: &mut Vec<u8>) -> Packed {
        self.value(&field.ty, value, out)?;
        check_range(field, value)
    }

    /// Packs a value.
    pub fn value(self, ty: &Type, value: &Value, out: &mut Vec<u8>) -> Packed {
        match (ty, value) {
            (Type::Any, _) => value.pack(out),
            (Type::Optional(_), Value::Null) => false.pack(out),
            (Type::Optional(item), _) => {
                true.pack(out);
                self.value(item, value, out)?;
            }
            (Type::Bool, Value::Bool(value)) => value.pack(out),
            (Type::F32, _) => narrow(number(value)?)?.pack(out),
            (Type::F64, _) => number(value)?.pack(out),
            (Type::String, Value::String(text)) => text.pack(out),
            (Type::Asset, Value::String(text)) => text.replace('\\', "/").pack(out),
            (Type::Bytes, Value::Bytes(bytes)) => bytes.pack(out),
            (Type::Bytes, Value::String(text)) => {
                let bytes = BASE64_STANDARD.decode(text);
                bytes.map_err(|_| mismatch(ty, value))?.pack(out);
            }
            (Type::Vec2 | Type::Vec3 | Type::Vec4 | Type::Color, Value::List(items)) => {
                vector(ty, items, out)?;
            }
            (Type::Rotation, Value::List(items)) => quaternion(items)?.pack(out),
            (Type::Entity, Value::String(text)) => self.entity(text)?.pack(out),
            (Type::Entity, Value::Int(id)) => self.entity(&id.to_string())?.pack(out),
            (Type::Enum(names), Value::String(name)) => variant(names, name)?.pack(out),
            (Type::List(item), Value::List(items)) => self.list(item, items, out)?,
            (Type::Map(item), Value::Map(entries)) => self.map(item, entries, out)?,
            (Type::Record(fields), Value::Map(_) | Value::Null) => {
                self.record(fields, value.entries(), out)?;
            }
            (Type::Entity | Type::Asset | Type::List(_) | Type::Map(_), Value::Null) => {
                out.extend(ty.zero());
            }
            _ => ty.write_integer(integer(ty, value)?, out),
        }
        Ok(())
    }

    fn entity(self, text: &str) -> Result<Entity, Problem> {
        (self.entity)(text).map_err(Problem::new)
    }

    fn list(self, item: &Type, items: &[Value], out: &mut Vec<u8>) -> Packed {
        out.put_count(items.len());
        let mut items = items.iter().enumerate();
        items.try_for_each(|(at, value)| self.value(item, value, out).map_err(|p| p.within(at)))
    }

    fn map(self, item: &Type, entries: &[(String, Value)], out: &mut Vec<u8>) -> Packed {
        let mut sorted: Vec<&(String, Value)> = entries.iter().collect();
        sorted.sort_by_key(|(key, _)| key);
        out.put_count(sorted.len());
        sorted.into_iter().try_for_each(|(key, value)| {
            key.pack(out);
            self.value(item, value, out).map_err(|p| p.within(&**key))
        })
    }

    fn record(self, fields: &[Field], entries: &[(String, Value)], out: &mut Vec<u8>) -> Packed {
        let mut given: Vec<Option<&(String, Value)>> = vec![None; fields.len()];
        for entry @ (key, _) in entries {
            let Some(position) = Field::find(fields, key) else {
                if !self.refuses_unknown {
                    continue;
                }
                let names = fields.iter().map(|field| field.name.as_str());
                return Err(Problem::new(unknown_name("field", key, names)).within(&**key));
            };
            if let Some((first, _)) = given[position].replace(entry) {
                let message = format!("this is the same field as `{first}`; keep one of them");
                return Err(Problem::new(message).within(&**key));
            }
        }
        for (field, given) in fields.iter().zip(given) {
            match given {
                Some((key, value)) => self
                    .field(field, value, out)
                    .map_err(|p| p.within(&**key))?,
                None if field.required => {
                    return Err(Problem::new(format!("`{}` is missing", field.name)));
                }
                None => out.extend_from_slice(&field.default),
            }
        }
        Ok(())
    }
}

fn mismatch(ty: &Type, value: &Value) -> Problem {
    let expected = match ty {
        Type::Bool => "true or false".to_owned(),
        Type::F32 | Type::F64 => "a number".to_owned(),
        Type::String => "text (in quotes, if it looks like something else)".to_owned(),
        Type::Bytes => "bytes in base64".to_owned(),
        Type::Vec2 => "a list of 2 numbers".to_owned(),
        Type::Vec3 => "a list of 3 numbers".to_owned(),
        Type::Vec4 => "a list of 4 numbers".to_owned(),
        Type::Color => "a colour: a list of 3 or 4 numbers from 0 to 1".to_owned(),
        Type::Rotation => "a list of 3 angles in degrees, or of a quaternion's 4 parts".to_owned(),
        Type::Entity => "an entity's id or name".to_owned(),
        Type::Asset => "an asset's path".to_owned(),
        Type::Enum(names) => format!("one of {}", names.join(", ")),
        Type::List(_) => "a list".to_owned(),
        Type::Map(_) | Type::Record(_) => "a map of `name: value`".to_owned(),
        _ => "a whole number".to_owned(),
    };
    let quoted = value
        .as_str()
        .is_some_and(|text| text.parse::<f64>().is_ok());
    let numeric = matches!(ty, Type::F32 | Type::F64) || ty.integer_range().is_some();
    let advice = if quoted && numeric {
        "; remove the quotes"
    } else {
        ""
    };
    let found = value.summary();
    Problem::new(format!("expected {expected}, found {found}{advice}"))
}

fn number(value: &Value) -> Result<f64, Problem> {
    match value.as_f64() {
        Some(number) if number.is_finite() => Ok(number),
        Some(number) => Err(Problem::new(format!("{number} is not a finite number"))),
        None => Err(mismatch(&Type::F64, value)),
    }
}

fn narrow(number: f64) -> Result<f32, Problem> {
    let narrowed = Some(number as f32).filter(|narrowed| narrowed.is_finite());
    narrowed.ok_or_else(|| Problem::new(format!("{number:e} is too large for a 32-bit float")))
}

fn integer(ty: &Type, value: &Value) -> Result<i128, Problem> {
    let (min, max) = ty.integer_range().ok_or_else(|| mismatch(ty, value))?;
    let number = match value {
        Value::Int(number) => Some(i128::from(*number)),
        Value::Float(number) if number.fract() == 0.0 => Some(*number as i128),
        Value::String(text) => text.parse().ok().filter(|n| *n > i128::from(i64::MAX)),
        _ => None,
    };
    match number.ok_or_else(|| mismatch(ty, value))? {
        number if (min..=max).contains(&number) => Ok(number),
        number => Err(Problem::new(format!(
            "{number} is out of range: it must be from {min} to {max}"
        ))),
    }
}

fn parts(items: &[Value]) -> impl Iterator<Item = Result<f32, Problem>> {
    let part = |(at, item)| number(item).and_then(narrow).map_err(|p| p.within(at));
    items.iter().enumerate().map(part)
}

fn vector(ty: &Type, items: &[Value], out: &mut Vec<u8>) -> Packed {
    let opaque = *ty == Type::Color && items.len() == 3;
    if Some(items.len() * 4) != ty.size() && !opaque {
        return Err(mismatch(ty, &Value::List(items.to_vec())));
    }
    // A saved file writes 2.0 for a colour that is brighter than white, so it is not caught.
    if *ty == Type::Color && items.iter().any(|item| matches!(item, Value::Int(2..))) {
        let advice = "divide by 255, or to go past white, write a decimal point";
        return Err(Problem::new(format!(
            "a colour's parts run from 0 to 1; {advice}"
        )));
    }
    parts(items).try_for_each(|part| part.map(|part| part.pack(out)))?;
    if opaque {
        1.0_f32.pack(out);
    }
    Ok(())
}

fn quaternion(items: &[Value]) -> Result<Quat, Problem> {
    match (items, &parts(items).collect::<Result<Vec<_>, _>>()?[..]) {
        ([x, y, z], _) => Ok(rotation::from_degrees([number(x)?, number(y)?, number(z)?])),
        (_, &[x, y, z, w]) => match Quat::from_xyzw(x, y, z, w) {
            // Normalising one that is already close would change the bits of a saved rotation.
            quat if (quat.length_squared() - 1.0).abs() < 1e-2 => Ok(quat),
            quat if quat.normalize().is_normalized() => Ok(quat.normalize()),
            _ => Err(Problem::new("this quaternion has no direction")),
        },
        _ => Err(mismatch(&Type::Rotation, &Value::List(items.to_vec()))),
    }
}

fn variant(names: &[String], typed: &str) -> Result<u32, Problem> {
    let exact = names.iter().position(|name| name == typed);
    let position = exact.or_else(|| names.iter().position(|n| n.eq_ignore_ascii_case(typed)));
    let unknown = || Problem::new(unknown_name("value", typed, names.iter().map(|n| &**n)));
    position.map(|at| at as u32).ok_or_else(unknown)
}

fn check_range(field: &Field, value: &Value) -> Packed {
    let Some(number) = value.as_f64() else {
        let mut items = value.items().iter().enumerate();
        return items.try_for_each(|(at, item)| check_range(field, item).map_err(|p| p.within(at)));
    };
    // A bound written as an f32 must admit the same decimal read as an f64.
    let limit = match (field.min, field.max) {
        (Some(min), _) if number < min && (number as f32) < min as f32 => format!("least {min}"),
        (_, Some(max)) if number > max && (number as f32) > max as f32 => format!("most {max}"),
        _ => return Ok(()),
    };
    let message = format!("{number} is out of range: it must be at {limit}");
    Err(Problem::new(message))
}
