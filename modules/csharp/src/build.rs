//! From a project's sources to an assembly. All of it can run on a worker.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use keel::prelude::*;
use keel::script::Diagnostic;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::dotnet::Dotnet;
use crate::library::Library;
use crate::prebuilt;
use crate::runtime::{Request, Runtime};
use crate::sources::{self, SourceFile};

const TIME_TO_SAVE: Duration = Duration::from_millis(300);

#[derive(Data, Clone, Default)]
pub struct CompileOrder {
    project: String,
    roslyn: String,
    references: String,
    optimize: bool,
    sources: Vec<SourceFile>,
}

#[derive(Data, Clone, Default)]
pub struct Compiled {
    /// Empty after an error, and for a project with no C#.
    pub image: Vec<u8>,
    pub symbols: Vec<u8>,
    pub diagnostics: Vec<Diagnostic>,
}

/// The hash of each source, by its path in the project.
pub type Versions = BTreeMap<String, u64>;

#[derive(Data, Clone, Default)]
pub struct Build {
    pub versions: Versions,
    /// The hash of `versions`.
    pub edition: u64,
    pub compiled: Compiled,
}

/// A build, and the runtime if that had to be started.
pub type Outcome = (Build, Option<Runtime>);

pub struct Order {
    pub project: PathBuf,
    pub optimize: bool,
    pub prebuilt: Option<String>,
    /// The edition that was last built, well or not.
    pub known: Option<u64>,
    /// The sources of the code that runs.
    pub running: Versions,
}

impl Order {
    /// Unset if the sources are as they were. Any failure is among the build's diagnostics.
    pub fn run(&self) -> Option<Outcome> {
        if let Some(folder) = &self.prebuilt {
            return self.known.is_none().then(|| prebuilt::open(folder));
        }
        let (mut build, mut runtime) = (Build::default(), None);
        let compiled = self.read().and_then(|sources| {
            build.versions = sources.iter().map(|file| self.version(file)).collect();
            build.edition = xxh3_64(&build.versions.to_bytes());
            match sources.is_empty() || self.known == Some(build.edition) {
                true => Ok(Compiled::default()),
                false => self.compile(sources, &mut runtime),
            }
        });
        build.compiled = compiled.unwrap_or_else(|error| Compiled {
            diagnostics: vec![failure(&error)],
            ..Compiled::default()
        });
        (self.known != Some(build.edition)).then_some((build, runtime))
    }

    /// An editor empties or removes a file on the way to saving it. A build of that moment would
    /// lack its classes, and their instances would lose their private fields.
    fn read(&self) -> Result<Vec<SourceFile>> {
        let sources = sources::read(&self.project)?;
        let filled = sources.iter().filter(|file| !file.bytes.is_empty());
        let filled: Versions = filled.map(|file| self.version(file)).collect();
        let mut had = (self.running.iter()).filter(|(_, hash)| **hash != xxh3_64(&[]));
        if had.all(|(name, _)| filled.contains_key(name)) {
            return Ok(sources);
        }
        std::thread::sleep(TIME_TO_SAVE);
        sources::read(&self.project)
    }

    fn version(&self, file: &SourceFile) -> (String, u64) {
        let path = Path::new(&file.path);
        let name = path.strip_prefix(&self.project).unwrap_or(path);
        let name = name.to_string_lossy().replace('\\', "/");
        (name, xxh3_64(&file.bytes))
    }

    /// The last good build is kept in the project, so that a launch needn't wake the compiler.
    fn compile(&self, sources: Vec<SourceFile>, runtime: &mut Option<Runtime>) -> Result<Compiled> {
        let dotnet = Dotnet::find()?;
        let library = Library::get(&dotnet, &self.project)?;
        let runtime = runtime.insert(Runtime::start(&dotnet.hostfxr, &library)?);
        let order = CompileOrder {
            project: self.project.display().to_string(),
            roslyn: dotnet.roslyn.display().to_string(),
            references: dotnet.references.display().to_string(),
            optimize: self.optimize,
            sources,
        };
        let (order, folder) = (order.to_bytes(), self.project.join(".keel/csharp"));
        // A project that cannot be written to runs all the same.
        _ = library.offer_to_ide(&folder);
        let seed = xxh3_64_with_seed(&order, library.hash);
        let seal = |packed: &[u8]| xxh3_64_with_seed(packed, seed).to_le_bytes();
        let kept = fs::read(folder.join("build")).unwrap_or_default();
        if let Some((packed, sealed)) = kept.split_last_chunk()
            && *sealed == seal(packed)
        {
            return Compiled::from_bytes(packed);
        }
        let compiled: Compiled = runtime.ask(None, Request::Compile, &order)?;
        if !compiled.image.is_empty() {
            let packed = compiled.to_bytes();
            _ = fs::write(folder.join("build"), [&packed[..], &seal(&packed)].concat());
        }
        Ok(compiled)
    }
}

/// An error that is about no line of any source.
pub fn failure(error: &Error) -> Diagnostic {
    Diagnostic {
        message: error.to_string(),
        error: true,
        ..Diagnostic::default()
    }
}
