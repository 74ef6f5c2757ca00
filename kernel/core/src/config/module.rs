//! One module's entry in the config: its library and its settings.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use keel_abi::schema::{self, Problem};
use keel_abi::yaml::Document;
use keel_abi::{Data, Error, Field, Result, Type, Value, nearest};

use super::addon::Addon;
use super::resolve;

#[derive(Data, Clone, Default)]
struct Entry {
    enabled: Option<bool>,
    library: Option<String>,
    settings: Value,
}

pub struct ModuleConfig {
    pub name: String,
    pub(super) enabled: bool,
    pub library: Option<PathBuf>,
    /// The name that its library is looked for by, if it has no path: its own, or a replacement's.
    pub sought: String,
    /// Whether a file names it, and not only presets. An add-on runs only where the user asks.
    pub(super) typed: bool,
    /// Where it is installed, if it is an add-on.
    pub(super) addon: Option<Addon>,
    /// The settings that each layer gave, lowest first, with the document for messages.
    layers: Vec<(Arc<Document>, Value)>,
}

/// Lays a document's `modules` over those so far. A preset has no `base` folder.
pub fn apply(
    modules: &mut Vec<ModuleConfig>,
    entries: &Value,
    document: &Arc<Document>,
    base: Option<&Path>,
) -> Result<(), Problem> {
    if !matches!(entries, Value::Map(_) | Value::Null) {
        return Err(Problem::new("expected a map, such as `physics3d: {}`"));
    }
    for (typed, entry) in entries.entries() {
        let packed = schema::from_value(&Entry::ty(), entry).map_err(|p| p.within(&**typed))?;
        let entry = Entry::from_bytes(&packed).map_err(Problem::new)?;
        let name = typed.to_lowercase();
        let known = modules.iter().position(|module| module.name == name);
        if known.is_none() && entry.enabled == Some(false) && base.is_some() {
            warn_of_near_miss(modules, typed, document);
        }
        let position = known.unwrap_or_else(|| {
            modules.push(ModuleConfig {
                sought: name.clone(),
                name,
                enabled: true,
                library: None,
                typed: false,
                addon: None,
                layers: Vec::new(),
            });
            modules.len() - 1
        });
        let module = &mut modules[position];
        // Naming a module asks for it, but a preset never undoes a project's choice by that alone.
        module.enabled = entry.enabled.unwrap_or(module.enabled || base.is_some());
        module.typed |= base.is_some();
        if let (Some(library), Some(base)) = (&entry.library, base) {
            let is_name = !library.contains(['/', '\\', '.']);
            module.library = (!is_name).then(|| resolve(base, library));
            module.sought = if is_name { library } else { typed }.to_lowercase();
        }
        module.layers.push((Arc::clone(document), entry.settings));
    }
    Ok(())
}

/// Disabling a module that nothing enables is harmless, unless another one was meant.
fn warn_of_near_miss(modules: &[ModuleConfig], typed: &str, document: &Document) {
    if let Some(meant) = nearest(typed, modules.iter().map(|module| &*module.name)) {
        let cause = format!("this turns off no module; did you mean `{meant}`?");
        let problem = Problem::new(cause).within(typed).within("modules");
        tracing::warn!("{}", document.explain(&problem));
    }
}

impl ModuleConfig {
    /// Looks in each folder for `libkeel_NAME.so`, then `libNAME.so`.
    pub fn search(&self, folders: &[PathBuf]) -> Result<PathBuf> {
        let stem = self.sought.replace('-', "_");
        let files = ["keel_", ""].map(|family| format!("{DLL_PREFIX}{family}{stem}{DLL_SUFFIX}"));
        let mut paths = (folders.iter()).flat_map(|at| files.iter().map(|file| resolve(at, file)));
        let installed = self.addon.as_ref().filter(|addon| addon.is_installed());
        if let Some(found) = paths.find(|path| path.is_file()) {
            if let Some(addon) = installed.filter(|addon| !addon.holds(&found)) {
                let cause = format!("{} runs, and not {addon}", found.display());
                tracing::warn!("{}", self.explain(cause));
            }
            return Ok(found);
        }
        if let Some(addon) = installed {
            return Err(self.explain(addon.lack()));
        }
        let mut present = modules_in(folders);
        present.extend(self.addon.iter().flat_map(Addon::neighbours));
        let advice = match nearest(&stem, present.iter().map(String::as_str)) {
            Some(name) => format!("did you mean `{name}`?"),
            None => format!(
                "build {}, give its path as `library`, or install it as an add-on",
                files[1]
            ),
        };
        Err(self.explain(format!("there is no library for this module; {advice}")))
    }

    /// The fault, if this module's name is near one of these.
    pub fn misspelling<'a>(&self, names: impl Iterator<Item = &'a str>) -> Option<Error> {
        let installed = self.addon.as_ref().is_some_and(Addon::is_installed);
        let meant = nearest(&self.sought, names).filter(|_| !installed)?;
        let cause = format!("there is no library for this module; did you mean `{meant}`?");
        Some(self.explain(cause))
    }

    /// Checks each layer's settings against the module's schema, and packs them all.
    pub fn settings(&self, ty: &Type) -> Result<Vec<u8>> {
        let mut lenient = ty.fields().to_vec();
        lenient.iter_mut().for_each(|field| field.required = false);
        let lenient = Type::Record(lenient);
        let mut merged = Value::Null;
        for (document, settings) in &self.layers {
            schema::from_value(&lenient, settings).map_err(|problem| {
                let problem = problem.within("settings").within(&*self.name);
                document.explain(&problem.within("modules"))
            })?;
            for (key, value) in settings.entries() {
                let field = Field::find(ty.fields(), key).map(|at| &ty.fields()[at].name);
                merged.set(field.unwrap_or(key), value.clone());
            }
        }
        schema::from_value(ty, &merged).map_err(|p| self.explain(p.within("settings")))
    }

    /// The settings as they were typed, with each layer's laid over the last.
    pub(super) fn given_settings(&self) -> Value {
        let mut merged = Value::Map(Vec::new());
        for (key, value) in self.layers.iter().flat_map(|(_, given)| given.entries()) {
            merged.set(&key.to_lowercase(), value.clone());
        }
        merged
    }

    /// A fault at the last place that names this module.
    fn explain(&self, cause: impl std::fmt::Display) -> Error {
        let problem = Problem::new(cause).within(&*self.name).within("modules");
        match self.layers.last() {
            Some((document, _)) => document.explain(&problem),
            None => problem.into(),
        }
    }
}

fn modules_in(folders: &[PathBuf]) -> Vec<String> {
    let entries = folders.iter().flat_map(std::fs::read_dir).flatten();
    let names = entries.flatten().filter_map(|entry| {
        let file = entry.file_name().into_string().ok()?;
        let stem = file.strip_prefix(DLL_PREFIX)?.strip_suffix(DLL_SUFFIX)?;
        Some(stem.strip_prefix("keel_").unwrap_or(stem).to_owned())
    });
    names.collect()
}
