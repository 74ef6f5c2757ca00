//! `keel import hrealengine`, on small files that are written here and on real projects.

mod files;
mod meshes;
mod platformer;
mod real;
mod scenes;
mod trees;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use keel_tests::{Game, Project, Value, corpus, json, skip};

/// A folder with `source/`, if the test writes that, and then the new project `game/`.
struct Import {
    folder: Project,
}

impl Import {
    fn of(files: &[(&str, &str)]) -> Self {
        let folder = Project::default();
        for (name, text) in files {
            folder.write(format!("source/{name}"), text);
        }
        Self { folder }
    }

    /// Imports a file of the corpus, if there is one.
    fn real(file: &str) -> Option<Self> {
        let source = corpus(&test_name())?.join("hrealengine").join(file);
        let import = Self::of(&[]);
        import.attempt(source.to_str().unwrap(), "game").unwrap();
        Some(import)
    }

    /// What was printed, or the error.
    fn attempt(&self, source: &str, dest: &str) -> Result<String, String> {
        let output = self.folder.output(&["import", "hrealengine", source, dest]);
        match output.status.success() {
            true => Ok(String::from_utf8(output.stdout).unwrap()),
            false => Err(String::from_utf8(output.stderr).unwrap()),
        }
    }

    #[track_caller]
    fn run(&self, file: &str) -> String {
        self.attempt(&format!("source/{file}"), "game").unwrap()
    }

    fn read(&self, file: &str) -> String {
        self.folder.read(&format!("game/{file}"))
    }

    fn launch(&self) -> Game {
        self.folder.launch_with(&["headless", "--project", "game"])
    }

    /// Runs the new project with this C#, if there is a .NET.
    fn launch_with_code(&self, code: &str) -> Option<Game> {
        if std::env::var_os("DOTNET_ROOT").is_none() {
            skip(
                &test_name(),
                "DOTNET_ROOT is unset; `cargo xtask test` sets it",
            );
            return None;
        }
        let mut game = self.launch();
        game.step(2);
        self.folder.write("game/scripts/Game.cs", code);
        game.call("csharp.build", json!({}));
        Some(game)
    }

    fn picture(&self, game: &mut Game) -> image::RgbImage {
        game.call(
            "render.screenshot",
            json!({"path": "shot.png", "width": 128, "height": 72}),
        );
        image::open(self.folder.path("game/shot.png"))
            .unwrap()
            .to_rgb8()
    }
}

fn test_name() -> String {
    std::thread::current().name().unwrap_or("import").to_owned()
}

/// Every file under a folder, by its path from there.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            let inner = contents(&entry.path()).into_iter();
            files.extend(inner.map(|(path, bytes)| (name.join(path), bytes)));
        } else {
            files.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    files
}

/// Whether `actual` has all that `expected` has, with numbers to three places.
fn holds(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (_, Value::Object(fields)) => fields.iter().all(|(key, part)| holds(&actual[key], part)),
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| holds(a, b))
        }
        (Value::Number(a), Value::Number(b)) => {
            (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() < 1e-3
        }
        _ => actual == expected,
    }
}

#[track_caller]
fn check(actual: Value, expected: Value) {
    assert!(
        holds(&actual, &expected),
        "expected {expected}\n   found {actual}"
    );
}

#[track_caller]
fn mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}

fn entity(game: &mut Game, name: &str) -> Value {
    game.call("world.get", json!({"entity": name}))
}

fn open(game: &mut Game, stem: &str) -> Value {
    game.call("scene.open", json!({"path": format!("scenes/{stem}.yaml")}))
}
