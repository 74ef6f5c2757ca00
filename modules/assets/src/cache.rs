//! What `.keel/assets` keeps between runs. Any of it may be missing, damaged or impossible to
//! write, which only costs time.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use keel::Data;
use keel::standard::assets::Imported;
use tempfile::NamedTempFile;
use walkdir::WalkDir;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::folder::Folder;

/// Past this, the oldest content goes at the next launch.
const MAX_BYTES: u64 = 4 << 30;

#[derive(Clone)]
pub struct Cache {
    project: Folder,
    root: PathBuf,
}

/// A type that the cache has a folder for.
pub trait Cached: Data {
    const SHELF: &'static str;
}

impl Cached for Imported {
    const SHELF: &'static str = "content";
}

impl Cache {
    pub fn of(folder: &Folder) -> Self {
        let (project, root) = (folder.clone(), folder.absolute(".keel/assets"));
        Self { project, root }
    }

    pub fn get<T: Cached>(&self, key: u64) -> Option<T> {
        let bytes = fs::read(self.file::<T>(key)).ok()?;
        let (packed, sum) = bytes.split_last_chunk()?;
        (checksum::<T>(packed) == *sum).then(|| T::from_bytes(packed).ok())?
    }

    pub fn has<T: Cached>(&self, key: u64) -> bool {
        self.file::<T>(key).is_file()
    }

    pub fn put<T: Cached>(&self, key: u64, value: &T) {
        if let Err(error) = self.write::<T>(key, &value.to_bytes()) {
            keel::debug!("{} cannot be written: {error}", self.root.display());
        }
    }

    /// Others see a whole file or none. It is not synced: the checksum finds what a crash leaves.
    fn write<T: Cached>(&self, key: u64, packed: &[u8]) -> io::Result<()> {
        self.project.check_writable()?;
        let shelf = self.root.join(T::SHELF);
        if !shelf.is_dir() {
            fs::create_dir_all(&shelf)?;
            fs::write(self.root.join(".gitignore"), "*\n")?;
        }
        let mut draft = NamedTempFile::new_in(shelf)?;
        draft.write_all(packed)?;
        draft.write_all(&checksum::<T>(packed))?;
        draft.persist(self.file::<T>(key))?;
        Ok(())
    }

    /// Removes the oldest content until the rest is within the limit.
    pub fn prune(&self) {
        let entries = WalkDir::new(self.root.join(Imported::SHELF)).min_depth(1);
        let files = entries.into_iter().flatten().filter_map(|entry| {
            let metadata = entry.metadata().ok()?;
            Some((metadata.modified().ok()?, metadata.len(), entry.into_path()))
        });
        let mut files: Vec<_> = files.collect();
        files.sort();
        let mut total = 0;
        for (_, size, file) in files.into_iter().rev() {
            total += size;
            if total > MAX_BYTES {
                _ = fs::remove_file(file);
            }
        }
    }

    fn file<T: Cached>(&self, key: u64) -> PathBuf {
        self.root.join(T::SHELF).join(format!("{key:016x}"))
    }
}

/// It covers the schema too, so that a build with other fields ignores the file.
fn checksum<T: Data>(packed: &[u8]) -> [u8; 8] {
    let schema = xxh3_64(&T::ty().to_bytes());
    xxh3_64_with_seed(packed, schema).to_le_bytes()
}
