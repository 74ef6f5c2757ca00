//! Ray casts, shape casts and overlaps.

use keel::prelude::*;
use keel::standard::physics::Filter;

use super::clearance::Hull;
use super::shapes::{Blueprint, in_range};
use super::simulation::{Id, Simulation};
use super::transforms::check_pose;
use crate::dimension::rapier::parry::query::ShapeCastOptions;
use crate::dimension::rapier::prelude::{
    self as rapier, Aabb, ColliderHandle, QueryFilter, QueryPipeline, RayIntersection, SharedShape,
};
use crate::dimension::{self, Collider, Hit, Pose, Ray, Vector};

/// Among more colliders than this, a batch of rays is quicker through the tree.
const FEW_COLLIDERS: usize = 32;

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

    /// Rays that keep to one neighbourhood, as those of an eye do, search the tree once between them.
    /// What each costs then does not grow with the level.
    pub fn cast_rays(&self, rays: &[Ray]) -> Result<Vec<Option<Hit>>> {
        let mut paths = Vec::with_capacity(rays.len());
        for ray in rays {
            paths.push(path(ray)?);
        }
        let ends = paths.iter().zip(rays);
        let ends = ends.flat_map(|(path, ray)| [path.origin, path.point_at(ray.distance)]);
        let Some(nearby) = (rays.len() > 1).then(|| self.few_around(ends)).flatten() else {
            return rays.iter().map(|ray| self.cast_ray(ray)).collect();
        };
        let hits = paths.iter().zip(rays);
        Ok((hits.map(|(path, ray)| self.first_among(&nearby, path, ray.distance))).collect())
    }

    /// The colliders near the box round some points, each with its own box; unset if they are many.
    fn few_around(
        &self,
        points: impl Iterator<Item = Vector>,
    ) -> Option<Vec<(ColliderHandle, Aabb)>> {
        let mut bounds = Aabb::new_invalid();
        for point in points {
            bounds.take_point(point.is_finite().then_some(point)?);
        }
        let QueryPipeline {
            bvh,
            bodies,
            colliders,
            filter,
            ..
        } = &self.pipeline;
        let mut nearby = Vec::with_capacity(FEW_COLLIDERS / 2);
        for (count, leaf) in bvh.intersect_aabb(&bounds).enumerate() {
            if count == FEW_COLLIDERS {
                return None;
            }
            if let Some((collider, handle)) = colliders.get_unknown_gen(leaf)
                && filter.test(bodies, handle, collider)
            {
                // A ray that runs along a face must not be lost to rounding.
                let Aabb { mins, maxs } = collider.compute_aabb();
                let margin = mins.abs().max(maxs.abs()) * 1e-5 + 1e-5;
                nearby.push((handle, Aabb::new(mins - margin, maxs + margin)));
            }
        }
        Some(nearby)
    }

    fn first_among(
        &self,
        nearby: &[(ColliderHandle, Aabb)],
        path: &rapier::Ray,
        mut distance: f32,
    ) -> Option<Hit> {
        let pace = path.dir.recip().clamp(Vector::MIN, Vector::MAX);
        let mut first = None;
        for (handle, bounds) in nearby {
            let (a, b) = (
                (bounds.mins - path.origin) * pace,
                (bounds.maxs - path.origin) * pace,
            );
            if a.min(b).max_element().max(0.0) > a.max(b).min_element().min(distance) {
                continue;
            }
            let collider = &self.pipeline.colliders[*handle];
            let hit = (collider.shape()).cast_ray_and_get_normal(
                collider.position(),
                path,
                distance,
                true,
            );
            if let Some(hit) = hit.filter(|hit| hit.time_of_impact < distance) {
                (first, distance) = (Some((*handle, hit)), hit.time_of_impact);
            }
        }
        first.map(|(collider, at)| self.ray_hit(collider, path, at))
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
        let collider = &self.pipeline.colliders[collider];
        let body = collider.parent().map(|body| &self.pipeline.bodies[body]);
        Hit {
            entity: Entity(collider.user_data as Id),
            body: Entity(body.map_or(collider.user_data, |body| body.user_data) as Id),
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
