//! What an agent knows of a target, and the signs that it is made from.

use std::cmp::Reverse;

use keel::Time;
use keel::prelude::*;
use keel::standard::perception::{Percept, Senses};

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
    /// The target's, where that was at hand.
    pub priority: Option<i32>,
}

impl Sign {
    pub fn of(target: &Located, channel: Channel) -> Self {
        Self {
            target: target.entity,
            channel,
            position: target.place.position,
            strength: 1.0,
            label: String::new(),
            priority: Some(target.traits.priority),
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
    /// Of a target that is being sensed in this step, before any sign is added.
    pub fn new(target: Entity, priority: i32, step: u64) -> Self {
        Self {
            target,
            sensed: true,
            step,
            priority,
            ..Self::default()
        }
    }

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
            ..Default::default()
        }
    }

    pub fn add(&mut self, sign: Sign) {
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
    pub fn rank(&self) -> impl Ord + use<> {
        let urgency = [Channel::Damage, Channel::Sight].map(|channel| self.senses_by(channel));
        Reverse((self.sensed, self.priority, urgency, self.step))
    }
}
