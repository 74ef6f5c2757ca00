//! The proof that what was chosen is the same game.

use std::fs;
use std::path::Path;

use keel::prelude::*;

use super::{DATA, DOTNET, Export, MAX_COMPLAINTS};
use crate::destination::copy;
use crate::project::spelt;
use crate::survey::Survey;
use crate::trial::{STEPS, Trial, text};
use crate::{choices, files};

impl Export<'_> {
    /// Plays what was chosen as the project was played. It runs on a copy, which it may write to.
    pub(super) fn compare(&mut self, survey: &Survey) -> Result<()> {
        self.progress
            .begin("Comparing the export with the project")?;
        let scratch = self.destination.scratch.clone();
        fs::create_dir_all(scratch.join("trial"))?;
        for path in &survey.used.files {
            self.progress.go_on()?;
            copy(
                &self.folder.join(DATA).join(path),
                &scratch.join("trial").join(path),
            )?;
        }
        let mut config = self.config.for_trial(&scratch.join("trial"));
        let prebuilt = spelt(&self.folder.join(DOTNET));
        match self.platform.is_foreign() && survey.has_csharp {
            true => self.copy_csharp_sources(&scratch.join("trial"))?,
            false => config.set("csharp", "prebuilt", prebuilt),
        }
        let advice = format!(
            "Name the files that it lacks under `include` in {}, and the modules in keel.yaml",
            choices::FILE
        );
        let differs = |cause: Error| {
            Error::new(format!(
                "the export would differ from the game: {cause}. {advice}"
            ))
        };
        let mut trial = Trial::start(&config, &scratch, self.progress).map_err(differs)?;
        let hash = trial.play().map_err(differs)?;
        let mut complaints = trial.complaints()?;
        complaints.retain(|complaint| !survey.complaints.contains(complaint));
        check_places(&mut trial, survey)?;
        trial.finish();
        if hash != survey.hash && self.repeats_itself(survey)? {
            let said = complaints
                .first()
                .map(|it| format!(" ({it})"))
                .unwrap_or_default();
            return Err(differs(Error::new(format!(
                "its world is another after {STEPS} steps{said}"
            ))));
        }
        let new = complaints.iter().take(MAX_COMPLAINTS);
        new.for_each(|complaint| self.warn(format!("only the export logs: {complaint}")));
        Ok(fs::remove_dir_all(scratch.join("trial"))?)
    }

    /// Another system's .NET cannot run here, so the comparison compiles the C# again.
    fn copy_csharp_sources(&self, folder: &Path) -> Result<()> {
        let mut sources = self
            .project
            .files()
            .filter(|it| it.to_lowercase().ends_with(".cs"));
        sources.try_for_each(|it| copy(&self.project.folder.join(it), &folder.join(it)))
    }

    fn repeats_itself(&mut self, survey: &Survey) -> Result<bool> {
        let mut trial = Trial::start(&survey.config, &self.destination.scratch, self.progress)?;
        let repeats = trial.play()? == survey.hash;
        trial.finish();
        if !repeats {
            self.warn(
                "the game differs from run to run, so the export could not be compared with it",
            );
        }
        Ok(repeats)
    }
}

/// Each name must lead to the same file without the project's cache.
fn check_places(trial: &mut Trial, survey: &Survey) -> Result<()> {
    for found in files::sources(trial, survey.used.places.keys())?.items() {
        let (name, error) = (text(found, "path"), text(found, "error"));
        if let Some(file) = survey.used.places.get(name)
            && (file != text(found, "file") || !error.is_empty())
        {
            return Err(Error::invalid(format_args!(
                "`{name}` leads to {file} only on this machine ({error}); name the file by its path in the project"
            )));
        }
    }
    Ok(())
}
