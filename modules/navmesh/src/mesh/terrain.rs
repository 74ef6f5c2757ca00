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

impl Surface {
    /// The points between the ends of a straight leg that keep it on the ground, from its end back
    /// to its start. `step` is the place in `trail` of the polygon in which it ends.
    pub(super) fn drape(
        &self,
        end: DVec2,
        start: DVec2,
        trail: &[(u32, u32)],
        mut step: u32,
    ) -> Vec<Vec3> {
        let (way, mut done, mut profile) = (start - end, 0.0, Vec::new());
        while step != NONE {
            let (edge, before) = trail[step as usize];
            let (edge, mut until) = (self.edge(edge), 1.0);
            if before != NONE {
                let along = self.end(edge) - edge.start;
                until = (along.perp_dot(edge.start - end) / along.perp_dot(way))
                    .max(done)
                    .min(1.0);
            }
            self.survey(edge.polygon, [end, start], [done, until], &mut profile);
            (done, step) = (until, before);
        }
        self.bumps([end, start], &profile)
    }

    /// Appends the share of the way and the height, for points along the part of a line that lies in
    /// one polygon.
    fn survey(
        &self,
        polygon: u32,
        [from, to]: [DVec2; 2],
        [first, last]: [f64; 2],
        profile: &mut Vec<(f64, f32)>,
    ) {
        let shape = self.polygon(polygon);
        let cells = if shape.low == shape.high {
            1.0
        } else {
            (from.distance(to) * (last - first)).ceil().max(1.0)
        };
        let shares =
            (0..=cells as u32).map(|cell| first + (last - first) * f64::from(cell) / cells);
        profile.extend(shares.map(|share| (share, self.height(polygon, from.lerp(to, share)))));
    }

    /// The inner points of a profile that a line needs to stay within half a voxel of it.
    fn bumps(&self, [from, to]: [DVec2; 2], profile: &[(f64, f32)]) -> Vec<Vec3> {
        let tolerance = self.recipe.cell_height as f32 / 2.0;
        let (mut first, mut ends, mut points) = (0, vec![profile.len() - 1], Vec::new());
        while let Some(&last) = ends.last() {
            let (a, b) = (profile[first], profile[last]);
            let slope = if b.0 > a.0 {
                (b.1 - a.1) / (b.0 - a.0) as f32
            } else {
                0.0
            };
            let errors = (first + 1..last).map(|index| {
                let (share, height) = profile[index];
                ((height - a.1 - slope * (share - a.0) as f32).abs(), index)
            });
            match errors.max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((error, index)) if error > tolerance => ends.push(index),
                _ => {
                    let at = (from.lerp(to, b.0) * self.cell()).as_vec2();
                    points.push(Vec3::new(at.x, b.1, at.y));
                    first = last;
                    ends.pop();
                }
            }
        }
        points.pop();
        points
    }
}

impl Mesh {
    /// Gives each edge once, as points along the ground, with the cost of its dearer side.
    pub fn trace_edges(&self, mut visit: impl FnMut(&[Vec3], Boundary, f32)) {
        let (surface, mut profile) = (&*self.surface, Vec::new());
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
            profile.clear();
            surface.survey(edge.polygon, ends, [0.0, 1.0], &mut profile);
            let mut points = surface.bumps(ends, &profile);
            points.insert(0, surface.lift(edge.polygon, ends[0]));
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
