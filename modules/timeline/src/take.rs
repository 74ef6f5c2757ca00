//! One way in which the recorded inputs have played out.

use keel::prelude::*;
use keel::timeline::{ComponentDigest, Snapshot};

use crate::log::{self, Log};
use crate::trails::Place;

#[derive(Data, Clone, Default)]
pub struct Take {
    /// In order of step.
    pub keyframes: Vec<Keyframe>,
    /// A [`Trace`] for each step after the first keyframe.
    pub traces: Log,
}

/// A compressed snapshot.
#[derive(Data, Clone, Default)]
pub struct Keyframe {
    pub step: u64,
    /// The code and files that ran this step, and those after it up to the next keyframe.
    pub edition: u64,
    /// Whether running the steps before it may not lead here, so that it is never thinned out.
    pub pinned: bool,
    pub packed: Vec<u8>,
}

/// What is kept of every step, to compare another take with.
#[derive(Data, Clone, Default)]
pub struct Trace {
    pub digests: Vec<ComponentDigest>,
    pub places: Vec<Place>,
}

impl Trace {
    /// Leaves out all that grows with the number of entities.
    pub fn abridge(&mut self) {
        self.places.clear();
        (self.digests.iter_mut()).for_each(|digest| digest.marks.clear());
    }
}

impl Keyframe {
    pub fn new(snapshot: &Snapshot, edition: u64, pinned: bool) -> Self {
        let states = snapshot.modules.iter().flat_map(|module| &module.state);
        let mut bytes = Vec::with_capacity(states.map(|state| state.len() + 256).sum());
        snapshot.pack(&mut bytes);
        Self {
            step: snapshot.at.step,
            edition,
            pinned,
            packed: log::compress(&bytes),
        }
    }

    pub fn snapshot(&self) -> Result<Snapshot> {
        Snapshot::from_bytes(&lz4_flex::decompress_size_prepended(&self.packed)?)
    }
}

impl Take {
    /// The last step that has been run.
    pub fn end(&self) -> u64 {
        self.traces.last
    }

    fn count_up_to(&self, step: u64) -> usize {
        self.keyframes
            .partition_point(|keyframe| keyframe.step <= step)
    }

    /// The last keyframe at or before a step.
    pub fn keyframe(&self, step: u64) -> Option<&Keyframe> {
        self.keyframes[..self.count_up_to(step)].last()
    }

    pub fn edition(&self, step: u64) -> u64 {
        self.keyframe(step).map_or(0, |keyframe| keyframe.edition)
    }

    pub fn insert(&mut self, keyframe: Keyframe) {
        self.keyframes.retain(|other| other.step != keyframe.step);
        self.keyframes
            .insert(self.count_up_to(keyframe.step), keyframe);
    }

    /// The first step from `step` on whose successor was run by another edition.
    pub fn last_fresh(&self, step: u64, edition: u64) -> Option<u64> {
        let later = self.keyframes[self.count_up_to(step)..].iter();
        let mut steps = [step + 1]
            .into_iter()
            .chain(later.map(|keyframe| keyframe.step));
        let stale = steps.find(|step| *step <= self.end() && self.edition(*step) != edition);
        stale.map(|stale| stale - 1)
    }

    /// Takes all that comes after a step.
    pub fn split_off(&mut self, step: u64) -> Result<Self> {
        Ok(Self {
            keyframes: self.keyframes.split_off(self.count_up_to(step)),
            traces: self.traces.split_off(step)?,
        })
    }

    pub fn append(&mut self, mut tail: Self) {
        self.keyframes.append(&mut tail.keyframes);
        self.traces.append(tail.traces);
    }

    pub fn keyframe_bytes(&self) -> usize {
        self.keyframes
            .iter()
            .map(|keyframe| keyframe.packed.len())
            .sum()
    }
}
