//! The facts of the ABI's lowest layer: the frozen structs, the packed encoding and the manifest.

use std::collections::BTreeMap;
use std::mem::offset_of;

use keel::glam::{Quat, Vec2, Vec3, Vec4};
use keel::{Asset, Color, Data, Entity, Error, ErrorKind, Field, Phase, Type, Value};
use keel_abi::boundary::{ABI_MAJOR, Descriptor, Header, Host, Reply, SYMBOL_PREFIX, Task};
use keel_abi::manifest::Manifest;

use crate::Description;
use crate::description::Facts;
use crate::interfaces::{parts, spelt};

pub fn describe(description: &mut Description) {
    let facts = description.thing("abi", "module");
    facts.insert("major version".into(), ABI_MAJOR.to_string());
    facts.insert("symbol".into(), format!("{SYMBOL_PREFIX}NAME"));
    structs(description);
    encoding(description.thing("abi", "encoding"));
    schemas(description.thing("abi", "schema"));
    statuses(description.thing("abi", "status"));
    parts(description.thing("abi", "manifest"), "", &Manifest::ty());
}

fn structs(description: &mut Description) {
    macro_rules! frozen {
        ($($name:ident { $($field:ident)* })*) => {$(
            let facts = description.thing("struct", stringify!($name));
            facts.insert("(size)".into(), format!("{} bytes", size_of::<$name>()));
            $(
                let (at, ty) = (offset_of!($name, $field), type_of(|of: &$name| &of.$field));
                facts.insert(stringify!($field).into(), format!("at {at}, {ty}"));
            )*
        )*};
    }
    frozen! {
        Header { major minor layout descriptor }
        Descriptor { describe start call stop }
        Host { context call post log spawn }
        Task { data run }
        Reply { status bytes }
    }
}

/// A field's type without its paths and lifetimes, which compilers spell as they please.
fn type_of<S, F>(_: fn(&S) -> &F) -> String {
    let name = std::any::type_name::<F>().replace("<'_>", "");
    let name = name.replace("'_, ", "").replace("'_ ", "");
    let words = name.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_' && c != ':');
    words.filter_map(|word| word.rsplit("::").next()).collect()
}

#[derive(Data, Clone, Default)]
struct Pair {
    first: u8,
    second: u32,
}

/// A value of each type, with its bytes.
fn encoding(facts: &mut Facts) {
    macro_rules! samples {
        ($($value:expr),* $(,)?) => { [$(sample(&$value)),*] };
    }
    let map = BTreeMap::from([("b".to_owned(), 2_u8), ("a".to_owned(), 1)]);
    facts.extend(samples![
        true, 1_u8, 258_u16, 258_u32, 258_u64, 1.5_f32, 1.5_f64
    ]);
    facts.extend(samples![
        -2_i8,
        -2_i16,
        -2_i32,
        -2_i64,
        "é".to_owned(),
        vec![1_u8, 2]
    ]);
    facts.extend(samples![
        Vec2::X,
        Vec3::Y,
        Vec4::Z,
        Quat::IDENTITY,
        Color::rgb(1.0, 0.5, 0.0)
    ]);
    facts.extend(samples![
        Entity(258),
        Asset::from("a.obj"),
        Phase::Update,
        vec![1_u16, 2],
        map
    ]);
    facts.extend(samples![
        Some(1_u8),
        None::<u8>,
        Pair {
            first: 1,
            second: 2
        }
    ]);
    facts.extend(samples![
        Value::Null,
        Value::Bool(true),
        Value::Int(-2),
        Value::Float(1.5)
    ]);
    facts.extend(samples![
        Value::from("a"),
        Value::Bytes(vec![1, 2]),
        Value::List(vec![Value::Null])
    ]);
    facts.extend(samples![Value::map([
        ("b", Value::Null),
        ("a", Value::Null)
    ])]);
}

fn sample<T: Data>(value: &T) -> (String, String) {
    let bytes: Vec<String> = (value.to_bytes().iter().map(|byte| format!("{byte:02x}"))).collect();
    let name = format!("{} {}", T::ty().label(), spelt(&value.to_value()));
    (name, bytes.join(" "))
}

/// How a schema is spelt as a value. The plain types' names are among the encoding's facts.
fn schemas(facts: &mut Facts) {
    let item = || Box::new(Type::U8);
    let compound = [
        Type::List(item()),
        Type::Map(item()),
        Type::Optional(item()),
        Type::Enum(vec!["a".into()]),
        Type::Record(vec![Field::new("a", Type::U8)]),
    ];
    facts.extend(compound.map(|ty| (ty.label(), spelt(&ty.describe()))));
    let mut full = Field::with_default("full", &1_u8);
    (full.doc, full.unit, full.was) = ("a".into(), "b".into(), vec!["c".into()]);
    (full.needs, full.holds, full.min, full.max) = ("d".into(), "e".into(), Some(0.0), Some(2.0));
    (full.required, full.live) = (true, true);
    let endless = Field::with_default("endless", &f32::INFINITY);
    let record = Type::Record(vec![endless, full]).describe();
    for (_, field) in record.get("record").map_or(&[][..], Value::entries) {
        let options = field.entries().iter();
        facts.extend(options.map(|(key, value)| (format!("field.{key}"), spelt(value))));
    }
}

fn statuses(facts: &mut Facts) {
    let kinds = (0_u32..).map_while(|at| ErrorKind::from_bytes(&at.to_bytes()).ok());
    for kind in kinds {
        let reply = Reply::new(Err::<Vec<u8>, _>(Error::of(kind, "")));
        facts.insert(spelt(&kind.to_value()), reply.status.to_string());
    }
}
