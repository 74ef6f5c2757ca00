//! What follows a panic: a rollback if the code is new, and otherwise parking.

use std::rc::Rc;

use keel_abi::kernel::Restored;
use keel_abi::manifest::Phase;
use keel_abi::{Error, Result};

use super::transaction::{PROBATION_STEPS, Probation};
use crate::kernel::Kernel;
use crate::lineup::{Lineup, Member};
use crate::seat::Seat;

impl Kernel {
    /// Deals with the panics since the last boundary. One in the first steps of a launch has no
    /// older code to go back to, and is an error.
    pub fn recover(&self) -> Result<()> {
        loop {
            let Some((name, report)) = self.panics.borrow().first().cloned() else {
                return Ok(());
            };
            let of_module = |swap: &Probation| swap.changed.contains_key(&name);
            let probation = self.probations.borrow().iter().rposition(of_module);
            if probation.is_some_and(|position| self.roll_back(position, &name, &report)) {
                continue;
            }
            if self.launching() {
                return Err(Error::new(format_args!("`{name}` {report}")));
            }
            self.panics.borrow_mut().remove(0);
            let cast = self.cast();
            let seats = cast.seats.iter().filter(|seat| seat.name == name);
            seats.for_each(|seat| self.park(seat, &report));
            self.stop_unsupplied();
            self.simulate(|| self.run_phase(Phase::ModulesChanged));
        }
    }

    /// Counts a step that ended without a panic.
    pub fn count_step(&self) {
        let mut clock = self.clock.borrow_mut();
        clock.steps_run += 1;
        (self.probations.borrow_mut()).retain(|swap| swap.ends > clock.steps_run);
    }

    pub(super) fn park(&self, seat: &Seat, report: &str) {
        let (line, backtrace) = first_line(report);
        let consequence = "It is parked, with the modules that require it, until its next build";
        tracing::error!(module = seat.name, "{line}. {consequence}{backtrace}");
        seat.failure.replace(Some(line.to_owned()));
        seat.halted.set(seat.occupied());
    }

    /// Whether these are the first steps of a launch. A game that is held, or has been changed
    /// while it runs, has someone at work in it.
    fn launching(&self) -> bool {
        let clock = self.clock.borrow();
        let held = clock.paused && self.commands.borrow().stepping.is_empty();
        clock.steps_run < PROBATION_STEPS && !held && !self.reloads.borrow().begun
    }

    /// Undoes a swap and plays the steps since on the old code, unless that no longer fits.
    fn roll_back(&self, position: usize, culprit: &str, report: &str) -> bool {
        let mut swap = self.probations.borrow_mut().remove(position);
        // With no running code to go back to, the module stays as built, and parked.
        let running = self.cast().lineup.member(culprit).cloned();
        let (line, backtrace) = first_line(report);
        let before = swap.changed.entry(culprit.to_owned()).or_default();
        let parked = before.member.is_none() || before.failure.is_some();
        if parked {
            (before.member, before.failure) = (running, Some(line.to_owned()));
        }
        let Ok(lineup) = Lineup::plan(self.reverted(&swap)) else {
            return false;
        };
        let since = swap.checkpoint.at.step;
        let consequence = match parked {
            true => format!("The steps from {since} are run again without it, and it is parked"),
            false => format!("The old code is back, and runs the steps from {since} again"),
        };
        tracing::error!(module = culprit, "{line}. {consequence}{backtrace}");
        (self.reloads.borrow_mut().refusals).insert(culprit.to_owned(), line.to_owned());
        for later in &mut self.probations.borrow_mut()[position..] {
            later.checkpoint = Rc::clone(&swap.checkpoint);
        }
        self.update_presentation(&mut swap);
        self.replay_from(Rc::new(lineup), &swap);
        true
    }

    /// Presentation is not rewound, so those that go back with the culprit take theirs as it is now.
    fn update_presentation(&self, swap: &mut Probation) {
        let cast = self.cast();
        for (member, seat) in cast.lineup.members.iter().zip(&cast.seats) {
            let alike = |old: &Member| old.manifest().name == member.manifest().name;
            if let Some(before) = swap.changed.get_mut(&member.name)
                && before.member.as_ref().is_some_and(alike)
                && let Ok(Some(state)) = self.save_presentation(member, seat)
            {
                before.presentation_state = Some(state);
            }
        }
    }

    /// The running modules, with those of a swap as they were before it.
    fn reverted(&self, swap: &Probation) -> Vec<Member> {
        let lineup = &self.cast().lineup;
        let kept = (lineup.configured.iter()).filter_map(|now| match swap.changed.get(&now.name) {
            Some(before) => before.member.clone(),
            None => Some(now.clone()),
        });
        let before = swap
            .changed
            .values()
            .filter_map(|before| before.member.clone());
        kept.chain(before.filter(|m| lineup.member(&m.name).is_none()))
            .collect()
    }

    fn replay_from(&self, lineup: Rc<Lineup>, swap: &Probation) {
        let present = self.moment();
        let mut inputs = self.journal.borrow().since(swap.checkpoint.at);
        inputs.extend(std::mem::take(&mut self.journal.borrow_mut().future));
        self.go_back(lineup, swap);
        self.journal.borrow_mut().future = inputs.into();
        let (at, rollback) = (swap.checkpoint.at, true);
        self.tell(Phase::ModulesChanged, || Restored {
            at,
            rollback,
            ..Default::default()
        });
        let muted = self.muted.replace(true);
        while self.moment().step < present.step {
            self.step();
            // The step that panicked is concluded by whoever ran it.
            if self.moment().step < present.step || !self.concluding.get() {
                self.conclude_step();
            }
        }
        self.replay_inputs(|input| input.at < present);
        self.muted.set(muted);
    }
}

/// A panic's one line, and any backtrace after it.
pub(super) fn first_line(report: &str) -> (&str, &str) {
    report.split_at(report.find('\n').unwrap_or(report.len()))
}
