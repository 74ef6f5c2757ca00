//! The physics service.

use keel::prelude::*;
use keel::standard::physics::Filter;

use super::Physics;
use super::pushes::Lasting;
use super::queries::Probe;
use crate::dimension::{Collider, Hit, Push, Ray, Service, Vector};

impl Service for Physics {
    fn cast_ray(&self, _: &Context, ray: Ray, filter: &Filter) -> Result<Option<Hit>> {
        self.simulation.query(filter, |query| query.cast_ray(&ray))
    }

    fn cast_rays(&self, _: &Context, rays: &[Ray], filter: &Filter) -> Result<Vec<Option<Hit>>> {
        self.simulation.query(filter, |query| query.cast_rays(rays))
    }

    fn cast_ray_all(&self, _: &Context, ray: Ray, filter: &Filter) -> Result<Vec<Hit>> {
        self.simulation
            .query(filter, |query| query.cast_ray_all(&ray))
    }

    fn cast_shape(
        &self,
        ctx: &Context,
        shape: &Collider,
        rotation: Quat,
        ray: Ray,
        filter: &Filter,
    ) -> Result<Option<Hit>> {
        let probe = Probe::new(ctx, shape, rotation)?;
        self.simulation
            .query(filter, |query| query.cast_shape(&probe, &ray))
    }

    fn overlap(
        &self,
        ctx: &Context,
        shape: &Collider,
        rotation: Quat,
        position: Vector,
        filter: &Filter,
    ) -> Result<Vec<Entity>> {
        let probe = Probe::new(ctx, shape, rotation)?;
        self.simulation
            .query(filter, |query| query.overlap(&probe, position))
    }

    fn apply_impulse(&mut self, ctx: &Context, body: Entity, push: Push) -> Result<()> {
        self.simulation.push(ctx, body, push, Lasting::Instant)
    }

    fn apply_force(&mut self, ctx: &Context, body: Entity, push: Push) -> Result<()> {
        self.simulation.push(ctx, body, push, Lasting::OneStep)
    }

    fn teleport(
        &mut self,
        ctx: &Context,
        body: Entity,
        position: Vector,
        rotation: Option<Quat>,
    ) -> Result<()> {
        self.simulation.teleport(ctx, body, position, rotation)
    }
}
