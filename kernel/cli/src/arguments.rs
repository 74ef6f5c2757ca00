//! What can be typed after `keel`.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

const AFTER_HELP: &str = "\
To begin:
  keel new mygame
  keel run editor --project mygame

Environment:
  KEEL_LOG     The log's level: error, warn, info, debug or trace
  NO_COLOR     Turns the log's colours off
  DOTNET_ROOT  Where .NET is, for a project in C#, if `dotnet` is not on the PATH";

/// A game engine that you never restart.
#[derive(Parser)]
#[command(name = "keel", version, after_help = AFTER_HELP)]
pub struct Arguments {
    #[command(subcommand)]
    pub action: Action,
}

#[derive(Subcommand)]
pub enum Action {
    /// Run a game
    Run(Run),
    /// Send a command to a running game, and print its result
    Call(Call),
    /// Make a project that runs at once, or with --module a module
    New(New),
    /// Write this Keel's SDK into a crate from `keel new`, as a fresh clone needs
    Sdk(Sdk),
    /// Load every scene and asset of a project, and report what is broken
    Check(Check),
    /// Write the game as a folder or a file that a player can run
    Export(crate::export::Export),
    /// Convert another engine's project into a Keel project
    Import(Import),
    /// Pack, install, list, remove or inspect add-ons
    #[command(subcommand)]
    Module(crate::addons::Module),
    /// Play a replay file, or verify that it still plays as it did
    Replay(Replay),
    /// Print the licences of Keel, its fonts and the crates inside it
    Licenses,
    /// Print a script that completes keel's actions and flags in a shell
    Completions(crate::completions::Completions),
}

#[derive(Args)]
pub struct Run {
    /// A config file, a project's folder, or a preset: game, editor, headless, server or simulation
    #[arg(default_value = ".")]
    pub config: String,
    /// The project's folder [default: the config's folder, or for a preset the current one]
    #[arg(long, value_name = "DIR")]
    pub project: Option<PathBuf>,
    /// The scene to open, relative to the project
    #[arg(long, value_name = "FILE")]
    pub scene: Option<String>,
    /// Run this many fixed steps as fast as possible, then exit
    #[arg(long, value_name = "N")]
    pub frames: Option<u64>,
    /// The seed of all randomness in the simulation
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Start with the steps held; `kernel.step` and `kernel.pause` move on
    #[arg(long)]
    pub paused: bool,
    /// Serve JSON-RPC 2.0 on standard input and output, until the input ends
    #[arg(long)]
    pub rpc: bool,
    /// Return to the last second of play before a crash, paused
    #[arg(long)]
    pub resume: bool,
}

#[derive(Args)]
pub struct Call {
    /// The command's name; `kernel.commands` lists them
    pub method: String,
    /// Its parameters
    #[arg(value_name = "KEY=VALUE")]
    pub arguments: Vec<String>,
    /// Which game to reach when several run: its process id, or its project's folder
    #[arg(long, value_name = "PID|DIR")]
    pub instance: Option<String>,
}

#[derive(Args)]
pub struct New {
    /// The folder to make
    pub name: String,
    /// Start from a 2D scene
    #[arg(long = "2d", conflicts_with = "solid")]
    pub flat: bool,
    /// Start from a 3D scene [default]
    #[arg(long = "3d")]
    pub solid: bool,
    /// Add a script in Rust
    #[arg(long, conflicts_with = "csharp")]
    pub rust: bool,
    /// Add a script in C#
    #[arg(long)]
    pub csharp: bool,
    /// Make a module named as the folder, with a project to try it in
    #[arg(long, conflicts_with_all = ["flat", "solid", "csharp"])]
    pub module: bool,
    /// Write the module in C
    #[arg(long, requires = "module", conflicts_with_all = ["flat", "solid", "rust", "csharp"])]
    pub c: bool,
}

#[derive(Args)]
pub struct Sdk {
    /// The folder with the Cargo.toml
    #[arg(value_name = "DIR", default_value = ".")]
    pub folder: String,
}

#[derive(Args)]
pub struct Check {
    /// The project's folder [default: the current one]
    #[arg(value_name = "DIR")]
    pub folder: Option<PathBuf>,
    /// The same, as `keel run` spells it
    #[arg(long, value_name = "DIR", conflicts_with = "folder")]
    pub project: Option<PathBuf>,
    /// Run the scene twice instead, and name any module that does not repeat itself
    #[arg(long)]
    pub determinism: bool,
    /// The scene to run twice [default: the project's start scene]
    #[arg(long, value_name = "FILE", requires = "determinism")]
    pub scene: Option<String>,
    /// How many steps to run twice [default: 300]
    #[arg(long, value_name = "N", requires = "determinism")]
    pub frames: Option<u64>,
}

#[derive(Args)]
pub struct Import {
    /// The module that reads it: hrealengine, or an add-on
    pub format: String,
    /// The project or file to import, which is only read
    pub source: String,
    /// The folder to make
    pub dest: String,
}

#[derive(Args)]
pub struct Replay {
    /// A file that `timeline.save` wrote
    pub file: PathBuf,
    /// Run it without a window as fast as possible, and fail at the first step that differs
    #[arg(long)]
    pub verify: bool,
    /// The project's folder [default: the nearest with a keel.yaml, from here or else from the file]
    #[arg(long, value_name = "DIR")]
    pub project: Option<PathBuf>,
    /// A config file or a preset [default: game, or headless with --verify]
    #[arg(long)]
    pub config: Option<String>,
}
