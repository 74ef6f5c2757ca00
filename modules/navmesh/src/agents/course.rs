//! The part of a path that an agent has yet to walk.

use keel::glam::Vec3Swizzles;
use keel::prelude::*;

use super::ground::Ground;
use crate::mesh::{Corner, Place};

#[derive(Data, Clone, Copy, Default)]
pub struct Waypoint {
    pub point: Vec3,
    /// The link that leads from here to the next, or [`Entity::NONE`].
    pub link: Entity,
    /// The sign of the turn that the path takes here.
    bend: i8,
}

#[derive(Data, Clone, Default)]
pub struct Course {
    /// The last first, so that the next one pops off.
    waypoints: Vec<Waypoint>,
    /// The length from the next waypoint to the end.
    beyond: f32,
    /// Copies of the next waypoint, the one after and the last. Every step reads them, and following
    /// each agent's pointer to its list would be a cache miss.
    next: Option<Waypoint>,
    after: Option<Vec3>,
    end: Option<Vec3>,
}

impl Course {
    pub fn next(&self) -> Option<Waypoint> {
        self.next
    }

    pub fn ahead(&self) -> impl Iterator<Item = &Waypoint> + Clone {
        self.waypoints.iter().rev()
    }

    pub fn end(&self) -> Option<Vec3> {
        self.end
    }

    pub fn left(&self, from: Vec3) -> f32 {
        let to_next = |next: Waypoint| next.point.xz().distance(from.xz());
        self.next().map_or(0.0, to_next) + self.beyond
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    pub fn pass(&mut self) {
        self.waypoints.pop();
        self.measure();
    }

    /// Where an agent that has strayed rejoins the course: past the next corner, which it may no
    /// longer need.
    pub fn rejoining(&self) -> Option<Vec3> {
        let skipped = usize::from(self.can_skip());
        self.ahead().nth(skipped).map(|waypoint| waypoint.point)
    }

    /// Takes the corners of a route to [`Self::rejoining`] in place of the way there.
    pub fn rejoin(&mut self, ground: &Ground, corners: &[Corner]) {
        if self.can_skip() {
            self.waypoints.pop();
        }
        self.prepend(ground, &corners[..corners.len().saturating_sub(1)]);
    }

    /// Puts the corners of a route, which begin with its start, before the rest.
    pub fn prepend(&mut self, ground: &Ground, corners: &[Corner]) {
        for (at, corner) in corners.iter().enumerate().rev() {
            let before = at.checked_sub(1).map(|before| &corners[before]);
            let mut point = corner.point;
            if let (Some(before), Some(after)) = (before, self.waypoints.last())
                && before.link.or(corner.link).is_none()
            {
                point = clear_of_wall(ground, [before.point, point, after.point]);
            }
            if let [.., after, next] = &mut self.waypoints[..] {
                let bend = (next.point - point)
                    .xz()
                    .perp_dot((after.point - next.point).xz());
                next.bend = bend.signum() as i8;
            }
            if before.is_some() || corner.link.is_some() || self.waypoints.is_empty() {
                let link = corner.link.unwrap_or_default();
                let bend = 0;
                self.waypoints.push(Waypoint { point, link, bend });
            }
        }
        self.measure();
    }

    /// Passes the corners that an agent has come round. It takes no other short cut, since a
    /// corner may be there to keep it off dear ground.
    pub fn advance(&mut self, ground: &Ground, place: Place, stride: f32) {
        while self.can_skip()
            && let (Some(next), Some(after)) = (self.next, self.after)
        {
            let offset = (place.point - next.point).xz();
            let side = (after - next.point).xz().perp_dot(offset);
            let outside = side * f32::from(next.bend) < 0.0;
            let within = |reach: f32| {
                offset.length_squared() < reach * reach
                    && (place.point.y - next.point.y).abs() < ground.height
            };
            let round = outside || within(ground.radius.max(stride));
            if !(within(ground.radius * 0.1) || round && ground.leads(place, after)) {
                return;
            }
            self.pass();
        }
    }

    /// The cosine of the turn that lies ahead of an agent that heads this way.
    pub fn straightness(&self, heading: Vec2) -> f32 {
        match (self.next, self.after) {
            (Some(next), Some(after)) => {
                (after - next.point).xz().normalize_or(heading).dot(heading)
            }
            _ => 1.0,
        }
    }

    fn can_skip(&self) -> bool {
        self.after.is_some() && self.next.is_some_and(|next| next.link == Entity::NONE)
    }

    /// Call it after each change to the waypoints.
    fn measure(&mut self) {
        let legs = self.waypoints.windows(2).map(|leg| match leg[1].link {
            Entity::NONE => leg[0].point.xz().distance(leg[1].point.xz()),
            _ => leg[0].point.distance(leg[1].point),
        });
        self.beyond = legs.sum();
        self.next = self.waypoints.last().copied();
        self.after = self.waypoints.iter().nth_back(1).map(|after| after.point);
        self.end = self.waypoints.first().map(|last| last.point);
    }
}

/// A corner, moved a little off the wall that it touches if there is room, so that the legs which
/// meet there don't graze it.
fn clear_of_wall(ground: &Ground, [before, corner, after]: [Vec3; 3]) -> Vec3 {
    let inward = (corner - before).xz().normalize_or_zero();
    let onward = (after - corner).xz().normalize_or_zero();
    let outward = (inward + onward).normalize_or_zero().perp() * -inward.perp_dot(onward).signum();
    let outward = Vec3::new(outward.x, 0.0, outward.y) * ground.radius;
    let has_room = |share: &f32| {
        let twice = corner + outward * (share * 2.0);
        let found = ground.locate(twice);
        found.is_some_and(|place| place.point.xz().distance(twice.xz()) < ground.radius * 0.01)
    };
    corner + outward * [0.25, 0.05].into_iter().find(has_room).unwrap_or(0.0)
}
