//! `project.check`: every asset, and every file that is a scene or a prefab.

use std::path::Path;

use keel::Reply;
use keel::prelude::*;
use keel::script::Diagnostic;
use keel::yaml::Document;

use crate::Tools;
use crate::scene_check::SceneCheck;

#[derive(Data, Clone, Default)]
pub struct Report {
    /// How many scenes and prefabs were opened.
    scenes: u64,
    /// How many assets were loaded.
    assets: u64,
    /// One line each, with the file and, where it is known, the line.
    problems: Vec<String>,
}

pub fn project(_: &Tools, ctx: &Context, (): ()) -> Result<Report> {
    let assets = call(ctx, "asset.check", Value::Null)?;
    let mut report = Report {
        assets: u64::from_value(assets.get("checked").unwrap_or(&Value::Null))?,
        ..Report::default()
    };
    for key in ["errors", "warnings"] {
        report.problems.extend(texts(&assets, key));
    }
    report.problems.extend(tree_faults(ctx)?);
    let compile_errors = compile_errors(ctx)?;
    let compiles = compile_errors.is_empty();
    report.problems.extend(compile_errors);
    let start = ctx.launch()?.scene.map(|path| path.replace('\\', "/"));
    let start_scene = start.as_deref().map(|path| read(ctx, path)).transpose();
    let start_scene = start_scene.unwrap_or_else(|error| {
        report
            .problems
            .push(error.at("the start scene").to_string());
        None
    });
    let check = SceneCheck::new(ctx, start_scene)?;
    let modules = call(ctx, "module.list", Value::Null)?;
    for path in yaml_files(ctx)? {
        if is_of_idle_addon(&path, &modules) {
            continue;
        }
        // One that cannot be read has been reported among the assets.
        let Ok(document) = read(ctx, &path) else {
            continue;
        };
        match document.parse() {
            Ok(value) if is_scene(&value) || Some(&path) == start.as_ref() => {
                report.scenes += 1;
                report.problems.extend(check.problems(&document, &value)?);
            }
            Ok(_) => {}
            Err(error) => report.problems.push(error.to_string()),
        }
    }
    // Code that doesn't compile has no classes, which is no fault of the scenes.
    (report.problems).retain(|line| compiles || !line.contains(": unknown script class `"));
    // A prefab's faults show again in each scene that uses it, and a material's in each user.
    let mut seen = std::collections::BTreeSet::new();
    let cause = |line: &str| line.split(" (named by ").next().unwrap_or(line).to_owned();
    report.problems.retain(|line| seen.insert(cause(line)));
    Ok(report)
}

/// The answer to a command of a module that the project may lack.
fn optional(ctx: &Context, name: &str) -> Result<Value> {
    match call(ctx, name, Value::Null) {
        Err(error) if error.kind() == ErrorKind::Absent => Ok(Value::Null),
        answer => answer,
    }
}

fn tree_faults(ctx: &Context) -> Result<Vec<String>> {
    let checked = optional(ctx, "bt.check")?;
    let errors = checked.get("errors").map_or(&[][..], Value::items).iter();
    let messages = errors.filter_map(|error| error.get("message")?.as_str());
    Ok(messages.map(str::to_owned).collect())
}

fn compile_errors(ctx: &Context) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for mut found in optional(ctx, "script.errors")?.items().iter().cloned() {
        found.remove("language");
        let found = Diagnostic::from_value(&found)?;
        lines.extend(found.error.then(|| match found.file.is_empty() {
            true => found.message,
            false => format!("{}:{}: {}", found.file, found.line, found.message),
        }));
    }
    Ok(lines)
}

fn read(ctx: &Context, path: &str) -> Result<Document> {
    let name = path.to_owned();
    Document::read(&ctx.project().join(path)).map(|document| Document { name, ..document })
}

fn yaml_files(ctx: &Context) -> Result<Vec<String>> {
    let list = call(ctx, "asset.list", Value::Null)?;
    let text = |asset: &&Value| asset.get("kind").and_then(Value::as_str) == Some("text");
    let paths = list
        .items()
        .iter()
        .filter(text)
        .filter_map(|asset| asset.get("path")?.as_str());
    let yaml = |path: &&str| {
        [".yaml", ".yml"]
            .iter()
            .any(|end| path.to_lowercase().ends_with(end))
    };
    Ok(paths.filter(yaml).map(str::to_owned).collect())
}

/// An add-on's own prefabs have components that are unknown until a config names it.
fn is_of_idle_addon(path: &str, modules: &Value) -> bool {
    let Some((addon, _)) = (path.strip_prefix("addons/")).and_then(|rest| rest.split_once('/'))
    else {
        return false;
    };
    let folder = Path::new("addons").join(addon);
    let mut libraries = (modules.items().iter()).filter_map(|it| it.get("library")?.as_str());
    !libraries.any(|file| (Path::new(file).ancestors()).any(|it| it.ends_with(&folder)))
}

/// A near miss counts, so that a scene with that very key misspelt is not passed over.
fn is_scene(value: &Value) -> bool {
    keel::nearest("entities", value.entries().iter().map(|(key, _)| &**key)).is_some()
}

/// Runs a command that answers at once.
pub fn call(ctx: &Context, name: &str, params: Value) -> Result<Value> {
    match ctx.command(name, &params)? {
        Reply::Done(value) => Ok(value),
        Reply::Later(_) => Err(Error::new(format_args!("`{name}` did not answer at once"))),
    }
}

/// The lines in a list under a key.
pub fn texts(value: &Value, key: &str) -> Vec<String> {
    let items = value.get(key).map_or(&[][..], Value::items).iter();
    items.filter_map(Value::as_str).map(str::to_owned).collect()
}
