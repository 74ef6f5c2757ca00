//! How each composite picks among its children.

use keel::standard::behavior::Status;

use super::{Mark, Turn};
use crate::inspect::Why;
use crate::tree::{Op, PartId, Until};

impl Turn<'_> {
    fn children(&self, id: PartId) -> impl DoubleEndedIterator<Item = PartId> + Clone {
        self.program.parts[id].children.iter().copied()
    }

    fn has_ended(&self, child: PartId) -> bool {
        self.mark(child).has(Mark::ENDED)
    }

    fn tick_child(&self, child: PartId, why: Why) -> Status {
        let status = self.tick(child, why);
        self.set_flags(child, Mark::ENDED, status != Status::Running);
        status
    }

    pub(super) fn sequence(&self, id: PartId) -> Status {
        // An edit may have taken the running child away.
        let after_the_ended = || {
            self.children(id)
                .rfind(|child| self.has_ended(*child))
                .map_or(0, |ended| ended + 1)
        };
        let (first, mut why) = (
            self.running_child(id).unwrap_or_else(after_the_ended),
            Why::First,
        );
        for child in self.children(id).filter(|child| *child >= first) {
            match self.tick_child(child, why) {
                Status::Success => why = Why::After(child),
                other => return other,
            }
        }
        Status::Success
    }

    pub(super) fn selector(&self, id: PartId) -> Status {
        let running = self.running_child(id);
        let (first, mut why) = match running.and_then(|running| self.usurp(id, running)) {
            Some(rival) => (rival, Why::TookOver),
            None => (running.unwrap_or(0), Why::First),
        };
        for child in self.children(id).filter(|child| *child >= first) {
            match self.tick(child, why) {
                Status::Failure => why = Why::After(child),
                other => return other,
            }
            let claims =
                !self.program.parts[child].bids.is_empty() && self.claims(id, child, child);
            self.set_flags(child, Mark::CLAIMED, claims);
        }
        Status::Failure
    }

    pub(super) fn utility(&self, id: PartId) -> Status {
        let running = self.running_child(id);
        let rival = running.and_then(|running| self.usurp(id, running));
        if rival.is_some() {
            self.children(id)
                .for_each(|child| self.set_flags(child, Mark::ENDED, false));
        }
        let mut next = rival.or(running);
        while let Some(child) = next
            .take()
            .or_else(|| self.best(self.children(id).filter(|child| !self.has_ended(*child))))
        {
            if !self.is_running(child) {
                for rival in self.program.rivals(id, child) {
                    self.set_flags(rival, Mark::CLAIMED, self.claims(id, rival, child));
                }
            }
            match self.tick_child(child, Why::Score) {
                Status::Failure => {}
                other => return other,
            }
        }
        Status::Failure
    }

    pub fn appeal(&self, child: PartId) -> f64 {
        self.number(&self.program.parts[child].appeal)
    }

    /// The first of those with the highest score.
    fn best(&self, children: impl Iterator<Item = PartId>) -> Option<PartId> {
        children.reduce(|best, child| {
            if self.appeal(child) > self.appeal(best) {
                child
            } else {
                best
            }
        })
    }

    /// Aborts the running child for a sibling that has a new claim and can start, and returns that.
    fn usurp(&self, parent: PartId, running: PartId) -> Option<PartId> {
        if self.answer.get().is_some() {
            return None;
        }
        let mut claimants = self.program.rivals(parent, running).filter(|rival| {
            let (claimed, claims) = (
                self.mark(*rival).has(Mark::CLAIMED),
                self.claims(parent, *rival, running),
            );
            self.set_flags(*rival, Mark::CLAIMED, claims);
            let is_unchecked = |condition: PartId| !self.program.parts[condition].aborts_others();
            claims
                && !claimed
                && self
                    .program
                    .chain(*rival)
                    .all(|node| self.obstacle(node, is_unchecked).is_none())
        });
        let rival = match self.program.parts[parent].op {
            Op::Selector => claimants.next(),
            _ => self.best(claimants),
        }?;
        self.abort(running, Why::Displaced(rival));
        Some(rival)
    }

    fn claims(&self, parent: PartId, rival: PartId, running: PartId) -> bool {
        let is_better = match &self.program.parts[parent].op {
            Op::Utility { margin, .. } => {
                self.appeal(rival) > self.appeal(running) + self.number(margin)
            }
            _ => true,
        };
        is_better
            && self.program.parts[rival]
                .bids
                .iter()
                .all(|condition| self.holds(*condition))
            && self
                .program
                .chain(rival)
                .all(|node| self.cooling_until(node).is_none())
    }

    pub(super) fn lottery(&self, id: PartId) -> Status {
        while let Some(child) = self.running_child(id).or_else(|| self.draw(id)) {
            match self.tick_child(child, Why::Chance) {
                Status::Failure => {}
                other => return other,
            }
        }
        Status::Failure
    }

    fn draw(&self, id: PartId) -> Option<PartId> {
        let mut left = self
            .children(id)
            .filter(|child| !self.has_ended(*child) && self.appeal(*child) > 0.0);
        let total: f64 = left.clone().map(|child| self.appeal(child)).sum();
        let mut ticket = total
            * f64::from(
                self.random(id, self.stage.now, left.clone().count())
                    .range(0.0..1.0),
            );
        let last = left.next_back();
        let wins = |child: &PartId| {
            ticket -= self.appeal(*child);
            ticket < 0.0
        };
        left.find(wins).or(last)
    }

    pub(super) fn parallel(&self, id: PartId, until: Until) -> Status {
        let outer = self.in_parallel.replace(true);
        let decisive = self
            .children(id)
            .filter(|child| !self.has_ended(*child))
            .find_map(
                |child| match (self.tick_child(child, Why::Parallel), until) {
                    (Status::Running, _)
                    | (Status::Success, Until::All)
                    | (Status::Failure, Until::Any) => None,
                    (status, _) => Some((child, status)),
                },
            );
        self.in_parallel.set(outer);
        match decisive {
            Some((ended, status)) => {
                self.children(id)
                    .for_each(|child| self.abort(child, Why::After(ended)));
                status
            }
            None if self.running_child(id).is_some() => Status::Running,
            None => (until != Until::Any).into(),
        }
    }
}
