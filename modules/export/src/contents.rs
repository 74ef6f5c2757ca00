//! The list of what an export holds. It marks a folder as an export, and an executable as a game.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use keel::prelude::*;
use keel::yaml::{self, Document};
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::project::spelt;

pub const FILE: &str = "keel-export.yaml";
const FORMAT: u32 = 1;
/// The comment of the zip archive that follows a game's executable, and so the file's last bytes.
const MARK: &str = "keel game, format: 1";

#[derive(Data, Clone, Default)]
pub struct Contents {
    #[keel(required)]
    name: String,
    /// A hash of the files, by which a player's copy of them is known to be current.
    edition: String,
    #[keel(required)]
    pub files: Vec<String>,
}

impl Contents {
    pub fn of(folder: &Path, name: &str) -> Result<Self> {
        let (files, mut hash) = (files_in(folder)?, Xxh3::new());
        let mut buffer = vec![0; 1 << 16];
        for path in &files {
            hash.update(&path.to_bytes());
            let mut file = File::open(folder.join(path))?;
            while let length @ 1.. = file.read(&mut buffer)? {
                hash.update(&buffer[..length]);
            }
        }
        Ok(Self {
            name: name.to_owned(),
            edition: format!("x{:016x}", hash.digest()),
            files,
        })
    }

    pub fn read(folder: &Path) -> Result<Self> {
        Document::read(&folder.join(FILE))?.parse_as(FORMAT)
    }

    pub fn text(&self) -> String {
        let mut entries = vec![("format".to_owned(), FORMAT.to_value())];
        entries.extend_from_slice(self.to_value().entries());
        yaml::write(&Value::Map(entries))
    }

    /// Makes an engine's executable into this game's. With a `folder`, the files go in too.
    pub fn append_to(&self, executable: &Path, folder: Option<&Path>) -> Result<()> {
        let mut file = File::options().write(true).open(executable)?;
        file.seek(SeekFrom::End(0))?;
        let mut archive = ZipWriter::new(io::BufWriter::new(file));
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
        archive.set_comment(MARK);
        archive.start_file(FILE, options)?;
        archive.write_all(self.text().as_bytes())?;
        for path in &self.files {
            let Some(folder) = folder else { break };
            let mut file = File::open(folder.join(path))?;
            let is_large = file.metadata()?.len() >= 1 << 31;
            archive.start_file(path, options.large_file(is_large))?;
            io::copy(&mut file, &mut archive)?;
        }
        Ok(archive.finish()?.flush()?)
    }
}

/// Whether a file is a game's executable.
pub fn is_game(path: &Path) -> bool {
    let mut end = [0; MARK.len()];
    let read = File::open(path).and_then(|mut file| {
        file.seek(SeekFrom::End(-(MARK.len() as i64)))?;
        file.read_exact(&mut end)
    });
    read.is_ok() && end == MARK.as_bytes()
}

/// Every file and link under a folder, in order.
pub fn files_in(folder: &Path) -> Result<Vec<String>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).min_depth(1).sort_by_file_name() {
        let entry = entry?;
        if !entry.file_type().is_dir() {
            files.push(spelt(entry.path().strip_prefix(folder)?));
        }
    }
    Ok(files)
}
