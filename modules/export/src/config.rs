//! The game's config with all its layers merged, and the configs that are made from it.

use std::path::{Path, PathBuf};

use keel::prelude::*;
use keel::yaml;

use crate::export::Order;

/// The modules for making a game, which no export holds.
const TOOLS: [&str; 6] = ["editor", "export", "rust", "tools", "addons", "hrealengine"];
/// Those that would open a window or a device during a trial.
const DEVICES: [&str; 2] = ["window", "gamepad"];

#[derive(Clone)]
pub struct Config {
    pub project: PathBuf,
    /// The scene, the seed and the rates.
    pub keys: Value,
    pub modules: Vec<Entry>,
}

#[derive(Clone, Default)]
pub struct Entry {
    pub name: String,
    /// Unset if it is linked into the executable.
    pub library: Option<PathBuf>,
    /// Whether one of the project's files names it, and not only a preset.
    pub named: bool,
    pub settings: Value,
}

impl Config {
    /// The config as a player gets it: without the tools, the control socket and crash recovery.
    pub fn read(ctx: &Context, order: &Order) -> Result<Self> {
        let params = [
            ("config", order.config.to_value()),
            ("project", order.project.to_value()),
        ];
        let mut keys = ctx.command_now("config.read", &Value::map(params))?;
        let project = String::from_value(&keys.remove("project").unwrap_or_default())?.into();
        let modules = keys.remove("modules").unwrap_or_default();
        let modules = modules.entries().iter().map(|(name, entry)| Entry {
            name: name.clone(),
            library: (entry.get("library").and_then(Value::as_str)).map(PathBuf::from),
            named: entry.get("named") == Some(&true.into()),
            settings: entry.get("settings").cloned().unwrap_or_default(),
        });
        let modules = modules.collect();
        let mut config = Self {
            project,
            keys,
            modules,
        };
        if config.entry("editor").is_some() {
            config.set("world", "mode", "play");
        }
        config.modules.retain(|it| !TOOLS.contains(&&*it.name));
        config.set("remote", "listen", false);
        config.set("timeline", "recovery", false);
        Ok(config)
    }

    pub fn entry(&self, name: &str) -> Option<&Entry> {
        self.modules.iter().find(|entry| entry.name == name)
    }

    pub fn setting(&self, module: &str, key: &str) -> Option<&Value> {
        let setting = self.entry(module)?.settings.get(key);
        setting.filter(|value| **value != Value::Null)
    }

    /// Changes a setting, if the game has that module.
    pub fn set(&mut self, module: &str, key: &str, value: impl Into<Value>) {
        if let Some(entry) = self.modules.iter_mut().find(|entry| entry.name == module) {
            entry.settings.set(key, value);
        }
    }

    pub fn is_server(&self) -> bool {
        self.setting("net", "serve") == Some(&true.into())
    }

    /// The same game in `project`, out of sight: it opens no window, and reaches no other machine.
    pub fn for_trial(&self, project: &Path) -> Self {
        let mut trial = self.clone();
        project.clone_into(&mut trial.project);
        trial.modules.retain(|it| !DEVICES.contains(&&*it.name));
        for name in ["remote", "assets"] {
            if trial.entry(name).is_none() {
                let name = name.to_owned();
                trial.modules.push(Entry {
                    name,
                    ..Entry::default()
                });
            }
        }
        trial.set("remote", "listen", false);
        trial.set("net", "listen", "127.0.0.1:0");
        for key in ["connect", "token", "key_file", "public_address"] {
            trial.set("net", key, Value::Null);
        }
        trial
    }

    pub fn text(&self) -> String {
        let spelt = |path: &Path| Value::from(path.to_string_lossy().replace('\\', "/"));
        let mut document = Value::map([("format", 1.into()), ("project", spelt(&self.project))]);
        let keys = self.keys.entries().iter();
        for (key, value) in keys.filter(|(_, value)| *value != Value::Null) {
            document.set(key, value.clone());
        }
        let modules = self.modules.iter().map(|entry| {
            let library = entry.library.as_deref().map(|it| ("library", spelt(it)));
            let settings = (!entry.settings.entries().is_empty())
                .then(|| ("settings", entry.settings.clone()));
            let keys = library.into_iter().chain(settings);
            (&*entry.name, Value::map(keys))
        });
        document.set("modules", Value::map(modules));
        yaml::write(&document)
    }
}
