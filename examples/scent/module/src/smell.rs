//! The sense. It finds a source's trail and not the source, so it reaches round corners.

use keel::prelude::*;
use keel::standard::perception::{Observer, Sense, Stimulus};

use crate::Scent;

/// An agent has the sense with `senses: {addons: {smell: RANGE}}`.
pub const NAME: &str = "smell";

impl Sense for Scent {
    fn sense(&self, _: &Context, observers: &[Observer]) -> Result<Vec<Stimulus>> {
        let mut smelt = Vec::new();
        for nose in observers {
            let trails = self.trails.trails.iter();
            for trail in trails.filter(|trail| trail.source != nose.agent) {
                let mark = trail.freshest(nose.position, nose.range);
                smelt.extend(mark.map(|mark| Stimulus {
                    agent: nose.agent,
                    target: trail.source,
                    position: mark.position,
                    strength: mark.strength,
                    ..Stimulus::default()
                }));
            }
        }
        Ok(smelt)
    }
}
