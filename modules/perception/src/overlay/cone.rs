//! A cone of sight: a level fan that stops at obstacles, and in 3D the outline of the whole.

use std::f32::consts::TAU;

use keel::prelude::*;
use keel::standard::perception::Senses;

use super::pen::{Pen, RING_SEGMENTS, faded};
use crate::eye::Eye;
use crate::obstacles::{Aim, Blocker, Obstacles};

const DEGREES_A_SPOKE: f32 = 2.0;
/// The fan is filled with arcs, at this many even shares of the range.
const CONTOURS: u32 = 5;

pub fn draw(
    pen: &mut Pen,
    eye: &Eye,
    senses: &Senses,
    obstacles: Obstacles,
    color: Color,
) -> Result<()> {
    let level = if eye.flat { Vec3::Z } else { Vec3::Y };
    let side = eye.forward.cross(level).normalize_or(Vec3::X);
    let ways = spokes(eye.forward, side, senses.fov);
    let at = |range: f32| ways.iter().map(move |way| eye.position + *way * range);
    let range = senses.sight_range;
    let aims = at(range).map(|point| Aim {
        point,
        target: Entity::NONE,
    });
    let blockers = obstacles
        .lookout(*eye, senses)
        .blockers(&aims.collect::<Vec<_>>())?;
    let reach = |blocker: &Option<Blocker>| blocker.map_or(range, |blocker| blocker.distance);
    let reaches: Vec<f32> = blockers.iter().map(reach).collect();
    for contour in 1..CONTOURS {
        let share = contour as f32 / CONTOURS as f32;
        let arc: Vec<_> = at(range * share).zip(&reaches).collect();
        for pair in arc
            .windows(2)
            .filter(|pair| pair.iter().all(|(_, reach)| **reach > range * share))
        {
            pen.line(pair[0].0, pair[1].0, faded(color, 0.6 - 0.25 * share));
        }
    }
    let ends = ways
        .iter()
        .zip(reaches)
        .map(|(way, reach)| eye.position + *way * reach);
    let corner = (senses.fov < 360.0).then_some(eye.position);
    pen.path(corner.into_iter().chain(ends).chain(corner), color);
    if senses.lose_range > range {
        pen.dashes(at(senses.lose_range), faded(color, 0.6));
    }
    if !eye.flat {
        draw_hull(pen, eye, side, senses, faded(color, 0.4));
    }
    Ok(())
}

/// Unit vectors across the cone, in the plane of these two.
fn spokes(forward: Vec3, side: Vec3, degrees: f32) -> Vec<Vec3> {
    let count = (degrees.min(360.0) / DEGREES_A_SPOKE).ceil() as u32 | 1;
    let way = |at: u32| {
        let (across, along) = (degrees * (at as f32 / count as f32 - 0.5))
            .to_radians()
            .sin_cos();
        forward * along + side * across
    };
    (0..=count).map(way).collect()
}

/// The upright section, and the rim.
fn draw_hull(pen: &mut Pen, eye: &Eye, side: Vec3, senses: &Senses, color: Color) {
    let (up, range) = (side.cross(eye.forward), senses.sight_range);
    let arc = spokes(eye.forward, up, senses.fov).into_iter();
    let corner = (senses.fov < 360.0).then_some(eye.position);
    let arc = arc.map(|way| eye.position + way * range);
    pen.path(corner.into_iter().chain(arc).chain(corner), color);
    let (radius, depth) = (senses.fov / 2.0).to_radians().sin_cos();
    let rim = (0..=RING_SEGMENTS).map(|at| {
        let (y, x) = (TAU * at as f32 / RING_SEGMENTS as f32).sin_cos();
        eye.position + (eye.forward * depth + (side * x + up * y) * radius) * range
    });
    pen.path(rim, color);
}
