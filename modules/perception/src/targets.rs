//! The entities that can be sensed, and where they are in this step.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::rc::Rc;

use keel::prelude::*;
use keel::standard::perception::{Perceivable, Senses};
use keel::world::Placement;

use crate::PerceptionModule;
use crate::eye::Eye;
use crate::grid::Index;
use crate::roster::Roster;
use crate::scene::shared;

const MOST_POINTS: usize = 16;
/// How many targets of one cell an agent looks at in a turn. Its next turn takes the next so many.
const MOST_IN_A_CELL: usize = 512;

pub type Targets = Roster<Rc<Perceivable>>;

impl Hooks<Perceivable> for PerceptionModule {
    fn on_start(&mut self, _: &Context, entity: Entity, target: Perceivable) -> Result<()> {
        let count = target.points.len();
        if count > MOST_POINTS {
            let cause = format_args!("`points` has {count}; keep at most {MOST_POINTS}");
            return Err(Error::invalid(cause));
        }
        let targets = &mut self.scene.get_mut().targets;
        targets.insert(entity, shared(targets.rows().last(), &target));
        Ok(())
    }

    fn on_stop(&mut self, _: &Context, entity: Entity) {
        self.scene.get_mut().targets.remove(entity);
    }

    fn on_live(&mut self, ctx: &Context, entity: Entity, target: Perceivable) -> Result<bool> {
        self.on_start(ctx, entity, target).map(|()| true)
    }
}

/// Whose presence an agent cares about.
#[derive(Clone, Copy)]
pub struct Interest<'a> {
    agent: Entity,
    teams: &'a [String],
    overlooked: Option<&'a str>,
}

impl<'a> Interest<'a> {
    pub fn of(agent: Entity, senses: &'a Senses, targets: &'a Targets) -> Self {
        let own = senses.ignores_allies.then(|| targets.get(agent)).flatten();
        Self {
            agent,
            teams: &senses.teams,
            overlooked: own
                .map(|own| own.team.as_str())
                .filter(|team| !team.is_empty()),
        }
    }

    pub fn covers(&self, entity: Entity, target: &Perceivable) -> bool {
        entity != self.agent
            && target.detectable
            && self.overlooked != Some(&target.team)
            && (self.teams.is_empty() || self.teams.contains(&target.team))
    }
}

/// Whether a filter of types lets any of these through.
pub fn accepts(filter: &[String], types: &[String]) -> bool {
    filter.is_empty() || types.iter().any(|name| filter.contains(name))
}

/// Puts the first `most` targets by a rank in order, and drops the rest. No two ranks are equal.
pub fn keep_best<Rank: Ord + Copy>(
    targets: &mut Vec<Located>,
    most: usize,
    rank: impl Fn(&Located) -> Rank,
) {
    if targets.len() <= most {
        return targets.sort_unstable_by_key(rank);
    }
    let mut ranked: Vec<_> = targets.iter().map(rank).zip(0..).collect();
    ranked.select_nth_unstable(most);
    ranked.truncate(most);
    ranked.sort_unstable();
    *targets = ranked
        .iter()
        .map(|(_, at): &(_, usize)| targets[*at])
        .collect();
}

/// A target where it is now.
#[derive(Clone, Copy)]
pub struct Located<'a> {
    pub entity: Entity,
    pub traits: &'a Perceivable,
    pub place: Placement,
}

impl Located<'_> {
    /// The places at which it can be seen, its origin first.
    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        let place = &self.place;
        let point = |offset: &Vec3| match self.traits.world_axes {
            true => place.position + *offset,
            false => place.position + place.rotation * (place.scale * *offset),
        };
        std::iter::once(place.position).chain(self.traits.points.iter().map(point))
    }

    /// Lower is more worth an agent's while.
    pub fn rank(&self, eye: &Eye) -> (Reverse<i32>, u32, Entity) {
        // The bits of numbers that are not negative are in the numbers' order.
        let distance = eye.offset(self.place.position).length_squared().to_bits();
        (Reverse(self.traits.priority), distance, self.entity)
    }
}

/// Where all the targets are in one step.
pub struct Survey<'a> {
    pub targets: &'a Targets,
    places: Vec<Placement>,
    index: Index,
    /// Room for the answers of the index.
    found: RefCell<(Vec<u32>, Vec<Located<'a>>)>,
}

impl<'a> Survey<'a> {
    pub fn take(ctx: &Context, targets: &'a Targets) -> Result<Self> {
        let places = ctx.world().placements(targets.entities())?;
        let index = Index::new(places.iter().map(|place| place.position).collect());
        Ok(Self {
            targets,
            places,
            index,
            found: RefCell::default(),
        })
    }

    pub fn find(&self, entity: Entity) -> Option<Located<'a>> {
        self.targets.slot(entity).map(|slot| self.at(slot))
    }

    /// The wanted targets in range, or in a dense crowd those that this turn is for.
    pub fn near(
        &self,
        eye: &Eye,
        range: f32,
        turn: u32,
        mut wanted: impl FnMut(&Located) -> bool,
    ) -> Vec<Located<'a>> {
        let (slots, targets) = &mut *self.found.borrow_mut();
        let grid = self.index.grid(range, eye.flat);
        grid.near(eye.position, range, MOST_IN_A_CELL, turn, slots);
        // Copying them all first lets the cache misses overlap.
        targets.clear();
        targets.extend(slots.iter().map(|slot| self.at(*slot as usize)));
        targets.retain(|target| wanted(target));
        // With room for those that the caller finds by other means.
        let mut found = Vec::with_capacity(targets.len() + 4);
        found.extend_from_slice(targets);
        found
    }

    fn at(&self, slot: usize) -> Located<'a> {
        Located {
            entity: self.targets.entities()[slot],
            traits: &self.targets.rows()[slot],
            place: self.places[slot],
        }
    }
}
