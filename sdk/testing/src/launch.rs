//! Which `keel` a test runs, and with which config.

use std::env::consts::EXE_SUFFIX;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use serde_json::json;
use tempfile::TempDir;

/// The command that runs `config` over a project's own, and the folder that it needs meanwhile.
pub(crate) fn command(config: &Path, project: &Path) -> io::Result<(Command, TempDir)> {
    let own = path::absolute(project.join("keel.yaml"))?;
    let mut layers = Vec::from_iter(own.is_file().then_some(own));
    layers.push(match config.is_file() {
        true => path::absolute(config)?,
        false => config.to_owned(),
    });
    // `cargo test` leaves the libraries that it builds beside the test, and copies them nowhere.
    let test = env::current_exe()?;
    let layer = json!({"format": 1, "extends": layers, "library_paths": [test.parent()]});
    let folder = TempDir::new()?;
    let file = folder.path().join("test.yaml");
    fs::write(&file, layer.to_string())?;
    let mut command = Command::new(executable());
    command.arg("run").arg(file).arg("--project").arg(project);
    command.args(["--rpc", "--paused"]);
    Ok((command, folder))
}

/// The one that `KEEL` names, else one built beside the test or in this SDK's checkout, else the
/// one on the path.
pub(crate) fn executable() -> PathBuf {
    let name = format!("keel{EXE_SUFFIX}");
    let test = env::current_exe().unwrap_or_default();
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/release");
    let folders = test.ancestors().skip(1).take(2).chain([&*checkout]);
    let mut files = folders.map(|folder| folder.join(&name));
    let named = env::var_os("KEEL").map(PathBuf::from);
    let found = named.or_else(|| files.find(|file| file.is_file()));
    found.unwrap_or(name.into())
}
