//! The engine for Windows, built elsewhere with MinGW.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::checkout::Checkout;
use crate::packages::{self, TO_CROSS};
use crate::platform::Platform;
use crate::process;

const TARGET: &str = "x86_64-pc-windows-gnu";
const MINGW: &str = "x86_64-w64-mingw32";

/// Where cargo leaves `keel.exe` and the libraries.
pub fn folder(checkout: &Checkout) -> PathBuf {
    checkout.target.join(TARGET).join("release")
}

/// One of MinGW's programs, such as `gcc`.
pub fn tool(name: &str) -> Command {
    Command::new(format!("{MINGW}-{name}"))
}

/// Builds the executable, the standard modules, and these other crates of the workspace.
pub fn build(checkout: &Checkout, others: &[&str]) -> Result<()> {
    ensure!(!cfg!(windows), "on Windows, run `cargo xtask dist`");
    packages::install(TO_CROSS);
    let compiler = format!("{MINGW}-g++");
    ensure!(
        packages::is_on_path(&compiler),
        "building for Windows needs MinGW, and `{compiler}` is not on the PATH"
    );
    provide_target()?;
    let mut cargo = process::cargo();
    cargo.args(["build", "--release", "--target", TARGET, "-p", "keel-cli"]);
    for module in checkout.modules()? {
        cargo.args(["-p", &format!("keel-{module}")]);
    }
    process::run(cargo.args(others.iter().flat_map(|name| ["-p", name])))?;
    let binaries = Platform::Windows.binaries(checkout)?;
    binaries.iter().try_for_each(|file| check_imports(file))
}

fn provide_target() -> Result<()> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let libraries = process::output(rustc.args(["--print", "target-libdir", "--target", TARGET]));
    if libraries.is_some_and(|folder| Path::new(folder.trim()).is_dir()) {
        return Ok(());
    }
    eprintln!("Installing Rust's standard library for {TARGET}");
    process::run(Command::new("rustup").args(["target", "add", TARGET]))
        .with_context(|| format!("this Rust has no standard library for {TARGET}"))
}

/// MinGW's own libraries, which no Windows has, are all named `lib…`.
fn check_imports(binary: &Path) -> Result<()> {
    let headers = process::output(tool("objdump").arg("-p").arg(binary));
    let headers = headers.with_context(|| format!("running {MINGW}-objdump"))?;
    let mut imports = (headers.lines()).filter_map(|line| line.trim().strip_prefix("DLL Name: "));
    match imports.find(|name| name.starts_with("lib")) {
        Some(name) => bail!("{} needs {name}, which Windows lacks", binary.display()),
        None => Ok(()),
    }
}
