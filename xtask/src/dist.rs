//! The engine as an archive that runs from wherever it is unpacked.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::archive;
use crate::checkout::Checkout;
use crate::platform::Platform;
use crate::process;

/// Each keeps its place, so that the links between them hold.
const DOCUMENTS: [&str; 9] = [
    "README.md",
    "LICENSE-APACHE",
    "LICENSE-MIT",
    "NOTICES.txt",
    "assets/fonts/LICENSE",
    "assets/fonts/LICENSE-Lucide",
    "docs",
    "examples/c_module/bumpers.c",
    "sdk/c/keel.h",
];

/// Each shell, and the name under which it looks for completions.
const COMPLETIONS: [(&str, &str); 4] = [
    ("bash", "keel.bash"),
    ("fish", "keel.fish"),
    ("powershell", "keel.ps1"),
    ("zsh", "_keel"),
];

/// Packs what has been built, and returns the archive. The presets, the fonts and the Rust SDK are
/// inside the executable and the modules.
pub fn pack(checkout: &Checkout, platform: Platform) -> Result<PathBuf> {
    let name = format!("keel-{}-{platform}", env!("CARGO_PKG_VERSION"));
    let dist = checkout.target.join("dist");
    fs::create_dir_all(&dist)?;
    let staging = tempfile::tempdir_in(&dist)?;
    let folder = staging.path().join(name);
    for document in DOCUMENTS {
        copy(&checkout.root, document, &folder)?;
    }
    for binary in platform.binaries(checkout)? {
        let file = binary.file_name().unwrap_or_default();
        platform.copy_stripped(&binary, &folder.join(file))?;
    }
    if platform == Platform::Host {
        write_completions(checkout, &folder.join("completions"))?;
    }
    let draft = match platform.is_windows() {
        true => archive::zip(&folder)?,
        false => archive::tar_gz(&folder)?,
    };
    let archive = dist.join(draft.file_name().unwrap_or_default());
    fs::rename(draft, &archive)?;
    Ok(archive)
}

/// Copies a file, or a folder with all that it holds, to the same place under another root.
fn copy(from: &Path, name: &str, to: &Path) -> Result<()> {
    for entry in WalkDir::new(from.join(name)) {
        let source = entry?.into_path();
        let copy = to.join(source.strip_prefix(from)?);
        if source.is_file() {
            copy.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::copy(&source, copy).with_context(|| format!("copying {}", source.display()))?;
        }
    }
    Ok(())
}

fn write_completions(checkout: &Checkout, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    for (shell, file) in COMPLETIONS {
        let mut keel = Command::new(checkout.executable("keel"));
        keel.args(["completions", shell]);
        process::run(keel.stdout(fs::File::create(folder.join(file))?))?;
    }
    Ok(())
}
