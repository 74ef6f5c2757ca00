//! Names for rapier's 32 collision groups.

use keel::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::dimension::Collider;
use crate::dimension::rapier::prelude::{Group, InteractionGroups, InteractionTestMode};

const MOST_LAYERS: usize = 32;

/// The names that colliders have used, by bit.
#[derive(Default, Serialize, Deserialize)]
pub struct Layers(Vec<String>);

impl Layers {
    /// A collider's groups. New names get their bits, unless there is no room for them all.
    pub fn admit(&mut self, collider: &Collider) -> Result<InteractionGroups> {
        let own = std::slice::from_ref(&collider.layer);
        let known = self.0.len();
        for name in own
            .iter()
            .chain(&collider.collides_with)
            .chain(&collider.ignores)
        {
            if self.0.contains(name) {
                continue;
            }
            if self.0.len() == MOST_LAYERS {
                self.0.truncate(known);
                return Err(Error::invalid(format_args!(
                    "there is no room for the layer `{name}`: at most {MOST_LAYERS} can be named, \
                     so use one of {}",
                    self.0.join(", ")
                )));
            }
            self.0.push(name.clone());
        }
        let touches = self.these_or_all(&collider.collides_with) - self.these(&collider.ignores);
        Ok(InteractionGroups::new(
            self.these(own),
            touches,
            InteractionTestMode::And,
        ))
    }

    /// An empty list stands for every layer.
    pub fn these_or_all(&self, names: &[String]) -> Group {
        if names.is_empty() {
            Group::ALL
        } else {
            self.these(names)
        }
    }

    fn these(&self, names: &[String]) -> Group {
        let bits = (names.iter()).filter_map(|name| self.0.iter().position(|known| known == name));
        bits.map(|bit| Group::from_bits_retain(1 << bit)).collect()
    }
}
