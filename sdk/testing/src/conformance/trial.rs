//! A game in which the module under test stands in for a standard one.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{self, Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::case::{Outcome, Stop, ensure};
use crate::Game;

const CONFIG: &str = "trial.yaml";
/// The JSON-RPC code of `ErrorKind::Unsupported`.
const UNSUPPORTED: i32 = -32001;
/// How long a case waits for what happens by itself. It measures nothing.
const PATIENCE: Duration = Duration::from_secs(20);

pub struct Trial {
    game: Game,
    folder: TempDir,
    /// The name of the standard module.
    pub role: &'static str,
    /// That of the running case.
    pub capability: Option<&'static str>,
    /// The message that began each contact which has not ended, by its pair.
    pub touching: BTreeMap<String, Value>,
    library: PathBuf,
    /// The role's entry in the config.
    entry: Value,
}

impl Trial {
    pub fn start(role: &'static str, library: &Path) -> Outcome<Self> {
        ensure!(
            library.is_file(),
            "there is no file {}; build the library first",
            library.display()
        );
        let library = path::absolute(library).map_err(failed)?;
        let folder = TempDir::new().map_err(failed)?;
        let entry = json!({"enabled": true, "library": library});
        let file = folder.path().join(CONFIG);
        fs::write(&file, config(role, &entry)).map_err(failed)?;
        let mut trial = Self {
            game: Game::try_launch(&file, folder.path()).map_err(Stop::Failed)?,
            folder,
            role,
            capability: None,
            touching: BTreeMap::new(),
            library,
            entry,
        };
        trial.reset()?;
        Ok(trial)
    }

    /// Goes on in a new process.
    pub fn restart(&mut self) -> Outcome {
        *self = Self::start(self.role, &self.library)?;
        Ok(())
    }

    /// Fails if the kernel has parked the module. A crash has failed the call that it ended.
    pub fn is_not_parked(&mut self) -> Outcome {
        let modules = self.call("module.list", json!({})).unwrap_or_default();
        for module in list(&modules)
            .iter()
            .filter(|module| module["name"] == self.role)
        {
            ensure!(
                module["state"] == "running",
                "the module's state is `{}`: {}",
                text(&module["state"]),
                text(&module["error"])
            );
        }
        Ok(())
    }

    /// Undoes a case.
    pub fn reset(&mut self) -> Outcome {
        self.is_not_parked()?;
        self.run_candidate(json!({}))?;
        self.load(&json!({}))?;
        self.step(1)?;
        self.touching.clear();
        Ok(())
    }

    /// Has the module under test play the role, with these settings.
    pub fn run_candidate(&mut self, settings: Value) -> Outcome {
        let mut entry = json!({"enabled": true, "library": self.library});
        if settings != json!({}) {
            entry["settings"] = settings;
        }
        self.configure(entry)
    }

    /// Has the standard module play it.
    pub fn run_standard(&mut self) -> Outcome {
        self.configure(json!({"enabled": true}))
    }

    /// Takes the module out and puts it back, so that it has only the world to go by.
    pub fn forget(&mut self) -> Outcome {
        self.configure(json!({"enabled": false}))?;
        self.run_candidate(json!({}))
    }

    fn configure(&mut self, entry: Value) -> Outcome {
        if entry != self.entry {
            self.write(CONFIG, config(self.role, &entry))?;
            self.entry = entry;
            self.call("config.reload", json!({}))?;
        }
        Ok(())
    }

    pub fn reload(&mut self) -> Outcome {
        self.call("module.reload", json!({"name": self.role}))
            .map(drop)
    }

    pub fn call(&mut self, method: &str, params: Value) -> Outcome<Value> {
        let mut reply = self.game.request(method, params).map_err(Stop::Failed)?;
        let Some(message) = reply["error"]["message"].as_str() else {
            return Ok(reply["result"].take());
        };
        Err(match reply["error"]["code"] == UNSUPPORTED {
            true => Stop::Unsupported(message.to_owned()),
            false => Stop::Failed(format!("`{method}` failed: {message}")),
        })
    }

    pub fn step(&mut self, frames: u32) -> Outcome {
        self.call("kernel.step", json!({"frames": frames}))
            .map(drop)
    }

    pub fn hash(&mut self) -> Outcome<Value> {
        self.call("world.hash", json!({}))
    }

    /// Opens a scene of `{NAME: COMPONENTS}`, where `parent` may stand among the components.
    pub fn load(&mut self, entities: &Value) -> Outcome {
        let entity = |(name, components): (&String, &Value)| {
            let mut entity = json!({"name": name, "components": components});
            if let Some(parent) = entity["components"]
                .as_object_mut()
                .and_then(|all| all.remove("parent"))
            {
                entity["parent"] = parent;
            }
            entity
        };
        let entities: Vec<_> = entities
            .as_object()
            .into_iter()
            .flatten()
            .map(entity)
            .collect();
        // A running game follows its scene's file, so no two scenes share one.
        let file = tempfile::Builder::new()
            .prefix("scene")
            .suffix(".yaml")
            .tempfile_in(&self.folder);
        let path = file.and_then(|file| Ok(file.keep()?.1)).map_err(failed)?;
        fs::write(
            &path,
            json!({"format": 1, "entities": entities}).to_string(),
        )
        .map_err(failed)?;
        self.call("scene.open", json!({"path": path})).map(drop)
    }

    pub fn id(&mut self, entity: &str) -> Outcome<Value> {
        Ok(self.call("world.get", json!({"entity": entity}))?["id"].take())
    }

    /// Checks that `found` is the id of the entity with this name.
    pub fn is(&mut self, what: &str, found: &Value, name: &str) -> Outcome {
        if *found == self.id(name)? {
            return Ok(());
        }
        let known = self.call("world.get", json!({"entity": found}));
        let found = known.map_or(found.to_string(), |entity| {
            format!("`{}`", text(&entity["name"]))
        });
        Err(Stop::Failed(format!(
            "{what} is {found}, and should be `{name}`"
        )))
    }

    pub fn get(&mut self, entity: &str, component: &str) -> Outcome<Value> {
        Ok(self.call("world.get", json!({"entity": entity}))?["components"][component].take())
    }

    pub fn set(&mut self, entity: &str, component: &str, fields: Value) -> Outcome {
        let params = json!({"entity": entity, "component": component, "fields": fields});
        self.call("world.set", params).map(drop)
    }

    pub fn despawn(&mut self, entity: &str) -> Outcome {
        self.call("world.despawn", json!({"entity": entity}))
            .map(drop)
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    /// Replaces a file of the project in one move.
    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) -> Outcome {
        fs::write(self.path(".draft"), content).map_err(failed)?;
        fs::rename(self.path(".draft"), self.path(file)).map_err(failed)
    }

    /// Repeats a check until it no longer fails.
    pub fn soon(&mut self, check: impl Fn(&mut Self) -> Outcome) -> Outcome {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match check(self) {
                Err(Stop::Failed(_)) if Instant::now() < deadline => {
                    thread::sleep(Duration::from_millis(20))
                }
                outcome => return outcome,
            }
        }
    }
}

fn config(role: &str, entry: &Value) -> String {
    let modules = json!({role: entry, "remote": {"settings": {"listen": false}}});
    json!({"format": 1, "extends": "simulation", "project": ".", "modules": modules}).to_string()
}

pub fn failed(error: impl Display) -> Stop {
    Stop::Failed(error.to_string())
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// What is not a number is NaN, which is near to nothing.
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(f64::NAN)
}
