//! The search for a cheapest path, at any angle.
//!
//! It is A* over what can be seen, after Polyanya (Cui, Harabor and Grastien, 2017). A *root* is a
//! point at which a path may bend. From it, *cones* of sight spread from polygon to polygon, and
//! each corner, link or goal that a cone takes in becomes a root in turn. The sides of a cone point
//! at vertices, never at computed points, so no rounding builds up. A cone stops where the cost of
//! the ground changes, and roots on that edge, the *gates*, carry the search on.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use keel::glam::DVec2;

use super::sight::{Cone, Sight};
use super::surface::NONE;
use super::terrain::Profile;
use super::{Costs, Mesh, Place};

/// Multiplies the estimate of what is left. No path is dearer than the cheapest by more than this,
/// and few are dearer at all, while the search passes over many near-equal detours.
const GREED: f64 = 1.02;
/// A search that has entered this many polygons settles for the nearest point that it has found.
const MOST_WORK: u32 = 4_000_000;
/// A cost must fall by this many cells for a root to be searched from again.
const GAIN: f64 = 1e-6;
const IS_CONE: u32 = 1 << 31;

/// All that a search remembers.
#[derive(Default)]
pub struct Frontier {
    /// Room for draping the path that it finds.
    pub profile: Profile,
    pub roots: Vec<Root>,
    /// The edge by which a cone entered a polygon, and the place here of the one before.
    pub trail: Vec<(u32, u32)>,
    /// How many polygons have been entered.
    pub work: u32,
    cones: Vec<Cone>,
    /// An estimate's bits, and the place of a root or, with [`IS_CONE`], of a cone.
    open: BinaryHeap<Reverse<u64>>,
    /// The least cost so far at each corner, gate and link, and last at the goal.
    least: Vec<f64>,
    pub goal: DVec2,
    pub goal_polygon: u32,
    pub greed: f64,
}

#[derive(Clone, Copy)]
pub struct Root {
    pub at: DVec2,
    pub polygon: u32,
    pub cost: f64,
    pub parent: u32,
    /// The last of the polygons on the way from its parent.
    pub trail: u32,
    pub origin: Origin,
    pub slot: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// Inside its polygon: the start, a gate or the goal.
    Inside,
    Corner(u32),
    /// The far end of a jump.
    Landing(u32),
}

impl Frontier {
    pub fn begin(&mut self, mesh: &Mesh, from: Place, to: Place) {
        let slots = mesh.surface.slots as usize + mesh.jumps.len() + 2;
        for root in self.roots.drain(..) {
            self.least[root.slot as usize] = f64::INFINITY;
        }
        self.least.resize(slots, f64::INFINITY);
        self.trail.clear();
        self.cones.clear();
        self.open.clear();
        (self.goal, self.goal_polygon, self.work) = (mesh.footing(to), to.polygon, 0);
        // Where areas meet a path may bend any way, and only an exact search keeps it taut.
        self.greed = if mesh.surface.volumes.is_empty() {
            GREED
        } else {
            1.0
        };
        let (at, polygon, slot) = (mesh.footing(from), from.polygon, slots as u32 - 2);
        self.offer(Root {
            at,
            polygon,
            cost: 0.0,
            parent: NONE,
            trail: NONE,
            origin: Origin::Inside,
            slot,
        });
    }

    /// Searches until `work` reaches a limit. When it ends, it gives the path's last root, and
    /// whether that is the goal.
    pub fn advance(&mut self, mesh: &Mesh, costs: &Costs, limit: u32) -> Option<(u32, bool)> {
        while self.work < limit {
            let Some(Reverse(entry)) = self.open.pop().filter(|_| self.work < MOST_WORK) else {
                let distance = |index: &usize| self.roots[*index].at.distance_squared(self.goal);
                let nearest =
                    (0..self.roots.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
                return Some((nearest.unwrap_or(0) as u32, false));
            };
            let index = entry as u32;
            let cone = (index & IS_CONE != 0).then(|| self.cones[(index & !IS_CONE) as usize]);
            let root = self.roots[cone.map_or(index, |cone| cone.root) as usize];
            if self.least[root.slot as usize] < root.cost {
                continue;
            }
            let rate = costs.of_polygon(&mesh.surface, root.polygon);
            // An agent that stands where it may not go walks out.
            let rate = if rate.is_finite() { rate } else { 1.0 };
            let mut sight = Sight {
                frontier: self,
                mesh,
                surface: &mesh.surface,
                costs,
                root,
                rate,
            };
            match cone {
                Some(cone) => sight.follow(cone),
                None if root.slot == sight.frontier.goal_slot() => {
                    return Some((index, true));
                }
                None => sight.look_round(index),
            }
        }
        None
    }

    #[inline]
    fn push(&mut self, estimate: f64, index: u32) {
        self.open.push(Reverse(
            u64::from((estimate as f32).to_bits()) << 32 | u64::from(index),
        ));
    }

    pub fn goal_slot(&self) -> u32 {
        self.least.len() as u32 - 1
    }

    #[inline]
    pub fn queue(&mut self, estimate: f64, cone: Cone) {
        self.push(estimate, self.cones.len() as u32 | IS_CONE);
        self.cones.push(cone);
    }

    /// Queues a root, unless its point has been reached as cheaply.
    #[inline]
    pub fn offer(&mut self, root: Root) {
        let least = &mut self.least[root.slot as usize];
        if root.cost + GAIN < *least {
            *least = root.cost;
            self.push(
                root.cost + self.greed * root.at.distance(self.goal),
                self.roots.len() as u32,
            );
            self.roots.push(root);
        }
    }
}
