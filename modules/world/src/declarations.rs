//! Keeps the stored types in step with what the running modules declare.

use std::collections::BTreeMap;

use keel::prelude::*;
use keel::standard::assets::Assets;
use keel::world::provider::TypeSource;
use keel::world::provider::{ComponentSchema, ComponentType, Declared};
use keel::{Extension, Type, schema};

use crate::store::{KindId, Owner, Store};
use crate::{WorldModule, activation};

/// One party's schema for a type.
struct Declarer {
    /// The party, for messages.
    who: String,
    schema: ComponentSchema,
    extension: Option<u64>,
    owner: Option<Owner>,
}

/// Who stands behind a type.
type Backing = BTreeMap<KindId, Option<Owner>>;

pub fn follow_modules(world: &WorldModule, ctx: &Context) -> Result<()> {
    let mut extensions = ctx.extensions::<dyn ComponentType>()?;
    let sources = ctx.extensions::<dyn TypeSource>()?;
    let sourced = sourced(ctx, &sources)?;
    let mut store = world.store()?;
    let mut backing = Backing::new();
    for declarers in declarers(&store, &extensions, sourced)?.into_values() {
        let owner = only_owner(&declarers)?;
        let kind = merge(&mut store, ctx, &declarers)?;
        *backing.entry(kind).or_default() = owner.or(backing.get(&kind).cloned().flatten());
    }
    let has_assets = ctx.has::<dyn Assets>();
    if std::mem::replace(&mut store.ledger.has_assets, has_assets) != has_assets {
        store.retry_failures();
    }
    extensions.extend(sources);
    let changed = withdraw(&mut store, &backing, &extensions);
    drop(store);
    // First all that has lost its module stops, and only then does anything start under a new one.
    activation::settle(world, ctx)?;
    let mut store = world.store()?;
    for kind in changed {
        let owner = backing.get(&kind);
        store.kinds[kind].declared = owner.is_some();
        store.kinds[kind].owner = owner.cloned().flatten();
        store.kinds[kind].managed |= store.kinds[kind].owner.is_some();
        store.touch_all(kind);
    }
    drop(store);
    activation::settle(world, ctx)
}

pub fn retype(world: &WorldModule, ctx: &Context, (): ()) -> Result<()> {
    drop(world.editable()?);
    follow_modules(world, ctx)
}

/// The types that modules declare while they run.
fn sourced(ctx: &Context, sources: &[Extension]) -> Result<Vec<Declarer>> {
    let mut all = Vec::new();
    for source in sources.iter().filter(|source| !source.leaving) {
        let schemas = ctx.extension::<dyn TypeSource>(source.id).types()?;
        all.extend(schemas.into_iter().map(|schema| Declarer {
            who: format!("`{}`", source.module),
            schema,
            extension: None,
            owner: Some(Owner {
                extension: source.id,
                module: source.module.clone(),
                lineage: source.lineage,
                source: true,
            }),
        }));
    }
    Ok(all)
}

/// Each type's declarers, the one whose defaults and docs count last.
fn declarers(
    store: &Store,
    extensions: &[Extension],
    sourced: Vec<Declarer>,
) -> Result<BTreeMap<String, Vec<Declarer>>> {
    let without_module = |who: &'static str| {
        move |schema| Declarer {
            who: who.to_owned(),
            schema,
            extension: None,
            owner: None,
        }
    };
    let standard = keel::standard::schemas().into_iter();
    let project = store.ledger.project_types.iter().cloned();
    let mut all: Vec<Declarer> = standard
        .map(without_module("the standard component"))
        .collect();
    all.extend(project.map(without_module("the project's components.yaml")));
    all.extend(sourced);
    for extension in extensions.iter().filter(|extension| !extension.leaving) {
        let who = format!("`{}`", extension.module);
        let newer = |error: Error| error.at(format_args!("{who} needs a newer world"));
        let Declared { schema, hooks, .. } =
            Declared::from_value_strict(&extension.info).map_err(newer)?;
        all.push(Declarer {
            who,
            schema,
            extension: Some(extension.id),
            owner: hooks.then(|| Owner {
                extension: extension.id,
                module: extension.module.clone(),
                lineage: extension.lineage,
                source: false,
            }),
        });
    }
    let renames = all
        .iter()
        .flat_map(|d| d.schema.was.iter().map(|was| (was, &d.schema.name)));
    let renames: BTreeMap<String, String> = renames.map(|(a, b)| (a.clone(), b.clone())).collect();
    let mut by_name = BTreeMap::<String, Vec<Declarer>>::new();
    for declarer in all {
        let name = renames
            .get(&declarer.schema.name)
            .unwrap_or(&declarer.schema.name);
        by_name.entry(name.clone()).or_default().push(declarer);
    }
    for (name, declarers) in &mut by_name {
        declarers.sort_by_key(|Declarer { schema, owner, .. }| {
            (
                schema.version,
                schema.name == *name,
                owner.is_some(),
                schema.ty.fields().len(),
            )
        });
    }
    Ok(by_name)
}

fn only_owner(declarers: &[Declarer]) -> Result<Option<Owner>> {
    let mut owners = declarers.iter().filter(|declarer| declarer.owner.is_some());
    match (owners.next(), owners.next()) {
        (Some(first), Some(second)) => Err(Error::invalid(format_args!(
            "{} and {} both supply the hooks of `{}`; only one module may",
            first.who, second.who, first.schema.name
        ))),
        (only, _) => Ok(only.and_then(|declarer| declarer.owner.clone())),
    }
}

/// Makes the stored type hold all that its declarers know of.
fn merge(store: &mut Store, ctx: &Context, declarers: &[Declarer]) -> Result<KindId> {
    let newest = declarers.last().expect("a name comes from a declarer");
    let mut merged = ComponentSchema {
        ty: union(declarers, newest.schema.version)?,
        // A view that leaves these out doesn't take them away.
        authority: declarers.iter().any(|d| d.schema.authority),
        replicated: declarers.iter().any(|d| d.schema.replicated),
        ..newest.schema.clone()
    };
    let (name, kind) = (&newest.schema.name, store.kind_for(&merged)?);
    let migrator = std::mem::replace(&mut store.kinds[kind].migrator, newest.extension);
    let stored = &store.kinds[kind].schema;
    let (from, filled) = (stored.version, store.tables.column(kind).count() > 0);
    if newest.owner.as_ref().is_some_and(|owner| owner.source) {
        store.redefine(kind, merged)?;
    } else if filled && from != 0 && from < merged.version {
        let migrated = store.migrate(kind, merged, |rows| match newest.extension {
            Some(id) => ctx.extension::<dyn ComponentType>(id).migrate(from, rows),
            None => Ok(rows),
        });
        migrated.map_err(|e| e.at(format_args!("cannot migrate `{name}` from version {from}")))?;
    } else if filled && from > merged.version {
        if migrator.is_some() && migrator == newest.extension {
            return Err(Error::invalid(format_args!(
                "{} has version {} of `{name}`, and the world has version {from}; \
                 a version never goes down, so go back through version {} and `migrate`",
                newest.who,
                merged.version,
                from + 1
            )));
        }
        // Only older modules are left, and they read it by name as far as they can.
        store.kinds[kind].migrator = None;
    } else {
        match schema::widen(&stored.ty, &merged.ty) {
            Ok(widened) => merged.ty = widened,
            Err(_) if !filled => {}
            Err(problem) => {
                return Err(Error::invalid(format_args!(
                    "layout mismatch between {} and the stored `{name}`: {problem}; \
                     give the field a new name, or the component a `version` and `migrate`",
                    newest.who
                )));
            }
        }
        store.retype(kind, merged)?;
    }
    Ok(kind)
}

/// The fields of all who declare this version.
fn union(declarers: &[Declarer], version: u32) -> Result<Type> {
    let current: Vec<&Declarer> = declarers
        .iter()
        .filter(|d| d.schema.version == version)
        .collect();
    let mut ty = Type::default();
    for declarer in &current {
        ty = schema::widen(&ty, &declarer.schema.ty).map_err(|problem| {
            let differs =
                |other: &&&Declarer| schema::check(&other.schema.ty, &declarer.schema.ty).is_err();
            let other = current
                .iter()
                .find(differs)
                .map_or("another", |other| &other.who);
            Error::invalid(format_args!(
                "layout mismatch between {} and {other} in `{}`: {problem}",
                declarer.who, declarer.schema.name
            ))
        })?;
    }
    Ok(ty)
}

/// Marks for stopping each type whose backing has changed, and returns those types.
fn withdraw(store: &mut Store, backing: &Backing, extensions: &[Extension]) -> Vec<KindId> {
    let mut changed = store.kinds_by_name();
    changed.retain(|kind| {
        let entry = &store.kinds[*kind];
        entry.declared.then_some(&entry.owner) != backing.get(kind)
    });
    for &kind in &changed {
        // Only the instance that started a component, or its heir, is told that it stops.
        let same = |o: &Owner| {
            extensions
                .iter()
                .any(|e| (e.id, e.lineage) == (o.extension, o.lineage))
        };
        let entry = &mut store.kinds[kind];
        (entry.declared, entry.owner) = (false, entry.owner.take().filter(same));
        store.touch_all(kind);
    }
    changed
}

impl Store {
    fn retry_failures(&mut self) {
        let failed: Vec<_> = self.graph.failures.keys().copied().collect();
        failed
            .into_iter()
            .for_each(|node| self.touch(node, 0, false));
    }
}
