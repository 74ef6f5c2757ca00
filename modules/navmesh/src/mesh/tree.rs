//! Trees of bounding boxes, which find the nearest polygon.

use keel::glam::DVec2;
use keel::prelude::*;

use super::surface::{NONE, Surface};

/// The nodes of all of a surface's trees. A node's first child follows it.
#[derive(Default)]
pub struct Forest(Vec<Node>);

/// X and Z are in cells, and Y is in metres.
#[derive(Clone, Copy)]
struct Node {
    min: Vec3,
    max: Vec3,
    second: u32,
    /// `NONE` unless it is a leaf.
    polygon: u32,
}

/// A search for the polygon with the least distance, by some measure.
pub struct Nearest<Measure, Admits> {
    pub point: Vec3,
    /// From the square of the level distance and how far the ground is above the point, in metres.
    /// It must not fall as either moves away from zero.
    pub measure: Measure,
    pub admits: Admits,
    /// Only a polygon below this measure is taken.
    pub limit: f64,
    pub found: Option<(u32, DVec2)>,
}

impl Surface {
    /// Makes a tree of some polygons, and returns its root.
    pub(super) fn plant(&mut self, polygons: Vec<u32>) -> u32 {
        let leaf = |polygon: u32| {
            let points = self
                .edges_of(polygon)
                .iter()
                .map(|edge| edge.start.as_vec2());
            let (min, max) = points.fold((Vec2::MAX, Vec2::MIN), |(min, max), at| {
                (min.min(at), max.max(at))
            });
            let shape = self.polygon(polygon);
            let (min, max) = (
                Vec3::new(min.x, shape.low, min.y),
                Vec3::new(max.x, shape.high, max.y),
            );
            Node {
                min,
                max,
                second: NONE,
                polygon,
            }
        };
        let mut leaves: Vec<_> = polygons.into_iter().map(leaf).collect();
        let cell = self.cell() as f32;
        self.forest.grow(&mut leaves, Vec3::new(cell, 1.0, cell))
    }

    /// The corners of a box round a tree, in metres.
    pub(super) fn bounds(&self, root: u32) -> [Vec3; 2] {
        let (node, cell) = (&self.forest.0[root as usize], self.cell() as f32);
        [node.min, node.max].map(|corner| corner * Vec3::new(cell, 1.0, cell))
    }
}

impl Forest {
    fn grow(&mut self, leaves: &mut [Node], metres: Vec3) -> u32 {
        let index = self.0.len();
        self.0.push(leaves[0]);
        if leaves.len() > 1 {
            let (min, max) = leaves
                .iter()
                .fold((Vec3::MAX, Vec3::MIN), |(min, max), leaf| {
                    (min.min(leaf.min), max.max(leaf.max))
                });
            let (axis, half) = (((max - min) * metres).max_position(), leaves.len() / 2);
            let middle = |leaf: &Node| leaf.min[axis] + leaf.max[axis];
            leaves.select_nth_unstable_by(half, |a, b| {
                middle(a)
                    .total_cmp(&middle(b))
                    .then(a.polygon.cmp(&b.polygon))
            });
            let (first, second) = leaves.split_at_mut(half);
            self.grow(first, metres);
            let second = self.grow(second, metres);
            self.0[index] = Node {
                min,
                max,
                second,
                polygon: NONE,
            };
        }
        index as u32
    }
}

impl<Measure: Fn(f64, f64) -> f64, Admits: Fn(u32) -> bool> Nearest<Measure, Admits> {
    pub fn search(&mut self, surface: &Surface, root: u32) {
        if root != NONE && self.point.is_finite() {
            self.descend(surface, surface.cells(self.point), root);
        }
    }

    fn descend(&mut self, surface: &Surface, at: DVec2, index: u32) {
        let (nodes, area) = (&surface.forest.0, surface.cell() * surface.cell());
        let node = &nodes[index as usize];
        if node.polygon != NONE {
            return self.consider(surface, at, node.polygon);
        }
        let point = Vec3::new(at.x as f32, self.point.y, at.y as f32);
        let [mut near, mut far] = [index + 1, node.second].map(|child| {
            let Node { min, max, .. } = nodes[child as usize];
            let gap = (point.max(min).min(max) - point).as_dvec3();
            (
                (self.measure)((gap.x * gap.x + gap.z * gap.z) * area, gap.y),
                child,
            )
        });
        if far.0 < near.0 {
            std::mem::swap(&mut near, &mut far);
        }
        for (least, child) in [near, far] {
            if least < self.limit {
                self.descend(surface, at, child);
            }
        }
    }

    fn consider(&mut self, surface: &Surface, at: DVec2, polygon: u32) {
        if !(self.admits)(polygon) {
            return;
        }
        let closest = surface.closest(polygon, at);
        let level = closest.distance_squared(at) * surface.cell() * surface.cell();
        if (self.measure)(level, 0.0) < self.limit {
            let measure = (self.measure)(
                level,
                f64::from(surface.height(polygon, closest) - self.point.y),
            );
            if measure < self.limit {
                (self.limit, self.found) = (measure, Some((polygon, closest)));
            }
        }
    }
}
