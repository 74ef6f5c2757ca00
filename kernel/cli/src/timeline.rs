//! The actions that the timeline module serves.

use std::path::{Path, PathBuf};

use keel_abi::{Data, Error, ErrorKind, Result, Value};
use keel_kernel::{Engine, Options};

use crate::arguments::{Check, Replay};
use crate::{console, scripts, tools};

fn call(engine: &Engine, command: &str, params: &Value) -> Result<Value> {
    engine
        .call(command, params)
        .map_err(|error| match error.kind() {
            ErrorKind::Absent => {
                Error::new("this needs the module `timeline`; add it to the config")
            }
            _ => error,
        })
}

fn part<T: Data>(report: &Value, key: &str) -> Result<T> {
    T::from_value(report.get(key).unwrap_or(&Value::Null))
}

pub fn resume(engine: &Engine) -> Result<()> {
    let report = call(engine, "timeline.recover", &Value::Null)?;
    let module = part::<Option<String>>(&report, "module")?;
    let culprit = module.map(|module| format!("; the run ended while `{module}` was running"));
    let frame: u64 = part(&report, "frame")?;
    tracing::info!(
        module = "keel",
        "resumed at step {frame}, paused{}",
        culprit.unwrap_or_default()
    );
    Ok(())
}

pub fn replay(arguments: Replay, options: Options) -> Result<()> {
    let Replay {
        file,
        verify,
        project,
        config,
    } = arguments;
    let file = std::path::absolute(file)?;
    let project = project.or_else(|| config.is_none().then(|| project_around(&file))?);
    let config = config
        .as_deref()
        .unwrap_or(if verify { "headless" } else { "game" });
    let options = Options { project, ..options };
    scripts::build(&options)?;
    let engine = tools::launch(config, false, options)?;
    let params = [
        ("path", file.display().to_string().into()),
        ("verify", verify.into()),
    ];
    let report = match call(&engine, "timeline.play", &Value::map(params)) {
        Err(_) if engine.quitting() && !verify => return Ok(()),
        report => report?,
    };
    let (start, end): (u64, u64) = (part(&report, "start")?, part(&report, "end")?);
    let divergence = report
        .get("divergence")
        .and_then(|found| found.get("text")?.as_str());
    let fault = match (divergence, part::<Option<String>>(&report, "damage")?) {
        (Some(text), _) => format!("the replay diverges: {text}"),
        _ if !part::<bool>(&report, "compared")? => {
            format!("played steps {start} to {end}, but the file holds no hashes to compare with")
        }
        (_, Some(damage)) => format!(
            "steps {start} to {end} play as they were recorded, and then the file is damaged: {damage}"
        ),
        _ => {
            return console::print(&format!(
                "steps {start} to {end} play as they were recorded"
            ));
        }
    };
    if verify {
        return Err(Error::new(fault));
    }
    tracing::warn!(module = "keel", "{fault}");
    Ok(())
}

fn project_around(file: &Path) -> Option<PathBuf> {
    let here = std::env::current_dir().ok()?;
    let mut folders = here.ancestors().chain(file.ancestors());
    folders
        .find(|folder| folder.join("keel.yaml").is_file())
        .map(Path::to_owned)
}

pub fn check(arguments: Check, options: Options) -> Result<()> {
    let project = arguments.folder.or(arguments.project).map(tools::folder_of);
    let options = Options {
        project,
        scene: arguments.scene,
        ..options
    };
    scripts::build(&options)?;
    let engine = tools::launch("simulation", false, options)?;
    scripts::require_compiled(&engine)?;
    let params = Value::map(arguments.frames.map(|frames| ("frames", frames.into())));
    let verdict = call(&engine, "timeline.check", &params)?;
    let text: String = part(&verdict, "text")?;
    match part::<Option<String>>(&verdict, "module")? {
        None => console::print(&text),
        Some(_) => Err(Error::new(text)),
    }
}
