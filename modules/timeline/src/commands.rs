//! The `timeline.*` commands.

use keel::Ticket;
use keel::prelude::*;
use keel::timeline::WentLive;

use crate::divergence::Divergence;
use crate::errand::{Errand, pause};
use crate::files::format::Reel;
use crate::files::{self, Purpose};
use crate::seek::{Span, Then};
use crate::trails::Trails;
use crate::{Timeline, why};

pub fn declare(module: &mut Declaration<Timeline>) {
    let doc =
        "What is recorded, where the game is in it, and where it parts from the earlier take.";
    module.command(Command::query("timeline.status", doc), status);
    let effect = Command::effect;
    module.command(
        effect(
            "timeline.record",
            "Starts recording, unless it has started.",
        ),
        record,
    );
    module.command(
        effect(
            "timeline.stop",
            "Drops the recording, and goes on live from here.",
        ),
        stop,
    );
    module.command(
        effect(
            "timeline.resume",
            "Lets the game run, with the recorded inputs or live ones.",
        ),
        resume,
    );
    module.command(
        effect(
            "timeline.trails",
            "Draws where things go in this take and the earlier one.",
        ),
        trails,
    );
    module.command(
        effect("timeline.save", "Writes the recording as a replay file."),
        Timeline::save,
    );
    module.command_later(
        effect("timeline.seek", "Goes to a recorded step, and pauses."),
        seek,
    );
    module.command_later(
        effect(
            "timeline.loop",
            "Replays a range, again at its end and at each change.",
        ),
        set_loop,
    );
    module.command_later(
        effect(
            "timeline.why",
            "What every module knows of an entity, at any step.",
        ),
        ask_why,
    );
    module.command_later(
        effect(
            "timeline.until",
            "Runs steps until a condition holds, and pauses.",
        ),
        Timeline::until,
    );
    module.command_later(
        effect(
            "timeline.load",
            "Makes a replay file the recording, paused at its start.",
        ),
        load,
    );
    module.command_later(
        effect(
            "timeline.play",
            "Loads a replay file and plays it to its end.",
        ),
        play,
    );
    module.command_later(
        effect(
            "timeline.check",
            "Runs steps twice, and names a module that differs.",
        ),
        Timeline::check,
    );
    module.command_later(
        effect(
            "timeline.recover",
            "Returns to the play that the last crash cut off.",
        ),
        Timeline::recover,
    );
}

#[derive(Data, Clone, Default)]
struct Status {
    recording: bool,
    start: Option<u64>,
    end: Option<u64>,
    frame: u64,
    replaying: bool,
    seeking: bool,
    bytes: u64,
    snapshots: u64,
    r#loop: Option<Span>,
    trails: bool,
    earlier: Option<Span>,
    divergence: Option<Divergence>,
}

#[derive(Data, Clone, Default)]
struct Frame {
    /// How many steps have ended there.
    #[keel(required)]
    frame: u64,
}

#[derive(Data, Clone, Copy, Default, PartialEq)]
enum Inputs {
    #[default]
    Recorded,
    Live,
}

#[derive(Data, Clone)]
struct Resume {
    /// With `live`, the recording ends here and goes on with what the player does.
    inputs: Inputs,
    /// Whether the steps stay held.
    #[keel(default = false)]
    paused: bool,
}

#[derive(Data, Clone, Default)]
struct Loop {
    /// Where it begins; the recording's start if only `to` is given. With neither, the loop is off.
    from: Option<u64>,
    /// Where it ends; the recording's end if only `from` is given.
    to: Option<u64>,
    /// Whether the steps stay held. A change then runs the range at once.
    paused: bool,
}

#[derive(Data, Clone)]
struct Shown {
    /// False hides them.
    #[keel(default = true)]
    on: bool,
    /// Ids or unique names. Without any, all that move.
    entities: Vec<Value>,
}

#[derive(Data, Clone, Default)]
struct Why {
    /// An id, or a unique name.
    #[keel(required)]
    entity: Value,
    /// A recorded step to seek to first.
    frame: Option<u64>,
}

#[derive(Data, Clone, Default)]
struct Load {
    /// Relative to the project.
    #[keel(required)]
    path: String,
}

#[derive(Data, Clone, Default)]
struct Play {
    /// Relative to the project.
    #[keel(required)]
    path: String,
    /// Whether to run as fast as possible, and stop at the first step that differs from the file's.
    verify: bool,
}

fn status(timeline: &Timeline, ctx: &Context, (): ()) -> Result<Status> {
    let (time, recording) = (ctx.time(), timeline.session.recording.as_ref());
    let earlier = recording.and_then(|recording| recording.earlier.as_ref());
    Ok(Status {
        recording: recording.is_some(),
        start: recording.map(|recording| recording.start()),
        end: recording.map(|recording| recording.end()),
        frame: time.step,
        replaying: time.replaying,
        seeking: matches!(timeline.errand, Some(Errand::Seek(_))),
        bytes: recording.map_or(0, |recording| recording.bytes() as u64),
        snapshots: recording.map_or(0, |recording| recording.take.keyframes.len() as u64),
        r#loop: timeline.session.looped,
        trails: timeline.session.trails.on(),
        earlier: earlier.map(|earlier| Span {
            from: earlier.fork,
            to: earlier.take.end(),
        }),
        divergence: recording.and_then(|recording| recording.divergence.clone()),
    })
}

fn record(timeline: &mut Timeline, ctx: &Context, (): ()) -> Result<Status> {
    if timeline.session.recording.is_none() {
        timeline.stand_still(ctx)?;
        timeline.begin_recording(ctx)?;
    }
    status(timeline, ctx, ())
}

fn stop(timeline: &mut Timeline, ctx: &Context, (): ()) -> Result<Status> {
    timeline.refuse_during_audit()?;
    timeline.give_way(ctx);
    if timeline.session.recording.is_some() {
        timeline.drop_recording();
        timeline.go_live(ctx)?;
    }
    timeline.keep_journal(ctx)?;
    status(timeline, ctx, ())
}

impl Timeline {
    /// With a restore on its way, this is done again when that has come.
    pub fn go_live(&mut self, ctx: &Context) -> Result<()> {
        let time = ctx.time();
        ctx.end_replay()?;
        if time.replaying {
            self.sources.catch_up(ctx)?;
            ctx.send(&WentLive {
                step: time.step,
                ..Default::default()
            })?;
        }
        Ok(())
    }
}

fn resume(timeline: &mut Timeline, ctx: &Context, params: Resume) -> Result<Status> {
    timeline.recording()?;
    timeline.stand_still(ctx)?;
    if params.inputs == Inputs::Live {
        timeline.land_keyframe();
        timeline.session.looped = None;
        let recording = timeline.recording()?;
        recording.branch(ctx.time().step)?;
        recording.replayed &= !ctx.time().replaying;
        timeline.go_live(ctx)?;
    }
    pause(ctx, params.paused)?;
    status(timeline, ctx, ())
}

fn seek(
    timeline: &mut Timeline,
    ctx: &Context,
    (ticket, Frame { frame }): (Ticket, Frame),
) -> Result<()> {
    timeline.seek(ctx, Some(ticket), frame, Then::Answer)?;
    pause(ctx, true)
}

fn set_loop(
    timeline: &mut Timeline,
    ctx: &Context,
    (ticket, params): (Ticket, Loop),
) -> Result<()> {
    if params.from.or(params.to).is_none() {
        timeline.session.looped = None;
        return ctx.finish(
            ticket,
            Ok(Frame {
                frame: ctx.time().step,
            }),
        );
    }
    let recording = timeline.recording()?;
    let (from, to) = (
        params.from.unwrap_or(recording.start()),
        params.to.unwrap_or(recording.end()),
    );
    recording
        .check("from", from)
        .and(recording.check("to", to))?;
    if from >= to {
        return Err(Error::invalid(format_args!(
            "to: {to} is not after the loop's start, {from}"
        )));
    }
    timeline.seek(ctx, Some(ticket), from, Then::Loop { rush: false })?;
    timeline.session.looped = Some(Span { from, to });
    timeline.session.looped_edition = timeline.sources.edition(ctx);
    pause(ctx, params.paused)
}

fn trails(timeline: &mut Timeline, ctx: &Context, Shown { on, entities }: Shown) -> Result<()> {
    let entities = entities.iter().map(|entity| why::entity(ctx, entity));
    timeline.session.trails = Trails::new(on, entities.collect::<Result<_>>()?);
    Ok(())
}

fn ask_why(
    timeline: &mut Timeline,
    ctx: &Context,
    (ticket, Why { entity, frame }): (Ticket, Why),
) -> Result<()> {
    let Some(frame) = frame else {
        return ctx.finish(ticket, why::why(ctx, &entity));
    };
    timeline.seek(ctx, Some(ticket), frame, Then::Explain(entity))?;
    pause(ctx, true)
}

fn read(ctx: &Context, path: &str) -> Result<Reel> {
    let reel = Reel::read(&files::locate(ctx, path)).map_err(|error| error.at(path))?;
    if let Some(damage) = &reel.damage {
        keel::warn!(
            "{path} is damaged after step {}, and plays up to there: {damage}",
            reel.last
        );
    }
    Ok(reel)
}

fn load(
    timeline: &mut Timeline,
    ctx: &Context,
    (ticket, Load { path }): (Ticket, Load),
) -> Result<()> {
    timeline.play(ctx, ticket, read(ctx, &path)?, Purpose::Load)
}

fn play(
    timeline: &mut Timeline,
    ctx: &Context,
    (ticket, Play { path, verify }): (Ticket, Play),
) -> Result<()> {
    let purpose = if verify {
        Purpose::Verify
    } else {
        Purpose::Play
    };
    timeline.play(ctx, ticket, read(ctx, &path)?, purpose)
}
