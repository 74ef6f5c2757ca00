//! The SDK's driver of a running `keel`, with the shorthands that the engine's own tests use.

use std::ops::{Deref, DerefMut};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

/// Ends a hung wait. It measures nothing, so it is long enough for a very busy machine.
const PATIENCE: Duration = Duration::from_secs(60);

/// A `keel run --rpc` process, which is ended in order when this is dropped.
pub struct Game(keel_testing::Game);

impl Game {
    /// Starts a command that speaks JSON-RPC, and waits until it answers.
    #[track_caller]
    pub fn spawn(command: &mut Command) -> Self {
        Self(keel_testing::Game::spawn(command))
    }

    /// The message of a command that must fail.
    #[track_caller]
    pub fn refusal(&mut self, method: &str, params: Value) -> String {
        match self.try_call(method, params) {
            Ok(result) => panic!("{method} should have failed, and gave {result}"),
            Err(error) => error,
        }
    }

    /// A module's entry in `module.list`, or null.
    #[track_caller]
    pub fn module(&mut self, name: &str) -> Value {
        let list = self.call("module.list", json!({}));
        let mut modules = list.as_array().expect("a list").iter();
        modules
            .find(|m| m["name"] == name)
            .cloned()
            .unwrap_or_default()
    }

    /// Spawns an entity, and returns its id.
    #[track_caller]
    pub fn spawn_entity(&mut self, name: &str, components: Value) -> String {
        let made = self.call(
            "world.spawn",
            json!({"name": name, "components": components}),
        );
        made["id"].as_str().expect("an id").to_owned()
    }

    /// An entity's `transform.position`.
    #[track_caller]
    pub fn position(&mut self, entity: &str) -> [f64; 3] {
        let position = self.get(entity, "transform")["position"].take();
        serde_json::from_value(position).expect("a position")
    }

    /// Waits for something that happens by itself, such as a reload after a file has changed.
    #[track_caller]
    pub fn until(&mut self, what: &str, mut holds: impl FnMut(&mut Self) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self) {
            assert!(
                Instant::now() < deadline,
                "never {what}; the log:\n{}",
                self.log()
            );
            thread::sleep(Duration::from_millis(10));
        }
    }

    /// Waits for a log line that holds `text`, and returns it.
    #[track_caller]
    pub fn await_log(&mut self, text: &str) -> String {
        self.until(&format!("logged {text:?}"), |game| {
            game.log().contains(text)
        });
        let log = self.log();
        log.lines()
            .find(|l| l.contains(text))
            .unwrap_or(text)
            .to_owned()
    }

    /// Ends the input, checks that the run ends well, and returns the whole log.
    #[track_caller]
    pub fn finish(self) -> String {
        self.0.finish()
    }

    /// Ends the process at once, as a crash would.
    pub fn kill(self) {
        self.0.kill();
    }
}

impl Deref for Game {
    type Target = keel_testing::Game;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
