//! A project's code, which must be built before the kernel looks for its library.

use std::path::Path;

use keel_abi::{Error, ErrorKind, Result, Value};
use keel_kernel::{Engine, Options};

use crate::tools;

/// Without both there is nothing to build, and no launch is spent on asking.
const SIGNS: [&str; 2] = ["Cargo.toml", "keel.yaml"];

/// Runs the preset `build` on the project. After a failure an older build may still be there.
pub fn build(options: &Options) -> Result<()> {
    let config = Path::new(&options.config);
    let named = || match config.exists() {
        true => tools::folder_of(config.to_owned()),
        false => ".".into(),
    };
    let project = options.project.clone().unwrap_or_else(named);
    if !SIGNS.iter().all(|file| project.join(file).is_file()) {
        return Ok(());
    }
    let options = Options {
        config: "build".to_owned(),
        bare: true,
        paused: true,
        project: Some(project),
        linked: options.linked.clone(),
        ..Options::default()
    };
    let engine = Engine::launch(options, drop)?;
    engine.call("rust.build", &Value::Null).map(drop)
}

/// Fails if a language that compiles inside the game has reported an error, which is in the log.
pub fn require_compiled(engine: &Engine) -> Result<()> {
    let found = match engine.call("script.errors", &Value::Null) {
        Err(error) if error.kind() == ErrorKind::Absent => return Ok(()),
        found => found?,
    };
    let is_error = |each: &Value| each.get("error") == Some(&true.into());
    match found.items().iter().any(is_error) {
        true => Err(Error::new("the scripts do not compile, so no step was run")),
        false => Ok(()),
    }
}
