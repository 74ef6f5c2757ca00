//! Commands that read and write scene files.
//!
//! Opening is two commands: an effect that reads the file, and an edit that takes its text. The
//! journal then holds the text, and a replay doesn't depend on what is on disk by then.

use keel::Reply;
use keel::prelude::*;
use keel::yaml::Document;

use super::File;
use crate::WorldModule;
use crate::activation::{Failure, Reasons};
use crate::disk::{existing, locate, name_of, replace};
use crate::scene::{self, Loaded};
use crate::store::{Node, Store, flag};

const GRAPH_FILE: &str = "world_dependencies.dot";

pub fn declare(module: &mut Declaration<WorldModule>) {
    let effect = Command::effect;
    let doc = "The open scene's file, and how many scenes have been opened.";
    module.command(Command::query("scene.current", doc), current);
    module.command(
        effect("scene.open", "Replaces every entity with a scene's."),
        open,
    );
    module.command(
        effect("scene.add", "Adds a scene's entities, with new ids."),
        add,
    );
    module.command(
        effect("scene.save", "Writes every entity to a scene file."),
        save,
    );
    module.command(
        Command::edit("scene.load", "Opens or adds a scene from its text."),
        load,
    );
    module.command(
        effect(
            "world.save_graph",
            "Writes world_dependencies.dot, as F9 does.",
        ),
        graph_file,
    );
}

#[derive(Data, Clone, Default)]
struct Save {
    /// Relative to the project.
    #[keel(required)]
    path: String,
    /// Whether that file becomes the open scene's, as after "Save as".
    adopt: bool,
}

#[derive(Data, Clone, Default)]
struct Load {
    /// The scene, as YAML.
    #[keel(required)]
    text: String,
    /// What messages call it.
    name: String,
    /// Whether to keep the entities that are there.
    add: bool,
}

pub fn open_scene(world: &WorldModule, ctx: &Context, path: &str, add: bool) -> Result<Value> {
    let path = existing(ctx, path)?;
    let (name, text) = (name_of(ctx, &path), Document::read(&path)?.text);
    let params = [
        ("text", text.into()),
        ("name", name.into()),
        ("add", add.into()),
    ];
    let Reply::Done(loaded) = ctx.command("scene.load", &Value::map(params))? else {
        return Ok(Value::Null);
    };
    Loaded::from_value(&loaded)?.warn();
    mention_inactive(&*world.store()?);
    Ok(loaded)
}

/// Mentions the components that are enabled and don't run, unless a warning has covered them.
fn mention_inactive(store: &Store) {
    let mut idle = Vec::new();
    for kind in store
        .kinds_by_name()
        .into_iter()
        .filter(|kind| store.kinds[*kind].managed)
    {
        let column = store.tables.column(kind);
        let rows = column
            .live_rows()
            .filter(|row| column.flags[*row] & (flag::ACTIVE | flag::DISABLED) == 0);
        idle.extend(rows.map(|row| Node {
            kind,
            entity: column.entities[row],
        }));
    }
    idle.retain(|node| {
        store.kinds[node.kind].typed
            && store.kinds[node.kind].schema.starts_in <= store.ledger.mode
            && !store.pending.touched.contains_key(node)
            && !matches!(store.graph.failures.get(node), Some(Failure::Asset(_)))
    });
    if let Some(&first) = idle.first() {
        let (kind, entity) = (store.kinds[first.kind].name(), store.label(first.entity));
        let why = Reasons::new(store, &[first]).of(first).unwrap_or_default();
        let count = idle.len();
        keel::info!("`{kind}` of {entity} is inactive: {why} (world.status lists all {count})");
    }
}

fn open(world: &WorldModule, ctx: &Context, File { path }: File) -> Result<Value> {
    open_scene(world, ctx, &path, false)
}

fn add(world: &WorldModule, ctx: &Context, File { path }: File) -> Result<Value> {
    open_scene(world, ctx, &path, true)
}

fn load(world: &WorldModule, ctx: &Context, Load { text, name, add }: Load) -> Result<Loaded> {
    let name = if name.is_empty() {
        "text".to_owned()
    } else {
        name
    };
    match add {
        true => scene::add(&mut *world.editable()?, ctx, Document { name, text }),
        false => scene::open(world, ctx, Document { name, text }),
    }
}

fn current(world: &WorldModule, _: &Context, (): ()) -> Result<Value> {
    let store = world.store()?;
    let path = world.session.borrow_mut().following.name(&store);
    let opened = store.ledger.scenes_opened;
    Ok(Value::map([
        ("path", path.into()),
        ("opened", opened.into()),
    ]))
}

fn save(world: &WorldModule, ctx: &Context, Save { path, adopt }: Save) -> Result<()> {
    let text = scene::text(&mut *world.editable()?, ctx);
    let text = text.map_err(|error| error.at(format_args!("cannot save {path}")))?;
    let path = locate(ctx, &path);
    replace(&path, &[text.as_bytes()])?;
    let (name, following) = (
        name_of(ctx, &path),
        &mut world.session.borrow_mut().following,
    );
    following.saved(&*world.store()?, Document { name, text }, adopt);
    Ok(())
}

fn graph_file(world: &WorldModule, ctx: &Context, (): ()) -> Result<Value> {
    let path = locate(ctx, GRAPH_FILE);
    replace(&path, &[world.store()?.dot()?.as_bytes()])?;
    keel::info!("wrote {}", path.display());
    Ok(Value::map([("path", path.display().to_string().into())]))
}
