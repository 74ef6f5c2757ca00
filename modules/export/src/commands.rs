//! The commands. An export runs on a worker, so that the editor stays alive meanwhile.

use std::sync::Arc;

use keel::prelude::*;
use keel::{Job, Reply, Ticket};

use crate::config::Config;
use crate::export::{self, Order, Report};
use crate::progress::Progress;

#[derive(Default)]
pub struct Exporter {
    running: Option<Running>,
}

struct Running {
    asked: Ticket,
    order: Order,
    progress: Arc<Progress>,
    work: Work,
}

enum Work {
    /// The project's Rust scripts are being built, if it has any.
    Scripts(Option<Ticket>),
    Writing(Job<Result<Report>>),
}

#[derive(Data, Clone, Default)]
struct Status {
    /// What the export is doing; unset if none runs.
    stage: Option<String>,
}

pub fn declare(module: &mut Declaration<Exporter>) {
    let doc = "Writes the game as a folder or a file that a player can run.";
    module.command_later(Command::effect("project.export", doc), Exporter::begin);
    let doc = "What the running export is doing.";
    module.command(Command::query("export.status", doc), Exporter::status);
    let doc = "Ends the running export, and leaves the last one as it was.";
    module.command(Command::effect("export.cancel", doc), Exporter::cancel);
    module.system(Phase::Frame, Exporter::advance);
}

impl Exporter {
    fn begin(&mut self, ctx: &Context, (asked, order): (Ticket, Order)) -> Result<()> {
        if self.running.is_some() {
            let cause = "an export is running; wait for it, or end it with `export.cancel`";
            return Err(Error::of(ErrorKind::Busy, cause));
        }
        let building = match ctx.command("rust.build", &Value::Null) {
            Ok(Reply::Later(ticket)) => Some(ticket),
            Err(error) if error.kind() != ErrorKind::Absent => return Err(error),
            _ => None,
        };
        let progress = Arc::<Progress>::default();
        progress.begin("Building the scripts")?;
        self.running = Some(Running {
            asked,
            order,
            progress,
            work: Work::Scripts(building),
        });
        Ok(())
    }

    fn status(&self, _: &Context, (): ()) -> Result<Status> {
        let stage = self.running.as_ref().map(|it| it.progress.stage());
        Ok(Status { stage })
    }

    fn cancel(&self, _: &Context, (): ()) -> Result<()> {
        self.running.iter().for_each(|it| it.progress.cancel());
        Ok(())
    }

    fn advance(&mut self, ctx: &Context) -> Result<()> {
        let Some(running) = &mut self.running else {
            return Ok(());
        };
        let Some(outcome) = running.advance(ctx).transpose() else {
            return Ok(());
        };
        let asked = running.asked;
        self.running = None;
        ctx.finish(asked, outcome)
    }

    /// Waits for the worker, which clears away what it has begun.
    pub fn abandon(&mut self) {
        if let Some(Running { progress, work, .. }) = self.running.take() {
            progress.cancel();
            if let Work::Writing(job) = work {
                _ = job.wait();
            }
        }
    }
}

impl Running {
    fn advance(&mut self, ctx: &Context) -> Result<Option<Report>> {
        let building = match &mut self.work {
            Work::Writing(job) => return job.poll().map(|ended| ended?).transpose(),
            Work::Scripts(building) => *building,
        };
        self.progress.go_on()?;
        let unbuilt = |error: Error| error.at("the Rust scripts do not build");
        if let Some(ticket) = building
            && ctx.poll(ticket).map_err(unbuilt)?.is_none()
        {
            return Ok(None);
        }
        let config = Config::read(ctx, &self.order)?;
        let (order, progress) = (self.order.clone(), Arc::clone(&self.progress));
        self.work = Work::Writing(ctx.spawn(move || {
            let outcome = export::run(&order, config, &progress);
            // Cancelling kills a program, whose failure would only mislead.
            outcome.or_else(|error| progress.go_on().and(Err(error)))
        }));
        Ok(None)
    }
}
