//! The calls out of the world: once for each type in a wave, with no borrow held.

use std::collections::BTreeMap;

use keel::prelude::*;
use keel::standard::assets::Assets;
use keel::world::provider::TypeSource;
use keel::world::provider::{ComponentType, Hook};

use super::Failure;
use crate::WorldModule;
use crate::store::Node;

/// For one component: whether to pass the change on, or why the hook failed.
pub type Outcome = Result<bool, String>;

type Failures = Vec<(Node, Failure)>;

/// Runs a hook for components that are sorted by type.
pub fn call(
    world: &WorldModule,
    ctx: &Context,
    hook: Hook,
    nodes: &[Node],
) -> Result<Vec<Outcome>> {
    let mut outcomes = Vec::with_capacity(nodes.len());
    for group in nodes.chunk_by(|a, b| a.kind == b.kind) {
        let (owner, name) = {
            let kind = &world.store()?.kinds[group[0].kind];
            let owner = kind.owner.as_ref().map(|o| (o.extension, o.source));
            (owner, kind.name().to_owned())
        };
        let entities: Vec<Entity> = group.iter().map(|node| node.entity).collect();
        let answer = owner.map(|(id, source)| match source {
            true => (ctx.extension::<dyn TypeSource>(id)).hook(&name, hook, &entities),
            false => ctx.extension::<dyn ComponentType>(id).hook(hook, &entities),
        });
        outcomes.extend((0..group.len()).map(|at| match &answer {
            Some(Ok(each)) if at < each.len() => {
                each[at].error.clone().map_or(Ok(each[at].pass_on), Err)
            }
            Some(Err(error)) => Err(error.to_string()),
            _ => Ok(true),
        }));
    }
    Ok(outcomes)
}

/// Loads the assets that components name. Returns those that are ready, and the rest with why not.
pub fn load_assets(
    world: &WorldModule,
    ctx: &Context,
    mut nodes: Vec<Node>,
) -> Result<(Vec<Node>, Failures)> {
    let mut users = BTreeMap::<Asset, Vec<Node>>::new();
    for node in &nodes {
        for (asset, _) in world.store()?.read_assets(*node)? {
            users.entry(asset).or_default().push(*node);
        }
    }
    if users.is_empty() {
        return Ok((nodes, Vec::new()));
    }
    let assets: Vec<Asset> = users.keys().cloned().collect();
    let faults = ctx.service::<dyn Assets>().load(&assets);
    let faults = faults.unwrap_or_else(|error| vec![Some(error.to_string()); assets.len()]);
    let mut failed = BTreeMap::new();
    for ((asset, users), fault) in users.into_iter().zip(faults) {
        for (node, fault) in users.into_iter().zip(fault.iter().cycle()) {
            let reason = || Failure::Asset(format!("the asset `{asset}` is not loaded: {fault}"));
            failed.entry(node).or_insert_with(reason);
        }
    }
    nodes.retain(|node| !failed.contains_key(node));
    Ok((nodes, failed.into_iter().collect()))
}
