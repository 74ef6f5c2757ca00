//! Scripts, whose components wait for their classes.

use keel::prelude::*;

use super::Draft;
use crate::entry::Entry;
use crate::naming::{Names, bare_class, snake_case};

/// Each type of field, with the C# type that takes its place.
const TYPES: [(&str, &str); 17] = [
    ("Float", "float"),
    ("Double", "double"),
    ("Bool", "bool"),
    ("Char", "ushort"),
    ("Byte", "sbyte"),
    ("Short", "short"),
    ("Int", "int"),
    ("Long", "long"),
    ("UByte", "byte"),
    ("UShort", "ushort"),
    ("UInt", "uint"),
    ("ULong", "ulong"),
    ("Vector2", "Vec2"),
    ("Vector3", "Vec3"),
    ("Vector4", "Vec4"),
    ("Entity", "Entity"),
    ("String", "string"),
];

pub fn convert(draft: &mut Draft, script: &Entry) -> Result<()> {
    let class = script.get("ClassName").text()?;
    if bare_class(&class).is_empty() {
        return Ok(());
    }
    let (mut fields, mut types, mut names) = (Vec::new(), Vec::new(), Names::default());
    // Every component has this one.
    names.claim("enabled", "");
    for field in script.get("ScriptFields").items()? {
        let original = field.get("Name").text()?;
        let name = names.claim(&snake_case(&original), "");
        if name != snake_case(&original) {
            draft.warn(format_args!(
                "the field `{original}` is now `{name}`, since its name is taken"
            ));
        }
        let chosen = field
            .get("Type")
            .choice(&TYPES.map(|(theirs, _)| theirs), TYPES.len() - 1)?;
        let ty = TYPES[chosen];
        fields.extend(value(draft, ty.0, &field.get("Data"))?.map(|value| (name.clone(), value)));
        types.push((name, ty.1.to_owned()));
    }
    let component = format!("script.{}", bare_class(&class));
    let conversion = &mut *draft.conversion;
    conversion
        .report
        .port(&component, "Script", &class, &conversion.current)
        .fields
        .extend(types);
    draft.components.set(&component, Value::Map(fields));
    Ok(())
}

fn value(draft: &mut Draft, ty: &str, data: &Entry) -> Result<Option<Value>> {
    let list = |numbers: &[f32]| numbers.to_vec().to_value();
    Ok(Some(match ty {
        "Float" => data.number(0.0)?.to_value(),
        "Double" => match data.parsed(0.0_f64, "a number")? {
            number if number.is_finite() => number.into(),
            _ => return Err(data.fault("expected a finite number")),
        },
        "Bool" => data.flag(false)?.into(),
        "Vector2" => list(&data.numbers([0.0; 2])?),
        "Vector3" => list(&data.numbers([0.0; 3])?),
        "Vector4" => list(&data.numbers([0.0; 4])?),
        "String" => draft.conversion.rewritten(data.text()?).into(),
        "ULong" => data.parsed(0_u64, "a whole number")?.into(),
        "Entity" => return entity(draft, data.handle()?),
        "Char" | "Byte" | "UByte" => match data.text()?.parse::<char>() {
            Ok(letter) if ty == "Char" || !letter.is_ascii_digit() => u32::from(letter).into(),
            _ => data.whole()?.into(),
        },
        _ => data.parsed(0_i64, "a whole number")?.into(),
    }))
}

fn entity(draft: &mut Draft, old: u64) -> Result<Option<Value>> {
    let new = draft.scene.ids.get(&old).filter(|_| old != 0);
    if new.is_none() && old != 0 {
        draft.warn(format_args!(
            "its script names the entity {old}, which the scene lacks"
        ));
    }
    Ok(new.map(|id| Value::from(*id)))
}
