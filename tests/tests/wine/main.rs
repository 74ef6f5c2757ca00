//! The Windows archive under Wine. `cargo xtask test-wine` builds it, and sets Wine up.
#![cfg(target_os = "linux")]

mod export;
mod games;
mod kernel;

use std::path::PathBuf;
use std::process::{Command, Stdio};

use keel_tests::{Game, Project};

fn given(variable: &str) -> PathBuf {
    let path = std::env::var_os(variable).expect("`cargo xtask test-wine` sets the variable");
    path.into()
}

/// A library that was built for Windows and is not in the archive.
fn dll(name: &str) -> Vec<u8> {
    std::fs::read(given("KEEL_WINDOWS_BUILD").join(format!("{name}.dll"))).unwrap()
}

/// Not `Project::command`: programs that differ in their temporary folder get a Wine server each.
fn wine(project: &Project) -> Command {
    let mut wine = Command::new("wine");
    wine.current_dir(project.folder()).stdin(Stdio::null());
    wine.env("WINEPREFIX", given("WINEPREFIX"));
    wine.env("WINEDEBUG", "-all").env_remove("RUST_BACKTRACE");
    // Wine's Direct3D cannot compile wgpu's shaders.
    wine.env("WGPU_BACKEND", "vulkan");
    wine.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    wine
}

/// `keel.exe` with these words.
fn keel(project: &Project, words: &str) -> Command {
    let mut keel = wine(project);
    keel.arg(given("KEEL_UNPACKED").join("keel.exe"));
    keel.args(words.split(' '));
    keel
}

fn launch(project: &Project, config: &str) -> Game {
    Game::spawn(keel(project, "run --rpc --paused").arg(config))
}

/// What a command that must succeed prints on standard output.
#[track_caller]
fn printed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {errors}");
    String::from_utf8(output.stdout).unwrap()
}
