//! Moves a shape through the colliders as a person would.
//!
//! Rapier's own controller has tolerances in metres whatever the length unit, and in 2D it tells
//! a wall from a slope on one side only.

use super::clearance::Hull;
use crate::dimension::rapier::prelude::{
    Collider, ColliderHandle, QueryPipeline, Ray, RigidBody, Shape,
};
use crate::dimension::{Pose, Vector};

/// How many surfaces one move can glance off.
const MOST_BUMPS: usize = 4;

pub struct Walker<'a> {
    pub obstacles: QueryPipeline<'a>,
    pub shape: &'a dyn Shape,
    pub pose: Pose,
    /// Zero without gravity. Every surface is then a wall.
    pub up: Vector,
    /// How far above the shape's origin its lowest point is.
    pub sole: f32,
    /// The gap that it keeps to every surface.
    pub skin: f32,
    /// The cosine of the steepest slope that it stands on.
    pub least_upness: f32,
    pub step_height: f32,
}

/// A surface that stopped a move.
#[derive(Clone, Copy)]
pub struct Bump {
    pub collider: ColliderHandle,
    point: Vector,
    pub normal: Vector,
    /// The part of the move that was not made.
    left: Vector,
}

impl Walker<'_> {
    /// Leaves what it was put in, or what has moved into it. A dynamic body gives way itself.
    pub fn get_clear(&mut self) {
        for _ in 0..MOST_BUMPS {
            let hull = self.hull();
            let near = (self.obstacles).intersect_aabb_conservative(hull.reach(Vector::ZERO));
            let firm = near.filter(|(_, other)| !self.is_dynamic(other));
            let surfaces = firm.filter_map(|(_, other)| hull.nearest(other));
            let deepest = surfaces.min_by(|a, b| a.distance.total_cmp(&b.distance));
            let Some(deepest) = deepest.filter(|surface| surface.distance < 0.9 * self.skin) else {
                return;
            };
            self.pose.translation += deepest.normal * (self.skin - deepest.distance);
        }
    }

    /// Makes a level move, and lists the walls that it met.
    pub fn walk(&mut self, motion: Vector, grounded: bool) -> Vec<Bump> {
        let (mut left, mut walls) = (motion, Vec::new());
        for _ in 0..MOST_BUMPS {
            let Some(mut bump) = self.sweep(left) else {
                break;
            };
            left = self.level(bump.left);
            let upness = bump.normal.dot(self.up);
            if upness >= self.least_upness {
                left -= self.up * left.dot(bump.normal) / upness;
                continue;
            }
            let firm = !self.is_dynamic(&self.obstacles.colliders[bump.collider]);
            if grounded && firm && self.climb_step(left) {
                break;
            }
            bump.normal = self.level(bump.normal).normalize_or(bump.normal);
            left = left.reject_from_normalized(bump.normal);
            walls.push(bump);
            if left.dot(motion) <= 0.0 {
                break;
            }
        }
        walls
    }

    /// Moves up or down. Gives the ground that it ends on, and whether anything stopped it.
    pub fn rise(&mut self, height: f32, grounded: bool) -> (Option<Bump>, bool) {
        let (start, falling) = (self.pose.translation, height < 0.0);
        if falling {
            // Keeps to the ground down slopes and stairs.
            let snap = if grounded { self.step_height } else { 0.0 };
            let below = self.sweep(self.up * (height - snap - self.skin));
            if below.is_some_and(|bump| self.supports(&bump)) {
                return (below, true);
            }
            self.pose.translation = start;
        }
        let mut left = self.up * height;
        for _ in 0..MOST_BUMPS {
            let Some(bump) = self.sweep(left) else {
                break;
            };
            if falling && self.supports(&bump) {
                return (Some(bump), true);
            }
            if -bump.normal.dot(self.up) >= self.least_upness {
                return (None, true);
            }
            left = bump.left.reject_from_normalized(bump.normal);
        }
        let wedged = (self.pose.translation - start).dot(self.up).abs() < height.abs() / 10.0;
        (None, wedged)
    }

    /// Goes where its ground is about to go.
    pub fn ride(&mut self, ground: &Bump, dt: f32) {
        let collider = &self.obstacles.colliders[ground.collider];
        let Some(platform) = self.body_of(collider) else {
            return;
        };
        let feet = self.pose.translation + self.up * self.sole;
        let mut left = match platform.is_kinematic() {
            true if platform.next_position() == platform.position() => return,
            true => {
                platform.next_position() * platform.position().inverse_transform_point(feet) - feet
            }
            false => platform.velocity_at_point(feet) * dt,
        };
        let not_the_platform = |_, other: &Collider| other.parent() != collider.parent();
        let mut rider = Walker { ..*self };
        rider.obstacles.filter.predicate = Some(&not_the_platform);
        for _ in 0..MOST_BUMPS {
            let Some(bump) = rider.sweep(left) else {
                break;
            };
            left = bump.left.reject_from_normalized(bump.normal);
        }
        self.pose = rider.pose;
    }

    /// Tries the move from higher up, and keeps it if it ends on a step.
    fn climb_step(&mut self, motion: Vector) -> bool {
        let (start, floor) = (self.pose.translation, self.sole_height());
        self.sweep(self.up * self.step_height);
        let lifted = self.sole_height() - floor;
        // Any less would not get it across its own skin and over the edge.
        self.sweep(motion.normalize_or_zero() * motion.length().max(2.0 * self.skin));
        let landing = self.sweep(-self.up * (lifted + self.skin));
        let climbed = landing.is_some_and(|step| {
            self.sole_height() - floor > self.skin / 10.0
                && step.point.dot(self.up) - floor <= self.step_height
                && self.supports(&step)
        });
        if !climbed {
            self.pose.translation = start;
        }
        climbed
    }

    /// Whether it can stand there: on a gentle slope, or with its round foot on the edge of one.
    fn supports(&self, bump: &Bump) -> bool {
        let upness = bump.normal.dot(self.up);
        if upness >= self.least_upness {
            return true;
        }
        if upness <= 0.0 || bump.point.dot(self.up) - self.sole_height() > self.step_height {
            return false;
        }
        let inward = -self.level(bump.normal).normalize_or_zero();
        let ray = Ray::new(
            bump.point + (inward + self.up * 2.0) * 2.0 * self.skin,
            -self.up,
        );
        let collider = &self.obstacles.colliders[bump.collider];
        let top = (collider.shape()).cast_ray_and_get_normal(
            collider.position(),
            &ray,
            8.0 * self.skin,
            true,
        );
        top.is_some_and(|top| {
            top.time_of_impact > 0.0 && top.normal.dot(self.up) >= self.least_upness
        })
    }

    /// Moves in a straight line until it is a skin away from a surface.
    fn sweep(&mut self, motion: Vector) -> Option<Bump> {
        let (direction, distance) = motion.normalize_and_length();
        if distance < self.skin / 1000.0 {
            return None;
        }
        let hull = self.hull();
        let near = self
            .obstacles
            .intersect_aabb_conservative(hull.reach(motion));
        let stops = near.filter_map(|(handle, other)| {
            Some((handle, hull.approach(other, direction, distance)?))
        });
        let Some((collider, surface)) = stops.min_by(|a, b| hull.order(&a.1, &b.1, direction))
        else {
            self.pose.translation += motion;
            return None;
        };
        // Following the noise of rounding would make it tremble.
        let free = if surface.distance < self.skin / 20.0 {
            0.0
        } else {
            surface.distance
        };
        self.pose.translation += direction * free;
        Some(Bump {
            collider,
            point: surface.point,
            normal: surface.normal,
            left: direction * (distance - free),
        })
    }

    fn hull(&self) -> Hull<'_> {
        Hull {
            shape: self.shape,
            pose: self.pose,
            skin: self.skin,
        }
    }

    fn level(&self, vector: Vector) -> Vector {
        vector - self.up * vector.dot(self.up)
    }

    fn sole_height(&self) -> f32 {
        self.pose.translation.dot(self.up) + self.sole
    }

    fn body_of(&self, collider: &Collider) -> Option<&RigidBody> {
        self.obstacles.bodies.get(collider.parent()?)
    }

    fn is_dynamic(&self, collider: &Collider) -> bool {
        self.body_of(collider).is_some_and(RigidBody::is_dynamic)
    }
}
