//! What the world takes from the project's files by itself: its component types and start scene.

use std::collections::BTreeMap;

use keel::prelude::*;
use keel::schema::Problem;
use keel::standard::input::KeyChanged;
use keel::world::Mode;
use keel::world::provider::ComponentSchema;
use keel::yaml::Document;
use keel::{FileChanged, Type};

use crate::commands::{self, Loading};
use crate::scene::Following;
use crate::store::{MAX_FIELDS, Store};
use crate::{WorldModule, declarations};

const COMPONENTS_FILE: &str = "components.yaml";
const FORMAT: u32 = 1;
const MAX_WARNINGS: usize = 25;

#[derive(Data, Clone)]
struct Settings {
    /// Whether to open the scene that the config names. `keel check` opens it by itself.
    #[keel(default = true)]
    open_scene: bool,
    /// The mode in which the game is launched.
    #[keel(default = Mode::Play)]
    mode: Mode,
}

/// What a swap hands over, and a rewind leaves alone.
#[derive(Data, Clone, Default)]
pub struct Session {
    /// Whether the launch is over.
    launched: bool,
    /// The scene that the config last named.
    start_scene: Option<String>,
    /// The text of the components file when it was last read.
    components: String,
    pub loads: Vec<Loading>,
    pub following: Following,
}

#[derive(Data, Clone, Default)]
struct ComponentsFile {
    components: BTreeMap<String, Described>,
}

#[derive(Data, Clone, Default)]
struct Described {
    doc: Option<String>,
    was: Vec<String>,
    presentation: bool,
    authority: bool,
    replicated: bool,
    starts_in: Mode,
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
    module.settings::<Settings>();
    module.system(Phase::Ready, ready);
    module.on(|world: &WorldModule, ctx: &Context, changed: FileChanged| {
        match ctx.project().join(COMPONENTS_FILE) == changed.path {
            true => read_components(world, ctx, false),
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
    module.command(
        Command::edit("world.declare", doc).internal(),
        declare_components,
    );
}

fn ready(world: &WorldModule, ctx: &Context) -> Result<()> {
    ctx.watch(ctx.project())?;
    read_components(world, ctx, false)?;
    let Settings { open_scene, mode } = ctx.settings()?;
    let launched = std::mem::replace(&mut world.session.borrow_mut().launched, true);
    if !launched && mode != Mode::Play {
        ctx.command("world.mode", &Value::map([("mode", mode.to_value())]))?;
    }
    let scene = ctx.launch()?.scene.filter(|_| open_scene);
    let last = std::mem::replace(&mut world.session.borrow_mut().start_scene, scene.clone());
    match scene.filter(|scene| Some(scene) != last.as_ref()) {
        Some(scene) => commands::open_scene(world, ctx, &scene, false).map(drop),
        None => Ok(()),
    }
}

/// Declares the project's types if their file has changed, or `anyway`.
pub fn read_components(world: &WorldModule, ctx: &Context, anyway: bool) -> Result<()> {
    let path = ctx.project().join(COMPONENTS_FILE);
    let text = path.exists().then(|| Document::read(&path)).transpose()?;
    let text = text.map(|document| document.text).unwrap_or_default();
    let last = std::mem::replace(&mut world.session.borrow_mut().components, text.clone());
    if last == text && !anyway {
        return Ok(());
    }
    let name = COMPONENTS_FILE.to_owned();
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
    let schemas: Vec<ComponentSchema> = schemas.collect::<Result<_>>()?;
    if schemas == world.editable()?.ledger.project_types {
        return Ok(());
    }
    let before = world.store()?.save();
    world.store()?.ledger.project_types.clone_from(&schemas);
    if let Err(error) = declarations::follow_modules(world, ctx) {
        world.store()?.restore(&before)?;
        declarations::follow_modules(world, ctx)?;
        let clash = clash(&*world.store()?, &schemas);
        return Err(clash.map_or_else(|| error.at(&document.name), |p| document.explain(&p)));
    }
    for problem in misspelt_needs(&*world.store()?, &schemas) {
        keel::warn!("{}", document.explain(&problem));
    }
    Ok(())
}

fn in_fields(schema: &ComponentSchema, problem: Problem) -> Problem {
    let problem = problem.within("fields").within(&*schema.name);
    problem.within("components")
}

/// The first field whose type cannot stand for the one that the world has under its name.
fn clash(store: &Store, schemas: &[ComponentSchema]) -> Option<Problem> {
    schemas.iter().find_map(|schema| {
        let stored = &store.kinds[store.find_kind(&schema.name)?].schema.ty;
        let mut problem = keel::schema::widen(stored, &schema.ty).err()?;
        problem.message += " in the component as it is; give the field a new name";
        Some(in_fields(schema, problem))
    })
}

/// A component that nobody declares may come with a module later, so these are only warnings.
fn misspelt_needs(store: &Store, schemas: &[ComponentSchema]) -> Vec<Problem> {
    let fields = schemas
        .iter()
        .flat_map(|s| s.ty.fields().iter().map(move |f| (s, f)));
    let problems = fields.filter_map(|(schema, field)| {
        store
            .needed_kind(field)
            .filter(|kind| !store.kinds[*kind].typed)?;
        let problem = Problem::new(keel::unknown_name("component", &field.needs, store.known()));
        Some(in_fields(
            schema,
            problem.within("needs").within(&*field.name),
        ))
    });
    problems.take(MAX_WARNINGS).collect()
}

fn schema(name: String, described: Described) -> Result<ComponentSchema, Problem> {
    let ty = Type::from_field_descriptions(&described.fields).map_err(|p| p.within("fields"))?;
    for field in ty.fields() {
        let cause = match &*field.name {
            "enabled" => "every component has `enabled` already; name this field otherwise",
            _ if field.needs.starts_with('$') => "`needs` takes a component's name",
            _ if !field.needs.is_empty() && !field.ty.contains(&Type::Entity) => {
                "only a field that holds entities can have `needs`"
            }
            _ => continue,
        };
        return Err(Problem::new(cause).within(&*field.name).within("fields"));
    }
    if ty.fields().len() > MAX_FIELDS {
        let limit = format!("a component has at most {MAX_FIELDS} fields");
        return Err(Problem::new(limit).within("fields"));
    }
    if name.is_empty() || name.starts_with('$') {
        return Err(Problem::new(format!("`{name}` cannot name a component")));
    }
    Ok(ComponentSchema {
        name,
        doc: described.doc.unwrap_or_default(),
        was: described.was,
        version: 1,
        presentation: described.presentation,
        hosted: false,
        authority: described.authority,
        replicated: described.replicated,
        starts_in: described.starts_in,
        ty,
        ..Default::default()
    })
}
