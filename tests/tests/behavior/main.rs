//! Behavior trees and blackboards, in the built `behavior` module with the nodes of `behavior_probe`.

mod blackboards;
mod editing;
mod faults;
mod inspecting;
mod leaves;
mod modules;
mod random_trees;
mod reference;
mod ticking;

use std::ops::{Deref, DerefMut};

use keel_tests::{Game, Project, Value, json};

const MODULES: [&str; 4] = ["world", "assets", "behavior", "behavior_probe"];

/// A guard who idles until there is an alarm.
const ALARM: &str = "\
format: 1
blackboard: {alarm: false}
root:
  type: selector
  children:
    - type: wait
      name: hide
      params: {seconds: 5}
      conditions:
        - {type: equals, params: {key: alarm, value: true}, aborts: both}
    - {type: wait, name: idle, params: {seconds: 5}}
";

/// A paused game.
struct Yard {
    game: Game,
    project: Project,
}

impl Deref for Yard {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl DerefMut for Yard {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}

impl Yard {
    fn with_files(files: &[(&str, &str)]) -> Self {
        let project = Project::with_modules(&MODULES);
        for (name, text) in files {
            project.write(name, text);
        }
        Self {
            game: project.launch(),
            project,
        }
    }

    /// With one traced agent, `guard`, who runs this text as `guard.btree`.
    fn guard(tree: &str) -> Self {
        let mut yard = Self::with_files(&[("guard.btree", tree)]);
        yard.enlist("guard", json!({"tree": "guard.btree"}));
        yard
    }

    fn enlist(&mut self, name: &str, behavior: Value) -> String {
        let id = self.spawn_entity(name, json!({"transform": {}, "behavior": behavior}));
        self.call("bt.trace", json!({"entity": name}));
        id
    }

    fn save(&mut self, name: &str, text: &str) {
        self.project.write(name, text);
        _ = self.try_call("asset.refresh", json!({}));
    }

    fn configure(&mut self, modules: &[&str]) {
        self.project.configure(modules);
        self.call("config.reload", json!({}));
    }

    #[track_caller]
    fn write_key(&mut self, entity: &str, key: &str, value: impl Into<Value>) {
        self.call(
            "bt.set",
            json!({"entity": entity, "key": key, "value": value.into()}),
        );
    }

    #[track_caller]
    fn key(&mut self, entity: &str, key: &str) -> Value {
        self.call("bt.get", json!({"entity": entity, "key": key}))
    }

    #[track_caller]
    fn agent(&mut self, entity: &str) -> Value {
        self.call("bt.agent", json!({"entity": entity}))
    }

    /// Runs steps, and gives the guard's trace as [`brief`] spells it.
    #[track_caller]
    fn run(&mut self, frames: u64) -> String {
        self.step(frames);
        brief(&self.call("bt.trace", json!({"entity": "guard"})))
    }

    /// What the probe's nodes have heard since the last call.
    fn heard(&mut self) -> Vec<String> {
        serde_json::from_value(self.call("probe.log", json!({}))).expect("lines")
    }
}

/// "1 start idle, 3 abort idle".
fn brief(trace: &Value) -> String {
    let line = |event: &Value| {
        format!(
            "{} {} {}",
            event["frame"],
            text(&event["event"]),
            text(&event["node"])
        )
    };
    trace
        .as_array()
        .expect("a list")
        .iter()
        .map(line)
        .collect::<Vec<_>>()
        .join(", ")
}

fn text(value: &Value) -> &str {
    value
        .as_str()
        .unwrap_or_else(|| panic!("{value} is not text"))
}

#[track_caller]
fn assert_mentions(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "{part:?} is not in {message:?}");
    }
}
