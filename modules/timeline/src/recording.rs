//! The inputs of a stretch of play, and the takes that they have given.

use keel::prelude::*;
use keel::timeline::{Input, Moment};

use crate::divergence::Divergence;
use crate::log::Log;
use crate::sources::Makings;
use crate::take::{Keyframe, Take};

#[derive(Data, Clone, Default)]
pub struct Recording {
    /// The inputs of each step after the first keyframe.
    pub inputs: Log,
    /// The inputs that came after the last step.
    pub trailing: Vec<Input>,
    /// The take that the game is on. After a change, it is shorter than the inputs.
    pub take: Take,
    pub earlier: Option<Earlier>,
    /// Where the take first differs from the earlier one.
    pub divergence: Option<Divergence>,
    /// What made the end of the take.
    pub makings: Makings,
    /// The moment of the last snapshot that the game went on from. The journal is ours from there.
    pub floor: Moment,
    /// Whether the last step had recorded inputs.
    pub replayed: bool,
}

/// What the take has displaced. Up to the fork, the two are one.
#[derive(Data, Clone, Default)]
pub struct Earlier {
    pub fork: u64,
    pub take: Take,
    /// What ran its first step.
    pub edition: u64,
    /// Whether it had the inputs that the recording has now.
    pub same_inputs: bool,
}

/// The step that an input is part of.
pub fn step_of(input: &Input) -> u64 {
    input.at.step + u64::from(!input.follows_step)
}

impl Recording {
    pub fn new(at: Moment, first: Keyframe, makings: Makings) -> Self {
        Self {
            inputs: Log::after(at.step),
            take: Take {
                keyframes: vec![first],
                traces: Log::after(at.step),
            },
            floor: at,
            makings,
            ..Self::default()
        }
    }

    pub fn start(&self) -> u64 {
        self.take.keyframes.first().map_or(0, |first| first.step)
    }

    pub fn end(&self) -> u64 {
        self.inputs.last
    }

    pub fn check(&self, name: &str, step: u64) -> Result<()> {
        let (start, end) = (self.start(), self.end());
        match (start..=end).contains(&step) {
            true => Ok(()),
            false => Err(Error::invalid(format_args!(
                "{name}: {step} is outside the recording, which runs from {start} to {end}"
            ))),
        }
    }

    pub fn inputs_of(&mut self, step: u64) -> Result<Vec<Input>> {
        Ok(self.inputs.get(step)?.unwrap_or_default())
    }

    pub fn inputs_after(&mut self, step: u64) -> Result<Vec<Input>> {
        let mut inputs = Vec::new();
        for step in step + 1..=self.end() {
            inputs.append(&mut self.inputs_of(step)?);
        }
        inputs.extend(self.trailing.iter().cloned());
        Ok(inputs)
    }

    /// Ends the take at a step. What followed becomes the earlier take, unless it was itself only
    /// another try at that one.
    pub fn fork(&mut self, step: u64) -> Result<()> {
        if step >= self.take.end() {
            return Ok(());
        }
        let (edition, end) = (self.take.edition(step + 1), self.take.end());
        let mut take = self.take.split_off(step)?;
        self.divergence
            .take_if(|divergence| divergence.frame > step);
        let fresh = |take, same_inputs| Earlier {
            fork: step,
            take,
            edition,
            same_inputs,
        };
        self.earlier = Some(match self.earlier.take() {
            Some(earlier) if !earlier.same_inputs || earlier.take.end() < end => {
                self.divergence = None;
                fresh(take, true)
            }
            Some(earlier) if earlier.fork <= step => earlier,
            Some(earlier) => {
                take.split_off(earlier.fork)?;
                take.append(earlier.take);
                fresh(take, true)
            }
            None => fresh(take, true),
        });
        Ok(())
    }

    /// Forks where the steps after this one stop being those that this edition gives.
    pub fn fork_where_stale(&mut self, step: u64, edition: u64) -> Result<()> {
        (self.take.last_fresh(step, edition)).map_or(Ok(()), |last| self.fork(last))
    }

    /// Goes back to the earlier take if the change that displaced it has been undone.
    pub fn rejoin(&mut self, edition: u64) -> Result<bool> {
        let end = self.take.end();
        let fits = |e: &mut Earlier| e.same_inputs && e.edition == edition && e.fork <= end;
        let Some(earlier) = self.earlier.take_if(fits) else {
            return Ok(false);
        };
        self.take.split_off(earlier.fork)?;
        self.take.append(earlier.take);
        self.divergence = None;
        Ok(true)
    }

    /// Ends the inputs at a step, for live ones to follow.
    pub fn branch(&mut self, step: u64) -> Result<()> {
        self.trailing.clear();
        if step < self.end() {
            self.fork(step)?;
            self.inputs.split_off(step)?;
            self.note_other_inputs();
        }
        Ok(())
    }

    pub fn note_other_inputs(&mut self) {
        self.earlier
            .iter_mut()
            .for_each(|earlier| earlier.same_inputs = false);
    }
}
