//! All that can change without a bake: costs, whether doors are open, and links.

use keel::prelude::*;

use super::geometry::unmatched;
use super::{digest, lay_flat};

#[derive(Data, Clone, Default)]
pub struct Rules {
    /// Each in order of entity.
    pub areas: Vec<Area>,
    pub links: Vec<Link>,
    /// Of the areas and links; zero while there are none.
    pub digest: u64,
}

/// An area or a door.
#[derive(Data, Clone, Default, PartialEq)]
pub struct Area {
    pub entity: Entity,
    pub name: String,
    pub cost: f32,
    pub shut: bool,
    /// Its bounds in mesh space.
    pub min: Vec3,
    pub max: Vec3,
}

#[derive(Data, Clone, Default, PartialEq)]
pub struct Link {
    pub entity: Entity,
    /// In the world.
    pub from: Vec3,
    pub to: Vec3,
    pub two_way: bool,
    pub name: String,
    pub cost: f32,
}

impl Rules {
    pub fn new(areas: Vec<Area>, links: Vec<Link>) -> Self {
        let digest = if areas.is_empty() && links.is_empty() {
            0
        } else {
            digest(&vec![digest(&areas), digest(&links)])
        };
        Self {
            areas,
            links,
            digest,
        }
    }

    pub fn area(&self, entity: Entity) -> Option<&Area> {
        self.areas
            .binary_search_by_key(&entity, |area| area.entity)
            .ok()
            .map(|found| &self.areas[found])
    }

    /// Boxes in mesh space round all that is in one of the two and not in the other.
    pub fn differences(&self, other: &Self, flat: bool) -> Vec<[Vec3; 2]> {
        let areas = unmatched(&self.areas, &other.areas, |area| area.entity)
            .map(|area| [area.min, area.max]);
        let links = unmatched(&self.links, &other.links, |link| link.entity).map(|link| {
            let [from, to] = [link.from, link.to].map(|end| if flat { lay_flat(end) } else { end });
            [from.min(to), from.max(to)]
        });
        areas.chain(links).collect()
    }
}
