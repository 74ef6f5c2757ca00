//! C# scripts and tree nodes, on real .NET. The C# that they run is in `scripts/`.

mod api;
mod checking;
mod faults;
mod games;
mod installation;
mod reloads;
mod sources;
mod state;
mod trees;

use std::ops::{Deref, DerefMut};

use keel_tests::{Game, Project, Value, json, skip};

/// Whether there is a .NET for `keel` to find. If not, says that the running test is skipped.
fn has_dotnet() -> bool {
    let found = std::env::var_os("DOTNET_ROOT").is_some();
    if !found {
        let thread = std::thread::current();
        let reason = "DOTNET_ROOT is unset; `cargo xtask test` sets it";
        skip(thread.name().unwrap_or("csharp"), reason);
    }
    found
}

/// A running project with one source, `scripts/Game.cs`.
struct Playing {
    game: Game,
    project: Project,
    source: String,
}

impl Playing {
    fn start(source: &str, modules: &[&str]) -> Option<Self> {
        Self::with_files(source, modules, &[])
    }

    fn with_files(source: &str, modules: &[&str], files: &[(&str, &str)]) -> Option<Self> {
        has_dotnet().then(|| {
            let project =
                Project::with_modules(&[modules, &["world", "scripting", "csharp"]].concat());
            project.write("scripts/Game.cs", source);
            files
                .iter()
                .for_each(|(name, text)| _ = project.write(name, text));
            let mut game = project.launch();
            game.call("csharp.build", json!({}));
            let source = source.to_owned();
            Self {
                game,
                project,
                source,
            }
        })
    }

    /// Changes the source, and saves it.
    #[track_caller]
    fn save(&mut self, changes: &[(&str, &str)]) {
        for (old, new) in changes {
            assert!(self.source.contains(old), "the source lacks `{old}`");
            self.source = self.source.replace(old, new);
        }
        self.project.write("scripts/Game.cs", &self.source);
    }

    /// The same, and waits until the new code runs.
    #[track_caller]
    fn edit(&mut self, changes: &[(&str, &str)]) {
        self.save(changes);
        self.call("csharp.build", json!({}));
    }

    /// Reloads code that does the same.
    #[track_caller]
    fn touch(&mut self) {
        self.source.push('\n');
        self.edit(&[]);
    }

    /// Spawns an entity with a transform and a script.
    fn script(&mut self, name: &str, class: &str, fields: Value) -> String {
        self.spawn_entity(
            name,
            json!({"transform": {}, format!("script.{class}"): fields}),
        )
    }

    fn global(&mut self, name: &str) -> Value {
        self.call("world.globals", json!({}))[name].take()
    }

    /// `csharp.status`, once all building and unloading has ended.
    fn status(&mut self) -> Value {
        self.until("idle", |game| {
            game.call("csharp.status", json!({}))["busy"] == false
        });
        self.call("csharp.status", json!({}))
    }

    /// `file:line` of the first line of the source that holds `text`.
    fn place_of(&self, text: &str) -> String {
        let line = self.source.lines().position(|line| line.contains(text));
        format!("scripts/Game.cs:{}", line.unwrap() + 1)
    }

    #[track_caller]
    fn finish_clean(self) {
        let log = self.game.finish();
        assert!(!log.contains("error") && !log.contains("warn"), "{log}");
    }
}

impl Deref for Playing {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl DerefMut for Playing {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}

fn hashes(game: &mut Game, steps: usize, mut between: impl FnMut(&mut Game, usize)) -> Vec<String> {
    let step = |at| {
        between(game, at);
        game.step(1);
        game.hash()
    };
    (0..steps).map(step).collect()
}
