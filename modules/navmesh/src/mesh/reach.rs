//! Finding points on the mesh, and which of them can be reached, without a search.

use keel::prelude::*;
use keel::standard::navigation::PathStatus;
use keel::world::Random;

use super::tree::Nearest;
use super::{Costs, Mesh, Place};

/// How many random points are tried before settling for the nearest to the last of them.
const DARTS: u32 = 48;

fn straight(level: f64, rise: f64) -> f64 {
    level + rise * rise
}

impl Mesh {
    /// Where something at this point stands, if it is near the mesh. It may be beside a wall, or as
    /// high as an agent's head, so the floor below is preferred to the floor above.
    pub fn locate(&self, point: Vec3, costs: &Costs) -> Option<Place> {
        let recipe = self.recipe();
        let side = f64::from(2.0 * self.radius()).max(1.0).powi(2);
        let (height, step) = (f64::from(2.0 * recipe.height), f64::from(recipe.climb));
        let measure = |level: f64, rise: f64| match level <= side && rise.abs() <= height {
            true => straight(level, (2.0 * (rise - step)).max(-rise - step).max(0.0)),
            false => f64::INFINITY,
        };
        self.least(point, measure, f64::INFINITY, costs, &[self.surface.root])
    }

    /// The nearest point of the mesh within a distance.
    pub fn nearest(&self, point: Vec3, within: f32, costs: &Costs) -> Option<Place> {
        let limit = f64::from(within.max(0.0)).powi(2) + 1e-9;
        self.least(point, straight, limit, costs, &[self.surface.root])
    }

    fn least(
        &self,
        point: Vec3,
        measure: impl Fn(f64, f64) -> f64,
        limit: f64,
        costs: &Costs,
        roots: &[u32],
    ) -> Option<Place> {
        let admits = |polygon| costs.admit(&self.surface, polygon);
        let mut nearest = Nearest {
            point,
            measure,
            admits,
            limit,
            found: None,
        };
        for root in roots {
            nearest.search(&self.surface, *root);
        }
        nearest.found.map(|(polygon, at)| self.place(polygon, at))
    }

    /// Whether a path leads from one place to another.
    pub fn reachable(&self, from: Place, to: Place, costs: &Costs) -> bool {
        let root = self.surface.zones[self.zone(to) as usize].root;
        self.zone(from) == self.zone(to) || self.reached(from, costs).contains(&root)
    }

    fn zone(&self, place: Place) -> u32 {
        self.surface.polygon(place.polygon).zone
    }

    /// The trees of the zones to which a path leads.
    fn reached(&self, from: Place, costs: &Costs) -> Vec<u32> {
        let (zones, first) = (&self.surface.zones, self.zone(from));
        if self.jumps.is_empty() && zones[first as usize].neighbours.is_empty() {
            return vec![zones[first as usize].root];
        }
        let open = self
            .jumps
            .iter()
            .filter(|jump| costs.of(jump.kind).is_finite());
        let mut jumps: Vec<_> = open
            .map(|jump| (self.zone(jump.from), self.zone(jump.to)))
            .collect();
        jumps.sort_unstable();
        let (mut seen, mut waiting, mut roots) =
            (vec![false; zones.len()], vec![first], Vec::new());
        seen[first as usize] = true;
        while let Some(index) = waiting.pop() {
            let zone = &zones[index as usize];
            roots.push(zone.root);
            let leaving = jumps[jumps.partition_point(|jump| jump.0 < index)..].iter();
            let landings = leaving
                .take_while(|jump| jump.0 == index)
                .map(|jump| &jump.1);
            for &next in zone.neighbours.iter().chain(landings) {
                let open = costs.of(zones[next as usize].area as usize).is_finite();
                if open && !std::mem::replace(&mut seen[next as usize], true) {
                    waiting.push(next);
                }
            }
        }
        roots
    }

    /// Where a path towards a goal will end.
    pub(super) fn destination(
        &self,
        from: Place,
        goal: Vec3,
        costs: &Costs,
    ) -> (PathStatus, Place) {
        let status = match self.locate(goal, &self.anywhere) {
            Some(place) if self.reachable(from, place, costs) => {
                return (PathStatus::Complete, place);
            }
            Some(_) => PathStatus::Partial,
            None => PathStatus::OffMesh,
        };
        let nearest = self.least(
            goal,
            straight,
            f64::INFINITY,
            costs,
            &self.reached(from, costs),
        );
        (status, nearest.unwrap_or(from))
    }

    /// A place within a distance to which a path leads, spread evenly over the ground.
    pub fn random_reachable(
        &self,
        from: Place,
        within: f32,
        random: &mut Random,
        costs: &Costs,
    ) -> Place {
        let roots = self.reached(from, costs);
        let boxes = roots.iter().map(|root| self.surface.bounds(*root));
        let [min, max] = boxes.fold([Vec3::MAX, Vec3::MIN], |all, one| {
            [all[0].min(one[0]), all[1].max(one[1])]
        });
        let (min, max) = (
            min.max(from.point - within.max(0.0)),
            max.min(from.point + within.max(0.0)),
        );
        let below = |level: f64, rise: f64| {
            if level > 0.0 {
                f64::INFINITY
            } else {
                rise.abs()
            }
        };
        let near = |place: &Place| place.point.distance(from.point) <= within;
        let mut dart = from.point;
        for _ in 0..DARTS {
            dart = Vec3::from_array([0, 1, 2].map(|axis| random.range(min[axis]..max[axis])));
            if let Some(place) = self
                .least(dart, below, f64::INFINITY, costs, &roots)
                .filter(near)
            {
                return place;
            }
        }
        self.least(dart, straight, f64::INFINITY, costs, &roots)
            .filter(near)
            .unwrap_or(from)
    }
}
