//! The `script.*` commands.

use keel::prelude::*;
use keel::script::Scripting;
use keel::standard::explain::Explain;

use crate::Scripts;

pub fn declare(module: &mut Declaration<Scripts>) {
    let doc = "Lists the script classes, each with its public fields.";
    module.command(Command::query("script.classes", doc), classes);
    let doc = "Gives every field of an entity's running scripts, private ones too.";
    module.command(Command::query("script.get", doc), get);
    let doc = "Lists the errors and warnings of each language's last build.";
    module.command(Command::query("script.errors", doc), errors);
    let doc = "Sends a message to an entity's scripts, or to all.";
    module.command(Command::edit("script.send", doc), send);
    let doc = "Stops instances of a class until the next reload, as a fault does.";
    module.command(Command::edit("script.halt", doc).internal(), halt);
    let doc = "For a language that has replaced its code: takes up its classes and instances.";
    module.command(Command::edit("script.refresh", doc), refresh);
}

fn classes(scripts: &Scripts, _: &Context, (): ()) -> Result<Vec<Value>> {
    let classes = scripts.all().into_iter().filter_map(|class| {
        let fields = class.schema().ty.describe().remove("record");
        Some(Value::map([
            ("name", class.name().into()),
            ("component", class.component().into()),
            ("doc", class.info.doc.as_str().into()),
            ("module", class.host.as_ref()?.module.as_str().into()),
            ("instances", (class.instances.borrow().len() as u64).into()),
            ("fields", fields.unwrap_or_default()),
        ]))
    });
    Ok(classes.collect())
}

/// The entity that an id or a unique name stands for.
fn resolve(ctx: &Context, entity: Value) -> Result<Entity> {
    let found = ctx.command_now("world.get", &Value::map([("entity", entity)]))?;
    Entity::from_value(found.get("id").unwrap_or(&Value::Null))
}

#[derive(Data, Clone, Default)]
struct Get {
    /// An id or a unique name.
    #[keel(required)]
    entity: Value,
}

fn get(scripts: &Scripts, ctx: &Context, Get { entity }: Get) -> Result<Value> {
    scripts.explain(ctx, resolve(ctx, entity)?)
}

fn errors(scripts: &Scripts, _: &Context, (): ()) -> Result<Vec<Value>> {
    let mut list = Vec::new();
    for (language, diagnostics) in scripts.diagnostics.borrow().iter() {
        for mut diagnostic in diagnostics.iter().map(Data::to_value) {
            diagnostic.set("language", language.as_str());
            list.push(diagnostic);
        }
    }
    Ok(list)
}

#[derive(Data, Clone, Default)]
struct Send {
    /// An id or a unique name; leave it out for every script.
    entity: Value,
    /// What the message is about.
    #[keel(required)]
    name: String,
    /// What it carries.
    value: Value,
}

fn send(scripts: &Scripts, ctx: &Context, send: Send) -> Result<()> {
    let to = match send.entity {
        Value::Null => Entity::NONE,
        entity => resolve(ctx, entity)?,
    };
    scripts.send(ctx, Entity::NONE, to, &send.name, send.value)
}

#[derive(Data, Clone, Default)]
struct Halt {
    /// Its name, without `script.`.
    #[keel(required)]
    class: String,
    /// The ids of the instances' entities.
    #[keel(required)]
    entities: Vec<Entity>,
}

fn halt(scripts: &Scripts, ctx: &Context, Halt { class, entities }: Halt) -> Result<()> {
    scripts.refuse_in_callback()?;
    let class = scripts.class(&class)?;
    (entities.into_iter()).try_for_each(|entity| class.halt(ctx, entity))
}

fn refresh(scripts: &Scripts, ctx: &Context, (): ()) -> Result<()> {
    ctx.command("world.retype", &Value::Null)?;
    scripts.follow_code(ctx)
}
