//! The actions that are one command each: launch a preset, run the command, print its result.

use std::path::PathBuf;

use keel_abi::{Data, Error, Result, Value};
use keel_kernel::{Engine, Options};

use crate::arguments::{Call, Check, New, Sdk};
use crate::{console, quit_on_signal, scripts};

pub fn call(arguments: Call, options: Options) -> Result<()> {
    let mut params = Value::map([("method", arguments.method.into())]);
    params.set("arguments", arguments.arguments.to_value());
    if let Some(instance) = arguments.instance {
        params.set("instance", instance);
    }
    let result = launch("call", true, options)?.call("remote.call", &params)?;
    console::print(&serde_json::to_string_pretty(&result)?)
}

pub fn new(arguments: New, options: Options) -> Result<()> {
    if arguments.module {
        return new_module(arguments, options);
    }
    let New {
        name,
        flat,
        rust,
        csharp,
        ..
    } = arguments;
    let mut params = Value::map([("path", name.as_str().into())]);
    params.set("dimensions", if flat { 2 } else { 3 });
    if rust || csharp {
        params.set("language", if rust { "rust" } else { "csharp" });
    }
    launch("new", true, options)?.call("project.new", &params)?;
    console::print(&format!(
        "Made {name}. In that folder, `keel run` starts it."
    ))
}

fn new_module(New { name, c, .. }: New, options: Options) -> Result<()> {
    let mut params = Value::map([("path", name.as_str().into())]);
    params.set("language", if c { "c" } else { "rust" });
    launch("new", true, options)?.call("module.new", &params)?;
    console::print(&format!(
        "Made {name}. Its README.md has the commands that build, run, test and pack it."
    ))
}

pub fn sdk(Sdk { folder }: Sdk, options: Options) -> Result<()> {
    let params = Value::map([("path", folder.into())]);
    launch("build", true, options)?.call("rust.unpack", &params)?;
    console::print(concat!(
        "The crate has the SDK of Keel ",
        env!("CARGO_PKG_VERSION"),
        "."
    ))
}

/// Naming a project's keel.yaml is naming the project.
pub fn folder_of(path: PathBuf) -> PathBuf {
    match path.is_file() {
        true => path.with_file_name("."),
        false => path,
    }
}

pub fn check(arguments: Check, options: Options) -> Result<()> {
    let project = arguments.folder.or(arguments.project).map(folder_of);
    let config = project.clone().unwrap_or_default().join("keel.yaml");
    if !config.is_file() {
        return Err(Error::invalid(format_args!(
            "there is no config file {}; name a project's folder, or make one with `keel new`",
            config.display()
        )));
    }
    let options = Options { project, ..options };
    if let Err(errors) = scripts::build(&options) {
        console::print(&errors.to_string())?;
        return Err(Error::new(
            "the scripts do not compile, so nothing else was checked",
        ));
    }
    let engine = launch("check", false, options)?;
    let report = engine.call("project.check", &Value::Null)?;
    let part = |key: &str| report.get(key).unwrap_or(&Value::Null);
    let problems = Vec::<String>::from_value(part("problems"))?;
    problems.iter().try_for_each(|line| console::print(line))?;
    let scenes = counted(u64::from_value(part("scenes"))?, "scene");
    let assets = counted(u64::from_value(part("assets"))?, "asset");
    let summary = format!(
        "{} in {scenes} and {assets}",
        counted(problems.len() as u64, "problem")
    );
    match problems.is_empty() {
        true => console::print(&summary),
        false => Err(Error::new(summary)),
    }
}

pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// With `bare`, the preset runs without the project's own config under it.
pub fn launch(preset: &str, bare: bool, options: Options) -> Result<Engine> {
    let options = Options {
        config: preset.to_owned(),
        bare,
        paused: true,
        ..options
    };
    Engine::launch(options, quit_on_signal)
}
