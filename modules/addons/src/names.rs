//! The names that an add-on and its files may have: those that mean one place inside its folder,
//! and the same place on every system.

use std::collections::BTreeMap;

use keel::{Error, Result};

const MAX_NAME: usize = 64;
/// In bytes. It leaves room for the project's own path under Windows' limit of 260.
const MAX_PATH: usize = 180;

/// An add-on's name is a folder, a part of a file's name and a key in the config.
pub fn check_addon(name: &str) -> Result<()> {
    let allowed = |c: char| matches!(c, 'a'..='z' | '0'..='9' | '_' | '-');
    let cause = if !name.starts_with(|c: char| c.is_ascii_lowercase()) || !name.chars().all(allowed)
    {
        "use lower-case letters, digits, `_` and `-`, and begin with a letter".to_owned()
    } else if name.len() > MAX_NAME {
        format!("it is past the limit of {MAX_NAME} letters")
    } else if is_device(name) {
        "Windows reserves it for a device".to_owned()
    } else {
        return Ok(());
    };
    let name = shown(name);
    Err(Error::invalid(format_args!(
        "{name} cannot be an add-on's name: {cause}"
    )))
}

pub fn check_path(path: &str) -> Result<()> {
    let too_long = format!("is past the limit of {MAX_PATH} bytes");
    let cause = if path.len() > MAX_PATH {
        Some(&*too_long)
    } else if path.starts_with('/') || path.get(1..3).is_some_and(|s| s == ":/" || s == ":\\") {
        Some("is absolute")
    } else if path.contains('\\') {
        Some("has a backslash")
    } else {
        path.split('/').find_map(fault_of_part)
    };
    let refuse = |cause| {
        Err(Error::invalid(format_args!(
            "the path {} {cause}",
            shown(path)
        )))
    };
    cause.map_or(Ok(()), refuse)
}

fn fault_of_part(part: &str) -> Option<&'static str> {
    Some(if part == ".." {
        "has `..`, which leads out of its folder"
    } else if part.is_empty() || part.starts_with('.') {
        "has an empty or hidden name"
    } else if part.contains(|c: char| c.is_control() || "<>:\"|?*".contains(c)) {
        "has a control character or one of <>:\"|?*, which Windows forbids"
    } else if part.ends_with(['.', ' ']) {
        "has a name that ends in a dot or a space, which Windows drops"
    } else if is_device(part) {
        "has a name that Windows reserves for a device"
    } else {
        return None;
    })
}

/// Windows takes these for devices whatever their extension.
fn is_device(name: &str) -> bool {
    let stem = name
        .split('.')
        .next()
        .unwrap_or(name)
        .trim_end()
        .to_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    let is_digit = |text: &str| text.chars().count() == 1 && text.chars().all(char::is_numeric);
    port.is_some_and(is_digit)
        || ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&&*stem)
}

/// Checks each path, and that all can be there together where letter case doesn't count.
pub fn check_files<'a>(paths: impl IntoIterator<Item = &'a str>) -> Result<()> {
    let mut seen = BTreeMap::new();
    for path in paths {
        check_path(path)?;
        for (place, is_file) in folders_of(path).map(|f| (f, false)).chain([(path, true)]) {
            let (other, was_file) = *seen.entry(folded(place)).or_insert((place, is_file));
            let cause = if other != place {
                format!(
                    "{} and {} differ only by letter case",
                    shown(other),
                    shown(place)
                )
            } else if was_file != is_file {
                format!("{} is both a file and a folder", shown(place))
            } else {
                continue;
            };
            return Err(Error::invalid(cause));
        }
    }
    Ok(())
}

/// What paths that differ only by case have in common.
pub fn folded(path: &str) -> String {
    path.to_lowercase().to_uppercase()
}

/// The folders that a path goes through, outermost first.
pub fn folders_of(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}

/// A stranger's text, quoted, cut short, and unable to steer a terminal.
pub fn shown(text: &str) -> String {
    let printable = |c: char| if c.is_control() { '\u{fffd}' } else { c };
    let text: String = text.chars().take(2 * MAX_PATH).map(printable).collect();
    format!("`{text}`")
}

/// The first few of many names.
pub fn listed(names: &[impl AsRef<str>]) -> String {
    const FEW: usize = 8;
    let first: Vec<String> = names
        .iter()
        .take(FEW)
        .map(|name| shown(name.as_ref()))
        .collect();
    match names.len().saturating_sub(FEW) {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}
