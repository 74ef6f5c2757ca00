//! Commands that read the world.

use keel::prelude::*;
use keel::world::provider::{Identity, WorldService};

use super::{Target, existing};
use crate::WorldModule;
use crate::activation::Reasons;
use crate::store::{Kind, Node, PrefabLink, Store};

pub fn declare(module: &mut Declaration<WorldModule>) {
    let query = Command::query;
    module.command(
        query("world.get", "An entity with every field of its components."),
        get,
    );
    module.command(query("world.list", "Lists entities, in order of id."), list);
    module.command(
        query("world.hash", "The hash of all simulation data."),
        hash,
    );
    module.command(
        query("world.graph", "The dependency graph, in Graphviz's DOT."),
        graph,
    );
    module.command(
        query(
            "world.status",
            "Each component's state, with why it is inactive.",
        ),
        status,
    );
    module.command(
        query(
            "world.placement",
            "Where an entity is, through its parents.",
        ),
        placement,
    );
    module.command(
        query("world.components", "Every component type, with its fields."),
        components,
    );
    module.command(
        query("world.globals", "The values that outlive a scene switch."),
        globals,
    );
}

#[derive(Data, Clone, Default)]
struct Filter {
    /// Only entities that have this component.
    with: Option<String>,
    /// Only entities that have this tag.
    tag: Option<String>,
}

#[derive(Data, Clone, Default)]
struct Scope {
    /// An id, or a unique name. Without one, the inactive components of every entity.
    entity: Value,
}

fn heading(store: &Store, entity: Entity) -> Result<Value> {
    let name = store.identity(entity)?.name;
    Ok(Value::map([
        ("id", entity.to_value()),
        ("name", name.into()),
    ]))
}

fn get(world: &WorldModule, _: &Context, Target { entity }: Target) -> Result<Value> {
    let store = world.editable()?;
    let entity = existing(&store, &entity)?;
    let (mut value, Identity { tags, parent, .. }) =
        (heading(&store, entity)?, store.identity(entity)?);
    value.set("tags", tags.to_value());
    value.set("parent", parent.to_value());
    if let Some(link) = store.get_own::<PrefabLink>(Kind::PREFAB, entity)? {
        value.set("prefab", link.prefab);
        value.set("members", link.members.to_value());
    }
    value.set("components", store.describe_components(entity)?);
    Ok(value)
}

fn list(world: &WorldModule, _: &Context, Filter { with, tag }: Filter) -> Result<Vec<Value>> {
    let store = world.store()?;
    let mut entities = match &tag {
        Some(tag) => store.index.tagged(tag).collect(),
        None => store.tables.entities(),
    };
    if let Some(with) = with {
        let kind = store.named_kind(&with)?;
        entities.retain(|&entity| store.row(Node { kind, entity }).is_some());
    }
    entities
        .into_iter()
        .map(|entity| heading(&store, entity))
        .collect()
}

fn hash(world: &WorldModule, _: &Context, (): ()) -> Result<Value> {
    let hash = format!("{:032x}", world.editable()?.hash());
    Ok(Value::map([("hash", hash.into())]))
}

fn graph(world: &WorldModule, _: &Context, (): ()) -> Result<Value> {
    Ok(Value::map([("dot", world.store()?.dot()?.into())]))
}

fn status(world: &WorldModule, _: &Context, Scope { entity }: Scope) -> Result<Vec<Value>> {
    let store = world.store()?;
    let kinds = store.kinds_by_name();
    let nodes: Vec<Node> = match entity {
        Value::Null => {
            let all = store.tables.entities().into_iter();
            let all = all.flat_map(|entity| store.nodes_of(entity, &kinds));
            all.filter(|node| !store.is_active(*node)).collect()
        }
        entity => store.nodes_of(existing(&store, &entity)?, &kinds),
    };
    let reasons = Reasons::new(&store, &nodes);
    let each = nodes.into_iter().map(|node| {
        let (mut value, reason) = (heading(&store, node.entity)?, reasons.of(node));
        let disabled = store
            .flags(node)
            .is_some_and(|f| f & crate::store::flag::DISABLED != 0);
        value.set("component", store.kinds[node.kind].name());
        value.set("enabled", !disabled);
        value.set("known", store.kinds[node.kind].typed);
        value.set("active", reason.is_none());
        value.set("reason", reason.to_value());
        Ok(value)
    });
    each.collect()
}

fn placement(world: &WorldModule, ctx: &Context, Target { entity }: Target) -> Result<Value> {
    let entity = existing(&*world.store()?, &entity)?;
    Ok(world.placements(ctx, &[entity])?[0].to_value())
}

fn components(world: &WorldModule, _: &Context, (): ()) -> Result<Vec<Value>> {
    let store = world.store()?;
    let kinds = store
        .kinds_by_name()
        .into_iter()
        .map(|kind| &store.kinds[kind]);
    let each = kinds.filter(|kind| kind.declared).map(|kind| {
        let fields = kind
            .schema
            .ty
            .describe()
            .remove("record")
            .unwrap_or_default();
        Value::map([
            ("name", kind.name().into()),
            ("doc", kind.schema.doc.as_str().into()),
            (
                "module",
                kind.owner.as_ref().map(|o| o.module.clone()).to_value(),
            ),
            ("starts_in", kind.schema.starts_in.to_value()),
            ("presentation", kind.schema.presentation.into()),
            ("fields", fields),
        ])
    });
    Ok(each.collect())
}

fn globals(world: &WorldModule, _: &Context, (): ()) -> Result<Value> {
    Ok(world.store()?.ledger.globals.to_value())
}
