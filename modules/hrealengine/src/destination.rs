//! The new project. Nothing of it is written until all of it is known.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use keel::prelude::*;
use keel::yaml;

enum Content {
    Bytes(Vec<u8>),
    CopyOf(PathBuf),
}

pub struct Destination {
    folder: PathBuf,
    files: BTreeMap<String, Content>,
}

impl Destination {
    /// `source` is a folder that must stay as it is.
    pub fn new(folder: PathBuf, source: Option<&Path>) -> Result<Self> {
        let nearest = folder
            .ancestors()
            .find_map(|folder| folder.canonicalize().ok());
        if nearest
            .zip(source)
            .is_some_and(|(nearest, source)| nearest.starts_with(source))
        {
            let cause = "this is among the assets that are imported; choose a folder outside them";
            return Err(Error::invalid(cause).at(folder.display()));
        }
        let files = BTreeMap::new();
        let destination = Self { folder, files };
        destination.check_vacant()?;
        Ok(destination)
    }

    fn check_vacant(&self) -> Result<()> {
        let empty = fs::read_dir(&self.folder).is_ok_and(|mut entries| entries.next().is_none());
        if !empty && self.folder.symlink_metadata().is_ok() {
            let cause = "this exists already, and is never overwritten; choose a new folder";
            return Err(Error::invalid(cause).at(self.folder.display()));
        }
        Ok(())
    }

    pub fn add(&mut self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.files
            .insert(path.to_owned(), Content::Bytes(bytes.into()));
    }

    pub fn add_yaml(&mut self, path: &str, value: &Value) {
        self.add(path, format!("format: 1\n{}", yaml::write(value)));
    }

    pub fn add_copy(&mut self, path: &str, original: PathBuf) {
        self.files
            .insert(path.to_owned(), Content::CopyOf(original));
    }

    /// A failure leaves no half of a project in the way of the next try.
    pub fn write(&self) -> Result<()> {
        self.check_vacant()?;
        let made = !self.folder.exists();
        let written = self.files.iter().try_for_each(|(name, content)| {
            let path = self.folder.join(name);
            write_new(&path, content).map_err(|error| error.at(path.display()))
        });
        if written.is_err() {
            for path in self.files.keys().map(|name| self.folder.join(name)) {
                _ = fs::remove_file(&path);
                let ours = |folder: &&Path| made || *folder != self.folder;
                let within = path
                    .ancestors()
                    .take_while(|folder| folder.starts_with(&self.folder));
                within
                    .filter(ours)
                    .for_each(|folder| _ = fs::remove_dir(folder));
            }
        }
        written
    }
}

fn write_new(path: &Path, content: &Content) -> Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = fs::File::create_new(path)?;
    // Unlike `fs::copy`, this doesn't pass on that the source is read-only.
    match content {
        Content::Bytes(bytes) => std::io::copy(&mut &bytes[..], &mut file)?,
        Content::CopyOf(original) => {
            let opened = fs::File::open(original);
            let mut opened = opened.map_err(|error| Error::from(error).at(original.display()))?;
            std::io::copy(&mut opened, &mut file)?
        }
    };
    Ok(())
}
