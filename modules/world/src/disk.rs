//! Finding and replacing the project's files.

use std::path::{Path, PathBuf};

use keel::prelude::*;

/// A typed path, from the project.
pub fn locate(ctx: &Context, path: &str) -> PathBuf {
    ctx.project().join(path.replace('\\', "/"))
}

/// The same, for a file that must be there.
pub fn existing(ctx: &Context, typed: &str) -> Result<PathBuf> {
    let path = locate(ctx, typed);
    if path.try_exists().unwrap_or(true) {
        return Ok(path);
    }
    let near = near_match(&path).map(|near| format!("; did you mean `{}`?", name_of(ctx, &near)));
    let cause = format!("there is no such file{}", near.unwrap_or_default());
    Err(Error::invalid(cause).at(typed))
}

/// The file whose path is close to this one in each part, with or without its extension.
fn near_match(path: &Path) -> Option<PathBuf> {
    if path.exists() {
        return Some(path.to_owned());
    }
    let (folder, typed) = (near_match(path.parent()?)?, path.file_name()?.to_str()?);
    let entries = folder.read_dir().ok()?.flatten();
    let names: Vec<String> = entries.flat_map(|e| e.file_name().into_string()).collect();
    let nearest = |typed: &str| keel::nearest(typed, names.iter().map(String::as_str));
    Some(folder.join(nearest(typed).or_else(|| nearest(&format!("{typed}.yaml")))?))
}

/// One name for a file however it was reached: from the project, if it is inside it.
pub fn name_of(ctx: &Context, path: &Path) -> String {
    let path = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let inside = path.strip_prefix(ctx.project());
    let name = inside.unwrap_or(&path).display().to_string();
    name.replace(std::path::MAIN_SEPARATOR, "/")
}

/// Replaces a file in one move, so that a crash leaves the old one whole.
pub fn replace(path: &Path, parts: &[&[u8]]) -> Result<()> {
    keel::replace_file(path, |file| {
        Ok(parts.iter().try_for_each(|part| file.write_all(part))?)
    })
}
