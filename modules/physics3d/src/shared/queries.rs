//! Ray casts, shape casts and overlaps.

use keel::prelude::*;
use keel::standard::physics::Filter;

use super::clearance::Hull;
use super::shapes::{Blueprint, in_range};
use super::simulation::{Id, Simulation};
use super::transforms::check_pose;
use crate::dimension::rapier::parry::query::ShapeCastOptions;
use crate::dimension::rapier::prelude::{
    self as rapier, ColliderHandle, QueryFilter, QueryPipeline, RayIntersection, SharedShape,
};
use crate::dimension::{self, Collider, Hit, Pose, Ray, Vector};

/// The colliders that a filter lets through.
pub struct Query<'a> {
    simulation: &'a Simulation,
    pipeline: QueryPipeline<'a>,
}

/// A shape to cast or to overlap.
pub struct Probe {
    shape: SharedShape,
    /// Its rotation and offset.
    pose: Pose,
}

impl Probe {
    pub fn new(ctx: &Context, collider: &Collider, rotation: Quat) -> Result<Self> {
        check_pose(Vec3::ZERO, rotation)?;
        in_range("offset", collider.offset.to_array())?;
        let scale = Vector::ONE;
        Ok(Self {
            shape: dimension::shape(&Blueprint {
                ctx,
                collider,
                scale,
            })?,
            pose: dimension::pose(Vec3::ZERO, rotation) * Pose::from_translation(collider.offset),
        })
    }
}

impl Simulation {
    pub fn query<T>(&self, filter: &Filter, ask: impl FnOnce(Query) -> Result<T>) -> Result<T> {
        let layers = self.colliders.layers.these_or_all(&filter.layers);
        let mut excluded: Vec<u128> = filter.exclude.iter().map(|e| e.0.into()).collect();
        excluded.sort_unstable();
        let allowed = |id| excluded.binary_search(&id).is_err();
        let sees = |_, collider: &rapier::Collider| {
            (filter.triggers || !collider.is_sensor())
                && collider.collision_groups().memberships.intersects(layers)
                && allowed(collider.user_data)
                && (collider.parent())
                    .is_none_or(|body| allowed(self.rapier.bodies[body].user_data))
        };
        let pipeline =
            (self.rapier).query_pipeline_with_filter(QueryFilter::new().predicate(&sees));
        ask(Query {
            simulation: self,
            pipeline,
        })
    }
}

impl Query<'_> {
    pub fn cast_ray(&self, ray: &Ray) -> Result<Option<Hit>> {
        let path = path(ray)?;
        let found = self
            .pipeline
            .cast_ray_and_get_normal(&path, ray.distance, true);
        Ok(found.map(|(collider, at)| self.ray_hit(collider, &path, at)))
    }

    pub fn cast_ray_all(&self, ray: &Ray) -> Result<Vec<Hit>> {
        let path = path(ray)?;
        let found = self.pipeline.intersect_ray(path, ray.distance, true);
        let mut hits: Vec<Hit> = found
            .map(|(collider, _, at)| self.ray_hit(collider, &path, at))
            .collect();
        hits.sort_by(|a, b| {
            a.distance
                .total_cmp(&b.distance)
                .then(a.entity.cmp(&b.entity))
        });
        Ok(hits)
    }

    pub fn cast_shape(&self, probe: &Probe, ray: &Ray) -> Result<Option<Hit>> {
        let path = path(ray)?;
        let from = probe.pose.append_translation(path.origin);
        let options = ShapeCastOptions::with_max_time_of_impact(ray.distance);
        let found = self
            .pipeline
            .cast_shape(&from, path.dir, &*probe.shape, options);
        let Some((collider, at)) = found else {
            return Ok(None);
        };
        // The last stretch is measured again, more exactly.
        let metre = self.simulation.length_unit();
        let before = (at.time_of_impact - metre).max(0.0);
        let hull = Hull {
            shape: &*probe.shape,
            pose: from.append_translation(path.dir * before),
            skin: metre / 10_000.0,
        };
        let exact = hull.approach(&self.pipeline.colliders[collider], path.dir, 2.0 * metre);
        Ok(Some(match exact.filter(|_| at.time_of_impact > 0.0) {
            Some(exact) => self.hit(collider, before + exact.distance, exact.point, exact.normal),
            None => self.hit(collider, at.time_of_impact, at.witness1, at.normal1),
        }))
    }

    pub fn overlap(&self, probe: &Probe, position: Vector) -> Result<Vec<Entity>> {
        in_range("position", position.to_array())?;
        let pose = probe.pose.append_translation(position);
        let found = self.pipeline.intersect_shape(pose, &*probe.shape);
        let mut entities: Vec<_> = found
            .map(|(_, other)| Entity(other.user_data as Id))
            .collect();
        entities.sort();
        Ok(entities)
    }

    fn ray_hit(&self, collider: ColliderHandle, path: &rapier::Ray, at: RayIntersection) -> Hit {
        // From inside a collider there is no surface to give a normal.
        let normal = at.normal.normalize_or(-path.dir);
        self.hit(
            collider,
            at.time_of_impact,
            path.point_at(at.time_of_impact),
            normal,
        )
    }

    fn hit(&self, collider: ColliderHandle, distance: f32, point: Vector, normal: Vector) -> Hit {
        let id = self.pipeline.colliders[collider].user_data as Id;
        Hit {
            entity: Entity(id),
            body: Entity(self.simulation.colliders.owner(id)),
            distance,
            point,
            normal,
            ..Default::default()
        }
    }
}

fn path(ray: &Ray) -> Result<rapier::Ray> {
    in_range("origin", ray.origin.to_array())?;
    if ray.distance.is_nan() || ray.distance < 0.0 {
        let cause = format!("`distance` is {}; it must be zero or more", ray.distance);
        return Err(Error::invalid(cause));
    }
    let direction = ray.direction.try_normalize().ok_or_else(|| {
        Error::invalid(format_args!(
            "`direction` is {}, which points nowhere",
            ray.direction
        ))
    })?;
    Ok(rapier::Ray::new(ray.origin, direction))
}
