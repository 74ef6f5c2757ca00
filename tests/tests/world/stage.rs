//! A running game with its project, and the steps that the tests share.

use std::ops::{Deref, DerefMut};

use keel_tests::{Game, Project, Value, json};

pub const BARE: &[&str] = &["assets", "world"];
pub const PROBED: &[&str] = &["assets", "world", "world_probe", "world_play"];

pub struct Stage {
    game: Game,
    pub project: Project,
    /// How much of the fixtures' log of hooks has been read.
    read: usize,
    /// Whether each [`Stage::expect`] ends with reloads and a rewind, which must change nothing.
    disturbed: bool,
}

impl Deref for Stage {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl DerefMut for Stage {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}

impl Stage {
    pub fn new(modules: &[&str], files: &[(&str, &str)]) -> Self {
        let project = Project::with_modules(modules);
        for (name, text) in files {
            project.write(name, text);
        }
        Self {
            game: project.launch(),
            project,
            read: 0,
            disturbed: false,
        }
    }

    /// The same, with the first file opened as the scene.
    #[track_caller]
    pub fn opened(modules: &[&str], files: &[(&str, &str)]) -> Self {
        let mut stage = Self::new(modules, files);
        stage.open(files[0].0);
        stage
    }

    /// Runs a case as it is, and again with reloads and rewinds between its parts.
    pub fn twice(case: impl Fn(&mut Self)) {
        for disturbed in [false, true] {
            println!("disturbed: {disturbed}");
            let mut stage = Self::new(PROBED, &[]);
            stage.disturbed = disturbed;
            case(&mut stage);
        }
    }

    /// Ends the process, and starts another on the same project.
    pub fn relaunch(&mut self) {
        std::mem::replace(&mut self.game, self.project.launch()).finish();
    }

    pub fn configure(&mut self, modules: &[&str]) {
        self.project.configure(modules);
        self.call("config.reload", json!({}));
    }

    #[track_caller]
    pub fn open(&mut self, path: &str) -> Value {
        self.call("scene.open", json!({"path": path}))
    }

    #[track_caller]
    pub fn load(&mut self, text: &str) -> Value {
        self.call("scene.load", json!({"text": text}))
    }

    /// Saves the scene, and returns the file's text.
    #[track_caller]
    pub fn save(&mut self, path: &str) -> String {
        self.call("scene.save", json!({"path": path}));
        self.project.read(path)
    }

    /// Checks that the world comes back from a file with its hash, and saves the same again.
    #[track_caller]
    pub fn round_trip(&mut self) -> String {
        let (hash, text) = (self.hash(), self.save("round.yaml"));
        self.open("round.yaml");
        assert_eq!(self.hash(), hash, "{text}");
        assert_eq!(self.save("round.yaml"), text);
        text
    }

    #[track_caller]
    pub fn entity(&mut self, entity: &str) -> Value {
        self.call("world.get", json!({"entity": entity}))
    }

    #[track_caller]
    pub fn id(&mut self, entity: &str) -> String {
        text(&self.entity(entity)["id"])
    }

    #[track_caller]
    pub fn member(&mut self, instance: &str, path: &str) -> String {
        text(&self.entity(instance)["members"][path])
    }

    #[track_caller]
    pub fn despawn(&mut self, entity: &str) {
        self.call("world.despawn", json!({"entity": entity}));
    }

    #[track_caller]
    pub fn remove(&mut self, entity: &str, component: &str) {
        self.call(
            "world.remove",
            json!({"entity": entity, "component": component}),
        );
    }

    /// Every entity's name, in order of id.
    pub fn names(&mut self) -> String {
        let list = self.call("world.list", json!({}));
        let names: Vec<String> = items(&list).iter().map(|e| text(&e["name"])).collect();
        names.join(" ")
    }

    /// Why a component is inactive, or "active".
    #[track_caller]
    pub fn reason(&mut self, entity: &str, component: &str) -> String {
        let status = self.call("world.status", json!({"entity": entity}));
        let entry = items(&status).iter().find(|e| e["component"] == component);
        let reason = entry.expect("the entity has the component")["reason"].as_str();
        reason.unwrap_or("active").to_owned()
    }

    /// Has the `world_play` fixture do something inside the simulation.
    #[track_caller]
    pub fn act(&mut self, act: &str) -> String {
        let seen = self.call("play.edit", json!({"act": act}));
        items(&seen).iter().map(text).collect::<Vec<_>>().join(", ")
    }

    pub fn snapshot(&mut self) -> Value {
        self.call("snapshot.take", json!({}))["snapshot"].take()
    }

    pub fn rewind(&mut self, snapshot: &Value, replay: bool) {
        self.call(
            "snapshot.restore",
            json!({"snapshot": snapshot, "replay": replay}),
        );
    }

    /// The hooks that have run since the last call, in order.
    pub fn hooks(&mut self) -> Vec<String> {
        let log = self.project.read("hooks.log");
        let from = std::mem::replace(&mut self.read, log.len());
        log[from..].lines().map(str::to_owned).collect()
    }

    #[track_caller]
    pub fn expect(&mut self, hooks: &str) {
        assert_eq!(self.hooks().join(", "), hooks);
        if self.disturbed {
            self.disturb();
        }
    }

    #[track_caller]
    fn disturb(&mut self) {
        let seen = |stage: &mut Self| (stage.hash(), stage.call("world.graph", json!({})));
        let before = seen(self);
        self.reload("world");
        if self.module("world_probe")["state"] == "running" {
            self.reload("world_probe");
        }
        assert_eq!(self.hooks(), [""; 0], "a swap fires no hook");
        let snapshot = self.snapshot();
        self.load("entities: []");
        self.hooks();
        self.rewind(&snapshot, false);
        assert_eq!(self.hooks(), [""; 0], "a rewind fires no hook");
        assert_eq!(seen(self), before);
    }

    /// Opens a scene of probe nodes, each a name and its fields.
    #[track_caller]
    pub fn nodes(&mut self, nodes: &[(&str, &str)]) {
        let entry = |(name, fields): &(&str, &str)| {
            format!("- {{name: {name}, components: {{probe.node: {{{fields}}}}}}}\n")
        };
        self.load(&format!(
            "entities:\n{}",
            nodes.iter().map(entry).collect::<String>()
        ));
    }

    #[track_caller]
    pub fn write(&mut self, entity: &str, fields: Value) {
        self.set(entity, "probe.node", fields);
    }

    #[track_caller]
    pub fn why(&mut self, entity: &str) -> String {
        self.reason(entity, "probe.node")
    }

    /// Replaces an asset, and runs the step in which the world hears of it.
    pub fn edit_asset(&mut self, path: &str, content: &str) {
        self.project.write(path, content);
        self.call("asset.refresh", json!({}));
        self.step(1);
    }
}

#[track_caller]
pub fn text(value: &Value) -> String {
    value
        .as_str()
        .unwrap_or_else(|| panic!("not text: {value}"))
        .to_owned()
}

#[track_caller]
pub fn items(value: &Value) -> &[Value] {
    value.as_array().expect("a list")
}

/// Checks that a message has each of these parts.
#[track_caller]
pub fn says(message: impl AsRef<str>, parts: &[&str]) {
    let message = message.as_ref();
    for part in parts {
        assert!(message.contains(part), "no {part:?} in: {message}");
    }
}
