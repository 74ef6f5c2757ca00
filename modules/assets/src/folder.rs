//! The project's folder. Its files go by paths with forward slashes, which are absolute only for
//! files outside it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use keel::{Error, Result};
use walkdir::WalkDir;
use xxhash_rust::xxh3::xxh3_64;

use crate::registry;

/// The largest file that is imported.
const MAX_BYTES: u64 = 512 << 20;
/// A walk stops here, in case the game was started in a folder such as a home or a drive.
const MAX_ENTRIES: usize = 500_000;
/// The files that mark a folder as the output of a build or an export.
const OUTPUT_MARKS: [&str; 2] = ["CACHEDIR.TAG", "keel-export.yaml"];

#[derive(Clone)]
pub struct Folder(Arc<Path>);

/// A file that a walk of the project found.
pub struct Listed {
    pub path: String,
    pub size: u64,
}

impl Folder {
    pub fn new(root: &Path) -> Self {
        Self(root.into())
    }

    pub fn root(&self) -> &Path {
        &self.0
    }

    pub fn absolute(&self, path: &str) -> PathBuf {
        self.0.join(path)
    }

    pub fn relative(&self, absolute: &Path) -> String {
        let path = absolute.strip_prefix(&self.0).unwrap_or(absolute);
        path.to_string_lossy().replace('\\', "/")
    }

    /// The one spelling of a typed path, letter case aside. It does not look at the disk.
    pub fn tidy(&self, typed: &str) -> String {
        let mut tidy = PathBuf::new();
        for component in self.0.join(typed.replace('\\', "/")).components() {
            match component {
                Component::ParentDir => _ = tidy.pop(),
                other => tidy.push(other),
            }
        }
        self.relative(&tidy)
    }

    /// Refuses where the folder is marked read-only, which would not stop the superuser. Windows
    /// gives that mark to folders for other reasons.
    pub fn check_writable(&self) -> io::Result<()> {
        if cfg!(unix) && fs::metadata(&self.0)?.permissions().readonly() {
            return Err(io::Error::other("the project is read-only"));
        }
        Ok(())
    }

    pub fn read(&self, path: &str) -> Result<Vec<u8>> {
        let read = || {
            let absolute = self.absolute(path);
            // Opening a pipe would wait for ever.
            let metadata = fs::metadata(&absolute)?;
            if !metadata.is_file() {
                return Err(Error::invalid("this is a folder or a device, not a file"));
            }
            if metadata.len() > MAX_BYTES {
                let cause = format!("the file is past the limit of {} MB", MAX_BYTES >> 20);
                return Err(Error::invalid(cause));
            }
            let mut bytes = Vec::with_capacity(metadata.len() as usize);
            (File::open(absolute)?.take(MAX_BYTES)).read_to_end(&mut bytes)?;
            Ok(bytes)
        };
        read().map_err(|error| error.at(path))
    }

    /// Every file that could be an asset, in order. Hidden folders and build output are left out.
    pub fn walk(&self) -> Vec<Listed> {
        let walk = WalkDir::new(&self.0).follow_links(true).sort_by_file_name();
        let entries = walk.min_depth(1).into_iter().filter_entry(|entry| {
            let name = entry.file_name().to_string_lossy();
            let is_marked = |mark: &&str| entry.path().join(mark).exists();
            let is_build = entry.file_type().is_dir() && OUTPUT_MARKS.iter().any(is_marked);
            !(name.starts_with('.') || name == registry::FOLDER || is_build)
        });
        let files = entries.take(MAX_ENTRIES).flatten().filter_map(|entry| {
            let size = entry.metadata().ok().filter(fs::Metadata::is_file)?.len();
            let path = self.relative(entry.path());
            Some(Listed { path, size })
        });
        files.collect()
    }
}

/// What a file's content is recognised by: `SIZE-HASH`.
pub fn fingerprint(bytes: &[u8]) -> String {
    format!("{}-{:016x}", bytes.len(), xxh3_64(bytes))
}

pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

pub fn is_outside(path: &str) -> bool {
    Path::new(path).is_absolute()
}

/// The names in a folder, in order.
pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries
        .filter_map(|entry| entry.file_name().into_string().ok())
        .collect();
    names.sort();
    names
}
