//! Which entities there should be, kept apart from the engine, and the actions that change that.

use std::collections::BTreeMap;

use keel_tests::{Game, Value, json};

use crate::soak::Soak;

/// Each entity that the soak spawns has a token, whose fields nothing else writes.
pub const COMPONENTS: &str = "\
format: 1
components:
  token:
    fields: {number: u32, notes: {list: string}}
";
const MOST_SPAWNED: usize = 40;
/// The names of what the game spawns and despawns by itself.
const PASSING: [&str; 4] = ["bottle", "glass", "neck", "ripple"];

/// The scene's own entities: their names by id.
pub struct Level {
    lasting: BTreeMap<String, Value>,
    /// What the thief may take.
    loot: BTreeMap<String, Value>,
}

/// What the soak has spawned, by name.
#[derive(Clone, Default)]
pub struct Census(BTreeMap<String, Spawned>);

#[derive(Clone)]
struct Spawned {
    parent: Option<String>,
    token: Value,
    /// How many more entities its prefab brought.
    members: usize,
}

fn names(game: &mut Game, filter: Value) -> BTreeMap<String, Value> {
    let list = game.call("world.list", filter);
    let entry = |one: &Value| (text(&one["id"]), one["name"].clone());
    list.as_array().expect("a list").iter().map(entry).collect()
}

fn text(value: &Value) -> String {
    value.as_str().expect("text").to_owned()
}

impl Level {
    pub fn of(game: &mut Game) -> Self {
        let prizes = names(game, json!({"with": "script.Loot"}));
        let (loot, lasting) = names(game, json!({})).into_iter().partition(|(id, _)| {
            let mut parent = |id: &String| {
                let entity = game.call("world.get", json!({"entity": id}));
                entity["parent"].as_str().map(str::to_owned)
            };
            std::iter::successors(Some(id.clone()), &mut parent).any(|id| prizes.contains_key(&id))
        });
        Self { lasting, loot }
    }
}

impl Census {
    fn remove(&mut self, name: &str) {
        self.0.remove(name);
        let children = self
            .0
            .iter()
            .filter(|(_, it)| it.parent.as_deref() == Some(name));
        let children: Vec<String> = children.map(|(child, _)| child.clone()).collect();
        children.iter().for_each(|child| self.remove(child));
    }
}

impl Soak<'_> {
    pub fn spawn(&mut self) {
        for _ in 0..self.random.usize(1..=4) {
            match self.census.0.len() < MOST_SPAWNED {
                true => self.spawn_one(),
                false => self.despawn_one(),
            }
        }
    }

    fn spawn_one(&mut self) {
        let (name, token) = (format!("soak {}", self.next_serial()), self.token());
        let position = [self.random.i32(-9..9), 0, self.random.i32(-4..12)];
        let (mut prefab, mut parent) = (None, None);
        let mut components = json!({"token": token, "transform": {"position": position}});
        match self.random.u8(..10) {
            0 => {
                prefab = Some("prefabs/guard.yaml");
                components["behavior"] = json!({"blackboard": {"route": "hall round"}});
            }
            1 => prefab = Some("prefabs/column.yaml"),
            2 | 3 => {
                components["transform"]["position"][1] = json!(3);
                for name in ["body3d", "collider3d", "mesh"] {
                    components[name] = json!({});
                }
            }
            4 => components["nav_obstacle"] = json!({}),
            5 | 6 => components["game.walker"] = json!({"speed": 0.1}),
            _ => parent = self.any_spawned(),
        }
        let mut params = json!({"name": name, "components": components});
        for (key, value) in [("prefab", prefab), ("parent", parent.as_deref())] {
            value
                .into_iter()
                .for_each(|value| params[key] = json!(value));
        }
        self.note(format_args!("spawn {params}"));
        let before = self.list("world.list", json!({})).len();
        self.call("world.spawn", params);
        let members = self.list("world.list", json!({})).len() - before - 1;
        self.census.0.insert(
            name,
            Spawned {
                parent,
                token,
                members,
            },
        );
    }

    pub fn despawn(&mut self) {
        (0..self.random.usize(1..=4)).for_each(|_| self.despawn_one());
    }

    fn despawn_one(&mut self) {
        if let Some(name) = self.any_spawned() {
            self.note(format_args!("despawn {name}"));
            self.call("world.despawn", json!({"entity": name}));
            self.census.remove(&name);
        }
    }

    pub fn rewrite(&mut self) {
        if let Some(name) = self.any_spawned() {
            let token = self.token();
            self.note(format_args!("give {name} the token {token}"));
            self.game.set(&name, "token", token.clone());
            self.census.0.entry(name).and_modify(|it| it.token = token);
        }
    }

    fn token(&mut self) -> Value {
        let notes = vec!["note".repeat(self.random.usize(..9)); self.random.usize(..4)];
        json!({"number": self.random.u32(..), "notes": notes})
    }

    fn any_spawned(&mut self) -> Option<String> {
        self.random.choice(self.census.0.keys()).cloned()
    }

    /// No entity is missing or altered, and none is there that should not be.
    pub fn check_entities(&mut self) {
        let mut rest = names(&mut self.game, json!({}));
        for (id, name) in &self.level.lasting {
            assert_eq!(rest.remove(id).as_ref(), Some(name), "entity {id} is lost");
        }
        rest.retain(|id, name| {
            self.level.loot.get(id) != Some(name) && !PASSING.iter().any(|it| name == it)
        });
        for (name, expected) in &self.census.0 {
            let found = self.game.call("world.get", json!({"entity": name}));
            for field in ["number", "notes"] {
                assert_eq!(
                    found["components"]["token"][field], expected.token[field],
                    "{name}"
                );
            }
            let parent = found["parent"].as_str().map(|id| text(&rest[id]));
            assert_eq!(parent, expected.parent, "the parent of {name}");
        }
        let expected: usize = self.census.0.values().map(|it| 1 + it.members).sum();
        assert_eq!(rest.len(), expected, "beside the level, there are {rest:?}");
    }
}
