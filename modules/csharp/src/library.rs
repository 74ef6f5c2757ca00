//! `Keel.dll`, which is the C# API and its runtime. It is compiled on first use, and kept in the
//! user's cache, so that Keel itself builds without .NET.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, iter};

use keel::prelude::*;
use xxhash_rust::xxh3::Xxh3;

use crate::dotnet::Dotnet;
use crate::face;

const SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/library.rs"));

/// Text is compared and formatted alike on every machine, and no ICU is needed. Profiling would
/// only slow the first seconds, since game code is optimised as it is loaded.
const RUNTIME_CONFIG: &str = r#"{"runtimeOptions": {
  "rollForward": "LatestMajor",
  "framework": {"name": "Microsoft.NETCore.App", "version": "10.0.0"},
  "configProperties": {"System.Globalization.Invariant": true, "System.Runtime.TieredPGO": false}
}}"#;

const OPTIONS: &str = "-nologo -noconfig -nostdlib -target:library -out:Keel.dll -doc:Keel.xml \
    -optimize -deterministic -unsafe -nullable:enable -warnaserror";

pub struct Library {
    folder: PathBuf,
    /// Of its sources, and the SDK that compiled them.
    pub hash: u64,
}

impl Library {
    pub fn get(dotnet: &Dotnet, project: &Path) -> Result<Self> {
        let generated = face::source();
        let sources = || iter::once(("Generated.cs", &*generated)).chain(SOURCES.iter().copied());
        let mut hash = Xxh3::new();
        let setup = [RUNTIME_CONFIG, OPTIONS, &dotnet.roslyn.to_string_lossy()];
        for text in sources().map(|(_, text)| text).chain(setup) {
            hash.update(text.as_bytes());
        }
        let hash = hash.digest();
        let cache = user_cache().filter(|cache| fs::create_dir_all(cache).is_ok());
        let cache = cache.unwrap_or_else(|| project.join(".keel/csharp"));
        let folder = cache.join(format!("{hash:016x}"));
        let library = Self { folder, hash };
        let compiled = library.compile(dotnet, sources());
        compiled.map_err(|error| error.at(library.folder.display()))?;
        Ok(library)
    }

    /// One that an export has put in this folder.
    pub fn at(folder: &Path) -> Self {
        let folder = folder.to_owned();
        Self { folder, hash: 0 }
    }

    pub fn assembly(&self) -> PathBuf {
        self.folder.join("Keel.dll")
    }

    pub fn config(&self) -> PathBuf {
        self.folder.join("Keel.runtimeconfig.json")
    }

    /// Puts the library and its docs where the project's file tells an IDE to look.
    pub fn offer_to_ide(&self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder)?;
        for name in ["Keel.dll", "Keel.xml"] {
            let content = fs::read(self.folder.join(name))?;
            if fs::read(folder.join(name)).ok().as_ref() != Some(&content) {
                fs::write(folder.join(name), content)?;
            }
        }
        Ok(())
    }

    /// The config is written last, and so marks a whole library.
    fn compile<'a>(
        &self,
        dotnet: &Dotnet,
        sources: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> Result<()> {
        let is_whole = || fs::read(self.config()).is_ok_and(|c| c == RUNTIME_CONFIG.as_bytes());
        if is_whole() {
            return Ok(());
        }
        fs::create_dir_all(&self.folder)?;
        // Another game may be at the same work.
        let turn = File::create(self.folder.join("lock"))?;
        turn.lock()?;
        if is_whole() {
            return Ok(());
        }
        let mut compiler = compiler(dotnet)?;
        for (name, text) in sources {
            let file = self.folder.join(name);
            file.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(file, text)?;
            compiler.arg(name);
        }
        let output = compiler.current_dir(&self.folder).output()?;
        if !output.status.success() {
            let said =
                String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
            return Err(Error::new(format_args!(
                "Keel's C# library did not compile:\n{said}"
            )));
        }
        Ok(fs::write(self.config(), RUNTIME_CONFIG)?)
    }
}

fn compiler(dotnet: &Dotnet) -> Result<Command> {
    let mut csc = Command::new(&dotnet.executable);
    csc.arg(dotnet.roslyn.join("csc.dll")).stdin(Stdio::null());
    csc.env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
    csc.env("DOTNET_gcServer", "0").env("DOTNET_TieredPGO", "0");
    csc.args(OPTIONS.split_whitespace());
    for folder in [&dotnet.references, &dotnet.roslyn] {
        csc.arg(format!("-lib:{}", folder.display()));
    }
    let framework = dotnet.references.read_dir()?.flatten();
    let framework = framework.map(|entry| entry.file_name().display().to_string());
    let roslyn = ["", ".CSharp"].map(|part| format!("Microsoft.CodeAnalysis{part}.dll"));
    let assemblies = framework.filter(|name| name.ends_with(".dll"));
    csc.args(assemblies.chain(roslyn).map(|name| format!("-r:{name}")));
    Ok(csc)
}

fn user_cache() -> Option<PathBuf> {
    let named = ["XDG_CACHE_HOME", "LOCALAPPDATA"].map(env::var_os);
    let mut named = named.into_iter().flatten().map(PathBuf::from);
    let named = named.find(|folder| folder.is_absolute());
    let cache = named.or_else(|| Some(env::home_dir()?.join(".cache")))?;
    Some(cache.join("keel/csharp"))
}
