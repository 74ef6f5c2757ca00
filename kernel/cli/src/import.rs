//! `keel import FORMAT SOURCE DEST`: the command `import.FORMAT` of the module FORMAT.

use keel_abi::{Error, Result, Value, yaml};
use keel_kernel::Options;

use crate::arguments::Import;
use crate::{console, tools};

pub fn run(arguments: Import, options: Options) -> Result<()> {
    let format = arguments.format.to_lowercase();
    // No preset can name every format's module.
    let folder = tempfile::tempdir()?;
    let config = folder.path().join("import.yaml");
    let modules = Value::map([(&*format, Value::Map(Vec::new()))]);
    std::fs::write(&config, yaml::write(&Value::map([("modules", modules)])))?;
    let project = Some(".".into());
    let options = Options { project, ..options };
    let engine = tools::launch(&config.to_string_lossy(), true, options).map_err(|error| {
        let place = format!("{}:1: ", config.display());
        let error = error.to_string().replace(&place, "");
        Error::new(format_args!(
            "importing `{format}` takes a module of that name, such as `hrealengine`: {error}"
        ))
    })?;
    let params = [("source", arguments.source), ("dest", arguments.dest)];
    let params = Value::map(params.map(|(name, path)| (name, Value::from(path))));
    let outcome = engine.call(&format!("import.{format}"), &params)?;
    let warnings = outcome.get("warnings").map_or(&[][..], Value::items);
    for warning in warnings.iter().filter_map(Value::as_str) {
        console::print(&format!("warning: {warning}"))?;
    }
    let summary = outcome.get("summary").and_then(Value::as_str);
    summary.map_or(Ok(()), console::print)
}
