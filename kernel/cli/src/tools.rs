//! The actions that are one command each: launch a preset, run the command, print its result.

use keel_abi::{Data, Error, Result, Value};
use keel_kernel::{Engine, Options};

use crate::arguments::{Call, Check, New};
use crate::{console, quit_on_signal};

pub fn call(arguments: Call, options: Options) -> Result<()> {
    let mut params = Value::map([("method", arguments.method.into())]);
    params.set("arguments", arguments.arguments.to_value());
    if let Some(instance) = arguments.instance {
        params.set("instance", instance);
    }
    let result = launch("call", true, options)?.call("remote.call", &params)?;
    console::print(&serde_json::to_string_pretty(&result)?)
}

pub fn new(New { name, flat, .. }: New, options: Options) -> Result<()> {
    let mut params = Value::map([("path", name.as_str().into())]);
    params.set("dimensions", if flat { 2 } else { 3 });
    launch("new", true, options)?.call("project.new", &params)?;
    console::print(&format!(
        "Made {name}. In that folder, `keel run` starts it."
    ))
}

pub fn check(Check { folder, project }: Check, options: Options) -> Result<()> {
    // Naming a project's keel.yaml is naming the project.
    let project = folder.or(project).map(|path| match path.is_file() {
        true => path.with_file_name("."),
        false => path,
    });
    let engine = launch("check", false, Options { project, ..options })?;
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

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// With `bare`, the preset runs without the project's own config under it.
fn launch(preset: &str, bare: bool, options: Options) -> Result<Engine> {
    let options = Options {
        config: preset.to_owned(),
        bare,
        paused: true,
        ..options
    };
    Engine::launch(options, quit_on_signal)
}
