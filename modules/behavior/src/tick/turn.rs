//! One agent's walk through its tree, and its way to its row.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use keel::prelude::*;
use keel::standard::behavior::{NodeEvent, Status};
use keel::world::Random;

use super::{Mark, Standing};
use crate::agents::{Agent, Roster, entity_named};
use crate::inspect::{Trace, Why};
use crate::tree::{Datum, Mapping, Op, Operand, PartId, Program, ROOT};

/// What all the turns of one step or edit have in common.
pub struct Stage<'a> {
    pub ctx: &'a Context,
    /// It is never held across a call to a node.
    pub roster: &'a RefCell<Roster>,
    pub trace: &'a RefCell<Trace>,
    /// The frame that this step leads to, from one.
    pub now: u32,
    pub dt: f32,
    pub muted: bool,
    seed: OnceCell<u64>,
}

pub struct Turn<'a> {
    pub stage: &'a Stage<'a>,
    pub program: Rc<Program>,
    pub agent: usize,
    pub entity: Entity,
    tree: usize,
    row: usize,
    pub is_traced: bool,
    /// What the running leaf has answered, until the walk is back at that leaf.
    pub(super) answer: Cell<Option<Status>>,
    /// The call that the walk ended at, to be made in a batch.
    pub(super) owed: Cell<Option<(PartId, NodeEvent)>>,
    /// Under a parallel the walk goes on past a running leaf, so a call cannot be put off.
    pub(super) in_parallel: Cell<bool>,
}

impl<'a> Stage<'a> {
    pub fn new(ctx: &'a Context, roster: &'a RefCell<Roster>, trace: &'a RefCell<Trace>) -> Self {
        let time = ctx.time();
        Self {
            ctx,
            roster,
            trace,
            now: time.step as u32 + 1,
            dt: time.dt,
            muted: time.muted,
            seed: OnceCell::new(),
        }
    }

    pub fn turn(&self, agent: usize) -> Turn<'_> {
        let roster = self.roster.borrow();
        let Agent {
            entity, tree, row, ..
        } = roster.agents[agent];
        Turn {
            stage: self,
            program: Rc::clone(&roster.tree_of(agent).program),
            agent,
            entity,
            tree: tree as usize,
            row,
            is_traced: self.trace.borrow().follows(entity),
            answer: Cell::new(None),
            owed: Cell::new(None),
            in_parallel: Cell::new(false),
        }
    }

    /// The fewest steps that last so long, give or take rounding.
    pub fn steps(&self, seconds: f64) -> u32 {
        (seconds / f64::from(self.dt) * (1.0 - 1e-6)).ceil() as u32
    }
}

impl Turn<'_> {
    /// Ticks the tree, or with an `answer` goes on from the leaf that gave it. Returns the call that
    /// the agent is then owed.
    pub fn walk(&self, answer: Option<Status>) -> Option<(PartId, NodeEvent)> {
        self.begin(answer.is_some());
        self.answer.set(answer);
        self.tick(ROOT, Why::Root);
        let (mut wake, mut leaf) = (u32::MAX, None);
        self.plan(ROOT, &mut wake, &mut leaf);
        let agent = &mut self.stage.roster.borrow_mut().agents[self.agent];
        agent.wake = if leaf.is_some() {
            agent.wake.min(wake)
        } else {
            0
        };
        agent.leaf = leaf.unwrap_or(ROOT) as u32;
        self.owed.take()
    }

    fn begin(&self, is_resumed: bool) {
        let roster = &mut *self.stage.roster.borrow_mut();
        let agent = &mut roster.agents[self.agent];
        // What the leaf has just written is seen at the next tick.
        if !is_resumed || agent.wake != 0 {
            agent.wake = u32::MAX;
        }
        if std::mem::replace(&mut agent.walked, self.stage.now) != self.stage.now {
            let marks = &mut roster.trees[self.tree].rows[self.row..][..self.program.parts.len()];
            marks.iter_mut().for_each(|mark| *mark &= !Mark::STARTED);
        }
    }

    /// Finds the one running leaf, and the first frame in which a clock of its branch runs out.
    fn plan(&self, node: PartId, wake: &mut u32, leaf: &mut Option<PartId>) {
        if !self.is_running(node) {
            return;
        }
        let part = &self.program.parts[node];
        for clock in part.services.iter().copied().chain([node]) {
            if !matches!(self.program.parts[clock].op, Op::Cooldown(_)) {
                *wake = self
                    .deadline(clock)
                    .map_or(*wake, |deadline| deadline.min(*wake));
            }
        }
        if part.children.is_empty() {
            *wake = if leaf.replace(node).is_some() {
                0
            } else {
                *wake
            };
        } else if self.running_child(node).is_none() {
            *wake = 0;
        }
        for &child in part
            .children
            .iter()
            .filter(|child| self.is_running(**child))
        {
            let gates = self
                .program
                .rivals(node, child)
                .flat_map(|rival| self.program.chain(rival));
            *wake = gates
                .filter_map(|gate| self.cooling_until(gate))
                .fold(*wake, u32::min);
            self.plan(child, wake, leaf);
        }
    }

    /// Aborts the whole running branch.
    pub fn halt(&self, why: Why) {
        self.abort(ROOT, why);
        let conditions = self.program.parts.iter().flat_map(|part| &part.conditions);
        conditions.for_each(|condition| self.set_standing(*condition, Standing::Unknown));
        self.stage.roster.borrow_mut().agents[self.agent].wake = 0;
    }

    /// Aborts the running nodes that have no successor.
    pub fn prune(&self, mapping: &Mapping) {
        for node in (0..mapping.0.len()).filter(|node| mapping.0[*node].is_none()) {
            self.abort(node, Why::Edited);
        }
    }

    /// The frame in which a wait, a timeout or a cooldown is over, or a service is due.
    pub(super) fn deadline(&self, id: PartId) -> Option<u32> {
        let part = &self.program.parts[id];
        part.counter?;
        let since = self.counter(id);
        let seconds = match &part.op {
            Op::Repeat(_) | Op::Retry(_) => return None,
            Op::Cooldown(seconds) | Op::Timeout(seconds) => self.number(seconds),
            Op::Wait { seconds, deviation } => match self.number(deviation) {
                0.0 => self.number(seconds),
                deviation => {
                    self.number(seconds)
                        + deviation * f64::from(self.random(id, since, 0).range(-1.0..1.0))
                }
            },
            _ => part.interval.into(),
        };
        Some(if since == 0 {
            0
        } else {
            since.saturating_add(self.stage.steps(seconds))
        })
    }

    pub(super) fn is_over(&self, id: PartId) -> bool {
        self.deadline(id)
            .is_some_and(|deadline| deadline <= self.stage.now)
    }

    pub(super) fn cooling_until(&self, id: PartId) -> Option<u32> {
        let is_cooldown = matches!(self.program.parts[id].op, Op::Cooldown(_));
        is_cooldown
            .then(|| self.deadline(id))?
            .filter(|deadline| *deadline > self.stage.now)
    }

    /// Depends on nothing that other agents do, and needs no state.
    pub(super) fn random(&self, id: PartId, frame: u32, draw: usize) -> Random {
        let seed = self
            .stage
            .seed
            .get_or_init(|| self.stage.ctx.launch().map_or(0, |launch| launch.seed));
        let path = self.program.parts[id]
            .path
            .iter()
            .map(|step| u64::from(*step));
        let salts = [self.entity.0, frame.into(), draw as u64]
            .into_iter()
            .chain(path);
        Random::new(salts.fold(*seed, |mixed, salt| Random::new(mixed).bits() ^ salt))
    }

    #[inline]
    pub fn value(&self, operand: &Operand) -> Datum {
        match operand {
            Operand::Fixed(datum) => datum.clone(),
            Operand::Key(key) => self.stage.roster.borrow().own(self.agent, *key),
            Operand::Named(name) => {
                Datum::Entity(entity_named(self.stage.ctx, name).unwrap_or_default())
            }
            Operand::Own => Datum::Entity(self.entity),
        }
    }

    pub fn number(&self, operand: &Operand) -> f64 {
        self.value(operand).number()
    }

    #[inline]
    pub fn mark(&self, id: PartId) -> Mark {
        Mark(self.stage.roster.borrow().trees[self.tree].rows[self.row + id])
    }

    #[inline]
    fn change_mark(&self, id: PartId, change: impl FnOnce(Mark) -> Mark) {
        let mark = &mut self.stage.roster.borrow_mut().trees[self.tree].rows[self.row + id];
        *mark = change(Mark(*mark)).0;
    }

    pub(super) fn set_standing(&self, id: PartId, standing: Standing) {
        self.change_mark(id, |mark| mark.standing_as(standing));
    }

    pub(super) fn set_flags(&self, id: PartId, flags: u8, on: bool) {
        self.change_mark(id, |mark| mark.with(flags, on));
    }

    #[inline]
    pub fn is_running(&self, id: PartId) -> bool {
        self.mark(id).standing() == Standing::Running
    }

    pub(super) fn running_child(&self, id: PartId) -> Option<PartId> {
        self.program.parts[id]
            .children
            .iter()
            .copied()
            .find(|child| self.is_running(*child))
    }

    /// A frame or a count; zero for a part without one.
    pub(super) fn counter(&self, id: PartId) -> u32 {
        let rows = &self.stage.roster.borrow().trees[self.tree].rows;
        self.program.parts[id]
            .counter
            .and_then(|at| u32::from_bytes(&rows[self.row + at..]).ok())
            .unwrap_or(0)
    }

    pub(super) fn set_counter(&self, id: PartId, value: u32) {
        if let Some(at) = self.program.parts[id].counter {
            let rows = &mut self.stage.roster.borrow_mut().trees[self.tree].rows;
            rows[self.row + at..][..size_of::<u32>()].copy_from_slice(&value.to_le_bytes());
        }
    }
}
