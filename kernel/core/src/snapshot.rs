//! Saving and restoring the whole simulation. Swaps, rollbacks, saved games and rewinds all use it.

use std::collections::BTreeMap;
use std::rc::Rc;

use keel_abi::kernel::{Batch, Input, Restored, SavedModule, SavedState, Snapshot, Ticket};
use keel_abi::manifest::Phase;
use keel_abi::{Data, Error, ErrorKind, Result, Value};

use crate::bus::{Parcel, Queue};
use crate::kernel::Kernel;
use crate::lineup::Member;
use crate::seat::Seat;

const MAX_SHELVED: usize = 4096;
const MAX_EMPTY_MESSAGES: usize = 1 << 20;

/// The snapshots that `snapshot.take` has made.
#[derive(Default)]
pub struct Shelf {
    last: u64,
    snapshots: BTreeMap<u64, Rc<Snapshot>>,
}

impl Shelf {
    pub fn put(&mut self, snapshot: Snapshot) -> Result<u64> {
        if self.snapshots.len() >= MAX_SHELVED {
            let cause = format_args!("{MAX_SHELVED} snapshots are held; free some");
            return Err(Error::new(format_args!("{cause} with snapshot.drop")));
        }
        self.last += 1;
        self.snapshots.insert(self.last, Rc::new(snapshot));
        Ok(self.last)
    }

    pub fn get(&self, number: u64) -> Result<Rc<Snapshot>> {
        let snapshot = self.snapshots.get(&number).cloned();
        snapshot.ok_or_else(|| Error::invalid(format_args!("there is no snapshot {number}")))
    }

    pub fn remove(&mut self, number: u64) -> Result<()> {
        self.get(number).map(|_| _ = self.snapshots.remove(&number))
    }

    pub fn oldest_step(&self) -> Option<u64> {
        self.snapshots.values().map(|saved| saved.at.step).min()
    }
}

/// What a snapshot holds of this very implementation under this name.
pub fn saved<'a>(snapshot: &'a Snapshot, member: &Member) -> Option<&'a SavedModule> {
    let mut modules = snapshot.modules.iter();
    modules.find(|m| m.name == member.name && m.implementation == member.manifest().name)
}

/// A batch may come from a file, where messages of no size could be made to stand for billions.
fn check_count(batch: &Batch) -> Result<()> {
    match u32::from_bytes(&batch.list) {
        Ok(count) if count as usize <= batch.list.len() + MAX_EMPTY_MESSAGES => Ok(()),
        _ => Err(Error::invalid("the messages are damaged").at(&batch.topic)),
    }
}

impl Kernel {
    pub fn take_snapshot(&self) -> Result<Snapshot> {
        self.refuse_inside_step()?;
        let (cast, mut modules) = (self.cast(), Vec::new());
        for (member, seat) in cast.lineup.members.iter().zip(&cast.seats) {
            if !seat.running() {
                continue;
            }
            let entries = member.manifest().simulation_state.as_ref();
            let state = entries.map(|entries| self.enter(seat, entries.save, &[]));
            let state = state.transpose();
            let state = state.map_err(|e| e.at(format_args!("cannot save `{}`", seat.name)))?;
            modules.push(SavedModule {
                name: member.name.clone(),
                implementation: member.manifest().name.clone(),
                lineage: seat.lineage.get(),
                state: state.map(SavedState::new),
                ..Default::default()
            });
        }
        let pending = &self.bus.borrow().simulation.parcels;
        Ok(Snapshot {
            at: self.moment(),
            seed: self.seed.get(),
            modules,
            pending: pending.iter().map(Parcel::to_batch).collect(),
            ..Default::default()
        })
    }

    /// Restores at the next boundary. If the snapshot is refused, the game stays as it is.
    pub fn request_restore(
        &self,
        snapshot: Rc<Snapshot>,
        inputs: Vec<Input>,
        until: u64,
    ) -> Result<Ticket> {
        self.refuse_inside_step()?;
        let replayed = inputs.iter().flat_map(|input| &input.messages);
        (snapshot.pending.iter().chain(replayed)).try_for_each(check_count)?;
        let ticket = self.commands.borrow_mut().open(None);
        self.defer(move |kernel| {
            let (at, rollback) = (snapshot.at, false);
            let restored = kernel.rewind(snapshot, inputs, until);
            let reply = restored
                .clone()
                .map(|()| Value::map([("frame", at.step.into())]));
            kernel.commands.borrow_mut().finish(ticket, reply);
            if restored.is_ok() {
                kernel.replay_inputs(|input| input.follows_step && input.at.step <= at.step);
                kernel.tell(Phase::ModulesChanged, || Restored {
                    at,
                    rollback,
                    ..Default::default()
                });
            }
        });
        Ok(ticket)
    }

    /// Puts every running module back as the snapshot has it. After an error the game is in no
    /// state to go on, and another snapshot must follow.
    pub fn apply_snapshot(&self, snapshot: &Snapshot) -> Result<()> {
        self.clock.borrow_mut().step = snapshot.at.step;
        self.seed.set(snapshot.seed);
        let newest = snapshot.modules.iter().map(|saved| saved.lineage).max();
        self.last_lineage
            .set(self.last_lineage.get().max(newest.unwrap_or(0)));
        let (cast, mut outcome) = (self.cast(), Ok(()));
        for (member, seat) in cast.lineup.members.iter().zip(&cast.seats) {
            if seat.running() {
                outcome = outcome.and(self.put_back(member, seat, saved(snapshot, member)));
            }
        }
        let mut pending = Queue::default();
        (snapshot.pending.iter()).for_each(|batch| pending.push(Parcel::from_batch(batch)));
        self.bus.borrow_mut().simulation = pending;
        self.journal.borrow_mut().rewind(snapshot.at);
        outcome.and(self.simulate(|| self.try_phase(Phase::ModulesChanged)))
    }

    fn put_back(
        &self,
        member: &Member,
        seat: &Rc<Seat>,
        saved: Option<&SavedModule>,
    ) -> Result<()> {
        let stateful = member.manifest().simulation_state.is_some();
        match saved {
            Some(saved) if saved.state.is_some() || !stateful => {
                self.hand_over(member, seat, saved).map(drop)
            }
            _ if stateful => self.restart(member, seat),
            _ => {
                self.new_lineage(seat);
                Ok(())
            }
        }
    }

    /// Gives a running instance its saved simulation state, and says whether it could read it.
    /// One that could not has been started afresh.
    pub fn hand_over(&self, member: &Member, seat: &Rc<Seat>, saved: &SavedModule) -> Result<bool> {
        seat.lineage.set(saved.lineage);
        let restored = match (&member.manifest().simulation_state, &saved.state) {
            (Some(entries), Some(state)) => self.enter(seat, entries.restore, state).map(drop),
            (None, Some(_)) => Err(Error::of(ErrorKind::Unsupported, "it declares no state")),
            (_, None) => Ok(()),
        };
        match restored {
            Ok(()) => Ok(true),
            Err(error) if error.kind() == ErrorKind::Unsupported => {
                let cause = format!("cannot read the saved state ({error})");
                tracing::warn!(
                    module = seat.name,
                    "{cause}; it starts without it, and rebuilds from components"
                );
                self.restart(member, seat).map(|()| false)
            }
            Err(error) => Err(error.at(format_args!("cannot restore `{}`", seat.name))),
        }
    }

    fn refuse_inside_step(&self) -> Result<()> {
        if self.simulating.get() {
            let cause = "snapshots are taken and restored between steps, not during one or an edit";
            return Err(Error::of(ErrorKind::Busy, cause));
        }
        Ok(())
    }
}
