//! Format 1 is released. The folder `1` is a project in it, with a file of each kind that Keel reads
//! or writes, and every later version must open all of them whole.
//!
//! Never edit those files: when a test here fails, change the engine. A later format gets a folder
//! of its own beside this one.

mod files;
mod freezing;
mod newer;
mod played;
mod typed;

use keel_tests::{Game, Project, Value, json};

fn launch() -> (Game, Project) {
    let project = files::project();
    (project.launch(), project)
}

/// Whether `found` has all that `expected` has, with numbers within `slack`. Later versions may add
/// fields, and may simulate a little differently.
fn holds(found: &Value, expected: &Value, slack: f64) -> bool {
    match (found, expected) {
        (Value::Object(_), Value::Object(fields)) => fields
            .iter()
            .all(|(key, part)| holds(&found[key], part, slack)),
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| holds(a, b, slack))
        }
        (Value::Number(_), Value::Number(_)) => {
            (found.as_f64().unwrap() - expected.as_f64().unwrap()).abs() <= slack
        }
        _ => found == expected,
    }
}

#[track_caller]
fn check_near(found: Value, expected: Value, slack: f64) {
    assert!(
        holds(&found, &expected, slack),
        "expected {expected}\n   found {found}"
    );
}

#[track_caller]
fn check(found: Value, expected: Value) {
    check_near(found, expected, 1e-4);
}

fn entity(game: &mut Game, name: &str) -> Value {
    game.call("world.get", json!({"entity": name}))
}

/// What the scene says, and no step changes.
#[track_caller]
fn check_entities(game: &mut Game) {
    let names = [
        "eye", "sun", "floor", "ramp", "crate", "Bruno", "lamp", "spark", "moth", "yard", "ball",
    ];
    let ids = [1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 12];
    let expected = names
        .iter()
        .zip(ids)
        .map(|(name, id)| json!({"id": id.to_string(), "name": name}));
    check(game.call("world.list", json!({})), expected.collect());
    let expected = json!({
        "eye": {"components": {"transform": {"position": [0, 4, 10], "rotation": [-20, 0, 0]}, "camera": {"fov": 50}}},
        "sun": {"components": {"light": {"kind": "directional"}}},
        "floor": {"tags": ["ground", "stone"], "components": {
            "mesh": {"asset": "builtin:cube", "color": [1, 0, 0, 1], "material": "materials/stone.material"},
            "collider3d": {"shape": "box", "half_extents": [4, 0.5, 4]},
            "nav_source": {}, "nav_mesh": {"radius": 0.4, "baked": "level.navmesh"},
        }},
        "ramp": {"components": {"collider3d": {"shape": "mesh", "asset": "models/ramp.obj"}}},
        "crate": {"components": {"body3d": {"kind": "dynamic"}, "perceivable": {"types": ["loot"]}, "health": {
            "mood": "angry", "title": "Olé", "scars": [1, 2], "purse": {"gold": 3}, "home": [1, 2, 3],
            "shield": {"layers": 2, "tint": [1, 1, 1, 1]},
        }}},
        "Bruno": {"tags": ["guard"], "prefab": "prefabs/guard.yaml", "members": {"lamp": "8", "lamp/bulb": "9"}, "components": {
            "behavior": {"tree": "trees/guard.btree", "team": "watch", "blackboard": {"coins": 5}},
            "healer": {"patient": "5"}, "nav_agent": {"radius": 0.4, "speed": 2},
            "senses": {"sight_range": 12, "fov": 120}, "light": null,
        }},
        "lamp": {"parent": "6", "components": {"transform": {"position": [0, 1, 0]}}},
        "spark": {"parent": "8", "components": {"transform": {"position": [0, 0.25, 0], "scale": [2, 2, 2]}, "health": {"points": 1}}},
        "moth": {"parent": "8", "components": {"script.Witness": {"speed": 4, "friend": "5"}, "wings": {"span": 3}}},
        "yard": {"components": {"tilemap": {
            "map": "maps/yard.tmx", "layers": [{"name": "top", "rows": [[5, 6], [0, 6]]}],
            "tilesets": [{"texture": "textures/tiles.png", "first": 5, "tile_size": [2, 2], "solid": [6]}],
        }}},
        "ball": {"components": {"body2d": {"kind": "dynamic"}, "collider2d": {"shape": "circle", "radius": 0.25}}},
    });
    for name in names {
        check(entity(game, name), expected[name].clone());
    }
    // No module declares `wings`, and every other component runs.
    check(
        game.call("world.status", json!({})),
        json!([{"component": "wings"}]),
    );
}
