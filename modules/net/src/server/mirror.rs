//! The replicated part of the world, as of the last update. Changes are found once, for all clients.

use std::collections::{BTreeMap, BTreeSet};

use keel::prelude::*;
use keel::standard::net::Networked;
use keel::world::provider::{Identity, WorldService};

use super::shadow::{Change, Kind, Shadow};
use crate::peer::REVIEW_INTERVAL;
use crate::wire;

#[derive(Default)]
pub struct Mirror {
    pub types: Vec<Kind>,
    /// Counts the changes of `types`.
    pub revision: u64,
    /// When the types were last read.
    reviewed: Option<f64>,
    pub shadows: BTreeMap<Entity, Shadow>,
    /// Every entity of the world, since any may become an ancestor or a dependency.
    outline: BTreeMap<Entity, Identity>,
    children: BTreeSet<(Entity, Entity)>,
    scene: Option<u64>,
}

impl Mirror {
    pub fn review_types(&mut self) {
        self.reviewed = None;
    }

    pub fn kind(&self, component: &str) -> Option<u16> {
        let found = self.types.iter().find(|kind| kind.wire.name == component);
        found.map(|kind| kind.index)
    }

    pub fn refresh(&mut self, ctx: &Context, scene: u64, time: f64) -> Result<()> {
        let mut regroup = self.scene.replace(scene) != Some(scene);
        if regroup {
            self.shadows.clear();
        }
        let retyped = self.read_types(ctx, time)?;
        self.shadows
            .values_mut()
            .for_each(|shadow| shadow.change = Change::default());
        regroup |= self.read_outline(ctx)?;
        for at in 0..self.types.len() {
            let name = &self.types[at].wire.name;
            let mut changes = ctx
                .service::<dyn WorldService>()
                .changes("net.mirror", name)?;
            regroup |= name == Networked::NAME && (changes.all || !changes.entities.is_empty());
            if changes.all || retyped {
                changes.entities = self.shadows.keys().copied().collect();
            }
            regroup |= self.read(ctx, at, &changes.entities)?;
        }
        if regroup {
            self.regroup(ctx)?;
        }
        if let Some(transform) = self.kind(Transform::NAME) {
            (self.shadows.iter_mut())
                .for_each(|(entity, shadow)| shadow.settle_motion(*entity, transform));
        }
        Ok(())
    }

    /// Says whether they have changed.
    fn read_types(&mut self, ctx: &Context, time: f64) -> Result<bool> {
        if self
            .reviewed
            .is_some_and(|then| time - then < REVIEW_INTERVAL)
        {
            return Ok(false);
        }
        self.reviewed = Some(time);
        let schemas = ctx
            .world()
            .schemas()?
            .into_iter()
            .filter(|schema| schema.replicated);
        let types = schemas.zip(0..).map(|(schema, index)| Kind {
            wire: wire::Kind {
                name: schema.name.clone(),
                version: schema.version,
                ty: schema.ty.clone(),
            },
            shape: schema.shape(),
            index,
        });
        let before = std::mem::replace(&mut self.types, types.collect());
        let changed = !before
            .iter()
            .map(|kind| &kind.wire)
            .eq(self.types.iter().map(|kind| &kind.wire));
        if changed {
            self.revision += 1;
            let successor = |old: &Kind| {
                let index = self.kind(&old.wire.name)?;
                Some((index, self.types[usize::from(index)].wire == old.wire))
            };
            let successors: Vec<_> = before.iter().map(successor).collect();
            (self.shadows.values_mut()).for_each(|shadow| shadow.retype(&successors));
        }
        Ok(changed)
    }

    /// Says whether it has changed.
    fn read_outline(&mut self, ctx: &Context) -> Result<bool> {
        let news = ctx
            .service::<dyn WorldService>()
            .outline("net.mirror", self.outline.is_empty())?;
        let changed = news.all || !news.entities.is_empty();
        if news.all {
            (self.outline, self.children) = Default::default();
        }
        for (entity, identity) in news.entities.into_iter().zip(news.identities) {
            if let Some(before) = self.outline.remove(&entity) {
                self.children.remove(&(before.parent, entity));
            }
            let Some(identity) = identity else { continue };
            if let Some(shadow) = self
                .shadows
                .get_mut(&entity)
                .filter(|shadow| shadow.identity != identity)
            {
                (shadow.identity, shadow.change.renamed) = (identity.clone(), true);
            }
            self.children.insert((identity.parent, entity));
            self.outline.insert(entity, identity);
        }
        Ok(changed)
    }

    /// Reads one component of those of these entities that have a shadow. Says whether their
    /// dependencies have changed.
    fn read(&mut self, ctx: &Context, kind: usize, entities: &[Entity]) -> Result<bool> {
        if entities.is_empty() {
            return Ok(false);
        }
        let (world, kind) = (ctx.service::<dyn WorldService>(), &self.types[kind]);
        let (rows, enabled) = (
            world.read(&kind.shape, entities)?,
            world.enabled(&kind.wire.name, entities)?,
        );
        let (mut rows, size, mut relinked) = (&rows[..], kind.wire.ty.size(), false);
        for (entity, enabled) in entities.iter().zip(enabled) {
            let row = match bool::unpack(&mut rows)? {
                true => Some(
                    size.and_then(|size| rows.split_off(..size))
                        .map_or_else(|| kind.wire.ty.split(&mut rows), Ok)?,
                ),
                false => None,
            };
            if let Some(shadow) = self.shadows.get_mut(entity) {
                relinked |= shadow.take(*entity, kind, row.map(|row| (enabled, row)));
            }
        }
        Ok(relinked)
    }

    /// Each networked entity and descendant of one, with the nearest such from itself upwards.
    fn units(&self, ctx: &Context) -> Result<BTreeMap<Entity, Entity>> {
        let mut open = Vec::new();
        ctx.world()
            .each(|entity, _: &Networked| open.push((entity, entity)))?;
        let mut units: BTreeMap<Entity, Entity> = open.iter().copied().collect();
        while let Some((parent, unit)) = open.pop() {
            for &(_, child) in self
                .children
                .range((parent, Entity::NONE)..=(parent, Entity(u64::MAX)))
            {
                if *units.entry(child).or_insert(unit) == unit {
                    open.push((child, unit));
                }
            }
        }
        Ok(units)
    }

    /// Finds which entities are replicated. One that came as a dependency stays for as long as it
    /// exists, since it may be a part of the level that clients have from their own scene.
    fn regroup(&mut self, ctx: &Context) -> Result<()> {
        let units = self.units(ctx)?;
        self.shadows.retain(|entity, shadow| {
            let stays = units.contains_key(entity) || shadow.unit.is_none();
            shadow.unit = units.get(entity).copied();
            stays && self.outline.contains_key(entity)
        });
        let mut wanted: Vec<Entity> = units.keys().copied().collect();
        wanted.extend(self.shadows.values().flat_map(dependencies));
        loop {
            wanted.retain(|entity| {
                self.outline.contains_key(entity) && !self.shadows.contains_key(entity)
            });
            if wanted.is_empty() {
                return Ok(());
            }
            wanted.sort_unstable();
            wanted.dedup();
            for entity in &wanted {
                let shadow = self.shadows.entry(*entity).or_default();
                (shadow.identity, shadow.unit) =
                    (self.outline[entity].clone(), units.get(entity).copied());
                shadow.change.whole = true;
            }
            (0..self.types.len()).try_for_each(|kind| self.read(ctx, kind, &wanted).map(drop))?;
            wanted = wanted
                .iter()
                .flat_map(|entity| dependencies(&self.shadows[entity]))
                .collect();
        }
    }
}

/// The entities that must be wherever this one is.
pub fn dependencies(shadow: &Shadow) -> impl Iterator<Item = Entity> {
    let needs = shadow.needs.iter().map(|(_, entity)| *entity);
    needs.chain(Some(shadow.identity.parent).filter(|parent| *parent != Entity::NONE))
}
