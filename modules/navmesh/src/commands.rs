//! The `nav.*` commands that bake, save and show the meshes.

use std::path::Path;

use keel::prelude::*;
use keel::standard::navigation::NavMesh;

use crate::bake::{BakedTiles, EXTENSION, Recipe};
use crate::meshes::Meshes;
use crate::module::Navmesh;

/// What is left out is taken from the scene's first `nav_mesh`, or else from that component's defaults.
#[derive(Data, Clone)]
struct Bake {
    /// How far an agent's centre keeps from walls and ledges.
    #[keel(min = 0.01, unit = "m")]
    radius: Option<f32>,
    /// The lowest ceiling that it fits under.
    #[keel(min = 0.01, unit = "m")]
    height: Option<f32>,
    /// The highest step that it takes.
    #[keel(min = 0, unit = "m")]
    climb: Option<f32>,
    /// The steepest ground that it walks on.
    #[keel(min = 0, max = 89, unit = "deg")]
    slope: Option<f32>,
    /// The width of a voxel.
    #[keel(min = 0, unit = "m")]
    cell_size: Option<f32>,
    /// The height of a voxel.
    #[keel(min = 0, unit = "m")]
    cell_height: Option<f32>,
    /// Whether to reply only when the mesh is ready. If not, follow it with `nav.status`.
    #[keel(default = true)]
    wait: bool,
}

#[derive(Data, Clone, Default)]
struct File {
    /// A `.navmesh` file.
    #[keel(required)]
    path: String,
}

#[derive(Data, Clone, Default)]
struct Status {
    meshes: Vec<MeshStatus>,
    /// What was left out, and why.
    faults: Vec<String>,
    revision: u64,
    /// Whether a change waits for the step in which it takes effect.
    pending: bool,
}

#[derive(Data, Clone, Default)]
struct MeshStatus {
    radius: f32,
    height: f32,
    climb: f32,
    slope: f32,
    cell_size: f32,
    cell_height: f32,
    state: BakeState,
    progress: f32,
    tiles: u32,
    /// How many tiles the last change had to bake, or read from the cache.
    new_tiles: u32,
    polygons: u32,
    /// The links with an end that is not near this mesh.
    loose_links: Vec<Entity>,
    error: Option<String>,
}

#[derive(Data, Clone, Copy, Default)]
enum BakeState {
    #[default]
    Baking,
    Ready,
    Failed,
}

pub fn declare(module: &mut Declaration<Navmesh>) {
    module.command(
        Command::edit(
            "nav.bake",
            "Bakes every `nav_source`, and makes that mesh the one that questions use.",
        ),
        bake,
    );
    module.command(
        Command::query(
            "nav.status",
            "Each mesh's settings, and how far its bake is. It never waits.",
        ),
        status,
    );
    module.command(
        Command::effect(
            "nav.save",
            "Writes the baked tiles to a file, for `baked` of a `nav_mesh`.",
        ),
        save,
    );
    module.command(
        Command::effect(
            "nav.overlay",
            "Shows or hides the mesh, the paths and the scores.",
        ),
        crate::overlay::switch,
    );
}

fn bake(navmesh: &mut Navmesh, ctx: &Context, given: Bake) -> Result<MeshStatus> {
    navmesh.state.level.catch_up(&navmesh.survey);
    let meshes = navmesh.meshes();
    let usual = meshes.level.declared.first().cloned().unwrap_or_default();
    let height = given.height.unwrap_or(usual.height);
    let settings = NavMesh {
        radius: given.radius.unwrap_or(usual.radius),
        height,
        climb: given.climb.unwrap_or(if usual.climb < height {
            usual.climb
        } else {
            height / 2.0
        }),
        slope: given.slope.unwrap_or(usual.slope),
        cell_size: given.cell_size.or(usual.cell_size),
        cell_height: given.cell_height.or(usual.cell_height),
        baked: Asset::default(),
        ..Default::default()
    };
    let recipe = Recipe::new(&settings, meshes.level.current.flat);
    let batch = meshes.batch(ctx, &meshes.level.current, &recipe);
    batch
        .and_then(|batch| {
            if given.wait {
                batch.surface().map(drop)
            } else {
                Ok(())
            }
        })
        .map_err(Error::invalid)?;
    navmesh.state.level.ask(settings);
    navmesh.meshes().bake_ahead(ctx);
    Ok(mesh_status(navmesh.meshes(), ctx, &recipe))
}

/// The meshes in use, or if there are none the one that a question would get.
fn recipes(meshes: Meshes, ctx: &Context) -> Vec<Recipe> {
    let recipes = meshes.recipes();
    if recipes.is_empty() {
        vec![meshes.recipe(ctx, None, None)]
    } else {
        recipes
    }
}

fn status(navmesh: &Navmesh, ctx: &Context, _: ()) -> Result<Status> {
    let meshes = navmesh.meshes();
    Ok(Status {
        meshes: recipes(meshes, ctx)
            .iter()
            .map(|recipe| mesh_status(meshes, ctx, recipe))
            .collect(),
        faults: meshes.latest().faults.clone(),
        revision: meshes.revision(),
        pending: meshes.level.next.is_some(),
    })
}

fn mesh_status(meshes: Meshes, ctx: &Context, recipe: &Recipe) -> MeshStatus {
    let &Recipe {
        radius,
        height,
        climb,
        slope,
        ..
    } = recipe;
    let (cell_size, cell_height) = (recipe.cell_size as f32, recipe.cell_height as f32);
    let mut status = MeshStatus {
        radius,
        height,
        climb,
        slope,
        cell_size,
        cell_height,
        ..MeshStatus::default()
    };
    let outcome = meshes
        .batch(ctx, meshes.latest(), recipe)
        .and_then(|batch| {
            let outcome = batch.outcome().cloned();
            (status.progress, status.tiles, status.new_tiles) = (
                batch.progress(),
                batch.tiles() as u32,
                batch.new_tiles as u32,
            );
            outcome.transpose()
        });
    match outcome {
        Ok(Some(surface)) => {
            (status.state, status.polygons) = (BakeState::Ready, surface.polygon_count() as u32);
            status.loose_links = crate::mesh::Mesh::new(surface, &meshes.level.rules, 0)
                .loose_links()
                .to_vec();
        }
        Ok(None) => {}
        Err(cause) => (status.state, status.error) = (BakeState::Failed, Some(cause)),
    }
    status
}

fn save(navmesh: &Navmesh, ctx: &Context, file: File) -> Result<File> {
    if !Path::new(&file.path)
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
    {
        return Err(Error::invalid(format_args!(
            "{}: the name must end in .{EXTENSION}",
            file.path
        )));
    }
    let (meshes, mut baked) = (navmesh.meshes(), BakedTiles::default());
    for recipe in recipes(meshes, ctx) {
        let batch = meshes
            .batch(ctx, meshes.latest(), &recipe)
            .map_err(Error::invalid)?;
        batch.surface().map_err(Error::invalid)?;
        batch.export(&mut baked);
    }
    baked.tiles.sort_by_key(|tile| tile.key);
    baked.tiles.dedup_by_key(|tile| tile.key);
    let path = ctx.project().join(file.path.replace('\\', "/"));
    baked.save(&path)?;
    Ok(file)
}
