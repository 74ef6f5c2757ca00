//! A change to an add-on's folder that happens wholly or not at all.
//!
//! New files wait in a hidden folder inside it, and old ones go there. A journal of those moves is
//! written before the first and removed after the last, so that they can be undone after an error,
//! or by the next change if the process was killed. The folders themselves stay where they are,
//! since a running game watches them.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::PathBuf;

use keel::{Error, Result};

use crate::folder::Folder;
use crate::names;

const LOCK: &str = "lock";
const JOURNAL: &str = "journal";

pub struct Change<'a> {
    folder: &'a Folder,
    moves: Vec<Move>,
    _lock: File,
}

/// One file's way into the add-on's folder or out of it. In the workspace, it is named by the
/// move's position.
struct Move {
    inward: bool,
    path: String,
}

impl<'a> Change<'a> {
    /// Takes the folder, and undoes any change that was cut short.
    pub fn begin(folder: &'a Folder) -> Result<Self> {
        let workspace = folder.workspace();
        let lock = workspace.join(LOCK);
        if let Some(link) = [&folder.root, &workspace, &lock]
            .iter()
            .find(|path| path.is_symlink())
        {
            let cause = "this is a link, and Keel changes nothing that lies behind one";
            return Err(Error::invalid(cause).at(link.display()));
        }
        let lock = fs::create_dir_all(&workspace).and_then(|()| File::create(lock));
        let lock =
            lock.map_err(|error| Error::from(error).at(format_args!("cannot write in {folder}")))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Error::new(format_args!(
                "another `keel module` is changing {folder}"
            )));
        }
        let mut change = Self {
            folder,
            moves: Vec::new(),
            _lock: lock,
        };
        change.recover().map_err(|error| {
            error.at(format_args!(
                "cannot undo an interrupted change to {folder}"
            ))
        })?;
        Ok(change)
    }

    fn recover(&mut self) -> Result<()> {
        if self.journal().is_file() {
            for line in fs::read_to_string(self.journal())?.lines() {
                let (way, path) = line.split_once(' ').unwrap_or_default();
                names::check_path(path)?;
                let (inward, path) = (way == "in", path.to_owned());
                self.moves.push(Move { inward, path });
            }
            self.undo()?;
            self.moves.clear();
        }
        for entry in fs::read_dir(self.folder.workspace())? {
            let entry = entry?;
            if entry.file_name() != LOCK {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }

    pub fn take_out(&mut self, path: &str) {
        let (inward, path) = (false, path.to_owned());
        self.moves.push(Move { inward, path });
    }

    /// The file to fill. Whatever is at the path must have been taken out.
    pub fn put_in(&mut self, path: &str) -> Result<File> {
        let file = File::create_new(self.slot(self.moves.len()))?;
        let (inward, path) = (true, path.to_owned());
        self.moves.push(Move { inward, path });
        Ok(file)
    }

    pub fn commit(self) -> Result<()> {
        let line = |Move { inward, path }: &Move| {
            format!("{} {path}\n", if *inward { "in" } else { "out" })
        };
        let draft = self.slot(self.moves.len());
        fs::write(&draft, String::from_iter(self.moves.iter().map(line)))?;
        fs::rename(draft, self.journal())?;
        let mut moves = self.moves.iter().enumerate();
        let Err(error) = moves.try_for_each(|(position, step)| self.shift(position, step.inward))
        else {
            return Ok(fs::remove_file(self.journal())?);
        };
        Err(Error::new(match self.undo() {
            Ok(()) => format!("{error}; nothing was changed"),
            Err(also) => {
                format!("{error}; the next install or removal will undo the rest ({also})")
            }
        }))
    }

    /// Each move's slot tells whether it was made, so this too can be cut short and run again.
    fn undo(&self) -> Result<()> {
        for (position, step) in self.moves.iter().enumerate().rev() {
            let made = self.slot(position).exists() != step.inward;
            if made && (!step.inward || self.folder.root.join(&step.path).is_file()) {
                self.shift(position, !step.inward)?;
            }
        }
        Ok(fs::remove_file(self.journal())?)
    }

    fn shift(&self, position: usize, inward: bool) -> Result<()> {
        let (root, path) = (&self.folder.root, &self.moves[position].path);
        let (file, slot) = (root.join(path), self.slot(position));
        let shift = || {
            if self.folder.is_behind_link(path) || inward && file.symlink_metadata().is_ok() {
                return Err(io::Error::other("something of yours is in the way"));
            }
            if inward {
                fs::create_dir_all(file.parent().unwrap_or(root))?;
                return fs::rename(&slot, &file);
            }
            fs::rename(&file, &slot)?;
            let around = self.moves.iter().skip(position.saturating_sub(1)).take(3);
            if around.filter(|other| other.path == *path).count() == 1 {
                // No other file takes its place, so its folders go if they are empty now.
                _ = names::folders_of(path)
                    .rev()
                    .try_for_each(|folder| fs::remove_dir(root.join(folder)));
            }
            Ok(())
        };
        shift().map_err(|error| Error::from(error).at(format_args!("{}/{path}", self.folder)))
    }

    fn slot(&self, position: usize) -> PathBuf {
        self.folder.workspace().join(position.to_string())
    }

    fn journal(&self) -> PathBuf {
        self.folder.workspace().join(JOURNAL)
    }
}

impl Drop for Change<'_> {
    fn drop(&mut self) {
        if !self.journal().exists() {
            _ = fs::remove_dir_all(self.folder.workspace());
            _ = fs::remove_dir(&self.folder.root);
        }
    }
}
