//! The SDK's sources, which this module carries. A project so needs no checkout and no package
//! feed for Keel, and always builds against the SDK of the `keel` that runs it.

use std::fs;
use std::path::Path;

use keel::prelude::*;

use crate::builder::Builder;

const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/sdk.rs"));
const FOLDER: &str = ".keel/engine";

#[derive(Data, Clone, Default)]
pub struct Params {
    /// The folder with the `Cargo.toml`; by default the project's.
    path: String,
}

pub fn unpack_command(_: &Builder, ctx: &Context, Params { path }: Params) -> Result<()> {
    let folder = ctx.project().join(path.replace('\\', "/"));
    if !folder.join("Cargo.toml").is_file() {
        let cause = "there is no Cargo.toml here; name the folder of a module or of a project with Rust scripts";
        return Err(Error::invalid(cause).at(folder.components().as_path().display()));
    }
    unpack(&folder)
}

/// Leaves alone what is right already, so that cargo doesn't build it again.
pub fn unpack(project: &Path) -> Result<()> {
    let folder = project.join(FOLDER);
    for &(name, text) in FILES {
        match name {
            // A first lock file pins the versions that Keel was tested with.
            "Cargo.lock" if project.join(name).exists() => {}
            "Cargo.lock" => update(&project.join(name), text)?,
            "Cargo.toml" => update(&folder.join(name), &workspace(text))?,
            _ => update(&folder.join(name), text)?,
        }
    }
    sweep(&folder, &folder.join("sdk"))
}

/// Removes the sources that only another version of the SDK had, which may clash with this one's.
fn sweep(root: &Path, folder: &Path) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        let is_carried = |&(name, _): &(&str, &str)| root.join(name).starts_with(&path);
        match (FILES.iter().any(is_carried), entry.file_type()?.is_dir()) {
            (true, true) => sweep(root, &path)?,
            (true, false) => {}
            (false, true) => fs::remove_dir_all(path)?,
            (false, false) => fs::remove_file(path)?,
        }
    }
    Ok(())
}

/// Keel's own workspace, cut down to the SDK.
fn workspace(manifest: &str) -> String {
    let lines = manifest.lines();
    let lines = lines.skip_while(|line| *line != "[workspace.package]");
    let shared: Vec<&str> = lines.take_while(|l| !l.starts_with("[profile")).collect();
    let heading = "[workspace]\nresolver = \"3\"\nmembers = [\"sdk/*\"]\n";
    format!("{heading}\n{}\n", shared.join("\n"))
}

fn update(path: &Path, text: &str) -> Result<()> {
    if fs::read(path).is_ok_and(|present| present == text.as_bytes()) {
        return Ok(());
    }
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    let written = folder.and_then(|()| fs::write(path, text));
    written.map_err(|error| Error::from(error).at(path.display()))
}
