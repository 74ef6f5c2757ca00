//! Between two shapes of the same data: fields are matched by name, and numbers change width.

use super::{Field, Problem, Type};
use crate::data::{take_count, take_counted};
use crate::{Data, Error, Result};

/// Whether bytes packed as one type are already right for the other.
pub fn same_layout(a: &Type, b: &Type) -> bool {
    match (a, b) {
        (Type::Record(a), Type::Record(b)) => {
            let same = |(a, b): (&Field, &Field)| a.name == b.name && same_layout(&a.ty, &b.ty);
            a.len() == b.len() && a.iter().zip(b).all(same)
        }
        (Type::List(a), Type::List(b))
        | (Type::Optional(a), Type::Optional(b))
        | (Type::Map(a), Type::Map(b)) => same_layout(a, b),
        _ => a == b,
    }
}

/// Says where, if anywhere, data of the type `found` cannot be read as `expected`.
pub fn check(found: &Type, expected: &Type) -> Result<(), Problem> {
    widen(found, expected).map(drop)
}

/// Reads bytes that were packed by another build's schema.
pub fn read_as<T: Data>(packed_as: &Type, mut bytes: &[u8]) -> Result<T> {
    let ty = T::ty();
    if same_layout(packed_as, &ty) {
        return T::from_bytes(bytes);
    }
    check(packed_as, &ty)?;
    let mut converted = Vec::new();
    convert(packed_as, &ty, &mut bytes, None, &mut converted)?;
    T::from_bytes(&converted)
}

/// The least type that holds every value of both. Its fields have the names, defaults and docs of
/// `newer`, and those of `older` come first.
pub fn widen(older: &Type, newer: &Type) -> Result<Type, Problem> {
    Ok(match (older, newer) {
        (Type::Record(older), Type::Record(newer)) => Type::Record(widen_fields(older, newer)?),
        (Type::Enum(older), Type::Enum(newer)) => {
            let added = newer.iter().filter(|name| !older.contains(name));
            Type::Enum(older.iter().chain(added).cloned().collect())
        }
        (Type::List(a), Type::List(b)) => Type::List(Box::new(widen(a, b)?)),
        (Type::Map(a), Type::Map(b)) => Type::Map(Box::new(widen(a, b)?)),
        (Type::Optional(a), Type::Optional(b)) => Type::Optional(Box::new(widen(a, b)?)),
        (Type::Optional(a), b) => Type::Optional(Box::new(widen(a, b)?)),
        (a, Type::Optional(b)) => Type::Optional(Box::new(widen(a, b)?)),
        (a, b) if a == b => a.clone(),
        (a, b) => widen_numbers(a, b)
            .ok_or_else(|| Problem::new(format!("expected {}, found {}", b.label(), a.label())))?,
    })
}

fn widen_fields(older: &[Field], newer: &[Field]) -> Result<Vec<Field>, Problem> {
    let mut fields = older.to_vec();
    for field in newer {
        let Some(position) = counterpart(field, newer, older) else {
            fields.push(field.clone());
            continue;
        };
        let old = &older[position];
        let mut merged = field.clone();
        merged.ty = widen(&old.ty, &field.ty).map_err(|p| p.within(&*field.name))?;
        merged.default.clear();
        let default = &mut &field.default[..];
        convert(&field.ty, &merged.ty, default, None, &mut merged.default).map_err(Problem::new)?;
        // Whichever side knows of a rename has the current name.
        if old.was.contains(&field.name) && !field.was.contains(&old.name) {
            merged.name.clone_from(&old.name);
        }
        merged.was.extend(old.was.iter().cloned());
        merged.was.retain(|name| *name != merged.name);
        merged.was.sort();
        merged.was.dedup();
        fields[position] = merged;
    }
    Ok(fields)
}

/// Where `field`, one of `siblings`, is among `others`. A former name that a sibling has taken
/// again belongs to that sibling.
fn counterpart(field: &Field, siblings: &[Field], others: &[Field]) -> Option<usize> {
    let position = field.position_in(others)?;
    let name = &others[position].name;
    (*name == field.name || siblings.iter().all(|sibling| sibling.name != *name))
        .then_some(position)
}

fn widen_numbers(a: &Type, b: &Type) -> Option<Type> {
    use Type::{F32, F64, I8, I16, I32, I64, U8, U16, U32, U64};
    let is_number = |ty: &Type| matches!(ty, F32 | F64) || ty.integer_range().is_some();
    let (Some(a), Some(b)) = (a.integer_range(), b.integer_range()) else {
        return (is_number(a) && is_number(b)).then_some(F64);
    };
    let holds_both = |ty: &Type| {
        let range = ty.integer_range();
        range.is_some_and(|(min, max)| min <= a.0.min(b.0) && max >= a.1.max(b.1))
    };
    let mut by_size = [U8, I8, U16, I16, U32, I32, U64, I64].into_iter();
    Some(by_size.find(holds_both).unwrap_or(I64))
}

/// Repacks one value off the front of `input`. The types must have passed [`check`].
///
/// A field that `from` lacks is taken from `base`, the value being replaced, else from its
/// default. A number that doesn't fit is clamped.
pub fn convert(
    from: &Type,
    to: &Type,
    input: &mut &[u8],
    base: Option<&[u8]>,
    out: &mut Vec<u8>,
) -> Result<()> {
    match (from, to) {
        (Type::Record(from), Type::Record(to)) => convert_record(from, to, input, base, out)?,
        (Type::Enum(from), Type::Enum(to)) => {
            let name = from.get(u32::unpack(input)? as usize);
            let name = name.ok_or(crate::Malformed)?;
            let position = to.iter().position(|known| known == name);
            let unknown = || Error::invalid(format!("the receiver has no value `{name}`"));
            (position.ok_or_else(unknown)? as u32).pack(out);
        }
        (Type::List(a), Type::List(b)) | (Type::Map(a), Type::Map(b)) => {
            let count = take_count(input)?;
            count.pack(out);
            for _ in 0..count {
                if matches!(from, Type::Map(_)) {
                    u8::pack_list(take_counted(input)?, out);
                }
                convert(a, b, input, None, out)?;
            }
        }
        (Type::Optional(item), _) if bool::unpack(input)? => convert(item, to, input, base, out)?,
        (Type::Optional(_), _) => out.extend(to.zero()),
        (_, Type::Optional(item)) => {
            true.pack(out);
            let base = base.and_then(|base| base.strip_prefix(&[1]));
            convert(from, item, input, base, out)?;
        }
        _ if from == to => out.extend_from_slice(from.split(input)?),
        _ => convert_number(from, to, input, out)?,
    }
    Ok(())
}

fn split_fields<'a>(fields: &[Field], input: &mut &'a [u8]) -> Result<Vec<&'a [u8]>> {
    fields.iter().map(|f| Ok(f.ty.split(input)?)).collect()
}

fn convert_record(
    from: &[Field],
    to: &[Field],
    input: &mut &[u8],
    base: Option<&[u8]>,
    out: &mut Vec<u8>,
) -> Result<()> {
    let given = split_fields(from, input)?;
    let base = base.map(|mut base| split_fields(to, &mut base));
    let base = base.transpose()?;
    for (position, field) in to.iter().enumerate() {
        let base = base.as_ref().map(|parts| parts[position]);
        match counterpart(field, to, from) {
            Some(at) => convert(&from[at].ty, &field.ty, &mut { given[at] }, base, out)?,
            None => out.extend_from_slice(base.unwrap_or(&field.default)),
        }
    }
    Ok(())
}

fn convert_number(from: &Type, to: &Type, input: &mut &[u8], out: &mut Vec<u8>) -> Result<()> {
    let (real, whole) = match from {
        Type::F32 => f32::unpack(input).map(|number| (number.into(), number as i128))?,
        Type::F64 => f64::unpack(input).map(|number| (number, number as i128))?,
        _ => from.read_integer(input).map(|n| (n as f64, n))?,
    };
    match (to, to.integer_range()) {
        (Type::F32, _) => (real as f32).pack(out),
        (Type::F64, _) => real.pack(out),
        (_, Some((min, max))) => to.write_integer(whole.clamp(min, max), out),
        _ => return Err(crate::Malformed.into()),
    }
    Ok(())
}
