//! A running game, and the short words that these tests use on it.

use std::ops::{Deref, DerefMut};

use keel_tests::{Game, Project, Value, json};

pub struct Yard {
    game: Game,
    pub project: Project,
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

/// `base`, with the fields of `more`.
pub fn with(mut base: Value, more: Value) -> Value {
    let more = more.as_object().expect("fields").clone();
    base.as_object_mut().expect("fields").extend(more);
    base
}

pub fn config<'a>(modules: &[&'a str]) -> Vec<&'a str> {
    let configured = modules.iter().any(|entry| entry.starts_with("perception:"));
    let own: &[&str] = if configured { &[] } else { &["perception"] };
    [&["assets", "world"], own, modules].concat()
}

impl Yard {
    /// Runs the world, perception and these modules.
    pub fn new(modules: &[&str]) -> Self {
        let project = Project::with_modules(&config(modules));
        let mut game = project.launch();
        game.call("bus.watch", json!({"topic": "perception.event"}));
        Self { game, project }
    }

    /// Spawns `guard` at the origin. Unless `senses` says otherwise, it has a turn in every step.
    pub fn guard(&mut self, senses: Value) -> String {
        let senses = with(json!({"interval": 0}), senses);
        self.spawn_entity("guard", json!({"transform": {}, "senses": senses}))
    }

    pub fn target(&mut self, name: &str, position: [f64; 3], perceivable: Value) -> String {
        let components = json!({"transform": {"position": position}, "perceivable": perceivable});
        self.spawn_entity(name, components)
    }

    pub fn wall(&mut self, position: [f64; 3], half_extents: [f64; 3]) -> String {
        let collider = json!({"half_extents": half_extents, "layer": "stone"});
        self.spawn_entity(
            "wall",
            json!({"transform": {"position": position}, "collider3d": collider}),
        )
    }

    pub fn put(&mut self, entity: &str, position: [f64; 3]) {
        self.set(entity, "transform", json!({"position": position}));
    }

    /// Replaces the scene with entities that have these components, and the ids 1, 2 and so on.
    pub fn open(&mut self, entities: impl IntoIterator<Item = Value>) {
        let mut text = "format: 1\nentities:\n".to_owned();
        for components in entities {
            text += &format!("  - components: {components}\n");
        }
        self.project.write("scene.yaml", text);
        self.call("scene.open", json!({"path": "scene.yaml"}));
    }

    pub fn percepts(&mut self, agent: &str) -> Vec<Value> {
        let list = self.call("perception.list", json!({"entity": agent}));
        list.as_array().expect("a list").clone()
    }

    /// Steps once, and names what the guard then senses, the most important first.
    pub fn sensed(&mut self) -> Vec<String> {
        self.step(1);
        let mut percepts = self.percepts("guard");
        percepts.retain(|percept| percept["sensed"] == true);
        percepts
            .iter()
            .map(|percept| self.name(&percept["target"]))
            .collect()
    }

    /// The events since the last call.
    pub fn messages(&mut self) -> Vec<Value> {
        let taken = self.call("bus.take", json!({"topic": "perception.event"}));
        taken.as_array().expect("a list").clone()
    }

    /// The same, each as `CHANGE TARGET`.
    pub fn events(&mut self) -> Vec<String> {
        let messages = self.messages();
        let word = |event: &Value| {
            let change = event["change"].as_str().expect("a change");
            format!("{change} {}", self.name(&event["percept"]["target"]))
        };
        messages.iter().map(word).collect()
    }

    pub fn why(&mut self, target: &str) -> String {
        let verdict = self.call(
            "perception.why",
            json!({"entity": "guard", "target": target}),
        );
        verdict["reason"].as_str().expect("a reason").to_owned()
    }

    pub fn tally(&mut self, what: &str) -> u64 {
        self.call("perception.status", json!({}))[what]
            .as_u64()
            .expect("a count")
    }

    /// `?` for an entity that is gone, or none.
    fn name(&mut self, entity: &Value) -> String {
        let found = self
            .try_call("world.get", json!({"entity": entity}))
            .unwrap_or_default();
        found["name"].as_str().unwrap_or("?").to_owned()
    }
}

pub const NOTHING: [&str; 0] = [];

#[track_caller]
pub fn assert_near(number: &Value, expected: f64) {
    let found = number.as_f64().expect("a number");
    assert!((found - expected).abs() < 1e-3, "{found} is not {expected}");
}

#[track_caller]
pub fn assert_says(text: &str, part: &str) {
    assert!(text.contains(part), "{text:?} lacks {part:?}");
}
