//! From discs and lines to quads. To `shape.wgsl`, a disc is a line of no length.

use keel::glam::Affine3A;
use keel::prelude::*;
use keel::standard::flat::{Disc, Polyline};

use super::collage::{Collage, Fill, Owner};
use super::quad::{JOINED, Quad};
use crate::frame::Frame;
use crate::scene::enabled;

/// How far a quad reaches from the middle of its shape, in radii. The excess holds the soft edge.
const REACH: f32 = 1.25;

pub fn add(frame: &Frame, collage: &mut Collage) -> Result<()> {
    let (world, fill) = (frame.ctx.world(), collage.add_fill(Fill::Shape));
    let owner = |entity, position, layer, canvas| Owner {
        entity,
        position,
        layer,
        canvas,
    };
    let (entities, discs): (Vec<_>, Vec<_>) = enabled::<Disc>(world)?.into_iter().unzip();
    let placements = frame.moment.place(world, &entities)?;
    for ((entity, disc), at) in entities.into_iter().zip(discs).zip(placements) {
        let mut quad = stroke(&at.matrix(), 0.0, disc.radius, disc.color);
        quad.region[1] = disc.inner_radius / disc.radius;
        let owner = owner(entity, at.position, disc.layer, disc.canvas);
        collage.add(&owner, fill, quad);
    }
    let (entities, lines): (Vec<_>, Vec<_>) = enabled::<Polyline>(world)?.into_iter().unzip();
    let placements = frame.moment.place(world, &entities)?;
    for ((entity, line), at) in entities.into_iter().zip(lines).zip(placements) {
        let owner = owner(entity, at.position, line.layer, line.canvas);
        segments(line, &at.matrix(), |quad| collage.add(&owner, fill, quad));
    }
    Ok(())
}

fn segments(mut line: Polyline, space: &Affine3A, mut add: impl FnMut(Quad)) {
    let (points, radius) = (&mut line.points, line.width / 2.0);
    points.extend(points.first().copied().filter(|_| line.closed));
    points.dedup();
    for (at, ends) in points.windows(2).enumerate() {
        let (along, length) = (ends[1] - ends[0]).normalize_and_length();
        let axes = [along, along.perp(), Vec2::ZERO, ends[0]].map(|v| v.extend(0.0).into());
        let own = Affine3A::from_cols(axes[0], axes[1], axes[2], axes[3]);
        let mut quad = stroke(&(*space * own), length, radius, line.color);
        if at > 0 {
            let back = (points[at - 1] - ends[0]) / radius;
            quad.region[2..].copy_from_slice(&[back.dot(along), back.perp_dot(along)]);
            quad.form = JOINED;
        }
        add(quad);
    }
}

/// All within `radius` of the space's X axis, from 0 to `length`.
fn stroke(space: &Affine3A, length: f32, radius: f32, color: Color) -> Quad {
    let extent = Vec2::new(length / radius, 0.0) + 2.0 * REACH;
    let corner = Vec2::new(-REACH, REACH) * radius;
    Quad {
        extent: extent.into(),
        region: [length / radius, 0.0, 0.0, 0.0],
        ..Quad::new(space, corner, extent * radius, color)
    }
}

/// Whether a point of a shape's quad is in the shape.
pub fn holds(quad: &Quad, point: Vec2) -> bool {
    let ([length, hole, ..], point) = (quad.region, point - REACH);
    let nearest = Vec2::new(point.x.min(length).max(0.0), 0.0);
    (hole..=1.0).contains(&point.distance(nearest))
}
