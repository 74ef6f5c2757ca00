//! What an agent knows, and how a turn's signs change that.

use std::cmp::Reverse;

use keel::Time;
use keel::prelude::*;
use keel::standard::perception::{Awareness, Percept, PerceptionEvent, Senses};

use crate::agents::Agent;
use crate::targets::{Located, Targets};

/// The ways to sense. Where several tell of one target, the later has the last word.
#[derive(Data, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Channel {
    #[default]
    Addon,
    Hearing,
    Touch,
    Sight,
    Damage,
}

impl Channel {
    pub const NAMED: [(Self, &str); 4] = [
        (Self::Sight, "sight"),
        (Self::Hearing, "hearing"),
        (Self::Touch, "touch"),
        (Self::Damage, "damage"),
    ];

    fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// One sense's word of one target.
#[derive(Data, Clone, Default)]
pub struct Sign {
    pub target: Entity,
    pub channel: Channel,
    pub position: Vec3,
    pub strength: f32,
    /// A noise's type, or an add-on sense's name.
    pub label: String,
}

impl Sign {
    pub fn of(target: Located, channel: Channel) -> Self {
        Self {
            target: target.entity,
            channel,
            position: target.place.position,
            strength: 1.0,
            label: String::new(),
        }
    }
}

/// A target as it was last sensed.
#[derive(Data, Clone, Default)]
pub struct Memory {
    pub target: Entity,
    /// Whether that was in the last turn.
    pub sensed: bool,
    pub step: u64,
    pub position: Vec3,
    pub strength: f32,
    priority: i32,
    channels: u8,
    pub noise: String,
    addons: Vec<String>,
}

impl Memory {
    pub fn came_by(&self, channel: Channel) -> bool {
        self.channels & channel.bit() != 0
    }

    pub fn senses_by(&self, channel: Channel) -> bool {
        self.sensed && self.came_by(channel)
    }

    /// The names of the senses by which it came.
    pub fn senses(&self) -> impl Iterator<Item = &str> {
        let standard = Channel::NAMED
            .into_iter()
            .filter(|(channel, _)| self.came_by(*channel));
        standard
            .map(|(_, name)| name)
            .chain(self.addons.iter().map(String::as_str))
    }

    pub fn age(&self, time: &Time) -> f32 {
        time.step.saturating_sub(self.step) as f32 * time.dt
    }

    /// The age at which it is forgotten.
    pub fn lifetime(&self, senses: &Senses) -> f32 {
        let heard = senses
            .forget_heard_after
            .filter(|_| self.channels == Channel::Hearing.bit());
        heard.unwrap_or(senses.forget_after)
    }

    pub fn percept(&self, targets: &Targets, time: &Time) -> Percept {
        let own_type = || targets.get(self.target)?.types.first();
        let kind = Some(&self.noise)
            .filter(|noise| !noise.is_empty())
            .or_else(own_type);
        Percept {
            target: self.target,
            sensed: self.sensed,
            senses: self.senses().map(str::to_owned).collect(),
            position: self.position,
            age: self.age(time),
            strength: self.strength,
            r#type: kind.cloned().unwrap_or_default(),
        }
    }

    fn add(&mut self, sign: Sign) {
        if !self.came_by(Channel::Sight) {
            self.position = sign.position;
        }
        self.channels |= sign.channel.bit();
        self.strength = sign.strength;
        match sign.channel {
            Channel::Hearing => self.noise = sign.label,
            Channel::Addon if !self.addons.contains(&sign.label) => self.addons.push(sign.label),
            _ => {}
        }
    }

    /// Lower is more important. Equals keep their order, so an agent stays with its target.
    fn rank(&self) -> impl Ord + use<> {
        let urgency = [Channel::Damage, Channel::Sight].map(|channel| self.senses_by(channel));
        Reverse((self.sensed, self.priority, urgency, self.step))
    }
}

/// What a target was to an agent before a change.
#[derive(Clone, Copy, PartialEq)]
enum Before {
    Unknown,
    Remembered,
    Sensed,
}

/// Changes one agent's memories, and tells of each change.
pub struct Recall<'a> {
    pub ctx: &'a Context,
    pub time: &'a Time,
    pub targets: &'a Targets,
    pub entity: Entity,
}

impl Recall<'_> {
    /// Takes in all that the agent sensed in a turn.
    pub fn absorb(&self, agent: &mut Agent, mut signs: Vec<Sign>) -> Result<()> {
        let mut known: Vec<_> = agent.mind.memories.drain(..).map(unsensed).collect();
        signs.sort_by_key(|sign| sign.channel);
        for sign in signs {
            self.refreshed(&mut known, sign.target).add(sign);
        }
        known.sort_by_key(|(memory, _)| memory.rank());
        for (memory, before) in known {
            // Half a step keeps a lifetime of whole steps from hanging on the rounding.
            let fresh = memory.age(self.time) + self.time.dt / 2.0 < memory.lifetime(&agent.senses);
            if agent.mind.memories.len() == agent.capacity() || !(memory.sensed || fresh) {
                self.discard(memory, before)?;
                continue;
            }
            match (before == Before::Sensed, memory.sensed) {
                (false, true) => self.tell(Awareness::Perceived, &memory)?,
                (true, false) => self.tell(Awareness::Lost, &memory)?,
                _ => {}
            }
            agent.mind.memories.push(memory);
        }
        Ok(())
    }

    /// Drops one target or all of them, with what has not been noticed of them yet.
    pub fn forget(&self, agent: &mut Agent, target: Option<Entity>) -> Result<()> {
        let meant = |entity| target.is_none_or(|target| target == entity);
        agent.mind.unnoticed.retain(|sign| !meant(sign.target));
        let dropped = agent
            .mind
            .memories
            .extract_if(.., |memory| meant(memory.target));
        dropped
            .map(unsensed)
            .try_for_each(|(memory, before)| self.discard(memory, before))
    }

    /// The target's memory, emptied if this is the first sign of it in this turn.
    fn refreshed<'m>(
        &self,
        known: &'m mut Vec<(Memory, Before)>,
        target: Entity,
    ) -> &'m mut Memory {
        let at = known.iter().position(|(memory, _)| memory.target == target);
        let at = at.unwrap_or_else(|| {
            known.push((Memory::default(), Before::Unknown));
            known.len() - 1
        });
        let (memory, _) = &mut known[at];
        if !memory.sensed {
            *memory = Memory {
                target,
                sensed: true,
                step: self.time.step,
                priority: self.targets.get(target).map_or(0, |target| target.priority),
                ..Memory::default()
            };
        }
        memory
    }

    fn discard(&self, mut memory: Memory, before: Before) -> Result<()> {
        memory.sensed = false;
        if before == Before::Sensed {
            self.tell(Awareness::Lost, &memory)?;
        }
        match before {
            Before::Unknown => Ok(()),
            _ => self.tell(Awareness::Forgotten, &memory),
        }
    }

    fn tell(&self, change: Awareness, memory: &Memory) -> Result<()> {
        self.ctx.send(&PerceptionEvent {
            agent: self.entity,
            change,
            percept: memory.percept(self.targets, self.time),
        })
    }
}

fn unsensed(mut memory: Memory) -> (Memory, Before) {
    match std::mem::take(&mut memory.sensed) {
        true => (memory, Before::Sensed),
        false => (memory, Before::Remembered),
    }
}
