//! An add-on's folder in a project: `addons/NAME`. Only the files that its manifest lists, with
//! the content that it lists, are the add-on's. All else in it is the user's.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use keel::yaml::Document;
use keel::{Error, Result, unknown_name};

use crate::manifest::{self, Manifest};
use crate::names::{self, shown};

const ADDONS: &str = "addons";

pub struct Folder {
    pub name: String,
    pub root: PathBuf,
}

/// What is at a path.
#[derive(PartialEq)]
pub enum Found {
    Nothing,
    /// With its checksum.
    File(String),
    Folder,
    /// A link or a device, there or on the way there.
    Link,
}

impl Folder {
    pub fn new(project: &Path, name: &str) -> Self {
        Self {
            name: name.to_owned(),
            root: project.join(ADDONS).join(name),
        }
    }

    /// Every folder of the project that holds an add-on or part of one, by name.
    pub fn all(project: &Path) -> Vec<Self> {
        let entries = fs::read_dir(project.join(ADDONS))
            .into_iter()
            .flatten()
            .flatten();
        let mut names: Vec<String> = entries
            .flat_map(|entry| entry.file_name().into_string())
            .collect();
        names.sort();
        let folders = names.iter().map(|name| Self::new(project, name));
        folders
            .filter(|folder| folder.root.join(manifest::FILE).exists() || folder.is_changing())
            .collect()
    }

    /// An installed add-on, by its name or its folder as the user types it.
    pub fn find(project: &Path, typed: &str) -> Result<Self> {
        let typed = typed.trim().replace('\\', "/").to_lowercase();
        let name = typed
            .trim_start_matches("./")
            .trim_start_matches("addons/")
            .trim_end_matches('/');
        let mut all = Self::all(project);
        match all.iter().position(|folder| folder.name == name) {
            Some(position) => Ok(all.swap_remove(position)),
            None if all.is_empty() => Err(Error::invalid(format_args!(
                "unknown add-on {}; {} has none",
                shown(name),
                project.display()
            ))),
            None => Err(Error::invalid(unknown_name(
                "add-on",
                name,
                all.iter().map(|folder| &*folder.name),
            ))),
        }
    }

    /// Where a [change](crate::change) keeps its files.
    pub fn workspace(&self) -> PathBuf {
        self.root.join(".change")
    }

    /// Whether a change is underway, or was cut short.
    pub fn is_changing(&self) -> bool {
        self.workspace().exists()
    }

    pub fn manifest(&self) -> Result<Option<Manifest>> {
        let file = self.root.join(manifest::FILE);
        if !file.is_file() {
            return Ok(None);
        }
        let name = format!("{self}/{}", manifest::FILE);
        let manifest = Manifest::parse(&Document {
            name,
            ..Document::read(&file)?
        })?;
        if manifest.name != self.name {
            let name = &manifest.name;
            return Err(Error::invalid(format_args!(
                "{self} holds the add-on `{name}`, which is only found in {ADDONS}/{name}"
            )));
        }
        Ok(Some(manifest))
    }

    pub fn look(&self, path: &str) -> Result<Found> {
        let file = self.root.join(path);
        Ok(match file.symlink_metadata() {
            _ if self.is_behind_link(path) => Found::Link,
            Err(_) => Found::Nothing,
            Ok(metadata) if metadata.is_dir() => Found::Folder,
            Ok(metadata) if !metadata.is_file() => Found::Link,
            Ok(_) => {
                let checksum = File::open(&file).and_then(manifest::checksum);
                Found::File(checksum.map_err(|error| Error::from(error).at(file.display()))?)
            }
        })
    }

    pub fn is_behind_link(&self, path: &str) -> bool {
        names::folders_of(path).any(|folder| self.root.join(folder).is_symlink())
    }

    /// The paths of all that is in it now.
    pub fn files(&self) -> Vec<String> {
        let walk = walkdir::WalkDir::new(&self.root).sort_by_file_name();
        let files = walk
            .into_iter()
            .flatten()
            .filter(|entry| !entry.file_type().is_dir());
        let paths = files.filter_map(|file| {
            Some(
                file.path()
                    .strip_prefix(&self.root)
                    .ok()?
                    .display()
                    .to_string(),
            )
        });
        paths.map(|path| path.replace('\\', "/")).collect()
    }
}

impl std::fmt::Display for Folder {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{ADDONS}/{}", self.name)
    }
}
