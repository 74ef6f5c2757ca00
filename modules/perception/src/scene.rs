//! All the agents and targets, and what a snapshot holds of them.

use std::rc::Rc;

use keel::prelude::*;
use keel::standard::perception::{Perceivable, Senses};

use crate::agents::{Agent, Mind};
use crate::hearing::Sound;
use crate::roster::Roster;
use crate::targets::Targets;

/// The copies of components are not saved: they are read again after a swap or a restore.
#[derive(Default)]
pub struct Scene {
    pub agents: Roster<Agent>,
    pub targets: Targets,
    /// The noises made since this step began.
    pub sounds: Vec<Sound>,
    pub tally: Tally,
}

#[derive(Data, Clone, Copy, Default)]
pub struct Tally {
    /// How many agents have started, which spreads their turns.
    pub started: u32,
    /// The rays that the last turn cast past the budget. The steps that follow have that many fewer.
    pub debt: u32,
    pub turns: u64,
    pub rays: u64,
}

impl Scene {
    /// Raised with any change to what [`Scene::save`] writes.
    pub const VERSION: u32 = 1;

    pub fn save(&self) -> Vec<u8> {
        let mut bytes = self.tally.to_bytes();
        self.sounds.pack(&mut bytes);
        for (entity, agent) in self.agents.entities().iter().zip(self.agents.rows()) {
            entity.pack(&mut bytes);
            agent.mind.pack(&mut bytes);
        }
        bytes
    }

    pub fn restore(&mut self, mut bytes: &[u8]) -> Result<()> {
        let mut scene = Self {
            tally: Data::unpack(&mut bytes)?,
            sounds: Data::unpack(&mut bytes)?,
            ..Self::default()
        };
        let unread = Rc::new(Senses::default());
        while !bytes.is_empty() {
            let (entity, mind) = (Entity::unpack(&mut bytes)?, Mind::unpack(&mut bytes)?);
            let senses = Rc::clone(&unread);
            scene.agents.insert(entity, Agent { senses, mind });
        }
        *self = scene;
        Ok(())
    }

    pub fn read_components(&mut self, ctx: &Context) -> Result<()> {
        let (world, mut last) = (ctx.world(), None);
        world.each_active(|entity, senses: &Senses| {
            if let Some(agent) = self.agents.get_mut(entity) {
                agent.senses = shared(last.as_ref(), senses);
                last = Some(Rc::clone(&agent.senses));
            }
        })?;
        self.targets = Targets::default();
        world.each_active(|entity, target: &Perceivable| {
            (self.targets).insert(entity, shared(self.targets.rows().last(), target));
        })
    }
}

/// Entities come in runs with equal components, and one copy serves a run.
pub fn shared<T: Clone + PartialEq>(previous: Option<&Rc<T>>, component: &T) -> Rc<T> {
    let equal = previous.filter(|previous| ***previous == *component);
    equal.map_or_else(|| Rc::new(component.clone()), Rc::clone)
}
