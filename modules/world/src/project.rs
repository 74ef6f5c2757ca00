//! What the world takes from the project's files by itself: its component types and start scene.

use std::collections::BTreeMap;

use keel::prelude::*;
use keel::schema::Problem;
use keel::standard::input::KeyChanged;
use keel::world::provider::ComponentSchema;
use keel::yaml::Document;
use keel::{FileChanged, Type};

use crate::commands::{self, Loading};
use crate::{WorldModule, declarations};

const COMPONENTS_FILE: &str = "components.yaml";
const FORMAT: u32 = 1;

/// What a swap hands over, and a rewind leaves alone.
#[derive(Data, Clone, Default)]
pub struct Session {
    /// The scene that the config last named.
    start_scene: Option<String>,
    /// The text of the components file when it was last read.
    components: String,
    pub loads: Vec<Loading>,
}

#[derive(Data, Clone, Default)]
struct ComponentsFile {
    components: BTreeMap<String, Described>,
}

#[derive(Data, Clone, Default)]
struct Described {
    doc: String,
    was: Vec<String>,
    presentation: bool,
    authority: bool,
    /// A map whose order matters.
    fields: Value,
}

#[derive(Data, Clone, Default)]
struct Declare {
    /// The text of a components.yaml.
    #[keel(required)]
    text: String,
    /// What messages call it.
    name: String,
}

pub fn declare(module: &mut Declaration<WorldModule>) {
    module.system(Phase::Ready, ready);
    module.on(|world: &WorldModule, ctx: &Context, changed: FileChanged| {
        match ctx.project().join(COMPONENTS_FILE) == changed.path {
            true => read_components(world, ctx),
            false => Ok(()),
        }
    });
    module.on(
        |_: &WorldModule, ctx: &Context, key: KeyChanged| match (&*key.key, key.down) {
            ("F9", true) => ctx.command("world.save_graph", &Value::Null).map(drop),
            _ => Ok(()),
        },
    );
    let doc = "Replaces the component types that the project declares without code.";
    module.command(Command::edit("world.declare", doc), declare_components);
}

fn ready(world: &WorldModule, ctx: &Context) -> Result<()> {
    ctx.watch(ctx.project())?;
    read_components(world, ctx)?;
    let scene = ctx.launch()?.scene;
    let last = std::mem::replace(&mut world.session.borrow_mut().start_scene, scene.clone());
    match scene.filter(|scene| Some(scene) != last.as_ref()) {
        Some(scene) => commands::open_scene(ctx, &scene, false).map(drop),
        None => Ok(()),
    }
}

fn read_components(world: &WorldModule, ctx: &Context) -> Result<()> {
    let path = ctx.project().join(COMPONENTS_FILE);
    let text = path.exists().then(|| Document::read(&path)).transpose()?;
    let text = text.map(|document| document.text).unwrap_or_default();
    if std::mem::replace(&mut world.session.borrow_mut().components, text.clone()) == text {
        return Ok(());
    }
    let name = path.display().to_string();
    ctx.command("world.declare", &Declare { text, name }.to_value())
        .map(drop)
}

fn declare_components(
    world: &WorldModule,
    ctx: &Context,
    Declare { text, name }: Declare,
) -> Result<()> {
    let document = Document { name, text };
    let file: ComponentsFile = document.parse_as(FORMAT)?;
    let schemas = file.components.into_iter().map(|(name, described)| {
        let at_name = |p: Problem| document.explain(&p.within(&*name).within("components"));
        schema(name.clone(), described).map_err(at_name)
    });
    let schemas = schemas.collect::<Result<_>>()?;
    let before = world.editable()?.save();
    world.store()?.ledger.project_types = schemas;
    declarations::follow_modules(world, ctx).or_else(|error| {
        world.store()?.restore(&before)?;
        declarations::follow_modules(world, ctx)?;
        Err(error.at(&document.name))
    })
}

fn schema(name: String, described: Described) -> Result<ComponentSchema, Problem> {
    let ty = Type::from_field_descriptions(&described.fields).map_err(|p| p.within("fields"))?;
    for field in ty.fields() {
        let cause = match &*field.name {
            "enabled" => "every component has `enabled` already; name this field otherwise",
            _ if !field.needs.is_empty() && !field.ty.contains(&Type::Entity) => {
                "only a field that holds entities can have `needs`"
            }
            _ => continue,
        };
        return Err(Problem::new(cause).within(&*field.name).within("fields"));
    }
    Ok(ComponentSchema {
        name,
        doc: described.doc,
        was: described.was,
        version: 1,
        presentation: described.presentation,
        hosted: false,
        authority: described.authority,
        ty,
    })
}
