//! Straight walks over the mesh.

use keel::glam::DVec2;
use keel::prelude::*;

use super::surface::{Edge, closest_on_segment};
use super::{Costs, Mesh, Place};

/// How far beyond a wall, in cells, a walk may end and still count as arriving. It covers the
/// rounding of a point on the wall to `f32`.
const GRACE: f64 = 1.0 / 64.0;
/// How many walls one slide follows.
const DEFLECTIONS: u32 = 4;

/// Where a straight walk meets a wall.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub place: Place,
    /// Level, and pointing into the mesh.
    pub normal: Vec3,
}

struct Stop {
    polygon: u32,
    /// The direction of the wall.
    wall: DVec2,
    fraction: f64,
}

impl Mesh {
    /// Walks straight towards a point, whose height is ignored.
    pub fn ray(&self, from: Place, to: Vec3, costs: &Costs) -> Result<Place, Hit> {
        let (start, end) = (self.footing(from), self.aim(from, to));
        match self.walk(from.polygon, start, end, costs) {
            Ok(polygon) => Ok(self.place(polygon, self.surface.closest(polygon, end))),
            Err(Stop {
                polygon,
                wall,
                fraction,
            }) => {
                let normal = wall.perp().as_vec2();
                Err(Hit {
                    place: self.place(
                        polygon,
                        self.surface.inside(polygon, start.lerp(end, fraction)),
                    ),
                    normal: Vec3::new(normal.x, 0.0, normal.y),
                })
            }
        }
    }

    /// Walks straight towards a point, and along the walls that are in the way.
    #[inline]
    pub fn slide(&self, from: Place, to: Vec3, costs: &Costs) -> Place {
        let end = self.surface.cells(to);
        match self.surface.contains(from.polygon, end) {
            true => Place {
                point: to.with_y(self.surface.height(from.polygon, end)),
                ..from
            },
            false => self.slide_far(from, self.aim(from, to), costs),
        }
    }

    fn slide_far(&self, from: Place, mut end: DVec2, costs: &Costs) -> Place {
        let (mut polygon, mut start) = (from.polygon, self.footing(from));
        let wish = end - start;
        for _ in 0..DEFLECTIONS {
            let stop = match self.walk(polygon, start, end, costs) {
                Ok(polygon) => return self.place(polygon, self.surface.closest(polygon, end)),
                Err(stop) => stop,
            };
            polygon = stop.polygon;
            start = self.surface.inside(polygon, start.lerp(end, stop.fraction));
            let along = stop.wall * (end - start).dot(stop.wall);
            if along.dot(wish) <= 0.0 {
                break;
            }
            end = start + along;
        }
        self.place(polygon, start)
    }

    /// A walk towards a point that is not a number goes nowhere.
    fn aim(&self, from: Place, to: Vec3) -> DVec2 {
        self.surface.cells(if to.with_y(0.0).is_finite() {
            to
        } else {
            from.point
        })
    }

    fn beyond(&self, edge: &Edge, costs: &Costs) -> Option<u32> {
        self.surface
            .across(edge)
            .filter(|next| costs.admit(&self.surface, *next))
    }

    /// The polygon in which a straight line ends.
    fn walk(&self, mut polygon: u32, start: DVec2, end: DVec2, costs: &Costs) -> Result<u32, Stop> {
        let (surface, way) = (&*self.surface, end - start);
        let is_left = |vertex: DVec2| way.perp_dot(vertex - start) > 0.0;
        // A line enters a convex polygon once at most.
        for _ in 0..surface.polygons.len() {
            let mut edges = surface.edges_of(polygon).iter();
            let Some(exit) = edges.find(|edge| !is_left(edge.start) && is_left(surface.end(edge)))
            else {
                break;
            };
            let along = surface.end(exit) - exit.start;
            let depth = along.perp_dot(end - exit.start);
            if depth >= 0.0 {
                break;
            }
            match self.beyond(exit, costs) {
                Some(next) => polygon = next,
                None if closest_on_segment(exit.start, exit.start + along, end).distance(end)
                    < GRACE =>
                {
                    break;
                }
                None => {
                    let before = along.perp_dot(start - exit.start).max(0.0);
                    return Err(Stop {
                        polygon,
                        wall: along.normalize(),
                        fraction: before / (before - depth),
                    });
                }
            }
        }
        Ok(polygon)
    }
}
