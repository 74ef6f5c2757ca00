//! The files of an author's folder that go into an add-on beside its libraries.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use keel::{Error, Result};
use walkdir::{DirEntry, WalkDir};

use crate::archive::{EXTENSION, MAX_FILES};
use crate::manifest::ASSETS;

/// Each file's source, by its path in the add-on.
pub type Contents = BTreeMap<String, PathBuf>;

const TERMS: [&str; 4] = ["license", "licence", "unlicense", "copying"];
const NOTES: [&str; 4] = ["notice", "notices", "readme", "changelog"];
/// Kinds of asset that name others from the project's folder.
const REFERRING: [&str; 4] = ["yaml", "yml", "material", "btree"];

/// The assets, the licence's text and the notes. Links are followed, and hidden files left out.
pub fn gather(folder: &Path) -> Result<Contents> {
    let mut contents = Contents::new();
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true);
    for entry in walk.into_iter().filter_entry(is_wanted) {
        let entry = match entry {
            Ok(entry) => entry,
            // A broken link that is none of the add-on's business.
            Err(error) if error.depth() == 1 && !error.path().is_some_and(is_wanted_at_top) => {
                continue;
            }
            Err(error) => return Err(Error::invalid(error)),
        };
        if entry.file_type().is_file() {
            contents.insert(path_within(folder, entry.path())?, entry.into_path());
        }
        if contents.len() > MAX_FILES {
            break;
        }
    }
    Ok(contents)
}

fn is_wanted(entry: &DirEntry) -> bool {
    let name = lower_name(entry.path());
    match entry.depth() {
        1 => is_wanted_at_top(entry.path()) && entry.file_type().is_dir() == (name == ASSETS),
        _ => !name.starts_with('.') && !["thumbs.db", "desktop.ini"].contains(&&*name),
    }
}

fn is_wanted_at_top(path: &Path) -> bool {
    let name = lower_name(path);
    let is_note = TERMS
        .iter()
        .chain(&NOTES)
        .any(|word| *word == first_word(&name));
    name == ASSETS || is_note && !name.ends_with(EXTENSION)
}

fn first_word(name: &str) -> &str {
    name.split(['.', '-', '_']).next().unwrap_or(name)
}

fn lower_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

fn path_within(folder: &Path, file: &Path) -> Result<String> {
    let parts = file.strip_prefix(folder)?.iter().map(|part| part.to_str());
    let parts = parts.collect::<Option<Vec<_>>>();
    let mut parts = parts.ok_or_else(|| {
        Error::invalid("this name is not Unicode; rename the file").at(file.display())
    })?;
    if let [top, _, ..] = &mut parts[..] {
        *top = ASSETS;
    }
    Ok(parts.join("/"))
}

/// What would disappoint the add-on's users.
pub fn warnings(contents: &Contents, addon: &str) -> Vec<String> {
    let mut warnings = Vec::new();
    for (path, source) in contents {
        let is_referring = REFERRING
            .iter()
            .any(|kind| lower_name(source).ends_with(&format!(".{kind}")));
        let text = is_referring
            .then(|| fs::read_to_string(source).ok())
            .flatten()
            .unwrap_or_default();
        let mut words = text.split(|c: char| c.is_whitespace() || "\"',[]{}#".contains(c));
        if let Some(named) = words.find(|word| word.contains('/') && contents.contains_key(*word)) {
            warnings.push(format!(
                "{path} names `{named}`, which is `addons/{addon}/{named}` once installed"
            ));
        }
    }
    warnings
}

pub fn has_terms(contents: &Contents) -> bool {
    let mut paths = contents.keys().map(|path| path.to_lowercase());
    paths.any(|path| TERMS.contains(&first_word(&path)))
}
