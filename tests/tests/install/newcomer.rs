//! Each kind of install, used from an empty folder. `cargo xtask test-install` makes them.

use std::env::{self, consts};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use keel_tests::{Game, Project, build_folder, json};

use super::printed;

#[test]
#[ignore = "run by `cargo xtask test-install`"]
fn the_archive_serves_a_newcomer() {
    Newcomer::with("KEEL_UNPACKED").begin(false);
}

#[test]
#[ignore = "run by `cargo xtask test-install`"]
fn cargo_install_serves_a_newcomer() {
    let newcomer = Newcomer::with("KEEL_INSTALLED");
    assert_eq!(newcomer.engine.read_dir().unwrap().count(), 1);
    newcomer.begin(true);
}

struct Newcomer {
    /// The folder that is on the PATH.
    engine: PathBuf,
    home: Project,
}

impl Newcomer {
    fn with(variable: &str) -> Self {
        let engine = env::var_os(variable).expect("`cargo xtask test-install` names the folder");
        Self {
            engine: engine.into(),
            home: Project::default(),
        }
    }

    /// A command line, typed in a folder.
    fn typed(&self, folder: &str, line: &str) -> Command {
        let mut words = line.split(' ');
        let mut command = self.home.command(words.next().unwrap());
        let path = env::var_os("PATH").unwrap();
        let path = [self.engine.clone()]
            .into_iter()
            .chain(env::split_paths(&path));
        command.env("PATH", env::join_paths(path).unwrap());
        // The SDK's dependencies are built once for both installs.
        command.env("CARGO_TARGET_DIR", built());
        command.env_remove("LD_LIBRARY_PATH");
        command.args(words).current_dir(self.home.path(folder));
        command
    }

    fn run(&self, folder: &str, line: &str) -> String {
        printed(&mut self.typed(folder, line))
    }

    fn begin(&self, is_single: bool) {
        self.run(".", "keel new mygame");
        self.run("mygame", "keel check");
        self.run("mygame", "keel run headless --frames 60");
        let mut game = Game::spawn(&mut self.typed("mygame", "keel run headless --rpc --paused"));
        match game.module("world")["library"].as_str() {
            Some(library) => assert!(!is_single && Path::new(library).starts_with(&self.engine)),
            None => assert!(is_single),
        }
        let picture = json!({"path": "shot.png", "width": 160, "height": 90});
        game.call("render.screenshot", picture);
        let picture = image::open(self.home.path("mygame/shot.png")).unwrap();
        let picture = picture.into_rgb8();
        assert!(picture.pixels().any(|pixel| *pixel != picture[(0, 0)]));
        self.swap_an_addon(&mut game);
        game.finish();
    }

    fn swap_an_addon(&self, game: &mut Game) {
        self.run(".", "keel new --module fan");
        self.run("fan", "cargo build");
        let file = format!("{}fan{}", consts::DLL_PREFIX, consts::DLL_SUFFIX);
        let (library, path) = (built().join("debug").join(file), "mygame/keel.yaml");
        let config = self.home.read(path);
        let entry = format!("modules:\n  fan: {{library: {}}}\n", json!(library));
        assert!(config.contains("modules:\n"), "{config}");
        self.home
            .write(path, config.replacen("modules:\n", &entry, 1));
        game.until("fan runs", |game| game.module("fan")["state"] == "running");
        let power = |game: &mut Game| game.call("fan.status", json!({}))["power"].as_f64();
        game.step(30);
        assert!((power(game).unwrap() - 0.5).abs() < 0.01);

        let source = self.home.read("fan/src/lib.rs");
        let source = source.replace("self.power + dt", "self.power - dt");
        fs::write(self.home.path("fan/src/lib.rs"), source).unwrap();
        self.run("fan", "cargo build");
        game.until("fan is swapped", |game| {
            game.module("fan")["generation"] == 2
        });
        game.step(15);
        assert!((power(game).unwrap() - 0.25).abs() < 0.01);
    }
}

fn built() -> PathBuf {
    build_folder().join("newcomer")
}
