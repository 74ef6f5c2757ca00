//! Starting and stopping instances. All of it happens at a boundary.

use std::rc::Rc;

use keel_abi::Result;

use crate::kernel::{Cast, Kernel};
use crate::lineup::{Lineup, Member};
use crate::port;
use crate::seat::Seat;

impl Kernel {
    /// Makes a lineup the running one. Modules that it shares with the last keep their seats.
    pub fn install(&self, lineup: Rc<Lineup>) {
        let before = self.cast();
        let seats = lineup.members.iter().enumerate().map(|(position, member)| {
            let kept = before.seats.iter().find(|seat| seat.name == member.name);
            let seat = kept.map_or_else(|| Rc::new(Seat::new(&member.name)), Rc::clone);
            seat.position.set(position);
            seat.leaving.set(false);
            seat
        });
        let seats = seats.collect();
        for gone in (before.seats.iter()).filter(|seat| lineup.member(&seat.name).is_none()) {
            self.journal.borrow_mut().keep_for(&gone.name, None);
        }
        if let Ok(mut names) = self.pulse.vitals.names.lock() {
            *names = lineup.members.iter().map(|m| m.name.clone()).collect();
        }
        self.cast.replace(Rc::new(Cast { lineup, seats }));
    }

    /// Starts each module that could run and doesn't, and calls `started` before the next.
    pub fn start_idle(
        &self,
        mut started: impl FnMut(&Member, &Rc<Seat>, Result<()>) -> Result<()>,
    ) -> Result<()> {
        let cast = self.cast();
        for (position, (member, seat)) in cast.lineup.members.iter().zip(&cast.seats).enumerate() {
            if !seat.occupied() && seat.failure.borrow().is_none() && cast.supplied(position) {
                started(member, seat, self.start(member, seat))?;
            }
        }
        Ok(())
    }

    fn start(&self, member: &Member, seat: &Rc<Seat>) -> Result<()> {
        self.new_lineage(seat);
        let host = port::open(self, seat, &member.image);
        let started = self.within(seat, || seat.start(member.image.descriptor, host));
        started.map_err(|error| error.at(format_args!("cannot start `{}`", member.name)))
    }

    /// Replaces an instance with one that has no state.
    pub fn restart(&self, member: &Member, seat: &Rc<Seat>) -> Result<()> {
        if member.manifest().pinned {
            return Ok(());
        }
        self.stop(seat);
        self.start(member, seat)
    }

    pub fn new_lineage(&self, seat: &Seat) {
        self.last_lineage.set(self.last_lineage.get() + 1);
        seat.lineage.set(self.last_lineage.get());
    }

    /// Stops the chosen modules, those that started last first.
    pub fn stop_where(&self, chosen: impl Fn(&Seat) -> bool) {
        let cast = self.cast();
        let seats = cast.seats.iter().rev().filter(|seat| chosen(seat));
        seats.for_each(|seat| self.stop(seat));
    }

    /// Stops each module that requires one that is down.
    pub fn stop_unsupplied(&self) {
        let cast = self.cast();
        for (position, seat) in cast.seats.iter().enumerate() {
            if seat.occupied() && !cast.supplied(position) {
                seat.halted.set(true);
            }
        }
        self.stop_where(|seat| seat.halted.get());
    }

    fn stop(&self, seat: &Seat) {
        // Old code that fails on its way out must not stand in the way of its fix.
        if let Err(error) = self.within(seat, || seat.stop()) {
            tracing::warn!(module = seat.name, "while stopping, {error}");
        }
        self.commands.borrow_mut().abandon(&seat.name);
    }
}

impl Cast {
    /// Whether all that a module requires is running.
    fn supplied(&self, position: usize) -> bool {
        let mut requirements = self.lineup.requirements[position].iter();
        requirements.all(|at| *at == position || self.seats[*at].running())
    }
}
