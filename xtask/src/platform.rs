//! What the engine is built for.

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fmt, fs, iter};

use anyhow::Result;

use crate::checkout::Checkout;
use crate::{process, windows};

#[derive(Clone, Copy, PartialEq)]
pub enum Platform {
    Host,
    /// Cross-compiled.
    Windows,
}

impl Platform {
    pub fn is_windows(self) -> bool {
        self == Self::Windows || cfg!(windows)
    }

    /// The built executable, and each standard module's library.
    pub fn binaries(self, checkout: &Checkout) -> Result<Vec<PathBuf>> {
        let crossed = windows::folder(checkout);
        let executable = match self {
            Self::Host => checkout.executable("keel"),
            Self::Windows => crossed.join("keel.exe"),
        };
        let library = |module: String| match self {
            Self::Host => checkout.library(&format!("keel_{module}")),
            Self::Windows => crossed.join(format!("keel_{module}.dll")),
        };
        let libraries = checkout.modules()?.into_iter().map(library);
        Ok(iter::once(executable).chain(libraries).collect())
    }

    /// Leaves out the debug information, which is most of a binary, and keeps the functions' names
    /// for backtraces. `strip` comes with the linker, and Microsoft's writes a file apart.
    pub fn copy_stripped(self, binary: &Path, copy: &Path) -> Result<()> {
        let mut strip = match self {
            Self::Host if cfg!(target_env = "msvc") => {
                return Ok(fs::copy(binary, copy).map(drop)?);
            }
            Self::Host => Command::new("strip"),
            Self::Windows => windows::tool("strip"),
        };
        process::run(strip.args(["-S", "-o"]).arg(copy).arg(binary))
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Host => write!(formatter, "{ARCH}-{OS}"),
            Self::Windows => write!(formatter, "x86_64-windows"),
        }
    }
}
