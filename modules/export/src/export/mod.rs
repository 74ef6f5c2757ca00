//! One export, from the order to the report. All of it runs on a worker.

mod binaries;
mod comparison;
mod report;

use std::fs;
use std::path::PathBuf;

use keel::prelude::*;

pub use report::Report;

use crate::choices::Choices;
use crate::config::Config;
use crate::contents::{self, Contents};
use crate::destination::{self, Destination, copy};
use crate::licences::{self, Licences};
use crate::platform::Platform;
use crate::progress::Progress;
use crate::project::Project;
use crate::survey::Survey;
use crate::trial::Trial;

/// The folders of an export: the project's files, the libraries, and the C# with its runtime.
const DATA: &str = "data";
const MODULES: &str = "modules";
const DOTNET: &str = "dotnet";
/// How many of the game's own warnings the report repeats.
const MAX_COMPLAINTS: usize = 10;

#[derive(Data, Clone, Default)]
pub struct Order {
    /// A config file or a preset, such as `server`. Unset, it is the project's keel.yaml.
    pub config: Option<String>,
    /// The project's folder, if it is not the one that the config names or that runs.
    pub project: Option<String>,
    /// The folder or file to write. Unset, it goes under the project's export/.
    output: Option<String>,
    /// The system to export for: `linux` or `windows`. Unset, it is this one.
    pub target: Option<String>,
    /// The folder of the engine that was built for that system.
    pub engine: Option<String>,
    /// Whether to write one executable that holds everything. A game with C# cannot be.
    one_file: bool,
}

struct Export<'a> {
    order: &'a Order,
    progress: &'a Progress,
    project: Project,
    platform: Platform,
    /// The game's config, with the libraries that run here.
    config: Config,
    name: String,
    destination: Destination,
    /// Where the export is put together.
    folder: PathBuf,
    licences: Licences,
    report: Report,
}

pub fn run(order: &Order, config: Config, progress: &Progress) -> Result<Report> {
    let project = Project::read(&config.project)?;
    let choices = Choices::read(&project)?;
    let platform = Platform::find(order, &project.folder)?;
    let name = choices.name.clone() + if config.is_server() { "-server" } else { "" };
    let destination =
        Destination::claim(&output(order, &project, &platform, &name)?, order.one_file)?;
    let mut export = Export {
        order,
        progress,
        folder: destination.scratch.join("new"),
        project,
        platform,
        config,
        name,
        destination,
        licences: Licences::default(),
        report: Report::default(),
    };
    let survey = export.survey(&choices)?;
    export.report.unused_modules = survey.evidence().trim(&mut export.config);
    export.write_libraries()?;
    export.write_data(&survey)?;
    export.compare(&survey)?;
    export.write_licences(&survey)?;
    export.describe(&survey);
    export.deliver()?;
    Ok(export.report)
}

fn output(order: &Order, project: &Project, platform: &Platform, name: &str) -> Result<PathBuf> {
    let named = order
        .output
        .as_ref()
        .map(|path| project.folder.join(path.replace('\\', "/")));
    let usual = || destination::usual_folder(&project.folder);
    Ok(match (named, order.one_file) {
        (Some(folder), true) if folder.is_dir() => folder.join(platform.executable_name(name)),
        (Some(path), _) => path,
        (None, true) => usual()?.join(platform.executable_name(name)),
        (None, false) => usual()?.join(format!("{name}-{}", platform.os)),
    })
}

impl Export<'_> {
    fn warn(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        if !self.report.warnings.contains(&warning) {
            self.report.warnings.push(warning);
        }
    }

    fn survey(&mut self, choices: &Choices) -> Result<Survey> {
        self.progress.begin("Finding what the game uses")?;
        let config = self.config.for_trial(&self.project.folder);
        let trial = Trial::start(&config, &self.destination.scratch, self.progress);
        let mut trial = trial.map_err(|error| error.at("the game does not start"))?;
        let survey = Survey::take(&mut trial, &self.project, choices, &self.config)?;
        if survey.has_csharp {
            self.write_csharp(&mut trial)?;
        }
        trial.finish();
        Ok(survey)
    }

    /// One file is put together apart from what goes into it.
    fn executable(&self) -> PathBuf {
        match self.order.one_file {
            true => self.destination.scratch.join("executable.exe"),
            false => (self.folder).join(self.platform.executable_name(&self.name)),
        }
    }

    fn write_data(&mut self, survey: &Survey) -> Result<()> {
        self.progress.begin("Copying the assets")?;
        survey.used.files.iter().try_for_each(|path| {
            self.progress.go_on()?;
            copy(
                &self.project.folder.join(path),
                &self.folder.join(DATA).join(path),
            )
        })
    }

    fn write_licences(&mut self, survey: &Survey) -> Result<()> {
        self.progress.begin("Gathering the licences")?;
        let manifests: Vec<String> = survey
            .addons
            .iter()
            .map(|it| format!("{it}/addon.yaml"))
            .collect();
        let paths = survey.used.files.iter().chain(&manifests);
        self.licences
            .add_around(&self.project, paths.map(String::as_str))?;
        for addon in &survey.addons {
            self.licences.add_addon(&self.project.folder.join(addon))?;
        }
        for manifest in &survey.crates {
            if let Err(error) = self
                .licences
                .add_crates(manifest, &self.platform, self.progress)
            {
                let cause = error.to_string();
                let (manifest, cause) =
                    (manifest.display(), cause.lines().next().unwrap_or_default());
                self.warn(format!(
                    "the licences of the crates that {manifest} adds are missing: {cause}"
                ));
            }
        }
        Ok(fs::write(
            self.folder.join(licences::FILE),
            self.licences.text(&self.name),
        )?)
    }

    fn deliver(&mut self) -> Result<()> {
        self.progress.begin("Packing")?;
        let (executable, path) = (self.executable(), self.destination.path.clone());
        if self.platform.os == "windows" && self.config.entry("window").is_some() {
            binaries::hide_console(&executable)
                .map_err(|it| it.at(self.platform.executable.display()))?;
        }
        let contents = Contents::of(&self.folder, &self.name)?;
        contents.append_to(&executable, self.order.one_file.then_some(&self.folder))?;
        self.progress.go_on()?;
        self.report.path = path.display().to_string();
        if self.order.one_file {
            (self.report.executable, self.report.bytes) =
                (self.report.path.clone(), executable.metadata()?.len());
            return self.destination.replace_file(&executable);
        }
        fs::write(self.folder.join(contents::FILE), contents.text())?;
        let sizes = contents
            .files
            .iter()
            .flat_map(|file| self.folder.join(file).metadata());
        self.report.bytes = sizes.map(|metadata| metadata.len()).sum();
        self.report.executable = path
            .join(self.platform.executable_name(&self.name))
            .display()
            .to_string();
        if let [first, others @ ..] = &self.destination.replace_folder(&self.folder)?[..] {
            let others = if others.is_empty() {
                String::new()
            } else {
                format!(" and {} more", others.len())
            };
            self.warn(format!(
                "the folder still holds what no export wrote: {first}{others}"
            ));
        }
        Ok(())
    }
}
