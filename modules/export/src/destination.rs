//! Where an export goes. It is written beside that place, and takes it only when it is whole.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use keel::{Error, Result};

use crate::contents::{self, Contents};

/// The folder of a project that exports go to unless another is named.
const USUAL_FOLDER: &str = "export";
const CACHE_TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55\n";

pub struct Destination {
    pub path: PathBuf,
    /// A hidden folder beside it, which goes with this.
    pub scratch: PathBuf,
    lock: Option<File>,
}

/// The project's folder for exports, which git and Keel's own walks pass over.
pub fn usual_folder(project: &Path) -> Result<PathBuf> {
    let folder = project.join(USUAL_FOLDER);
    let make = || {
        fs::create_dir(&folder)?;
        fs::write(folder.join(".gitignore"), "*\n")?;
        fs::write(folder.join("CACHEDIR.TAG"), CACHE_TAG)
    };
    if !folder.exists() {
        let place = format!("cannot make {}, so name another output", folder.display());
        make().map_err(|error| Error::new(error).at(place))?;
    }
    Ok(folder)
}

impl Destination {
    pub fn claim(path: &Path, is_file: bool) -> Result<Self> {
        let claim = || {
            // Through a link, it is what lies behind that is replaced.
            let path = dunce::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            check(&path, is_file)?;
            let name = path
                .file_name()
                .ok_or_else(|| Error::invalid("this has no name"))?;
            let scratch = path.with_file_name(format!(".{}.keel-export", name.display()));
            fs::create_dir_all(&scratch)?;
            let lock = File::create(scratch.join("lock"))?;
            let busy = |_| Error::new("another export is writing there");
            lock.try_lock().map_err(busy)?;
            let lock = Some(lock);
            let destination = Self {
                path,
                scratch,
                lock,
            };
            destination.clear()?;
            Ok(destination)
        };
        claim()
            .map_err(|error: Error| error.at(format_args!("cannot export to {}", path.display())))
    }

    /// Removes what is unfinished. An export that was killed between its two moves gets its place back.
    fn clear(&self) -> Result<()> {
        if self.scratch.join("old").exists() && !self.path.exists() {
            fs::rename(self.scratch.join("old"), &self.path)?;
        }
        for entry in self.scratch.read_dir()? {
            match entry?.path() {
                path if path.ends_with("lock") => {}
                path if path.is_dir() => fs::remove_dir_all(path)?,
                path => fs::remove_file(path)?,
            }
        }
        Ok(())
    }

    pub fn replace_file(&self, new: &Path) -> Result<()> {
        check(&self.path, true)?;
        Ok(fs::rename(new, &self.path)?)
    }

    /// Gives the files that were in the folder without being exported, such as saved games. They stay.
    pub fn replace_folder(&self, new: &Path) -> Result<Vec<String>> {
        check(&self.path, false)?;
        if !self.path.exists() {
            fs::rename(new, &self.path)?;
            return Ok(Vec::new());
        }
        let listed = Contents::read(&self.path).unwrap_or_default().files;
        let listed = BTreeSet::from_iter(listed.iter().map(|it| &**it).chain([contents::FILE]));
        let mut others = contents::files_in(&self.path)?;
        others.retain(|path| !listed.contains(&**path) && !path.starts_with("data/.keel/"));
        for path in &others {
            let (from, to) = (self.path.join(path), new.join(path));
            if to.exists() {
                let cause = "the new export has such a file, and this one is not from the last; move it away";
                return Err(Error::invalid(cause).at(from.display()));
            }
            to.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::hard_link(&from, &to).or_else(|_| fs::copy(&from, &to).map(drop))?;
        }
        fs::rename(&self.path, self.scratch.join("old"))?;
        fs::rename(new, &self.path)?;
        Ok(others)
    }
}

impl Drop for Destination {
    fn drop(&mut self) {
        if self.clear().is_ok() {
            self.lock = None;
            _ = fs::remove_dir_all(&self.scratch);
        }
    }
}

/// Only an earlier export of the same kind, or an empty folder, may be replaced.
fn check(path: &Path, is_file: bool) -> Result<()> {
    let is_empty = || path.read_dir().is_ok_and(|mut it| it.next().is_none());
    let fault = match (is_file, path.is_dir()) {
        _ if path.symlink_metadata().is_err() => return Ok(()),
        (true, false) if contents::is_game(path) => return Ok(()),
        (false, true) if is_empty() || Contents::read(path).is_ok() => return Ok(()),
        (true, false) => "this file is not an exported game",
        (true, true) => "this is a folder, and the export is one file",
        (false, false) => "this is a file, and the export is a folder",
        (false, true) => "this folder holds files and is not an export",
    };
    Err(Error::invalid(format_args!("{fault}; name another output")))
}

/// Copies a file's content. The copy can be written to, whatever the original allows.
pub fn copy(source: &Path, target: &Path) -> Result<()> {
    let copy = || {
        target.parent().map_or(Ok(()), fs::create_dir_all)?;
        std::io::copy(&mut File::open(source)?, &mut File::create(target)?)
    };
    let place = || format!("cannot copy {}", source.display());
    copy().map(drop).map_err(|it| Error::new(it).at(place()))
}
