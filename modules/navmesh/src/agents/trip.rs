//! An agent's trip: taking its orders, crossing links, and how it ends.

use std::hash::{DefaultHasher, Hash, Hasher};

use keel::glam::Vec3Swizzles;
use keel::prelude::*;
use keel::standard::navigation::{BlockReason, NavEvent, NavEventKind, NavState, PathStatus};

use super::member::{Aim, Member};
use super::walker::{Crossing, Need};
use crate::level::Level;

/// The seconds for which an agent tries to get nearer, once it touches others at its goal.
const JOSTLING: f32 = 0.5;

impl Member<'_> {
    /// Starts, changes or ends its trip, as its component and the level now ask.
    pub fn take_orders(&mut self, level: &Level, events: &mut Vec<NavEvent>) {
        if self.walker.state == NavState::OffMesh {
            self.walker.enter(NavState::Idle);
        }
        let goal = match self.aim {
            Aim::Point(goal) | Aim::Entity { position: goal, .. } => goal,
            Aim::Gone if self.walker.state == NavState::Blocked && !self.is_sent_again() => return,
            Aim::Gone => {
                events.push(self.blocked(BlockReason::Gone));
                return self.give_up(NavState::Blocked);
            }
            Aim::Nothing if self.walker.state == NavState::Idle => return,
            Aim::Nothing => return self.give_up(NavState::Idle),
        };
        let goal = self.ground.mesh.to_mesh(goal);
        if self.is_sent_again() || self.walker.goal.is_none_or(|old| self.has_moved(old, goal)) {
            if !self.walker.is_walking() {
                self.walker.enter(NavState::Moving);
                self.walker.course.clear();
            } else if self.is_sent_again() {
                self.walker.enter(NavState::Moving);
            }
            (self.walker.goal, self.walker.reached) = (Some(goal), None);
            self.walker.need = Need::Path;
        }
        let filter = self.filter();
        let changed = self.walker.filter != filter || self.course_is_touched(level);
        if changed && self.walker.state != NavState::Arrived {
            self.walker.need = Need::Path;
        }
        (self.walker.revision, self.walker.filter) = (level.revision, filter);
    }

    /// The service writes `moving`, which restarts a trip whose goal is the same.
    fn is_sent_again(&self) -> bool {
        self.agent.state == NavState::Moving && self.walker.state != NavState::Moving
    }

    fn has_moved(&self, old: Vec3, goal: Vec3) -> bool {
        if !matches!(self.aim, Aim::Entity { .. }) {
            return old != goal;
        }
        let (here, slack) = (self.place().point, self.agent.radius * 0.5);
        let near = here.xz().distance(goal.xz()) < self.stopping_distance() + slack
            && (here.y - goal.y).abs() < self.agent.height;
        let content = self.walker.state == NavState::Arrived && near;
        !content && old.distance(goal) > slack.max(self.walker.course.left(here) * 0.1)
    }

    fn filter(&self) -> u64 {
        if self.agent.avoid.is_empty() && self.agent.costs.is_empty() {
            return 0;
        }
        let mut digest = DefaultHasher::new();
        self.agent.avoid.hash(&mut digest);
        (self.agent.costs.iter()).for_each(|(area, cost)| (area, cost.to_bits()).hash(&mut digest));
        digest.finish()
    }

    /// Any change may open the way for a course that falls short.
    fn course_is_touched(&self, level: &Level) -> bool {
        let (walker, since) = (&self.walker, self.walker.revision);
        if since == level.revision {
            return false;
        }
        let ends = walker.course.ahead().map(|waypoint| waypoint.point);
        let mut legs = std::iter::once(self.place().point)
            .chain(ends.clone())
            .zip(ends);
        let margin = self.agent.radius * 2.0;
        walker.status != PathStatus::Complete
            || legs.any(|(a, b)| level.changed_since(since, a.min(b) - margin, a.max(b) + margin))
    }

    fn give_up(&mut self, state: NavState) {
        self.walker.enter(state);
        self.walker.course.clear();
        (self.walker.goal, self.walker.need) = (None, Need::Nothing);
    }

    pub fn stopping_distance(&self) -> f32 {
        let asked = match self.aim {
            _ if self.walker.status != PathStatus::Complete => 0.0,
            Aim::Entity { radius, .. } if radius > 0.0 => {
                (self.agent.stopping_distance).max((radius + self.agent.radius) * 1.2)
            }
            _ => self.agent.stopping_distance,
        };
        asked.max(self.agent.radius * 0.05)
    }

    /// After it has moved: whether it has come to its end or to a link, or is stuck. `scripted`
    /// are the links that scripts carry agents over, in order of id.
    pub fn review(&mut self, scripted: &[Entity]) -> Option<NavEvent> {
        let (here, walker) = (self.place().point, &self.walker);
        let next = walker.course.next().filter(|_| walker.is_walking())?;
        let planned = walker.need != Need::Path;
        let at_link = next.link != Entity::NONE
            && here.xz().distance(next.point.xz()) < self.agent.radius
            && (here.y - next.point.y).abs() < self.agent.height * 0.5;
        let crowded_out = self.at_the_crowd && walker.held > JOSTLING;
        if planned && (crowded_out || walker.course.left(here) <= self.stopping_distance()) {
            return Some(self.finish());
        } else if planned && at_link {
            return Some(self.enter_link(next.link, scripted.binary_search(&next.link).is_ok()));
        } else if walker.waited > self.agent.stuck_after && walker.state == NavState::Moving {
            self.walker.state = NavState::Stuck;
            return Some(self.event(NavEventKind::Stuck));
        } else if walker.held == 0.0 {
            self.walker.state = NavState::Moving;
        }
        None
    }

    fn finish(&mut self) -> NavEvent {
        let (state, event) = match self.walker.status {
            PathStatus::Complete => (NavState::Arrived, self.event(NavEventKind::Arrived)),
            PathStatus::Partial => (NavState::Blocked, self.blocked(BlockReason::Unreachable)),
            PathStatus::OffMesh => (NavState::Blocked, self.blocked(BlockReason::OffMesh)),
        };
        self.walker.post = self.place().point.xz();
        let walker = &mut *self.walker;
        walker.enter(state);
        walker.reached = walker.course.end().map(Vec3::xz);
        walker.course.clear();
        (walker.drive, walker.need, walker.impatience) = (Vec2::ZERO, Need::Nothing, 0.0);
        event
    }

    fn enter_link(&mut self, link: Entity, scripted: bool) -> NavEvent {
        let at = self.place().point;
        let lift = match self.has_character {
            true => self.ground.mesh.to_mesh(self.placement.position).y - at.y,
            false => self.agent.offset,
        };
        self.walker.course.pass();
        let to = self.walker.course.next().map_or(at, |far| far.point);
        self.walker.crossing = Some(Crossing { at, to, lift });
        self.walker.need = Need::Nothing;
        (self.walker).enter([NavState::Crossing, NavState::Carried][usize::from(scripted)]);
        NavEvent {
            goal: self.in_world(to),
            link: Some(link),
            ..self.event(NavEventKind::Link)
        }
    }

    /// Takes it a step along its link, or leaves that to the script that has claimed it. The
    /// service says which by writing the component's state.
    pub fn cross(&mut self, mut crossing: Crossing, dt: f32) {
        if self.agent.state == NavState::Carried {
            self.walker.state = NavState::Carried;
        }
        let before = crossing.at;
        crossing.at = match (self.agent.state, self.walker.state) {
            (NavState::Moving, _) => crossing.to,
            (_, NavState::Carried) => {
                (self.walker.drive, self.walker.velocity) = (Vec2::ZERO, Vec2::ZERO);
                return;
            }
            _ => before.move_towards(crossing.to, self.agent.speed * dt),
        };
        let velocity = ((crossing.at - before).xz() / dt).clamp_length_max(self.agent.speed);
        (self.walker.drive, self.walker.velocity) = (velocity, velocity);
        self.airborne = Some(crossing.at + Vec3::Y * crossing.lift);
        self.walker.crossing = Some(crossing).filter(|crossing| crossing.at != crossing.to);
        if self.walker.crossing.is_none() {
            self.walker.place = self.ground.near(crossing.to, 50.0);
            self.walker.post = crossing.to.xz();
            self.walker.enter(NavState::Moving);
        }
    }

    fn blocked(&self, reason: BlockReason) -> NavEvent {
        NavEvent {
            reason: Some(reason),
            ..self.event(NavEventKind::Blocked)
        }
    }

    fn event(&self, kind: NavEventKind) -> NavEvent {
        let position = self.in_world(self.place().point);
        NavEvent {
            agent: self.walker.entity,
            kind,
            position,
            goal: self
                .walker
                .goal
                .map_or(position, |goal| self.in_world(goal)),
            ..NavEvent::default()
        }
    }
}
