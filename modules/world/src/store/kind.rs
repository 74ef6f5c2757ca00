//! A component type, as the world stores it.

use std::collections::BTreeMap;

use keel::prelude::*;
use keel::schema::Problem;
use keel::world::provider::{ComponentSchema, Identity};
use keel::{Field, Type};

use super::Store;
use super::readers::Reader;

/// A type's position in the store. It depends on when the type was first met, so nothing that the
/// simulation can see may depend on it.
pub type KindId = usize;

pub const MAX_KINDS: usize = 4096;

impl Kind {
    /// Names, tags and parents are a column, so that they are saved and hashed like the rest.
    pub const IDENTITY: KindId = 0;
    pub const PREFAB: KindId = 1;
    pub const TRANSFORM: KindId = 2;
}

/// On the root of a prefab's instance.
#[derive(Data, Clone, Default)]
pub struct PrefabLink {
    /// The prefab's asset.
    pub prefab: String,
    /// The instance's other entities, by their path in the prefab.
    pub members: BTreeMap<String, Entity>,
    /// Overrides of members that the prefab doesn't have now.
    pub orphans: BTreeMap<String, Value>,
}

/// The types that every store has, in the order of their ids.
pub fn own_schemas() -> [ComponentSchema; 3] {
    let hidden = |name: &str, ty: Type| ComponentSchema {
        name: name.to_owned(),
        version: 1,
        ty,
        ..ComponentSchema::default()
    };
    [
        hidden("$identity", Identity::ty()),
        hidden("$prefab", PrefabLink::ty()),
        Transform::schema(),
    ]
}

/// The module that supplies a type's hooks.
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct Owner {
    pub extension: u64,
    pub module: String,
    pub lineage: u64,
    /// Whether the extension is a `TypeSource` and not a `ComponentType`.
    pub source: bool,
}

#[derive(Default)]
pub struct Kind {
    /// The union of all that has been declared for it: stored fields are never dropped.
    pub schema: ComponentSchema,
    /// Whether any schema has been seen. Until then, all of a row is extras.
    pub typed: bool,
    /// Whether a running module, the SDK or the project declares it.
    pub declared: bool,
    pub owner: Option<Owner>,
    /// The extension that can bring older data up to the schema's version.
    pub migrator: Option<u64>,
    /// Whether it takes part in activation. Plain data with no hooks and no dependents doesn't.
    pub managed: bool,
    /// A bit for each live field.
    pub live: u64,
    /// A bit for each field that names a dependency or an asset.
    pub links: u64,
    /// Where authority differs from the world's default, whether the component exists or not.
    pub authority: BTreeMap<Entity, bool>,
    pub readers: Vec<Reader>,
}

impl Kind {
    pub fn name(&self) -> &str {
        &self.schema.name
    }

    pub fn fields(&self) -> &[Field] {
        self.schema.ty.fields()
    }

    /// Whether it is the world's own bookkeeping, and no component to a user.
    pub fn hidden(&self) -> bool {
        self.name().starts_with('$')
    }
}

impl Store {
    /// The type that a person means: by its name or a former one, in any letter case.
    pub fn find_kind(&self, name: &str) -> Option<KindId> {
        let exact = self.names.get(name).copied();
        let typed = |kind: &KindId| self.kinds[*kind].typed;
        let loose = || self.names.get(&name.to_lowercase()).copied().filter(typed);
        (exact.filter(typed).or_else(loose).or(exact)).filter(|kind| !self.kinds[*kind].hidden())
    }

    /// The same, for a type whose fields are known.
    pub fn typed_kind(&self, name: &str) -> Result<KindId> {
        let found = self.find_kind(name).filter(|kind| self.kinds[*kind].typed);
        found.ok_or_else(|| Error::invalid(keel::unknown_name("component", name, self.known())))
    }

    /// The same, also for a type that only files have named.
    pub fn named_kind(&self, name: &str) -> Result<KindId> {
        self.find_kind(name)
            .map_or_else(|| self.typed_kind(name), Ok)
    }

    /// The names of the types whose fields are known.
    pub fn known(&self) -> impl Iterator<Item = &str> {
        let known = self
            .kinds
            .iter()
            .filter(|kind| kind.typed && !kind.hidden());
        known.map(Kind::name)
    }

    /// The type of exactly this name, which is added if it is new.
    pub fn kind_named(&mut self, name: &str) -> KindId {
        if let Some(kind) = self.names.get(name) {
            return *kind;
        }
        let kind = self.kinds.len();
        self.kinds.push(Kind::default());
        self.kinds[kind].schema.name = name.to_owned();
        self.names.insert(name.to_owned(), kind);
        self.tables.add_column();
        kind
    }

    /// The type that a file means. One that nobody declares is added, to keep its data.
    pub fn kind_to_keep(&mut self, name: &str) -> Result<KindId, Problem> {
        if name.is_empty() || name.starts_with('$') {
            return Err(Problem::new(format!("`{name}` cannot name a component")));
        }
        match self.find_kind(name) {
            Some(kind) => Ok(kind),
            None if self.kinds.len() < MAX_KINDS => Ok(self.kind_named(name)),
            None => Err(Problem::new(format!(
                "a world has at most {MAX_KINDS} component types"
            ))),
        }
    }

    /// Reads outside data. If that fails, the types that only it named are forgotten.
    pub fn trying<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let known = self.kinds.len();
        read(self).inspect_err(|_| {
            // Their columns are empty, and the next new types take them over.
            self.kinds.truncate(known);
            self.names.retain(|_, kind| *kind < known);
        })
    }

    /// The type that a dependency field names. Only that type was brought into activation, so
    /// letter case counts.
    pub fn needed_kind(&self, field: &Field) -> Option<KindId> {
        self.names.get(&field.needs).copied()
    }

    /// The stored type that a schema describes: one with rows under a former name, if there are
    /// none under its own.
    pub fn kind_for(&mut self, schema: &ComponentSchema) -> Result<KindId> {
        if schema.name.is_empty() || schema.name.starts_with('$') {
            let name = &schema.name;
            return Err(Error::invalid(format_args!(
                "`{name}` cannot name a component"
            )));
        }
        if self.kinds.len() >= MAX_KINDS && !self.names.contains_key(&schema.name) {
            let limit = format_args!("a world has at most {MAX_KINDS} component types");
            return Err(Error::invalid(limit).at(&schema.name));
        }
        let names = std::iter::once(&schema.name).chain(&schema.was);
        let mut met = names.filter_map(|name| self.names.get(name).copied());
        let filled = met.find(|kind| self.tables.column(*kind).count() > 0);
        Ok(filled.unwrap_or_else(|| self.kind_named(&schema.name)))
    }

    /// The components that users see, in order of name.
    pub fn kinds_by_name(&self) -> Vec<KindId> {
        let mut kinds: Vec<KindId> = (0..self.kinds.len()).collect();
        kinds.retain(|kind| !self.kinds[*kind].hidden());
        kinds.sort_by_key(|kind| (*kind != Kind::TRANSFORM, self.kinds[*kind].name()));
        kinds
    }
}
