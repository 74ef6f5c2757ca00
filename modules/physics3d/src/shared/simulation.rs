//! The module's whole state, and the order of a step.

use keel::prelude::*;
use serde::{Deserialize, Serialize};

use super::bodies::Bodies;
use super::characters::Characters;
use super::colliders::Colliders;
use super::contacts::{Contacts, Events};
use super::joints::Joints;
use super::pushes::Pending;
use super::seams::Seamless;
use super::settings::Settings;
use super::threads::Threads;
use super::transforms::Unplaced;
use crate::dimension::Body;
use crate::dimension::rapier::prelude::PhysicsWorld;

/// An [`Entity`]'s number, which serde can save.
pub type Id = u64;

/// A hash map whose order follows from its edits alone, and survives being saved.
pub type Table<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;

/// Rapier's world, and what ties it to entities. All of it is saved, so a successor goes on bit
/// for bit.
#[derive(Default, Serialize, Deserialize)]
pub struct Simulation {
    pub rapier: PhysicsWorld,
    pub bodies: Bodies,
    pub colliders: Colliders,
    pub joints: Joints,
    pub characters: Characters,
    pub contacts: Contacts,
    pub pushes: Vec<Pending>,
    pub unplaced: Unplaced,
}

impl Simulation {
    /// Raise it with any change to what is saved, a new version of rapier included.
    pub const VERSION: u32 = 1;

    pub fn new(settings: &Settings) -> Self {
        let mut simulation = Self::default();
        (simulation.rapier.narrow_phase).set_query_dispatcher(Seamless);
        simulation.configure(settings);
        simulation
    }

    pub fn save(&self) -> Result<Vec<u8>> {
        Ok(postcard::to_stdvec(self)?)
    }

    pub fn restore(&mut self, bytes: &[u8]) -> Result<()> {
        let saved = postcard::from_bytes(bytes);
        *self = saved.map_err(|error| Error::of(ErrorKind::Unsupported, error))?;
        self.rapier.narrow_phase.set_query_dispatcher(Seamless);
        Ok(())
    }

    /// Finishes what the hooks of a phase began.
    pub fn settle(&mut self, ctx: &Context) -> Result<()> {
        self.follow(ctx)?;
        self.end_lost_contacts(ctx)
    }

    pub fn step(
        &mut self,
        ctx: &Context,
        settings: &Settings,
        threads: &mut Threads,
    ) -> Result<()> {
        self.configure(settings);
        if self.rapier.bodies.is_empty() && !self.colliders.in_use() {
            self.pushes.clear();
            return Ok(());
        }
        self.rapier.integration_parameters.dt = ctx.time().dt;
        self.follow(ctx)?;
        self.link_joints(ctx)?;
        self.remove_stopped_bodies();
        self.weigh_bodies();
        let mut steered = self.steer_kinematic_bodies();
        steered.extend(self.walk_characters(ctx)?);
        let forced = self.apply_pushes();
        let bullets = self.bullets();

        let events = Events::default();
        let awake = self.rapier.islands.num_active_bodies();
        threads.run(awake, || self.rapier.step_with_events(&(), &events))?;

        self.colliders.stepped();
        self.end_forces(&forced);
        self.pull_out(&bullets);
        self.report_contacts(ctx, events)?;
        self.write_back(ctx, &steered)?;
        self.restart_runaways(ctx)
    }

    /// How many of the game's units make a metre.
    pub fn length_unit(&self) -> f32 {
        self.rapier.integration_parameters.length_unit
    }

    /// Settings may differ from those with which the state was saved.
    fn configure(&mut self, settings: &Settings) {
        if self.rapier.gravity != settings.gravity() {
            self.rapier.gravity = settings.gravity();
            self.rapier.wake_up_all(true);
        }
        if self.length_unit() != settings.length_unit {
            self.rapier.integration_parameters.length_unit = settings.length_unit;
            (self.bodies.unweighed).extend(self.bodies.records.keys());
        }
    }

    /// Rapier disables a body whose motion has overflowed. It starts again from its components.
    fn restart_runaways(&self, ctx: &Context) -> Result<()> {
        for handle in self.rapier.quarantine().bodies() {
            let entity = Entity(self.rapier.bodies[*handle].user_data as Id);
            keel::warn!("the motion of entity {entity} overflowed; check its mass and its joints");
            ctx.world().restart::<Body>(&[entity])?;
        }
        Ok(())
    }
}
