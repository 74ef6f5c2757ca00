//! Part of the world as the text of a scene: what a copy or a new prefab holds.

use std::collections::{BTreeMap, BTreeSet};

use keel::Type;
use keel::prelude::*;

use super::file::FORMAT;
use super::write::Writer;
use crate::store::{PrefabLink, Store};

/// Some entities and all that hangs from them, each as its entry of a file.
pub struct Excerpt {
    /// Those that were asked for first, then their descendants.
    pub entries: Vec<(Entity, Value)>,
    /// With the members of instances, which have no entry.
    pub entities: BTreeSet<Entity>,
    versions: BTreeMap<String, u32>,
}

impl Excerpt {
    /// `links` stand in for the entities' own: each is written as that instance, or as none.
    pub fn of(
        store: &mut Store,
        ctx: &Context,
        roots: &[Entity],
        links: BTreeMap<Entity, Option<PrefabLink>>,
    ) -> Result<Self> {
        let mut order = roots.to_vec();
        order.extend(store.index.descendants(roots));
        let mut entities = BTreeSet::new();
        order.retain(|entity| entities.insert(*entity));
        let mut writer = Writer::new(store, ctx);
        writer.links = links;
        let members = writer.members(&order)?;
        order.retain(|entity| !members.contains(entity));
        let entries = order
            .into_iter()
            .map(|entity| Ok((entity, writer.entry(entity)?)));
        Ok(Self {
            entries: entries.collect::<Result<_>>()?,
            entities,
            versions: writer.versions(),
        })
    }

    /// Cuts the entries loose from parents that are not in the excerpt.
    pub fn detach(&mut self, store: &Store) {
        for (entity, entry) in &mut self.entries {
            if store
                .index
                .parent(*entity)
                .is_some_and(|p| !self.entities.contains(&p))
            {
                entry.remove("parent");
            }
        }
    }

    /// Gives each entity the file's id for it. A reference to any other is cleared.
    pub fn renumber(&mut self, store: &Store, ids: &BTreeMap<Entity, u64>) {
        for (_, entry) in &mut self.entries {
            renumber_patch(store, entry, ids);
        }
    }

    pub fn text(self) -> String {
        let mut file = Value::map([("format", FORMAT.into())]);
        if !self.versions.is_empty() {
            file.set("versions", self.versions.to_value());
        }
        let entries: Vec<Value> = self.entries.into_iter().map(|(_, entry)| entry).collect();
        file.set("entities", entries);
        keel::yaml::write(&file)
    }
}

fn parts(value: &mut Value) -> impl Iterator<Item = (&str, &mut Value)> {
    let entries = match value {
        Value::Map(entries) => &mut entries[..],
        _ => &mut [],
    };
    entries.iter_mut().map(|(key, value)| (&**key, value))
}

fn renumber_patch(store: &Store, patch: &mut Value, ids: &BTreeMap<Entity, u64>) {
    for (key, value) in parts(patch) {
        match key {
            "id" | "parent" => renumber(&Type::Entity, value, ids),
            "ids" => {
                renumber(&Type::Map(Box::new(Type::Entity)), value, ids);
                // Those of members that were despawned.
                if let Value::Map(entries) = value {
                    entries.retain(|(_, id)| *id != Value::Null);
                }
            }
            "overrides" => parts(value).for_each(|(_, patch)| renumber_patch(store, patch, ids)),
            "components" => {
                for (name, fields) in parts(value) {
                    if let Some(kind) = store.find_kind(name) {
                        renumber(&store.kinds[kind].schema.ty, fields, ids);
                    }
                }
            }
            _ => {}
        }
    }
}

fn renumber(ty: &Type, value: &mut Value, ids: &BTreeMap<Entity, u64>) {
    match (ty, value) {
        (Type::Entity, value) => {
            let id = Entity::from_value(value).ok().and_then(|e| ids.get(&e));
            *value = id.map_or(Value::Null, |id| (*id).into());
        }
        (Type::Optional(item), value) => renumber(item, value, ids),
        (Type::List(item), Value::List(items)) => {
            items
                .iter_mut()
                .for_each(|value| renumber(item, value, ids));
        }
        (Type::Map(item), value) => parts(value).for_each(|(_, value)| renumber(item, value, ids)),
        (Type::Record(fields), value) => {
            for (name, value) in parts(value) {
                if let Some(field) = fields.iter().find(|field| field.name == name) {
                    renumber(&field.ty, value, ids);
                }
            }
        }
        _ => {}
    }
}
