//! Going to a step: a snapshot is restored, and the steps from there are run again.
//!
//! As far as the take goes, those steps only pass, with the files that they had. Today's files come
//! in after them, and the take forks there if any has changed.

use keel::Ticket;
use keel::prelude::*;

use crate::Timeline;
use crate::errand::Errand;

/// The steps after `from`, up to `to`.
#[derive(Data, Clone, Copy, Default)]
pub struct Span {
    pub from: u64,
    pub to: u64,
}

pub struct Seek {
    pub ticket: Option<Ticket>,
    target: u64,
    /// The last step that only passes, until that has been reached.
    passing: Option<u64>,
    then: Then,
}

/// What follows the arrival.
pub enum Then {
    Answer,
    Explain(Value),
    /// The loop begins. With `rush`, it runs to its end at once.
    Loop {
        rush: bool,
    },
}

impl Seek {
    pub fn is_passing(&self) -> bool {
        self.passing.is_some()
    }
}

impl Timeline {
    pub fn seek(
        &mut self,
        ctx: &Context,
        ticket: Option<Ticket>,
        target: u64,
        then: Then,
    ) -> Result<()> {
        self.recording()?.check("frame", target)?;
        self.refuse_during_audit()?;
        let passing = matches!(&self.errand, Some(Errand::Seek(seek)) if seek.is_passing());
        let settled = !passing && self.restores.is_empty();
        self.give_way(ctx);
        self.land_keyframe();
        let (now, edition) = (ctx.time().step, self.sources.edition(ctx));
        let (pending, _) = self.inputs_since(ctx, now)?;
        let recording = self.recording()?;
        let untouched = pending.is_empty();
        if now == recording.end() && !untouched {
            recording.trailing = pending;
        }
        let on_take = !recording.rejoin(edition)? && settled;
        if on_take {
            recording.fork_where_stale(now, edition)?;
        }
        let passing = target.min(recording.take.end());
        let keyframe = recording
            .take
            .keyframe(passing)
            .ok_or_else(|| Error::new("the recording has no snapshot"))?;
        let at_hand = on_take && untouched && (keyframe.step..=target).contains(&now);
        if !at_hand {
            let (snapshot, end) = (keyframe.snapshot()?, recording.end());
            let inputs = recording.inputs_after(snapshot.at.step)?;
            self.restores.push(ctx.replay(snapshot, inputs, end)?);
        }
        self.errand = Some(Errand::Seek(Seek {
            ticket,
            target,
            passing: Some(passing),
            then,
        }));
        match at_hand {
            true => self.advance_seek(ctx, now),
            false => Ok(()),
        }
    }

    /// A step that passes is looked at only if other code has run it, which may end the passing.
    pub fn pass_step(&mut self, ctx: &Context, step: u64) -> Result<()> {
        if self.edition_at(step)? == self.sources.edition(ctx) {
            return Ok(());
        }
        let trace = self.trace(ctx, step)?;
        if self.repeats(step, &trace)? {
            return Ok(());
        }
        self.extend_take(ctx, step, &trace)?;
        if let Some(Errand::Seek(seek)) = &mut self.errand {
            seek.passing = None;
        }
        self.sources.catch_up(ctx)?;
        self.take_keyframe(ctx, true)
    }

    /// Moves a seek on, now that the game is at this step.
    pub fn advance_seek(&mut self, ctx: &Context, step: u64) -> Result<()> {
        let Some(Errand::Seek(seek)) = &mut self.errand else {
            return Ok(());
        };
        let (target, begins_loop) = (seek.target, matches!(seek.then, Then::Loop { .. }));
        if seek.passing.take_if(|last| step >= *last).is_some() {
            let (edition, take) = (self.sources.edition(ctx), &self.recording()?.take);
            // With a snapshot just here, new code takes over at the very start of the loop.
            let lacking = take
                .keyframe(step)
                .is_some_and(|last| last.step != step && last.edition == edition);
            if begins_loop && lacking {
                self.take_keyframe(ctx, true)?;
            }
            self.catch_up(ctx, step)?;
        }
        if step < target {
            return ctx.hurry(target, true);
        }
        match self.errand.take() {
            Some(Errand::Seek(seek)) => self.arrive(ctx, seek),
            _ => Ok(()),
        }
    }

    /// Brings in today's files, and sets aside the later steps that they would not give.
    pub fn catch_up(&mut self, ctx: &Context, step: u64) -> Result<()> {
        self.sources.catch_up(ctx)?;
        self.land_keyframe();
        let edition = self.sources.edition(ctx);
        self.recording()?.fork_where_stale(step, edition)
    }

    fn arrive(&mut self, ctx: &Context, seek: Seek) -> Result<()> {
        let answer = match (seek.then, self.session.looped) {
            (Then::Loop { rush: true }, Some(span)) => {
                return self.seek(ctx, seek.ticket, span.to, Then::Answer);
            }
            (Then::Explain(entity), _) => crate::why::why(ctx, &entity),
            _ => Ok(Value::map([("frame", seek.target.into())])),
        };
        seek.ticket
            .map_or(Ok(()), |ticket| ctx.finish(ticket, answer))
    }

    /// Begins the loop again at its end, and whenever the code or a file has changed.
    pub fn tend_loop(&mut self, ctx: &Context) -> Result<()> {
        let Some(span) = self.session.looped.filter(|_| self.errand.is_none()) else {
            return Ok(());
        };
        let (time, edition) = (ctx.time(), self.sources.edition(ctx));
        let changed = std::mem::replace(&mut self.session.looped_edition, edition) != edition;
        if !changed && (time.paused || time.step < span.to) {
            return Ok(());
        }
        let from = span.from.max(self.recording()?.start());
        self.seek(ctx, None, from, Then::Loop { rush: time.paused })
    }
}
