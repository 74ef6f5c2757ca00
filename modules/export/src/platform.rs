//! The system that a game is exported for, and the engine and libraries that are built for it.

use std::env::consts::{DLL_PREFIX, EXE_SUFFIX, OS};
use std::path::{Path, PathBuf};
use std::process::Command;

use keel::prelude::*;

use crate::config::Entry;
use crate::export::Order;
use crate::modules;
use crate::progress::Progress;

const TRIPLE: &str = "x86_64-pc-windows-gnu";
/// What an add-on calls its folder for that system.
const WINDOWS: &str = "windows-x86_64";
/// The folder that the engine for Windows unpacks to.
const ARCHIVE: &str = concat!("keel-", env!("CARGO_PKG_VERSION"), "-x86_64-windows");
const LINKER: &str = "x86_64-w64-mingw32-gcc";

pub struct Platform {
    /// As `std::env::consts::OS` spells it.
    pub os: String,
    pub executable: PathBuf,
}

impl Platform {
    pub fn find(order: &Order, base: &Path) -> Result<Self> {
        let os = order.target.as_deref().unwrap_or(OS).to_lowercase();
        let own = own_executable()?;
        let executable = match (&*os, &order.engine) {
            (os, None) if os == OS => own,
            (os, Some(_)) if os == OS => {
                return Err(Error::invalid(
                    "`engine` is only for another system than this",
                ));
            }
            ("windows", Some(named)) => windows_engine(&[base.join(named)])?,
            ("windows", None) => {
                let folder = own.parent().unwrap_or(&own);
                let checkout = folder.with_file_name(TRIPLE).join("release");
                windows_engine(&[
                    folder.join(ARCHIVE),
                    folder.with_file_name(ARCHIVE),
                    checkout,
                ])?
            }
            _ => {
                let targets = if cfg!(windows) { "" } else { " or `windows`" };
                let cause = format!("this engine exports for `{OS}`{targets}, and not for `{os}`");
                return Err(Error::invalid(cause));
            }
        };
        Ok(Self { os, executable })
    }

    pub fn is_foreign(&self) -> bool {
        self.os != OS
    }

    pub fn executable_name(&self, game: &str) -> String {
        let suffix = if self.is_foreign() {
            ".exe"
        } else {
            EXE_SUFFIX
        };
        format!("{game}{suffix}")
    }

    /// For `cargo metadata --filter-platform`.
    pub fn triple(&self) -> &str {
        if self.is_foreign() {
            TRIPLE
        } else {
            "host-tuple"
        }
    }

    /// The folder of the .NET runtime for a foreign system.
    pub fn dotnet(&self) -> Option<PathBuf> {
        (self.is_foreign()).then(|| self.executable.with_file_name("dotnet"))
    }

    /// A module's library for this system; unset if it is linked into the executable.
    pub fn library(
        &self,
        entry: &Entry,
        project: &Path,
        progress: &Progress,
    ) -> Result<Option<PathBuf>> {
        if !self.is_foreign() {
            return Ok(entry.library.clone());
        }
        let Some(own) = entry
            .library
            .as_ref()
            .filter(|_| !modules::is_standard(entry))
        else {
            return self.standard_library(&entry.name);
        };
        let stem = own.file_stem().unwrap_or_default().to_string_lossy();
        let file = format!("{}.dll", stem.strip_prefix(DLL_PREFIX).unwrap_or(&stem));
        let folder = own.parent().unwrap_or(own);
        if folder.ends_with(".keel/modules") {
            progress.begin("Building the scripts for Windows")?;
            return build_scripts(project, &file, progress).map(Some);
        }
        let profile = folder.file_name().unwrap_or_default();
        let places = [
            folder.join(&file),
            folder.with_file_name(WINDOWS).join(&file),
            folder.with_file_name(TRIPLE).join(profile).join(&file),
            self.executable.with_file_name(&file),
        ];
        let advice = match own.starts_with(project.join("addons")) {
            true => "install a build of the add-on that was packed for Windows too".to_owned(),
            false => format!(
                "build it with `--target {TRIPLE}`, or put it at {}",
                places[0].display()
            ),
        };
        let cause = format!(
            "the module `{}` has no {file} for Windows; {advice}",
            entry.name
        );
        let found = places.into_iter().find(|place| place.is_file());
        found.map(Some).ok_or_else(|| Error::invalid(cause))
    }

    /// An engine that has no modules beside it has them inside.
    fn standard_library(&self, name: &str) -> Result<Option<PathBuf>> {
        let file = |name: &str| self.executable.with_file_name(format!("keel_{name}.dll"));
        match (file(name).is_file(), file("world").is_file()) {
            (true, _) => Ok(Some(file(name))),
            (false, false) => Ok(None),
            (false, true) => {
                Err(Error::invalid("the engine for Windows lacks this").at(file(name).display()))
            }
        }
    }

    /// Copies a binary without its debug information, which is most of it. False if that takes a
    /// tool that is missing.
    pub fn strip(&self, source: &Path, copy: &Path, progress: &Progress) -> bool {
        let tool = if self.is_foreign() {
            "x86_64-w64-mingw32-strip"
        } else {
            "strip"
        };
        let mut strip = Command::new(tool);
        strip.args(["--strip-unneeded", "-o"]).arg(copy).arg(source);
        progress.output(&mut strip).is_ok()
    }
}

/// The running engine's file. Linux adds to its name once a rebuild has replaced it.
pub fn own_executable() -> Result<PathBuf> {
    let running = std::env::current_exe()?;
    let replaced = running
        .to_str()
        .and_then(|it| it.strip_suffix(" (deleted)"));
    Ok(replaced.map(PathBuf::from).unwrap_or(running))
}

fn windows_engine(places: &[PathBuf]) -> Result<PathBuf> {
    let mut files = (places.iter()).flat_map(|place| [place.join("keel.exe"), place.clone()]);
    let is_engine =
        |file: &PathBuf| file.is_file() && file.extension().is_some_and(|it| it == "exe");
    files.find(is_engine).ok_or_else(|| {
        Error::invalid(format_args!(
            "exporting for Windows takes Keel {} built for Windows, and {} has no keel.exe. Unpack that engine \
             there, or name its folder with `keel export --engine`. In a checkout, `cargo xtask windows` builds it",
            env!("CARGO_PKG_VERSION"),
            places[0].display()
        ))
    })
}

fn build_scripts(project: &Path, file: &str, progress: &Progress) -> Result<PathBuf> {
    let lack = |what: &str| {
        Error::invalid(format!(
            "building the Rust scripts for Windows takes {what}"
        ))
    };
    let mut rustc = Command::new("rustc");
    rustc.args(["--print", "target-libdir", "--target", TRIPLE]);
    if !Path::new(progress.output(rustc.current_dir(project))?.trim()).is_dir() {
        return Err(lack(&format!(
            "Rust's target; run `rustup target add {TRIPLE}`"
        )));
    }
    let has_own_linker = std::env::var_os("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_LINKER").is_some();
    if !has_own_linker
        && progress
            .output(Command::new(LINKER).arg("--version"))
            .is_err()
    {
        return Err(lack(&format!("the linker {LINKER}; install mingw-w64")));
    }
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--lib", "--color=never", "--target", TRIPLE]);
    cargo.arg("--message-format=json-render-diagnostics");
    if std::env::var_os("CARGO_TARGET_DIR").is_none() {
        cargo.args(["--target-dir", ".keel/target"]);
    }
    let messages = progress.output(cargo.current_dir(project));
    let messages = messages.map_err(|it| it.at("the Rust scripts do not build for Windows"))?;
    let messages: Vec<Value> = messages.lines().flat_map(serde_json::from_str).collect();
    let mut made = (messages.iter()).flat_map(|message| crate::trial::texts(message, "filenames"));
    let library = made.find(|path| Path::new(path).ends_with(file));
    (library.map(PathBuf::from)).ok_or_else(|| Error::new(format_args!("cargo made no {file}")))
}
