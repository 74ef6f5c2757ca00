//! Records, rewinds and replays the game, and brings it back after a crash.
//!
//! It provides the `timeline.*` commands, on the kernel's snapshots and journal. It knows other
//! modules only through the extension points [`Source`], [`Digest`] and [`Explain`].
#![forbid(unsafe_code)]

mod audit;
mod budget;
mod commands;
mod condition;
mod crash;
mod divergence;
mod errand;
mod files;
mod log;
mod recorder;
mod recording;
mod seek;
mod sources;
mod take;
mod trails;
mod why;

use keel::Ticket;
use keel::prelude::*;
use keel::standard::explain::Explain;
use keel::standard::render::DebugLines;
use keel::timeline::{Digest, Source, WentLive};
use keel::world::provider::WorldService;

use crash::Logbook;
use errand::Errand;
use recorder::Recorder;
use seek::Span;
use sources::Sources;
use trails::Trails;

#[derive(Data, Clone)]
struct Settings {
    /// The memory that a recording may take. Its oldest snapshots are thinned out to fit.
    #[keel(default = 192, min = 1, max = 65_536, unit = "MB")]
    budget: u32,
    /// The steps between two snapshots, which is the most that a seek into recent play has to run.
    #[keel(default = 45, min = 1, max = 36_000)]
    interval: u32,
    /// Whether to keep, under `.keel/runs`, what `keel run --resume` needs after a crash.
    #[keel(default = true)]
    recovery: bool,
}

struct Timeline {
    settings: Settings,
    sources: Sources,
    session: Session,
    recorder: Recorder,
    /// What is being done over several steps.
    errand: Option<Errand>,
    /// The restores that this module has asked for and not yet seen, oldest first.
    restores: Vec<Ticket>,
    logbook: Logbook,
}

/// What a swap hands over.
#[derive(Data, Clone, Default)]
struct Session {
    recording: Option<recording::Recording>,
    looped: Option<Span>,
    /// The edition of the code and files with which the loop last began.
    looped_edition: u64,
    trails: Trails,
}

impl Module for Timeline {
    fn declare(module: &mut Declaration<Self>) {
        module.settings::<Settings>();
        module.uses::<dyn WorldService>();
        module.uses::<dyn Source>();
        module.uses::<dyn Digest>();
        module.uses::<dyn Explain>();
        module.sends::<WentLive>();
        module.sends::<DebugLines>();
        module.on(Self::stepped);
        module.on(Self::restored);
        module.on(Self::ran);
        module.system(
            Phase::ModulesChanged,
            |timeline: &mut Self, ctx: &Context| {
                timeline.sources = Sources::survey(ctx)?;
                Ok(())
            },
        );
        module.system(Phase::Ready, Self::ready);
        module.system(Phase::Frame, Self::frame);
        module.presentation_state(|timeline| {
            timeline.land_keyframe();
            &mut timeline.session
        });
        commands::declare(module);
    }

    fn start(ctx: &Context) -> Result<Self> {
        let settings: Settings = ctx.settings()?;
        Ok(Self {
            logbook: Logbook::open(ctx, settings.recovery),
            sources: Sources::survey(ctx)?,
            session: Session::default(),
            recorder: Recorder::default(),
            errand: None,
            restores: Vec::new(),
            settings,
        })
    }

    fn stop(&mut self, ctx: &Context) {
        self.cancel(ctx, "the timeline has stopped");
        self.logbook.close();
    }
}

keel::module!(Timeline, "timeline");
