//! Every outside input, stamped with the moment at which it came.

use std::collections::{BTreeMap, VecDeque};

use keel_abi::kernel::{Input, Moment};

use crate::bus::Parcel;
use crate::kernel::Kernel;

#[derive(Default)]
pub struct Journal {
    /// What has come, as far back as anyone still needs.
    past: VecDeque<Input>,
    /// What a replay has still to feed in.
    pub future: VecDeque<Input>,
    /// The step up to which no live input ends the replay.
    pub until: u64,
    /// Set while what was recorded is brought back, whose effects have had their turn.
    pub feeding: bool,
    /// Set while the effects of a step run.
    pub follows_step: bool,
    /// How many inputs have come since the last step.
    arrived: u32,
    /// The step from which each module wants inputs kept.
    keepers: BTreeMap<String, u64>,
}

impl Journal {
    pub fn keep_for(&mut self, module: &str, from: Option<u64>) {
        match from {
            Some(step) => self.keepers.insert(module.to_owned(), step),
            None => self.keepers.remove(module),
        };
    }

    pub fn since(&self, moment: Moment) -> Vec<Input> {
        let first = self.past.partition_point(|input| input.at < moment);
        self.past.range(first..).cloned().collect()
    }

    /// Forgets what came after a moment to which the game has gone back.
    pub fn rewind(&mut self, moment: Moment) {
        self.past
            .truncate(self.past.partition_point(|i| i.at < moment));
        self.arrived = moment.inputs;
    }
}

impl Kernel {
    pub fn moment(&self) -> Moment {
        Moment {
            step: self.clock.borrow().step,
            inputs: self.journal.borrow().arrived,
        }
    }

    /// Whether live messages are kept out of the next step.
    pub fn replaying(&self) -> bool {
        self.clock.borrow().step < self.journal.borrow().until
    }

    /// Notes a live input. It ends a replay, unless that runs up to a later step.
    pub fn journal_input(&self, fill: impl FnOnce(&mut Input)) {
        if !self.replaying() {
            self.journal.borrow_mut().future.clear();
        }
        self.note(fill);
    }

    pub fn note(&self, fill: impl FnOnce(&mut Input)) {
        let (at, wanted) = (self.moment(), self.oldest_wanted().is_some());
        let mut journal = self.journal.borrow_mut();
        journal.arrived += 1;
        if wanted {
            let mut input = Input {
                follows_step: journal.follows_step,
                ..Input::default()
            };
            fill(&mut input);
            journal.past.push_back(Input { at, ..input });
        }
    }

    /// Feeds in a replay's inputs for as long as they are due.
    pub fn replay_inputs(&self, due: impl Fn(&Input) -> bool) {
        let next = || self.journal.borrow_mut().future.pop_front_if(|i| due(i));
        self.journal.borrow_mut().feeding = true;
        while let Some(input) = next() {
            match &input.messages {
                Some(batch) => self.enqueue(Parcel::from_batch(batch)),
                None => self.replay_edit(&input),
            }
            self.note(|noted| *noted = input);
        }
        self.journal.borrow_mut().feeding = false;
    }

    /// Starts the next step's inputs, and drops those that nobody needs.
    pub fn turn_journal(&self) {
        let oldest = self.oldest_wanted().unwrap_or(u64::MAX);
        let mut journal = self.journal.borrow_mut();
        journal.arrived = 0;
        while journal.past.pop_front_if(|i| i.at.step < oldest).is_some() {}
    }

    fn oldest_wanted(&self) -> Option<u64> {
        let (journal, probations) = (self.journal.borrow(), self.probations.borrow());
        let checkpoints = probations.iter().map(|swap| swap.checkpoint.at.step);
        let kept = journal.keepers.values().copied().chain(checkpoints);
        kept.chain(self.shelf.borrow().oldest_step()).min()
    }
}
