//! Adds each step to the recording, or checks it against what the recording has.

use keel::Job;
use keel::prelude::*;
use keel::timeline::{Input, Moment, WentLive};

use crate::Timeline;
use crate::divergence::{Divergence, agree};
use crate::recording::{Recording, step_of};
use crate::take::{Keyframe, Trace};
use crate::trails::Tracker;

#[derive(Default)]
pub struct Recorder {
    /// A keyframe that a worker is compressing: its step, its edition, and the job.
    compressing: Option<(u64, u64, Job<Keyframe>)>,
    tracker: Tracker,
}

impl Timeline {
    pub fn recording(&mut self) -> Result<&mut Recording> {
        let none = || Error::invalid("nothing is being recorded; call timeline.record first");
        self.session.recording.as_mut().ok_or_else(none)
    }

    /// Starts a recording from the game as it is, in place of any other.
    pub fn begin_recording(&mut self, ctx: &Context) -> Result<()> {
        self.drop_recording();
        let snapshot = ctx.snapshot()?;
        let first = Keyframe::new(&snapshot, self.sources.edition(ctx), true);
        self.session.recording = Some(Recording::new(
            snapshot.at,
            first,
            self.sources.makings(ctx),
        ));
        self.keep_journal(ctx)
    }

    pub fn drop_recording(&mut self) {
        (self.session.recording, self.session.looped) = (None, None);
        self.recorder = Recorder::default();
    }

    /// The inputs that have come since a step ended, and whether a changed file has.
    pub fn inputs_since(&mut self, ctx: &Context, step: u64) -> Result<(Vec<Input>, bool)> {
        let mut inputs = ctx.journal(self.recording()?.floor.max(Moment { step, inputs: 0 }))?;
        inputs.retain(|input| step_of(input) > step);
        let brought = inputs
            .extract_if(.., |input| self.sources.brought(input))
            .count();
        Ok((inputs, brought > 0))
    }

    pub fn record_step(&mut self, ctx: &Context, step: u64) -> Result<()> {
        let (inputs, revised) = self.inputs_since(ctx, step - 1)?;
        let recording = self.recording()?;
        let live = step > recording.end();
        // A replay lets in no message, so only an edit can have been added.
        let counted = |inputs: &[Input]| inputs.iter().filter(|input| !input.failed).count();
        if live {
            recording.inputs.push(&inputs);
            recording.trailing.clear();
        } else if counted(&inputs) != counted(&recording.inputs_of(step)?) {
            self.land_keyframe();
            let recording = self.recording()?;
            recording.fork(step - 1)?;
            recording.inputs.replace(step, &inputs)?;
            recording.note_other_inputs();
        }
        if std::mem::replace(&mut self.recording()?.replayed, !live) && live {
            ctx.send(&WentLive {
                step,
                ..Default::default()
            })?;
        }
        let (edition, trace) = (self.sources.edition(ctx), self.trace(ctx, step)?);
        if self.edition_at(step)? != edition || !self.repeats(step, &trace)? {
            self.extend_take(ctx, step, &trace)?;
        }
        let pinned = revised || self.edition_at(step)? != edition;
        let last = self.last_keyframe(step)?.0;
        if pinned || step - last >= self.settings.interval.into() {
            self.take_keyframe(ctx, pinned)?;
        }
        Ok(())
    }

    pub fn trace(&mut self, ctx: &Context, step: u64) -> Result<Trace> {
        Ok(Trace {
            digests: self.sources.digests(ctx)?,
            places: self.recorder.tracker.sample(ctx, step),
        })
    }

    /// Whether the take has this step, just so.
    pub fn repeats(&mut self, step: u64, trace: &Trace) -> Result<bool> {
        let then = self.recording()?.take.traces.get::<Trace>(step)?;
        Ok(then.is_some_and(|then| agree(&then.digests, &trace.digests)))
    }

    /// Makes a step the last of the take, and compares it with the earlier take's.
    pub fn extend_take(&mut self, ctx: &Context, step: u64, trace: &Trace) -> Result<()> {
        if step <= self.recording()?.take.end() {
            self.land_keyframe();
        }
        let recording = self.recording()?;
        recording.fork(step - 1)?;
        recording.take.traces.push(trace);
        if let (None, Some(earlier)) = (&recording.divergence, &mut recording.earlier)
            && let Some(then) = earlier.take.traces.get::<Trace>(step)?
            && let Some(found) = Divergence::find(ctx, step, &then.digests, &trace.digests)
        {
            keel::info!("this take parts from the earlier one: {}", found.text);
            recording.divergence = Some(found);
        }
        Ok(())
    }

    /// The step and edition of the last keyframe up to a step, with the one that is on its way.
    fn last_keyframe(&mut self, step: u64) -> Result<(u64, u64)> {
        let coming = self.recorder.compressing.as_ref();
        let coming = coming
            .map(|(at, edition, _)| (*at, *edition))
            .filter(|(at, _)| *at <= step);
        let kept = self
            .recording()?
            .take
            .keyframe(step)
            .map(|kept| (kept.step, kept.edition));
        Ok(kept
            .into_iter()
            .chain(coming)
            .max_by_key(|(at, _)| *at)
            .unwrap_or_default())
    }

    pub fn edition_at(&mut self, step: u64) -> Result<u64> {
        Ok(self.last_keyframe(step)?.1)
    }

    pub fn take_keyframe(&mut self, ctx: &Context, pinned: bool) -> Result<()> {
        self.land_keyframe();
        let (snapshot, edition) = (ctx.snapshot()?, self.sources.edition(ctx));
        let (step, makings) = (snapshot.at.step, self.sources.makings(ctx));
        let job = ctx.spawn(move || Keyframe::new(&snapshot, edition, pinned));
        self.recorder.compressing = Some((step, edition, job));
        let budget = (self.settings.budget as usize) << 20;
        let recording = self.recording()?;
        if step == recording.take.end() {
            recording.makings = makings;
        }
        let coming = recording
            .take
            .keyframe(step)
            .map_or(0, |last| last.packed.len());
        recording.fit(budget.saturating_sub(coming), step)
    }

    /// Waits for the keyframe that is being compressed. Whatever cuts or reads a take does so first.
    pub fn land_keyframe(&mut self) {
        let landed = self.recorder.compressing.take().map(|(.., job)| job.wait());
        if let (Some(Ok(keyframe)), Some(recording)) = (landed, &mut self.session.recording) {
            recording.take.insert(keyframe);
        }
    }
}
