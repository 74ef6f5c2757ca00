//! Commands that change the world. Each checks all that it is given before it changes anything.

use keel::prelude::*;
use keel::world::provider::{Identity, WorldService};

use super::{Target, existing};
use crate::store::{Change, Node, Packed, Store};
use crate::{WorldModule, scene};

pub fn declare(module: &mut Declaration<WorldModule>) {
    let edit = Command::edit;
    module.command(
        edit(
            "world.spawn",
            "Makes an entity, or an instance of a prefab.",
        ),
        spawn,
    );
    module.command(
        edit("world.despawn", "Removes an entity and its descendants."),
        despawn,
    );
    module.command(
        edit(
            "world.set",
            "Writes fields of a component, adding it if need be.",
        ),
        set,
    );
    module.command(edit("world.remove", "Removes a component."), remove);
    module.command(
        edit("world.update", "Changes an entity's name, tags or parent."),
        update,
    );
    module.command(
        edit(
            "world.set_global",
            "Sets a value that outlives a scene switch.",
        ),
        set_global,
    );
    module.command(
        edit(
            "world.authority",
            "Grants or revokes authority over a component.",
        ),
        authority,
    );
    module.command(
        edit(
            "world.record",
            "Starts or stops recording for world.changes.",
        ),
        record,
    );
    module.command(
        edit(
            "world.changes",
            "Takes the recorded changes, as one change set.",
        ),
        changes,
    );
    module.command(
        edit("world.apply", "Applies a change set, or its inverse."),
        apply,
    );
}

#[derive(Data, Clone, Default)]
struct Spawn {
    /// It need not be unique.
    name: Option<String>,
    /// Its tags.
    tags: Option<Vec<String>>,
    /// An id, or a unique name.
    parent: Value,
    /// A map from each component's name to its fields.
    components: Value,
    /// A prefab, over whose root the other parameters are laid.
    prefab: Asset,
}

#[derive(Data, Clone, Default)]
struct Set {
    /// An id, or a unique name.
    #[keel(required)]
    entity: Value,
    /// The component's name.
    #[keel(required)]
    component: String,
    /// The fields to write, `enabled` among them. The others stay as they are.
    fields: Value,
    /// Whether it is the word of whoever holds authority, such as a server, and so needs none.
    canonical: bool,
}

#[derive(Data, Clone, Default)]
struct Remove {
    /// An id, or a unique name.
    #[keel(required)]
    entity: Value,
    /// The component's name.
    #[keel(required)]
    component: String,
}

#[derive(Data, Clone, Default)]
struct Update {
    /// An id, or a unique name.
    #[keel(required)]
    entity: Value,
    /// Its new name.
    name: Option<String>,
    /// Its new tags, in place of all that it has.
    tags: Value,
    /// An id or a unique name, or "" for none.
    parent: Value,
}

#[derive(Data, Clone, Default)]
struct Global {
    /// The value's name.
    #[keel(required)]
    name: String,
    /// Null removes it.
    value: Value,
}

#[derive(Data, Clone)]
struct Authority {
    /// An id, or a unique name. Without one, this sets what holds wherever nothing else is said.
    entity: Value,
    /// It need not be on the entity yet.
    component: String,
    /// False revokes.
    #[keel(default = true)]
    held: bool,
}

#[derive(Data, Clone)]
struct Record {
    /// False stops.
    #[keel(default = true)]
    on: bool,
}

#[derive(Data, Clone, Default)]
struct Apply {
    /// What world.changes gave.
    #[keel(required)]
    changes: Vec<Change>,
    /// Whether to undo them instead.
    invert: bool,
}

fn spawn(world: &WorldModule, ctx: &Context, params: Spawn) -> Result<Value> {
    let store = &mut *world.editable()?;
    if !matches!(params.components, Value::Map(_) | Value::Null) {
        return Err(Error::invalid(
            "components: expected a map of `component: fields`",
        ));
    }
    let components = params.components.entries().iter();
    let components = components.map(|(name, fields)| store.pack_known(name, fields));
    let components: Vec<Packed> = components.collect::<Result<_>>()?;
    let parent = parent(store, &params.parent)?;
    let entity = match params.prefab.0.is_empty() {
        true => store.spawn(1)?,
        false => scene::instantiate(store, ctx, &params.prefab)?,
    };
    components
        .iter()
        .try_for_each(|packed| store.put(entity, packed, false))?;
    let identified = identify(store, entity, params.name, params.tags, parent);
    store
        .pending
        .despawned
        .extend(identified.is_err().then_some(entity));
    identified.map(|()| Value::map([("id", entity.to_value())]))
}

fn parent(store: &Store, reference: &Value) -> Result<Option<Entity>> {
    match reference {
        Value::Null => Ok(None),
        Value::String(text) if text.is_empty() => Ok(Some(Entity::NONE)),
        reference => existing(store, reference)
            .map(Some)
            .map_err(|e| e.at("parent")),
    }
}

fn identify(
    store: &mut Store,
    entity: Entity,
    name: Option<String>,
    tags: Option<Vec<String>>,
    parent: Option<Entity>,
) -> Result<()> {
    let before = store.identity(entity)?;
    let identity = Identity {
        name: name.unwrap_or(before.name),
        tags: tags.unwrap_or(before.tags),
        parent: parent.unwrap_or(before.parent),
        ..Default::default()
    };
    store.set_identity(entity, &identity)
}

fn despawn(world: &WorldModule, _: &Context, Target { entity }: Target) -> Result<()> {
    let mut store = world.store()?;
    let entity = existing(&store, &entity)?;
    store.pending.despawned.insert(entity);
    Ok(())
}

fn set(world: &WorldModule, _: &Context, params: Set) -> Result<()> {
    let mut store = world.editable()?;
    let entity = existing(&store, &params.entity)?;
    let packed = store.pack_known(&params.component, &params.fields)?;
    if !params.canonical {
        let kind = packed.kind;
        store.check_authority(Node { kind, entity })?;
    }
    store.put(entity, &packed, false)
}

fn remove(world: &WorldModule, _: &Context, params: Remove) -> Result<()> {
    let mut store = world.editable()?;
    let node = store.node(existing(&store, &params.entity)?, &params.component)?;
    store.check_authority(node)?;
    store.pending.removed.insert(node);
    Ok(())
}

fn update(world: &WorldModule, _: &Context, params: Update) -> Result<()> {
    let store = &mut *world.store()?;
    let (entity, parent) = (
        existing(store, &params.entity)?,
        parent(store, &params.parent)?,
    );
    let tags = (params.tags != Value::Null).then(|| scene::words(&params.tags));
    let tags = tags.transpose().map_err(|problem| problem.within("tags"))?;
    identify(store, entity, params.name, tags, parent)
}

fn set_global(world: &WorldModule, ctx: &Context, Global { name, value }: Global) -> Result<()> {
    world.set_global(ctx, &name, value)
}

fn authority(world: &WorldModule, _: &Context, params: Authority) -> Result<()> {
    let mut store = world.editable()?;
    if params.entity == Value::Null {
        store.ledger.authoritative = params.held;
        for kind in store.kinds_by_name() {
            let members = store.tables.column(kind).members().into_iter();
            members.for_each(|entity| store.follow_authority(Node { kind, entity }));
        }
        return Ok(());
    }
    let entity = store
        .reference(&scene::word(&params.entity)?)
        .map_err(Error::invalid)?;
    let kind = store.typed_kind(&params.component)?;
    store.set_authority(Node { kind, entity }, params.held);
    Ok(())
}

fn record(world: &WorldModule, _: &Context, Record { on }: Record) -> Result<()> {
    world.editable()?.history = on.then(Default::default);
    Ok(())
}

fn changes(world: &WorldModule, _: &Context, (): ()) -> Result<Vec<Change>> {
    world.editable()?.take_history()
}

fn apply(
    world: &WorldModule,
    _: &Context,
    Apply {
        mut changes,
        invert,
    }: Apply,
) -> Result<()> {
    for change in changes.iter_mut().filter(|_| invert) {
        std::mem::swap(&mut change.before, &mut change.after);
    }
    world.editable()?.apply_changes(&changes)
}
