//! What is imported: a project or a loose file, its asset folder, and the handles of its assets.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use keel::prelude::*;

use crate::dialect::File;
use crate::naming::{extension, stem};

const REGISTRY: &str = "AssetRegistry.yaml";
const MAX_FILES: usize = 1_000_000;

/// Paths that are text start at the asset folder.
#[derive(Default)]
pub struct Source {
    pub title: String,
    pub folder: PathBuf,
    /// Whether all of the folder is imported, and not only one file with what it names.
    pub whole: bool,
    /// The start scene, or the loose file.
    pub start: Option<String>,
    pub registry: BTreeMap<u64, String>,
    pub warnings: Vec<String>,
    listings: Listings,
}

impl Source {
    pub fn open(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let path = path
            .canonicalize()
            .map_err(|error| Error::from(error).at(&name))?;
        match &*extension(&path.to_string_lossy()) {
            _ if path.is_dir() => match &project_files(&path)[..] {
                [only] => Self::project(only),
                _ => Err(Error::invalid("this is a folder; name a .hrpj file").at(name)),
            },
            "hrpj" => Self::project(&path),
            "hrs" | "btree" => Self::loose(&path),
            _ => Err(Error::invalid("expected a .hrpj, .hrs or .btree file").at(name)),
        }
    }

    fn project(path: &Path) -> Result<Self> {
        let file = File::read(path)?;
        let project = file.top("Project", "project")?.get("Project");
        project.expect_map()?;
        let or = |key: &str, default: &str| -> Result<String> {
            let text = project.get(key).text()?.replace('\\', "/");
            Ok(if text.is_empty() {
                default.to_owned()
            } else {
                text
            })
        };
        let mut source = Self {
            title: or("Name", stem(&path.to_string_lossy()))?,
            whole: true,
            ..Self::default()
        };
        let (home, folder) = (path.with_file_name(""), or("AssetDirectory", "assets")?);
        let Some(found) = source.listings.find(&home, &folder) else {
            let cause = format!("there is no folder `{folder}` beside this file");
            return Err(project.get("AssetDirectory").fault(cause));
        };
        source.folder = home.join(found).canonicalize()?;
        let registry = or("AssetRegistryPath", REGISTRY)?;
        if !source.read_registry(&registry)? {
            source
                .warnings
                .push(format!("the asset registry {registry} is missing"));
        }
        let start = or("StartScene", "0")?;
        source.start = match start.parse::<u64>() {
            Ok(handle) => source.registry.get(&handle).cloned(),
            Err(_) => Some(start.clone()),
        };
        if source.start.is_none() && start != "0" {
            source.warnings.push(format!(
                "the start scene {start} is not in the asset registry"
            ));
        }
        Ok(source)
    }

    /// A file that still lies in a project's asset folder has that project's handles.
    fn loose(path: &Path) -> Result<Self> {
        let mut projects = path.ancestors().skip(1).flat_map(project_files);
        let around = projects.find_map(|file| {
            Self::project(&file)
                .ok()
                .filter(|project| path.starts_with(&project.folder))
        });
        let mut source = match around {
            Some(project) => project,
            None => Self::without_project(path)?,
        };
        let within = path
            .strip_prefix(&source.folder)?
            .to_string_lossy()
            .replace('\\', "/");
        source.title = stem(&within).to_owned();
        (source.whole, source.start, source.warnings) = (false, Some(within), Vec::new());
        Ok(source)
    }

    fn without_project(path: &Path) -> Result<Self> {
        let is_assets = |folder: &&Path| {
            let name = folder.file_name().unwrap_or_default();
            name.eq_ignore_ascii_case("assets") || folder.join(REGISTRY).is_file()
        };
        let folder = path.ancestors().skip(1).find(is_assets).or(path.parent());
        let mut source = Self {
            folder: folder.unwrap_or(path).to_owned(),
            ..Self::default()
        };
        source.read_registry(REGISTRY)?;
        Ok(source)
    }

    /// Says whether there is one.
    fn read_registry(&mut self, path: &str) -> Result<bool> {
        let Some(path) = self.listings.find(&self.folder, path) else {
            return Ok(false);
        };
        let file = File::read(&self.folder.join(path))?;
        for entry in file
            .top("AssetRegistry", "asset registry")?
            .get("AssetRegistry")
            .items()?
        {
            let (handle, path) = (entry.get("Handle").handle()?, entry.get("FilePath").text()?);
            if handle != 0 && !path.is_empty() {
                self.registry.insert(handle, path);
            }
        }
        Ok(true)
    }

    /// A file as the disk spells it, or else the place where it should have been. Nothing outside
    /// the asset folder is found.
    pub fn find(&mut self, typed: &str) -> Result<String, String> {
        let mut parts = Vec::new();
        for part in typed.split(['/', '\\']) {
            match part {
                ".." => _ = parts.pop(),
                _ if matches!(part, "" | ".") || part.ends_with(':') => {}
                _ => parts.push(part),
            }
        }
        // Older paths start above the asset folder.
        let above = parts
            .iter()
            .rposition(|part| part.eq_ignore_ascii_case("assets"));
        let inner = parts[above.map_or(0, |at| at + 1)..].join("/");
        let found = [&parts.join("/"), &inner].into_iter().find_map(|path| {
            let found = self.listings.find(&self.folder, path)?;
            self.folder.join(&found).is_file().then_some(found)
        });
        found.ok_or(inner)
    }

    /// Every file outside hidden and linked folders, the shallowest first.
    pub fn files(&self) -> Result<Vec<String>> {
        let (mut files, mut folders) = (Vec::new(), vec![String::new()]);
        while let Some(folder) = folders.pop() {
            let place = self.folder.join(&folder);
            let entries = fs::read_dir(&place);
            for entry in entries.map_err(|error| Error::from(error).at(place.display()))? {
                let entry = entry?;
                match entry.file_name().to_string_lossy() {
                    name if name.starts_with('.') => {}
                    name if entry.file_type()?.is_dir() => folders.push(format!("{folder}{name}/")),
                    name => files.push(format!("{folder}{name}")),
                }
            }
            if files.len() + folders.len() > MAX_FILES {
                let cause = "it is past the limit of a million files";
                return Err(Error::invalid(cause).at(self.folder.display()));
            }
        }
        files.sort_by_cached_key(|file| (file.matches('/').count(), file.clone()));
        Ok(files)
    }
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries
        .flat_map(|entry| entry.file_name().into_string())
        .collect();
    names.sort();
    names
}

fn project_files(folder: &Path) -> Vec<PathBuf> {
    let names = names_in(folder)
        .into_iter()
        .filter(|name| extension(name) == "hrpj");
    names.map(|name| folder.join(name)).collect()
}

/// The names in each folder that was looked into, by their lower case.
#[derive(Default)]
struct Listings(HashMap<PathBuf, HashMap<String, Vec<String>>>);

impl Listings {
    /// Follows a path as Windows would, whatever its letter case.
    fn find(&mut self, base: &Path, typed: &str) -> Option<String> {
        let (mut place, mut found) = (base.to_owned(), Vec::new());
        for part in typed.split('/').filter(|part| !part.is_empty()) {
            let listing = self.0.entry(place.clone()).or_insert_with(|| {
                let mut listing = HashMap::<_, Vec<_>>::new();
                for name in names_in(&place)
                    .into_iter()
                    .chain([".".into(), "..".into()])
                {
                    listing.entry(name.to_lowercase()).or_default().push(name);
                }
                listing
            });
            let alike = listing.get(&part.to_lowercase())?;
            let name = alike.iter().find(|name| *name == part).or(alike.first())?;
            place.push(name);
            found.push(name.clone());
        }
        Some(found.join("/"))
    }
}
