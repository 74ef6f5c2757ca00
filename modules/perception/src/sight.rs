//! Sight: range, then the cone, then lines to the target's points.

use std::cell::Cell;

use keel::prelude::*;
use keel::standard::perception::Senses;

use crate::agents::Agent;
use crate::eye::Eye;
use crate::memory::{Channel, Sign};
use crate::obstacles::{Aim, Lookout};
use crate::targets::{Interest, Located, Survey, accepts, keep_best};

/// How many targets an agent casts rays at in a turn, for each that it can keep in mind.
const TRIES: usize = 4;

/// Why a target is not worth a ray.
pub enum Unseen {
    Ignored,
    WrongType,
    TooFar { range: f32 },
    OutsideCone,
}

pub struct Sight<'a> {
    eye: Eye,
    senses: &'a Senses,
    interest: Interest<'a>,
    cosine: f32,
}

impl<'a> Sight<'a> {
    pub fn new(eye: Eye, senses: &'a Senses, interest: Interest<'a>) -> Self {
        let cosine = Vec2::from_angle((senses.fov / 2.0).to_radians()).x;
        Self {
            eye,
            senses,
            interest,
            cosine,
        }
    }

    /// All the tests but the rays. `held` is whether the target was seen in the last turn.
    pub fn glance(&self, target: &Located, held: bool) -> Result<(), Unseen> {
        let senses = self.senses;
        let range = (senses.sight_range).max(if held { senses.lose_range } else { 0.0 });
        let in_range = self.eye.offset(target.place.position).length_squared() <= range * range;
        if !self.interest.covers(target.entity, target.traits) {
            Err(Unseen::Ignored)
        } else if !accepts(&senses.sight_types, &target.traits.types) {
            Err(Unseen::WrongType)
        } else if !in_range {
            Err(Unseen::TooFar { range })
        } else if self.aims(target).next().is_none() {
            Err(Unseen::OutsideCone)
        } else {
            Ok(())
        }
    }

    /// The target's points that are in the cone.
    pub fn aims(&self, target: &Located) -> impl Iterator<Item = Aim> {
        let points = target
            .points()
            .filter(|point| self.eye.faces(*point, self.cosine));
        points.map(move |point| Aim {
            point,
            target: target.entity,
        })
    }

    /// Fills `seen`, which is empty.
    pub fn look(
        &self,
        agent: &Agent,
        survey: &Survey,
        lookout: &mut Lookout,
        seen: &mut Vec<Sign>,
    ) -> Result<()> {
        let prospects = self.prospects(agent, survey);
        let mut rest = &prospects[..];
        while !rest.is_empty() && seen.len() < agent.capacity() {
            let batch;
            (batch, rest) = rest.split_at(rest.len().min(agent.capacity() - seen.len()));
            let visible = self.visible(batch, lookout)?;
            let found = batch.iter().zip(visible).filter(|(_, visible)| *visible);
            seen.extend(found.map(|(target, _)| Sign::of(target, Channel::Sight)));
        }
        Ok(())
    }

    /// Those worth a ray: by priority, then those that it already sees, then the nearest.
    fn prospects<'s>(&self, agent: &Agent, survey: &Survey<'s>) -> Vec<Located<'s>> {
        let seen = agent
            .mind
            .memories
            .iter()
            .filter(|memory| memory.senses_by(Channel::Sight));
        // Each with whether the index has found it again.
        let mut held = Vec::with_capacity(agent.mind.memories.len());
        held.extend(seen.map(|memory| (memory.target, Cell::new(false))));
        held.sort_unstable();
        let hold = |target: &Located| {
            held.binary_search_by_key(&target.entity, |(entity, _)| *entity)
                .ok()
        };
        let mut targets = survey.near(
            &self.eye,
            self.senses.sight_range,
            agent.mind.turns,
            |target| {
                let held = hold(target).inspect(|at| held[*at].1.set(true));
                self.glance(target, held.is_some()).is_ok()
            },
        );
        let missed = held.iter().filter(|(_, found)| !found.get());
        let missed = missed.filter_map(|(entity, _)| survey.find(*entity));
        targets.extend(missed.filter(|target| self.glance(target, true).is_ok()));
        keep_best(&mut targets, agent.capacity() * TRIES, |target| {
            let (priority, distance, entity) = target.rank(&self.eye);
            (priority, hold(target).is_none(), distance, entity)
        });
        targets
    }

    /// Casts at each target's first point, and at the others only where that one is hidden.
    fn visible(&self, targets: &[Located], lookout: &mut Lookout) -> Result<Vec<bool>> {
        let mut aims = Vec::with_capacity(targets.len());
        aims.extend(targets.iter().filter_map(|target| self.aims(target).next()));
        let blockers = lookout.blockers(&aims)?;
        let mut visible: Vec<bool> = blockers.iter().map(Option::is_none).collect();
        let hidden = targets.iter().enumerate().filter(|(at, _)| !visible[*at]);
        let others =
            hidden.flat_map(|(at, target)| self.aims(target).skip(1).map(move |aim| (at, aim)));
        aims.clear();
        let mut casts = (Vec::with_capacity(targets.len()), aims);
        casts.extend(others);
        let (owners, aims): (Vec<usize>, _) = casts;
        for (owner, blocker) in owners.into_iter().zip(lookout.blockers(&aims)?) {
            visible[owner] |= blocker.is_none();
        }
        Ok(visible)
    }
}
