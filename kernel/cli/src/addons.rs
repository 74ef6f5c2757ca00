//! `keel module ...`: the commands `addon.*` of the module `addons`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use keel_abi::{Data, Result, Value};
use keel_kernel::Options;

use crate::{console, tools};

#[derive(Subcommand)]
pub enum Module {
    /// Build a module, and pack it with its assets and licence as one archive
    Pack(Pack),
    /// Install or upgrade an add-on in the project, running none of its code
    Install {
        /// The archive that `keel module pack` wrote
        file: String,
        #[command(flatten)]
        project: Project,
    },
    /// List the project's add-ons
    List(Project),
    /// Remove an add-on's files, but for those that you have edited
    Remove {
        /// The installed add-on
        name: String,
        #[command(flatten)]
        project: Project,
    },
    /// Check an add-on and print its manifest, running none of its code
    Inspect {
        /// An archive, or the name of an installed add-on
        #[arg(value_name = "FILE|NAME")]
        addon: String,
        #[command(flatten)]
        project: Project,
    },
}

#[derive(Args)]
pub struct Project {
    /// The project's folder [default: the current one]
    #[arg(long, value_name = "DIR")]
    project: Option<PathBuf>,
}

#[derive(Args)]
pub struct Pack {
    /// The module's folder, with its Cargo.toml, licence and assets [default: the current one]
    #[arg(value_name = "DIR")]
    folder: Option<String>,
    /// A built library, one a platform; with one for this machine, the crate is not built for it
    #[arg(long, value_name = "FILE")]
    library: Vec<String>,
    /// A Rust target to build the crate for as well, such as x86_64-pc-windows-gnu
    #[arg(long, value_name = "TRIPLE")]
    target: Vec<String>,
    /// The add-on's version [default: Cargo.toml's]
    #[arg(long)]
    version: Option<String>,
    /// Its licence, as an SPDX expression [default: Cargo.toml's]
    #[arg(long, value_name = "SPDX")]
    license: Option<String>,
    /// What it is for, in one line [default: Cargo.toml's]
    #[arg(long, value_name = "TEXT")]
    description: Option<String>,
    /// The archive, or a folder for it [default: NAME-VERSION.keeladdon]
    #[arg(long, short, value_name = "FILE|DIR")]
    out: Option<String>,
}

pub fn run(action: Module, options: Options) -> Result<()> {
    let one = |key: &str, value: String| Value::map([(key, value.into())]);
    let (command, params, Project { project }) = match action {
        Module::Pack(pack) => ("addon.pack", pack.params(), Project { project: None }),
        Module::Install { file, project } => {
            ("addon.install", one("path", project.locate(file)?), project)
        }
        Module::List(project) => ("addon.list", Value::Null, project),
        Module::Remove { name, project } => ("addon.remove", one("name", name), project),
        Module::Inspect { addon, project } if std::path::Path::new(&addon).is_file() => (
            "addon.inspect",
            one("addon", project.locate(addon)?),
            project,
        ),
        Module::Inspect { addon, project } => ("addon.inspect", one("addon", addon), project),
    };
    let project = project.map(tools::folder_of);
    let engine = tools::launch("module", true, Options { project, ..options })?;
    let outcome = engine.call(command, &params)?;
    let summary = outcome.get("summary").and_then(Value::as_str);
    summary.map_or(Ok(()), console::print)?;
    let warnings = outcome.get("warnings").map_or(&[][..], Value::items);
    for warning in warnings.iter().filter_map(Value::as_str) {
        eprintln!("warning: {warning}");
    }
    Ok(())
}

impl Project {
    /// A file as it was typed in the current folder, for a command that starts at the project's.
    fn locate(&self, file: String) -> Result<String> {
        Ok(match self.project {
            Some(_) => std::path::absolute(file)?.display().to_string(),
            None => file,
        })
    }
}

impl Pack {
    fn params(self) -> Value {
        Value::map([
            ("path", self.folder.unwrap_or_default().into()),
            ("libraries", self.library.to_value()),
            ("targets", self.target.to_value()),
            ("version", self.version.to_value()),
            ("license", self.license.to_value()),
            ("description", self.description.to_value()),
            ("out", self.out.unwrap_or_default().into()),
        ])
    }
}
