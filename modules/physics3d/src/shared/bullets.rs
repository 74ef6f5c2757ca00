//! Keeps a `continuous` body out of what it hits.
//!
//! Rapier's sweep stops it at the surface, but contacts are soft: at 300 m/s it sinks 3 cm in the
//! next step, which takes a small body through a thin wall.

use super::simulation::Simulation;
use crate::dimension::Vector;
use crate::dimension::rapier::parry::utils::PoseOpt;
use crate::dimension::rapier::prelude::{ColliderHandle, RigidBodyHandle};

/// In metres a second. A slower body sinks less than a millimetre.
const FAST: f32 = 10.0;

impl Simulation {
    /// The continuous bodies that are fast as the step begins.
    pub fn bullets(&self) -> Vec<RigidBodyHandle> {
        let handles = (self.bodies.continuous.iter()).map(|id| self.bodies.records[id].handle);
        let fast = FAST * self.length_unit();
        handles
            .filter(|handle| self.rapier.bodies[*handle].linvel().length() > fast)
            .collect()
    }

    pub fn pull_out(&mut self, bullets: &[RigidBodyHandle]) {
        for handle in bullets {
            let body = &self.rapier.bodies[*handle];
            let colliders = body.colliders().iter();
            let shift = colliders.fold(Vector::ZERO, |shift, part| self.way_out(*part, shift));
            if shift != Vector::ZERO {
                self.put_body(*handle, body.position().append_translation(shift));
            }
        }
    }

    /// Extends a shift until the collider is no deeper in anything than it was before the step.
    fn way_out(&self, collider: ColliderHandle, mut shift: Vector) -> Vector {
        let rapier = &self.rapier;
        let allowed = -rapier.integration_parameters.allowed_linear_error();
        for pair in rapier.narrow_phase.contact_pairs_with(collider) {
            let [first, second] =
                [pair.collider1, pair.collider2].map(|h| rapier.colliders[h].position());
            let side = if pair.collider1 == collider {
                -1.0
            } else {
                1.0
            };
            for manifold in pair.manifolds() {
                let normal = manifold.data.normal;
                let first = manifold.subshape_pos1().prepend_to(first);
                let second = manifold.subshape_pos2().prepend_to(second);
                for point in &manifold.points {
                    let apart = second * point.local_p2 - first * point.local_p1 + shift * side;
                    let sunk = point.dist.min(allowed) - apart.dot(normal);
                    shift += normal * side * sunk.max(0.0);
                }
            }
        }
        shift
    }
}
