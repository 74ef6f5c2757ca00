//! Filling an outline with few convex polygons.

use std::cmp::Reverse;

use keel::glam::IVec2;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::outlines::Segment;

/// One side of a triangle or of a merged polygon. Two that are twins differ in their index's last bit.
#[derive(Clone, Copy)]
struct HalfEdge {
    segment: Segment,
    next: usize,
    previous: usize,
}

/// The sides of each polygon, or nothing if the segments cross. Beyond an inner side lies `region`.
pub fn fill(segments: &[Segment], region: u32) -> Option<Vec<Vec<Segment>>> {
    let mut edges = triangulate(segments, region)?;
    let inner = (0..edges.len())
        .step_by(2)
        .filter_map(|index| Some((index, edges[index]?.segment)));
    let mut inner: Vec<_> = inner
        .filter(|(_, segment)| segment.beyond == region)
        .collect();
    inner.sort_by_key(|(_, segment)| Reverse(segment.from.distance_squared(segment.to)));
    for (index, _) in inner {
        merge(&mut edges, index)?;
    }
    let mut polygons = Vec::new();
    for first in 0..edges.len() {
        let (mut index, mut sides) = (first, Vec::new());
        while let Some(edge) = edges[index].take() {
            sides.push(edge.segment);
            index = edge.next;
        }
        polygons.extend((!sides.is_empty()).then_some(sides));
    }
    Some(polygons)
}

/// The half-edges of the Delaunay triangles that are inside the outline.
fn triangulate(segments: &[Segment], region: u32) -> Option<Vec<Option<HalfEdge>>> {
    let mut mesh = ConstrainedDelaunayTriangulation::<Point2<f64>>::new();
    let mut insert = |at: IVec2| mesh.insert(Point2::new(at.x.into(), at.y.into())).ok();
    let ends = segments
        .iter()
        .map(|segment| Some((insert(segment.from)?, insert(segment.to)?)));
    let ends: Vec<_> = ends.collect::<Option<_>>()?;
    for &(from, to) in &ends {
        (from != to && mesh.can_add_constraint(from, to)).then(|| mesh.add_constraint(from, to))?;
    }
    let (mut beyond, mut waiting) = (vec![region; mesh.num_directed_edges()], Vec::new());
    for (segment, &(from, to)) in segments.iter().zip(&ends) {
        let edge = mesh.get_edge_from_neighbors(from, to)?;
        beyond[edge.fix().index()] = segment.beyond;
        waiting.push(edge);
    }
    let mut edges = vec![None; beyond.len()];
    while let Some(edge) = waiting.pop() {
        let index = edge.fix().index();
        if edges[index].is_some() {
            continue;
        }
        // Either of these means that the inside has leaked out.
        if edge.is_outer_edge() || edge.is_constraint_edge() && beyond[index] == region {
            return None;
        }
        let [from, to] = edge
            .positions()
            .map(|at| IVec2::new(at.x as i32, at.y as i32));
        let segment = Segment {
            from,
            to,
            beyond: beyond[index],
        };
        edges[index] = Some(HalfEdge {
            segment,
            next: edge.next().fix().index(),
            previous: edge.prev().fix().index(),
        });
        waiting.push(edge.next());
        waiting.extend((!edge.is_constraint_edge()).then(|| edge.rev()));
    }
    Some(edges)
}

/// Takes out an inner edge, if what that leaves is convex.
fn merge(edges: &mut [Option<HalfEdge>], index: usize) -> Option<()> {
    let (one, other) = (edges[index]?, edges[index ^ 1]?);
    let joints = [(one.previous, other.next), (other.previous, one.next)];
    for (before, after) in joints {
        let [before, after] =
            [edges[before]?, edges[after]?].map(|edge| edge.segment.to - edge.segment.from);
        if (before.perp_dot(after), before.dot(after)) <= (0, 0) {
            return Some(());
        }
    }
    for (before, after) in joints {
        edges[before].as_mut()?.next = after;
        edges[after].as_mut()?.previous = before;
    }
    (edges[index], edges[index ^ 1]) = (None, None);
    Some(())
}
