//! The two promises of every simulation module: it repeats itself, and a swap changes nothing.

use std::path::Path;

use serde_json::{Value, json};

use crate::Game;

/// Runs a project's start scene twice, with snapshots restored on the way, as
/// `keel check --determinism` does.
///
/// # Panics
///
/// If a module does not repeat itself, with its name, the step, the entity and the field; or if the
/// project cannot be run.
#[track_caller]
pub fn assert_deterministic(project: impl AsRef<Path>) {
    let mut game = Game::launch(project);
    let verdict = game.call("timeline.check", json!({}));
    let text = verdict["text"].as_str().unwrap_or_default();
    assert!(verdict["module"].is_null(), "{text}");
    game.finish();
}

/// Runs a project's start scene for `steps` steps in two games, and reloads `module` before every
/// step in one of them. Their hashes must stay equal.
///
/// # Panics
///
/// At the first difference, with the step, the entity and the component; or if the project cannot be
/// run, or the module does not run to the end.
#[track_caller]
pub fn assert_reloadable(project: impl AsRef<Path>, module: &str, steps: u64) {
    let mut plain = Game::launch(&project);
    let mut reloaded = Game::launch(&project);
    for step in 1..=steps {
        reloaded.reload(module);
        plain.step(1);
        reloaded.step(1);
        assert!(
            plain.hash() == reloaded.hash(),
            "reloading `{module}` changes the game: after step {step}, {}. Keep all that it \
             remembers in components or in its declared state, and change nothing in `start`",
            difference(&mut plain, &mut reloaded)
        );
    }
    for mut game in [plain, reloaded] {
        let modules = list(game.call("module.list", json!({})));
        let runs = |entry: &Value| entry["name"] == module && entry["state"] == "running";
        let log = game.finish();
        assert!(
            modules.iter().any(runs),
            "`{module}` has stopped; the log:\n{log}"
        );
    }
}

/// The first place where two worlds differ, in words.
fn difference(plain: &mut Game, reloaded: &mut Game) -> String {
    let entities = list(plain.call("world.list", json!({})));
    let others = list(reloaded.call("world.list", json!({})));
    if entities != others {
        let (count, expected) = (others.len(), entities.len());
        return format!("the entities differ ({count}, and {expected} without reloads)");
    }
    for entity in entities {
        let params = json!({"entity": entity["id"]});
        let expected = plain.call("world.get", params.clone())["components"].take();
        let found = reloaded.call("world.get", params)["components"].take();
        let maps = [&expected, &found].into_iter().filter_map(Value::as_object);
        let mut names = maps.flat_map(|components| components.keys());
        if let Some(name) = names.find(|name| expected[name] != found[name]) {
            let (title, id) = (&entity["name"], entity["id"].as_str().unwrap_or_default());
            let (expected, found) = (&expected[name], &found[name]);
            return format!(
                "`{name}` of {title} (entity {id}) is {found}, and {expected} without reloads"
            );
        }
    }
    "the components are equal, but the globals, the random numbers or hidden data differ".to_owned()
}

fn list(value: Value) -> Vec<Value> {
    serde_json::from_value(value).expect("a list")
}
