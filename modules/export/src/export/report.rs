//! What an export tells of itself.

use std::path::Path;

use keel::Data;

use super::{Export, MAX_COMPLAINTS};
use crate::survey::Survey;

#[derive(Data, Clone, Default)]
pub struct Report {
    /// The folder or the file that was written.
    pub path: String,
    /// What a player starts.
    pub executable: String,
    /// The size of all of it.
    pub bytes: u64,
    /// The modules that the game runs.
    pub modules: Vec<String>,
    /// The project's files that it holds.
    pub files: Vec<String>,
    /// The config's modules that nothing in the game was seen to use.
    pub unused_modules: Vec<String>,
    /// The project's files that nothing in the game was seen to name.
    pub unused_files: Vec<String>,
    /// What to look into before shipping it.
    pub warnings: Vec<String>,
}

impl Export<'_> {
    pub(super) fn describe(&mut self, survey: &Survey) {
        let is_unused = |path: &&str| {
            let is_kept = survey.used.files.contains(*path) || self.licences.files.contains(*path);
            let is_of_addon = |addon: &String| Path::new(path).starts_with(addon);
            !is_kept
                && !path.starts_with("asset-handles/")
                && !survey.addons.iter().any(is_of_addon)
        };
        self.report.unused_files = self
            .project
            .content()
            .filter(is_unused)
            .map(str::to_owned)
            .collect();
        self.report.files = survey.used.files.iter().cloned().collect();
        self.report.modules = self
            .config
            .modules
            .iter()
            .map(|it| it.name.clone())
            .collect();
        survey
            .used
            .warnings
            .iter()
            .for_each(|warning| self.warn(warning));
        for complaint in survey.complaints.iter().take(MAX_COMPLAINTS) {
            self.warn(format!("the game logs: {complaint}"));
        }
        let has_unused = !self.report.unused_files.is_empty();
        for module in survey.unread.iter().filter(|_| has_unused) {
            self.warn(format!("the source of `{module}` is not in the project, so it may name files that were left out"));
        }
        if self.config.is_server() && self.config.setting("net", "listen").is_none() {
            self.warn("the server admits only its own machine; give `net` a setting such as `listen: 0.0.0.0:7777`");
        }
    }
}
