//! Launching, the frame loop, and shutting down.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io::Write;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};
use keel_abi::boundary::Header;
use keel_abi::manifest::Phase;
use keel_abi::{Error, Result, Value};

use crate::clock::Clock;
use crate::config::Source;
use crate::kernel::{Console, Kernel, Post};
use crate::lineup::Lineup;
use crate::pulse::Pulse;
use crate::swap::{Order, Reloads, Workshop};
use crate::watchdog;
use crate::watcher::Watcher;
use crate::workers::Workers;

/// A long `kernel.step` gives way to a frame this often, so that the window and Ctrl+C still work.
const STEPPING_SLICE: Duration = Duration::from_millis(100);

/// How to launch. What is given here wins over the config.
#[derive(Default)]
pub struct Options {
    /// A config file, a project's folder, or a preset's name.
    pub config: String,
    /// Whether a preset runs alone, without the project's `keel.yaml` under it.
    pub bare: bool,
    /// The project's folder.
    pub project: Option<PathBuf>,
    /// The scene to open.
    pub scene: Option<String>,
    /// The seed of the simulation.
    pub seed: Option<u64>,
    /// Whether to start with the steps held.
    pub paused: bool,
    /// The step at which to end, reached as fast as possible.
    pub frames: Option<u64>,
    /// Whether to watch files for changes.
    pub watch: bool,
    /// Where modules' lines of output go. With it, feed [`Outside::line`].
    pub console: Option<Box<dyn Write>>,
    /// Modules that are linked into this executable. A config can still replace each.
    pub linked: Vec<&'static Header>,
}

/// A running game. Dropping it stops the modules, the last started first.
pub struct Engine {
    kernel: Rc<Kernel>,
    posts: Receiver<Post>,
}

/// Reaches an [`Engine`] from any thread.
#[derive(Clone)]
pub struct Outside(Sender<Post>);

impl Outside {
    /// Ends the run after the current frame.
    pub fn quit(&self) {
        _ = self.0.send(Post::Quit);
    }

    /// Hands over a line of standard input, or `None` at its end.
    pub fn line(&self, line: Option<String>) {
        _ = self.0.send(Post::Line(line));
    }
}

impl Engine {
    /// Loads and starts the modules of a config. `connect` runs first, to hook up signals and input.
    pub fn launch(options: Options, connect: impl FnOnce(Outside)) -> Result<Self> {
        let (sender, posts) = crossbeam_channel::unbounded();
        connect(Outside(sender.clone()));
        let (kernel, lineup) = assemble(options, sender)?;
        let engine = Self { kernel, posts };
        let kernel = &engine.kernel;
        kernel.install(Rc::new(lineup));
        kernel.watch_sources(&kernel.config());
        let started = kernel.start_idle(|_, _, started| started);
        let settled = || kernel.simulate(|| kernel.try_phase(Phase::ModulesChanged));
        let ready = started
            .and_then(|()| settled())
            .and_then(|()| kernel.try_phase(Phase::Ready))
            .and_then(|()| kernel.no_panics());
        ready.map_err(|error| kernel.blame(error))?;
        kernel.clock.borrow_mut().restart_frame();
        Ok(engine)
    }

    /// Runs frames until the game quits or reaches its last step.
    pub fn run(&self) -> Result<()> {
        loop {
            self.frame()?;
            self.check_console()?;
            let clock = self.kernel.clock.borrow();
            let over = clock.last_step.is_some_and(|last| clock.step >= last) && !self.busy();
            drop(clock);
            if over || self.kernel.quitting.get() {
                return Ok(());
            }
            self.wait();
        }
    }

    /// Runs a command, and frames until it has finished.
    pub fn call(&self, command: &str, params: &Value) -> Result<Value> {
        let outcome = self.kernel.run_command(command, params)?;
        let Some(ticket) = outcome.ticket else {
            return Ok(outcome.value);
        };
        while !self.kernel.quitting.get() {
            self.frame()?;
            let finished = self.kernel.commands.borrow_mut().poll(ticket)?;
            match finished {
                Some(value) => return Ok(value),
                None => self.wait(),
            }
        }
        Err(Error::new("interrupted"))
    }

    /// Whether the run has been asked to end.
    pub fn quitting(&self) -> bool {
        self.kernel.quitting.get()
    }

    /// A run that is driven from standard input must not go on for ever with nobody to read it.
    fn check_console(&self) -> Result<()> {
        let console = self.kernel.console.borrow();
        let Some(Console { reader, ended, .. }) = &*console else {
            return Ok(());
        };
        let cause = "`--rpc` needs a module that reads standard input; add `remote` to the config";
        let reader = reader.as_ref().ok_or_else(|| Error::invalid(cause))?;
        if *ended && !reader.running() {
            self.kernel.quitting.set(true);
        }
        Ok(())
    }

    fn frame(&self) -> Result<()> {
        let kernel = &self.kernel;
        // Only those here already: a busy thread must not keep the frame from starting.
        (self.posts.try_iter().take(self.posts.len())).for_each(|post| self.receive(post));
        self.boundary()?;
        kernel.commands.borrow_mut().news = false;
        let due = kernel.clock.borrow_mut().begin_frame(&kernel.config());
        kernel.present(Phase::Input);
        self.boundary()?;
        kernel.tend_reloads();
        for _ in 0..due {
            if !kernel.clock.borrow().paused && kernel.commands.borrow().hurry.is_none() {
                self.step(false)?;
            }
        }
        self.serve_stepping()?;
        kernel.present(Phase::Frame);
        kernel.present(Phase::Render);
        self.boundary()
    }

    fn step(&self, muted: bool) -> Result<()> {
        let kernel = &self.kernel;
        kernel.muted.set(muted);
        kernel.step();
        kernel.muted.set(false);
        kernel.concluding.set(true);
        kernel.recover()?;
        kernel.count_step();
        kernel.journal.borrow_mut().follows_step = true;
        self.boundary()?;
        kernel.concluding.set(false);
        // A restore among the step's effects has left nothing to conclude.
        if std::mem::take(&mut kernel.journal.borrow_mut().follows_step) {
            kernel.conclude_step();
        }
        self.boundary()
    }

    /// Does what had to wait until no module was on the stack.
    fn boundary(&self) -> Result<()> {
        loop {
            self.kernel.recover()?;
            let Some(work) = self.kernel.commands.borrow_mut().deferred.pop_front() else {
                return Ok(());
            };
            work(&self.kernel);
        }
    }

    fn serve_stepping(&self) -> Result<()> {
        let (kernel, began) = (&self.kernel, Instant::now());
        while began.elapsed() < STEPPING_SLICE && !kernel.quitting.get() {
            let mut commands = kernel.commands.borrow_mut();
            if let Some((until, muted)) = commands.hurry.take() {
                if kernel.clock.borrow().step < until {
                    commands.hurry = Some((until, muted));
                    drop(commands);
                    self.step(muted)?;
                }
                kernel.clock.borrow_mut().restart_frame();
                continue;
            }
            match commands.stepping.pop_front() {
                None => break,
                Some((ticket, 0)) => {
                    let frame = kernel.clock.borrow().step;
                    commands.finish(ticket, Ok(Value::map([("frame", frame.into())])));
                    kernel.clock.borrow_mut().restart_frame();
                }
                Some((ticket, left)) => {
                    commands.stepping.push_front((ticket, left - 1));
                    drop(commands);
                    self.step(false)?;
                }
            }
        }
        Ok(())
    }

    fn receive(&self, post: Post) {
        let kernel = &self.kernel;
        match post {
            Post::Message(parcel) => {
                if let Err(error) = kernel.send_parcel(parcel) {
                    tracing::error!("{error}");
                }
            }
            Post::Line(line) => {
                if let Some(console) = &mut *kernel.console.borrow_mut() {
                    console.ended |= line.is_none();
                    console.lines.extend(line);
                }
            }
            Post::File(path) => kernel.watcher.borrow_mut().touch(path),
            Post::Prepared(prepared) => kernel.defer(|kernel| kernel.complete_reload(*prepared)),
            Post::Quit => kernel.quitting.set(true),
        }
    }

    /// Whether a command is under way that the next frame will move on.
    fn busy(&self) -> bool {
        let commands = self.kernel.commands.borrow();
        let stepping = commands.hurry.is_some() || !commands.stepping.is_empty();
        commands.news || stepping || self.kernel.reloads.borrow().has_work()
    }

    /// Sleeps until the next frame is due, or something comes that a frame should see.
    fn wait(&self) {
        let clock = self.kernel.clock.borrow();
        let (hurried, deadline) = (clock.hurried(), clock.next_frame(&self.kernel.config()));
        drop(clock);
        while !hurried && !self.busy() && Instant::now() < deadline {
            let Ok(post) = self.posts.recv_deadline(deadline) else {
                return;
            };
            let urgent = !matches!(post, Post::File(_));
            self.receive(post);
            if urgent {
                return;
            }
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.kernel.stop_where(|_| true);
        self.kernel.reloads.borrow().workshop.copies.remove();
        self.kernel.pulse.end();
    }
}

fn assemble(options: Options, posts: Sender<Post>) -> Result<(Rc<Kernel>, Lineup)> {
    let source = Source {
        config: options.config,
        project: options.project,
        scene: options.scene,
        seed: options.seed,
        bare: options.bare,
    };
    let workshop = Workshop::new(source, &options.linked)?;
    let prepared = workshop.prepare(&Order::config(), None, &[], Default::default());
    let lineup = Lineup::plan(prepared.members?)?;
    let config = prepared.config.expect("members come from a config");
    let cores = std::thread::available_parallelism().map_or(2, usize::from);
    let workers = Workers::start("keel-worker", cores.clamp(2, 16))?;
    let reloads = Reloads::new(workshop, prepared.tried);
    let console = options.console.map(|output| Console {
        lines: VecDeque::new(),
        ended: false,
        reader: None,
        output,
    });
    let pulse = Pulse::default();
    watchdog::start(&pulse.vitals)?;
    let kernel = Rc::new_cyclic(|this| Kernel {
        this: this.clone(),
        workers,
        cast: RefCell::default(),
        clock: RefCell::new(Clock::new(&config, options.paused, options.frames)),
        seed: Cell::new(config.seed),
        config: RefCell::new(config),
        simulating: Cell::new(false),
        muted: Cell::new(false),
        concluding: Cell::new(false),
        auditing: Cell::new(false),
        pulse,
        quitting: Cell::new(false),
        bus: RefCell::default(),
        journal: RefCell::default(),
        commands: RefCell::default(),
        shelf: RefCell::default(),
        console: RefCell::new(console),
        watcher: RefCell::new(Watcher::new(posts.clone(), options.watch)),
        reloads: RefCell::new(reloads),
        probations: RefCell::default(),
        panics: RefCell::default(),
        last_lineage: Cell::new(0),
        posts,
    });
    Ok((kernel, lineup))
}
