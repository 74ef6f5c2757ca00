//! Files that people type: scenes and other text, and materials.

use keel::standard::assets::{Import, Material, Text};
use keel::yaml::Document;
use keel::{Error, Result};

const MATERIAL_FORMAT: u32 = 1;

pub fn import(import: &Import) -> Result<Text> {
    match encoding_rs::UTF_8.decode(import.bytes()) {
        (text, _, false) => Ok(Text { text: text.into() }),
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
    Document { name, text }.parse_as(MATERIAL_FORMAT)
}
