//! The .NET SDK, which the C# tests, benchmarks and examples need.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::packages::{self, Package};
use crate::process;

const LEAST_MAJOR: u32 = 10;
const CONDAS: [&str; 3] = ["micromamba", "mamba", "conda"];
/// Ubuntu has it, and Debian doesn't.
const IN_APT: &str = "dotnet-sdk-10.0";

/// Finds or installs an SDK, and gives the `DOTNET_ROOT` that points Keel to it.
///
/// Without one the C# tests say that they are skipped, which will not do where `CI` is set.
pub fn provide() -> Result<Option<(&'static str, PathBuf)>> {
    let root = find().or_else(|| {
        install().unwrap_or_else(|error| eprintln!("warning: {error:#}"));
        find()
    });
    if root.is_none() {
        let advice =
            format!("there is no .NET {LEAST_MAJOR} SDK; get it from https://dot.net/download");
        ensure!(
            env::var_os("CI").is_none(),
            "CI runs the C# tests, and {advice}"
        );
        eprintln!("warning: {advice}\nGoing on without C#.");
    }
    Ok(root.map(|root| ("DOTNET_ROOT", root)))
}

fn find() -> Option<PathBuf> {
    let named = env::var_os("DOTNET_ROOT").map(PathBuf::from);
    let inside = if cfg!(windows) {
        "dotnet"
    } else {
        "lib/dotnet"
    };
    let roots = named.into_iter().chain(prefix().map(|p| p.join(inside)));
    let programs = roots.map(|root| root.join("dotnet"));
    programs
        .chain(["dotnet".into()])
        .find_map(|dotnet| root_of(&dotnet))
}

/// Each SDK is listed like `10.0.100 [/usr/lib/dotnet/sdk]`.
fn root_of(dotnet: &Path) -> Option<PathBuf> {
    let sdks = process::output(Command::new(dotnet).arg("--list-sdks"))?;
    sdks.lines().find_map(|line| {
        let major: u32 = line.split('.').next()?.parse().ok()?;
        let folder = Path::new(line.split_once('[')?.1.strip_suffix(']')?);
        folder
            .parent()
            .filter(|_| major >= LEAST_MAJOR)
            .map(Path::to_owned)
    })
}

/// Outside the checkout, so that every clone shares it.
fn prefix() -> Option<PathBuf> {
    let named = env::var_os("XDG_CACHE_HOME").filter(|folder| !folder.is_empty());
    let cache = named
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cache")));
    Some(cache?.join("keel/dotnet"))
}

fn install() -> Result<()> {
    let conda = CONDAS.into_iter().find(|name| packages::is_on_path(name));
    if let (Some(conda), Some(prefix)) = (conda, prefix()) {
        eprintln!(
            "Installing the .NET SDK from conda-forge in {}",
            prefix.display()
        );
        let mut create = Command::new(conda);
        create.args([
            "create",
            "--yes",
            "--override-channels",
            "--channel",
            "conda-forge",
        ]);
        return process::run(
            create
                .arg("--prefix")
                .arg(prefix)
                .arg(format!("dotnet-sdk={LEAST_MAJOR}")),
        );
    }
    let offer = process::output(Command::new("apt-cache").args(["show", IN_APT]));
    if offer.is_some_and(|offer| !offer.is_empty()) {
        packages::install(&[Package::library(IN_APT)]);
    }
    Ok(())
}
