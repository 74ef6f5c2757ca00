//! Lets one test drive either module.
//!
//! Tests are written in the XY plane, with the components `body`, `collider`, `joint` and
//! `character` and the shape `ball`. For 3D, vectors gain a Z and spins become about Z.

use std::collections::BTreeSet;

use keel_tests::{Game, Project, Value, json};

pub const DT: f64 = 1.0 / 60.0;
pub const GRAVITY: f64 = 9.81;

pub struct Space {
    pub game: Game,
    pub project: Project,
    pub dimensions: usize,
    /// The config's other modules. Most tests need none, and start sooner without.
    extras: Vec<&'static str>,
    /// The pairs whose begin has been taken, and not yet their end.
    touching: BTreeSet<(String, String)>,
}

/// Runs a test in 2D and in 3D.
pub fn in_both(test: impl Fn(&mut Space)) {
    for dimensions in [2, 3] {
        println!("in {dimensions}D");
        test(&mut Space::new(dimensions, json!({})));
    }
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    let near = (found - expected).abs() <= tolerance;
    assert!(
        near,
        "expected {expected} within {tolerance}, found {found}"
    );
}

#[track_caller]
pub fn number(value: &Value) -> f64 {
    value
        .as_f64()
        .unwrap_or_else(|| panic!("not a number: {value}"))
}

#[track_caller]
pub fn xy(vector: &Value) -> [f64; 2] {
    [number(&vector[0]), number(&vector[1])]
}

impl Space {
    pub fn new(dimensions: usize, settings: Value) -> Self {
        let project = Project::default();
        configure(
            &project,
            dimensions,
            json!({"settings": translate(dimensions, settings)}),
            &[],
        );
        let mut game = project.launch();
        game.call(
            "bus.watch",
            json!({"topic": format!("physics{dimensions}d.contact")}),
        );
        Self {
            game,
            project,
            dimensions,
            extras: Vec::new(),
            touching: BTreeSet::new(),
        }
    }

    pub fn module(&self) -> String {
        format!("physics{}d", self.dimensions)
    }

    /// Fields as this dimension spells them.
    pub fn translate(&self, fields: Value) -> Value {
        translate(self.dimensions, fields)
    }

    pub fn reconfigure(&mut self, settings: Value) {
        self.rewrite_entry(json!({"settings": translate(self.dimensions, settings)}));
    }

    /// Replaces the physics module's entry in the config.
    pub fn rewrite_entry(&mut self, entry: Value) {
        configure(&self.project, self.dimensions, entry, &self.extras);
        self.game.call("config.reload", json!({}));
    }

    pub fn add_module(&mut self, name: &'static str) {
        self.extras.push(name);
        self.reconfigure(json!({}));
    }

    pub fn reload(&mut self) {
        let module = self.module();
        self.game.reload(&module);
    }

    #[track_caller]
    pub fn step(&mut self, frames: u64) {
        self.game.step(frames);
    }

    #[track_caller]
    pub fn spawn(&mut self, name: &str, components: Value) -> String {
        self.game
            .spawn_entity(name, translate(self.dimensions, components))
    }

    /// Opens a scene of these entities.
    #[track_caller]
    pub fn open(&mut self, entities: Value) {
        let scene = json!({"format": 1, "entities": translate(self.dimensions, entities)});
        self.project.write("scene.yaml", scene.to_string());
        self.game.call("scene.open", json!({"path": "scene.yaml"}));
    }

    /// A static floor whose top is at zero.
    pub fn floor(&mut self) -> String {
        self.block("floor", [0.0, -0.5], [50.0, 0.5])
    }

    pub fn block(&mut self, name: &str, position: [f64; 2], half_extents: [f64; 2]) -> String {
        let collider = json!({"half_extents": half_extents});
        self.spawn(
            name,
            json!({"transform": {"position": position}, "collider": collider}),
        )
    }

    /// A unit box with this body.
    pub fn crate_at(&mut self, name: &str, position: [f64; 2], body: Value) -> String {
        self.spawn(
            name,
            json!({"transform": {"position": position}, "body": body, "collider": {}}),
        )
    }

    #[track_caller]
    pub fn set(&mut self, entity: &str, component: &str, fields: Value) {
        let fields = match component {
            "transform" => transform(fields),
            _ => translate(self.dimensions, fields),
        };
        self.game
            .set(entity, &name(self.dimensions, component), fields);
    }

    #[track_caller]
    pub fn get(&mut self, entity: &str, component: &str) -> Value {
        self.game.get(entity, &name(self.dimensions, component))
    }

    #[track_caller]
    pub fn remove(&mut self, entity: &str, component: &str) {
        let component = name(self.dimensions, component);
        self.game.call(
            "world.remove",
            json!({"entity": entity, "component": component}),
        );
    }

    #[track_caller]
    pub fn despawn(&mut self, entity: &str) {
        self.game.call("world.despawn", json!({"entity": entity}));
    }

    #[track_caller]
    pub fn id(&mut self, entity: &str) -> Value {
        self.game.call("world.get", json!({"entity": entity}))["id"].take()
    }

    #[track_caller]
    pub fn position(&mut self, entity: &str) -> [f64; 2] {
        xy(&self.get(entity, "transform")["position"])
    }

    #[track_caller]
    pub fn velocity(&mut self, entity: &str) -> [f64; 2] {
        xy(&self.get(entity, "body")["velocity"])
    }

    /// About Z, in degrees a second.
    #[track_caller]
    pub fn spin(&mut self, entity: &str) -> f64 {
        let spin = self.get(entity, "body")["angular_velocity"].take();
        number(spin.get(2).unwrap_or(&spin))
    }

    /// About Z, in degrees.
    #[track_caller]
    pub fn angle(&mut self, entity: &str) -> f64 {
        let rotation = self.get(entity, "transform")["rotation"].take();
        match rotation.get(3) {
            Some(w) => 2.0 * (number(&rotation[2]) / number(w)).atan().to_degrees(),
            None => number(&rotation[2]),
        }
    }

    /// Why a component is inactive, if it is.
    #[track_caller]
    pub fn inactive(&mut self, entity: &str, component: &str) -> Option<String> {
        let status = self.game.call("world.status", json!({"entity": entity}));
        let mut components = status.as_array().expect("a list").iter();
        let found = components.find(|each| each["component"] == name(self.dimensions, component));
        let reason = &found.expect("the entity has the component")["reason"];
        reason.as_str().map(str::to_owned)
    }

    #[track_caller]
    pub fn assert_inactive(&mut self, entity: &str, component: &str, cause: &str) {
        let reason = self.inactive(entity, component).expect("it is inactive");
        assert!(reason.contains(cause), "{reason}");
    }

    /// Runs one of the module's commands.
    #[track_caller]
    pub fn call(&mut self, command: &str, params: Value) -> Value {
        let method = format!("{}.{command}", self.module());
        self.game.call(&method, translate(self.dimensions, params))
    }

    #[track_caller]
    pub fn refusal(&mut self, command: &str, params: Value) -> String {
        let method = format!("{}.{command}", self.module());
        self.game
            .refusal(&method, translate(self.dimensions, params))
    }

    /// The height of the first collider below a point high above `x`.
    #[track_caller]
    pub fn top_at(&mut self, x: f64) -> Option<f64> {
        let hit = self.call("cast_ray", json!({"origin": [x, 50], "direction": [0, -1]}));
        hit["point"][1].as_f64()
    }

    /// The contact messages since the last call. Each pair's must take turns to begin and end.
    #[track_caller]
    pub fn contacts(&mut self) -> Vec<Value> {
        let topic = format!("{}.contact", self.module());
        let taken = self.game.call("bus.take", json!({"topic": topic}));
        let contacts = taken.as_array().expect("a list").clone();
        for contact in &contacts {
            let pair = (contact["a"].to_string(), contact["b"].to_string());
            let in_turn = match contact["phase"] == "begin" {
                true => self.touching.insert(pair),
                false => self.touching.remove(&pair),
            };
            assert!(in_turn, "out of turn: {contact}");
        }
        contacts
    }

    /// The same, as their phases alone.
    #[track_caller]
    pub fn phases(&mut self) -> Vec<String> {
        let phase = |contact: &Value| contact["phase"].as_str().expect("a phase").to_owned();
        self.contacts().iter().map(phase).collect()
    }

    /// How many begins have had no end.
    #[track_caller]
    pub fn open_contacts(&mut self) -> usize {
        self.contacts();
        self.touching.len()
    }
}

fn configure(project: &Project, dimensions: usize, entry: Value, extras: &[&str]) {
    let physics = format!("physics{dimensions}d: {entry}");
    project.configure(&[&["world", &physics], extras].concat());
}

fn name(dimensions: usize, key: &str) -> String {
    match key {
        "body" | "collider" | "joint" | "character" => format!("{key}{dimensions}d"),
        _ => key.to_owned(),
    }
}

fn translate(dimensions: usize, value: Value) -> Value {
    match value {
        Value::Array(items) => items
            .into_iter()
            .map(|item| translate(dimensions, item))
            .collect(),
        Value::Object(entries) => {
            let entries = entries.into_iter().map(|(key, value)| match key.as_str() {
                "transform" => (key, transform(value)),
                _ if value.is_object() => (name(dimensions, &key), translate(dimensions, value)),
                _ => (key.clone(), field(dimensions, &key, value)),
            });
            Value::Object(entries.collect())
        }
        other => other,
    }
}

fn transform(mut fields: Value) -> Value {
    for (key, value) in fields.as_object_mut().expect("fields") {
        *value = match key.as_str() {
            "rotation" => json!([0, 0, value]),
            "scale" => json!([value[0], value[1], number(&value[0]).abs()]),
            _ => json!([value[0], value[1], value.get(2).unwrap_or(&json!(0))]),
        };
    }
    fields
}

fn field(dimensions: usize, key: &str, value: Value) -> Value {
    let flat = value
        .as_array()
        .is_some_and(|a| a.len() == 2 && a[0].is_number());
    match (dimensions, key) {
        (2, "shape") if value == "ball" => json!("circle"),
        (3, "shape") if value == "ball" => json!("sphere"),
        (2, "axis") if value == "z" => json!([0, 1]),
        (3, "axis") if value == "z" => json!([0, 0, 1]),
        (_, "rotation") => json!([0, 0, value]),
        (3, "lock_rotation") => json!(["x", "y", "z"]),
        (3, "angular_velocity" | "angular") => json!([0, 0, value]),
        (3, "half_extents") => {
            json!([value[0], value[1], number(&value[0]).max(number(&value[1]))])
        }
        // A polygon becomes a prism.
        (3, "points") => {
            let points = value.as_array().expect("points").iter();
            points
                .flat_map(|p| [json!([p[0], p[1], -1]), json!([p[0], p[1], 1])])
                .collect()
        }
        (3, _) if flat && key != "limits" => json!([value[0], value[1], 0]),
        _ => value,
    }
}
