//! What can be learnt of a library without running any of it.

use keel_abi::boundary::SYMBOL_PREFIX;
use keel_abi::{Error, Result};
use object::{FileKind, Object, ObjectSection, ObjectSegment};

/// No compiler leaves this much of these sections zero, and any unwritten page covers that much.
const HOLE: usize = 2048;
const DENSE_SECTIONS: [&str; 6] = [
    ".text",
    ".dynsym",
    ".rela.dyn",
    ".eh_frame",
    ".eh_frame_hdr",
    ".gcc_except_table",
];

/// The name of the library's header. It is found by its prefix, so a renamed file still loads.
pub fn module_symbol(bytes: &[u8]) -> Result<String> {
    let unfinished = || Error::invalid("the file is truncated or half-written");
    if bytes.iter().take(16).all(|byte| *byte == 0) || bytes.len() < 16 {
        return Err(unfinished());
    }
    if FileKind::parse(bytes).is_err() {
        return Err(Error::invalid("this is not a Keel module, nor a library"));
    }
    let file = object::File::parse(bytes).map_err(|_| unfinished())?;
    let dense = DENSE_SECTIONS.map(|name| file.section_by_name(name));
    let whole = |bytes: &[u8]| bytes.chunks_exact(HOLE).all(|part| part != [0; HOLE]);
    if file.segments().any(|segment| segment.data().is_err())
        || dense[0].is_none()
        || !(dense.iter().flatten()).all(|section| section.data().is_ok_and(whole))
    {
        return Err(unfinished());
    }
    let exports = file.exports().map_err(|_| unfinished())?;
    let names = exports
        .iter()
        .filter_map(|export| str::from_utf8(export.name()).ok());
    // Mach-O puts an underscore before each name.
    let names = names.map(|name| name.trim_start_matches('_'));
    match names
        .filter(|name| name.starts_with(SYMBOL_PREFIX))
        .collect::<Vec<_>>()[..]
    {
        [symbol] => Ok(symbol.to_owned()),
        [] => Err(Error::invalid(
            "this library is not a Keel module: it has no `keel::module!` or `KEEL_MODULE`",
        )),
        ref several => Err(Error::invalid(format_args!(
            "this library holds several modules ({}); build each by itself",
            several.join(", ")
        ))),
    }
}
