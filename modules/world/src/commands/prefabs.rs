//! Commands that take entities out as text: copies and prefabs.

use keel::prelude::*;

use super::{Target, existing};
use crate::WorldModule;
use crate::disk::{locate, name_of, replace};
use crate::scene::{Adoption, Excerpt};
use crate::store::{Kind, PrefabLink};

pub fn declare(module: &mut Declaration<WorldModule>) {
    let doc = "Some entities and their descendants, as the text of a scene.";
    module.command(Command::query("scene.copy", doc), copy);
    let doc = "Writes an entity and its descendants as a prefab, and makes it an instance.";
    module.command(Command::effect("prefab.save", doc), save);
    let doc = "Makes the entities that a prefab's text was written from its instance.";
    module.command(Command::edit("prefab.adopt", doc).internal(), adopt);
    let doc = "Makes an instance's entities plain ones, which no longer follow the prefab.";
    module.command(Command::edit("prefab.unlink", doc), unlink);
}

#[derive(Data, Clone, Default)]
struct Copying {
    /// Ids or unique names.
    #[keel(required)]
    entities: Vec<Value>,
    /// Whether the text names parents that it doesn't hold, as a duplicate in this scene would.
    keep_parents: bool,
}

#[derive(Data, Clone, Default)]
struct Save {
    /// An id, or a unique name.
    #[keel(required)]
    entity: Value,
    /// Relative to the project. Without it, an instance's changes are applied to its own prefab.
    path: Option<String>,
}

fn copy(world: &WorldModule, ctx: &Context, params: Copying) -> Result<Value> {
    let store = &mut *world.editable()?;
    let roots = params.entities.iter().map(|entity| existing(store, entity));
    let roots: Vec<Entity> = roots.collect::<Result<_>>()?;
    let mut excerpt = Excerpt::of(store, ctx, &roots, Default::default())?;
    if !params.keep_parents {
        excerpt.detach(store);
    }
    Ok(Value::map([("text", excerpt.text().into())]))
}

fn save(world: &WorldModule, ctx: &Context, params: Save) -> Result<Value> {
    let (path, adoption) = {
        let store = &mut *world.editable()?;
        let entity = existing(store, &params.entity)?;
        let link: Option<PrefabLink> = store.get_own(Kind::PREFAB, entity)?;
        let Some(path) = params.path.or(link.map(|link| link.prefab)) else {
            let entity = store.label(entity);
            let cause = format_args!("{entity} is no prefab's instance; give a `path`");
            return Err(Error::invalid(cause));
        };
        let path = locate(ctx, &path);
        let adoption = Adoption::draft(store, ctx, entity, Asset(name_of(ctx, &path)));
        (path, adoption?)
    };
    replace(&path, &[adoption.text.as_bytes()])?;
    ctx.command("prefab.adopt", &adoption.to_value())?;
    Ok(Value::map([("path", adoption.prefab.to_value())]))
}

fn adopt(world: &WorldModule, ctx: &Context, adoption: Adoption) -> Result<()> {
    adoption.apply(&mut *world.editable()?, ctx)
}

fn unlink(world: &WorldModule, _: &Context, Target { entity }: Target) -> Result<()> {
    let mut store = world.editable()?;
    let entity = existing(&store, &entity)?;
    store.set_own::<PrefabLink>(Kind::PREFAB, entity, None)
}
