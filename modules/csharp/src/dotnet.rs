//! Finding the .NET SDK.

use std::env::{self, consts};
use std::path::{Path, PathBuf};

use keel::prelude::*;

pub const LEAST_MAJOR: u32 = 10;

const HOW_TO_INSTALL: &str = "Install the SDK from https://dot.net/download, or with a package manager \
    (`dotnet-sdk-10.0` in apt and dnf, `dotnet-sdk` in conda-forge and Homebrew, `Microsoft.DotNet.SDK.10` in winget), \
    and start Keel with `dotnet` on the PATH or DOTNET_ROOT set to its folder";

/// The parts of an installation that Keel uses, each in its newest version.
pub struct Dotnet {
    pub root: PathBuf,
    pub executable: PathBuf,
    pub hostfxr: PathBuf,
    /// The folder of the compiler.
    pub roslyn: PathBuf,
    /// The folder of the framework's reference assemblies.
    pub references: PathBuf,
}

impl Dotnet {
    pub fn find() -> Result<Self> {
        let named = env::var_os("DOTNET_ROOT").filter(|root| !root.is_empty());
        let path = env::var_os("PATH").unwrap_or_default();
        // What is on the PATH is often a link into the installation.
        let linked = env::split_paths(&path).filter_map(|folder| {
            let real = dunce::canonicalize(executable(&folder)).ok()?;
            real.parent().map(Path::to_owned)
        });
        let roots: Vec<PathBuf> = named.map(PathBuf::from).into_iter().chain(linked).collect();
        roots.iter().find_map(|root| Self::at(root)).ok_or_else(|| {
            let cause = match roots.first() {
                Some(root) => format!("{} holds no SDK of that version", root.display()),
                None => "none was found".to_owned(),
            };
            Error::new(format_args!(
                "this project's C# needs .NET {LEAST_MAJOR} or later, and {cause}. {HOW_TO_INSTALL}"
            ))
        })
    }

    fn at(root: &Path) -> Option<Self> {
        let root = std::path::absolute(root).ok()?;
        let pack = newest(&root.join("packs/Microsoft.NETCore.App.Ref"))?;
        let framework = pack.join("ref").read_dir().ok()?.flatten().next()?;
        Some(Self {
            executable: executable(&root),
            hostfxr: hostfxr(&root)?,
            roslyn: newest(&root.join("sdk"))?.join("Roslyn/bincore"),
            references: framework.path(),
            root,
        })
    }
}

/// The library that starts the runtime in this folder.
pub fn hostfxr(root: &Path) -> Option<PathBuf> {
    let name = format!("{}hostfxr{}", consts::DLL_PREFIX, consts::DLL_SUFFIX);
    Some(newest(&root.join("host/fxr"))?.join(name))
}

fn executable(folder: &Path) -> PathBuf {
    folder.join(format!("dotnet{}", consts::EXE_SUFFIX))
}

/// Of the folders named like `10.0.12` or `10.0.100-rc.1`.
pub fn newest(parent: &Path) -> Option<PathBuf> {
    let versions = parent.read_dir().ok()?.flatten().filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        let numbers = name.split('-').next()?.split('.').map(|n| n.parse().ok());
        let numbers: Vec<u32> = numbers.collect::<Option<_>>()?;
        let is_release = !name.contains('-');
        (numbers[0] >= LEAST_MAJOR).then(|| (numbers, is_release, entry.path()))
    });
    versions.max().map(|(.., folder)| folder)
}
