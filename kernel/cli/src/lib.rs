//! The command line. It launches the kernel, and leaves all other work to modules' commands.

// The derives name their items through `keel`, and the ABI crate has the same ones.
extern crate keel_abi as keel;

mod addons;
mod arguments;
mod completions;
mod console;
mod export;
mod import;
mod log;
mod player;
mod scripts;
mod timeline;
mod tools;

use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::Parser;
use keel_abi::Result;
use keel_abi::boundary::Header;
use keel_kernel::{Engine, Options, Outside, PROBE_ARGUMENT};
use tracing::level_filters::LevelFilter;

use arguments::{Action, Arguments, Run};

/// Runs `keel`, with these modules linked in: each is a module crate's `KEEL_MODULE`.
pub fn main(linked: &[&'static Header]) -> ExitCode {
    let words: Vec<_> = std::env::args_os().collect();
    if let [_, flag, library] = &words[..]
        && flag == PROBE_ARGUMENT
    {
        keel_kernel::probe(Path::new(library));
        return ExitCode::SUCCESS;
    }
    let options = Options {
        linked: linked.to_vec(),
        ..Options::default()
    };
    if let Some(executable) = player::Bundle::own() {
        log::start(LevelFilter::INFO);
        return conclude(player::run(&executable, words, options));
    }
    let arguments = Arguments::parse_from(words);
    // A tool prints its own report, which the modules' warnings would only repeat.
    log::start(match arguments.action {
        Action::Run(_) => LevelFilter::INFO,
        Action::Replay(_) => LevelFilter::WARN,
        _ => LevelFilter::ERROR,
    });
    conclude(act(arguments.action, options))
}

fn conclude(outcome: Result<()>) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            tracing::error!(module = "keel", "{error}");
            ExitCode::FAILURE
        }
    }
}

fn act(action: Action, options: Options) -> Result<()> {
    match action {
        Action::Run(arguments) => run(arguments, options),
        Action::Call(arguments) => tools::call(arguments, options),
        Action::New(arguments) => tools::new(arguments, options),
        Action::Sdk(arguments) => tools::sdk(arguments, options),
        Action::Check(arguments) if arguments.determinism => timeline::check(arguments, options),
        Action::Check(arguments) => tools::check(arguments, options),
        Action::Export(arguments) => export::run(arguments, options),
        Action::Licenses => export::licenses(),
        Action::Import(arguments) => import::run(arguments, options),
        Action::Module(action) => addons::run(action, options),
        Action::Replay(arguments) => timeline::replay(arguments, options),
        Action::Completions(arguments) => completions::run(arguments),
    }
}

fn run(arguments: Run, options: Options) -> Result<()> {
    let rpc = arguments.rpc;
    let options = Options {
        config: arguments.config,
        project: arguments.project,
        scene: arguments.scene,
        seed: arguments.seed,
        paused: arguments.paused || arguments.resume,
        frames: arguments.frames,
        watch: true,
        console: rpc.then(console::take_output).transpose()?,
        ..options
    };
    // Someone who plays can mend a script and save it. Nobody waits on a run of so many steps.
    let unattended = options.frames.is_some();
    match scripts::build(&options) {
        Err(error) if !unattended => tracing::error!(module = "keel", "{error}"),
        built => built?,
    }
    let mut way_in = None;
    let engine = Engine::launch(options, |outside| {
        way_in = rpc.then(|| outside.clone());
        quit_on_signal(outside);
    })?;
    if unattended {
        scripts::require_compiled(&engine)?;
    }
    if arguments.resume {
        timeline::resume(&engine)?;
    }
    way_in.into_iter().for_each(console::forward_input);
    engine.run()
}

/// The first Ctrl+C shuts down in order. A second is for a module that never returns.
fn quit_on_signal(outside: Outside) {
    let asked = AtomicBool::new(false);
    let handled = ctrlc::set_handler(move || match asked.swap(true, Ordering::Relaxed) {
        false => outside.quit(),
        true => std::process::exit(130),
    });
    if let Err(error) = handled {
        tracing::warn!("Ctrl+C will not shut down in order: {error}");
    }
}
