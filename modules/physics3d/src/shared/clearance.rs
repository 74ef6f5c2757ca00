//! How near a shape is to a collider, and how far it can go before it is too near.
//!
//! Parry's shape cast misses by centimetres when a round shape meets a box the size of a level.
//! The distance between their cores (a point, a segment, a set of corners) has no such fault.

use std::cmp::Ordering;

use crate::dimension::rapier::parry::bounding_volume::BoundingVolume;
use crate::dimension::rapier::parry::query;
use crate::dimension::rapier::parry::query::sweep_toi::{SimplexCache, ToiProxy, proxy_distance};
use crate::dimension::rapier::parry::utils::PoseOpt;
use crate::dimension::rapier::prelude::{Aabb, Collider, Shape};
use crate::dimension::{Pose, Vector};

/// A move may use up this share of the skin unhindered, so that seams in a floor don't catch it.
const GIVE: f32 = 0.2;
const MOST_STRIDES: usize = 16;

/// A shape at a place, and the gap that it keeps around itself.
#[derive(Clone, Copy)]
pub struct Hull<'a> {
    pub shape: &'a dyn Shape,
    pub pose: Pose,
    pub skin: f32,
}

/// A point on a collider, with the direction out of it there.
#[derive(Clone, Copy)]
pub struct Surface {
    /// The gap to it, or the length of the move that ends a skin from it.
    pub distance: f32,
    pub point: Vector,
    pub normal: Vector,
}

impl Hull<'_> {
    /// All that it can come near in a move.
    pub fn reach(&self, motion: Vector) -> Aabb {
        let here = self.shape.compute_aabb(&self.pose).loosened(self.skin);
        here.merged(&here.translated(motion))
    }

    /// The nearest surface of a collider within reach. The gap is negative where they overlap.
    pub fn nearest(&self, collider: &Collider) -> Option<Surface> {
        let gaps = over_parts(collider, self.reach(Vector::ZERO), |pose, part| {
            self.gap(pose, part)
        });
        gaps.into_iter()
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// The first surface of a collider that stops a move.
    pub fn approach(&self, collider: &Collider, direction: Vector, length: f32) -> Option<Surface> {
        let stops = over_parts(collider, self.reach(direction * length), |pose, part| {
            self.advance(pose, part, direction, length)
        });
        stops.into_iter().min_by(|a, b| self.order(a, b, direction))
    }

    /// Which stop comes first. Of two at about the same place it is the more head-on, so that at
    /// the foot of a steep slope a fall ends on the floor.
    pub fn order(&self, a: &Surface, b: &Surface, direction: Vector) -> Ordering {
        let rank = |stop: &Surface| stop.distance + self.skin * direction.dot(stop.normal);
        rank(a).total_cmp(&rank(b))
    }

    /// Newton's method. The gap between convex shapes is convex along a line, so it never
    /// strides too far.
    fn advance(
        &self,
        pose: &Pose,
        part: &dyn Shape,
        direction: Vector,
        length: f32,
    ) -> Option<Surface> {
        let (mut gone, mut surface) = (0.0, self.gap(pose, part)?);
        let least = surface.distance.min(self.skin) - GIVE * self.skin;
        for strides in 1.. {
            let (closing, spare) = (-direction.dot(surface.normal), surface.distance - least);
            if closing <= 0.0 || closing * (length - gone) <= spare {
                return None;
            }
            if spare < GIVE * self.skin / 4.0 || strides == MOST_STRIDES {
                gone -= ((self.skin - surface.distance) / closing).clamp(0.0, gone);
                break;
            }
            gone += spare / closing;
            let mut moved = *self;
            moved.pose.translation += direction * gone;
            surface = moved.gap(pose, part)?;
        }
        Some(Surface {
            distance: gone,
            ..surface
        })
    }

    fn gap(&self, pose: &Pose, part: &dyn Shape) -> Option<Surface> {
        if let (Some(own), Some(other)) =
            (ToiProxy::from_shape(self.shape), ToiProxy::from_shape(part))
        {
            let relative = pose.inv_mul(&self.pose);
            let cores =
                proxy_distance(&relative, &other, &own, false, &mut SimplexCache::default());
            if cores.distance > self.skin / 100.0 {
                return Some(Surface {
                    distance: cores.distance - own.radius - other.radius,
                    point: pose * (cores.point_a + cores.normal * other.radius),
                    normal: pose.rotation * cores.normal,
                });
            }
        }
        // A cylinder has no core, and cores that overlap have no direction between them.
        let contact = query::contact(pose, part, &self.pose, self.shape, f32::MAX).ok()??;
        Some(Surface {
            distance: contact.dist,
            point: contact.point1,
            normal: contact.normal1,
        })
    }
}

/// Measures a convex collider, or those parts of any other that are in `bounds`.
fn over_parts(
    collider: &Collider,
    bounds: Aabb,
    measure: impl Fn(&Pose, &dyn Shape) -> Option<Surface>,
) -> Vec<Surface> {
    let pose = collider.position();
    let Some(whole) = collider.shape().as_composite_shape() else {
        return measure(pose, collider.shape()).into_iter().collect();
    };
    let (bounds, mut found) = (bounds.transform_by(&pose.inverse()), Vec::new());
    for part in whole.bvh().intersect_aabb(&bounds) {
        whole.map_part_at(part, &mut |within, part, _| {
            found.extend(measure(&within.prepend_to(pose), part));
        });
    }
    found
}
