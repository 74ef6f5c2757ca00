//! The project's files, by their paths with forward slashes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use keel::{Error, Result};
use walkdir::{DirEntry, WalkDir};

use crate::{choices, contents};

/// As many as the `assets` module walks.
const MAX_ENTRIES: usize = 500_000;
const CODE: [&str; 6] = ["rs", "cs", "c", "h", "cpp", "hpp"];
const BUILD_ENDINGS: [&str; 6] = ["csproj", "sln", "so", "dll", "dylib", "keeladdon"];
const BUILD_FILES: [&str; 6] = [
    "keel.yaml",
    choices::FILE,
    "addon.yaml",
    "cargo.toml",
    "cargo.lock",
    "nuget.config",
];

pub struct Project {
    pub folder: PathBuf,
    /// Each path after its lower-case form.
    files: BTreeMap<String, Vec<String>>,
}

impl Project {
    pub fn read(folder: &Path) -> Result<Self> {
        let walk = WalkDir::new(folder).follow_links(true).min_depth(1);
        let mut files = BTreeMap::<_, Vec<_>>::new();
        for (count, entry) in walk.into_iter().filter_entry(is_own).flatten().enumerate() {
            if count == MAX_ENTRIES {
                let cause = format!("a project to export has at most {MAX_ENTRIES} files");
                return Err(Error::invalid(cause).at(folder.display()));
            }
            if entry.file_type().is_file() {
                let path = spelt(entry.path().strip_prefix(folder)?);
                files.entry(path.to_lowercase()).or_default().push(path);
            }
        }
        let folder = folder.to_owned();
        Ok(Self { folder, files })
    }

    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.files.values().flatten().map(String::as_str)
    }

    /// The files that a game could read: all but its code, and what builds and configures it.
    pub fn content(&self) -> impl Iterator<Item = &str> {
        self.files().filter(|path| is_content(path))
    }

    /// The content at a path or under it, in any letter case. `*` stands for any text.
    pub fn matching(&self, pattern: &str) -> Vec<String> {
        let pattern = pattern.trim().to_lowercase().replace('\\', "/");
        let pattern = pattern.trim_start_matches("./").trim_end_matches('/');
        let pattern = if pattern == "." { "*" } else { pattern };
        let (within, start) = (format!("{pattern}/*"), pattern.split('*').next());
        let start = start.unwrap_or_default();
        let near = self.files.range(start.to_owned()..);
        let near = near.take_while(|(path, _)| path.starts_with(start));
        let found = near.filter(|(path, _)| fits(pattern, path) || fits(&within, path));
        let found = found.flat_map(|(_, paths)| paths);
        found.filter(|path| is_content(path)).cloned().collect()
    }

    /// The manifest of the crate that this library is built from, if that is in the project.
    pub fn crate_of(&self, library: &Path) -> Option<PathBuf> {
        let stem = library.file_stem()?.to_str()?;
        let name = stem.strip_prefix(std::env::consts::DLL_PREFIX)?;
        let wanted = format!("name=\"{name}\"");
        let manifests = self.files().filter(|path| file_name(path) == "Cargo.toml");
        manifests.map(|path| self.folder.join(path)).find(|path| {
            let text = std::fs::read_to_string(path).unwrap_or_default();
            let text = text.replace([' ', '\t'], "").replace('\'', "\"");
            text.replace('-', "_").contains(&wanted)
        })
    }
}

/// Not hidden, and not the output of a build or of an export.
fn is_own(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_marked = |mark: &str| entry.path().join(mark).exists();
    let is_output = || {
        let is_dotnet = entry.depth() == 1 && is_marked("project.assets.json");
        is_dotnet || ["CACHEDIR.TAG", contents::FILE].into_iter().any(is_marked)
    };
    !(name.starts_with('.') || entry.file_type().is_dir() && is_output())
}

fn fits(pattern: &str, path: &str) -> bool {
    let Some((start, others)) = pattern.split_once('*') else {
        return pattern == path;
    };
    let (middle, end) = others.rsplit_once('*').unwrap_or(("", others));
    let between = path.strip_prefix(start).and_then(|it| it.strip_suffix(end));
    let after = |rest: &'_ str, piece| Some(rest.find::<&str>(piece)? + piece.len());
    between.is_some_and(|between| {
        let mut pieces = middle.split('*');
        (pieces.try_fold(0, |at, piece| Some(at + after(&between[at..], piece)?))).is_some()
    })
}

pub fn spelt(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn has_ending(path: &str, endings: &[&str]) -> bool {
    let ending = Path::new(path).extension().unwrap_or_default();
    endings.iter().any(|it| ending.eq_ignore_ascii_case(it))
}

pub fn is_code(path: &str) -> bool {
    has_ending(path, &CODE)
}

pub fn is_content(path: &str) -> bool {
    let name = file_name(path).to_lowercase();
    let is_for_building = BUILD_FILES.contains(&&*name) || has_ending(path, &BUILD_ENDINGS);
    !(is_code(path) || is_for_building || path.starts_with(".keel/"))
}
