//! Where `keel module install` puts a module: `addons/NAME/OS-ARCH/` in the project.

use std::env::consts::{ARCH, OS};
use std::fmt;
use std::path::{Path, PathBuf};

/// The folder of an add-on, which need not be there.
pub struct Addon(PathBuf);

impl Addon {
    pub fn new(project: &Path, name: &str) -> Self {
        Self(project.join("addons").join(name))
    }

    /// The folder of this platform's library.
    pub fn libraries(&self) -> PathBuf {
        self.0.join(format!("{OS}-{ARCH}"))
    }

    pub fn is_installed(&self) -> bool {
        self.0.join("addon.yaml").is_file()
    }

    pub fn holds(&self, library: &Path) -> bool {
        library == super::resolve(&self.libraries(), &file_name(library))
    }

    /// Why an add-on that is installed cannot run.
    pub fn lack(&self) -> String {
        format!("{self} has no library for {OS}-{ARCH}; install a version that has one")
    }

    /// The names of the project's add-ons.
    pub fn neighbours(&self) -> impl Iterator<Item = String> {
        let entries = self.0.parent().into_iter().flat_map(std::fs::read_dir);
        let addons = entries.flatten().flatten().map(|entry| Self(entry.path()));
        addons.filter(Self::is_installed).map(|a| file_name(&a.0))
    }
}

impl fmt::Display for Addon {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "the add-on in addons/{}", file_name(&self.0))
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}
