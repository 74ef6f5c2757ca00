//! One game, and the processes that play it.

use keel_tests::{Game, Project, Value, json};

pub const TYPES: &str = "components:
  health: {replicated: true, fields: {points: {type: i32, min: 0, max: 100}, title: string}}
  aim: {replicated: true, fields: {target: entity}}
  leash: {replicated: true, fields: {post: {type: entity, needs: transform}}}
  pilot: {replicated: true, authority: true, fields: {throttle: f32}}
  secret: {fields: {code: u32}}
";

const SCENE: &str = "entities:
  - {name: floor, components: {transform: {}}}
  - {name: statue, components: {transform: {position: [1, 2, 3]}, networked: {}, secret: {code: 7}}}
";

pub struct Table {
    pub project: Project,
    pub server: Game,
    pub address: String,
}

fn config(net: &Value) -> String {
    let modules = json!({
        "remote": {}, "world": {}, "assets": {}, "physics3d": {}, "mover": {}, "net": {"settings": net},
    });
    json!({"format": 1, "project": ".", "scene": "main.yaml", "modules": modules}).to_string()
}

pub fn project() -> Project {
    let project = Project::default();
    project.write("components.yaml", TYPES);
    project.write("main.yaml", SCENE);
    project
}

/// Runs a process in real time, with these settings of `net`.
pub fn run(project: &Project, net: &Value) -> Game {
    let name = format!("peer{}.yaml", fastrand::u64(..));
    project.write(&name, config(net));
    Game::spawn(&mut project.keel(&["run", "--rpc", &name]))
}

pub fn status(game: &mut Game) -> Value {
    game.call("net.status", json!({}))
}

/// Waits until a client has joined, and returns its number.
pub fn joined(client: &mut Game) -> u64 {
    client.until("joined", |client| {
        let status = status(client);
        (status["clients"].as_array().unwrap()).contains(&status["client"])
    });
    status(client)["client"].as_u64().unwrap()
}

impl Table {
    pub fn new() -> Self {
        Self::with(json!({}))
    }

    pub fn with(mut settings: Value) -> Self {
        settings["serve"] = json!(true);
        settings["listen"] = json!("127.0.0.1:0");
        let project = project();
        let mut server = run(&project, &settings);
        let address = status(&mut server)["address"].as_str().unwrap().to_owned();
        Self {
            project,
            server,
            address,
        }
    }

    pub fn join(&self) -> (Game, u64) {
        self.join_at(&self.address)
    }

    pub fn join_at(&self, address: &str) -> (Game, u64) {
        let mut client = run(&self.project, &json!({"connect": address, "timeout": 20}));
        let number = joined(&mut client);
        (client, number)
    }

    /// Spawns a networked entity at the origin.
    pub fn spawn(&mut self, name: &str, mut components: Value) -> String {
        for always in ["networked", "transform"] {
            if components[always].is_null() {
                components[always] = json!({});
            }
        }
        self.server.spawn_entity(name, components)
    }

    pub fn delegate(&mut self, entity: &str, components: &[&str], client: u64) {
        let params = json!({"entity": entity, "components": components, "client": client});
        self.server.call("net.delegate", params);
    }

    pub fn dropped(&mut self, why: &str) -> u64 {
        status(&mut self.server)["dropped"][why].as_u64().unwrap()
    }

    /// Waits until a client has every networked entity exactly as the server has.
    #[track_caller]
    pub fn converge(&mut self, client: &mut Game) {
        client.until("converged", |client| {
            shared(client) == shared(&mut self.server)
        });
    }
}

/// The networked entities, without the components that stay on the server.
pub fn shared(game: &mut Game) -> Vec<Value> {
    let listed = game.call("world.list", json!({"with": "networked"}));
    let entities = listed.as_array().unwrap().iter().map(|entry| {
        let mut entity = game
            .try_call("world.get", json!({"entity": entry["id"]}))
            .ok()?;
        let components = entity["components"].as_object_mut().unwrap();
        components.retain(|name, _| !["secret", "net_viewer", "mover.velocity"].contains(&&**name));
        Some(entity)
    });
    entities.flatten().collect()
}

/// A component, or null while the entity or the component is missing.
pub fn peek(game: &mut Game, entity: &str, component: &str) -> Value {
    let entity = game.try_call("world.get", json!({"entity": entity}));
    entity
        .map(|entity| entity["components"][component].clone())
        .unwrap_or_default()
}

pub fn has(game: &mut Game, entity: &str) -> bool {
    game.try_call("world.get", json!({"entity": entity}))
        .is_ok()
}

pub fn active(game: &mut Game, entity: &str, component: &str) -> bool {
    let states = game
        .try_call("world.status", json!({"entity": entity}))
        .unwrap_or(json!([]));
    (states.as_array().unwrap().iter())
        .any(|state| state["component"] == component && state["active"] == true)
}

/// Waits until a process may write a component, as its owner.
pub fn write_as_owner(game: &mut Game, entity: &str, component: &str, fields: Value) {
    let params = json!({"entity": entity, "component": component, "fields": fields});
    game.until("got authority", |game| {
        game.try_call("world.set", params.clone()).is_ok()
    });
}

/// Collects a watched topic's messages until there are this many.
pub fn hear(game: &mut Game, topic: &str, count: usize) -> Vec<Value> {
    let mut heard = Vec::new();
    game.until(&format!("heard {count} of {topic}"), |game| {
        heard.extend(
            game.call("bus.take", json!({"topic": topic}))
                .as_array()
                .unwrap()
                .clone(),
        );
        heard.len() >= count
    });
    heard
}
