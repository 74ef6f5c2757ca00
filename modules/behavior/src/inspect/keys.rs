//! The commands of blackboards.

use keel::prelude::*;
use keel::standard::behavior::Blackboards;

use crate::Trees;

pub fn declare(module: &mut Declaration<Trees>) {
    module.command(
        Command::edit(
            "bt.set",
            "Writes a key of an agent's blackboard, or one that a team shares.",
        ),
        set,
    );
    module.command(
        Command::query(
            "bt.get",
            "Reads a key, or without one an agent's whole blackboard.",
        ),
        get,
    );
}

#[derive(Data, Clone, Default)]
struct Set {
    /// An agent's id or unique name.
    entity: Value,
    /// A team's name, in place of `entity`.
    team: String,
    /// The key's name.
    #[keel(required)]
    key: String,
    /// A value of the key's type. An entity is given by id or name, and null is none.
    #[keel(required)]
    value: Value,
}

#[derive(Data, Clone, Default)]
struct Get {
    /// An agent's id or unique name.
    entity: Value,
    /// A team's name, in place of `entity`.
    team: String,
    /// The key's name.
    key: String,
}

/// The agent that is meant, or none for the team.
fn owner(ctx: &Context, entity: &Value, team: &str) -> Result<Option<Entity>> {
    match (entity, team) {
        (Value::Null, "") => Err(Error::invalid("`entity` is missing")),
        (Value::Null, _) => Ok(None),
        (entity, "") => ctx.world().resolve(entity).map(Some),
        _ => Err(Error::invalid("give an `entity` or a `team`, and not both")),
    }
}

fn set(
    trees: &Trees,
    ctx: &Context,
    Set {
        entity,
        team,
        key,
        value,
    }: Set,
) -> Result<()> {
    trees.follow_files(ctx)?;
    match owner(ctx, &entity, &team)? {
        Some(agent) => trees.set(ctx, agent, &key, &value),
        None => trees.team_set(ctx, &team, &key, &value),
    }
}

fn get(trees: &Trees, ctx: &Context, Get { entity, team, key }: Get) -> Result<Value> {
    match owner(ctx, &entity, &team)? {
        Some(agent) if key.is_empty() => Ok(Value::map(
            trees
                .keys(ctx, agent)?
                .into_iter()
                .map(|key| (key.name, key.value)),
        )),
        Some(agent) => trees.get(ctx, agent, &key),
        None => trees.team_get(ctx, &team, &key),
    }
}
