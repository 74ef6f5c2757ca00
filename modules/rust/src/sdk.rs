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
    /// The project's folder; by default the running one's.
    path: String,
}

pub fn unpack_command(_: &Builder, ctx: &Context, Params { path }: Params) -> Result<()> {
    unpack(&ctx.project().join(path))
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
