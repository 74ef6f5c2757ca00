//! Moves overlapping agents apart.

use keel::prelude::*;
use keel::world::Random;

use super::disc::{Disc, Turn};
use super::neighbours::{Circle, Neighbours};
use super::shifts::Shifts;

/// In each round, the share of an overlap that the one with right of way takes. The first rounds
/// let it through, and the later ones stop it where the other has nowhere to go.
const SHARES: [f32; 8] = [0.0, 0.0, 0.1, 0.3, 0.5, 0.5, 0.5, 0.5];
/// Overlaps below this share of two radii are left.
const SLACK: f32 = 0.002;
/// Pairs this near may come to touch during the rounds, as a share of a radius.
const MARGIN: f32 = 0.4;
/// Only agents that were put on one spot have more neighbours than this.
const MAX_TOUCHING: usize = 32;

/// Separates some [`pairs`] of discs, and gives the turn that each one was lent by a push.
/// `confine` is shown each disc that has moved, and says where the mesh lets it be.
pub fn separate(
    discs: &mut [Disc],
    pairs: &[[usize; 2]],
    mut confine: impl FnMut(usize, Vec2) -> Vec2,
) -> Vec<Turn> {
    let mut lent = vec![Turn::default(); discs.len()];
    let mut moved = Vec::new();
    for share in SHARES {
        for &[leader, other] in pairs {
            let Some(overlap) = overlap(discs, leader, other) else {
                continue;
            };
            let (first, second) = (&discs[leader], &discs[other]);
            let planted = first.resting && first.turn.priority() > second.turn.priority();
            let share = if planted { 0.0 } else { share };
            lent[other] = lent[other].min(first.turn.lent());
            discs[leader].position -= overlap * share;
            discs[other].position += overlap * (1.0 - share);
            moved.extend([leader, other]);
        }
        if moved.is_empty() {
            break;
        }
        moved.sort_unstable();
        moved.dedup();
        for index in moved.drain(..) {
            discs[index].position = confine(index, discs[index].position);
        }
    }
    lent
}

pub fn circles(discs: &[Disc], solid: &[u32]) -> Neighbours {
    let circle = |&index: &u32| Circle {
        centre: discs[index as usize].position,
        radius: discs[index as usize].radius,
        index,
    };
    Neighbours::new(solid.iter().map(circle).collect())
}

/// Those that nearly touch, each pair with its leader first. Leaders go in their turns, so that a
/// push runs down a whole queue in one round.
pub fn pairs(shifts: Shifts, discs: &[Disc], solid: &mut [u32]) -> Vec<[usize; 2]> {
    let neighbours = circles(discs, solid);
    let mut pairs = shifts.run(solid, |_, part| {
        let (mut pairs, mut near) = (Vec::new(), Vec::new());
        for index in part.iter().map(|index| *index as usize) {
            let own = &discs[index];
            let reach = own.radius * (1.0 + MARGIN);
            neighbours.meeting(own.position, reach, MAX_TOUCHING, &mut near);
            let leaders = near.iter().map(|other| *other as usize).filter(|&other| {
                (discs[other].turn, other) < (own.turn, index) && own.shares_floor(&discs[other])
            });
            pairs.extend(leaders.map(|leader| [leader, index]));
        }
        pairs
    });
    pairs.sort_by_key(|[leader, _]| discs[*leader].turn);
    pairs
}

/// How far the second must move to be clear of the first.
fn overlap(discs: &[Disc], first: usize, second: usize) -> Option<Vec2> {
    let offset = discs[second].position - discs[first].position;
    let touching = discs[first].radius + discs[second].radius;
    if offset.length_squared() >= (touching * (1.0 - SLACK)).powi(2) {
        return None;
    }
    let distance = offset.length();
    let away = match distance > touching * 1e-3 {
        true => offset / distance,
        false => {
            let mut pair = Random::new((first as u64) << 32 | second as u64);
            Vec2::from_angle(pair.range(0.0..std::f32::consts::TAU))
        }
    };
    // A deep overlap opens over a few steps, and not with a jump.
    Some(away * (touching - distance).min(touching * 0.1))
}
