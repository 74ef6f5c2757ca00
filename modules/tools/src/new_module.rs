//! A new module's folder, from the templates.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::Path;

use keel::prelude::*;
use keel::yaml::Document;

use crate::{Tools, new};

#[derive(Data, Clone, Default)]
pub struct Params {
    /// The folder to make. Its name, in lower case, is the module's.
    #[keel(required)]
    path: String,
    /// What it is written in.
    language: Language,
}

#[derive(Data, Clone, Copy, Default, PartialEq)]
enum Language {
    #[default]
    Rust,
    C,
}

macro_rules! templates {
    ($($file:literal: $template:literal),* $(,)?) => {
        &[$(($file, include_str!(concat!("../templates/", $template)))),*]
    };
}

type Files = &'static [(&'static str, &'static str)];

const PROJECT: Files = templates! {
    "project/keel.yaml": "module/keel.yaml",
    "project/scenes/main.yaml": "module/main.yaml",
};
const RUST: Files = templates! {
    "Cargo.toml": "module/Cargo.toml.in",
    "README.md": "module/README.md",
    "src/lib.rs": "module/lib.rs",
    "tests/engine.rs": "module/tests.rs",
};
const C: Files = templates! {
    "README.md": "module/README_c.md",
    "module.c": "../../../sdk/c/template.c",
    "keel.h": "../../../sdk/c/keel.h",
};
const IGNORED: &str = ".keel/\n/*.keeladdon\nworld_dependencies.dot\n";

/// The preset that names every module that a game may run beside the new one.
const STANDARD: &str = include_str!("../../../config/simulation.yaml");
/// What a crate cannot be called: Rust's own names, and those of its dependencies.
const RESERVED: &str =
    "alloc core crate glam keel keel_abi keel_macros keel_testing proc_macro self std super test";
/// The standard modules that only other presets name.
const OTHERS: [&str; 4] = ["addons", "export", "hrealengine", "tools"];
const MAX_NAME: usize = 64;

pub fn make(_: &Tools, ctx: &Context, params: Params) -> Result<Value> {
    let folder = ctx.project().join(params.path.replace('\\', "/"));
    let name = name(&folder).map_err(|error| error.at(&params.path))?;
    let files = files(params.language, &name).into_iter();
    (new::vacant(&folder).and_then(|()| new::write(&folder, files)))
        .map_err(|error| error.at(&params.path))?;
    let mut made = Value::map([("path", folder.display().to_string().into())]);
    if params.language == Language::Rust {
        ctx.command("rust.unpack", &made)?;
    }
    made.set("name", name);
    Ok(made)
}

fn files(language: Language, name: &str) -> Vec<(&'static str, String)> {
    let (sources, built, ignored) = match language {
        Language::Rust => (RUST, "../target/debug", "/target/\n"),
        Language::C => (C, "..", "/*.so\n/*.dll\n"),
    };
    let library = format!("{DLL_PREFIX}{}{DLL_SUFFIX}", name.replace('-', "_"));
    let fill = |&(file, text): &(&'static str, &str)| match file {
        "keel.h" => (file, text.to_owned()),
        // It compiles as it stands, so it has a name in place of a gap.
        "module.c" => (file, text.replace("spinner", name)),
        _ => {
            let text = text.replace("$NAME", name).replace("$BUILT", built);
            (file, text.replace("$LIBRARY", &library))
        }
    };
    let files = PROJECT.iter().chain(sources).map(fill);
    files
        .chain([(".gitignore", [IGNORED, ignored].concat())])
        .collect()
}

/// It goes into source code and YAML as it is, so only plain names pass.
fn name(folder: &Path) -> Result<String> {
    let folder = std::path::absolute(folder)?;
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let name = name.to_lowercase();
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_-".contains(letter);
    let begins_well = name.starts_with(|letter: char| letter.is_ascii_alphabetic());
    if !begins_well || !name.chars().all(is_plain) || name.len() > MAX_NAME {
        return Err(Error::invalid(format_args!(
            "a module's name is a letter from a to z and then such letters, digits, `_` or `-`, \
             {MAX_NAME} at most; choose another, such as `wind_zones`"
        )));
    }
    let preset = Document {
        name: "the preset `simulation`".to_owned(),
        text: STANDARD.to_owned(),
    };
    let (preset, as_crate) = (preset.parse()?, name.replace('-', "_"));
    let holder = match preset.get("modules").and_then(|all| all.get(&name)) {
        Some(_) => "a standard module",
        None if OTHERS.contains(&name.as_str()) => "a standard module",
        None if RESERVED.split(' ').any(|word| word == as_crate) => "Rust or the SDK",
        None => return Ok(name),
    };
    Err(Error::invalid(format_args!(
        "the name `{name}` is taken by {holder}; choose another, such as `my_{name}`"
    )))
}
