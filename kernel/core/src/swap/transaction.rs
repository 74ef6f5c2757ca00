//! A swap: all of it happens, or the game is put back as it was.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use keel_abi::kernel::{Input, Snapshot};
use keel_abi::manifest::Phase;
use keel_abi::{Error, ErrorKind, Result};

use crate::config::Config;
use crate::kernel::Kernel;
use crate::lineup::{Lineup, Member};
use crate::seat::Seat;
use crate::snapshot::saved;

/// For how many steps new code is on probation.
pub const PROBATION_STEPS: u64 = 60;

/// The way back from a swap.
pub struct Probation {
    /// The modules that were added, removed or swapped, as they were before.
    pub changed: BTreeMap<String, Predecessor>,
    pub checkpoint: Rc<Snapshot>,
    /// The count of steps run at which the new code is trusted.
    pub ends: u64,
}

#[derive(Default)]
pub struct Predecessor {
    /// None if the module was added.
    pub member: Option<Member>,
    /// Why it was parked, if it was.
    pub failure: Option<String>,
    pub(super) presentation_state: Option<Vec<u8>>,
}

impl Kernel {
    pub(super) fn swap(&self, next: Lineup, config: Option<Arc<Config>>) -> Result<()> {
        let config = config.unwrap_or_else(|| self.config());
        if config.project != self.config().project {
            return Err(Error::invalid(
                "`project` cannot change while the game runs",
            ));
        }
        let names = self.changed_modules(&next)?;
        if names.is_empty() {
            self.install(Rc::new(next));
            self.adopt(config);
            return Ok(());
        }
        self.reloads.borrow_mut().begun = true;
        // Old code that panics in saving is dealt with first, so that its fix can come in.
        let way_back = self.way_back(&names).or_else(|_| {
            self.recover()?;
            self.way_back(&names)
        })?;
        let (before, old_config) = (Rc::clone(&self.cast().lineup), self.adopt(config));
        if let Err(error) = self.advance(next, &way_back) {
            let error = self.blame(error);
            self.adopt(old_config);
            self.go_back(before, &way_back);
            return Err(error);
        }
        self.announce(&way_back);
        self.put_on_probation(way_back);
        Ok(())
    }

    /// Goes back to a snapshot, or stays here if it is refused.
    pub fn rewind(&self, snapshot: Rc<Snapshot>, inputs: Vec<Input>, until: u64) -> Result<()> {
        let way_back = self.way_back(&[])?;
        let history = std::mem::take(&mut *self.journal.borrow_mut());
        self.journal.borrow_mut().feeding = until > 0;
        let applied = self
            .apply_snapshot(&snapshot)
            .and_then(|()| self.no_panics());
        self.journal.replace(history);
        if let Err(error) = applied {
            let error = self.blame(error);
            self.go_back(Rc::clone(&self.cast().lineup), &way_back);
            return Err(error);
        }
        let mut journal = self.journal.borrow_mut();
        journal.rewind(snapshot.at);
        (journal.future, journal.until) = (inputs.into(), until);
        journal.follows_step = false;
        self.commands.borrow_mut().hurry = None;
        // The journal no longer leads here from the moments of recent swaps.
        for probation in self.probations.borrow_mut().iter_mut() {
            probation.checkpoint = Rc::clone(&snapshot);
        }
        Ok(())
    }

    fn adopt(&self, config: Arc<Config>) -> Arc<Config> {
        if config.seed != self.config().seed {
            self.seed.set(config.seed);
        }
        self.config.replace(config)
    }

    fn changed_modules(&self, next: &Lineup) -> Result<Vec<String>> {
        let before = Rc::clone(&self.cast().lineup);
        let generation = |of: &Lineup, name: &str| of.member(name).map(|m| m.generation);
        let differs = |m: &&Member| generation(&before, &m.name) != generation(next, &m.name);
        let cast = self.cast();
        let mut leaving = before.members.iter().zip(&cast.seats);
        if let Some((pinned, _)) = leaving
            .find(|(member, seat)| member.manifest().pinned && differs(member) && seat.running())
        {
            let name = &pinned.name;
            let cause = format_args!("`{name}` is pinned for the life of the process");
            return Err(Error::new(format_args!("{cause}; restart to change it")));
        }
        let changed = before.members.iter().chain(&next.members).filter(differs);
        Ok(changed.map(|member| member.name.clone()).collect())
    }

    fn way_back(&self, names: &[String]) -> Result<Probation> {
        let checkpoint = Rc::new(self.take_snapshot()?);
        let (cast, mut changed) = (self.cast(), BTreeMap::<_, Predecessor>::new());
        changed.extend(
            names
                .iter()
                .map(|name| (name.clone(), Predecessor::default())),
        );
        for (member, seat) in cast.lineup.members.iter().zip(&cast.seats) {
            let Some(predecessor) = changed.get_mut(&member.name) else {
                continue;
            };
            predecessor.member = Some(member.clone());
            predecessor.failure = seat.failure.borrow().clone();
            predecessor.presentation_state = self.save_presentation(member, seat)?;
        }
        Ok(Probation {
            changed,
            checkpoint,
            ends: self.clock.borrow().steps_run + PROBATION_STEPS,
        })
    }

    fn advance(&self, next: Lineup, way_back: &Probation) -> Result<()> {
        let changed = |seat: &Seat| way_back.changed.contains_key(&seat.name);
        self.see_off(&next);
        self.stop_where(changed);
        self.panics
            .borrow_mut()
            .retain(|(name, _)| !way_back.changed.contains_key(name));
        self.install(Rc::new(next));
        for seat in self.cast().seats.iter().filter(|seat| changed(seat)) {
            seat.failure.take();
        }
        self.start_idle(|member, seat, started| {
            started?;
            match saved(&way_back.checkpoint, member) {
                Some(saved) if self.hand_over(member, seat, saved)? => {
                    self.carry_presentation(member, seat, way_back)
                }
                _ => Ok(()),
            }
        })?;
        self.simulate(|| self.try_phase(Phase::ModulesChanged))?;
        self.no_panics()
    }

    /// Lets the others react while modules that get no successor can still be called.
    fn see_off(&self, next: &Lineup) {
        let cast = self.cast();
        for (member, seat) in cast.lineup.members.iter().zip(&cast.seats) {
            let successor = next.member(&member.name).map(|next| &next.manifest().name);
            seat.leaving.set(successor != Some(&member.manifest().name));
        }
        if cast.seats.iter().any(|seat| seat.leaving.get()) {
            self.simulate(|| self.run_phase(Phase::ModulesChanged));
        }
    }

    pub(super) fn save_presentation(
        &self,
        member: &Member,
        seat: &Seat,
    ) -> Result<Option<Vec<u8>>> {
        let entries = member.manifest().presentation_state.as_ref();
        let entries = entries.filter(|_| seat.running());
        let state = entries.map(|entries| self.enter(seat, entries.save, &[]).map(Vec::from));
        state.transpose()
    }

    fn carry_presentation(&self, member: &Member, seat: &Seat, way_back: &Probation) -> Result<()> {
        let predecessor = way_back.changed.get(&member.name);
        let state = predecessor.and_then(|before| before.presentation_state.as_ref());
        let (Some(entries), Some(state)) = (&member.manifest().presentation_state, state) else {
            return Ok(());
        };
        match self.enter(seat, entries.restore, state) {
            Err(error) if error.kind() == ErrorKind::Unsupported => {
                tracing::warn!(
                    module = seat.name,
                    "cannot read its presentation state ({error})"
                );
                Ok(())
            }
            restored => restored.map(drop),
        }
    }

    /// Returns to a lineup, and to the moment of a swap. A module that cannot follow is parked.
    pub(super) fn go_back(&self, lineup: Rc<Lineup>, way_back: &Probation) {
        self.panics.take();
        self.stop_where(|seat| seat.halted.get() || way_back.changed.contains_key(&seat.name));
        self.install(lineup);
        for seat in &self.cast().seats {
            if let Some(predecessor) = way_back.changed.get(&seat.name) {
                seat.failure.replace(predecessor.failure.clone());
            }
        }
        _ = self.start_idle(|member, seat, started| {
            if let Err(error) =
                started.and_then(|()| self.carry_presentation(member, seat, way_back))
            {
                self.park(seat, &error.to_string());
            }
            Ok(())
        });
        self.stop_unsupplied();
        if let Err(error) = self.apply_snapshot(&way_back.checkpoint) {
            tracing::error!("the way back was not exact: {error}");
        }
    }

    pub fn no_panics(&self) -> Result<()> {
        match self.panics.borrow().is_empty() {
            true => Ok(()),
            false => Err(Error::new("a module panicked")),
        }
    }

    /// A panic is the cause of whatever error followed it.
    pub fn blame(&self, error: Error) -> Error {
        match self.panics.borrow().first() {
            Some((name, report)) => Error::new(format_args!("`{name}` {report}")),
            None => error,
        }
    }

    fn announce(&self, swap: &Probation) {
        let lineup = &self.cast().lineup;
        for (name, predecessor) in &swap.changed {
            self.reloads.borrow_mut().refusals.remove(name);
            let (before, after) = (predecessor.member.as_ref(), lineup.member(name));
            let implementation = |member: &Member| member.manifest().name.clone();
            match (before.map(implementation), after) {
                (_, None) => tracing::info!(module = name, "removed"),
                (None, _) => tracing::info!(module = name, "added"),
                (Some(old), Some(new)) if old != implementation(new) => {
                    let new = implementation(new);
                    let how = "which rebuilds from components";
                    tracing::info!(module = name, "replaced `{old}` with `{new}`, {how}");
                }
                (_, Some(new)) => {
                    tracing::info!(module = name, "swapped in generation {}", new.generation)
                }
            }
        }
    }

    /// Of several unproven swaps of the same modules, only the first and the last can be undone,
    /// so reloading a paused game costs no more with each time.
    fn put_on_probation(&self, swap: Probation) {
        let mut probations = self.probations.borrow_mut();
        let alike = |other: &Probation| other.changed.keys().eq(swap.changed.keys());
        let first = probations.iter().position(alike);
        if let Some(last) = probations
            .iter()
            .rposition(alike)
            .filter(|last| Some(*last) != first)
        {
            probations.remove(last);
        }
        probations.push(swap);
    }
}
