//! From the world back to a scene file. An instance is written as what differs from its prefab.

use std::collections::BTreeMap;

use keel::prelude::*;
use keel::schema::Packer;
use keel::world::provider::Identity;
use rustc_hash::FxHashSet;

use super::draft::{Draft, Drafter};
use super::file::FORMAT;
use super::library::Library;
use super::scope::Scope;
use crate::store::{Kind, KindId, Node, PrefabLink, Store, Unknown};

pub struct Writer<'a> {
    store: &'a mut Store,
    library: Library<'a>,
    kinds: Vec<KindId>,
    /// These stand in for the entities' own links.
    pub links: BTreeMap<Entity, Option<PrefabLink>>,
}

impl<'a> Writer<'a> {
    pub fn new(store: &'a mut Store, ctx: &'a Context) -> Self {
        Self {
            library: Library::new(ctx, store.ledger.prefabs.clone()),
            kinds: store.kinds_by_name(),
            links: BTreeMap::new(),
            store,
        }
    }

    /// The whole world, in order of id.
    pub fn scene(&mut self) -> Result<Value> {
        let entities = self.store.tables.entities();
        let members = self.members(&self.store.tables.column(Kind::PREFAB).members())?;
        let own = entities.iter().filter(|entity| !members.contains(*entity));
        let entries = own
            .map(|entity| self.entry(*entity))
            .collect::<Result<Vec<_>>>()?;
        let mut scene = Value::map([("format", FORMAT.into())]);
        if self.store.ledger.next_id > entities.last().map_or(1, |last| last.0 + 1) {
            scene.set("next_id", self.store.ledger.next_id);
        }
        let versions = self.versions();
        if !versions.is_empty() {
            scene.set("versions", versions.to_value());
        }
        scene.set("entities", entries);
        Ok(scene)
    }

    /// The members of those of these entities that are instances.
    pub fn members(&self, entities: &[Entity]) -> Result<FxHashSet<Entity>> {
        let mut members = FxHashSet::default();
        for entity in entities {
            let link = self.link(*entity)?.unwrap_or_default();
            members.extend(link.members.into_values());
        }
        Ok(members)
    }

    /// The standard components follow the file's `format`; each other has a version of its own.
    pub fn versions(&self) -> BTreeMap<String, u32> {
        let standard = keel::standard::schemas();
        let used = self
            .kinds
            .iter()
            .filter(|kind| self.store.tables.column(**kind).count() > 0);
        let schemas = used.map(|kind| &self.store.kinds[*kind].schema);
        let own = schemas.filter(|s| s.version > 0 && standard.iter().all(|t| t.name != s.name));
        own.map(|schema| (schema.name.clone(), schema.version))
            .collect()
    }

    pub fn entry(&mut self, entity: Entity) -> Result<Value> {
        let mut entry = Value::map([("id", entity.0.into())]);
        let Some(link) = self.link(entity)? else {
            self.differences(entity, &Draft::default(), &mut entry)?;
            return Ok(entry);
        };
        let prefab = self
            .library
            .prefab(self.store, &Asset(link.prefab.clone()))?;
        let mut id_of = |path: &str| link.members.get(path).copied().unwrap_or_default();
        let scope = Scope::of_instance(&prefab, entity, &mut id_of)?;
        let base = Drafter::new(self.store, true).file(&scope)?;
        entry.set("prefab", link.prefab.as_str());
        self.differences(entity, &base[0], &mut entry)?;
        let paths: BTreeMap<Entity, &String> = link.members.iter().map(|(p, e)| (*e, p)).collect();
        let mut overrides = link.orphans.clone();
        for draft in &base[1..] {
            let mut patch = Value::Null;
            match self.store.tables.contains(draft.entity) {
                true => self.differences(draft.entity, draft, &mut patch)?,
                false => patch.set("removed", true),
            }
            if let Some(path) = paths.get(&draft.entity).filter(|_| patch != Value::Null) {
                overrides.insert((*path).clone(), patch);
            }
        }
        if !link.members.is_empty() {
            let ids = link
                .members
                .iter()
                .map(|(path, id)| (path.as_str(), id.0.into()));
            entry.set("ids", Value::map(ids));
        }
        if !overrides.is_empty() {
            entry.set("overrides", Value::map(overrides));
        }
        Ok(entry)
    }

    fn link(&self, entity: Entity) -> Result<Option<PrefabLink>> {
        match self.links.get(&entity) {
            Some(link) => Ok(link.clone()),
            None => self.store.get_own(Kind::PREFAB, entity),
        }
    }

    fn differences(&self, entity: Entity, base: &Draft, out: &mut Value) -> Result<()> {
        let Identity {
            name, tags, parent, ..
        } = self.store.identity(entity)?;
        if name != base.identity.name {
            out.set("name", name);
        }
        if tags != base.identity.tags {
            out.set("tags", tags.to_value());
        }
        if parent != base.identity.parent {
            out.set("parent", Some(parent.0).filter(|id| *id != 0).to_value());
        }
        let mut components = Vec::new();
        for node in self.store.nodes_of(entity, &self.kinds) {
            let base = base.component(node.kind);
            let fields = self.store.describe_changes(node, base)?;
            if base.is_none() || !fields.entries().is_empty() {
                components.push((self.store.kinds[node.kind].name(), fields));
            }
        }
        if !components.is_empty() {
            out.set("components", Value::map(components));
        }
        let kinds = base.components.iter().map(|packed| packed.kind);
        let lost = kinds.filter(|&kind| self.store.row(Node { kind, entity }).is_none());
        let lost: Vec<Value> = lost
            .map(|kind| self.store.kinds[kind].name().into())
            .collect();
        if !lost.is_empty() {
            out.set("without", lost);
        }
        Ok(())
    }

    /// Refuses a world that code has put a NaN or an out-of-range value into, since its file would
    /// not open again.
    pub fn check_reopens(&self) -> Result<()> {
        for &kind in &self.kinds {
            for entity in self.store.tables.column(kind).members() {
                let fields = self.store.describe_changes(Node { kind, entity }, None)?;
                if let Err(problem) = self.store.pack(kind, &fields, Packer::BY_ID, Unknown::Keep) {
                    let problem = problem.within(self.store.kinds[kind].name());
                    return Err(Error::from(problem).at(self.store.label(entity)));
                }
            }
        }
        Ok(())
    }
}
