//! An exported game's C#: one folder with its assembly, Keel's library and a .NET runtime.

use std::fs;
use std::path::{Path, PathBuf};

use keel::prelude::*;
use walkdir::WalkDir;
use xxhash_rust::xxh3::xxh3_64;

use crate::Csharp;
use crate::build::{Build, Compiled, Outcome, failure};
use crate::dotnet::{self, Dotnet};
use crate::library::Library;
use crate::runtime::Runtime;

const IMAGE: &str = "Game.dll";
const SYMBOLS: &str = "Game.pdb";
const HOST: &str = "host/fxr";
const FRAMEWORK: &str = "shared/Microsoft.NETCore.App";
const LICENCES: [&str; 2] = ["license.txt", "thirdpartynotices.txt"];

#[derive(Data, Clone, Default)]
pub struct Params {
    /// The folder to write.
    #[keel(required)]
    path: String,
    /// The folder of a .NET runtime for Windows, to take in place of the one that runs.
    runtime: Option<String>,
}

#[derive(Data, Clone, Default)]
pub struct Written {
    /// The runtime's licence files.
    licenses: Vec<String>,
}

/// Starts the folder's runtime, and reads its build. Any failure is among the diagnostics.
pub fn open(folder: &str) -> Outcome {
    let (mut build, mut runtime) = (Build::default(), None);
    let mut open = || {
        let folder = std::env::current_exe()?.with_file_name("").join(folder);
        let missing = || Error::new("the game's .NET runtime is missing").at(folder.display());
        let hostfxr = dotnet::hostfxr(&folder).ok_or_else(missing)?;
        runtime = Some(Runtime::start(&hostfxr, &Library::at(&folder))?);
        let read = |name| fs::read(folder.join(name)).map_err(|it| Error::new(it).at(name));
        Ok(Compiled {
            image: read(IMAGE)?,
            symbols: read(SYMBOLS)?,
            diagnostics: Vec::new(),
        })
    };
    build.compiled = open().unwrap_or_else(|error: Error| Compiled {
        diagnostics: vec![failure(&error)],
        ..Compiled::default()
    });
    build.edition = xxh3_64(&build.compiled.image);
    (build, runtime)
}

pub fn write(csharp: &Csharp, ctx: &Context, params: Params) -> Result<Written> {
    let (code, folder) = (csharp.code.borrow(), ctx.project().join(params.path));
    if code.compiled.image.is_empty() {
        return Err(Error::invalid("no C# is running"));
    }
    let dotnet = Dotnet::find()?;
    let root = params
        .runtime
        .as_ref()
        .map_or(dotnet.root.clone(), PathBuf::from);
    let parts = [HOST, FRAMEWORK].map(|part| dotnet::newest(&root.join(part)));
    let is_for_target =
        |host: &Path| params.runtime.is_none() || host.join("hostfxr.dll").is_file();
    match &parts {
        [Some(host), Some(_)] if is_for_target(host) => {}
        _ if params.runtime.is_none() => {
            return Err(Error::new("this holds no .NET runtime").at(root.display()));
        }
        _ => {
            return Err(Error::invalid(format_args!(
                "a game with C# takes the .NET {} runtime for Windows x64 along. Get its zip file from \
                 https://dot.net/download, and unpack that into {}",
                dotnet::LEAST_MAJOR,
                root.display()
            )));
        }
    }
    for entry in parts.iter().flatten().flat_map(WalkDir::new) {
        let source = entry?.into_path();
        if source.is_file() {
            copy(&source, &folder.join(source.strip_prefix(&root)?))?;
        }
    }
    let (built, shipped) = (Library::get(&dotnet, ctx.project())?, Library::at(&folder));
    copy(&built.assembly(), &shipped.assembly())?;
    copy(&built.config(), &shipped.config())?;
    fs::write(folder.join(IMAGE), &code.compiled.image)?;
    fs::write(folder.join(SYMBOLS), &code.compiled.symbols)?;
    Ok(Written {
        licenses: licences(&root),
    })
}

fn copy(source: &Path, target: &Path) -> Result<()> {
    target.parent().map_or(Ok(()), fs::create_dir_all)?;
    let copied = fs::copy(source, target).map(drop);
    copied.map_err(|error| Error::new(error).at(source.display()))
}

/// Microsoft's packages have them at the top. Others keep the same licence among the SDK's parts.
fn licences(root: &Path) -> Vec<String> {
    let in_sdk = dotnet::newest(&root.join("sdk"))
        .map(|sdk| sdk.join("Sdks/Microsoft.NET.Sdk.WindowsDesktop"));
    let mut found = [root.to_owned()].into_iter().chain(in_sdk).map(|folder| {
        let files = folder.read_dir().into_iter().flatten().flatten();
        let spelt = |file: &fs::DirEntry| {
            file.file_name()
                .to_string_lossy()
                .to_lowercase()
                .replace('-', "")
        };
        let files = files.filter(|file| LICENCES.contains(&&*spelt(file)));
        let mut files: Vec<String> = files
            .map(|file| file.path().display().to_string())
            .collect();
        files.sort();
        files
    });
    found.find(|files| !files.is_empty()).unwrap_or_default()
}
