//! Every agent, with its tree and its team.

use std::collections::BTreeMap;
use std::rc::Rc;

use keel::prelude::*;
use keel::{Type, schema};

use super::blackboard::Team;
use crate::inspect::hash_of;
use crate::tree::{ANY_ENTITY, Datum, Fault, Key, PartId, Program, Recipe};

#[derive(Default)]
pub struct Roster {
    /// In order of id.
    pub agents: Vec<Agent>,
    pub trees: Vec<Tree>,
    pub teams: Vec<Team>,
    /// What was written to entities whose `behavior` has yet to start.
    pub early: BTreeMap<Entity, BTreeMap<String, Value>>,
    /// For each period, which of its steps the next agent gets.
    pub turns: BTreeMap<u32, u32>,
}

#[derive(Default)]
pub struct Agent {
    pub entity: Entity,
    pub extra: Option<Box<Extra>>,
    /// Where its row starts among its tree's.
    pub row: usize,
    /// The steps between its ticks.
    pub period: u32,
    /// The frame of its next tick.
    pub due: u32,
    /// Before this frame, its tick comes down to a tick of `leaf`. Zero when something has changed.
    pub wake: u32,
    /// The last frame in which its tree was walked.
    pub walked: u32,
    /// One more than its team's position; zero for none.
    pub team: u32,
    /// The version of its team that its shared keys are a copy of.
    pub synced: u32,
    pub tree: u32,
    pub leaf: u32,
}

/// What has no fixed size, and most agents lack.
#[derive(Data, Clone, Default, PartialEq)]
pub struct Extra {
    pub texts: Vec<String>,
    pub states: Vec<NodeState>,
    /// The component's `blackboard`, as last applied.
    pub overrides: BTreeMap<String, Value>,
}

#[derive(Data, Clone, Default, PartialEq)]
pub struct NodeState {
    pub part: u32,
    pub bytes: Vec<u8>,
}

/// One program, with its agents' rows.
#[derive(Default)]
pub struct Tree {
    pub recipe: Recipe,
    pub program: Rc<Program>,
    pub rows: Vec<u8>,
    pub free_rows: Vec<usize>,
    /// The schema that each type's [`NodeState`]s are packed by.
    pub shapes: BTreeMap<String, Type>,
    /// The hash of each key's first default. A key that still has that value adds nothing to a
    /// digest, so neither a new key nor a new default makes one take differ from another.
    pub origins: BTreeMap<String, u32>,
    /// The edition of the catalog that the program was compiled with.
    pub edition: u64,
    /// What its files were last compared with.
    pub review: Option<Review>,
    /// The faults that were last logged. They may be those of a newer version, which was refused.
    pub reported: Vec<Fault>,
}

#[derive(Clone, Default)]
pub struct Review {
    pub edition: u64,
    pub revision: u64,
    pub assets: Vec<Asset>,
    pub versions: Vec<u64>,
}

impl Agent {
    pub fn extra_mut(&mut self) -> &mut Extra {
        self.extra.get_or_insert_default()
    }

    pub fn state(&self, part: PartId) -> Option<&[u8]> {
        let mut states = self.extra.as_ref()?.states.iter();
        states
            .find(|state| state.part as usize == part)
            .map(|state| &state.bytes[..])
    }

    pub fn set_state(&mut self, part: PartId, bytes: &[u8]) {
        let (states, part) = (&mut self.extra_mut().states, part as u32);
        match states.iter_mut().find(|state| state.part == part) {
            Some(state) => bytes.clone_into(&mut state.bytes),
            None => states.push(NodeState {
                part,
                bytes: bytes.to_vec(),
            }),
        }
    }

    pub fn overrides(&self) -> BTreeMap<String, Value> {
        self.extra
            .as_ref()
            .map(|extra| extra.overrides.clone())
            .unwrap_or_default()
    }
}

impl Tree {
    pub fn new(recipe: Recipe, program: Program, edition: u64) -> Self {
        let origin = |key: &Key| {
            let default = Datum::new(key.ty, &key.default, ANY_ENTITY);
            let default = default.unwrap_or_else(|_| Datum::zero(key.ty));
            (key.name.clone(), hash_of(key, &default))
        };
        Self {
            origins: program.keys.iter().map(origin).collect(),
            recipe,
            program: Rc::new(program),
            edition,
            ..Self::default()
        }
    }

    pub fn is_used(&self) -> bool {
        self.rows.len() > self.free_rows.len() * self.program.row_size
    }

    pub fn new_row(&mut self) -> usize {
        let size = self.program.row_size;
        let row = self.free_rows.pop().unwrap_or_else(|| {
            self.rows.resize(self.rows.len() + size, 0);
            self.rows.len() - size
        });
        self.rows[row..][..size].fill(0);
        row
    }

    pub fn free_row(&mut self, row: usize) {
        self.free_rows.push(row);
        if !self.is_used() {
            (self.rows, self.free_rows) = Default::default();
        }
    }
}

impl Roster {
    pub fn find(&self, entity: Entity) -> Option<usize> {
        // Agents are mostly spawned together, and then the id tells the place.
        let guess = entity.0.wrapping_sub(self.agents.first()?.entity.0) as usize;
        match self.agents.get(guess) {
            Some(agent) if agent.entity == entity => Some(guess),
            _ => self
                .agents
                .binary_search_by_key(&entity, |agent| agent.entity)
                .ok(),
        }
    }

    pub fn tree_of(&self, agent: usize) -> &Tree {
        &self.trees[self.agents[agent].tree as usize]
    }

    pub fn members(&self, tree: usize) -> Vec<usize> {
        (0..self.agents.len())
            .filter(|agent| self.agents[*agent].tree as usize == tree)
            .collect()
    }

    /// Adds an agent at the end, with blank keys.
    pub fn add(&mut self, entity: Entity, tree: usize) -> usize {
        let row = self.trees[tree].new_row();
        self.agents.push(Agent {
            entity,
            row,
            tree: tree as u32,
            period: 1,
            ..Agent::default()
        });
        self.agents.len() - 1
    }

    /// Takes out agents, which are in order.
    pub fn remove(&mut self, agents: &[usize]) {
        for &agent in agents {
            self.leave_team(agent);
            let Agent { tree, row, .. } = self.agents[agent];
            self.trees[tree as usize].free_row(row);
            self.agents[agent].entity = Entity::NONE;
        }
        self.agents.retain(|agent| agent.entity != Entity::NONE);
        if self.agents.is_empty() {
            self.turns.clear();
        }
    }

    /// Gives an agent the next of the steps of a period.
    pub fn schedule(&mut self, agent: usize, period: u32, now: u32) {
        let turn = self.turns.entry(period).or_default();
        let wait = (*turn + period - now % period) % period;
        *turn = (*turn + 1) % period;
        (self.agents[agent].period, self.agents[agent].due) = (period, now + wait);
    }

    /// Repacks the states of the types whose schema has changed. One that cannot be read starts over.
    pub fn conform(&mut self, slot: usize) {
        let Tree {
            program, shapes, ..
        } = &mut self.trees[slot];
        let hosted = || {
            program
                .parts
                .iter()
                .enumerate()
                .filter_map(|(id, part)| Some((id, &part.hosted()?.ty)))
        };
        for (part, ty) in hosted() {
            let Some(old) = shapes
                .get(&ty.name)
                .filter(|old| !schema::same_layout(old, &ty.state))
            else {
                continue;
            };
            let is_readable = schema::check(old, &ty.state).is_ok();
            let agents = self
                .agents
                .iter_mut()
                .filter(|agent| agent.tree as usize == slot);
            for extra in agents.filter_map(|agent| agent.extra.as_mut()) {
                extra.states.retain_mut(|state| {
                    state.part as usize != part || {
                        let before = std::mem::take(&mut state.bytes);
                        is_readable
                            && schema::convert(
                                old,
                                &ty.state,
                                &mut &before[..],
                                None,
                                &mut state.bytes,
                            )
                            .is_ok()
                    }
                });
            }
        }
        for (_, ty) in hosted() {
            match ty.state.size() {
                Some(0) => shapes.remove(&ty.name),
                _ => shapes.insert(ty.name.clone(), ty.state.clone()),
            };
        }
    }
}
