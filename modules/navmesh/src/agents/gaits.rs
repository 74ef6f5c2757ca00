//! The speeds and stopping distances that tree nodes lend to their agents. They are kept apart from
//! the components, so that a scene which is saved in play has the agents' own.

use keel::prelude::*;
use keel::standard::navigation::NavAgent;

/// In order of entity.
#[derive(Data, Clone, Default)]
pub struct Gaits {
    lent: Vec<Gait>,
}

#[derive(Data, Clone, Copy, Default)]
pub struct Gait {
    pub entity: Entity,
    pub speed: Option<f32>,
    pub stopping_distance: Option<f32>,
}

impl Gaits {
    /// Takes the place of what the entity was lent before. An empty gait ends the loan.
    pub fn lend(&mut self, gait: Gait) {
        let empty = gait.speed.or(gait.stopping_distance).is_none();
        match self.lent.binary_search_by_key(&gait.entity, |it| it.entity) {
            Ok(at) if empty => _ = self.lent.remove(at),
            Ok(at) => self.lent[at] = gait,
            Err(_) if empty => {}
            Err(at) => self.lent.insert(at, gait),
        }
    }

    /// Lays the gaits over copies of the active agents, and forgets those of all other entities.
    pub fn apply(&mut self, entities: &[Entity], agents: &mut [NavAgent]) {
        self.lent.retain(|gait| {
            let Ok(at) = entities.binary_search(&gait.entity) else {
                return false;
            };
            let agent = &mut agents[at];
            agent.speed = gait.speed.unwrap_or(agent.speed);
            agent.stopping_distance = gait.stopping_distance.unwrap_or(agent.stopping_distance);
            true
        });
    }
}
