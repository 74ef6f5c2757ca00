//! A folder as one file, which is written beside it.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

pub fn tar_gz(folder: &Path) -> Result<PathBuf> {
    let path = folder.with_added_extension("tar.gz");
    let mut tar = tar::Builder::new(GzEncoder::new(File::create(&path)?, Compression::default()));
    // No owner of this machine's goes along.
    tar.mode(tar::HeaderMode::Deterministic);
    tar.append_dir_all(folder.file_name().unwrap_or_default(), folder)?;
    tar.into_inner()?.finish()?;
    Ok(path)
}

pub fn zip(folder: &Path) -> Result<PathBuf> {
    let path = folder.with_added_extension("zip");
    let mut zip = ZipWriter::new(File::create(&path)?);
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let file = entry?.into_path();
        if file.is_file() {
            let name = file.strip_prefix(folder.parent().unwrap_or(folder))?;
            zip.start_file_from_path(name, SimpleFileOptions::default())?;
            io::copy(&mut File::open(&file)?, &mut zip)?;
        }
    }
    zip.finish()?;
    Ok(path)
}

/// Unpacks either kind into a new folder, and returns the folder that it held.
pub fn unpack(archive: &Path, into: &Path) -> Result<PathBuf> {
    let file = File::open(archive)?;
    match archive.extension().is_some_and(|kind| kind == "zip") {
        true => ZipArchive::new(file)?.extract(into)?,
        false => tar::Archive::new(GzDecoder::new(file)).unpack(into)?,
    }
    let held = into.read_dir()?.next().context("the archive is empty")?;
    Ok(held?.path())
}
