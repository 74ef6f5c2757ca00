//! Schemas as C# structs and enums.

use keel::prelude::*;
use keel::{Field, Type};

use super::{Named, spelling};

struct Declared {
    name: String,
    ty: Type,
    /// Its doc and attribute.
    heading: String,
}

#[derive(Default)]
pub struct Types {
    all: Vec<Declared>,
    /// How many of them have been written out.
    written: usize,
}

impl Types {
    pub fn name(&mut self, (name, ty): Named, doc: &str, attribute: &str) {
        let heading = format!("{}{attribute}\n", spelling::doc("", doc));
        self.all.push(Declared { name, ty, heading });
    }

    /// The C# type. A record or an enum that has no name yet takes `place`.
    pub fn spell(&mut self, ty: &Type, place: &str) -> String {
        let plain = match ty {
            Type::List(item) => return format!("List<{}>", self.spell(item, place)),
            Type::Map(item) => return format!("Dictionary<string, {}>", self.spell(item, place)),
            Type::Optional(item) => return format!("{}?", self.spell(item, place)),
            Type::Record(_) | Type::Enum(_) => return self.named(ty, place),
            Type::Bool => "bool",
            Type::U8 => "byte",
            Type::U16 => "ushort",
            Type::U32 => "uint",
            Type::U64 => "ulong",
            Type::I8 => "sbyte",
            Type::I16 => "short",
            Type::I32 => "int",
            Type::I64 => "long",
            Type::F32 => "float",
            Type::F64 => "double",
            Type::String => "string",
            Type::Bytes => "byte[]",
            Type::Rotation => "Quat",
            Type::Any => "Value",
            other => return spelling::pascal(&other.label()),
        };
        plain.to_owned()
    }

    fn named(&mut self, ty: &Type, place: &str) -> String {
        if let Some(known) = self.all.iter().find(|known| known.ty == *ty) {
            return known.name.clone();
        }
        self.name((place.to_owned(), ty.clone()), "", "");
        place.to_owned()
    }

    /// Writes out the types that have been named since the last time, and those inside them.
    pub fn declare(&mut self, public: bool) -> String {
        let (mut source, access) = (String::new(), if public { "public " } else { "" });
        while let Some(Declared { name, ty, heading }) = self.all.get(self.written) {
            source += heading;
            let (name, ty) = (name.clone(), ty.clone());
            let (keyword, members): (_, String) = match &ty {
                Type::Enum(names) => (
                    format!("enum {name}"),
                    names.iter().map(|n| member(n)).collect(),
                ),
                record => {
                    let fields = record.fields().iter().map(|field| self.field(&name, field));
                    (format!("struct {name}()"), fields.collect())
                }
            };
            source += &format!("{access}{keyword}\n{{\n{members}}}\n\n");
            self.written += 1;
        }
        source
    }

    fn field(&mut self, owner: &str, field: &Field) -> String {
        let name = field_name(owner, field);
        let place = format!("{owner}{name}");
        let ty = self.spell(&field.ty, &place);
        let default = self.literal(&field.ty, &mut &field.default[..], &place);
        let doc = match field.unit.as_str() {
            "" => spelling::doc("    ", &field.doc),
            unit => spelling::doc("    ", &format!("{} ({unit})", field.doc)),
        };
        let named = spelling::text(&field.name);
        format!("{doc}    [Named({named})] public {ty} {name} = {default};\n")
    }

    /// An expression for the packed value at the front of `input`.
    fn literal(&mut self, ty: &Type, input: &mut &[u8], place: &str) -> String {
        match ty {
            Type::Optional(item) if take(input) => self.literal(item, input, place),
            Type::Optional(_) => "null".to_owned(),
            Type::List(item) => {
                let items = (0..take::<u32>(input)).map(|_| self.literal(item, input, place));
                format!("[{}]", joined(items))
            }
            Type::Map(item) => {
                let entries = (0..take::<u32>(input)).map(|_| {
                    let key = spelling::text(&take::<String>(input));
                    format!("[{key}] = {}", self.literal(item, input, place))
                });
                format!("new() {{ {} }}", joined(entries))
            }
            Type::Record(fields) => {
                let owner = self.named(ty, place);
                let fields = fields.iter().map(|field| {
                    let name = field_name(&owner, field);
                    let value = self.literal(&field.ty, input, &format!("{owner}{name}"));
                    format!("{name} = {value}")
                });
                format!("new() {{ {} }}", joined(fields))
            }
            Type::Enum(_) => format!("({}){}", self.named(ty, place), take::<u32>(input)),
            plain => plain_literal(plain, input),
        }
    }
}

fn plain_literal(ty: &Type, input: &mut &[u8]) -> String {
    match ty {
        Type::F32 => float(take::<f32>(input), "float"),
        Type::F64 => float(take::<f64>(input), "double"),
        Type::String | Type::Asset => spelling::text(&take::<String>(input)),
        Type::Bytes => format!("{:?}", take::<Vec<u8>>(input)),
        Type::Entity => format!("new({})", take::<Entity>(input)),

        Type::Any => match take(input) {
            Value::Null => "default".to_owned(),
            value => format!("Packer<Value>.FromBytes({:?})", value.to_bytes()),
        },
        Type::Vec2 | Type::Vec3 | Type::Vec4 | Type::Rotation | Type::Color => {
            let parts = (0..ty.size().unwrap_or(0) / 4).map(|_| plain_literal(&Type::F32, input));
            format!("new({})", joined(parts))
        }
        whole => {
            let value = whole
                .split(input)
                .and_then(|packed| keel::schema::to_value(whole, packed));
            value.expect(AGREED).summary().replace('"', "")
        }
    }
}

fn float(number: impl std::fmt::Debug, ty: &str) -> String {
    match format!("{number:?}").as_str() {
        "inf" => format!("{ty}.PositiveInfinity"),
        "-inf" => format!("{ty}.NegativeInfinity"),
        "NaN" => format!("{ty}.NaN"),
        digits => format!("{digits}{}", &ty[..1]),
    }
}

const AGREED: &str = "a default is a value of its type";

fn take<T: Data>(input: &mut &[u8]) -> T {
    T::unpack(input).expect(AGREED)
}

fn member(name: &str) -> String {
    format!(
        "    [Named({})] {},\n",
        spelling::text(name),
        spelling::pascal(name)
    )
}

/// C# refuses a field that is named like its struct.
fn field_name(owner: &str, field: &Field) -> String {
    let name = spelling::pascal(&field.name);
    if name == owner {
        "Value".to_owned()
    } else {
        name
    }
}

pub fn joined(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join(", ")
}
