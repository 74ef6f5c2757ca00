//! A module's crate: what its Cargo.toml says, and its release build.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use keel::prelude::*;
use serde_json::Value as Json;

const MANIFEST: &str = "Cargo.toml";
/// Where `keel new --module` has a crate look for the SDK. A fresh clone lacks it.
const SDK: &str = ".keel/engine";

pub struct Crate {
    folder: PathBuf,
    package: Json,
}

impl Crate {
    /// None if the folder has no Cargo.toml.
    pub fn open(ctx: &Context, folder: &Path) -> Result<Option<Self>> {
        let manifest = folder.join(MANIFEST);
        if !manifest.is_file() {
            return Ok(None);
        }
        if String::from_utf8_lossy(&std::fs::read(&manifest)?).contains(SDK) {
            let params = Value::map([("path", folder.display().to_string().into())]);
            ctx.command_now("rust.unpack", &params)?;
        }
        let metadata = cargo(folder, &["metadata", "--no-deps", "--format-version=1"])?;
        let metadata: Json = serde_json::from_str(&metadata)?;
        let own = manifest.canonicalize()?;
        let is_own = |package: &&Json| {
            let path = package["manifest_path"].as_str().map(std::fs::canonicalize);
            path.is_some_and(|path| path.is_ok_and(|path| path == own))
        };
        let package = items(&metadata["packages"]).find(is_own).ok_or_else(|| {
            Error::invalid("this is a workspace; name the folder of the module's crate")
                .at(manifest.display())
        })?;
        Ok(Some(Self {
            folder: folder.to_owned(),
            package: package.clone(),
        }))
    }

    /// A text from `[package]`.
    pub fn says(&self, key: &str) -> Option<String> {
        self.package[key].as_str().map(str::to_owned)
    }

    /// Builds for a Rust target, or else for this machine, and gives the library.
    pub fn build(&self, target: Option<&str>) -> Result<PathBuf> {
        if !items(&self.package["targets"]).any(is_loadable) {
            let cause = "a module needs `crate-type = [\"cdylib\"]` under `[lib]`";
            return Err(Error::invalid(cause).at(self.folder.join(MANIFEST).display()));
        }
        let target = target.map(|target| format!("--target={target}"));
        let mut arguments = vec![
            "build",
            "--release",
            "--lib",
            "--message-format=json-render-diagnostics",
        ];
        arguments.extend(target.as_deref());
        let messages = cargo(&self.folder, &arguments)?;
        let messages = messages.lines().flat_map(serde_json::from_str::<Json>);
        let mut own = messages.filter(|message| {
            message["package_id"] == self.package["id"] && is_loadable(&message["target"])
        });
        let library = own.find_map(|artifact| {
            let mut files = items(&artifact["filenames"]).filter_map(Json::as_str);
            let is_library = |file: &&str| {
                [".so", ".dll", ".dylib"]
                    .iter()
                    .any(|end| file.ends_with(end))
            };
            files.find(is_library).map(PathBuf::from)
        });
        library.ok_or_else(|| Error::new("cargo built no shared library"))
    }
}

fn is_loadable(target: &Json) -> bool {
    items(&target["crate_types"]).any(|kind| kind == "cdylib")
}

fn items(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().into_iter().flatten()
}

/// Cargo's output. Its progress and errors go straight to the author.
fn cargo(folder: &Path, arguments: &[&str]) -> Result<String> {
    let mut cargo = Command::new("cargo");
    cargo.args(arguments).current_dir(folder);
    let output = cargo.stdin(Stdio::null()).stderr(Stdio::inherit()).output();
    let output = output.map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => {
            Error::new("`cargo` is not on the PATH; install Rust from https://rustup.rs")
        }
        _ => Error::from(error).at("cannot run cargo"),
    })?;
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
        false => Err(Error::new(format_args!(
            "`cargo {}` failed, so nothing was packed",
            arguments[0]
        ))),
    }
}
