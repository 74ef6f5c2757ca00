//! Follows the kernel's steps and restores, for the recording and for the command that is under way.

use keel::Ticket;
use keel::prelude::*;
use keel::timeline::{Moment, Restored, Stepped};

use crate::Timeline;
use crate::audit::Audit;
use crate::condition::Watch;
use crate::files::Playback;
use crate::seek::Seek;
use crate::take::Trace;

/// A command that runs steps. There is one at a time, and a later one takes its place.
pub enum Errand {
    Seek(Seek),
    Watch(Box<Watch>),
    Playback(Box<Playback>),
    Audit(Box<Audit>),
}

impl Errand {
    /// Lets go of what it holds in the kernel, and gives the ticket to answer.
    fn close(self, ctx: &Context) -> Option<Ticket> {
        _ = ctx.hurry(0, false);
        match self {
            Self::Seek(seek) => seek.ticket,
            Self::Watch(watch) => Some(watch.close(ctx)),
            Self::Playback(playback) => Some(playback.ticket),
            Self::Audit(audit) => Some(audit.close(ctx)),
        }
    }
}

pub fn pause(ctx: &Context, paused: bool) -> Result<()> {
    ctx.command("kernel.pause", &Value::map([("paused", paused.into())]))
        .map(drop)
}

impl Timeline {
    /// Ends the errand, if there is one, with this answer.
    pub fn conclude(&mut self, ctx: &Context, answer: Result<Value>) {
        match (
            self.errand.take().and_then(|errand| errand.close(ctx)),
            answer,
        ) {
            (Some(ticket), answer) => _ = ctx.finish(ticket, answer),
            (None, Err(error)) if error.kind() != ErrorKind::Busy => keel::error!("{error}"),
            (None, _) => {}
        }
    }

    pub fn cancel(&mut self, ctx: &Context, cause: &str) {
        self.conclude(ctx, Err(Error::of(ErrorKind::Busy, cause)));
    }

    pub fn give_way(&mut self, ctx: &Context) {
        self.cancel(ctx, "a later command to the timeline has taken its place");
    }

    /// Ends the errand, for one that goes on from where the game is.
    pub fn stand_still(&mut self, ctx: &Context) -> Result<()> {
        self.refuse_during_audit()?;
        if !self.restores.is_empty() {
            return Err(Error::of(
                ErrorKind::Busy,
                "a seek is under way; wait for its answer",
            ));
        }
        if self.is_passing() {
            self.catch_up(ctx, ctx.time().step)?;
        }
        self.give_way(ctx);
        Ok(())
    }

    pub fn refuse_during_audit(&self) -> Result<()> {
        match self.errand {
            Some(Errand::Audit(_)) => Err(Error::of(
                ErrorKind::Busy,
                "timeline.check is under way; wait for its answer",
            )),
            _ => Ok(()),
        }
    }

    fn is_passing(&self) -> bool {
        matches!(&self.errand, Some(Errand::Seek(seek)) if seek.is_passing())
    }

    /// A failure ends the errand, whose caller would otherwise wait for ever.
    fn attempt(&mut self, ctx: &Context, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if let Err(error) = work(self) {
            self.conclude(ctx, Err(error));
        }
        Ok(())
    }

    pub fn stepped(&mut self, ctx: &Context, Stepped { step, .. }: Stepped) -> Result<()> {
        self.attempt(ctx, |timeline| {
            if matches!(timeline.errand, Some(Errand::Audit(_))) {
                return timeline.audit_step(ctx, step);
            }
            if timeline.session.recording.is_some() {
                timeline.follow_step(ctx, step)?;
            }
            if timeline.logbook.is_behind(step) {
                timeline.write_logbook(ctx)?;
            }
            match timeline.errand {
                Some(Errand::Seek(_)) => timeline.advance_seek(ctx, step),
                Some(Errand::Watch(_)) => timeline.watch_step(ctx, step),
                Some(Errand::Playback(_)) => timeline.play_step(ctx, step),
                _ => timeline.tend_loop(ctx),
            }
        })
    }

    fn follow_step(&mut self, ctx: &Context, step: u64) -> Result<()> {
        let followed = match self.is_passing() {
            true => self.pass_step(ctx, step),
            false => self.record_step(ctx, step),
        };
        if let Err(error) = followed {
            // One with a step missing would replay as something that never happened.
            self.drop_recording();
            return Err(error.at("the recording has been dropped"));
        }
        self.keep_journal(ctx)
    }

    pub fn keep_journal(&self, ctx: &Context) -> Result<()> {
        let recorded = self.session.recording.as_ref().map(|_| ctx.time().step);
        ctx.keep_journal(
            recorded
                .into_iter()
                .chain(self.logbook.first_unwritten())
                .min(),
        )
    }

    pub fn restored(
        &mut self,
        ctx: &Context,
        Restored { at, rollback, .. }: Restored,
    ) -> Result<()> {
        self.attempt(ctx, |timeline| {
            let own = !rollback && timeline.poll_restores(ctx)?;
            if own && matches!(timeline.errand, Some(Errand::Audit(_))) {
                return timeline.audit_restore(ctx);
            }
            timeline.logbook.interrupt();
            match (own, rollback) {
                (true, _) => timeline.follow_own_restore(ctx, at),
                (_, true) => timeline.follow_rollback(ctx, at),
                _ => timeline.follow_restore(ctx, at),
            }?;
            timeline.keep_journal(ctx)
        })
    }

    /// Whether one of this module's restores has been done. The last one's failure is an error.
    fn poll_restores(&mut self, ctx: &Context) -> Result<bool> {
        while let Some(outcome) = self
            .restores
            .first()
            .and_then(|ticket| ctx.poll(*ticket).transpose())
        {
            self.restores.remove(0);
            if outcome.is_ok() || self.restores.is_empty() {
                return outcome.map(|_| true);
            }
        }
        Ok(false)
    }

    fn follow_own_restore(&mut self, ctx: &Context, at: Moment) -> Result<()> {
        if let Some(recording) = &mut self.session.recording {
            (recording.floor, recording.replayed) = (at, true);
        }
        match self.errand {
            _ if !self.restores.is_empty() => Ok(()),
            Some(Errand::Playback(_)) => self.begin_playback(ctx),
            _ if self.session.recording.is_none() => self.go_live(ctx),
            _ => self.advance_seek(ctx, at.step),
        }
    }

    /// The steps that the undone code ran are run again, and were never a take worth keeping.
    fn follow_rollback(&mut self, ctx: &Context, at: Moment) -> Result<()> {
        if self.refuse_during_audit().is_err() {
            self.conclude(
                ctx,
                Err(Error::new("a module panicked, and its swap was undone")),
            );
            self.drop_recording();
            ctx.end_replay()?;
        }
        self.land_keyframe();
        let edition = self.sources.edition(ctx);
        self.session.looped_edition = edition;
        let Some(recording) = &mut self.session.recording else {
            return Ok(());
        };
        if at < recording.floor || at.step < recording.start() {
            return self.begin_recording(ctx);
        }
        if let Some(last) = recording.take.last_fresh(at.step, edition) {
            recording.take.split_off(last)?;
            recording.divergence.take_if(|found| found.frame > last);
        }
        Ok(())
    }

    /// Someone else has restored a snapshot. The recording keeps its past if that leads here.
    fn follow_restore(&mut self, ctx: &Context, at: Moment) -> Result<()> {
        self.cancel(ctx, "a snapshot has been restored in the meantime");
        if self.session.recording.is_none() {
            return Ok(());
        }
        self.land_keyframe();
        let trace = Trace {
            digests: self.sources.digests(ctx)?,
            ..Trace::default()
        };
        if at.inputs > 0 || !self.repeats(at.step, &trace)? {
            return self.begin_recording(ctx);
        }
        self.session.looped = None;
        let recording = self.recording()?;
        recording.branch(at.step)?;
        (recording.floor, recording.replayed) = (at, false);
        self.take_keyframe(ctx, true)
    }

    pub fn ready(&mut self, ctx: &Context) -> Result<()> {
        self.logbook.outdate();
        self.keep_journal(ctx)
    }

    pub fn frame(&mut self, ctx: &Context) -> Result<()> {
        self.attempt(ctx, |timeline| {
            timeline.poll_restores(ctx)?;
            timeline.tend_loop(ctx)?;
            timeline.write_logbook(ctx)
        })?;
        match &mut self.session.recording {
            Some(recording) => self.session.trails.draw(ctx, recording),
            None => Ok(()),
        }
    }

    /// What an errand runs through is not play that anyone would want back.
    fn write_logbook(&mut self, ctx: &Context) -> Result<()> {
        if matches!(self.errand, None | Some(Errand::Watch(_)))
            && self.logbook.write(ctx, &self.sources)
        {
            self.keep_journal(ctx)?;
        }
        Ok(())
    }
}
