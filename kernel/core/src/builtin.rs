//! The kernel's own commands.

use std::rc::Rc;

use keel_abi::kernel::{FileChanged, Outcome};
use keel_abi::manifest::CommandKind::{self, Edit, Effect, Query};
use keel_abi::manifest::Phase;
use keel_abi::{Data, Error, Message, Result, Type, Value, unknown_name};

use crate::commands::{done, later};
use crate::config::Source;
use crate::kernel::Kernel;
use crate::loader::Image;
use crate::swap::Order;

pub struct Builtin {
    pub name: &'static str,
    pub kind: CommandKind,
    doc: &'static str,
    params: fn() -> Type,
    pub run: fn(&Kernel, &Value) -> Result<Outcome>,
}

macro_rules! builtins {
    ($($name:literal, $kind:ident, $function:ident($params:ty), $doc:literal;)*) => {
        pub const ALL: &[Builtin] = &[$(Builtin {
            name: $name,
            kind: $kind,
            doc: $doc,
            params: <$params>::ty,
            run: |kernel, params| $function(kernel, <$params>::from_value_strict(params)?),
        }),*];
    };
}

builtins! {
    "kernel.commands", Query, commands(()), "Lists every command with its doc and parameters.";
    "kernel.status", Query, status(()), "The frame, the project, the seed, and whether the game is paused.";
    "kernel.timings", Query, timings(Timings), "The time that each module has spent in each phase.";
    "kernel.log", Query, log(Since), "The last 5,000 entries of the log.";
    "kernel.step", Effect, step(Step), "Runs fixed steps as fast as possible, paused or not.";
    "kernel.pause", Effect, pause(Pause), "Holds or resumes the steps. Frames and commands go on.";
    "kernel.settle", Edit, settle(()), "Settles, and delivers the waiting simulation messages now.";
    "kernel.quit", Effect, quit(()), "Stops the modules in order and ends the run.";
    "config.reload", Effect, reload_config(()), "Applies the config as it is on disk now.";
    "config.read", Query, read_config(Layers), "A config with its layers merged, and each module's library.";
    "module.list", Query, modules(()), "Lists the modules in start order.";
    "module.reload", Effect, reload(Named), "Swaps a module, even if its file is unchanged.";
    "module.describe", Effect, describe(Library), "Loads a library without starting it, and gives its manifest.";
    "bus.watch", Effect, watch(Watched), "Starts keeping a topic's messages for bus.take.";
    "bus.take", Effect, take(Watched), "The messages sent on a watched topic since the last take.";
    "bus.unwatch", Effect, unwatch(Watched), "Stops keeping a topic's messages.";
    "snapshot.take", Effect, take_snapshot(()), "Saves the simulation in memory, and keeps the journal from here.";
    "snapshot.restore", Effect, restore(Restore), "Goes back to a snapshot.";
    "snapshot.drop", Effect, drop_snapshot(Shelved), "Frees a snapshot.";
}

pub fn find(name: &str) -> Option<&'static Builtin> {
    ALL.iter().find(|command| command.name == name)
}

#[derive(Data, Clone)]
struct Step {
    /// How many steps to run.
    #[keel(default = 1)]
    frames: u64,
}

#[derive(Data, Clone)]
struct Pause {
    /// False resumes.
    #[keel(default = true)]
    paused: bool,
}

#[derive(Data, Clone, Default)]
struct Timings {
    /// Whether to start counting afresh.
    reset: bool,
}

#[derive(Data, Clone, Default)]
struct Since {
    /// Leaves out the entries up to this number.
    after: u64,
}

#[derive(Data, Clone, Default)]
struct Layers {
    /// A file or a preset. Unset, it is the project's keel.yaml.
    config: Option<String>,
    /// The project's folder, if it is not the one that the file names or that runs.
    project: Option<String>,
}

#[derive(Data, Clone, Default)]
struct Named {
    /// The module's name in the config.
    #[keel(required)]
    name: String,
}

#[derive(Data, Clone, Default)]
struct Library {
    /// The module's file.
    #[keel(required)]
    library: String,
}

#[derive(Data, Clone, Default)]
struct Watched {
    /// The topic's name.
    #[keel(required)]
    topic: String,
    /// Any name. Each reader gets every message.
    reader: String,
}

#[derive(Data, Clone, Default)]
struct Shelved {
    /// The number that snapshot.take gave.
    #[keel(required)]
    snapshot: u64,
}

#[derive(Data, Clone, Default)]
struct Restore {
    /// The number that snapshot.take gave.
    #[keel(required)]
    snapshot: u64,
    /// Whether the steps that follow get the inputs that they got before.
    replay: bool,
    /// A seed for all randomness from there on, in place of the snapshot's.
    seed: Option<u64>,
}

fn commands(kernel: &Kernel, (): ()) -> Result<Outcome> {
    let describe = |name: &str, module: &str, kind: CommandKind, doc: &str, params: &Type| {
        Value::map([
            ("name", name.into()),
            ("module", module.into()),
            ("kind", kind.to_value()),
            ("doc", doc.into()),
            ("params", params.describe()),
        ])
    };
    let own = (ALL.iter()).map(|c| describe(c.name, "kernel", c.kind, c.doc, &(c.params)()));
    let mut list: Vec<Value> = own.collect();
    for member in &kernel.cast().lineup.members {
        let theirs = member.manifest().commands.iter();
        list.extend(theirs.map(|c| {
            let mut described = describe(&c.name, &member.name, c.kind, &c.doc, &c.params);
            if c.internal {
                described.set("internal", true);
            }
            described
        }));
    }
    Ok(done(list.into()))
}

fn status(kernel: &Kernel, (): ()) -> Result<Outcome> {
    let clock = kernel.clock.borrow();
    Ok(done(Value::map([
        ("frame", clock.step.into()),
        ("paused", clock.paused.into()),
        ("seed", kernel.seed.get().into()),
        (
            "project",
            kernel.config().project.display().to_string().into(),
        ),
    ])))
}

fn timings(kernel: &Kernel, Timings { reset }: Timings) -> Result<Outcome> {
    let mut list = Vec::new();
    for seat in &kernel.cast().seats {
        let mut timings = seat.timings.borrow_mut();
        list.extend(timings.iter().map(|(phase, timing)| {
            Value::map([
                ("module", seat.name.as_str().into()),
                ("phase", phase.to_value()),
                ("calls", timing.calls.into()),
                ("total_ms", (timing.total.as_secs_f64() * 1e3).into()),
                ("longest_ms", (timing.longest.as_secs_f64() * 1e3).into()),
            ])
        }));
        if reset {
            timings.clear();
        }
    }
    Ok(done(list.into()))
}

fn log(_: &Kernel, Since { after }: Since) -> Result<Outcome> {
    Ok(done(crate::log::after(after).to_value()))
}

fn step(kernel: &Kernel, Step { frames }: Step) -> Result<Outcome> {
    let mut commands = kernel.commands.borrow_mut();
    let ticket = commands.open(None);
    commands.stepping.push_back((ticket, frames));
    Ok(later(ticket))
}

fn pause(kernel: &Kernel, Pause { paused }: Pause) -> Result<Outcome> {
    kernel.clock.borrow_mut().paused = paused;
    status(kernel, ())
}

fn settle(kernel: &Kernel, (): ()) -> Result<Outcome> {
    kernel.run_phase(Phase::Settle);
    kernel.simulation_boundary(Phase::Settle);
    Ok(Outcome::default())
}

fn quit(kernel: &Kernel, (): ()) -> Result<Outcome> {
    kernel.quitting.set(true);
    Ok(Outcome::default())
}

fn reload_config(kernel: &Kernel, (): ()) -> Result<Outcome> {
    Ok(later(kernel.request_reload(Order::config())))
}

fn read_config(kernel: &Kernel, Layers { config, project }: Layers) -> Result<Outcome> {
    let source = Source::within(&kernel.config(), config, project);
    kernel.reloads.borrow().workshop.flatten(&source).map(done)
}

fn modules(kernel: &Kernel, (): ()) -> Result<Outcome> {
    let cast = kernel.cast();
    let list = (cast.lineup.members.iter().zip(&cast.seats)).map(|(member, seat)| {
        let failure = seat.failure.borrow().clone();
        let state = match failure {
            Some(_) => "failed",
            None if seat.running() => "running",
            None => "waiting",
        };
        let library = member
            .library
            .as_ref()
            .map(|path| path.display().to_string());
        let error = failure.or_else(|| kernel.reloads.borrow().refusal(&member.name));
        Value::map([
            ("name", member.name.as_str().into()),
            ("state", state.into()),
            ("generation", member.generation.into()),
            ("library", library.to_value()),
            ("error", error.to_value()),
            ("settings", member.manifest().settings.describe()),
        ])
    });
    Ok(done(Value::List(list.collect())))
}

fn reload(kernel: &Kernel, Named { name }: Named) -> Result<Outcome> {
    let lineup = &kernel.cast().lineup;
    if lineup.member(&name).is_none() {
        let known = lineup.members.iter().map(|member| &*member.name);
        return Err(Error::invalid(unknown_name("module", &name, known)));
    }
    Ok(later(kernel.request_reload(Order::module(&name, true))))
}

fn describe(kernel: &Kernel, Library { library }: Library) -> Result<Outcome> {
    let file = kernel.config().project.join(&library);
    let copies = &kernel.reloads.borrow().workshop.copies;
    let bytes = std::fs::read(&file).map_err(Error::from);
    let image = bytes.and_then(|bytes| Image::load(&file, &bytes, 0, copies));
    Ok(done(image.map_err(|e| e.at(library))?.manifest.to_value()))
}

fn watch(kernel: &Kernel, Watched { topic, reader }: Watched) -> Result<Outcome> {
    let topics = &kernel.cast().lineup.topics;
    if !topics.contains_key(&topic) && topic != FileChanged::TOPIC {
        let known = topics.keys().map(String::as_str);
        return Err(Error::invalid(unknown_name("topic", &topic, known)));
    }
    kernel.bus.borrow_mut().tap(topic, reader);
    Ok(Outcome::default())
}

fn unwatch(kernel: &Kernel, Watched { topic, reader }: Watched) -> Result<Outcome> {
    kernel.bus.borrow_mut().untap(&topic, &reader);
    Ok(Outcome::default())
}

fn take(kernel: &Kernel, Watched { topic, reader }: Watched) -> Result<Outcome> {
    kernel
        .bus
        .borrow_mut()
        .take_tapped(&topic, &reader)
        .map(done)
}

fn take_snapshot(kernel: &Kernel, (): ()) -> Result<Outcome> {
    let snapshot = kernel.take_snapshot()?;
    let frame = ("frame", snapshot.at.step.into());
    let number = kernel.shelf.borrow_mut().put(snapshot)?;
    Ok(done(Value::map([("snapshot", number.into()), frame])))
}

fn restore(kernel: &Kernel, params: Restore) -> Result<Outcome> {
    let mut snapshot = kernel.shelf.borrow().get(params.snapshot)?;
    if let Some(seed) = params.seed {
        Rc::make_mut(&mut snapshot).seed = seed;
    }
    let mut inputs = Vec::new();
    if params.replay {
        let journal = kernel.journal.borrow();
        inputs = journal.since(snapshot.at);
        inputs.extend(
            journal
                .future
                .iter()
                .filter(|i| i.at >= snapshot.at)
                .cloned(),
        );
    }
    kernel.request_restore(snapshot, inputs, 0).map(later)
}

fn drop_snapshot(kernel: &Kernel, Shelved { snapshot }: Shelved) -> Result<Outcome> {
    kernel.shelf.borrow_mut().remove(snapshot)?;
    Ok(Outcome::default())
}
