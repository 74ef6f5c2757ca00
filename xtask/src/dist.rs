//! The engine as an archive that runs from wherever it is unpacked.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::checkout::Checkout;
use crate::process;

const DOCUMENTS: [&str; 4] = ["README.md", "LICENSE-APACHE", "LICENSE-MIT", "docs"];

/// Packs what has been built, and returns the archive. The presets are inside the executable.
pub fn pack(checkout: &Checkout) -> Result<PathBuf> {
    let name = format!("keel-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let dist = checkout.target.join("dist");
    let staged = dist.join(&name);
    if staged.exists() {
        fs::remove_dir_all(&staged)?;
    }
    copy_into(&staged, &checkout.executable("keel"))?;
    for module in checkout.folders_with("modules", "Cargo.toml")? {
        copy_into(&staged, &checkout.library(&format!("keel_{module}")))?;
    }
    for document in DOCUMENTS {
        copy_into(&staged, &checkout.root.join(document))?;
    }
    // The renderer and the editor have their fonts built in.
    for licence in ["LICENSE", "LICENSE-Lucide"] {
        let source = checkout.root.join("assets/fonts").join(licence);
        copy_into(&staged.join("fonts"), &source)?;
    }
    // Windows has `tar` too, and its own writes zip files.
    let archive = format!("{name}.{}", if cfg!(windows) { "zip" } else { "tar.gz" });
    let mut tar = Command::new("tar");
    process::run(tar.current_dir(&dist).args(["-acf", &archive, &name]))?;
    fs::remove_dir_all(&staged)?;
    Ok(dist.join(archive))
}

/// Copies a file, or a folder with all that it holds.
fn copy_into(folder: &Path, source: &Path) -> Result<()> {
    let copy = folder.join(source.file_name().unwrap_or_default());
    if source.is_dir() {
        let mut entries = source.read_dir()?;
        return entries.try_for_each(|entry| copy_into(&copy, &entry?.path()));
    }
    fs::create_dir_all(folder)?;
    fs::copy(source, copy).with_context(|| format!("copying {}", source.display()))?;
    Ok(())
}
