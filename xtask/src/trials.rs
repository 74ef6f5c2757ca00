//! The tests that take too long for every run. Each task here makes what its tests are given.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::checkout::Checkout;
use crate::packages::{self, TO_BUILD, TO_RUN, TO_TEST, TO_WINE};
use crate::platform::Platform;
use crate::{archive, dist, process, windows};

/// Installs the engine from the archive and with `cargo install`, and uses each as a newcomer would.
pub fn install(checkout: &Checkout) -> Result<()> {
    packages::install(&[TO_BUILD, TO_RUN].concat());
    checkout.build()?;
    let archive = dist::pack(checkout, Platform::Host)?;
    let root = tempfile::tempdir()?;
    eprintln!("Installing the last commit in {}", root.path().display());
    let mut cargo = process::cargo();
    cargo.args(["install", "--git", &file_url(&checkout.root), "keel-cli"]);
    // In a target folder that it has used, cargo takes the checkout's builds for the commit's.
    cargo.arg("--target-dir").arg(root.path().join("target"));
    cargo.args(["--features", "standard", "--locked", "--root"]);
    process::run(cargo.arg(root.path()).current_dir(root.path()))?;
    let mut tests = ignored_tests(checkout, "install");
    let unpacked = archive::unpack(&archive, &root.path().join("archive"))?;
    tests.env("KEEL_UNPACKED", unpacked);
    process::run(tests.env("KEEL_INSTALLED", root.path().join("bin")))
}

/// Runs the Windows archive under Wine.
pub fn wine(checkout: &Checkout) -> Result<()> {
    packages::install(&[TO_BUILD, TO_RUN, TO_TEST, TO_WINE].concat());
    windows::build(checkout, &["heist", "kernel_subject"])?;
    let archive = dist::pack(checkout, Platform::Windows)?;
    // Its results are compared with this platform's.
    checkout.build()?;
    let prefix = checkout.target.join("wine");
    let mut boot = Command::new("wineboot");
    // Without these two, Wine offers to download .NET and a browser.
    boot.env("WINEDLLOVERRIDES", "mscoree,mshtml=");
    boot.env("WINEPREFIX", &prefix).env("WINEDEBUG", "-all");
    process::run(boot.env_remove("DISPLAY").arg("--init"))?;
    provide_randomness(checkout, &prefix)?;
    let mut tests = ignored_tests(checkout, "wine");
    let root = tempfile::tempdir()?;
    tests.env("KEEL_UNPACKED", archive::unpack(&archive, root.path())?);
    tests.env("WINEPREFIX", prefix);
    process::run(tests.env("KEEL_WINDOWS_BUILD", windows::folder(checkout)))
}

/// Every Rust program needs a library that Wine 8 lacks.
fn provide_randomness(checkout: &Checkout, prefix: &Path) -> Result<()> {
    let library = prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
    if library.exists() {
        return Ok(());
    }
    let source = checkout.root.join("tests/tests/wine/bcryptprimitives.c");
    let mut gcc = windows::tool("gcc");
    gcc.args(["-shared", "-o"]).arg(library).arg(source);
    process::run(gcc.arg("-ladvapi32"))
}

fn ignored_tests(checkout: &Checkout, suite: &str) -> Command {
    let mut cargo = checkout.cargo("test");
    cargo.args(["--test", suite, "--", "--ignored", "--test-threads=1"]);
    cargo
}

fn file_url(folder: &Path) -> String {
    let path = folder.display().to_string().replace('%', "%25");
    let path = path.replace('#', "%23").replace('?', "%3F");
    format!("file:///{}", path.trim_start_matches('/'))
}
