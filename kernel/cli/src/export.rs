//! `keel export`, which is the command `project.export`, and `keel licenses`.

use std::path::{Path, PathBuf, absolute};

use clap::Args;
use keel_abi::{Data, Result, Value};
use keel_kernel::Options;

use crate::tools::counted;
use crate::{console, tools};

/// How many of the files that were left out are named.
const MAX_NAMED: usize = 30;

#[derive(Args)]
pub struct Export {
    /// A config file, a project's folder, or a preset: `server` exports a dedicated server
    #[arg(default_value = ".")]
    config: String,
    /// The project's folder [default: the config's folder, or for a preset the current one]
    #[arg(long, value_name = "DIR")]
    project: Option<PathBuf>,
    /// The folder or file to write [default: under export/ in the project]
    #[arg(long, short, value_name = "PATH")]
    output: Option<PathBuf>,
    /// The system to export for [default: this one]
    #[arg(long, value_name = "SYSTEM", value_parser = ["linux", "windows"], ignore_case = true)]
    target: Option<String>,
    /// The folder of the engine that was built for that system
    #[arg(long, value_name = "DIR", requires = "target")]
    engine: Option<PathBuf>,
    /// Write one executable that holds everything; not for a game with C#
    #[arg(long)]
    one_file: bool,
}

#[derive(Data, Clone, Default)]
struct Report {
    path: String,
    executable: String,
    bytes: u64,
    modules: Vec<String>,
    files: Vec<String>,
    unused_modules: Vec<String>,
    unused_files: Vec<String>,
    warnings: Vec<String>,
}

pub fn run(arguments: Export, options: Options) -> Result<()> {
    let named = arguments.project.map(tools::folder_of);
    let config = Path::new(&arguments.config);
    // A bare word that names nothing here is a preset, and so is one that names both.
    let is_path = config.exists() && !keel_kernel::is_preset(&arguments.config);
    let mut params = Value::map([("one_file", arguments.one_file.into())]);
    params.set("config", &*arguments.config);
    params.set("target", arguments.target.to_value());
    let paths = [
        ("config", is_path.then_some(config)),
        ("project", named.as_deref()),
        ("output", arguments.output.as_deref()),
        ("engine", arguments.engine.as_deref()),
    ];
    for (key, path) in paths {
        if let Some(path) = path {
            params.set(key, absolute(path)?.display().to_string());
        }
    }
    let project = named.or_else(|| is_path.then(|| tools::folder_of(config.to_owned())));
    let engine = tools::launch("export", true, Options { project, ..options })?;
    let report = Report::from_value(&engine.call("project.export", &params)?)?;
    lines(&report).iter().try_for_each(|it| console::print(it))
}

fn lines(report: &Report) -> Vec<String> {
    let mut lines = Vec::new();
    if !report.unused_modules.is_empty() {
        let modules = report.unused_modules.join(", ");
        lines.push(format!(
            "Unused modules, left out (to keep one, name it in keel.yaml): {modules}"
        ));
    }
    if !report.unused_files.is_empty() {
        lines.push(
            "Unused files, left out (to keep one, list it under `include` in export.yaml):"
                .to_owned(),
        );
        lines.extend((report.unused_files.iter().take(MAX_NAMED)).map(|file| format!("  {file}")));
        let more = report.unused_files.len().checked_sub(MAX_NAMED + 1);
        lines.extend(more.map(|more| format!("  and {} more", more + 1)));
    }
    lines.extend(report.warnings.iter().map(|it| format!("warning: {it}")));
    lines.push(format!(
        "Wrote {}: {} and {}, {:.1} MB",
        report.path,
        counted(report.modules.len() as u64, "module"),
        counted(report.files.len() as u64, "file"),
        report.bytes as f64 / 1e6
    ));
    lines.extend(
        (report.executable != report.path)
            .then(|| format!("A player starts {}", report.executable)),
    );
    lines
}

pub fn licenses() -> Result<()> {
    console::print(include_str!("../../../NOTICES.txt").trim_end())
}
