//! The module config: presets and files, laid over one another.

mod addon;
mod flat;
mod layer;
mod module;

use std::path::{Path, PathBuf};

use keel_abi::{Error, Result};

use addon::Addon;
pub use module::ModuleConfig;

/// A project's own config, which also lies under any preset that runs the project.
const PROJECT_FILE: &str = "keel.yaml";

/// What the command line says. It wins over every file.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// A file, a project's folder, or a preset's name.
    pub config: String,
    pub project: Option<PathBuf>,
    pub scene: Option<String>,
    pub seed: Option<u64>,
    /// Whether a preset runs alone, without the project's own config.
    pub bare: bool,
}

pub struct Config {
    /// The files that it was read from, or would be if they were there.
    pub files: Vec<PathBuf>,
    pub project: PathBuf,
    pub scene: Option<String>,
    pub seed: u64,
    pub step_rate: u32,
    pub max_catch_up: u32,
    pub max_frame_rate: u32,
    /// Where libraries are looked for, in order.
    pub library_paths: Vec<PathBuf>,
    /// How many of those come before the engine's own modules, be they linked in or beside it.
    pub before_engine: usize,
    /// The enabled modules, in the order first named.
    pub modules: Vec<ModuleConfig>,
}

impl Config {
    pub fn read(source: &Source) -> Result<Self> {
        let here = std::env::current_dir()?;
        let project = source.project.as_deref().map(folder).transpose()?;
        let mut config = Self {
            files: Vec::new(),
            project: project.clone().unwrap_or_else(|| here.clone()),
            scene: None,
            seed: 0,
            step_rate: 60,
            max_catch_up: 5,
            max_frame_rate: 60,
            library_paths: Vec::new(),
            before_engine: 0,
            modules: Vec::new(),
        };
        let own = config.project.join(PROJECT_FILE);
        let under_preset = layer::preset(&source.config).is_some() && !source.bare;
        if under_preset && own.is_file() {
            layer::apply_named(&mut config, &own.to_string_lossy(), &here)?;
        }
        layer::apply_named(&mut config, &source.config, &here)?;
        config.project = project.unwrap_or(config.project);
        config.scene = source.scene.clone().or(config.scene);
        config.seed = source.seed.unwrap_or(config.seed);
        config.modules.retain(|module| module.enabled);
        if config.modules.is_empty() {
            // As when an editor has emptied the file and not yet written it.
            let cause = "this config runs no module; add `extends: game`, or some `modules`";
            let file = config.files.last().map(|file| file.display().to_string());
            return Err(Error::invalid(cause).at(file.as_ref().unwrap_or(&source.config)));
        }
        let beside_configs = config.files.iter().rev().filter_map(|file| file.parent());
        let executable = std::env::current_exe()?;
        // Not every system looks behind a link by which the program was started.
        let executable = dunce::canonicalize(&executable).unwrap_or(executable);
        let mut standard: Vec<PathBuf> = beside_configs.map(Path::to_owned).collect();
        standard.push(config.project.join("modules"));
        config.before_engine = config.library_paths.len() + standard.len();
        standard.extend(executable.parent().map(Path::to_owned));
        config.library_paths.extend(standard);
        // Last, so that installing an add-on never takes the place of a module that runs.
        for module in config.modules.iter_mut().filter(|module| module.typed) {
            let addon = Addon::new(&config.project, &module.sought);
            config.library_paths.push(addon.libraries());
            module.addon = Some(addon);
        }
        config.files.extend(under_preset.then_some(own));
        Ok(config)
    }
}

/// Whether a name is a preset's, which wins over a file of that name.
pub fn is_preset(name: &str) -> bool {
    layer::preset(name).is_some()
}

/// An existing folder's one absolute name.
fn folder(path: &Path) -> Result<PathBuf> {
    let found = dunce::canonicalize(path)
        .ok()
        .filter(|found| found.is_dir());
    found.ok_or_else(|| Error::invalid(format_args!("there is no folder {}", path.display())))
}

/// A typed path from `base`, with its folder spelt as the file watcher reports it.
fn resolve(base: &Path, typed: &str) -> PathBuf {
    let path = base.join(typed.replace('\\', "/"));
    let parent = path
        .parent()
        .and_then(|parent| dunce::canonicalize(parent).ok());
    match (parent, path.file_name()) {
        (Some(parent), Some(name)) => parent.join(name),
        _ => path,
    }
}
