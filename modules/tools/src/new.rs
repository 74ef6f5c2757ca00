//! A new project, from the templates.

use std::collections::BTreeMap;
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
    /// `rust` or `csharp`, for a project with a script.
    language: Option<Language>,
}

#[derive(Data, Clone, Copy, PartialEq)]
enum Language {
    Rust,
    Csharp,
}

/// What a language adds to a project: files, and text at the end of other files.
type Additions = &'static [(&'static str, &'static str)];

const RUST: Additions = &[
    (
        "Cargo.toml",
        include_str!("../templates/rust/Cargo.toml.in"),
    ),
    ("scripts/lib.rs", include_str!("../templates/rust/lib.rs")),
    ("keel.yaml", include_str!("../templates/rust/keel.yaml")),
    (".gitignore", "/target/\n"),
];

const CSHARP: Additions = &[
    (
        "Game.csproj",
        include_str!("../templates/csharp/Game.csproj"),
    ),
    (
        "nuget.config",
        include_str!("../templates/csharp/nuget.config"),
    ),
    (
        "scripts/Spinner.cs",
        include_str!("../templates/csharp/scripts/Spinner.cs"),
    ),
    ("keel.yaml", "  scripting: {}\n  csharp: {}\n"),
    (".gitignore", "/bin/\n/obj/\n"),
];

const FLAT_SPINNER: &str = include_str!("../templates/2d/spinner.yaml");
const SOLID_SPINNER: &str = include_str!("../templates/3d/spinner.yaml");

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

pub fn make(_: &Tools, ctx: &Context, params: Params) -> Result<Value> {
    let folder = ctx.project().join(params.path.replace('\\', "/"));
    create(&folder, files(&params)).map_err(|error| error.at(&params.path))?;
    let made = Value::map([("path", folder.display().to_string().into())]);
    if params.language == Some(Language::Rust) {
        // So that an IDE can open the project before its first run, which would do this too.
        match ctx.command("rust.unpack", &made) {
            Err(error) if error.kind() != ErrorKind::Absent => return Err(error),
            _ => {}
        }
    }
    Ok(made)
}

fn files(params: &Params) -> BTreeMap<&'static str, String> {
    let (base, spinner) = match params.dimensions {
        2 => (FLAT, FLAT_SPINNER),
        _ => (SOLID, SOLID_SPINNER),
    };
    let mut parts = [&base[..], &EITHER].concat();
    if let Some(language) = params.language {
        parts.push(("scenes/main.yaml", spinner));
        parts.extend(match language {
            Language::Rust => RUST,
            Language::Csharp => CSHARP,
        });
    }
    let mut files = BTreeMap::<_, String>::new();
    for (file, text) in parts {
        files.entry(file).or_default().push_str(text);
    }
    files
}

fn create(folder: &Path, files: BTreeMap<&str, String>) -> Result<()> {
    vacant(folder)?;
    let folder_in_full = folder.canonicalize()?;
    let name = folder_in_full.file_name().unwrap_or_default().display();
    let title = yaml::write(&name.to_string().into());
    let fill = |(file, text): (_, String)| (file, text.replace("$TITLE", title.trim_end()));
    write(folder, files.into_iter().map(fill))
}

/// Makes a folder, or accepts one that is empty.
pub fn vacant(folder: &Path) -> Result<()> {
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
    Ok(())
}

pub fn write<'a>(folder: &Path, files: impl Iterator<Item = (&'a str, String)>) -> Result<()> {
    for (file, text) in files {
        let path = folder.join(file);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, text)?;
    }
    Ok(())
}
