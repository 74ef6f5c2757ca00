//! The first half of an export: playing the project, to learn what the game is made of.

use std::path::{Path, PathBuf};

use keel::prelude::*;

use crate::choices::Choices;
use crate::config::Config;
use crate::files::{Search, Used};
use crate::modules::{self, Evidence};
use crate::project::Project;
use crate::trial::{Trial, text};

pub struct Survey {
    /// What was played.
    pub config: Config,
    /// The world's hash after the first steps.
    pub hash: Value,
    pub used: Used,
    pub has_csharp: bool,
    /// The manifests of the game's own crates.
    pub crates: Vec<PathBuf>,
    /// The folders of its add-ons, from the project.
    pub addons: Vec<String>,
    /// Its other modules, whose source is elsewhere.
    pub unread: Vec<String>,
    pub complaints: Vec<String>,
}

impl Survey {
    pub fn take(
        trial: &mut Trial,
        project: &Project,
        choices: &Choices,
        config: &Config,
    ) -> Result<Self> {
        let has_csharp = config.entry("csharp").is_some() && has_csharp(trial)?;
        let mut survey = Self {
            config: config.for_trial(&project.folder),
            hash: trial.play().map_err(|it| it.at("the game does not run"))?,
            complaints: trial.complaints()?,
            used: Used::default(),
            has_csharp,
            crates: Vec::new(),
            addons: Vec::new(),
            unread: Vec::new(),
        };
        let mut search = Search::new(project, choices, config)?;
        for entry in config.modules.iter().filter(|it| !modules::is_standard(it)) {
            let Some(library) = &entry.library else {
                survey.unread.push(entry.name.clone());
                continue;
            };
            search.read_library(library)?;
            if let Some(addon) = addon_of(library, project) {
                search.add(project.matching(&format!("{addon}/assets")), &addon, false);
                survey.addons.push(addon);
            } else if let Some(manifest) = project.crate_of(library) {
                survey.crates.push(manifest);
            } else {
                survey.unread.push(entry.name.clone());
            }
        }
        let assets = trial.ask("asset.list")?;
        let loaded = assets
            .items()
            .iter()
            .filter(|it| it.get("loaded") == Some(&true.into()));
        search.add(
            loaded.map(|it| text(it, "path").to_owned()),
            "the running game",
            false,
        );
        survey.used = search.finish(trial)?;
        Ok(survey)
    }

    pub fn evidence(&self) -> Evidence<'_> {
        let has_unread_code = !self.addons.is_empty() || !self.unread.is_empty();
        Evidence {
            words: &self.used.words,
            has_libraries: has_unread_code || !self.crates.is_empty(),
            has_unread_code,
            has_csharp: self.has_csharp,
        }
    }
}

fn has_csharp(trial: &mut Trial) -> Result<bool> {
    let built = trial.ask("csharp.build");
    built.map_err(|error| error.at("the C# scripts do not build"))?;
    let loads = trial.ask("csharp.status")?.remove("loads");
    Ok(loads.and_then(|loads| loads.as_f64()) > Some(0.0))
}

fn addon_of(library: &Path, project: &Project) -> Option<String> {
    let folder = library.parent()?.parent()?;
    let inside = folder.strip_prefix(&project.folder).ok()?;
    (folder.join("addon.yaml").is_file()).then(|| crate::project::spelt(inside))
}
