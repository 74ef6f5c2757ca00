//! The tasks, on a small checkout with the real `keel`. A script stands in for cargo and apt.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use keel_tests::{Display, Project, build_folder, repository};
use tempfile::TempDir;

const BUILD: &str = "ran: cargo build --release --workspace\n";

struct Checkout {
    project: Project,
    target: TempDir,
}

impl Checkout {
    fn new() -> Self {
        let project = Project::default();
        let target = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        fs::create_dir(target.path().join("debug")).unwrap();
        let xtask = target.path().join("debug/xtask");
        fs::hard_link(env!("CARGO_BIN_EXE_xtask"), xtask).unwrap();
        symlink(build_folder(), target.path().join("release")).unwrap();
        fs::create_dir(project.path("bin")).unwrap();
        for tool in ["cargo", "apt-get", "sudo", "id", "dpkg-query", "pkg-config"] {
            stand_in(project.path("bin").join(tool));
        }
        project.write("examples/sandbox/keel.yaml", "modules: {remote: {}}");
        Self { project, target }
    }

    fn xtask(&self, arguments: &[&str]) -> Command {
        let mut xtask = self.project.command(self.built("debug/xtask"));
        xtask.args(arguments).env("PATH", self.project.path("bin"));
        xtask.env("CARGO", self.project.path("bin/cargo"));
        xtask.env("XDG_CACHE_HOME", self.project.path("cache"));
        xtask.env_remove("DOTNET_ROOT").env_remove("CI");
        xtask.env("CARGO_MANIFEST_DIR", self.project.path("xtask"));
        xtask
    }

    fn built(&self, path: impl AsRef<Path>) -> PathBuf {
        self.target.path().join(path)
    }

    /// Starts `run` as if there were a display. The example opens no window.
    fn play(&self) -> Session<'_> {
        self.play_on("unused", &["run", "sandbox"])
    }

    fn play_on(&self, display: &str, arguments: &[&str]) -> Session<'_> {
        let log = File::create(self.project.path("log")).unwrap();
        let mut xtask = self.xtask(arguments);
        let xtask = xtask.env("DISPLAY", display).stderr(log).spawn().unwrap();
        self.until("the game runs", || self.game_answers());
        Session(xtask, self)
    }

    fn game_answers(&self) -> bool {
        let output = self.project.output(&["call", "module.list"]);
        output.status.success()
    }

    #[track_caller]
    fn until(&self, what: &str, holds: impl Fn() -> bool) {
        let deadline = Instant::now() + Duration::from_secs(120);
        while !holds() {
            let log = self.project.read("log");
            assert!(Instant::now() < deadline, "never {what}:\n{log}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

fn stand_in(program: PathBuf) {
    fs::create_dir_all(program.parent().unwrap()).unwrap();
    symlink(repository().join("xtask/tests/stand-in.sh"), program).unwrap();
}

struct Session<'a>(Child, &'a Checkout);

impl Session<'_> {
    #[track_caller]
    fn await_log(&self, text: &str, times: usize) {
        let logged = || self.1.project.read("log").matches(text).count() >= times;
        self.1.until(text, logged);
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// What a command printed, on both streams, if it ended as expected.
#[track_caller]
fn printed(command: &mut Command, succeeds: bool) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
    assert_eq!(output.status.success(), succeeds, "{text}");
    text
}

#[test]
fn test_names_and_installs_what_is_missing_then_builds_and_tests() {
    let checkout = Checkout::new();
    stand_in(checkout.project.path("bin/dotnet"));
    let missing = "g++ libxi6 xvfb xdotool openbox gdb graphviz";
    let expected = format!(
        "Installing the missing system packages: {missing}\n\
        ran: sudo apt-get -q update\n\
        ran: sudo apt-get -q install --yes --no-install-recommends {missing}\n\
        {BUILD}ran: cargo test --release --workspace swap\nwith .NET in /dotnet\n"
    );
    let mut test = checkout.xtask(&["test", "swap"]);
    assert_eq!(printed(&mut test, true), expected);
    fs::remove_file(checkout.project.path("bin/apt-get")).unwrap();
    let advice = printed(&mut test, true);
    assert!(advice.contains(missing) && !advice.contains("sudo"));
    checkout.project.write("broken", "");
    assert!(!printed(&mut test, false).contains("cargo test"));
}

#[test]
fn test_installs_dotnet_outside_the_checkout_once_and_ci_insists_on_it() {
    let checkout = Checkout::new();
    let mut test = checkout.xtask(&["test"]);
    assert!(printed(&mut test, true).contains("Going on without C#"));
    assert!(!printed(test.env("CI", "true"), false).contains("ran: cargo"));

    stand_in(checkout.project.path("bin/micromamba"));
    let prefix = checkout.project.path("cache/keel/dotnet");
    let install = format!(
        "--channel conda-forge --prefix {} dotnet-sdk=10\n",
        prefix.display()
    );
    assert!(printed(&mut test, false).contains(&install));
    stand_in(prefix.join("lib/dotnet/dotnet"));
    let text = printed(&mut test, true);
    assert!(
        text.contains("with .NET in /dotnet") && !text.contains("micromamba"),
        "{text}"
    );
}

#[test]
fn an_unknown_example_lists_the_others() {
    let message = printed(&mut Checkout::new().xtask(&["run", "sand"]), false);
    assert!(message.contains("try sandbox"), "{message}");
}

#[test]
fn without_a_display_run_writes_a_picture() {
    let checkout = Checkout::new();
    let example = "extends: game\nscene: main.yaml";
    let scene = "entities:\n  - components: {transform: {}, camera: {}}";
    checkout.project.write("examples/sky/keel.yaml", example);
    checkout.project.write("examples/sky/main.yaml", scene);
    let text = printed(&mut checkout.xtask(&["run", "examples/sky/"]), true);
    assert!(text.contains("packages: g++ libxi6\n"), "{text}");
    let picture = fs::read(text.rsplit("Wrote ").next().unwrap().trim()).unwrap();
    assert!(picture.starts_with(b"\x89PNG"));
}

#[test]
fn run_alone_opens_heist_in_the_editor_or_writes_its_picture() {
    let checkout = Checkout::new();
    let example = "extends: game\nscene: vault.yaml";
    let scene = "entities:\n  - components: {transform: {}, camera: {}}";
    checkout.project.write("examples/heist/keel.yaml", example);
    checkout.project.write("examples/heist/vault.yaml", scene);
    printed(&mut checkout.xtask(&["run"]), true);
    assert!(checkout.built("heist.png").is_file());

    let Some(display) = Display::start("run_alone_opens_heist_in_the_editor") else {
        return;
    };
    let mut session = checkout.play_on(display.name(), &["run"]);
    let status = printed(&mut checkout.project.keel(&["call", "editor.status"]), true);
    assert!(
        status.contains("vault.yaml") && status.contains("\"edit\""),
        "{status}"
    );
    printed(&mut checkout.project.keel(&["call", "kernel.quit"]), true);
    assert!(session.0.wait().unwrap().success());
}

#[test]
fn each_save_rebuilds_and_a_failed_build_leaves_the_game_running() {
    let checkout = Checkout::new();
    let mut session = checkout.play();
    checkout.project.write("modules/sky/src/sky.wgsl", "");
    session.await_log(BUILD, 2);
    checkout.project.write("broken", "");
    checkout.project.write("examples/sandbox/module/lib.rs", "");
    session.await_log("The build failed", 1);
    assert!(checkout.game_answers());

    let interrupt = format!("kill -INT {}", session.0.id());
    printed(Command::new("sh").args(["-c", &interrupt]), true);
    assert!(session.0.wait().unwrap().success());
    let left = checkout.project.temporary().read_dir().unwrap();
    assert_eq!(left.count(), 0, "the game did not shut down in order");
}

#[test]
fn the_game_and_xtask_end_together() {
    let checkout = Checkout::new();
    let mut session = checkout.play();
    printed(&mut checkout.project.keel(&["call", "kernel.quit"]), true);
    assert!(session.0.wait().unwrap().success());
    drop(checkout.play());
    checkout.until("the game ends", || !checkout.game_answers());
}

#[test]
fn the_archive_runs_through_a_link_when_the_checkout_is_gone() {
    let checkout = Checkout::new();
    let documents = [
        "README.md",
        "LICENSE-MIT",
        "LICENSE-APACHE",
        "NOTICES.txt",
        "assets/fonts/LICENSE",
        "assets/fonts/LICENSE-Lucide",
        "docs/images/heist.png",
        "examples/c_module/bumpers.c",
        "sdk/c/keel.h",
    ];
    for file in documents {
        let content = fs::read(repository().join(file)).unwrap();
        checkout.project.write(file, content);
    }
    for module in ["remote", "rust", "tools"] {
        (checkout.project).write(format!("modules/{module}/Cargo.toml"), "");
    }
    let mut dist = checkout.xtask(&["dist"]);
    let text = printed(dist.env("PATH", std::env::var_os("PATH").unwrap()), true);
    let archive = text.rsplit("Wrote ").next().unwrap().trim();

    let elsewhere = Project::with_modules(&[]);
    let unpacked = elsewhere.path("the engine");
    fs::create_dir(&unpacked).unwrap();
    let mut tar = Command::new("tar");
    tar.args(["--strip-components=1", "-xf", archive]);
    printed(tar.current_dir(&unpacked), true);
    drop(checkout);
    assert!(documents.iter().all(|file| unpacked.join(file).is_file()));
    let completions = elsewhere.read("the engine/completions/keel.bash");
    assert!(completions.contains("--frames"));
    let size = |folder: &Path| folder.join("libkeel_remote.so").metadata().unwrap().len();
    assert!(size(&unpacked) < size(&build_folder()) / 2);

    fs::create_dir(elsewhere.path("bin")).unwrap();
    symlink(unpacked.join("keel"), elsewhere.path("bin/keel")).unwrap();
    let keel = |arguments: &[&str]| {
        let mut keel = elsewhere.command("keel");
        keel.env("PATH", elsewhere.path("bin")).args(arguments);
        keel
    };
    printed(&mut keel(&["new", "game", "--rust"]), true);
    let sdk = elsewhere.path("game/.keel/engine/sdk/keel/src/lib.rs");
    assert!(sdk.is_file());
    let mut game = keel_tests::Game::spawn(&mut keel(&["run", "keel.yaml", "--rpc"]));
    let library = game.module("remote")["library"].take();
    assert!(Path::new(library.as_str().unwrap()).starts_with(&unpacked));
}

#[test]
fn windows_names_what_it_lacks_and_refuses_a_library_that_needs_mingws() {
    let checkout = Checkout::new();
    checkout.project.write("modules/sky/Cargo.toml", "");
    let mut windows = checkout.xtask(&["windows", "heist"]);
    let text = printed(&mut windows, false);
    assert!(text.contains("packages: g++-mingw-w64-x86-64\n"), "{text}");
    assert!(text.contains("needs MinGW") && !text.contains("ran: cargo"));

    for tool in [
        "rustup",
        "x86_64-w64-mingw32-g++",
        "x86_64-w64-mingw32-objdump",
    ] {
        stand_in(checkout.project.path("bin").join(tool));
    }
    let text = printed(windows.env_remove("RUSTC"), false);
    let expected = "ran: rustup target add x86_64-pc-windows-gnu\n\
        ran: cargo build --release --target x86_64-pc-windows-gnu -p keel-cli -p keel-sky -p heist\n";
    assert!(text.contains(expected), "{text}");
    assert!(text.contains("keel.exe needs libstdc++-6.dll"), "{text}");
}
