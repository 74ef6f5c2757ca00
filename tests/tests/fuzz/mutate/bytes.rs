//! Damage to binary data, with its schema or without.

use fastrand::Rng;
use keel_abi::{Data, Type, Value, schema};

use super::{few, pick};

const WHOLE: [u64; 12] = [
    0,
    1,
    2,
    3,
    7,
    64,
    255,
    65_536,
    0x7fff_ffff,
    0xffff_ffff,
    1 << 53,
    u64::MAX,
];
const FLOATS: [f32; 10] = [
    0.0,
    -0.0,
    -1.0,
    1e-30,
    1e4,
    -1e9,
    3e38,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::NAN,
];

/// Knows nothing of the format.
pub fn raw(random: &mut Rng, whole: &[u8]) -> Vec<u8> {
    let mut bytes = whole.to_vec();
    for _ in few(random) {
        if bytes.is_empty() {
            break;
        }
        let at = random.usize(..bytes.len());
        let run = at..bytes.len().min(at + random.usize(1..32));
        match random.u8(..12) {
            0 => bytes.truncate(at),
            1 => drop(bytes.drain(run)),
            2 => drop(bytes.splice(at..at, bytes[run].to_vec())),
            3 => bytes[run].fill(pick(random, &[0, 255])),
            4..=6 => overwrite(&mut bytes[at..], &pick(random, &WHOLE).to_le_bytes()[..4]),
            7 => overwrite(&mut bytes[at..], &pick(random, &FLOATS).to_le_bytes()),
            8 => bytes[at] = bytes[at].wrapping_add(pick(random, &[1, 255])),
            _ => bytes[at] ^= 1 << random.u8(..8),
        }
    }
    bytes
}

fn overwrite(bytes: &mut [u8], with: &[u8]) {
    bytes
        .iter_mut()
        .zip(with)
        .for_each(|(byte, new)| *byte = *new);
}

/// Bytes that begin with their own schema. What follows that value is damaged as `raw` does.
pub fn described(random: &mut Rng, whole: &[u8]) -> Vec<u8> {
    let mut data = whole;
    let Ok(ty @ Type::Record(_)) = Type::unpack(&mut data) else {
        return raw(random, whole);
    };
    let (schema, mut rest) = (&whole[..whole.len() - data.len()], data);
    let Ok(first) = ty.split(&mut rest) else {
        return raw(random, whole);
    };
    match random.u8(..10) {
        0 => [&super::value(random, &ty.describe()).to_bytes(), data].concat(),
        1..=3 if rest.len() > 4 => [schema, first, &raw(random, rest)].concat(),
        _ => [schema, &packed(random, &ty, first), rest].concat(),
    }
}

/// Data of a known type, which mostly still has that type afterwards.
pub fn packed(random: &mut Rng, ty: &Type, whole: &[u8]) -> Vec<u8> {
    let mut bytes = whole.to_vec();
    for _ in few(random) {
        bytes = descend(random, ty, &bytes).unwrap_or_else(|| raw(random, &bytes));
    }
    bytes
}

/// Goes down one branch, so that a small field is as likely to be hit as a large one.
fn descend(random: &mut Rng, ty: &Type, bytes: &[u8]) -> Option<Vec<u8>> {
    let mut rest = bytes;
    Some(match ty {
        _ if random.u8(..60) == 0 => return None,
        Type::Record(fields) => {
            let parts = fields
                .iter()
                .map(|field| Some(field.ty.split(&mut rest).ok()?.to_vec()));
            let mut parts: Vec<Vec<u8>> = parts.collect::<Option<_>>()?;
            // An empty list has little to damage.
            let mut choose = || random.choice(0..fields.len());
            let choices = [choose()?, choose()?, choose()?];
            let at = choices
                .into_iter()
                .find(|at| parts[*at] != [0; 4])
                .unwrap_or(choices[0]);
            parts[at] = descend(random, &fields[at].ty, &parts[at])?;
            parts.concat()
        }
        Type::List(item) => list(random, item, bytes)?,
        Type::Map(item) => {
            let entry = [
                keel_abi::Field::new("key", Type::String),
                keel_abi::Field::new("value", (**item).clone()),
            ];
            list(random, &Type::Record(entry.into()), bytes)?
        }
        Type::Optional(item) => match bytes.split_first()? {
            (0, _) => [&[1], &item.zero()[..]].concat(),
            _ if random.u8(..5) == 0 => vec![0],
            (_, inner) => [&[1], &descend(random, item, inner)?[..]].concat(),
        },
        Type::Bytes => described(random, bytes.get(4..)?).to_bytes(),
        Type::String | Type::Asset => {
            super::text(random, &String::from_bytes(bytes).ok()?).to_bytes()
        }
        Type::Any => super::value(random, &Value::from_bytes(bytes).ok()?).to_bytes(),
        Type::F64 => f64::from(pick(random, &FLOATS)).to_bytes(),
        _ => number(random, ty, bytes)?,
    })
}

fn list(random: &mut Rng, item: &Type, mut bytes: &[u8]) -> Option<Vec<u8>> {
    let count = u32::unpack(&mut bytes).ok()?.min(100_000);
    let items = (0..count).map(|_| Some(item.split(&mut bytes).ok()?.to_vec()));
    let mut items: Vec<Vec<u8>> = items.collect::<Option<_>>()?;
    match (random.choice(0..items.len()), random.u8(..12)) {
        (None, _) => items.push(descend(random, item, &item.zero())?),
        (Some(at), 0) => drop(items.remove(at)),
        (Some(at), 1) => items.push(items[at].clone()),
        (Some(at), 2) => items.swap(0, at),
        (Some(at), _) => items[at] = descend(random, item, &items[at])?,
    }
    Some([(items.len() as u32).to_bytes(), items.concat()].concat())
}

fn number(random: &mut Rng, ty: &Type, bytes: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = bytes.to_vec();
    let floats = matches!(
        schema::to_value(ty, &ty.zero()).ok()?,
        Value::Float(_) | Value::List(_)
    );
    match (random.choice(0..bytes.len())?, floats) {
        (at, true) => overwrite(
            &mut bytes[at / 4 * 4..],
            &pick(random, &FLOATS).to_le_bytes(),
        ),
        _ if random.bool() => bytes[0] = bytes[0].wrapping_add(pick(random, &[1, 2, 255])),
        _ => overwrite(&mut bytes, &pick(random, &WHOLE).to_le_bytes()),
    }
    Some(bytes)
}
