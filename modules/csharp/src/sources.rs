//! A project's `.cs` files.

use std::fs;
use std::path::Path;

use keel::prelude::*;
use walkdir::{DirEntry, WalkDir};

/// As many as the kernel watches. A project that is opened in a home folder could have millions.
const MAX_FOLDERS: usize = 8192;
const MAX_FILES: usize = 16_384;
const MAX_BYTES: u64 = 64 << 20;

#[derive(Data, Clone, Default)]
pub struct SourceFile {
    /// Absolute, so that a debugger finds it.
    pub path: String,
    pub bytes: Vec<u8>,
}

/// In order of path.
pub fn read(project: &Path) -> Result<Vec<SourceFile>> {
    let (mut sources, mut folders, mut size) = (Vec::new(), 0, 0);
    let walk = WalkDir::new(project).follow_links(true).sort_by_file_name();
    let is_own = |entry: &DirEntry| {
        folders += usize::from(entry.file_type().is_dir());
        entry.depth() == 0 || folders <= MAX_FOLDERS && !is_passed_over(entry)
    };
    for entry in walk.into_iter().filter_entry(is_own).flatten() {
        let path = entry.path();
        if !entry.file_type().is_file() || !is_source(path) {
            continue;
        }
        let unreadable = |error: Error| error.at(path.display());
        size += entry.metadata().map_err(|e| unreadable(e.into()))?.len();
        if size > MAX_BYTES || sources.len() == MAX_FILES {
            let limit = format_args!("{MAX_FILES} files and {} MiB", MAX_BYTES >> 20);
            let cause = format_args!("a project's C# is limited to {limit}");
            return Err(unreadable(Error::invalid(cause)));
        }
        sources.push(SourceFile {
            path: path.display().to_string(),
            bytes: fs::read(path).map_err(|e| unreadable(e.into()))?,
        });
    }
    Ok(sources)
}

/// Whether a change there may change the sources. A folder that is moved is reported alone.
pub fn is_affected_by(path: &Path) -> bool {
    is_source(path) || path.is_dir() || !path.exists() && path.extension().is_none()
}

fn is_source(path: &Path) -> bool {
    path.extension()
        .is_some_and(|e| e.eq_ignore_ascii_case("cs"))
}

/// What is hidden, what a build wrote, another project inside this one, and what is marked.
fn is_passed_over(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let holds = |file: &str| entry.path().join(file).exists();
    let is_output = entry.depth() == 1 && ["bin", "obj"].contains(&&*name);
    let marks = ["CACHEDIR.TAG", "keel.yaml", ".keelignore"];
    name.starts_with('.')
        || entry.file_type().is_dir() && (is_output || marks.into_iter().any(holds))
}
