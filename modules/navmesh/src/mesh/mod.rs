//! A finished mesh, and every question that can be asked of it.
//!
//! Points are in mesh space, which is the world's, or for a 2D level the world's laid flat so that
//! Y is up. Inside, X and Z are counted in cells: every vertex is then a pair of whole numbers, so
//! the side of a line on which one lies is computed exactly, however far it is from the origin.

mod corners;
mod costs;
mod frontier;
mod reach;
mod route;
mod sight;
mod stitch;
mod surface;
mod targets;
mod terrain;
mod tree;
mod walk;

use std::sync::{Arc, Mutex};

use keel::glam::DVec2;
use keel::prelude::*;

use crate::bake::Recipe;
use crate::level::{Rules, lay_flat, stand_up};
pub use costs::Costs;
use costs::Kind;
use frontier::Frontier;
pub use route::{Corner, Route, Search};
pub use surface::Surface;
pub use terrain::Boundary;

/// The ground that one size of agent can walk on, with its doors, areas and links.
pub struct Mesh {
    surface: Arc<Surface>,
    stamp: u32,
    /// One for each of the surface's areas, then one for each link.
    kinds: Vec<Kind>,
    plain: Costs,
    /// Costs that bar nothing.
    anywhere: Costs,
    /// In order of the polygon that they leave.
    jumps: Vec<Jump>,
    /// The links with an end that is not near the mesh.
    loose_links: Vec<Entity>,
    /// The memory of finished searches, for the next ones.
    spare: Mutex<Vec<Frontier>>,
}

/// A point on a mesh. Check it with [`Mesh::holds`] before using it in a later phase.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    pub point: Vec3,
    polygon: u32,
    stamp: u32,
}

/// One direction of a link.
struct Jump {
    entity: Entity,
    from: Place,
    to: Place,
    kind: usize,
}

impl Mesh {
    pub fn new(surface: Arc<Surface>, rules: &Rules, revision: u64) -> Self {
        let kinds = Kind::list(&surface, rules);
        let mut mesh = Self {
            stamp: surface.recipe.digest().wrapping_add(revision) as u32 | 1 << 31,
            plain: Costs::plain(&kinds),
            anywhere: Costs::even(kinds.len()),
            kinds,
            surface,
            jumps: Vec::new(),
            loose_links: Vec::new(),
            spare: Mutex::default(),
        };
        mesh.attach_links(rules);
        mesh
    }

    fn attach_links(&mut self, rules: &Rules) {
        for (index, link) in rules.links.iter().enumerate() {
            let ends =
                [link.from, link.to].map(|end| self.locate(self.to_mesh(end), &self.anywhere));
            let (entity, kind) = (link.entity, 1 + self.surface.volumes.len() + index);
            let [Some(start), Some(end)] = ends else {
                self.loose_links.push(entity);
                continue;
            };
            let ways = [(start, end), (end, start)]
                .into_iter()
                .take(1 + usize::from(link.two_way));
            self.jumps.extend(ways.map(|(from, to)| Jump {
                entity,
                from,
                to,
                kind,
            }));
        }
        self.jumps.sort_by_key(|jump| jump.from.polygon);
    }

    pub fn recipe(&self) -> &Recipe {
        &self.surface.recipe
    }

    /// Whether the level is 2D.
    pub fn flat(&self) -> bool {
        self.surface.recipe.flat
    }

    /// How far the mesh keeps from walls.
    pub fn radius(&self) -> f32 {
        self.surface.recipe.radius
    }

    pub fn to_mesh(&self, world: Vec3) -> Vec3 {
        if self.flat() { lay_flat(world) } else { world }
    }

    pub fn to_world(&self, point: Vec3) -> Vec3 {
        if self.flat() { stand_up(point) } else { point }
    }

    /// Whether a place is of this mesh, as it is now.
    pub fn holds(&self, place: Place) -> bool {
        place.stamp == self.stamp && (place.polygon as usize) < self.surface.polygons.len()
    }

    pub fn loose_links(&self) -> &[Entity] {
        &self.loose_links
    }

    /// The two ends of each way over a link.
    pub fn jumps(&self) -> impl Iterator<Item = [Vec3; 2]> {
        self.jumps
            .iter()
            .map(|jump| [jump.from.point, jump.to.point])
    }

    fn place(&self, polygon: u32, at: DVec2) -> Place {
        let (point, stamp) = (self.surface.lift(polygon, at), self.stamp);
        Place {
            point,
            polygon,
            stamp,
        }
    }

    /// Where a place is in cells, strictly inside its polygon.
    fn footing(&self, place: Place) -> DVec2 {
        self.surface
            .inside(place.polygon, self.surface.cells(place.point))
    }
}
