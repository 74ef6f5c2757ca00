//! Keeps a recording within its memory, at the cost of the oldest play.

use keel::prelude::*;

use crate::recording::Recording;
use crate::take::{Take, Trace};

/// The last minute is thinned out only when nothing else can be.
const RECENT: u64 = 3600;
/// So is the stretch that someone is looking at.
const NEARBY: u64 = 300;

impl Recording {
    fn takes(&self) -> impl Iterator<Item = &Take> {
        let earlier = self.earlier.iter().map(|earlier| &earlier.take);
        earlier.chain([&self.take])
    }

    fn takes_mut(&mut self) -> impl Iterator<Item = &mut Take> {
        let earlier = self.earlier.iter_mut().map(|earlier| &mut earlier.take);
        earlier.chain([&mut self.take])
    }

    fn log_bytes(&self) -> usize {
        self.inputs.bytes() + self.takes().map(|take| take.traces.bytes()).sum::<usize>()
    }

    pub fn bytes(&self) -> usize {
        self.log_bytes() + self.takes().map(Take::keyframe_bytes).sum::<usize>()
    }

    /// Frees memory until the rest fits, or only what the step `now` needs is left.
    pub fn fit(&mut self, budget: usize, now: u64) -> Result<()> {
        while self.bytes() > budget {
            let logs = self.log_bytes();
            let freed = (logs > budget / 8 && self.abridge()?)
                || (logs > budget / 2 && self.drop_start(now)?)
                || self.thin(now)
                || self.abridge()?
                || self.drop_start(now)?;
            if !freed {
                break;
            }
        }
        Ok(())
    }

    fn abridge(&mut self) -> Result<bool> {
        for take in self.takes_mut() {
            if take.traces.abridge(Trace::abridge)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Drops the keyframe that is missed least: the gap that it leaves is the smallest for its age.
    fn thin(&mut self, now: u64) -> bool {
        let (end, last_take) = (self.end(), self.takes().count() - 1);
        let spare = self.takes().enumerate().flat_map(|(which, take)| {
            let threes = take.keyframes.array_windows().enumerate();
            let loose = threes.filter(|(_, [_, keyframe, _])| !keyframe.pinned);
            loose.map(move |(position, [before, keyframe, after])| {
                let (gap, age) = (
                    after.step - before.step,
                    end.saturating_sub(keyframe.step) + 1,
                );
                let near = after.step + RECENT > end || now.abs_diff(keyframe.step) < NEARBY;
                let wanted = gap > age || (which == last_take && near);
                ((wanted, (gap << 24) / age), which, position + 1)
            })
        });
        let Some((_, which, position)) = spare.min() else {
            return false;
        };
        let take = self.takes_mut().nth(which);
        take.map(|take| take.keyframes.remove(position)).is_some()
    }

    /// Lets the recording begin at its second keyframe.
    fn drop_start(&mut self, now: u64) -> Result<bool> {
        let second = self.take.keyframes.get(1).map(|keyframe| keyframe.step);
        let Some(start) = second.filter(|step| *step <= now) else {
            return Ok(false);
        };
        self.take.keyframes.remove(0);
        self.take.traces = self.take.traces.split_off(start)?;
        self.inputs = self.inputs.split_off(start)?;
        if let Some(earlier) = self.earlier.as_mut().filter(|earlier| earlier.fork < start) {
            // It can still be compared with, but no longer be gone back to.
            earlier.take = earlier.take.split_off(start)?;
            earlier.take.keyframes.clear();
            (earlier.fork, earlier.edition) = (start, 0);
        }
        Ok(true)
    }
}
