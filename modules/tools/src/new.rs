//! A new project, from the templates.

use std::fs;
use std::path::Path;

use keel::prelude::*;
use keel::yaml;

use crate::Tools;

#[derive(Data, Clone)]
pub struct Params {
    /// The folder to make. Its name is the game's title.
    #[keel(required)]
    path: String,
    /// 2 or 3.
    #[keel(default = 3, min = 2, max = 3)]
    dimensions: u8,
}

type Files = [(&'static str, &'static str); 3];

macro_rules! template {
    ($folder:literal) => {
        [
            (
                "keel.yaml",
                include_str!(concat!("../templates/", $folder, "/keel.yaml")),
            ),
            (
                "scenes/main.yaml",
                include_str!(concat!("../templates/", $folder, "/main.yaml")),
            ),
            (
                "assets/box.yaml",
                include_str!(concat!("../templates/", $folder, "/box.yaml")),
            ),
        ]
    };
}

const FLAT: Files = template!("2d");
const SOLID: Files = template!("3d");
const EITHER: [(&str, &str); 2] = [
    (
        "components.yaml",
        include_str!("../templates/components.yaml"),
    ),
    (".gitignore", "/.keel/\n/world_dependencies.dot\n"),
];

pub fn make(_: &Tools, ctx: &Context, Params { path, dimensions }: Params) -> Result<Value> {
    let folder = ctx.project().join(path.replace('\\', "/"));
    let files = if dimensions == 2 { FLAT } else { SOLID };
    write(&folder, files).map_err(|error| error.at(&path))?;
    Ok(Value::map([("path", folder.display().to_string().into())]))
}

fn write(folder: &Path, files: Files) -> Result<()> {
    if folder.is_file() {
        return Err(Error::invalid(
            "a file has this name already; choose another",
        ));
    }
    fs::create_dir_all(folder)?;
    let mut entries = fs::read_dir(folder)?.flatten();
    if let Some(entry) = entries.find(|entry| entry.file_name() != ".git") {
        let held = entry.file_name().display().to_string();
        let cause = format_args!("this folder is not empty (it holds `{held}`)");
        return Err(Error::invalid(format_args!("{cause}; choose another name")));
    }
    let name = folder
        .canonicalize()?
        .file_name()
        .unwrap_or_default()
        .display()
        .to_string();
    let title = yaml::write(&name.into());
    for (file, text) in files.into_iter().chain(EITHER) {
        let path = folder.join(file);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, text.replace("$TITLE", title.trim_end()))?;
    }
    Ok(())
}
