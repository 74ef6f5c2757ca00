//! The mesh as one agent may use it.

use std::sync::Arc;

use keel::glam::Vec3Swizzles;
use keel::prelude::*;
use keel::standard::navigation::NavAgent;

use crate::mesh::{Costs, Mesh, Place};
use crate::meshes::Meshes;

pub struct Ground {
    pub mesh: Arc<Mesh>,
    pub costs: Costs,
    pub radius: f32,
    pub height: f32,
}

impl Ground {
    pub fn of(meshes: Meshes, ctx: &Context, agent: &NavAgent) -> Result<Self> {
        let mesh = meshes.get(ctx, agent.radius, agent.height)?;
        Ok(Self {
            costs: mesh.costs(&agent.avoid, &agent.costs),
            mesh,
            radius: agent.radius,
            height: agent.height,
        })
    }

    /// Whether two agents have the same ground.
    pub fn is_shared(a: &NavAgent, b: &NavAgent) -> bool {
        (a.radius, a.height) == (b.radius, b.height) && a.avoid == b.avoid && a.costs == b.costs
    }

    /// For any entity: as its `nav_agent` says, or else the usual mesh.
    pub fn of_entity(meshes: Meshes, ctx: &Context, entity: Entity) -> Result<Self> {
        let agent = ctx.world().get(entity)?.unwrap_or_else(|| {
            let usual = meshes.recipe(ctx, None, None);
            NavAgent {
                radius: usual.radius,
                height: usual.height,
                ..NavAgent::default()
            }
        });
        Self::of(meshes, ctx, &agent)
    }

    pub fn locate(&self, point: Vec3) -> Option<Place> {
        self.mesh.locate(point, &self.costs)
    }

    /// The place at a point, or else the nearest within some of the agent's own sizes.
    pub fn near(&self, point: Vec3, sizes: f32) -> Option<Place> {
        let within = sizes * self.height.max(self.radius * 2.0);
        (self.locate(point)).or_else(|| self.mesh.nearest(point, within, &self.costs))
    }

    /// Where an entity stands.
    pub fn under(&self, ctx: &Context, entity: Entity) -> Result<Option<Place>> {
        let position = ctx.world().placements(&[entity])?[0].position;
        Ok(self.near(self.mesh.to_mesh(position), 3.0))
    }

    pub fn slide(&self, from: Place, to: Vec2) -> Place {
        self.mesh.slide(from, level_with(from, to), &self.costs)
    }

    pub fn is_open(&self, from: Place, to: Vec2) -> bool {
        (self.mesh.ray(from, level_with(from, to), &self.costs)).is_ok()
    }

    /// Whether a straight walk gets to a point, and on that point's floor.
    pub fn leads(&self, from: Place, to: Vec3) -> bool {
        let ray = self.mesh.ray(from, to, &self.costs);
        let miss = ray.unwrap_or_else(|hit| hit.place).point - to;
        miss.xz().length() < self.radius * 0.1 && miss.y.abs() < self.height * 0.5
    }

    /// A level vector in the world's axes.
    pub fn to_world(&self, vector: Vec2) -> Vec3 {
        self.mesh.to_world(Vec3::new(vector.x, 0.0, vector.y))
    }

    /// A point of the mesh in the world. In 2D it takes the depth of `beside`.
    pub fn point_in_world(&self, point: Vec3, beside: Vec3) -> Vec3 {
        let point = self.mesh.to_world(point);
        if self.mesh.flat() {
            point.with_z(beside.z)
        } else {
            point
        }
    }
}

fn level_with(place: Place, point: Vec2) -> Vec3 {
    Vec3::new(point.x, place.point.y, point.y)
}
