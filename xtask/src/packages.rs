//! The system packages that Keel needs beside Rust.

use std::env;
use std::process::Command;

use crate::process;

#[derive(Clone, Copy)]
pub struct Package {
    /// Its name in Debian and Ubuntu.
    name: &'static str,
    /// The program that it brings. A library has none.
    program: Option<&'static str>,
    linux_only: bool,
}

/// A C++ compiler for the editor's interface, and the headers of sound and gamepads.
pub const TO_BUILD: &[Package] = &[
    Package::tool("g++", "g++").on_linux(),
    Package::tool("pkg-config", "pkg-config").on_linux(),
    Package::library("libasound2-dev"),
    Package::library("libudev-dev"),
];

/// Vulkan with Mesa's drivers, one of which needs no GPU, and what a window loads under X11.
pub const TO_RUN: &[Package] = &[
    Package::library("libvulkan1"),
    Package::library("mesa-vulkan-drivers"),
    Package::library("libx11-xcb1"),
    Package::library("libxcursor1"),
    Package::library("libxi6"),
    Package::library("libxkbcommon-x11-0"),
];

/// A display with a keyboard, a mouse and a window manager, a debugger, and a reader of graphs.
pub const TO_TEST: &[Package] = &[
    Package::tool("xvfb", "Xvfb").on_linux(),
    Package::tool("xdotool", "xdotool").on_linux(),
    Package::tool("openbox", "openbox").on_linux(),
    Package::tool("gdb", "gdb"),
    Package::tool("graphviz", "dot"),
];

/// Recast and Detour, beside which navigation is measured.
pub const TO_BENCH: &[Package] = &[Package::library("librecast-dev")];

/// MinGW's compilers, linker and tools.
pub const TO_CROSS: &[Package] = &[Package::tool(
    "g++-mingw-w64-x86-64",
    "x86_64-w64-mingw32-g++",
)];

pub const TO_WINE: &[Package] = &[Package::tool("wine", "wine"), Package::library("wine64")];

impl Package {
    pub const fn library(name: &'static str) -> Self {
        Self {
            name,
            program: None,
            linux_only: true,
        }
    }

    pub const fn tool(name: &'static str, program: &'static str) -> Self {
        Self {
            name,
            program: Some(program),
            linux_only: false,
        }
    }

    const fn on_linux(mut self) -> Self {
        self.linux_only = true;
        self
    }

    /// Without apt there is no asking after a library, so it counts as missing.
    fn is_missing(&self) -> bool {
        if let Some(program) = self.program {
            return !is_on_path(program);
        }
        let mut query = Command::new("dpkg-query");
        query.args(["--show", "--showformat=${db:Status-Status}\n", self.name]);
        !process::output(&mut query).is_some_and(|found| found.lines().any(|l| l == "installed"))
    }
}

/// Names the packages that are missing, and installs them where apt can.
///
/// A failure is only a warning: the machine may have the same things from elsewhere, such as its
/// GPU maker's driver.
pub fn install(packages: &[Package]) {
    let needed = (packages.iter()).filter(|p| cfg!(target_os = "linux") || !p.linux_only);
    let missing: Vec<&str> = needed.filter(|p| p.is_missing()).map(|p| p.name).collect();
    if missing.is_empty() {
        return;
    }
    let names = missing.join(" ");
    if !is_on_path("apt-get") {
        return eprintln!("Install this system's equivalents of these, if it lacks them: {names}");
    }
    eprintln!("Installing the missing system packages: {names}");
    // One unreachable source fails the update, and the others may still have the packages.
    _ = process::run(apt_get().arg("update"));
    let install = ["install", "--yes", "--no-install-recommends"];
    if let Err(error) = process::run(apt_get().args(install).args(&missing)) {
        eprintln!(
            "warning: {error:#}\nGoing on. To install them, as root: apt-get install {names}"
        );
    }
}

fn apt_get() -> Command {
    let user = process::output(Command::new("id").arg("-u"));
    let is_root = user.is_some_and(|user| user.trim() == "0");
    let mut command = Command::new(if is_root { "apt-get" } else { "sudo" });
    command.args((!is_root).then_some("apt-get")).arg("-q");
    command.env("DEBIAN_FRONTEND", "noninteractive");
    command
}

pub fn is_on_path(program: &str) -> bool {
    let file = format!("{program}{}", env::consts::EXE_SUFFIX);
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path).any(|folder| folder.join(&file).is_file())
}
