//! Making and opening projects, by running `keel`.
//!
//! A process keeps one project for life. So another editor is started, and this one ends once that has
//! its window. If it fails instead, this one is still there to say why.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command as Program, Stdio};

use keel::prelude::*;

use super::FILE;
use super::recent::{Recent, user_folder};

/// How many of a log's last lines explain a failure.
const LAST_LINES: usize = 6;

pub struct Launch {
    pub folder: PathBuf,
    /// Whether it runs `keel new`, and not yet the editor.
    pub is_making: bool,
    child: Child,
    log: PathBuf,
}

pub enum Progress {
    Running,
    Made,
    Opened,
}

impl Launch {
    /// `flags` are those of `keel new`.
    pub fn make(folder: &Path, flags: &[&str]) -> Result<Self> {
        let words = ["new"].iter().chain(flags).map(OsStr::new);
        Self::start(
            folder,
            true,
            &Vec::from_iter(words.chain([folder.as_os_str()])),
        )
    }

    pub fn open(folder: &Path) -> Result<Self> {
        let folder = if folder.ends_with(FILE) {
            folder.parent().unwrap_or(folder)
        } else {
            folder
        };
        if !folder.join(FILE).is_file() {
            return Err(
                Error::invalid(format_args!("this is no project: it has no {FILE}"))
                    .at(folder.display()),
            );
        }
        Self::start(
            folder,
            false,
            &[
                "run".as_ref(),
                "editor".as_ref(),
                "--project".as_ref(),
                folder.as_os_str(),
            ],
        )
    }

    fn start(folder: &Path, is_making: bool, words: &[&OsStr]) -> Result<Self> {
        let logs = user_folder().join("logs");
        let log = logs.join(format!(
            "{}.log",
            folder.file_name().unwrap_or_default().display()
        ));
        let output = fs::create_dir_all(&logs)
            .and_then(|()| File::create(&log))
            .map_err(|error| Error::new(error).at(log.display()))?;
        let mut program = Program::new(std::env::current_exe()?);
        let started = program
            .args(words)
            .stdin(Stdio::null())
            .stdout(output.try_clone()?)
            .stderr(output)
            .spawn();
        let child = started.map_err(|error| Error::new(error).at("cannot start keel"))?;
        Ok(Self {
            folder: folder.to_owned(),
            is_making,
            child,
            log,
        })
    }

    pub fn progress(&mut self) -> Result<Progress> {
        match self.child.try_wait()? {
            None if Recent::read()
                .projects
                .iter()
                .any(|opened| opened.process == self.child.id()) =>
            {
                Ok(Progress::Opened)
            }
            None => Ok(Progress::Running),
            Some(status) if status.success() && self.is_making => Ok(Progress::Made),
            Some(status) => {
                let log = String::from_utf8_lossy(&fs::read(&self.log)?).into_owned();
                let lines: Vec<&str> = log.lines().collect();
                let last = lines[lines.len().saturating_sub(LAST_LINES)..].join("\n");
                Err(Error::new(if last.is_empty() {
                    format!("keel ended ({status})")
                } else {
                    last
                }))
            }
        }
    }

    pub fn cancel(mut self) {
        // It may have ended by itself.
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
