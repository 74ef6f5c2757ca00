//! The projects that this user has opened.

use std::env;
use std::path::{Path, PathBuf};

use keel::prelude::*;
use keel::yaml::{self, Document};

use crate::file_dialog::home;
use crate::history::write_whole;

const FORMAT: u32 = 1;
const MAX_PROJECTS: usize = 30;

#[derive(Data, Clone, Default)]
pub struct Recent {
    /// The latest first.
    pub projects: Vec<Opened>,
}

#[derive(Data, Clone, Default)]
pub struct Opened {
    pub folder: String,
    /// The editor that last had it. This is how the one that started it learns that its window is up.
    pub process: u32,
}

/// Where the editor keeps what belongs to no project.
pub fn user_folder() -> PathBuf {
    let named = ["XDG_STATE_HOME", "LOCALAPPDATA"]
        .into_iter()
        .filter_map(env::var_os)
        .find(|folder| !folder.is_empty());
    named
        .map_or_else(|| home().join(".local/state"), PathBuf::from)
        .join("keel")
}

impl Recent {
    /// A list that is missing or damaged is an empty one.
    pub fn read() -> Self {
        Document::read(&user_folder().join("projects.yaml"))
            .and_then(|file| file.parse_as(FORMAT))
            .unwrap_or_default()
    }

    pub fn remember(folder: &Path) -> Result<()> {
        let (folder, process) = (folder.display().to_string(), std::process::id());
        Self::replace(&folder.clone(), Some(Opened { folder, process }))
    }

    pub fn forget(folder: &str) -> Result<()> {
        Self::replace(folder, None)
    }

    fn replace(folder: &str, first: Option<Opened>) -> Result<()> {
        let others = Self::read()
            .projects
            .into_iter()
            .filter(|opened| opened.folder != folder);
        let projects: Vec<Opened> = first.into_iter().chain(others).take(MAX_PROJECTS).collect();
        let (file, text) = (
            user_folder().join("projects.yaml"),
            yaml::write(&crate::params! { format: FORMAT, projects: projects }),
        );
        write_whole(&file, text.as_bytes())
    }
}
