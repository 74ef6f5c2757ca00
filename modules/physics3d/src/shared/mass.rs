//! How heavy a body is.

use std::mem;

use super::simulation::{Id, Simulation};
use crate::dimension::rapier::prelude::{ColliderHandle, DIM, MassProperties, RigidBodyHandle};

/// Lets a body fall and be pushed before it has a solid collider.
const MASS_WITHOUT_COLLIDERS: f32 = 1.0;

impl Simulation {
    pub fn weigh_bodies(&mut self) {
        for id in mem::take(&mut self.bodies.unweighed) {
            if let Some(record) = self.bodies.records.get(&id)
                && self.rapier.bodies[record.handle].is_dynamic()
            {
                self.weigh(record.handle, record.mass);
            }
        }
    }

    /// A given mass is shared among the colliders, so that they still decide how the body turns.
    fn weigh(&mut self, handle: RigidBodyHandle, mass: f32) {
        let colliders = self.rapier.bodies[handle].colliders().iter();
        let parts: Vec<_> = colliders
            .map(|part| (*part, self.density_and_mass(*part)))
            .collect();
        let total: f32 = parts.iter().map(|(_, (_, mass))| mass).sum();
        let share = if mass > 0.0 && total > 0.0 {
            mass / total
        } else {
            1.0
        };
        for (part, (density, _)) in parts {
            self.rapier.colliders[part].set_density(density * share);
        }
        let radius = self.length_unit() / 2.0;
        let body = &mut self.rapier.bodies[handle];
        if total == 0.0 {
            let mut ball = MassProperties::from_ball(1.0, radius);
            ball.set_mass(
                if mass > 0.0 {
                    mass
                } else {
                    MASS_WITHOUT_COLLIDERS
                },
                true,
            );
            body.set_additional_mass_properties(ball, true);
        } else if body.mass_properties().additional_local_mprops.is_some() {
            body.set_additional_mass_properties(MassProperties::default(), true);
        }
        body.recompute_mass_properties_from_colliders(&self.rapier.colliders);
    }

    /// The density is in the game's units. Both are zero for a shape with no inside.
    fn density_and_mass(&self, handle: ColliderHandle) -> (f32, f32) {
        let collider = &self.rapier.colliders[handle];
        let record = &self.colliders.records[&(collider.user_data as Id)];
        let metre = [self.length_unit(); DIM].iter().product::<f32>();
        let density = record.density / metre;
        let mass = density * collider.shape().mass_properties(1.0).mass();
        if mass.is_normal() && mass > 0.0 {
            (density, mass)
        } else {
            (0.0, 0.0)
        }
    }
}
