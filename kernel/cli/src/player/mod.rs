//! The start of an exported game: this same executable, with an archive after it.

mod bundle;
mod home;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Parser;
use keel_abi::{Error, Result, Value, yaml};
use keel_kernel::Options;

pub use bundle::Bundle;
use home::Home;

use crate::console;

/// The names in an export's folder.
const CONFIG: &str = "keel.yaml";
const DATA: &str = "data";
const LICENSES: &str = "LICENSES.txt";

/// A game made with Keel. Start it with no arguments to play.
#[derive(Parser)]
struct Arguments {
    /// Run without a window, sound or gamepads
    #[arg(long)]
    headless: bool,
    /// Run this many fixed steps as fast as possible, then exit
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// The seed of all randomness in the simulation
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start with the steps held
    #[arg(long)]
    paused: bool,
    /// Serve JSON-RPC 2.0 on standard input and output, until the input ends
    #[arg(long)]
    rpc: bool,
    /// Print the licences of what the game is made with
    #[arg(long)]
    licenses: bool,
}

pub fn run(executable: &Path, words: Vec<OsString>, options: Options) -> Result<()> {
    let arguments = Arguments::parse_from(words);
    let mut bundle = Bundle::open(executable).map_err(|error| {
        let error = error.at("the game is damaged; get it again");
        error.at(executable.display())
    })?;
    if arguments.licenses {
        let mut text = Vec::new();
        bundle.copy(LICENSES, &mut text)?;
        return console::print(String::from_utf8_lossy(&text).trim_end());
    }
    let played = play(&mut bundle, arguments, options);
    // A game that is started from a desktop has nowhere to print.
    played.inspect_err(|error| home::note_failure(&bundle.contents.name, error))
}

fn play(bundle: &mut Bundle, arguments: Arguments, options: Options) -> Result<()> {
    let beside = bundle.folder.clone();
    if let Some(folder) = &beside
        && !(folder.join(CONFIG).is_file() && folder.join(DATA).is_dir())
    {
        let cause =
            "the game's files are not beside its executable; unpack or copy its whole folder";
        return Err(Error::new(cause).at(folder.display()));
    }
    let in_place = beside.as_deref().filter(|folder| is_writable(folder));
    let home = in_place.is_none().then(|| Home::fill(bundle)).transpose()?;
    let in_home = home.as_ref().map(|home| &*home.folder);
    let root = beside.as_deref().or(in_home).unwrap_or(Path::new(""));
    let scratch = arguments.headless.then(tempfile::tempdir).transpose()?;
    let config = match &scratch {
        Some(scratch) => without_devices(&root.join(CONFIG), scratch.path())?,
        None => root.join(CONFIG),
    };
    let options = Options {
        config: config.display().to_string(),
        project: Some(in_home.unwrap_or(root).join(DATA)),
        seed: arguments.seed,
        paused: arguments.paused,
        frames: arguments.frames,
        console: arguments.rpc.then(console::take_output).transpose()?,
        ..options
    };
    let mut way_in = None;
    let engine = keel_kernel::Engine::launch(options, |outside| {
        way_in = arguments.rpc.then(|| outside.clone());
        crate::quit_on_signal(outside);
    })?;
    way_in.into_iter().for_each(console::forward_input);
    engine.run()
}

/// A read-only mark counts though it would not stop the superuser. Windows marks folders so for other reasons.
fn is_writable(root: &Path) -> bool {
    let is_marked = |folder: &Path| {
        folder
            .metadata()
            .is_ok_and(|it| it.permissions().readonly())
    };
    let data = root.join(DATA);
    !(cfg!(unix) && (is_marked(root) || is_marked(&data))) && tempfile::tempfile_in(data).is_ok()
}

/// Writes a config that is laid over the game's.
fn without_devices(config: &Path, scratch: &Path) -> Result<PathBuf> {
    let named = yaml::Document::read(config)?
        .parse()?
        .remove("modules")
        .unwrap_or_default();
    let devices = ["window", "gamepad"]
        .into_iter()
        .filter(|name| named.get(name).is_some());
    let modules = Value::map(devices.map(|name| (name, Value::map([("enabled", false.into())]))));
    let extends = config.display().to_string().into();
    let file = scratch.join("headless.yaml");
    std::fs::write(
        &file,
        yaml::write(&Value::map([("extends", extends), ("modules", modules)])),
    )?;
    Ok(file)
}
