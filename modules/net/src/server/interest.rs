//! Which entities each client is sent.

use keel::prelude::*;
use keel::standard::net::{Networked, Viewer};

use super::mirror::{Mirror, dependencies};
use super::shadow::Shadow;
use crate::wire::Grant;

/// What a client has is kept to this multiple of the radius, so that the edge doesn't flicker.
const KEEP_FACTOR: f32 = 1.1;

pub struct Interest<'a> {
    /// In order of id.
    pub shadows: Vec<(Entity, &'a Shadow)>,
    /// Each with where it is.
    viewers: Vec<(Viewer, Vec3)>,
    /// Each networked entity's place in `shadows`, and where it is unless it is sent everywhere.
    units: Vec<(usize, Option<Vec3>)>,
    /// Pairs of places in `shadows`, in order: whoever gets the first gets the second.
    links: Vec<(usize, usize)>,
}

impl<'a> Interest<'a> {
    pub fn new(ctx: &Context, mirror: &'a Mirror) -> Result<Self> {
        let shadows = mirror
            .shadows
            .iter()
            .map(|(entity, shadow)| (*entity, shadow))
            .collect();
        let mut interest = Self {
            shadows,
            viewers: Vec::new(),
            units: Vec::new(),
            links: Vec::new(),
        };
        let (world, mut eyes, mut viewers) = (ctx.world(), Vec::new(), Vec::new());
        world.each(|entity, viewer: &Viewer| {
            eyes.push(entity);
            viewers.push(viewer.clone());
        })?;
        if viewers.is_empty() {
            return Ok(interest);
        }
        let places = world
            .placements(&eyes)?
            .into_iter()
            .map(|placement| placement.position);
        interest.viewers = viewers.into_iter().zip(places).collect();
        interest.find_units(world)?;
        interest.find_links();
        Ok(interest)
    }

    fn place(&self, entity: Entity) -> Option<usize> {
        self.shadows
            .binary_search_by_key(&entity, |(entity, _)| *entity)
            .ok()
    }

    fn find_units(&mut self, world: World) -> Result<()> {
        let (mut entities, mut local) = (Vec::new(), Vec::new());
        world.each(|entity, networked: &Networked| {
            entities.push(entity);
            local.push(!networked.everywhere);
        })?;
        for ((entity, local), placement) in
            entities.iter().zip(local).zip(world.placements(&entities)?)
        {
            self.units.extend(
                self.place(*entity)
                    .map(|at| (at, local.then_some(placement.position))),
            );
        }
        Ok(())
    }

    fn find_links(&mut self) {
        let mut links = Vec::new();
        for (at, (entity, shadow)) in self.shadows.iter().enumerate() {
            links.extend(dependencies(shadow).filter_map(|other| Some((at, self.place(other)?))));
            let unit = shadow
                .unit
                .filter(|unit| unit != entity)
                .and_then(|unit| self.place(unit));
            links.extend(unit.map(|unit| (unit, at)));
        }
        links.sort_unstable();
        self.links = links;
    }

    /// For each shadow, whether the client is to have it. `seen` is what it has, in order of id.
    pub fn of(&self, client: u64, owned: &[&Grant], seen: &[Entity]) -> Vec<bool> {
        let viewers: Vec<_> = self
            .viewers
            .iter()
            .filter(|(viewer, _)| viewer.client == client)
            .collect();
        let mut wanted = vec![viewers.is_empty(); self.shadows.len()];
        if viewers.is_empty() {
            return wanted;
        }
        let has = |at: usize| seen.binary_search(&self.shadows[at].0).is_ok();
        let near = |at: usize, position: Vec3| {
            viewers.iter().any(|(viewer, eye)| {
                let (distance, radius) = (
                    eye.distance_squared(position),
                    viewer.radius * viewer.radius,
                );
                distance <= radius || distance <= radius * KEEP_FACTOR * KEEP_FACTOR && has(at)
            })
        };
        let units = self
            .units
            .iter()
            .filter(|(at, position)| position.is_none_or(|position| near(*at, position)));
        let named = viewers
            .iter()
            .flat_map(|(viewer, _)| viewer.entities.iter().copied());
        let named = named
            .chain(owned.iter().map(|grant| grant.entity))
            .filter_map(|entity| self.place(entity));
        let kept = (0..wanted.len()).filter(|at| self.shadows[*at].1.unit.is_none() && has(*at));
        let mut open: Vec<usize> = units.map(|(at, _)| *at).chain(named).chain(kept).collect();
        while let Some(at) = open.pop() {
            if !std::mem::replace(&mut wanted[at], true) {
                let links = &self.links[self.links.partition_point(|(from, _)| *from < at)..];
                open.extend(
                    links
                        .iter()
                        .take_while(|(from, _)| *from == at)
                        .map(|(_, to)| *to),
                );
            }
        }
        wanted
    }
}
