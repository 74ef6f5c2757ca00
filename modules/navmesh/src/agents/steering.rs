//! One step of walking: what each agent wishes, what the others let it do, and where it ends up.

use keel::Time;
use keel::glam::Vec3Swizzles;
use keel::prelude::*;
use keel::standard::navigation::NavState;

use super::avoidance::{self, Wish};
use super::contacts;
use super::disc::{Disc, Turn};
use super::member::Member;
use super::neighbours::Neighbours;
use super::shifts::Shifts;
use super::walker::Need;

/// Every so many steps an agent checks that the crowd has not carried it behind a wall.
const LOOK_UP_EVERY: u64 = 8;
/// How many neighbours an agent minds. A tight pack has fewer in its outlook.
const MAX_NEIGHBOURS: usize = 64;
/// The seconds without headway after which an agent gives up stepping back to its place.
const RETURNING: f32 = 3.0;
/// Below this share of its wished speed an agent loses patience, and above it regains it.
const HINDERED: f32 = 0.4;
/// How much of its patience it loses or regains in a second.
const FRETTING: f32 = 1.5;
const CALMING: f32 = 1.0;

/// Moves the members, and gives what `then` makes of each as soon as it has moved.
pub fn walk<T: Send>(
    shifts: Shifts,
    members: &mut [Member],
    then: impl Fn(&mut Member) -> T + Sync,
) -> Vec<T> {
    let Time { step, dt, .. } = shifts.ctx.time();
    let mut discs = shifts.run(members, |_, part| {
        let intend = |member: &mut Member| {
            member.wish = member.wish(step, dt);
            member.disc()
        };
        part.iter_mut().map(intend).collect()
    });
    let solid = (0..).zip(&discs).filter(|(_, disc)| disc.solid);
    let mut solid: Vec<u32> = solid.map(|(at, _)| at).collect();

    // All decide from the same picture, so their order doesn't matter.
    let neighbours = contacts::circles(&discs, &solid);
    let mut strides = shifts.run(members, |first, part| {
        let mut near = Vec::new();
        let stride = |(at, member): (usize, &mut Member)| {
            member.steer(at, &discs, &neighbours, &mut near, dt);
            match member.walker.drive {
                Vec2::ZERO => discs[at].position,
                drive => member.slide_to(discs[at].position + drive * dt),
            }
        };
        (first..).zip(part).map(stride).collect()
    });
    for (disc, stride) in discs.iter_mut().zip(&mut strides) {
        std::mem::swap(&mut disc.position, stride);
    }
    let starts = strides;

    let pairs = contacts::pairs(shifts, &discs, &mut solid);
    let lent = contacts::separate(&mut discs, &pairs, |at, to| members[at].slide_to(to));
    shifts.run(members, |first, part| {
        let conclude = |(at, member): (usize, &mut Member)| {
            member.note_headway(dt);
            member.walker.lent = lent[at];
            member.walker.velocity = (discs[at].position - starts[at]) / dt;
            then(member)
        };
        (first..).zip(part).map(conclude).collect()
    })
}

impl Member<'_> {
    /// Sets its drive. `at` is its place among the discs, and `near` is room for its neighbours.
    fn steer(
        &mut self,
        at: usize,
        discs: &[Disc],
        neighbours: &Neighbours,
        near: &mut Vec<u32>,
        dt: f32,
    ) {
        let (own, wish) = (&discs[at], &self.wish);
        near.clear();
        if own.solid && wish.velocity != Vec2::ZERO {
            let (centre, radius) = wish.outlook(own);
            neighbours.meeting(centre, radius, MAX_NEIGHBOURS, near);
            near.retain(|other| *other as usize != at && own.shares_floor(&discs[*other as usize]));
        }
        let others = near.iter().map(|other| &discs[*other as usize]);
        let is_open = |stride| self.ground.is_open(self.place(), own.position + stride);
        let chosen = match near.is_empty() {
            true => wish.velocity,
            false => avoidance::choose(own, wish, others.clone(), is_open),
        };
        let drive = (self.walker.drive).move_towards(chosen, self.acceleration() * dt);
        self.walker.drive = avoidance::hold_back(own, drive, others.clone(), dt);
        let ahead = (others.clone()).filter(|other| !other.resting && other.turn < own.turn);
        self.walker.waited = ahead.map(|other| other.waited).fold(own.waited, f32::min);
        self.at_the_crowd = others.clone().any(|other| {
            let reach = (own.radius + other.radius) * 1.25;
            own.joins(other) && own.position.distance(other.position) < reach
        });
    }

    fn acceleration(&self) -> f32 {
        let usual = || {
            self.agent
                .speed
                .max(self.walker.drive.length())
                .max(self.agent.radius)
                * 2.5
        };
        self.agent.acceleration.unwrap_or_else(usual)
    }

    fn slide_to(&mut self, to: Vec2) -> Vec2 {
        let place = self.ground.slide(self.place(), to);
        self.walker.place = Some(place);
        place.point.xz()
    }

    fn disc(&self) -> Disc {
        let (walker, here, priority) = (&self.walker, self.place().point, self.agent.priority);
        let turn = match walker.is_walking() {
            true => Turn::walking(walker.entity, priority, walker.course.left(here)),
            false if walker.returning => Turn::returning(walker.entity, priority),
            false => Turn::standing(walker.entity, priority),
        };
        Disc {
            position: here.xz(),
            velocity: walker.velocity.clamp_length_max(walker.drive.length()),
            radius: self.agent.radius,
            span: [here.y, here.y + self.agent.height * 0.8],
            flat: self.ground.mesh.flat(),
            solid: self.agent.solid,
            turn: turn.min(walker.lent),
            waited: walker.waited,
            resting: !walker.is_walking(),
            goal: walker.course.end().map(Vec3::xz).or(walker.reached),
        }
    }

    fn wish(&mut self, step: u64, dt: f32) -> Wish {
        if !self.walker.is_walking() {
            return self.wish_at_rest(dt);
        }
        let (place, walker) = (self.place(), &mut *self.walker);
        (walker.course).advance(self.ground, place, self.agent.speed * dt);
        let Some(next) = walker.course.next() else {
            // Either it waits for a path, or the last search did not even find its start.
            walker.need = Need::Path;
            return Wish::default();
        };
        let looks_up = (step + walker.entity.0).is_multiple_of(LOOK_UP_EVERY);
        if looks_up && walker.need == Need::Nothing && !self.ground.leads(place, next.point) {
            walker.need = Need::Detour;
        }
        let (heading, distance) = toward(place.point.xz(), next.point.xz());
        let left = walker.course.left(place.point);
        let cornering = self.agent.speed * (0.55 + 0.45 * walker.course.straightness(heading));
        let speed = (self.speed_to_slow(distance, cornering))
            .min(self.speed_to_slow(left - self.stopping_distance(), self.agent.speed * 0.1))
            .min(distance.max(self.agent.radius * 0.01) / dt);
        Wish {
            velocity: heading * speed,
            way_left: left,
            impatience: self.walker.impatience,
        }
    }

    /// It steps back to where it stood, once whoever pushed it away has passed.
    fn wish_at_rest(&mut self, dt: f32) -> Wish {
        let (here, radius) = (self.place().point.xz(), self.agent.radius);
        let walker = &mut *self.walker;
        let braking = !walker.returning && walker.drive != Vec2::ZERO;
        let cut_off = walker.returning && walker.waited > RETURNING;
        if cut_off && walker.state == NavState::Arrived && here.distance(walker.post) > radius * 4.0
        {
            // It is too far off to count as there, so it takes its orders anew.
            walker.goal = None;
        }
        if braking || cut_off {
            walker.post = here;
        }
        let (heading, distance) = toward(here, walker.post);
        if distance < radius * if walker.returning { 0.05 } else { 0.25 } {
            if walker.returning {
                walker.enter(walker.state);
                walker.drive = Vec2::ZERO;
            }
            return Wish::default();
        }
        walker.returning = true;
        if walker.lent != Turn::default() {
            return Wish::default();
        }
        let speed = self
            .speed_to_slow(distance, 0.0)
            .min(self.agent.speed * 0.5)
            .min(distance / dt);
        Wish {
            velocity: heading * speed,
            way_left: distance,
            impatience: 0.0,
        }
    }

    /// The greatest speed from which it can comfortably slow to another within a distance.
    fn speed_to_slow(&self, distance: f32, to: f32) -> f32 {
        let allowed = (to * to + 1.6 * self.acceleration() * distance.max(0.0)).sqrt();
        allowed.min(self.agent.speed)
    }

    /// It goes by the start of the step, in which physics has had its say.
    fn note_headway(&mut self, dt: f32) {
        let wish = self.wish;
        let (heading, speed) = toward(Vec2::ZERO, wish.velocity);
        if speed == 0.0 {
            return;
        }
        let (agent, walker) = (self.agent, &mut *self.walker);
        let headway = (agent.radius * 0.5).min(agent.speed * agent.stuck_after.min(1.0) * 0.2);
        // One that was pushed far back need not win all of that back first.
        let mark = walker
            .mark
            .map(|mark| mark.max(wish.way_left - 6.0 * agent.radius));
        (walker.mark, walker.held, walker.waited) = match mark {
            Some(mark) if wish.way_left > mark - headway => {
                (Some(mark), walker.held + dt, walker.waited + dt)
            }
            _ => (Some(wish.way_left), 0.0, 0.0),
        };
        let hindered = walker.velocity.dot(heading) < speed * HINDERED;
        let change = if hindered { FRETTING } else { -CALMING };
        walker.impatience = (walker.impatience + change * dt).clamp(0.0, 1.0);
    }
}

fn toward(from: Vec2, to: Vec2) -> (Vec2, f32) {
    let distance = from.distance(to);
    ((to - from).normalize_or_zero(), distance)
}
