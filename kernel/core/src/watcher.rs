//! Watches folders, since linkers and editors replace a file rather than rewrite it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crossbeam_channel::Sender;
use keel_abi::Result;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::kernel::Post;

/// A file is reported once it has been left alone this long.
const QUIET: Duration = Duration::from_millis(100);
/// The most folders watched for modules. A project opened in a home folder could have millions.
const MAX_FOLDERS: usize = 8192;

pub struct Watcher {
    /// None where the system refused, or nothing is to be watched.
    system: Option<RecommendedWatcher>,
    /// Each folder, and whether it is part of a tree that a module asked for.
    folders: BTreeMap<PathBuf, bool>,
    /// The kernel's folders that don't exist now, as after `cargo clean`.
    missing: BTreeSet<PathBuf>,
    missing_checked: Instant,
    touched: BTreeMap<PathBuf, Instant>,
}

impl Watcher {
    pub fn new(posts: Sender<Post>, enabled: bool) -> Self {
        let forward = move |event: notify::Result<Event>| {
            for event in event.into_iter().filter(|event| !event.kind.is_access()) {
                (event.paths.into_iter()).for_each(|path| _ = posts.send(Post::File(path)));
            }
        };
        let system = enabled.then(|| notify::recommended_watcher(forward));
        let unwatched = |error| tracing::warn!("files are not watched for changes: {error}");
        Self {
            system: system.and_then(|system| system.map_err(unwatched).ok()),
            folders: BTreeMap::new(),
            missing: BTreeSet::new(),
            missing_checked: Instant::now(),
            touched: BTreeMap::new(),
        }
    }

    /// Watches one folder for the kernel, from whenever it exists, and gives its one name. The
    /// system would report a folder that is watched under two names by only one of them.
    pub fn watch_folder(&mut self, folder: &Path) -> Option<PathBuf> {
        let found = dunce::canonicalize(folder).ok();
        let watched = found.filter(|found| self.add(found, false));
        if watched.is_none() {
            self.missing.insert(folder.to_owned());
        }
        watched
    }

    /// Watches a tree for a module, less its hidden folders and build output.
    pub fn watch_tree(&mut self, root: &Path) -> Result<()> {
        self.walk(&dunce::canonicalize(root)?, false);
        Ok(())
    }

    fn walk(&mut self, root: &Path, report_files: bool) {
        let mut queue = std::collections::VecDeque::from([root.to_owned()]);
        while let Some(folder) = queue.pop_front() {
            if self.folders.get(&folder) == Some(&true) || !self.add(&folder, true) {
                continue;
            }
            if self.folders.len() > MAX_FOLDERS {
                let root = root.display();
                return tracing::warn!("only {MAX_FOLDERS} of the folders in {root} are watched");
            }
            for entry in std::fs::read_dir(&folder).into_iter().flatten().flatten() {
                match entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    true if is_source_folder(&entry.path()) => queue.push_back(entry.path()),
                    false if report_files => self.touch(entry.path()),
                    _ => {}
                }
            }
        }
    }

    fn add(&mut self, folder: &Path, tree: bool) -> bool {
        let mode = RecursiveMode::NonRecursive;
        let added = self.folders.contains_key(folder)
            || (self.system.as_mut()).is_some_and(|system| system.watch(folder, mode).is_ok());
        if added {
            *self.folders.entry(folder.to_owned()).or_default() |= tree;
        }
        added
    }

    pub fn touch(&mut self, path: PathBuf) {
        self.touched.insert(path, Instant::now());
    }

    /// The paths that have changed and gone quiet, each with whether a module asked for it.
    pub fn settled(&mut self) -> Vec<(PathBuf, bool)> {
        if self.missing_checked.elapsed() > 5 * QUIET {
            self.missing_checked = Instant::now();
            for folder in std::mem::take(&mut self.missing) {
                let entries = self.watch_folder(&folder).map(std::fs::read_dir);
                let entries = entries.into_iter().flatten().flatten().flatten();
                entries.for_each(|entry| self.touch(entry.path()));
            }
        }
        let quiet = self.touched.extract_if(.., |_, at| at.elapsed() >= QUIET);
        let quiet: Vec<PathBuf> = quiet.map(|(path, _)| path).collect();
        let followed = quiet.into_iter().map(|path| {
            let in_tree = path.parent().and_then(|p| self.folders.get(p)) == Some(&true);
            self.follow(&path, in_tree);
            (path, in_tree)
        });
        followed.collect()
    }

    /// Keeps up with a folder that was made, removed or replaced.
    fn follow(&mut self, path: &Path, in_tree: bool) {
        let within = |folder: &PathBuf, _: &mut bool| folder.starts_with(path);
        let known = self.folders.contains_key(path);
        let stale = known.then(|| self.folders.extract_if(path.to_owned().., within).collect());
        let stale: Vec<(PathBuf, bool)> = stale.unwrap_or_default();
        for (folder, tree) in stale {
            match tree {
                true if folder == path => self.walk(path, true),
                true => {}
                false => _ = self.missing.insert(folder),
            }
        }
        if in_tree && path.is_dir() && is_source_folder(path) {
            self.walk(path, true);
        }
    }
}

/// Cargo and most other tools mark their output with `CACHEDIR.TAG`.
fn is_source_folder(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    !name.starts_with('.') && !folder.join("CACHEDIR.TAG").exists()
}
