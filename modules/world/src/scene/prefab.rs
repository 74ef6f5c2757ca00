//! Writing an entity as a prefab, and making it that prefab's instance.

use std::collections::BTreeMap;

use keel::prelude::*;

use super::excerpt::Excerpt;
use super::library::{Library, Source};
use super::scope::Scope;
use super::update_instances;
use crate::store::{Kind, PrefabLink, Store};

/// A prefab's new text, and the entities that it was made from.
#[derive(Data, Clone, Default)]
pub struct Adoption {
    /// The root of the instance.
    #[keel(required)]
    pub entity: Entity,
    /// The prefab.
    #[keel(required)]
    pub prefab: Asset,
    /// The prefab's text.
    #[keel(required)]
    pub text: String,
    /// The entity of each of the text's ids.
    pub entities: BTreeMap<String, Entity>,
}

/// What an instance has of its prefab's present text.
#[derive(Default)]
struct Inheritance {
    /// The text's id for each entity that it gives one.
    ids: BTreeMap<Entity, u64>,
    /// The instances that the text holds, which the world knows only as members.
    links: BTreeMap<Entity, Option<PrefabLink>>,
    /// The root's name and pose, which belong to each instance.
    name: Option<String>,
    transform: Value,
}

impl Inheritance {
    fn of(source: &Source, root: Entity, link: &PrefabLink) -> Result<Self> {
        let mut id_of = |path: &str| link.members.get(path).copied().unwrap_or_default();
        let scope = Scope::of_instance(source, root, &mut id_of)?;
        let mut links = BTreeMap::from([(root, None)]);
        for (at, nested) in &scope.nested {
            let instance = source.file.entries[*at].instance.iter();
            let link = instance.map(|instance| PrefabLink {
                prefab: instance.prefab.0.clone(),
                members: nested.members.clone(),
                ..PrefabLink::default()
            });
            links.extend(link.map(|link| (scope.entities[*at], Some(link))));
        }
        let patch = scope.root.map(|at| &source.file.entries[at].patch);
        let mut components = patch.iter().flat_map(|patch| &patch.components);
        let transform = components.find(|(name, _)| name.eq_ignore_ascii_case(Transform::NAME));
        Ok(Self {
            ids: scope.ids().map(|(id, entity)| (entity, id)).collect(),
            links,
            name: patch.and_then(|patch| patch.name.clone()),
            transform: transform
                .map(|(_, fields)| fields.clone())
                .unwrap_or_default(),
        })
    }

    fn place(&self, root: &mut Value) {
        self.name
            .iter()
            .for_each(|name| root.set("name", name.as_str()));
        let mut components = root.get("components").cloned().unwrap_or_default();
        let Some(mut transform) = components.get(Transform::NAME).cloned() else {
            return;
        };
        for field in ["position", "rotation"] {
            match self.transform.get(field) {
                Some(value) => transform.set(field, value.clone()),
                None => _ = transform.remove(field),
            }
        }
        components.set(Transform::NAME, transform);
        root.set("components", components);
    }
}

impl Adoption {
    /// The entity and its descendants as the text of `prefab`, which may be its own.
    pub fn draft(store: &mut Store, ctx: &Context, entity: Entity, prefab: Asset) -> Result<Self> {
        refuse_member(store, entity)?;
        let link: Option<PrefabLink> = store.get_own(Kind::PREFAB, entity)?;
        let mut library = Library::new(ctx, store.ledger.prefabs.clone());
        let mut old = match link.filter(|link| link.prefab == prefab.0) {
            Some(link) => Inheritance::of(&*library.prefab(store, &prefab)?, entity, &link)?,
            None => Inheritance::default(),
        };
        let mut excerpt = Excerpt::of(store, ctx, &[entity], std::mem::take(&mut old.links))?;
        let mut last = old.ids.values().copied().max().unwrap_or(0);
        let ids = excerpt.entities.iter().map(|entity| {
            let id = old.ids.get(entity).copied().unwrap_or_else(|| {
                last += 1;
                last
            });
            (*entity, id)
        });
        let ids: BTreeMap<Entity, u64> = ids.collect();
        excerpt.detach(store);
        excerpt.renumber(store, &ids);
        old.place(&mut excerpt.entries[0].1);
        let adoption = Self {
            entity,
            prefab,
            text: excerpt.text(),
            entities: ids.into_iter().map(|(e, id)| (id.to_string(), e)).collect(),
        };
        // Before any file is written: it may hold an instance of itself.
        adoption
            .library(store, ctx)
            .prefab(store, &adoption.prefab)?;
        Ok(adoption)
    }

    fn library<'a>(&self, store: &Store, ctx: &'a Context) -> Library<'a> {
        let mut texts = store.ledger.prefabs.clone();
        texts.insert(self.prefab.0.clone(), self.text.clone());
        Library::new(ctx, texts)
    }

    /// Brings the prefab's other instances up to the text, and makes the entity one more.
    pub fn apply(self, store: &mut Store, ctx: &Context) -> Result<()> {
        store.require(self.entity)?;
        let mut library = self.library(store, ctx);
        let source = library.prefab(store, &self.prefab)?;
        let members = self.members(store, &source)?;
        for entity in members.values().chain([&self.entity]) {
            if store.tables.contains(*entity) {
                store.set_own::<PrefabLink>(Kind::PREFAB, *entity, None)?;
            }
        }
        update_instances(store, ctx, library, &self.prefab)?;
        let link = PrefabLink {
            prefab: self.prefab.0,
            members,
            ..PrefabLink::default()
        };
        store.set_own(Kind::PREFAB, self.entity, Some(&link))
    }

    /// The entity at each path. One that the text has removed gets an id that nothing else takes.
    fn members(&self, store: &mut Store, source: &Source) -> Result<BTreeMap<String, Entity>> {
        let next_id = &mut store.ledger.next_id;
        let scope = Scope::of_instance(source, self.entity, &mut |_| {
            *next_id += 1;
            Entity(*next_id - 1)
        })?;
        let real =
            |(id, stand_in): (u64, Entity)| Some((stand_in, *self.entities.get(&id.to_string())?));
        let real: BTreeMap<Entity, Entity> = scope.ids().filter_map(real).collect();
        let members = scope.members.iter();
        Ok(members
            .map(|(path, e)| (path.clone(), *real.get(e).unwrap_or(e)))
            .collect())
    }
}

fn refuse_member(store: &Store, entity: Entity) -> Result<()> {
    for root in store.tables.column(Kind::PREFAB).members() {
        let link: PrefabLink = store.get_own(Kind::PREFAB, root)?.unwrap_or_default();
        if link.members.values().any(|member| *member == entity) {
            let (entity, root) = (store.label(entity), store.label(root));
            return Err(Error::invalid(format_args!(
                "{entity} is part of an instance of `{}`; save {root}, or a duplicate of the part",
                link.prefab
            )));
        }
    }
    Ok(())
}
