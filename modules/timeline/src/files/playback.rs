//! Makes a file the recording, with its own steps as the earlier take, and runs through it.

use keel::Ticket;
use keel::prelude::*;
use keel::timeline::WentLive;

use super::format::Reel;
use crate::Timeline;
use crate::divergence::Divergence;
use crate::errand::{Errand, pause};
use crate::log::Log;
use crate::recording::{Earlier, step_of};
use crate::take::Take;

#[derive(Clone, PartialEq)]
pub enum Purpose {
    /// Stay at its start.
    Load,
    /// Run it at the game's own pace.
    Play,
    /// Run it at once, up to the first divergence.
    Verify,
    /// Go on from the end of the play that a crash cut off, in this module if in any.
    Recover(Option<String>),
}

pub struct Playback {
    pub ticket: Ticket,
    purpose: Purpose,
    /// Without its snapshot, which the kernel has.
    reel: Reel,
    start: u64,
}

#[derive(Data, Clone, Default)]
struct Report {
    start: u64,
    end: u64,
    frame: u64,
    /// The modules and files that are not as they were.
    differences: Vec<String>,
    /// What is wrong with the file after `end`.
    damage: Option<String>,
    divergence: Option<Divergence>,
    /// Whether the file has anything to compare its steps with.
    compared: bool,
    /// After a crash, the module that was running.
    module: Option<String>,
}

impl Timeline {
    pub fn play(
        &mut self,
        ctx: &Context,
        ticket: Ticket,
        mut reel: Reel,
        purpose: Purpose,
    ) -> Result<()> {
        self.stand_still(ctx)?;
        let (last, snapshot) = (reel.last, std::mem::take(&mut reel.opening.snapshot));
        let start = snapshot.at.step;
        match purpose {
            // The edits since the last step are part of what was lost.
            Purpose::Recover(_) => (reel.inputs.iter_mut())
                .for_each(|input| input.follows_step |= input.at.step == last),
            _ => reel
                .inputs
                .retain(|input| (start + 1..=last).contains(&step_of(input))),
        }
        // Past the end too, so that nothing in the file can ask for an effect.
        self.restores
            .push(ctx.replay(snapshot, reel.inputs.clone(), last.max(1))?);
        self.errand = Some(Errand::Playback(Box::new(Playback {
            ticket,
            purpose,
            reel,
            start,
        })));
        pause(ctx, true)
    }

    /// The game is at the file's snapshot.
    pub fn begin_playback(&mut self, ctx: &Context) -> Result<()> {
        self.drop_recording();
        let Some(Errand::Playback(playback)) = &mut self.errand else {
            return Ok(());
        };
        let (purpose, start, last) = (playback.purpose.clone(), playback.start, playback.reel.last);
        if !matches!(purpose, Purpose::Recover(_)) {
            let inputs = by_step(&mut playback.reel, start);
            let take = Take {
                keyframes: Vec::new(),
                traces: playback.reel.traces.clone(),
            };
            self.sources.catch_up(ctx)?;
            for difference in playback
                .reel
                .opening
                .makings
                .differences(&self.sources.makings(ctx))
            {
                keel::warn!("since the replay was recorded, {difference}");
            }
            self.begin_recording(ctx)?;
            let recording = self.recording()?;
            (recording.inputs, recording.replayed) = (inputs, true);
            recording.earlier = Some(Earlier {
                fork: start,
                take,
                edition: 0,
                same_inputs: true,
            });
        }
        match purpose {
            Purpose::Load => return self.end_playback(ctx, start),
            Purpose::Play => pause(ctx, false)?,
            _ => ctx.hurry(last, true)?,
        }
        self.play_step(ctx, start)
    }

    pub fn play_step(&mut self, ctx: &Context, step: u64) -> Result<()> {
        let Some(Errand::Playback(playback)) = &self.errand else {
            return Ok(());
        };
        let diverged = (self.session.recording.as_ref())
            .is_some_and(|recording| recording.divergence.is_some());
        match step >= playback.reel.last || (diverged && playback.purpose == Purpose::Verify) {
            true => self.end_playback(ctx, step),
            false => Ok(()),
        }
    }

    fn end_playback(&mut self, ctx: &Context, frame: u64) -> Result<()> {
        let Some(Errand::Playback(playback)) = &self.errand else {
            return Ok(());
        };
        pause(ctx, true)?;
        let mut module = None;
        if let Purpose::Recover(running) = &playback.purpose {
            module.clone_from(running);
            ctx.end_replay()?;
            self.sources.catch_up(ctx)?;
            ctx.send(&WentLive {
                step: frame,
                ..Default::default()
            })?;
        }
        let (reel, now) = (&playback.reel, self.sources.makings(ctx));
        let report = Report {
            start: playback.start,
            end: reel.last,
            frame,
            differences: reel.opening.makings.differences(&now),
            damage: reel.damage.clone(),
            divergence: (self.session.recording.as_ref())
                .and_then(|recording| recording.divergence.clone()),
            compared: reel.traces.last == reel.last,
            module,
        };
        self.conclude(ctx, Ok(report.to_value()));
        Ok(())
    }
}

fn by_step(reel: &mut Reel, start: u64) -> Log {
    let (mut log, mut inputs) = (
        Log::after(start),
        std::mem::take(&mut reel.inputs).into_iter().peekable(),
    );
    for step in start + 1..=reel.last {
        let due = std::iter::from_fn(|| inputs.next_if(|input| step_of(input) <= step));
        log.push(&due.collect::<Vec<_>>());
    }
    log
}
