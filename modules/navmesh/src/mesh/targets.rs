//! The roots that are not corners: the goal, the ends of links, and gates.

use keel::glam::DVec2;

use super::corners::GATES;
use super::frontier::{Origin, Root};
use super::sight::{Cone, Sight};
use super::surface::Edge;

impl Sight<'_> {
    /// Makes roots of the goal and of the far ends of links, if the cone takes them in.
    pub fn find_targets(&mut self, cone: &Cone, polygon: u32) {
        let (mesh, goal) = (self.mesh, self.frontier.goal);
        if polygon == self.frontier.goal_polygon && cone.takes_in(goal - self.root.at) {
            let root = self.reach(
                cone,
                goal,
                polygon,
                Origin::Inside,
                self.frontier.goal_slot(),
            );
            self.frontier.offer(root);
        }
        let first = mesh
            .jumps
            .partition_point(|jump| jump.from.polygon < polygon);
        let leaving = mesh.jumps[first..]
            .iter()
            .take_while(|jump| jump.from.polygon == polygon);
        for (index, jump) in (first as u32..).zip(leaving) {
            let (start, rate) = (mesh.footing(jump.from), f64::from(self.costs.of(jump.kind)));
            if rate.is_finite()
                && self.costs.admit(self.surface, jump.to.polygon)
                && cone.takes_in(start - self.root.at)
            {
                let root = self.reach(
                    cone,
                    start,
                    jump.to.polygon,
                    Origin::Landing(index),
                    self.surface.slots + index,
                );
                let length =
                    f64::from(jump.from.point.distance(jump.to.point)) / self.surface.cell();
                self.frontier.offer(Root {
                    at: mesh.footing(jump.to),
                    cost: root.cost + rate * length,
                    ..root
                });
            }
        }
    }

    /// Makes roots where a cone meets ground of another cost: spread along the edge, and where a ray
    /// of light would cross it on the way to the goal.
    #[cold]
    pub fn open_gates(&mut self, cone: &Cone, entry: &Edge, rate: f64) {
        let (surface, from, goal) = (self.surface, self.root.at, self.frontier.goal);
        let along = surface.end(entry) - entry.start;
        let share =
            |way: DVec2| (way.perp_dot(from - entry.start) / way.perp_dot(along)).clamp(0.0, 1.0);
        let (first, last, point) = (share(cone.left), share(cone.right), |share: f64| {
            entry.start + along * share
        });
        let refracted = [rate, 1.0].map(|rate| {
            let (mut low, mut high) = (first, last);
            for _ in 0..16 {
                let middle = point(low.midpoint(high));
                let pull = (middle - from).normalize_or_zero() * f64::from(self.rate)
                    + (middle - goal).normalize_or_zero() * rate;
                (low, high) = if pull.dot(along) > 0.0 {
                    (low, low.midpoint(high))
                } else {
                    (low.midpoint(high), high)
                };
            }
            low
        });
        let spread = (1..GATES - 1).map(|gate| (f64::from(gate) - 0.5) / f64::from(GATES - 2));
        let shares = refracted.into_iter().chain(spread);
        let slots = surface.corners[entry.corner as usize].slot + 1..;
        for (slot, share) in slots
            .zip(shares)
            .filter(|(_, share)| (first..=last).contains(share))
        {
            let root = self.reach(
                cone,
                surface.inside(entry.polygon, point(share)),
                entry.polygon,
                Origin::Inside,
                slot,
            );
            self.frontier.offer(root);
        }
    }
}
