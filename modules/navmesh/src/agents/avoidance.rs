//! Picks the velocity that gets an agent on best without running into others.
//!
//! A fan of velocities is scored by progress and by how soon and how squarely each meets a
//! neighbour. Unlike half-plane methods this prefers a swerve to a stop, which keeps dense crowds
//! flowing; [`contacts`](super::contacts) then makes sure of what it only makes likely.

use keel::prelude::*;

use super::disc::Disc;

const CHOICES: usize = 16;
/// Forward and rightward parts, as shares of the wanted speed. The last stands for the velocity
/// that the agent has.
#[rustfmt::skip]
const FAN: [[f32; CHOICES]; 2] = [
    [1.0, 0.985, 0.985, 0.927, 0.927, 0.788, 0.788, 0.5, 0.5, 0.0, 0.0, 0.6, 0.35, 0.35, 0.0, 0.0],
    [0.0, 0.174, -0.174, 0.375, -0.375, 0.616, -0.616, 0.866, -0.866, 1.0, -1.0, 0.0, 0.35, -0.35, 0.0, 0.0],
];
/// How many of the best choices are tried against the walls.
const TRIES: usize = 5;

/// In seconds: a collision further off than this costs nothing.
const HORIZON: f32 = 1.5;
/// The radius of an agent's outlook, in seconds of its own walking.
const OUTLOOK: f32 = 0.6;
/// The room that two like to leave, as a share of their radii.
const BERTH: f32 = 1.15;
/// In seconds: how soon it closes the gap to one to whom it gives way.
const CLOSING: f32 = 0.1;

// What a choice costs, where standing still costs 1.
/// Walking squarely into one who has right of way, and into one who has not.
const RUDENESS: [f32; 2] = [2.0, 1.5];
/// Changing its velocity by its whole speed.
const UNSTEADINESS: f32 = 0.2;
/// Stepping straight to the left.
const LEFTWARD: f32 = 0.05;
/// Standing still when it is out of patience.
const DAWDLING: f32 = 0.5;

/// What an agent would do if it were alone.
#[derive(Clone, Copy, Default)]
pub struct Wish {
    pub velocity: Vec2,
    /// How far it has to go. Nothing beyond that matters.
    pub way_left: f32,
    /// From 0 to 1: how long it has been held up. At 1 it walks into those who should give way.
    pub impatience: f32,
}

impl Wish {
    /// The circle in which neighbours matter.
    pub fn outlook(&self, own: &Disc) -> (Vec2, f32) {
        let (direction, speed) = self.velocity.normalize_and_length();
        let reach = (speed * OUTLOOK).clamp(own.radius, own.radius * 5.0);
        (own.position + direction * reach * 0.8, reach + own.radius)
    }
}

/// The best velocity among `others`. `is_open` says whether the walls allow a displacement.
pub fn choose<'a>(
    own: &Disc,
    wish: &Wish,
    others: impl Iterator<Item = &'a Disc>,
    is_open: impl Fn(Vec2) -> bool,
) -> Vec2 {
    let fan = Fan::new(own, wish);
    let mut danger = [0.0; CHOICES];
    others.for_each(|other| fan.meet(own, wish, other, &mut danger));
    if danger[0] == 0.0 {
        return wish.velocity;
    }
    let mut costs: [f32; CHOICES] = std::array::from_fn(|at| danger[at] + fan.loss(own, wish, at));
    for _ in 0..TRIES {
        let best = (1..CHOICES).fold(
            0,
            |best, at| if costs[at] < costs[best] { at } else { best },
        );
        let velocity = fan.velocity(best);
        let stride = (velocity * 0.25).clamp_length_max(own.radius);
        if velocity.perp_dot(wish.velocity).abs() < 1e-3 * fan.speed.powi(2) || is_open(stride) {
            return velocity;
        }
        costs[best] = f32::INFINITY;
    }
    wish.velocity
}

/// Takes out of a velocity what would carry an agent into those to whom it gives way.
pub fn hold_back<'a>(
    own: &Disc,
    mut velocity: Vec2,
    others: impl Iterator<Item = &'a Disc> + Clone,
    dt: f32,
) -> Vec2 {
    let braking = dt.max(CLOSING);
    let reach = velocity.length() * braking;
    let limits = others.filter_map(|other| {
        let (offset, touching) = (other.position - own.position, own.radius + other.radius);
        if offset.length_squared() > (touching + reach).powi(2) || !own.gives_way_to(other) {
            return None;
        }
        let (toward, distance) = (offset.try_normalize()?, offset.length());
        let room = (distance - touching).max(0.0) / braking;
        Some((toward, room + other.velocity.dot(toward).max(0.0)))
    });
    for (toward, allowed) in limits.clone() {
        velocity -= toward * (velocity.dot(toward) - allowed).max(0.0);
    }
    // Sliding off one may have turned it into another.
    for (toward, allowed) in limits {
        let closing = velocity.dot(toward);
        if closing > allowed + 1e-3 * own.radius {
            velocity *= allowed / closing;
        }
    }
    velocity
}

/// The choices, a part to an array, so that a neighbour is tested against several at a time.
struct Fan {
    x: [f32; CHOICES],
    y: [f32; CHOICES],
    speed: f32,
}

impl Fan {
    fn new(own: &Disc, wish: &Wish) -> Self {
        let (ahead, right) = (wish.velocity, wish.velocity.perp());
        let mut fan = Self {
            x: std::array::from_fn(|at| ahead.x * FAN[0][at] + right.x * FAN[1][at]),
            y: std::array::from_fn(|at| ahead.y * FAN[0][at] + right.y * FAN[1][at]),
            speed: ahead.length(),
        };
        let current = own.velocity.clamp_length_max(ahead.length());
        (fan.x[CHOICES - 1], fan.y[CHOICES - 1]) = (current.x, current.y);
        fan
    }

    fn velocity(&self, at: usize) -> Vec2 {
        Vec2::new(self.x[at], self.y[at])
    }

    /// What a choice costs in progress and steadiness. All keep right, so two who meet head-on
    /// swerve apart.
    fn loss(&self, own: &Disc, wish: &Wish, at: usize) -> f32 {
        let (velocity, scale) = (self.velocity(at), self.speed.powi(2).recip());
        let progress = velocity.dot(wish.velocity) * scale;
        let rightward = velocity.dot(wish.velocity.perp()) * scale;
        let change = velocity.distance_squared(own.velocity) * scale;
        let dawdling = (1.0 - velocity.length_squared() * scale) * wish.impatience;
        1.0 - progress + UNSTEADINESS * change - LEFTWARD * rightward + DAWDLING * dawdling
    }

    /// Adds the danger from one neighbour to each choice.
    fn meet(&self, own: &Disc, wish: &Wish, other: &Disc, danger: &mut [f32; CHOICES]) {
        let weight = match own.gives_way_to(other) {
            true => RUDENESS[0],
            false => RUDENESS[1] * (1.0 - wish.impatience),
        };
        let offset = other.position - own.position;
        let distance_squared = offset.length_squared().max(1e-12);
        let berth = ((own.radius + other.radius) * BERTH).powi(2);
        let berth = berth.min(distance_squared);
        let outside = distance_squared - berth;
        let soonness = (self.speed / wish.way_left).max(1.0 / HORIZON);
        // Brushing past slowly is no collision.
        let slow = 0.1 * self.speed.powi(2);
        let positive = |value: f32| if value > 0.0 { value } else { 0.0 };
        for ((danger, x), y) in danger.iter_mut().zip(self.x).zip(self.y) {
            let (x, y) = (x - other.velocity.x, y - other.velocity.y);
            let (speed_squared, closing) = (x * x + y * y, positive(x * offset.x + y * offset.y));
            let crossing = positive(closing * closing - speed_squared * outside);
            let squareness = crossing / ((speed_squared + slow) * berth);
            let time = outside / (closing + crossing.sqrt() + 1e-9);
            let urgency = positive(1.0 - time * soonness);
            *danger += weight * squareness * urgency * urgency;
        }
    }
}
