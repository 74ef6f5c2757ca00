//! Where an agent senses from, and which way it looks.

use keel::prelude::*;
use keel::standard::perception::Senses;
use keel::world::Placement;

/// Lets a target exactly on the edge of the cone be seen, whatever the rounding.
const SLACK: f32 = 1e-6;

#[derive(Clone, Copy)]
pub struct Eye {
    pub agent: Entity,
    pub position: Vec3,
    /// A unit vector.
    pub forward: Vec3,
    pub flat: bool,
}

impl Eye {
    #[inline]
    pub fn new(agent: Entity, senses: &Senses, place: &Placement) -> Self {
        let ahead = if senses.flat { Vec3::X } else { Vec3::NEG_Z };
        let to_world = |local| place.rotation * (place.scale * local);
        let mut eye = Self {
            agent,
            position: place.position + to_world(senses.eye),
            forward: ahead,
            flat: senses.flat,
        };
        let forward = to_world(senses.forward.unwrap_or(ahead));
        eye.forward = eye.in_plane(forward).normalize_or(ahead);
        eye
    }

    /// From the eye to a point.
    pub fn offset(&self, point: Vec3) -> Vec3 {
        self.in_plane(point - self.position)
    }

    pub fn distance(&self, point: Vec3) -> f32 {
        self.offset(point).length()
    }

    /// Whether a point is in the cone, given the cosine of half its angle.
    pub fn faces(&self, point: Vec3, cosine: f32) -> bool {
        let offset = self.offset(point);
        offset.dot(self.forward) >= (cosine - SLACK) * offset.length()
    }

    fn in_plane(&self, vector: Vec3) -> Vec3 {
        if self.flat {
            vector.with_z(0.0)
        } else {
            vector
        }
    }
}
