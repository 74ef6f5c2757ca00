//! What a metre of each area and link costs one agent.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Mesh, Surface};
use crate::level::Rules;

/// The name of all ground that is in no area.
const GROUND: &str = "ground";
const DEAREST: f32 = 1e6;

/// An area, a door or a link. A shut door costs infinity.
pub struct Kind {
    name: String,
    cost: f32,
}

impl Kind {
    pub fn list(surface: &Surface, rules: &Rules) -> Vec<Self> {
        let kind = |name: &str, cost| Self {
            name: name.to_owned(),
            cost,
        };
        // A volume stays in the tiles for a few steps after its component has gone.
        let areas = surface
            .volumes
            .iter()
            .map(|volume| match rules.area(*volume) {
                Some(area) if area.shut => kind(&area.name, f32::INFINITY),
                Some(area) => kind(&area.name, sane(area.cost)),
                None => kind(GROUND, 1.0),
            });
        let links = rules
            .links
            .iter()
            .map(|link| kind(&link.name, sane(link.cost)));
        std::iter::once(kind(GROUND, 1.0))
            .chain(areas)
            .chain(links)
            .collect()
    }
}

/// The search's estimate holds only if no metre costs less than one.
fn sane(cost: f32) -> f32 {
    if cost >= 1.0 { cost.min(DEAREST) } else { 1.0 }
}

/// The cost of a metre of each kind, for the mesh that made it. Infinity bars the way.
#[derive(Clone, PartialEq)]
pub struct Costs(Arc<[f32]>);

impl Costs {
    pub(super) fn plain(kinds: &[Kind]) -> Self {
        Self(kinds.iter().map(|kind| kind.cost).collect())
    }

    pub(super) fn even(count: usize) -> Self {
        Self(vec![1.0; count].into())
    }

    #[inline]
    pub(super) fn of(&self, kind: usize) -> f32 {
        self.0[kind]
    }

    #[inline]
    pub(super) fn of_polygon(&self, surface: &Surface, polygon: u32) -> f32 {
        self.0[surface.polygon(polygon).area as usize]
    }

    #[inline]
    pub(super) fn admit(&self, surface: &Surface, polygon: u32) -> bool {
        self.of_polygon(surface, polygon) < f32::INFINITY
    }
}

impl Mesh {
    /// The costs of an agent that keeps out of some kinds, and has its own price for others.
    pub fn costs(&self, avoid: &[String], costs: &BTreeMap<String, f32>) -> Costs {
        if avoid.is_empty() && costs.is_empty() {
            return self.plain.clone();
        }
        let cost = |kind: &Kind| match kind.cost.is_infinite() || avoid.contains(&kind.name) {
            true => f32::INFINITY,
            false => costs.get(&kind.name).map_or(kind.cost, |cost| sane(*cost)),
        };
        Costs(self.kinds.iter().map(cost).collect())
    }
}
