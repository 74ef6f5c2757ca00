//! Lines that follow the ground's height.

use keel::glam::DVec2;
use keel::prelude::*;

use super::Mesh;
use super::surface::{NONE, Surface};

/// What an edge of the mesh is to an agent with the level's own costs.
#[derive(Clone, Copy, PartialEq)]
pub enum Boundary {
    Wall,
    /// Between two areas.
    Area,
    /// Between two polygons of one area.
    Inner,
}

/// The ground along a line. One serves many lines in turn, to spare the allocations.
#[derive(Default)]
pub struct Profile {
    /// Each a share of the way, and the height there.
    samples: Vec<(f32, f32)>,
    /// The samples at which the pieces that are yet to be looked at end, the nearest last.
    ends: Vec<usize>,
}

impl Surface {
    /// Shows `visit` the points between the ends of a straight leg that keep it on the ground, from its
    /// end back to its start. `step` is the place in `trail` of the polygon in which it ends.
    pub(super) fn drape(
        &self,
        [end, start]: [DVec2; 2],
        trail: &[(u32, u32)],
        mut step: u32,
        profile: &mut Profile,
        visit: impl FnMut(Vec3),
    ) {
        let (way, mut done) = (start - end, 0.0);
        while step != NONE {
            let (edge, before) = trail[step as usize];
            let (edge, mut until) = (self.edge(edge), 1.0);
            if before != NONE {
                let along = self.end(edge) - edge.start;
                until = (along.perp_dot(edge.start - end) / along.perp_dot(way))
                    .max(done)
                    .min(1.0);
            }
            self.survey(edge.polygon, [end, start], [done, until], profile);
            (done, step) = (until, before);
        }
        self.bumps([end, start], profile, visit);
    }

    /// Appends the share of the way and the height, for points along the part of a line that lies in
    /// one polygon.
    fn survey(
        &self,
        polygon: u32,
        [from, to]: [DVec2; 2],
        [first, last]: [f64; 2],
        profile: &mut Profile,
    ) {
        let shape = self.polygon(polygon);
        if shape.low == shape.high {
            let ends = [(first as f32, shape.low), (last as f32, shape.low)];
            return profile.samples.extend(ends);
        }
        let (origin, tile) = &self.tiles[shape.tile as usize];
        let ground = &tile.grounds[usize::from(shape.ground)];
        let start = (from.lerp(to, first) - origin.as_dvec2()).as_vec2();
        let way = ((to - from) * (last - first)).as_vec2();
        let cells = way.length() as u32 + 1;
        let (stride, share) = (way / cells as f32, (last - first) as f32 / cells as f32);
        profile.samples.extend((0..cells + 1).map(|cell| {
            let height = ground.at(start + stride * cell as f32);
            (
                first as f32 + share * cell as f32,
                height.clamp(shape.low, shape.high),
            )
        }));
    }

    /// Empties a profile, and shows `visit` the inner points that a line needs to stay within half a
    /// voxel of it.
    fn bumps(&self, [from, to]: [DVec2; 2], profile: &mut Profile, mut visit: impl FnMut(Vec3)) {
        let (Profile { samples, ends }, mut first) = (profile, 0);
        ends.push(samples.len() - 1);
        while let Some(&last) = ends.last() {
            let (a, b) = (samples[first], samples[last]);
            let slope = if b.0 > a.0 {
                (b.1 - a.1) / (b.0 - a.0)
            } else {
                0.0
            };
            let error = |(share, height): &(f32, f32)| (height - a.1 - slope * (share - a.0)).abs();
            // An error's bits are in the errors' order, and above an index they find the worst without a branch.
            let inner = (first + 1..).zip(&samples[first + 1..last]);
            let worst =
                inner.map(|(at, sample)| u64::from(error(sample).to_bits()) << 32 | at as u64);
            let worst = worst.fold(0, u64::max);
            if f32::from_bits((worst >> 32) as u32) > self.recipe.cell_height as f32 / 2.0 {
                ends.push(worst as u32 as usize);
                continue;
            }
            ends.pop();
            first = last;
            if !ends.is_empty() {
                let at = (from.lerp(to, b.0.into()) * self.cell()).as_vec2();
                visit(Vec3::new(at.x, b.1, at.y));
            }
        }
        samples.clear();
    }
}

impl Mesh {
    /// Gives each edge once, as points along the ground, with the cost of its dearer side.
    pub fn trace_edges(&self, mut visit: impl FnMut(&[Vec3], Boundary, f32)) {
        let (surface, mut profile) = (&*self.surface, Profile::default());
        for (_, edge) in (0..)
            .zip(&surface.edges)
            .filter(|(index, edge)| *index < edge.twin)
        {
            let (ends, other) = ([edge.start, surface.end(edge)], surface.across(edge));
            let boundary = match other {
                None => Boundary::Wall,
                Some(other)
                    if surface.polygon(other).area != surface.polygon(edge.polygon).area =>
                {
                    Boundary::Area
                }
                Some(_) => Boundary::Inner,
            };
            surface.survey(edge.polygon, ends, [0.0, 1.0], &mut profile);
            let mut points = vec![surface.lift(edge.polygon, ends[0])];
            surface.bumps(ends, &mut profile, |point| points.push(point));
            points.push(surface.lift(edge.polygon, ends[1]));
            let cost = |polygon| self.plain.of_polygon(surface, polygon);
            visit(
                &points,
                boundary,
                cost(edge.polygon).max(other.map_or(1.0, cost)),
            );
        }
    }
}
