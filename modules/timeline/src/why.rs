//! All that the modules know of an entity.

use keel::prelude::*;
use keel::standard::explain::Explain;

/// What `world.get` gives for an id or a unique name.
fn look_up(ctx: &Context, entity: &Value) -> Result<Value> {
    ctx.command_now("world.get", &Value::map([("entity", entity.clone())]))
}

pub fn entity(ctx: &Context, reference: &Value) -> Result<Entity> {
    Entity::from_value(&look_up(ctx, reference)?.remove("id").unwrap_or_default())
}

pub fn why(ctx: &Context, reference: &Value) -> Result<Value> {
    let mut found = look_up(ctx, reference)?;
    let mut part = |key| found.remove(key).unwrap_or_default();
    let (id, frame) = (part("id"), ctx.time().step.into());
    let entity = Entity::from_value(&id)?;
    let mut answer = Value::map([("frame", frame), ("entity", id), ("name", part("name"))]);
    for extension in ctx.extensions::<dyn Explain>()? {
        let explained = ctx.extension::<dyn Explain>(extension.id).explain(entity);
        answer.set(
            &extension.name,
            explained.map_err(|error| error.at(&extension.module))?,
        );
    }
    answer.set("components", part("components"));
    Ok(answer)
}
