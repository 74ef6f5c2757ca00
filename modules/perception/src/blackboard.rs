//! The keys through which an agent tells its tree of its most important target.

use std::collections::BTreeMap;

use keel::prelude::*;
use keel::standard::behavior::Blackboards;

use crate::agents::Agent;

/// Writes that wait until the scene is no longer borrowed, by key.
#[derive(Default)]
pub struct Postings(BTreeMap<String, (Vec<Entity>, Vec<Value>)>);

impl Postings {
    /// An agent with nothing in mind clears its keys once, and then leaves them to others, such as
    /// its team. The last known position stays.
    pub fn add(&mut self, entity: Entity, agent: &mut Agent) {
        let (senses, focus) = (&agent.senses, agent.mind.memories.first());
        if !std::mem::replace(&mut agent.mind.posted, focus.is_some()) && focus.is_none() {
            return;
        }
        self.post(
            &senses.target_key,
            entity,
            &focus.map_or(Entity::NONE, |focus| focus.target),
        );
        self.post(
            &senses.sensed_key,
            entity,
            &focus.is_some_and(|focus| focus.sensed),
        );
        self.post(&senses.aware_key, entity, &focus.is_some());
        if let Some(focus) = focus {
            self.post(&senses.position_key, entity, &focus.position);
        }
    }

    /// Writes them all, and returns the first error.
    pub fn write(self, ctx: &Context) -> Result<()> {
        if self.0.is_empty() || !ctx.has::<dyn Blackboards>() {
            return Ok(());
        }
        let mut outcome = Ok(());
        for (key, (agents, values)) in self.0 {
            let written = ctx
                .service::<dyn Blackboards>()
                .set_all(&key, &agents, &values);
            outcome = outcome
                .and(written.map_err(|error| error.at(format_args!("`senses` writes to `{key}`"))));
        }
        outcome
    }

    fn post(&mut self, key: &str, agent: Entity, value: &impl Data) {
        if !key.is_empty() {
            let (agents, values) = self.0.entry(key.to_owned()).or_default();
            agents.push(agent);
            values.push(value.to_value());
        }
    }
}
