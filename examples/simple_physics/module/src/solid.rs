//! A collider in the world. One question, which of its points is nearest, serves contacts and rays.

use keel::prelude::*;
use keel::standard::assets::{Assets, Model};
use keel::standard::physics::{Collider3d, Filter, Hit3d, Ray3d, Shape3d};
use keel::world::Placement;

/// A ray this near to a surface has hit it.
const NEAR_ENOUGH: f32 = 1e-4;
const MOST_STRIDES: usize = 500;

pub struct Solid {
    pub entity: Entity,
    pub collider: Collider3d,
    pub placement: Placement,
    /// A mesh's, in the world.
    triangles: Vec<[Vec3; 3]>,
}

impl Solid {
    pub fn new(ctx: &Context, entity: Entity, collider: Collider3d) -> Result<Self> {
        let placement =
            ctx.world().placements(&[entity])?[0].child(&Transform::at(collider.offset));
        let triangles = match collider.shape {
            Shape3d::Box | Shape3d::Sphere => Vec::new(),
            Shape3d::Mesh => {
                let model: Model = ctx.service::<dyn Assets>().get(&collider.asset)?;
                let matrix = placement.matrix();
                let corner = |at: u32| matrix.transform_point3(model.positions[at as usize]);
                let triangles = model.indices.as_chunks().0.iter();
                triangles.map(|triangle| triangle.map(corner)).collect()
            }
            _ => {
                let cause = "simple_physics has only `box`, `sphere` and `mesh`";
                return Err(Error::of(ErrorKind::Unsupported, cause));
            }
        };
        Ok(Self {
            entity,
            collider,
            placement,
            triangles,
        })
    }

    /// The active colliders, in order of id.
    pub fn all(ctx: &Context) -> Result<Vec<Self>> {
        let mut solids = Vec::new();
        ctx.world().each_active(|entity, collider: &Collider3d| {
            Self::new(ctx, entity, collider.clone()).map(|solid| solids.push(solid))
        })?;
        solids.sort_by_key(|solid| solid.entity);
        Ok(solids)
    }

    /// How far it reaches from its centre along a direction. A mesh moves as a box.
    pub fn reach(&self, direction: Vec3) -> f32 {
        match self.collider.shape {
            Shape3d::Sphere => self.radius(),
            _ => (self.placement.rotation.inverse() * direction)
                .abs()
                .dot(self.half_extents()),
        }
    }

    pub fn mass(&self) -> f32 {
        let volume = match self.collider.shape {
            _ if self.collider.trigger => 0.0,
            Shape3d::Sphere => 4.0 / 3.0 * std::f32::consts::PI * self.radius().powi(3),
            _ => 8.0 * self.half_extents().element_product(),
        };
        volume * self.collider.density
    }

    /// Whether its layers let it touch another.
    pub fn accepts(&self, other: &Self) -> bool {
        let (own, layer) = (&self.collider, &other.collider.layer);
        (own.collides_with.is_empty() || own.collides_with.contains(layer))
            && !own.ignores.contains(layer)
    }

    /// Its nearest point to this one.
    pub fn nearest(&self, to: Vec3) -> Vec3 {
        let Placement {
            position, rotation, ..
        } = self.placement;
        match self.collider.shape {
            Shape3d::Mesh => nearest_of(to, self.triangles.iter().map(|t| on_triangle(*t, to))),
            Shape3d::Sphere => position + (to - position).clamp_length_max(self.radius()),
            _ => {
                let (local, half) = (rotation.inverse() * (to - position), self.half_extents());
                position + rotation * local.clamp(-half, half)
            }
        }
    }

    pub fn passes(&self, filter: &Filter) -> bool {
        (filter.triggers || !self.collider.trigger)
            && (filter.layers.is_empty() || filter.layers.contains(&self.collider.layer))
            && !filter.exclude.contains(&self.entity)
    }

    /// Strides along the ray, each time as far as the solid is from where it stands.
    pub fn cast_ray(&self, ray: &Ray3d) -> Option<Hit3d> {
        let (direction, mut distance) = (ray.direction.try_normalize()?, 0.0);
        for _ in 0..MOST_STRIDES {
            let point = ray.origin + direction * distance;
            let gap = self.nearest(point).distance(point);
            if gap < NEAR_ENOUGH {
                let outside = point - direction * 0.005;
                let normal = (outside - self.nearest(outside)).normalize_or(-direction);
                let (entity, body) = (self.entity, self.entity);
                return Some(Hit3d {
                    entity,
                    body,
                    distance,
                    point,
                    normal,
                    ..Default::default()
                });
            }
            distance = Some(distance + gap).filter(|distance| *distance <= ray.distance)?;
        }
        None
    }

    fn radius(&self) -> f32 {
        self.half_extents().min_element()
    }

    fn half_extents(&self) -> Vec3 {
        let unscaled = match self.collider.shape {
            Shape3d::Sphere => Vec3::splat(self.collider.radius),
            _ => self.collider.half_extents,
        };
        (unscaled * self.placement.scale).abs()
    }
}

fn on_triangle([a, b, c]: [Vec3; 3], to: Vec3) -> Vec3 {
    let (sides, normal) = ([(a, b), (b, c), (c, a)], (b - a).cross(c - a));
    if (sides.iter()).all(|(start, end)| (end - start).cross(to - start).dot(normal) > 0.0) {
        return to - (to - a).project_onto(normal);
    }
    let on_side = |(start, end): (Vec3, Vec3)| {
        let along = (to - start).dot(end - start) / start.distance_squared(end).max(f32::EPSILON);
        start.lerp(end, along.clamp(0.0, 1.0))
    };
    nearest_of(to, sides.into_iter().map(on_side))
}

fn nearest_of(to: Vec3, points: impl Iterator<Item = Vec3>) -> Vec3 {
    let nearest = points.min_by(|a, b| a.distance_squared(to).total_cmp(&b.distance_squared(to)));
    nearest.unwrap_or(Vec3::INFINITY)
}
