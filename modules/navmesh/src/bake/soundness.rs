//! What stitching and searching assume of a tile, checked for one that was read from a file.

use keel::glam::IVec2;

use super::tile::TilePolygon;
use super::{Side, Tile};

impl Tile {
    pub fn is_sound(&self) -> bool {
        let (mut rest, mut ends) = (&self.sides[..], Vec::with_capacity(self.sides.len()));
        for polygon in &self.polygons {
            let Some((own, later)) = rest.split_at_checked(polygon.sides.into()) else {
                return false;
            };
            let corners: Vec<_> = own.iter().map(Side::start).collect();
            if !self.has_ground(polygon) || !is_convex(&corners) {
                return false;
            }
            ends.extend(corners.iter().cycle().skip(1).take(corners.len()));
            rest = later;
        }
        let is_paired = |(index, side): (usize, &Side)| match self.sides.get(side.twin as usize) {
            Some(twin) => twin.twin as usize == index && twin.start() == ends[index],
            None => side.twin >= Side::BORDER,
        };
        rest.is_empty() && self.sides.iter().enumerate().all(is_paired)
    }

    fn has_ground(&self, polygon: &TilePolygon) -> bool {
        let ground = self.grounds.get(usize::from(polygon.ground));
        ground.is_some_and(|ground| ground.is_sound())
            && (polygon.high - polygon.low).is_finite()
            && polygon.low <= polygon.high
    }
}

/// Whether it has an area, and turns only one way.
fn is_convex(corners: &[IVec2]) -> bool {
    let side = |at: usize| corners[(at + 1) % corners.len()] - corners[at % corners.len()];
    let turns = || (0..corners.len()).map(|at| (side(at), side(at).perp_dot(side(at + 1))));
    turns().all(|(side, turn)| side != IVec2::ZERO && turn >= 0)
        && turns().any(|(_, turn)| turn > 0)
}
