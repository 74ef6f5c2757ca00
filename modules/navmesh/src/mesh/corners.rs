//! The vertices at which a cheapest path can bend.

use keel::glam::DVec2;

use super::surface::{NONE, Surface};

/// Into how many parts a search divides an edge between two areas, to remember the cheapest
/// crossing of each.
pub const GATES: u32 = 8;

pub struct Corner {
    /// The edge that starts at it. Of a jutting corner, the wall.
    pub edge: u32,
    /// Where a search remembers its cost. If areas meet here, the gates of its edge follow.
    pub slot: u32,
    /// Of a corner that juts into the mesh, the way along the wall that starts at it and back along
    /// the one that ends at it. Unset where areas meet: what is a wall there depends on who asks,
    /// so each polygon has a corner of its own, at which a path may bend any way.
    pub walls: Option<[DVec2; 2]>,
}

impl Surface {
    /// The next edge that starts at the same vertex, turning from its polygon's side of it.
    #[inline]
    pub(super) fn turn(&self, edge: u32) -> u32 {
        self.edge(self.previous(edge)).twin
    }

    pub(super) fn find_corners(&mut self) {
        let (mut seen, mut fan) = (vec![false; self.edges.len()], Vec::new());
        let all = 0..self.edges.len() as u32;
        let walls: Vec<_> = all
            .clone()
            .filter(|edge| self.edge(*edge).twin == NONE)
            .collect();
        // Walls come first, so that a fan which has ends is walked from one of them.
        for first in walls.into_iter().chain(all) {
            fan.clear();
            let mut edge = first;
            while edge != NONE && !std::mem::replace(&mut seen[edge as usize], true) {
                fan.push(edge);
                edge = self.turn(edge);
            }
            self.add_corner(&fan);
        }
    }

    fn add_corner(&mut self, fan: &[u32]) {
        let &[first, .., last] = fan else { return };
        let area = |edge: u32| self.polygon(self.edge(edge).polygon).area;
        if fan.iter().any(|edge| area(*edge) != area(first)) {
            for &edge in fan {
                self.edges[edge as usize].corner = self.corners.len() as u32;
                self.corners.push(Corner {
                    edge,
                    slot: self.slots,
                    walls: None,
                });
                self.slots += 1 + GATES;
            }
            return;
        }
        let wall = self.edge(first);
        let walls =
            [self.end(wall), self.edge(self.previous(last)).start].map(|end| end - wall.start);
        let turn = walls[0].perp_dot(walls[1]);
        // Where two tiles disagree on a border, both walls of a slit run the same way.
        if wall.twin == NONE && (turn < 0.0 || turn == 0.0 && walls[0].dot(walls[1]) > 0.0) {
            for &edge in fan {
                self.edges[edge as usize].corner = self.corners.len() as u32;
            }
            self.corners.push(Corner {
                edge: first,
                slot: self.slots,
                walls: Some(walls),
            });
            self.slots += 1;
        }
    }
}
