//! A config as one value, with all its layers merged.

use std::path::{Path, PathBuf};

use keel_abi::{Data, Result, Value};

use super::{Config, ModuleConfig, Source, is_preset};

impl Source {
    /// A preset runs over `running`'s project, and a file is found from there.
    pub fn within(running: &Config, config: Option<String>, project: Option<String>) -> Self {
        let (config, base) = (config.unwrap_or_else(|| ".".to_owned()), &running.project);
        let (is_preset, file) = (is_preset(&config), base.join(&config));
        let project = project.map(|project| base.join(project));
        Self {
            config: match !is_preset && (file.exists() || config == ".") {
                true => file.display().to_string(),
                false => config,
            },
            project: project.or_else(|| is_preset.then(|| base.clone())),
            ..Self::default()
        }
    }
}

impl Config {
    /// `library` finds a module's file, or nothing for one that is linked in.
    pub fn flat(
        &self,
        library: impl Fn(&ModuleConfig) -> Result<Option<PathBuf>>,
    ) -> Result<Value> {
        let spelt = |path: &Path| path.display().to_string();
        let mut modules = Vec::new();
        for module in &self.modules {
            let entry = [
                ("library", library(module)?.as_deref().map(spelt).to_value()),
                ("named", module.typed.into()),
                ("settings", module.given_settings()),
            ];
            modules.push((&*module.name, Value::map(entry)));
        }
        Ok(Value::map([
            ("project", spelt(&self.project).into()),
            ("scene", self.scene.to_value()),
            ("seed", self.seed.into()),
            ("step_rate", self.step_rate.to_value()),
            ("max_catch_up", self.max_catch_up.to_value()),
            ("max_frame_rate", self.max_frame_rate.to_value()),
            ("modules", Value::map(modules)),
        ]))
    }
}
