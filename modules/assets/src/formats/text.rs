//! Files that people type: scenes and other text, materials and shaders.

use keel::standard::assets::{Import, Material, Shader, Text};
use keel::yaml::Document;
use keel::{Error, Result};

const MATERIAL_FORMAT: u32 = 1;
const MAX_PARAMS: usize = 16;
const MAX_SHADER_BYTES: usize = 1 << 20;

pub fn import(import: &Import) -> Result<Text> {
    match encoding_rs::UTF_8.decode(import.bytes()) {
        (text, _, false) => Ok(Text {
            text: text.into(),
            ..Default::default()
        }),
        _ => Err(Error::invalid("this is not UTF-8 text; save it as UTF-8")),
    }
}

pub fn import_material(file: &Import) -> Result<Material> {
    let (name, text) = (file.path().to_owned(), import(file)?.text);
    if text.trim().is_empty() {
        return Err(Error::invalid(
            "the file is empty; a plain material is `format: 1`",
        ));
    }
    let material: Material = Document { name, text }.parse_as(MATERIAL_FORMAT)?;
    if material.params.len() > MAX_PARAMS {
        let cause = format!("params: a shader takes at most {MAX_PARAMS} numbers");
        return Err(Error::invalid(cause));
    }
    Ok(material)
}

/// Only the renderer knows what a shader may call, so it is checked there.
pub fn import_shader(file: &Import) -> Result<Shader> {
    if file.bytes().len() > MAX_SHADER_BYTES {
        let cause = format!("it is past the limit of {} MB", MAX_SHADER_BYTES >> 20);
        return Err(Error::invalid(cause));
    }
    let source = import(file)?.text;
    Ok(Shader {
        source,
        ..Default::default()
    })
}
