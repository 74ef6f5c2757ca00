//! From a saved file to running code: a build on a worker, and a switch between two steps.

use keel::prelude::*;
use keel::script::{Diagnostic, Scripting};
use keel::{FileChanged, Job, Ticket};

use crate::build::{Build, Compiled, Order, Outcome, failure};
use crate::hosts::Packed;
use crate::runtime::{Memory, Request};
use crate::{Csharp, sources};

/// The command by which `scripting` makes the instances again in new code.
pub const REFRESH: &str = "script.refresh";

const PINNED: &str = "an earlier build of the C# cannot be unloaded, so its memory stays in use. Something outside it \
    still holds it, such as a thread that it started or its handler on one of .NET's static events. The new code runs";

#[derive(Default)]
pub struct Builder {
    /// The edition that was last built, and what was found.
    known: Option<u64>,
    diagnostics: Vec<Diagnostic>,
    reported: bool,
    /// Whether a file has changed since the last build began, and who waits for the next.
    stale: bool,
    waiting: Vec<Ticket>,
    job: Option<(Job<Option<Outcome>>, Vec<Ticket>)>,
    /// Whether a build has been retired since the last sweep began.
    unswept: bool,
    sweep: Option<Job<Result<u32>>>,
}

#[derive(Data, Clone, Default)]
struct Status {
    /// How many builds have run since the module started.
    loads: u64,
    /// Whether it is building, or unloading an earlier build.
    busy: bool,
    /// Unset until .NET has been started.
    memory: Option<Memory>,
}

pub fn declare(module: &mut Declaration<Csharp>) {
    module.on(|csharp: &Csharp, _: &Context, file: FileChanged| {
        csharp.builder.borrow_mut().stale |= sources::is_affected_by(file.path.as_ref());
        Ok(())
    });
    module.system_at(Phase::Ready, i32::MIN, Csharp::report);
    module.system(Phase::Input, Csharp::advance);
    let doc = "Compiles the project's C#, and answers when that code runs, or with its errors.";
    let build = |csharp: &Csharp, _: &Context, (ticket, ()): (Ticket, ())| {
        csharp.builder.borrow_mut().waiting.push(ticket);
        Ok(())
    };
    module.command_later(Command::effect("csharp.build", doc), build);
    let doc = "How many C# builds have been loaded, and the memory that .NET uses.";
    module.command(
        Command::query("csharp.status", doc).internal(),
        Csharp::status,
    );
}

impl Csharp {
    /// The scene that is about to open needs its classes, so this build is waited for.
    pub fn build_first(&self, ctx: &Context) -> Result<()> {
        if let Some(outcome) = self.order(ctx).run() {
            self.take(ctx, outcome, false);
        }
        // A player cannot mend it, and the game is not the game without it.
        match self.settings.prebuilt {
            Some(_) => self.verdict(),
            None => Ok(()),
        }
    }

    /// Turns to the predecessor's build, if the sources gave none.
    pub fn has_code(&self, ctx: &Context) -> bool {
        let inherited = self.handed_over.take();
        if self.loads.get() == 0 && !inherited.compiled.image.is_empty() {
            self.load(ctx, inherited, false);
        }
        self.loads.get() > 0
    }

    fn order(&self, ctx: &Context) -> Order {
        Order {
            project: ctx.project().to_owned(),
            optimize: self.settings.optimize,
            prebuilt: self.settings.prebuilt.clone(),
            known: self.builder.borrow().known,
            running: self.code.borrow().versions.clone(),
        }
    }

    fn advance(&self, ctx: &Context) -> Result<()> {
        let finished = self.builder.borrow_mut().finished();
        if let Some((outcome, tickets)) = finished {
            let outcome = outcome.map(|new| new.map(|new| self.take(ctx, new, true)));
            let outcome = outcome.and(self.report(ctx)).and(self.verdict());
            for ticket in tickets {
                ctx.finish(ticket, outcome.clone())?;
            }
        }
        if self.builder.borrow().should_build() {
            let order = self.order(ctx);
            let builder = &mut *self.builder.borrow_mut();
            builder.stale = false;
            let tickets = std::mem::take(&mut builder.waiting);
            builder.job = Some((ctx.spawn(move || order.run()), tickets));
        }
        self.sweep(ctx)
    }

    fn take(&self, ctx: &Context, (build, runtime): Outcome, in_play: bool) {
        self.runtime.set(runtime.or(self.runtime.get()));
        let (edition, mut diagnostics) = (build.edition, build.compiled.diagnostics.clone());
        if !diagnostics.iter().any(|diagnostic| diagnostic.error) {
            diagnostics.extend(self.load(ctx, build, in_play));
        }
        let builder = &mut *self.builder.borrow_mut();
        // Without .NET, each save would bring the same advice.
        builder.reported &= self.runtime.get().is_none() && builder.diagnostics == diagnostics;
        (builder.known, builder.diagnostics) = (Some(edition), diagnostics);
    }

    /// Returns what is wrong with the build. If it cannot be loaded, the old code runs on.
    fn load(&self, ctx: &Context, build: Build, in_play: bool) -> Vec<Diagnostic> {
        self.switch(ctx, build, in_play)
            .unwrap_or_else(|error| vec![failure(&error)])
    }

    fn switch(&self, ctx: &Context, build: Build, in_play: bool) -> Result<Vec<Diagnostic>> {
        let Some(runtime) = self.runtime.get() else {
            return Ok(Vec::new());
        };
        #[cfg(target_os = "linux")]
        crate::runtime::widen_signal_stack();
        self.builder.borrow_mut().unswept = true;
        let Compiled { image, symbols, .. } = &build.compiled;
        let input = Packed::default().text(&self.name);
        let input = input.text(&ctx.project().to_string_lossy());
        let input = input.list(image).list(symbols).0;
        let found: Vec<Diagnostic> = runtime.ask(Some(ctx), Request::Prepare, &input)?;
        if found.iter().any(|diagnostic| diagnostic.error) {
            return Ok(found);
        }
        let has_scripts = in_play && ctx.has::<dyn Scripting>();
        if has_scripts {
            ctx.service::<dyn Scripting>().hold()?;
        }
        runtime.ask::<()>(Some(ctx), Request::Switch, &[])?;
        self.code.replace(build);
        self.loads.update(|loads| loads + 1);
        if has_scripts {
            ctx.command(REFRESH, &Value::Null)?;
        }
        if in_play {
            keel::info!("the new C# is running");
        }
        Ok(found)
    }

    fn report(&self, ctx: &Context) -> Result<()> {
        let builder = &mut *self.builder.borrow_mut();
        if std::mem::replace(&mut builder.reported, true) {
            return Ok(());
        }
        if ctx.has::<dyn Scripting>() {
            let diagnostics = builder.diagnostics.clone();
            return ctx.service::<dyn Scripting>().report("csharp", diagnostics);
        }
        for diagnostic in &builder.diagnostics {
            match diagnostic.error {
                true => keel::error!("{}", spelt(diagnostic)),
                false => keel::warn!("{}", spelt(diagnostic)),
            }
        }
        Ok(())
    }

    fn verdict(&self) -> Result<()> {
        let builder = self.builder.borrow();
        let errors = builder.diagnostics.iter().filter(|found| found.error);
        match errors.map(spelt).collect::<Vec<_>>().join("\n") {
            errors if errors.is_empty() => Ok(()),
            errors => Err(Error::invalid(errors)),
        }
    }

    /// Unloading takes full collections, which are kept off the main thread.
    fn sweep(&self, ctx: &Context) -> Result<()> {
        let builder = &mut *self.builder.borrow_mut();
        if let Some(staying) = builder.sweep.as_mut().and_then(Job::poll) {
            builder.sweep = None;
            if staying?? > 0 {
                keel::warn!("{PINNED}");
            }
        }
        if let Some(runtime) = self.runtime.get()
            && builder.sweep.is_none()
            && std::mem::take(&mut builder.unswept)
        {
            builder.sweep = Some(ctx.spawn(move || runtime.ask(None, Request::Sweep, &[])));
        }
        Ok(())
    }

    fn status(&self, _: &Context, (): ()) -> Result<Status> {
        let memory = (self.runtime.get()).map(|runtime| runtime.ask(None, Request::Measure, &[]));
        let builder = self.builder.borrow();
        let is_building = builder.should_build() || builder.job.is_some();
        Ok(Status {
            loads: self.loads.get(),
            busy: is_building || builder.unswept || builder.sweep.is_some(),
            memory: memory.transpose()?,
        })
    }
}

impl Builder {
    fn should_build(&self) -> bool {
        self.job.is_none() && (self.stale || !self.waiting.is_empty())
    }

    fn finished(&mut self) -> Option<(Result<Option<Outcome>>, Vec<Ticket>)> {
        let outcome = self.job.as_mut()?.0.poll()?;
        Some((outcome, self.job.take()?.1))
    }
}

fn spelt(found: &Diagnostic) -> String {
    match found.file.as_str() {
        "" => found.message.clone(),
        file => format!("{file}:{}:{}: {}", found.line, found.column, found.message),
    }
}
