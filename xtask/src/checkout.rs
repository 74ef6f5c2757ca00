//! Where the sources are, and where cargo puts what it builds from them.

use std::env::{self, consts};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::process;

pub struct Checkout {
    pub root: PathBuf,
    pub target: PathBuf,
}

impl Checkout {
    pub fn find() -> Result<Self> {
        // Read when run: checkouts that share a target folder also share this executable.
        let own = env::var_os("CARGO_MANIFEST_DIR").context("run this as `cargo xtask`")?;
        let root = Path::new(&own).parent().context("xtask has no checkout")?;
        // Cargo built this program in the target folder, whichever setting chose that.
        let executable = env::current_exe()?;
        let target = executable.ancestors().nth(2);
        Ok(Self {
            root: root.to_owned(),
            target: target.context("xtask is in no target folder")?.to_owned(),
        })
    }

    /// Always the whole workspace in one profile: any other choice resolves other features, and
    /// builds the dependencies a second time.
    pub fn cargo(&self, task: &str) -> Command {
        let mut cargo = process::cargo();
        cargo.args([task, "--release", "--workspace"]);
        cargo
    }

    pub fn build(&self) -> Result<()> {
        process::run(&mut self.cargo("build"))
    }

    pub fn executable(&self, name: &str) -> PathBuf {
        self.built(&format!("{name}{}", consts::EXE_SUFFIX))
    }

    pub fn library(&self, name: &str) -> PathBuf {
        let (prefix, suffix) = (consts::DLL_PREFIX, consts::DLL_SUFFIX);
        self.built(&format!("{prefix}{name}{suffix}"))
    }

    /// The names of the standard modules.
    pub fn modules(&self) -> Result<Vec<String>> {
        self.folders_with("modules", "Cargo.toml")
    }

    /// The `keel` to run while builds go on. Windows lets none replace a program that is running,
    /// so there it is a copy, beside the same libraries.
    pub fn spare_keel(&self) -> Result<PathBuf> {
        let (keel, spare) = (self.executable("keel"), self.executable("keel-running"));
        if !cfg!(windows) {
            return Ok(keel);
        }
        std::fs::copy(keel, &spare).context("copying keel; is another example running?")?;
        Ok(spare)
    }

    /// The names of the folders in `parent` that hold `file`, sorted.
    pub fn folders_with(&self, parent: &str, file: &str) -> Result<Vec<String>> {
        let mut names = Vec::new();
        let entries = self.root.join(parent).read_dir();
        for entry in entries.with_context(|| format!("reading {parent}"))? {
            let entry = entry?;
            if entry.path().join(file).is_file() {
                names.push(entry.file_name().display().to_string());
            }
        }
        names.sort();
        Ok(names)
    }

    fn built(&self, file: &str) -> PathBuf {
        self.target.join("release").join(file)
    }
}
