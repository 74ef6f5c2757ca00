//! Spreading cones of sight from a root.

use keel::glam::DVec2;

use super::frontier::{Frontier, Origin, Root};
use super::surface::{Edge, NONE, Surface, closest_on_segment};
use super::{Costs, Mesh};

/// The directions from a root between which it sees. Both are zero for all directions.
#[derive(Clone, Copy)]
pub struct Cone {
    pub right: DVec2,
    pub left: DVec2,
    pub root: u32,
    /// The edge by which it enters its polygon.
    edge: u32,
    trail: u32,
}

impl Cone {
    #[inline]
    pub fn takes_in(&self, way: DVec2) -> bool {
        self.right.perp_dot(way) >= 0.0 && self.left.perp_dot(way) <= 0.0
    }
}

/// Looking out from one root.
pub struct Sight<'a> {
    pub frontier: &'a mut Frontier,
    pub mesh: &'a Mesh,
    pub surface: &'a Surface,
    pub costs: &'a Costs,
    pub root: Root,
    /// The cost of the ground that it sees.
    pub rate: f32,
}

impl Sight<'_> {
    pub fn look_round(&mut self, index: u32) {
        let (surface, root) = (self.surface, self.root);
        let edge = surface.polygon(root.polygon).edges.start;
        let mut cone = Cone {
            right: DVec2::ZERO,
            left: DVec2::ZERO,
            root: index,
            edge,
            trail: NONE,
        };
        let Origin::Corner(corner) = root.origin else {
            return self.look(cone);
        };
        let corner = &surface.corners[corner as usize];
        cone.edge = corner.edge;
        let Some([ahead, behind]) = corner.walls else {
            let back = surface
                .edges
                .get(surface.edge(corner.edge).twin as usize)
                .map_or(NONE, |twin| twin.next);
            let beside = [surface.turn(corner.edge), back]
                .into_iter()
                .filter_map(|edge| surface.edges.get(edge as usize));
            for edge in beside.filter(|edge| self.costs.admit(surface, edge.polygon)) {
                let (origin, slot) = (
                    Origin::Corner(edge.corner),
                    surface.corners[edge.corner as usize].slot,
                );
                self.frontier.offer(Root {
                    polygon: edge.polygon,
                    origin,
                    slot,
                    ..root
                });
            }
            return self.look(cone);
        };
        // A taut path goes on only into the shadow that the corner casts.
        let onward = root.at - self.frontier.roots[root.parent as usize].at;
        let turns_left = onward.perp_dot(ahead) + onward.perp_dot(behind) > 0.0;
        (cone.right, cone.left) = if turns_left {
            (onward, behind)
        } else {
            (ahead, onward)
        };
        while cone.edge != NONE {
            let previous = surface.edge(surface.previous(cone.edge));
            let (first, last) = (
                surface.end(surface.edge(cone.edge)) - root.at,
                previous.start - root.at,
            );
            if cone.takes_in(first)
                || cone.right.perp_dot(first) <= 0.0 && cone.right.perp_dot(last) >= 0.0
            {
                self.look(cone);
            }
            cone.edge = previous.twin;
        }
    }

    /// Looks over a polygon that the root is in or on.
    fn look(&mut self, cone: Cone) {
        if let Some(only) = self.cross::<true>(cone) {
            self.queue(only);
        }
    }

    /// Follows a cone for as long as it has just one way on.
    pub fn follow(&mut self, mut cone: Cone) {
        while let Some(only) = self.cross::<false>(cone) {
            cone = only;
        }
    }

    /// Takes a cone over its polygon. It queues the cones that leave, unless there is just one.
    #[inline]
    fn cross<const AT_ROOT: bool>(&mut self, mut cone: Cone) -> Option<Cone> {
        let (surface, from) = (self.surface, self.root.at);
        let entry = surface.edge(cone.edge);
        self.frontier.work += 1;
        self.frontier.trail.push((cone.edge, cone.trail));
        cone.trail = self.frontier.trail.len() as u32 - 1;
        if entry.polygon == self.frontier.goal_polygon || !self.mesh.jumps.is_empty() {
            self.find_targets(&cone, entry.polygon);
        }
        let unbounded = AT_ROOT && cone.right == DVec2::ZERO;
        let (mut held, mut count) = (None, 0);
        let mut edge = if AT_ROOT {
            entry
        } else {
            surface.edge(entry.next)
        };
        let mut start = edge.start - from;
        loop {
            let next = surface.edge(edge.next);
            let end = next.start - from;
            let (past_right, past_left) = (cone.right.perp_dot(end), cone.left.perp_dot(end));
            let (starts_right, ends_in) = (
                cone.right.perp_dot(start) < 0.0,
                past_right >= 0.0 && past_left <= 0.0,
            );
            let crosses = unbounded
                || if starts_right {
                    past_right > 0.0
                } else {
                    cone.left.perp_dot(start) < 0.0
                };
            if edge.twin != NONE && crosses && start.perp_dot(end) > 0.0 {
                let right = if starts_right { cone.right } else { start };
                let left = if ends_in { end } else { cone.left };
                if let Some(onward) = self.pass(Cone {
                    right,
                    left,
                    edge: edge.twin,
                    ..cone
                }) {
                    count += 1;
                    if let Some(earlier) = held.replace(onward) {
                        self.queue(earlier);
                    }
                }
            }
            let last = edge.next == cone.edge;
            if next.corner != NONE && ends_in && (AT_ROOT || !last) {
                self.touch(&cone, next, end);
            }
            // The rest of the polygon is to the left of the cone.
            if last || !AT_ROOT && past_left > 0.0 && past_right > 0.0 {
                break;
            }
            (edge, start) = (next, end);
        }
        match held {
            Some(last) if count > 1 => {
                self.queue(last);
                None
            }
            only => only,
        }
    }

    /// The cone, if it is worth taking into its polygon.
    #[inline]
    fn pass(&mut self, cone: Cone) -> Option<Cone> {
        let entry = self.surface.edge(cone.edge);
        let polygon = self.surface.polygon(entry.polygon);
        if polygon.dead_end
            && entry.polygon != self.frontier.goal_polygon
            && self.mesh.jumps.is_empty()
        {
            return None;
        }
        match self.costs.of(polygon.area as usize) {
            rate if rate == self.rate => return Some(cone),
            f32::INFINITY => {}
            rate => self.open_gates(&cone, entry, rate.into()),
        }
        None
    }

    /// Queues a cone by the least that a path through it can cost.
    #[inline]
    fn queue(&mut self, cone: Cone) {
        let (entry, from) = (self.surface.edge(cone.edge), self.root.at);
        let (left, right) = (entry.start - from, self.surface.end(entry) - from);
        let (along, mut goal) = (left - right, self.frontier.goal - from);
        let behind = along.perp_dot(goal - right);
        if behind > 0.0 {
            goal -= along.perp() * (2.0 * behind / along.length_squared());
        }
        let way = match (
            cone.right.perp_dot(goal) <= 0.0,
            cone.left.perp_dot(goal) >= 0.0,
        ) {
            (true, _) => cone.right,
            (_, true) => cone.left,
            _ => goal,
        };
        let crossing = way * (right.perp_dot(left) / way.perp_dot(along));
        let mut estimate =
            self.root.cost + crossing.length() + self.frontier.greed * crossing.distance(goal);
        if self.rate > 1.0 {
            estimate +=
                f64::from(self.rate - 1.0) * closest_on_segment(right, left, DVec2::ZERO).length();
        }
        self.frontier.queue(estimate, cone);
    }

    /// A root that is reached by walking straight from this one.
    #[inline]
    pub fn reach(&self, cone: &Cone, at: DVec2, polygon: u32, origin: Origin, slot: u32) -> Root {
        let cost = self.root.cost + f64::from(self.rate) * at.distance(self.root.at);
        Root {
            at,
            polygon,
            cost,
            parent: cone.root,
            trail: cone.trail,
            origin,
            slot,
        }
    }

    /// Makes a root of the corner at which an edge starts, if a path can bend round it.
    #[inline]
    fn touch(&mut self, cone: &Cone, edge: &Edge, way: DVec2) {
        let corner = &self.surface.corners[edge.corner as usize];
        let grazes = corner
            .walls
            .is_none_or(|[ahead, behind]| way.perp_dot(ahead) * way.perp_dot(behind) >= 0.0);
        if grazes && way != DVec2::ZERO {
            let root = self.reach(
                cone,
                edge.start,
                edge.polygon,
                Origin::Corner(edge.corner),
                corner.slot,
            );
            self.frontier.offer(root);
        }
    }
}
