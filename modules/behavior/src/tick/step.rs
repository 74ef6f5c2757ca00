//! One step of all the agents.
//!
//! Each agent's events keep the order of a plain recursive tick. Between agents, calls to the same
//! leaf are gathered: a walk stops at a hosted action, and goes on when that has answered.

use std::collections::BTreeMap;
use std::rc::Rc;

use keel::prelude::*;
use keel::standard::behavior::{Behavior, NodeEvent, Status};

use super::{Mark, Stage, Standing};
use crate::Trees;
use crate::tree::{PartId, Program};

/// Large enough that a call costs nothing, and small enough to stay in the cache.
const BATCH: usize = 1024;

/// The agents that are owed each call: by tree, leaf, and whether it is a start.
type Owed = BTreeMap<(usize, PartId, bool), Vec<u32>>;

impl Trees {
    pub(crate) fn step(&self, ctx: &Context) -> Result<()> {
        self.forget_early(ctx)?;
        if self.roster.borrow().agents.is_empty() {
            return Ok(());
        }
        self.on_stage(ctx, |stage| self.refresh(stage).map(|()| stage.step()))
    }

    /// Drops the writes that wait for a `behavior` which is gone.
    fn forget_early(&self, ctx: &Context) -> Result<()> {
        let early = &mut self.roster.borrow_mut().early;
        if !early.is_empty() {
            let entities: Vec<Entity> = early.keys().copied().collect();
            let mut behaviors = ctx.world().get_all::<Behavior>(&entities)?.into_iter();
            early.retain(|_, _| behaviors.next().flatten().is_some());
        }
        Ok(())
    }
}

impl Stage<'_> {
    pub fn step(&self) {
        self.trace.borrow_mut().open(self.now);
        let programs: Vec<Rc<Program>> = self
            .roster
            .borrow()
            .trees
            .iter()
            .map(|tree| Rc::clone(&tree.program))
            .collect();
        let (steady, mut stirred) = self.sort(&programs);
        let mut owed = Owed::new();
        for (tree, (program, leaves)) in programs.iter().zip(steady).enumerate() {
            for (leaf, mut agents) in leaves
                .into_iter()
                .enumerate()
                .filter(|(_, agents)| !agents.is_empty())
            {
                for condition in &program.parts[leaf].polled {
                    self.poll(program, *condition, &mut agents, &mut stirred);
                }
                if program.parts[leaf].hosted().is_some() {
                    owed.insert((tree, leaf, false), agents);
                }
            }
        }
        stirred
            .into_iter()
            .for_each(|agent| self.walk(agent, None, &mut owed));
        while let Some(((tree, leaf, is_start), agents)) = owed.pop_first() {
            let event = if is_start {
                NodeEvent::Start
            } else {
                NodeEvent::Tick
            };
            for batch in agents.chunks(BATCH) {
                let answers = batch
                    .iter()
                    .zip(self.call(&programs[tree], leaf, event, batch));
                for (agent, status) in answers.filter(|(_, status)| *status != Status::Running) {
                    self.walk(*agent, Some(status), &mut owed);
                }
            }
        }
    }

    /// Of the agents that are due, lists by tree and leaf those for whom nothing has changed, and
    /// then the others.
    fn sort(&self, programs: &[Rc<Program>]) -> (Vec<Vec<Vec<u32>>>, Vec<u32>) {
        let roster = &mut *self.roster.borrow_mut();
        let leaves = |(at, program): (usize, &Rc<Program>)| match program.faults.is_empty()
            && roster.trees[at].is_used()
        {
            true => vec![Vec::new(); program.parts.len()],
            false => Vec::new(),
        };
        let (mut steady, mut stirred): (Vec<Vec<Vec<u32>>>, _) = (
            programs.iter().enumerate().map(leaves).collect(),
            Vec::new(),
        );
        for at in 0..roster.agents.len() {
            let agent = &mut roster.agents[at];
            if agent.due > self.now {
                continue;
            }
            agent.due += agent.period;
            if agent.due <= self.now {
                agent.due += (self.now - agent.due) / agent.period * agent.period + agent.period;
            }
            roster.sync(at);
            let agent = &roster.agents[at];
            match steady[agent.tree as usize].get_mut(agent.leaf as usize) {
                Some(at_leaf) if self.now < agent.wake => at_leaf.push(at as u32),
                Some(_) => stirred.push(at as u32),
                None => {}
            }
        }
        (steady, stirred)
    }

    /// Checks a condition that reads the world, and moves the agents for whom it has changed.
    fn poll(
        &self,
        program: &Program,
        condition: PartId,
        agents: &mut Vec<u32>,
        stirred: &mut Vec<u32>,
    ) {
        let answers = agents
            .chunks(BATCH)
            .flat_map(|batch| self.call(program, condition, NodeEvent::Check, batch));
        let mut answers = answers.collect::<Vec<_>>().into_iter();
        let roster = &mut *self.roster.borrow_mut();
        stirred.extend(agents.extract_if(.., |agent| {
            let agent = &roster.agents[*agent as usize];
            let mark = &mut roster.trees[agent.tree as usize].rows[agent.row + condition];
            let answer = Standing::from(Status::from(answers.next() == Some(Status::Success)));
            Mark(std::mem::replace(mark, Mark(*mark).standing_as(answer).0)).standing() != answer
        }));
    }

    fn walk(&self, agent: u32, answer: Option<Status>, owed: &mut Owed) {
        if let Some((leaf, event)) = self.turn(agent as usize).walk(answer) {
            let tree = self.roster.borrow().agents[agent as usize].tree as usize;
            owed.entry((tree, leaf, event == NodeEvent::Start))
                .or_default()
                .push(agent);
        }
    }
}
