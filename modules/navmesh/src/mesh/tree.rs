//! Trees of bounding boxes, which find the nearest polygon.

use keel::glam::DVec2;
use keel::prelude::*;

use super::surface::{NONE, Surface};

/// The nodes of all of a surface's trees, which share their lower branches.
#[derive(Default)]
pub struct Forest(Vec<Node>);

/// X and Z are in cells, and Y is in metres.
#[derive(Clone, Copy)]
struct Node {
    min: Vec3,
    max: Vec3,
    /// Of a leaf, its polygon and `NONE`.
    children: [u32; 2],
}

/// A tree that has yet to join a larger one.
#[derive(Clone, Copy)]
struct Sapling {
    min: Vec3,
    max: Vec3,
    root: u32,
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
    /// Gives each zone its tree, and the surface one of all. The polygons that a zone has in one tile
    /// are a branch of both, so only the few branches are put in order across the whole level.
    pub(super) fn plant(&mut self) {
        let cell = self.cell() as f32;
        let (metres, mut forest) = (Vec3::new(cell, 1.0, cell), Forest::default());
        forest
            .0
            .reserve(2 * self.polygons.len() + 2 * self.tiles.len());
        let group = |polygon: &u32| (self.polygon(*polygon).zone, self.polygon(*polygon).tile);
        let mut polygons: Vec<u32> = (0..self.polygons.len() as u32).collect();
        polygons.sort_by_key(group);
        let (mut leaves, mut zones, mut branches) = (Vec::new(), Vec::new(), Vec::new());
        for members in polygons.chunk_by(|a, b| group(a) == group(b)) {
            leaves.clear();
            leaves.extend(
                members
                    .iter()
                    .map(|polygon| forest.add(self.leaf(*polygon))),
            );
            zones.push(group(&members[0]).0);
            branches.push(forest.join(&mut leaves, metres));
        }
        let mut rest = &mut branches[..];
        for run in zones.chunk_by(PartialEq::eq) {
            let own;
            (own, rest) = rest.split_at_mut(run.len());
            self.zones[run[0] as usize].root = forest.join(own, metres).root;
        }
        self.root = match &self.zones[..] {
            [] => NONE,
            [only] => only.root,
            _ => forest.join(&mut branches, metres).root,
        };
        self.forest = forest;
    }

    fn leaf(&self, polygon: u32) -> Node {
        let points = (self.edges_of(polygon).iter()).map(|edge| edge.start.as_vec2());
        let (min, max) = points.fold((Vec2::MAX, Vec2::MIN), |(min, max), at| {
            (min.min(at), max.max(at))
        });
        let shape = self.polygon(polygon);
        Node {
            min: Vec3::new(min.x, shape.low, min.y),
            max: Vec3::new(max.x, shape.high, max.y),
            children: [polygon, NONE],
        }
    }

    /// The corners of a box round a tree, in metres.
    pub(super) fn bounds(&self, root: u32) -> [Vec3; 2] {
        let (node, cell) = (&self.forest.0[root as usize], self.cell() as f32);
        [node.min, node.max].map(|corner| corner * Vec3::new(cell, 1.0, cell))
    }
}

impl Forest {
    fn add(&mut self, node: Node) -> Sapling {
        self.0.push(node);
        Sapling {
            min: node.min,
            max: node.max,
            root: self.0.len() as u32 - 1,
        }
    }

    /// Makes one tree of one or more, by halving them along their longest extent.
    fn join(&mut self, trees: &mut [Sapling], metres: Vec3) -> Sapling {
        if let [only] = trees {
            return *only;
        }
        let (min, max) = (trees.iter()).fold((Vec3::MAX, Vec3::MIN), |(min, max), tree| {
            (min.min(tree.min), max.max(tree.max))
        });
        let (axis, half) = (((max - min) * metres).max_position(), trees.len() / 2);
        let middle = |tree: &Sapling| tree.min[axis] + tree.max[axis];
        if trees.len() > 2 {
            trees.select_nth_unstable_by(half, |a, b| {
                middle(a).total_cmp(&middle(b)).then(a.root.cmp(&b.root))
            });
        }
        let (first, second) = trees.split_at_mut(half);
        let children = [
            self.join(first, metres).root,
            self.join(second, metres).root,
        ];
        self.add(Node { min, max, children })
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
        let [first, second] = nodes[index as usize].children;
        if second == NONE {
            return self.consider(surface, at, first);
        }
        let point = Vec3::new(at.x as f32, self.point.y, at.y as f32);
        let bound = |child: u32| {
            let Node { min, max, .. } = nodes[child as usize];
            let gap = (point.max(min).min(max) - point).as_dvec3();
            (
                (self.measure)((gap.x * gap.x + gap.z * gap.z) * area, gap.y),
                child,
            )
        };
        let (mut near, mut far) = (bound(first), bound(second));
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
