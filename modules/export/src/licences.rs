//! The one file that holds the licences of all that an export carries.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use keel::yaml::Document;
use keel::{Error, Result};

use crate::crates::{self, section};
use crate::platform::Platform;
use crate::progress::Progress;
use crate::project::{self, Project};
use crate::trial::text;

pub const FILE: &str = "LICENSES.txt";
/// Keel's own, its fonts' and its crates'.
const ENGINE: &str = include_str!("../../../NOTICES.txt");

#[derive(Default)]
pub struct Licences {
    text: String,
    /// The project's files that have been taken in.
    pub files: BTreeSet<String>,
}

impl Licences {
    /// Those that lie beside or above any of these paths: the game's own, a font's, an add-on's.
    pub fn add_around<'p>(
        &mut self,
        project: &Project,
        paths: impl Iterator<Item = &'p str>,
    ) -> Result<()> {
        let above = paths.flat_map(|path| Path::new(path).ancestors().skip(1));
        let folders: BTreeSet<&Path> = above.chain([Path::new("")]).collect();
        for path in project.content() {
            let is_near = Path::new(path)
                .parent()
                .is_some_and(|it| folders.contains(it));
            if is_near
                && crates::is_licence(project::file_name(path))
                && self.files.insert(path.to_owned())
            {
                self.add_file(path, &project.folder.join(path))?;
            }
        }
        Ok(())
    }

    pub fn add_file(&mut self, heading: &str, file: &Path) -> Result<()> {
        let bytes = std::fs::read(file).map_err(|error| Error::new(error).at(file.display()))?;
        self.text += &section(heading, &String::from_utf8_lossy(&bytes));
        Ok(())
    }

    /// What an add-on's manifest says, since it need not bring a licence file.
    pub fn add_addon(&mut self, folder: &Path) -> Result<()> {
        let manifest = Document::read(&folder.join("addon.yaml"))?.parse()?;
        let [name, version, licence] = ["name", "version", "license"].map(|it| text(&manifest, it));
        self.text += &section(
            &format!("The add-on {name} {version}"),
            &format!("Licence: {licence}"),
        );
        Ok(())
    }

    /// Those of the crates that one of the game's own links in, beyond the engine's.
    pub fn add_crates(
        &mut self,
        manifest: &Path,
        platform: &Platform,
        progress: &Progress,
    ) -> Result<()> {
        let mut cargo = Command::new("cargo");
        cargo.args([
            "metadata",
            "--format-version=1",
            "--color=never",
            "--filter-platform",
        ]);
        cargo
            .arg(platform.triple())
            .current_dir(manifest.parent().unwrap_or(manifest));
        let metadata = serde_json::from_str(&progress.output(&mut cargo)?)?;
        let manifest = manifest.canonicalize()?;
        let is_root = |path: &Path| path.canonicalize().is_ok_and(|path| path == manifest);
        self.text += &crates::notices(&metadata, is_root, &(self.text.clone() + ENGINE));
        Ok(())
    }

    pub fn text(&self, game: &str) -> String {
        format!(
            "The licences of what {game} is made with.\n\n{}{ENGINE}",
            self.text
        )
    }
}
