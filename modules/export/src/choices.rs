//! `export.yaml`: what the project says that the export cannot find out.

use std::path::Path;

use keel::prelude::*;
use keel::schema::Problem;
use keel::yaml::Document;

use crate::project::Project;

pub const FILE: &str = "export.yaml";
const FORMAT: u32 = 1;
/// What lies beside the executable, and the names that Windows keeps for devices.
const TAKEN: &str =
    "data modules dotnet keel.yaml keel-export.yaml licenses.txt con prn aux nul com1 lpt1";

#[derive(Data, Clone, Default)]
struct Written {
    name: Option<String>,
    include: Vec<String>,
    exclude: Vec<String>,
}

pub struct Choices {
    pub name: String,
    /// Files, by their paths in the project.
    pub include: Vec<String>,
    pub exclude: Vec<String>,
}

impl Choices {
    pub fn read(project: &Project) -> Result<Self> {
        let (path, name) = (project.folder.join(FILE), FILE.to_owned());
        let read = path.exists().then(|| Document::read(&path)).transpose()?;
        let text = read.map(|document| document.text).unwrap_or_default();
        let document = Document { name, text };
        let written: Written = document.parse_as(FORMAT)?;
        let files = |pattern: &String| project.matching(pattern);
        if let Some(at) = written.include.iter().position(|it| files(it).is_empty()) {
            let cause = format!("no file of the project fits `{}`", written.include[at]);
            let problem = Problem::new(cause).within(at).within("include");
            return Err(document.explain(&problem));
        }
        let name = written.name.unwrap_or_else(|| folder_name(&project.folder));
        check_name(&name).map_err(|cause| document.explain(&Problem::new(cause).within("name")))?;
        Ok(Self {
            name,
            include: written.include.iter().flat_map(files).collect(),
            exclude: written.exclude.iter().flat_map(files).collect(),
        })
    }
}

fn folder_name(folder: &Path) -> String {
    folder.file_name().unwrap_or_default().display().to_string()
}

/// The name must serve as a file's on every platform.
fn check_name(name: &str) -> Result<(), String> {
    let is_odd = |letter: &char| letter.is_control() || "/\\:*?\"<>|".contains(*letter);
    let fault = match name.chars().find(is_odd) {
        Some(letter) => format!("it has {letter:?} in it"),
        None if name.is_empty() || name.len() > 100 => "it must be 1 to 100 bytes long".into(),
        None if name.trim_matches(['.', ' ']) != name => "it has a dot or a space at an end".into(),
        None if TAKEN.split(' ').any(|it| it.eq_ignore_ascii_case(name)) => "it is taken".into(),
        None => return Ok(()),
    };
    Err(format!(
        "`{name}` cannot name the game's executable, since {fault}; give another `name`"
    ))
}
