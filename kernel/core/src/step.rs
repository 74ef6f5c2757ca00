//! Running phases, and the fixed step that is made of them.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use keel_abi::kernel::{Ran, Stepped};
use keel_abi::manifest::Phase;
use keel_abi::{Error, Result};

use crate::kernel::Kernel;
use crate::seat::Seat;

pub const STEP: [Phase; 4] = [
    Phase::PreUpdate,
    Phase::Update,
    Phase::Physics,
    Phase::PostUpdate,
];

impl Kernel {
    pub fn step(&self) {
        let step = self.clock.borrow().step + 1;
        self.replay_inputs(|input| input.at.step < step);
        self.pulse.vitals.step.store(step, Relaxed);
        self.simulate(|| {
            if !self.bus.borrow().simulation.parcels.is_empty() {
                self.simulation_boundary(Phase::PreUpdate);
            }
            for phase in STEP {
                self.run_phase(phase);
                self.simulation_boundary(phase);
            }
        });
        self.pulse.vitals.step.store(0, Relaxed);
        self.clock.borrow_mut().step = step;
        self.turn_journal();
    }

    /// Ends a step whose effects have run, or feeds in what they did when it was recorded.
    pub fn conclude_step(&self) {
        let step = self.clock.borrow().step;
        self.replay_inputs(|input| input.follows_step && input.at.step <= step);
        self.tell(Phase::PostUpdate, || Stepped {
            step,
            ..Default::default()
        });
    }

    pub fn simulation_boundary(&self, phase: Phase) {
        self.deliver(phase, |bus| &mut bus.simulation);
        self.run_phase(Phase::Settle);
    }

    /// Runs a presentation phase, with the messages sent before and during it.
    pub fn present(&self, phase: Phase) {
        self.deliver(phase, |bus| &mut bus.presentation);
        self.run_phase(phase);
        self.deliver(phase, |bus| &mut bus.presentation);
    }

    /// Runs a phase, logging its systems' errors.
    pub fn run_phase(&self, phase: Phase) {
        let cast = self.cast();
        for (position, entry) in cast.lineup.systems.get(&phase).into_iter().flatten() {
            self.run_entry(&cast.seats[*position], phase, *entry, &[]);
        }
    }

    /// Runs all of a phase, and returns the first error.
    pub fn try_phase(&self, phase: Phase) -> Result<()> {
        let (cast, mut outcome) = (self.cast(), Ok(()));
        for (position, entry) in cast.lineup.systems.get(&phase).into_iter().flatten() {
            let seat = &cast.seats[*position];
            if seat.running() {
                outcome = outcome.and(self.enter(seat, *entry, &[]).map(drop));
                self.audit(seat, phase);
            }
        }
        outcome
    }

    pub fn run_entry(&self, seat: &Seat, phase: Phase, entry: u32, input: &[u8]) {
        if !seat.running() {
            return;
        }
        let began = Instant::now();
        let outcome = self.enter(seat, entry, input);
        seat.record(phase, began.elapsed());
        if let Err(error) = outcome {
            self.report(seat, entry, error);
        }
        if self.pulse.in_step() {
            self.audit(seat, phase);
        }
    }

    fn audit(&self, seat: &Seat, phase: Phase) {
        // Not for the auditor's own handler.
        if self.auditing.replace(false) {
            self.tell(phase, || Ran {
                module: seat.name.clone(),
                pending: self.bus.borrow().simulation.hash(),
                ..Default::default()
            });
            self.auditing.set(true);
        }
    }

    /// Logs an entry's error, unless it is the last one again or only the echo of a panic.
    pub fn report(&self, seat: &Seat, entry: u32, error: Error) {
        if !self.panics.borrow().is_empty() {
            return;
        }
        let last = seat.errors.borrow_mut().insert(entry, error.clone());
        if last.as_ref() != Some(&error) {
            tracing::error!(module = seat.name, "{error}");
        }
    }
}
