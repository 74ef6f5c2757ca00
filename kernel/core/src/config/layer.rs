//! One config file or preset, applied over those that it extends.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use keel_abi::schema::Problem;
use keel_abi::yaml::Document;
use keel_abi::{Data, Error, Result, Value, unknown_name};

use super::{Config, PROJECT_FILE, folder, module, resolve};

const FORMAT: u32 = 1;
/// How many files and presets one config may reach through `extends`.
const MAX_LAYERS: usize = 64;

/// Built in, so that they are found from any folder.
const PRESETS: &[(&str, &str)] = &[
    ("game", include_str!("../../../../config/game.yaml")),
    ("editor", include_str!("../../../../config/editor.yaml")),
    ("headless", include_str!("../../../../config/headless.yaml")),
    ("server", include_str!("../../../../config/server.yaml")),
    (
        "simulation",
        include_str!("../../../../config/simulation.yaml"),
    ),
    ("build", include_str!("../../../../config/build.yaml")),
    ("call", include_str!("../../../../config/call.yaml")),
    ("new", include_str!("../../../../config/new.yaml")),
    ("check", include_str!("../../../../config/check.yaml")),
    ("export", include_str!("../../../../config/export.yaml")),
    ("module", include_str!("../../../../config/module.yaml")),
];

#[derive(Data, Clone, Default)]
struct Layer {
    /// A name or a list of them.
    extends: Value,
    project: Option<String>,
    scene: Option<String>,
    seed: Option<u64>,
    #[keel(min = 1, max = 10_000)]
    step_rate: Option<u32>,
    #[keel(min = 1, max = 1_000)]
    max_catch_up: Option<u32>,
    #[keel(min = 1, max = 10_000)]
    max_frame_rate: Option<u32>,
    library_paths: Vec<String>,
    /// A map whose order matters.
    modules: Value,
}

pub fn preset(name: &str) -> Option<Document> {
    let (name, text) = PRESETS.iter().find(|(n, _)| n.eq_ignore_ascii_case(name))?;
    Some(Document {
        name: format!("the preset `{name}`"),
        text: (*text).to_owned(),
    })
}

/// Applies the config that the command line names.
pub fn apply_named(config: &mut Config, name: &str, base: &Path) -> Result<()> {
    let (document, file) = open(name, base)?;
    if let Some(folder) = file.as_deref().and_then(Path::parent) {
        config.project = folder.to_owned();
    }
    let (chain, count) = (Vec::new(), 0);
    Walk {
        config,
        chain,
        count,
    }
    .apply(document, file)
}

fn open(name: &str, base: &Path) -> Result<(Document, Option<PathBuf>)> {
    if let Some(document) = preset(name) {
        return Ok((document, None));
    }
    let mut path = resolve(base, name);
    if path.is_dir() {
        path = resolve(&path, PROJECT_FILE);
    }
    if !path.exists() {
        let presets = unknown_name("preset", name, PRESETS[..5].iter().map(|(name, _)| *name));
        let bare_word = Path::new(name).extension().is_none() && !name.contains(['/', '.']);
        let missing = format!("there is no config file {}", path.display());
        return Err(Error::invalid(if bare_word { presets } else { missing }));
    }
    Ok((Document::read(&path)?, Some(path)))
}

struct Walk<'a> {
    config: &'a mut Config,
    /// The documents being applied, outermost first.
    chain: Vec<String>,
    count: usize,
}

impl Walk<'_> {
    fn apply(&mut self, document: Document, file: Option<PathBuf>) -> Result<()> {
        let document = Arc::new(document);
        let layer: Layer = document.parse_as(FORMAT)?;
        let base = file.as_deref().and_then(Path::parent);
        self.chain.push(document.name.clone());
        self.extend(&document, &layer.extends, base.unwrap_or(Path::new("")))?;
        self.chain.pop();
        let config = &mut *self.config;
        if let Some(base) = base {
            if let Some(project) = &layer.project {
                let at_key = |error| document.explain(&Problem::new(error).within("project"));
                config.project = folder(&resolve(base, project)).map_err(at_key)?;
            }
            let paths = layer.library_paths.iter().map(|path| resolve(base, path));
            config.library_paths.splice(0..0, paths);
        }
        config.scene = layer.scene.or(config.scene.take());
        config.seed = layer.seed.unwrap_or(config.seed);
        config.step_rate = layer.step_rate.unwrap_or(config.step_rate);
        config.max_catch_up = layer.max_catch_up.unwrap_or(config.max_catch_up);
        config.max_frame_rate = layer.max_frame_rate.unwrap_or(config.max_frame_rate);
        module::apply(&mut config.modules, &layer.modules, &document, base)
            .map_err(|problem| document.explain(&problem.within("modules")))?;
        config.files.extend(file);
        Ok(())
    }

    fn extend(&mut self, document: &Document, extends: &Value, base: &Path) -> Result<()> {
        let at_key = |cause: String| document.explain(&Problem::new(cause).within("extends"));
        let names = match extends {
            Value::String(name) => vec![name.clone()],
            list => Vec::from_value(list)
                .map_err(|_| at_key("expected a preset, a file, or a list of them".to_owned()))?,
        };
        for name in names {
            let (parent, file) = open(&name, base).map_err(|error| at_key(error.to_string()))?;
            self.count += 1;
            if self.chain.contains(&parent.name) {
                return Err(at_key(format!("{} ends up extending itself", parent.name)));
            }
            if self.count > MAX_LAYERS {
                return Err(at_key(format!(
                    "a config extends at most {MAX_LAYERS} others"
                )));
            }
            self.apply(parent, file)?;
        }
        Ok(())
    }
}
