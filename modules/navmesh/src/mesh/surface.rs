//! Convex polygons that share whole edges, across all tiles.

use std::ops::Range;
use std::sync::Arc;

use keel::glam::{DVec2, IVec2};
use keel::prelude::*;

use super::corners::Corner;
use super::tree::Forest;
use crate::bake::{Recipe, Tile};

pub const NONE: u32 = u32::MAX;

/// How far, in cells, a point on an edge is moved to be strictly inside its polygon.
const NUDGE: f64 = 1.0 / 1024.0;

#[derive(Default)]
pub struct Surface {
    pub recipe: Recipe,
    pub(super) polygons: Vec<Polygon>,
    pub(super) edges: Vec<Edge>,
    pub(super) corners: Vec<Corner>,
    /// How many points a search may have to remember a cost for.
    pub(super) slots: u32,
    pub(super) zones: Vec<Zone>,
    /// The entity of each area but the first, which is plain ground.
    pub(super) volumes: Vec<Entity>,
    /// Each tile, with the cell at which it starts.
    pub(super) tiles: Vec<(IVec2, Arc<Tile>)>,
    pub(super) forest: Forest,
    /// The tree of all polygons.
    pub(super) root: u32,
}

pub struct Polygon {
    pub edges: Range<u32>,
    pub area: u32,
    pub zone: u32,
    pub tile: u32,
    pub ground: u16,
    /// Whether only one of its edges leads anywhere.
    pub dead_end: bool,
    /// The range of its ground's height, in metres.
    pub low: f32,
    pub high: f32,
}

/// A side of one polygon, which lies where `(end - start).perp_dot(point - start)` is positive.
pub struct Edge {
    pub start: DVec2,
    pub polygon: u32,
    /// The edge that follows it round its polygon.
    pub next: u32,
    /// The same side of the neighbour, or `NONE` for a wall.
    pub twin: u32,
    /// The corner at `start`, or `NONE` if no path bends there.
    pub corner: u32,
}

/// Connected polygons of one area. An agent that can reach one of them can reach them all.
pub struct Zone {
    pub area: u32,
    pub root: u32,
    pub neighbours: Vec<u32>,
}

impl Surface {
    pub fn polygon_count(&self) -> usize {
        self.polygons.len()
    }

    #[inline]
    pub(super) fn polygon(&self, polygon: u32) -> &Polygon {
        &self.polygons[polygon as usize]
    }

    #[inline]
    pub(super) fn edge(&self, edge: u32) -> &Edge {
        &self.edges[edge as usize]
    }

    #[inline]
    pub(super) fn edges_of(&self, polygon: u32) -> &[Edge] {
        let Range { start, end } = self.polygon(polygon).edges;
        &self.edges[start as usize..end as usize]
    }

    #[inline]
    pub(super) fn end(&self, edge: &Edge) -> DVec2 {
        self.edge(edge.next).start
    }

    /// The polygon across an edge.
    #[inline]
    pub(super) fn across(&self, edge: &Edge) -> Option<u32> {
        self.edges.get(edge.twin as usize).map(|twin| twin.polygon)
    }

    #[inline]
    pub(super) fn previous(&self, edge: u32) -> u32 {
        let edges = &self.polygon(self.edge(edge).polygon).edges;
        if edge == edges.start {
            edges.end - 1
        } else {
            edge - 1
        }
    }

    #[inline]
    pub(super) fn cell(&self) -> f64 {
        self.recipe.cell_size
    }

    #[inline]
    pub(super) fn cells(&self, point: Vec3) -> DVec2 {
        DVec2::new(point.x.into(), point.z.into()) / self.cell()
    }

    /// The height of a polygon's ground, in metres.
    #[inline]
    pub(super) fn height(&self, polygon: u32, at: DVec2) -> f32 {
        let polygon = self.polygon(polygon);
        if polygon.low == polygon.high {
            return polygon.low;
        }
        let (origin, tile) = &self.tiles[polygon.tile as usize];
        let height =
            tile.grounds[usize::from(polygon.ground)].at((at - origin.as_dvec2()).as_vec2());
        height.max(polygon.low).min(polygon.high)
    }

    /// The point of a polygon's ground, in metres.
    #[inline]
    pub(super) fn lift(&self, polygon: u32, at: DVec2) -> Vec3 {
        let metres = (at * self.cell()).as_vec2();
        Vec3::new(metres.x, self.height(polygon, at), metres.y)
    }

    /// Whether a point is strictly inside a polygon, seen from above.
    #[inline]
    pub(super) fn contains(&self, polygon: u32, at: DVec2) -> bool {
        let edges = self.edges_of(polygon);
        let mut start = edges[edges.len() - 1].start - at;
        edges.iter().all(|edge| {
            let end = edge.start - at;
            std::mem::replace(&mut start, end).perp_dot(end) > 0.0
        })
    }

    /// The nearest point of a polygon, seen from above.
    pub(super) fn closest(&self, polygon: u32, at: DVec2) -> DVec2 {
        let mut best = (f64::INFINITY, at);
        for edge in self.edges_of(polygon) {
            let (start, end) = (edge.start, self.end(edge));
            if (end - start).perp_dot(at - start) < 0.0 {
                let point = closest_on_segment(start, end, at);
                let distance = point.distance_squared(at);
                if distance < best.0 {
                    best = (distance, point);
                }
            }
        }
        best.1
    }

    /// The nearest point that is strictly inside a polygon, so that no edge passes through it.
    pub(super) fn inside(&self, polygon: u32, at: DVec2) -> DVec2 {
        if self.contains(polygon, at) {
            return at;
        }
        let (edges, at) = (self.edges_of(polygon), self.closest(polygon, at));
        let inward = edges.iter().map(|edge| edge.start - at).sum::<DVec2>() / edges.len() as f64;
        at + inward * (NUDGE / inward.length()).min(1.0)
    }
}

pub fn closest_on_segment(start: DVec2, end: DVec2, at: DVec2) -> DVec2 {
    let along = end - start;
    start + along * ((at - start).dot(along) / along.length_squared()).clamp(0.0, 1.0)
}
