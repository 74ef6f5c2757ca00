//! A schema as a value: how it crosses the boundary, is saved, and is typed in a project file.
//!
//! A plain type is its name (`f32`). The others are a map of one entry: `{list: f32}`,
//! `{optional: entity}`, `{map: string}`, `{enum: [idle, alert]}`, or `{record: {NAME: FIELD}}`.
//! A field is a type, or a map with `type` and any of [`Field`]'s other options.
//!
//! A schema from another build may have options that this one doesn't know, and they are passed
//! over. An unknown type could not be, so a later release adds an option and never a type.

use super::{Field, Packer, Problem, Type, from_value, to_value};
use crate::{Data, Malformed, Sink, Value, unknown_name};

const PLAIN: [(&str, Type); 21] = [
    ("bool", Type::Bool),
    ("u8", Type::U8),
    ("u16", Type::U16),
    ("u32", Type::U32),
    ("u64", Type::U64),
    ("i8", Type::I8),
    ("i16", Type::I16),
    ("i32", Type::I32),
    ("i64", Type::I64),
    ("f32", Type::F32),
    ("f64", Type::F64),
    ("string", Type::String),
    ("bytes", Type::Bytes),
    ("vec2", Type::Vec2),
    ("vec3", Type::Vec3),
    ("vec4", Type::Vec4),
    ("rotation", Type::Rotation),
    ("color", Type::Color),
    ("entity", Type::Entity),
    ("asset", Type::Asset),
    ("any", Type::Any),
];

const COMPOUND: [&str; 5] = ["list", "optional", "map", "enum", "record"];

#[derive(Data, Clone, Default)]
struct FieldDescription {
    #[keel(required)]
    r#type: Value,
    default: Value,
    /// A default that no value can spell, such as infinity.
    packed_default: Vec<u8>,
    doc: String,
    unit: String,
    min: Option<f64>,
    max: Option<f64>,
    was: Vec<String>,
    required: bool,
    live: bool,
    needs: String,
    holds: String,
}

impl Type {
    /// A word or two for messages.
    pub fn label(&self) -> String {
        match self {
            Self::List(item) => format!("list of {}", item.label()),
            Self::Optional(item) => format!("optional {}", item.label()),
            Self::Map(item) => format!("map of {}", item.label()),
            Self::Enum(_) => "enum".to_owned(),
            Self::Record(_) => "record".to_owned(),
            plain => {
                let named = PLAIN.into_iter().find(|(_, ty)| ty == plain);
                named.map_or("", |(name, _)| name).to_owned()
            }
        }
    }

    /// The schema as a value.
    pub fn describe(&self) -> Value {
        let (kind, content) = match self {
            Self::List(item) => ("list", item.describe()),
            Self::Optional(item) => ("optional", item.describe()),
            Self::Map(item) => ("map", item.describe()),
            Self::Enum(names) => ("enum", names.to_value()),
            Self::Record(fields) => {
                let fields = fields.iter().map(|f| (f.name.as_str(), describe_field(f)));
                ("record", Value::map(fields))
            }
            plain => return plain.label().into(),
        };
        Value::map([(kind, content)])
    }

    /// Reads what [`Type::describe`] wrote, or a person typed.
    pub fn from_description(value: &Value) -> Result<Self, Problem> {
        Self::read(value, Packer::BY_ID)
    }

    /// Reads a record from a map of its fields.
    pub fn from_field_descriptions(fields: &Value) -> Result<Self, Problem> {
        Self::read_record(fields, Packer::BY_ID)
    }

    fn read(value: &Value, packer: Packer) -> Result<Self, Problem> {
        if let Some(name) = value.as_str() {
            let named = PLAIN
                .into_iter()
                .find(|(n, _)| n.eq_ignore_ascii_case(name));
            let unknown = || Problem::new(unknown_name("type", name, PLAIN.map(|(n, _)| n)));
            return named.map(|(_, ty)| ty).ok_or_else(unknown);
        }
        let [(kind, content)] = value.entries() else {
            let example = "expected a type, such as `f32` or `{list: entity}`";
            return Err(Problem::new(format!(
                "{example}, found {}",
                value.summary()
            )));
        };
        let item = || Self::read(content, packer).map(Box::new);
        let ty = match kind.to_ascii_lowercase().as_str() {
            "list" => item().map(Self::List),
            "optional" => item().map(Self::Optional),
            "map" => item().map(Self::Map),
            "enum" => match parse::<Vec<String>>(content, packer) {
                Ok(names) if names.is_empty() => Err(Problem::new("an enum needs a value")),
                names => names.map(Self::Enum),
            },
            "record" => Self::read_record(content, packer),
            _ => Err(Problem::new(unknown_name("type", kind, COMPOUND))),
        };
        ty.map_err(|problem| problem.within(&**kind))
    }

    fn read_record(fields: &Value, packer: Packer) -> Result<Self, Problem> {
        if !matches!(fields, Value::Map(_) | Value::Null) {
            return Err(Problem::new("expected a map of `name: type`"));
        }
        let fields = (fields.entries().iter())
            .map(|(name, field)| read_field(name, field, packer).map_err(|p| p.within(&**name)));
        fields.collect::<Result<_, _>>().map(Self::Record)
    }
}

fn parse<T: Data>(value: &Value, packer: Packer) -> Result<T, Problem> {
    let mut bytes = Vec::new();
    packer.value(&T::ty(), value, &mut bytes)?;
    T::from_bytes(&bytes).map_err(Problem::new)
}

fn describe_field(field: &Field) -> Value {
    let mut entries = vec![("type", field.ty.describe())];
    if field.default != field.ty.zero() {
        let spelt = to_value(&field.ty, &field.default).unwrap_or_default();
        entries.push(match from_value(&field.ty, &spelt) {
            Ok(bytes) if bytes == field.default && spelt != Value::Null => ("default", spelt),
            _ => ("packed_default", Value::Bytes(field.default.clone())),
        });
    }
    let texts = [("doc", &field.doc), ("unit", &field.unit)];
    let texts = texts
        .into_iter()
        .chain([("needs", &field.needs), ("holds", &field.holds)]);
    entries.extend((texts.filter(|(_, text)| !text.is_empty())).map(|(k, v)| (k, v.to_value())));
    entries.extend(field.min.map(|min| ("min", min.into())));
    entries.extend(field.max.map(|max| ("max", max.into())));
    entries.extend((!field.was.is_empty()).then(|| ("was", field.was.to_value())));
    entries.extend(field.required.then(|| ("required", true.into())));
    entries.extend(field.live.then(|| ("live", true.into())));
    Value::map(entries)
}

fn read_field(name: &str, value: &Value, packer: Packer) -> Result<Field, Problem> {
    let is_type = matches!(value.entries(), [(kind, _)] if COMPOUND.contains(&&**kind));
    if is_type || value.as_str().is_some() {
        return Ok(Field::new(name, Type::read(value, packer)?));
    }
    let given: FieldDescription = parse(value, packer)?;
    let ty = Type::read(&given.r#type, packer).map_err(|p| p.within("type"))?;
    let mut field = Field {
        doc: given.doc,
        unit: given.unit,
        was: given.was,
        required: given.required,
        live: given.live,
        needs: given.needs,
        holds: given.holds,
        ..Field::new(name, ty)
    };
    if given.default != Value::Null {
        let mut default = Vec::new();
        let packed = Packer::BY_ID.value(&field.ty, &given.default, &mut default);
        packed.map_err(|problem| problem.within("default"))?;
        field.default = default;
    } else if !given.packed_default.is_empty() {
        let whole = field.ty.split(&mut &given.packed_default[..]);
        field.default = whole.map_err(Problem::new)?.to_vec();
    }
    (field.min, field.max) = (given.min, given.max);
    Ok(field)
}

impl Data for Type {
    const SIZE: Option<usize> = None;

    fn ty() -> Type {
        Type::Any
    }

    fn pack(&self, out: &mut impl Sink) {
        self.describe().pack(out);
    }

    fn unpack(input: &mut &[u8]) -> Result<Self, Malformed> {
        Self::read(&Value::unpack(input)?, Packer::LENIENT).map_err(|_| Malformed)
    }
}
