//! The files that modules are built from. There are few enough to look at several times a second.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The folders whose crates can be swapped into a running game.
const FOLDERS: [&str; 3] = ["examples", "modules", "sdk"];
const ENDINGS: [&str; 4] = [".rs", ".wgsl", ".c", ".h"];

/// When each source was last saved.
#[derive(PartialEq)]
pub struct Sources(BTreeMap<PathBuf, SystemTime>);

impl Sources {
    pub fn scan(root: &Path) -> Self {
        let mut sources = Self(BTreeMap::new());
        for folder in FOLDERS {
            sources.add(&root.join(folder));
        }
        sources
    }

    /// What can't be read is passed over: an editor may be replacing it just now.
    fn add(&mut self, folder: &Path) {
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            let (name, path) = (entry.file_name().display().to_string(), entry.path());
            if name.starts_with('.') || name == "target" {
                continue;
            }
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                self.add(&path);
            } else if (ENDINGS.iter().any(|end| name.ends_with(end)) || name == "Cargo.toml")
                && let Ok(saved) = path.metadata().and_then(|file| file.modified())
            {
                self.0.insert(path, saved);
            }
        }
    }
}
