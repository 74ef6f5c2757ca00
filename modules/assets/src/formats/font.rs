//! TrueType and OpenType fonts, which are checked here and drawn by whoever uses them.

use keel::standard::assets::{Font, Import};
use keel::{Error, Result};

pub fn import(import: &Import) -> Result<Font> {
    ttf_parser::Face::parse(import.bytes(), 0)
        .map_err(|error| Error::invalid(format_args!("the font cannot be read: {error}")))?;
    let bytes = import.bytes().to_vec();
    Ok(Font {
        bytes,
        ..Default::default()
    })
}
