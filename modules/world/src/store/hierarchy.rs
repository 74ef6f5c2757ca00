//! Names, tags and parents, and the indices that find entities by them.

use std::collections::BTreeSet;

use keel::prelude::*;
use keel::world::Placement;
use keel::world::provider::Identity;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::Cells;
use super::{Kind, Node, Store};

/// How many ancestors an entity may have.
pub const MAX_DEPTH: usize = 1024;

/// Derived from the identity column, and never saved.
#[derive(Default)]
pub struct Index {
    names: Groups<Box<str>>,
    tags: Groups<Box<str>>,
    children: Groups<Entity>,
    parents: FxHashMap<Entity, Entity>,
}

/// Entities by a key. One sorted set of pairs is far smaller than a set for each unique name.
#[derive(Default)]
struct Groups<K>(BTreeSet<(K, Entity)>);

impl<K: Ord + Clone> Groups<K> {
    fn get(&self, key: K) -> impl Iterator<Item = Entity> {
        let range = (key.clone(), Entity::NONE)..=(key, Entity(u64::MAX));
        self.0.range(range).map(|(_, entity)| *entity)
    }

    fn set(&mut self, key: K, entity: Entity, member: bool) {
        match member {
            true => self.0.insert((key, entity)),
            false => self.0.remove(&(key, entity)),
        };
    }
}

impl Index {
    pub fn named(&self, name: &str) -> impl Iterator<Item = Entity> {
        self.names.get(name.into())
    }

    pub fn tagged(&self, tag: &str) -> impl Iterator<Item = Entity> {
        self.tags.get(tag.into())
    }

    pub fn children(&self, parent: Entity) -> impl Iterator<Item = Entity> {
        self.children.get(parent)
    }

    pub fn parent(&self, child: Entity) -> Option<Entity> {
        self.parents.get(&child).copied()
    }

    /// All that hang from any of these entities, each once, parents first.
    pub fn descendants(&self, roots: &[Entity]) -> Vec<Entity> {
        if self.parents.is_empty() {
            return Vec::new();
        }
        let mut found: Vec<Entity> = roots.iter().flat_map(|root| self.children(*root)).collect();
        let mut seen: FxHashSet<Entity> = found.iter().copied().collect();
        let mut next = 0;
        while let Some(&parent) = found.get(next) {
            found.extend(self.children(parent).filter(|child| seen.insert(*child)));
            next += 1;
        }
        found
    }

    pub(super) fn file(&mut self, entity: Entity, identity: &Identity, member: bool) {
        if !identity.name.is_empty() {
            self.names
                .set(identity.name.as_str().into(), entity, member);
        }
        for tag in &identity.tags {
            self.tags.set(tag.as_str().into(), entity, member);
        }
        if identity.parent != Entity::NONE {
            self.children.set(identity.parent, entity, member);
            match member {
                true => self.parents.insert(entity, identity.parent),
                false => self.parents.remove(&entity),
            };
        }
    }

    /// How many generations hang from an entity.
    fn height(&self, entity: Entity) -> usize {
        let below = |level: &Vec<Entity>| {
            let next: Vec<Entity> = level.iter().flat_map(|e| self.children(*e)).collect();
            (!next.is_empty()).then_some(next)
        };
        std::iter::successors(Some(vec![entity]), below).count() - 1
    }
}

impl Store {
    pub fn identity(&self, entity: Entity) -> Result<Identity> {
        Ok(self.get_own(Kind::IDENTITY, entity)?.unwrap_or_default())
    }

    /// Replaces a name, tags and parent, after checking the parent.
    pub fn set_identity(&mut self, entity: Entity, identity: &Identity) -> Result<()> {
        self.require(entity)?;
        let parent = identity.parent;
        if parent != Entity::NONE && self.index.parent(entity) != Some(parent) {
            self.require(parent)?;
            let above = std::iter::successors(Some(parent), |child| self.index.parent(*child));
            let above: Vec<Entity> = above.collect();
            if above.contains(&entity) {
                let (entity, parent) = (self.label(entity), self.label(parent));
                let cause = format_args!("{parent} cannot be the parent of {entity}");
                return Err(Error::invalid(format_args!(
                    "{cause}: that is a parent cycle"
                )));
            }
            if above.len() + self.index.height(entity) > MAX_DEPTH {
                return Err(Error::invalid(format_args!(
                    "parents nest at most {MAX_DEPTH} deep"
                )));
            }
        }
        self.put_identity(entity, identity)
    }

    /// The same, where the caller has checked the parents of many entities together.
    pub fn put_identity(&mut self, entity: Entity, identity: &Identity) -> Result<()> {
        let moved = self.index.parent(entity).unwrap_or(Entity::NONE) != identity.parent;
        self.unindex(entity)?;
        let row = Some(identity).filter(|identity| **identity != Identity::default());
        self.set_own(Kind::IDENTITY, entity, row)?;
        self.index.file(entity, identity, true);
        if moved {
            self.tell_readers("", Kind::TRANSFORM, &[entity]);
        }
        Ok(())
    }

    pub(super) fn unindex(&mut self, entity: Entity) -> Result<()> {
        let identity = self.identity(entity)?;
        self.index.file(entity, &identity, false);
        Ok(())
    }

    /// An entity as messages name it.
    pub fn label(&self, entity: Entity) -> String {
        match self.identity(entity).unwrap_or_default().name {
            name if name.is_empty() => format!("entity {entity}"),
            name => format!("entity {entity} ({})", name.escape_debug()),
        }
    }

    /// The entity that an id or a unique name stands for. An id need not exist yet.
    pub fn reference(&self, text: &str) -> Result<Entity, String> {
        let id = text.parse().map(Entity).ok();
        if let Some(id) = id.filter(|id| self.tables.contains(*id)) {
            return Ok(id);
        }
        let mut named = self.index.named(text);
        match (named.next(), named.next(), id) {
            (Some(entity), None, _) | (None, _, Some(entity)) => Ok(entity),
            (Some(first), Some(second), _) => Err(format!(
                "several entities are named `{text}` ({first}, {second}); use an id"
            )),
            (None, _, None) => {
                let names = self.index.names.0.iter().map(|(name, _)| &**name);
                Err(keel::unknown_name("entity", text, names))
            }
        }
    }

    pub fn placements(&self, entities: &[Entity]) -> Result<Vec<Placement>> {
        self.check_readable(Kind::TRANSFORM)?;
        let mut placements = Vec::with_capacity(entities.len());
        let (transforms, mut ancestors) = (self.transforms(), FxHashMap::default());
        for (entity, row) in entities.iter().zip(self.rows_of(Kind::TRANSFORM, entities)) {
            placements.push(self.place(*entity, transforms.at(row), &mut ancestors));
        }
        Ok(placements)
    }

    fn transforms(&self) -> Transforms<'_> {
        let bytes = |field| match self.tables.column(Kind::TRANSFORM).fields.get(field) {
            Some(Cells::Fixed { bytes, .. }) => &bytes[..],
            _ => &[],
        };
        Transforms {
            positions: bytes(0).as_chunks().0,
            rotations: bytes(1).as_chunks().0,
            scales: bytes(2).as_chunks().0,
        }
    }

    #[inline(always)]
    fn place(&self, entity: Entity, transform: Transform, ancestors: &mut Ancestors) -> Placement {
        let Some(parent) = self.index.parent(entity) else {
            // Not through `child`, so that a root's placement is its transform bit for bit.
            return Placement {
                position: transform.position,
                rotation: transform.rotation,
                scale: transform.scale,
                parent: Entity::NONE,
            };
        };
        Placement {
            parent,
            ..self.place_ancestor(parent, ancestors).child(&transform)
        }
    }

    fn place_ancestor(&self, entity: Entity, ancestors: &mut Ancestors) -> Placement {
        if let Some(known) = ancestors.get(&entity) {
            return *known;
        }
        let kind = Kind::TRANSFORM;
        let transform = self.transforms().at(self.row(Node { kind, entity }));
        let placement = self.place(entity, transform, ancestors);
        ancestors.insert(entity, placement);
        placement
    }
}

/// The placements that one question has worked out so far.
type Ancestors = FxHashMap<Entity, Placement>;

/// The packed fields of the transforms, by row.
struct Transforms<'a> {
    positions: &'a [[u8; 12]],
    rotations: &'a [[u8; 16]],
    scales: &'a [[u8; 12]],
}

impl Transforms<'_> {
    #[inline(always)]
    fn at(&self, row: Option<usize>) -> Transform {
        let mut transform = Transform::default();
        if let Some(row) = row {
            transform.position = Data::unpack(&mut &self.positions[row][..]).unwrap_or_default();
            transform.rotation = Data::unpack(&mut &self.rotations[row][..]).unwrap_or_default();
            transform.scale = Data::unpack(&mut &self.scales[row][..]).unwrap_or_default();
        }
        transform
    }
}
