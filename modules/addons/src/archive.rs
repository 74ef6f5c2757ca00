//! A `.keeladdon` file: a zip archive of the manifest and the files that it lists.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use keel::yaml::Document;
use keel::{Error, Result};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipArchive, ZipWriter};

use crate::manifest::{self, Manifest};
use crate::names::{self, shown};

pub const EXTENSION: &str = "keeladdon";
pub const MAX_FILES: usize = 20_000;
const MAX_FILE_BYTES: u64 = 512 << 20;
const MAX_MANIFEST_BYTES: u64 = 8 << 20;
const MAX_TOTAL_BYTES: u64 = 2 << 30;
/// The bits of a Unix mode that give the kind of file, and their value for a plain one.
const KIND: u32 = 0o170_000;
const PLAIN: u32 = 0o100_000;

pub struct Archive {
    zip: ZipArchive<BufReader<File>>,
    /// Each file's position in the zip.
    positions: BTreeMap<String, usize>,
    pub manifest: Manifest,
    /// The manifest as it was packed.
    pub manifest_text: String,
}

impl Archive {
    /// Checks the names, the sizes and the manifest. [`Self::copy`] checks a file's content.
    pub fn open(path: &Path) -> Result<Self> {
        if !path.is_file() {
            return Err(Error::invalid(match path.is_dir() {
                true => "this is a folder; `keel module pack` makes an add-on of it",
                false => "there is no such file",
            }));
        }
        let mut zip = ZipArchive::new(BufReader::new(File::open(path)?)).map_err(|error| {
            Error::invalid(format_args!(
                "this is not an add-on, or not all of one ({error})"
            ))
        })?;
        let mut positions = list(&mut zip)?;
        let position = positions.remove(manifest::FILE).ok_or_else(|| {
            Error::invalid(format_args!(
                "this archive is not an add-on: it has no {} at its top",
                manifest::FILE
            ))
        })?;
        let mut text = String::new();
        let read = entry(&mut zip, position).and_then(|mut entry| entry.read_to_string(&mut text));
        read.map_err(|error| Error::invalid(error).at(manifest::FILE))?;
        let name = manifest::FILE.to_owned();
        let document = Document { name, text };
        let manifest = Manifest::parse(&document)?;
        if let Some(path) = positions
            .keys()
            .find(|path| !manifest.files.contains_key(*path))
        {
            return Err(Error::invalid(format_args!(
                "{} has no checksum in the manifest",
                shown(path)
            )));
        }
        if let Some(path) = manifest
            .files
            .keys()
            .find(|path| !positions.contains_key(*path))
        {
            return Err(Error::invalid(format_args!(
                "the manifest lists {}, which is missing",
                shown(path)
            )));
        }
        Ok(Self {
            zip,
            positions,
            manifest,
            manifest_text: document.text,
        })
    }

    /// Unpacks a file that the manifest lists.
    pub fn copy(&mut self, path: &str, sink: impl Write) -> Result<()> {
        let copied = entry(&mut self.zip, self.positions[path])
            .and_then(|entry| manifest::copy(entry, sink));
        let cause = match copied {
            Ok(checksum) if checksum == self.manifest.files[path] => return Ok(()),
            Ok(_) => "the file was changed after it was packed".to_owned(),
            Err(error) if is_damage(&error) => format!("the archive is damaged ({error})"),
            Err(error) => return Err(Error::from(error).at(path)),
        };
        Err(Error::invalid(format_args!(
            "wrong checksum for {}: {cause}; get the add-on again",
            shown(path)
        )))
    }

    /// Checks every file's checksum.
    pub fn verify(&mut self) -> Result<()> {
        let paths: Vec<String> = self.positions.keys().cloned().collect();
        paths
            .iter()
            .try_for_each(|path| self.copy(path, io::sink()))
    }
}

fn is_damage(error: &io::Error) -> bool {
    use io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
    matches!(error.kind(), InvalidData | InvalidInput | UnexpectedEof)
}

/// Reads no more than the size that was checked, and a byte to reach the end.
fn entry(zip: &mut ZipArchive<BufReader<File>>, position: usize) -> io::Result<impl Read> {
    let entry = zip.by_index(position)?;
    let size = entry.size();
    Ok(entry.take(size + 1))
}

/// The files, by path. Folders are passed over, since other tools write entries for them.
fn list(zip: &mut ZipArchive<BufReader<File>>) -> Result<BTreeMap<String, usize>> {
    let (mut positions, mut tally) = (BTreeMap::new(), Tally::default());
    for position in 0..zip.len() {
        let entry = zip
            .by_index_raw(position)
            .map_err(|error| Error::invalid(format_args!("the archive is damaged ({error})")))?;
        let (path, folder) = (entry.name(), entry.name().strip_suffix('/'));
        names::check_path(folder.unwrap_or(path))?;
        tally.add(path, entry.size())?;
        if folder.is_some() {
            continue;
        }
        if entry
            .unix_mode()
            .is_some_and(|mode| ![0, PLAIN].contains(&(mode & KIND)))
        {
            return Err(Error::invalid(format_args!(
                "{} is a link or a device, and not a file",
                shown(path)
            )));
        }
        positions.insert(path.to_owned(), position);
    }
    names::check_files(positions.keys().map(String::as_str))?;
    Ok(positions)
}

/// Holds an add-on to the limits, as it is packed and as it is read.
#[derive(Default)]
pub struct Tally {
    files: usize,
    bytes: u64,
}

impl Tally {
    pub fn add(&mut self, path: &str, size: u64) -> Result<()> {
        let limit = match path {
            manifest::FILE => MAX_MANIFEST_BYTES,
            _ => MAX_FILE_BYTES,
        };
        self.files += usize::from(path != manifest::FILE);
        self.bytes = self.bytes.saturating_add(size);
        Err(Error::invalid(if size > limit {
            format!("{} is past the limit of {} MB", shown(path), limit >> 20)
        } else if self.files > MAX_FILES {
            format!("the add-on is past the limit of {MAX_FILES} files")
        } else if self.bytes > MAX_TOTAL_BYTES {
            format!(
                "the add-on is past the limit of {} GB unpacked",
                MAX_TOTAL_BYTES >> 30
            )
        } else {
            return Ok(());
        }))
    }
}

/// Writes an archive in one move. Nothing in it tells when, where or by whom.
pub fn write(path: &Path, manifest: &Manifest, sources: &BTreeMap<String, PathBuf>) -> Result<()> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::default())
        .unix_permissions(0o644);
    keel::replace_file(path, |file| {
        let mut zip = ZipWriter::new_stream(BufWriter::new(file));
        zip.start_file(manifest::FILE, options)?;
        zip.write_all(manifest.text()?.as_bytes())?;
        for (name, source) in sources {
            zip.start_file(name, options)?;
            if manifest::copy(File::open(source)?, &mut zip)? != manifest.files[name] {
                let source = source.display();
                return Err(Error::new(format_args!("{source} changed meanwhile")));
            }
        }
        Ok(zip.finish()?.flush()?)
    })
}
