//! Gives each entity of a file its id, and resolves the file's own ids and names to them.

use std::collections::BTreeMap;

use keel::prelude::*;
use keel::schema::Problem;
use keel::unknown_name;
use rustc_hash::FxHashMap;

use super::library::Source;
use crate::store::{Store, check_ids};

/// What the ids in a scene mean.
#[derive(Clone, Copy, PartialEq)]
pub enum Ids {
    /// They are the entities' own.
    Kept,
    /// They hold within the file, and each entity gets a new one.
    Renewed,
}

/// One use of a file: the scene itself, or one instance of a prefab.
pub struct Scope<'a> {
    pub source: &'a Source,
    /// The entity of each entry.
    pub entities: Vec<Entity>,
    /// The instance of each entry that is one.
    pub nested: FxHashMap<usize, Scope<'a>>,
    /// In a prefab, the entry that becomes the instance itself.
    pub root: Option<usize>,
    /// In a prefab, each entity but the root, at any depth, by its path.
    pub members: BTreeMap<String, Entity>,
    ids: FxHashMap<u64, Entity>,
    /// The entry of each name, or none if several have it.
    names: FxHashMap<&'a str, Option<usize>>,
}

impl<'a> Scope<'a> {
    /// Numbers a scene. New ids are counted from `next_id`.
    pub fn of_scene(source: &'a Source, ids: Ids, next_id: &mut u64) -> Result<Self> {
        if ids == Ids::Kept {
            *next_id = source.file.unused_id().max(*next_id);
        }
        let scope = Self::numbered(source, |at, path| {
            let given = source.file.entries[at].id_of(path);
            Entity(given.filter(|_| ids == Ids::Kept).unwrap_or_else(|| {
                *next_id += 1;
                *next_id - 1
            }))
        })?;
        check_ids(*next_id).map_err(|error| error.at(&source.file.document.name))?;
        Ok(scope)
    }

    /// A scene in which `allot` gives the entity of each entry, and with a path of each member.
    pub fn numbered(
        source: &'a Source,
        mut allot: impl FnMut(usize, Option<&str>) -> Entity,
    ) -> Result<Self> {
        let mut scope = Self::empty(source, None);
        for at in 0..source.file.entries.len() {
            let entity = allot(at, None);
            scope.add(at, entity, &mut |path| allot(at, Some(path)))?;
        }
        Ok(scope)
    }

    /// Numbers one instance of a prefab. `allot` gives the id of the member at a path.
    pub fn of_instance(
        source: &'a Source,
        root: Entity,
        allot: &mut dyn FnMut(&str) -> Entity,
    ) -> Result<Self> {
        let parentless = source.file.root();
        let mut scope = Self::empty(source, parentless);
        for (at, key) in member_keys(source).into_iter().enumerate() {
            let (entity, prefix) = match parentless == Some(at) {
                true => (root, "./".to_owned()),
                false => (allot(&key), format!("{key}/")),
            };
            scope
                .members
                .extend((entity != root).then_some((key, entity)));
            scope.add(at, entity, &mut |path| allot(&format!("{prefix}{path}")))?;
            let deeper = scope
                .nested
                .get(&at)
                .into_iter()
                .flat_map(|nested| &nested.members);
            (scope.members).extend(deeper.map(|(path, e)| (format!("{prefix}{path}"), *e)));
        }
        Ok(scope)
    }

    fn empty(source: &'a Source, root: Option<usize>) -> Self {
        Self {
            source,
            root,
            entities: Vec::with_capacity(source.file.entries.len()),
            nested: FxHashMap::default(),
            members: BTreeMap::new(),
            ids: FxHashMap::default(),
            names: FxHashMap::default(),
        }
    }

    fn add(
        &mut self,
        at: usize,
        entity: Entity,
        allot: &mut dyn FnMut(&str) -> Entity,
    ) -> Result<()> {
        let (file, entry) = (&self.source.file, &self.source.file.entries[at]);
        self.entities.push(entity);
        let mut ids: Vec<(u64, Entity, &str)> =
            entry.id.iter().map(|id| (*id, entity, "id")).collect();
        if let (Some(prefab), Some(instance)) = (&self.source.prefabs[at], &entry.instance) {
            let nested = Self::of_instance(prefab, entity, allot)?;
            let members = nested.members.iter();
            ids.extend(members.filter_map(|(path, e)| Some((*instance.ids.get(path)?, *e, "ids"))));
            self.nested.insert(at, nested);
        }
        for (id, entity, key) in ids {
            if self.ids.insert(id, entity).is_some() {
                let cause = format!("duplicate id: an earlier entity has the id {id}");
                return Err(file.explain(at, Problem::new(cause).within(key)));
            }
        }
        if let Some(name) = self.name_of(at) {
            self.names
                .entry(name)
                .and_modify(|e| *e = None)
                .or_insert(Some(at));
        }
        Ok(())
    }

    /// An entry's own name, or else that of its prefab's root.
    fn name_of(&self, at: usize) -> Option<&'a str> {
        let own = self.source.file.entries[at].patch.name.as_deref();
        own.or_else(|| {
            self.nested
                .get(&at)
                .and_then(|nested| nested.name_of(nested.root?))
        })
    }

    /// The entity that this file means by an id, a name, or `INSTANCE/PATH`. What the file doesn't
    /// have may be in `world`.
    pub fn resolve(&self, text: &str, world: Option<&Store>) -> Result<Entity, String> {
        let id = text.parse::<u64>().ok();
        if let Some(entity) = id.and_then(|id| self.ids.get(&id)) {
            return Ok(*entity);
        }
        // A file that gives ids means them, even one whose entity is gone and that is also a name.
        let by_name = id.is_none() || self.ids.is_empty();
        match (self.names.get(text).filter(|_| by_name), id, world) {
            (Some(Some(at)), _, _) => Ok(self.entities[*at]),
            (Some(None), _, _) => Err(format!("several entities are named `{text}`; use an id")),
            (None, Some(id), _) => Ok(Entity(id)),
            (None, None, _) => {
                let in_world = || world?.reference(text).ok();
                let unknown = || unknown_name("entity", text, self.sorted_names());
                self.member(text).or_else(in_world).ok_or_else(unknown)
            }
        }
    }

    /// The entity of each id that the file gives.
    pub fn ids(&self) -> impl Iterator<Item = (u64, Entity)> {
        self.ids.iter().map(|(id, entity)| (*id, *entity))
    }

    fn member(&self, text: &str) -> Option<Entity> {
        let (instance, path) = text.split_once('/')?;
        let nested = self.nested.get(&self.names.get(instance).copied()??)?;
        nested.members.get(path).copied()
    }

    fn sorted_names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.names.keys().copied().collect();
        names.sort_unstable();
        names
    }
}

/// How an instance refers to each entry of a prefab: by a unique name, else by id or position.
fn member_keys(source: &Source) -> Vec<String> {
    let entries = &source.file.entries;
    let mut uses = FxHashMap::<&str, usize>::default();
    for name in entries
        .iter()
        .filter_map(|entry| entry.patch.name.as_deref())
    {
        *uses.entry(name).or_default() += 1;
    }
    let plain =
        |name: &&str| uses[name] == 1 && !name.contains('/') && !name.starts_with(['#', '.']);
    let keys = entries.iter().enumerate().map(|(at, entry)| {
        match (entry.patch.name.as_deref().filter(plain), entry.id) {
            (Some(name), _) if !name.is_empty() => name.to_owned(),
            (_, Some(id)) => format!("#{id}"),
            (_, None) => format!("##{}", at + 1),
        }
    });
    keys.collect()
}
