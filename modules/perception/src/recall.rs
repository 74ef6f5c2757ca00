//! How a turn's signs change an agent's memories, and who is told of that.

use keel::Time;
use keel::prelude::*;
use keel::standard::perception::{Awareness, PerceptionEvent};

use crate::agents::Agent;
use crate::blackboard::Postings;
use crate::memory::{Memory, Sign};
use crate::targets::Targets;

const EVENTS_A_BATCH: usize = 128;

/// What a target was to an agent before a change.
#[derive(Clone, Copy, PartialEq)]
enum Before {
    Unknown,
    Remembered,
    Sensed,
}

/// Changes agents' memories, and gathers the news of that, to be sent in batches.
pub struct Recall {
    time: Time,
    /// The memories of the agent that is being changed.
    known: Vec<(Memory, Before)>,
    changes: Vec<(Entity, Awareness, Memory)>,
    postings: Postings,
}

impl Recall {
    pub fn new(time: Time) -> Self {
        Self {
            time,
            known: Vec::new(),
            changes: Vec::new(),
            postings: Postings::default(),
        }
    }

    /// Takes in all that an agent sensed in a turn, and leaves `signs` empty.
    pub fn absorb(
        &mut self,
        entity: Entity,
        agent: &mut Agent,
        signs: &mut Vec<Sign>,
        targets: &Targets,
    ) {
        self.known
            .extend(agent.mind.memories.drain(..).map(unsensed));
        signs.sort_by_key(|sign| sign.channel);
        for sign in signs.drain(..) {
            self.refreshed(&sign, targets).add(sign);
        }
        let mut known = std::mem::take(&mut self.known);
        known.sort_by_key(|(memory, _)| memory.rank());
        for (memory, before) in known.drain(..) {
            // Half a step keeps a lifetime of whole steps from hanging on the rounding.
            let fresh =
                memory.age(&self.time) + self.time.dt / 2.0 < memory.lifetime(&agent.senses);
            if agent.mind.memories.len() == agent.capacity() || !(memory.sensed || fresh) {
                self.discard(entity, memory, before);
                continue;
            }
            match (before == Before::Sensed, memory.sensed) {
                (false, true) => self
                    .changes
                    .push((entity, Awareness::Perceived, memory.clone())),
                (true, false) => self.changes.push((entity, Awareness::Lost, memory.clone())),
                _ => {}
            }
            agent.mind.memories.push(memory);
        }
        self.known = known;
        self.postings.add(entity, agent);
    }

    /// Drops one target or all of them, with what has not been noticed of them yet.
    pub fn forget(&mut self, entity: Entity, agent: &mut Agent, target: Option<Entity>) {
        let meant = |entity| target.is_none_or(|target| target == entity);
        agent.mind.unnoticed.retain(|sign| !meant(sign.target));
        let dropped = agent
            .mind
            .memories
            .extract_if(.., |memory| meant(memory.target));
        for (memory, before) in dropped.map(unsensed) {
            self.discard(entity, memory, before);
        }
        self.postings.add(entity, agent);
    }

    /// Sends the events, and returns what is left to write to blackboards.
    pub fn announce(mut self, ctx: &Context, targets: &Targets) -> Result<Postings> {
        self.send(ctx, targets).map(|()| self.postings)
    }

    /// Sends the events so far if they are many, while they are still in the cache.
    pub fn announce_some(&mut self, ctx: &Context, targets: &Targets) -> Result<()> {
        match self.changes.len() {
            ..EVENTS_A_BATCH => Ok(()),
            _ => self.send(ctx, targets),
        }
    }

    fn send(&mut self, ctx: &Context, targets: &Targets) -> Result<()> {
        for (agent, change, memory) in self.changes.drain(..) {
            let percept = memory.percept(targets, &self.time);
            ctx.send(&PerceptionEvent {
                agent,
                change,
                percept,
                ..Default::default()
            })?;
        }
        Ok(())
    }

    /// The memory of a sign's target, emptied if this is the first sign of it in this turn.
    fn refreshed(&mut self, sign: &Sign, targets: &Targets) -> &mut Memory {
        let at = (self.known.iter()).position(|(memory, _)| memory.target == sign.target);
        let at = at.unwrap_or_else(|| {
            self.known.push((Memory::default(), Before::Unknown));
            self.known.len() - 1
        });
        let (memory, _) = &mut self.known[at];
        if !memory.sensed {
            let priority = sign
                .priority
                .or_else(|| Some(targets.get(sign.target)?.priority));
            *memory = Memory::new(sign.target, priority.unwrap_or(0), self.time.step);
        }
        memory
    }

    fn discard(&mut self, entity: Entity, mut memory: Memory, before: Before) {
        memory.sensed = false;
        if before == Before::Sensed {
            self.changes.push((entity, Awareness::Lost, memory.clone()));
        }
        if before != Before::Unknown {
            self.changes.push((entity, Awareness::Forgotten, memory));
        }
    }
}

fn unsensed(mut memory: Memory) -> (Memory, Before) {
    match std::mem::take(&mut memory.sensed) {
        true => (memory, Before::Sensed),
        false => (memory, Before::Remembered),
    }
}
