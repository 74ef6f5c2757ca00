//! Which surfaces are being baked or kept. All of it can be made again from the saved level.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use keel::glam::{IVec2, Vec3Swizzles};
use keel::prelude::*;
use keel::standard::assets::Assets;

use super::files::Cache;
use super::solid::{MOST_TILES, Solid, too_large};
use super::tile::Order;
use super::{BakedTiles, Batch, Recipe, Store, TILE};
use crate::level::{Geometry, Hulls, Level, Volume, digest};
use crate::mesh::Mesh;

/// How many surfaces of one size are kept: the one in use, the next, and one for a rewind.
const BAKES_A_SIZE: usize = 3;
/// A change to no more tiles than this is not written to the cache.
const FEW_TILES: usize = 32;
const MOST_SIZES: usize = 32;
/// A size that nobody has asked for in this many steps is not baked ahead.
const IDLE_STEPS: u64 = 600;

#[derive(Default)]
pub struct Bakery {
    pub hulls: Hulls,
    /// The step that is running.
    pub now: u64,
    cache: Option<Cache>,
    /// How many batches have been planned.
    round: u64,
    /// The versions of the assets whose tiles are in the store.
    imported: BTreeSet<u64>,
    sizes: Vec<Size>,
}

/// What is kept for one recipe.
#[derive(Default)]
struct Size {
    recipe: Recipe,
    /// The step in which its mesh was last asked for.
    asked: Option<u64>,
    /// By the digest of their pieces.
    solids: BTreeMap<u64, Solid>,
    /// By the digest of their geometry, with the last to be asked for at the end.
    bakes: Vec<(u64, Result<Arc<Batch>, String>)>,
    /// With the geometry's digest, the rules' digest and the revision that it is of.
    mesh: Option<([u64; 3], Arc<Mesh>)>,
}

impl Bakery {
    pub fn new(ctx: &Context, cached: bool) -> Self {
        Self {
            cache: cached.then(|| Cache::new(ctx.project())),
            now: ctx.time().step,
            ..Self::default()
        }
    }

    /// The recipes that have been asked for lately.
    pub fn in_use(&self) -> impl Iterator<Item = Recipe> {
        self.sizes
            .iter()
            .filter(|size| {
                size.asked
                    .is_some_and(|step| step.abs_diff(self.now) <= IDLE_STEPS)
            })
            .map(|size| size.recipe)
    }

    fn size(&mut self, recipe: &Recipe) -> usize {
        if let Some(known) = self.sizes.iter().position(|size| size.recipe == *recipe) {
            return known;
        }
        if self.sizes.len() == MOST_SIZES {
            self.sizes.remove(
                (0..MOST_SIZES)
                    .min_by_key(|index| self.sizes[*index].asked)
                    .unwrap_or(0),
            );
        }
        self.sizes.push(Size {
            recipe: *recipe,
            ..Size::default()
        });
        self.sizes.len() - 1
    }

    /// Drops what is kept for all other sizes, and so ends their bakes. Their tiles stay in the store.
    pub fn keep_only(&mut self, recipes: &[Recipe]) {
        self.sizes.retain(|size| recipes.contains(&size.recipe));
    }

    /// The mesh of the level as it is now. It waits for the bake if it must.
    pub fn mesh(
        &mut self,
        ctx: &Context,
        store: &Store,
        level: &Level,
        recipe: &Recipe,
    ) -> Result<Arc<Mesh>, String> {
        recipe.check()?;
        let (index, key) = (
            self.size(recipe),
            [level.current.digest, level.rules.digest, level.revision],
        );
        self.sizes[index].asked = Some(self.now);
        if let Some((_, mesh)) = self.sizes[index]
            .mesh
            .as_ref()
            .filter(|(known, _)| *known == key)
        {
            return Ok(Arc::clone(mesh));
        }
        let surface = self
            .batch(ctx, store, level, &level.current, recipe)?
            .surface()?;
        let mesh = Arc::new(Mesh::new(surface, &level.rules, level.revision));
        self.sizes[index].mesh = Some((key, Arc::clone(&mesh)));
        Ok(mesh)
    }

    /// The bake of some geometry, which it starts if need be.
    pub fn batch(
        &mut self,
        ctx: &Context,
        store: &Store,
        level: &Level,
        geometry: &Geometry,
        recipe: &Recipe,
    ) -> Result<Arc<Batch>, String> {
        recipe.check()?;
        geometry.check()?;
        let index = self.size(recipe);
        let bakes = &mut self.sizes[index].bakes;
        let known = bakes
            .iter()
            .position(|(digest, _)| *digest == geometry.digest)
            .map(|known| bakes.remove(known).1);
        let planned = known.is_none();
        let bake = known.unwrap_or_else(|| {
            self.import(ctx, store, level);
            self.plan(ctx, store, geometry, index)
        });
        let bakes = &mut self.sizes[index].bakes;
        if planned {
            // While something is dragged, only its last place is worth baking.
            let overtaken = |bake: &Result<Arc<Batch>, String>| {
                bake.as_ref().is_ok_and(|batch| batch.outcome().is_none())
            };
            bakes.retain(|(digest, bake)| *digest == level.current.digest || !overtaken(bake));
        }
        bakes.push((geometry.digest, bake.clone()));
        bakes.drain(..bakes.len().saturating_sub(BAKES_A_SIZE));
        if planned {
            store.trim();
        }
        bake
    }

    /// Brings in the tiles that the scene names. A file that won't load only costs a bake.
    fn import(&mut self, ctx: &Context, store: &Store, level: &Level) {
        let assets = ctx.service::<dyn Assets>();
        for asset in level
            .declared
            .iter()
            .map(|settings| &settings.baked)
            .filter(|asset| !asset.0.is_empty())
        {
            let version = assets
                .versions(std::slice::from_ref(asset))
                .ok()
                .and_then(|mut versions| versions.pop());
            if self.imported.insert(version.unwrap_or(0)) {
                match assets.get::<BakedTiles>(asset) {
                    Ok(baked) => store.add(baked),
                    Err(error) => keel::warn!("baking the navigation mesh anew: {error}"),
                }
            }
        }
    }

    fn plan(
        &mut self,
        ctx: &Context,
        store: &Store,
        geometry: &Geometry,
        size: usize,
    ) -> Result<Arc<Batch>, String> {
        let (recipe, orders) = (self.sizes[size].recipe, self.orders(ctx, geometry, size)?);
        let orders: Vec<_> = orders
            .into_iter()
            .map(|(tile, order)| (IVec2::from(tile) * TILE, order.key(), order))
            .collect();
        // The disk is for a level that has just been opened, not for each place that a crate passes.
        let missing = orders.iter().filter(|(_, key, _)| !store.has(*key)).count();
        let first = self.sizes[size].bakes.is_empty();
        let cache = self
            .cache
            .as_ref()
            .filter(|_| missing > 0 && (first || missing > FEW_TILES));
        self.round += 1;
        let slots = orders
            .into_iter()
            .map(|(origin, key, order)| (origin, store.slot(key, order, cache, self.round)));
        let batch = Batch::start(ctx, recipe, slots.collect(), missing);
        if let Some(cache) = cache.filter(|_| first).cloned() {
            ctx.spawn(move || cache.trim());
        }
        Ok(batch)
    }

    /// The order of each tile that has some ground.
    fn orders(
        &mut self,
        ctx: &Context,
        geometry: &Geometry,
        size: usize,
    ) -> Result<BTreeMap<[i32; 2], Order>, String> {
        let Size { recipe, solids, .. } = &mut self.sizes[size];
        let (mut former, mut orders) = (std::mem::take(solids), BTreeMap::new());
        for piece in &geometry.pieces {
            let key = digest(piece);
            let solid = match former.remove(&key) {
                Some(solid) => solid,
                None => {
                    let solid = self
                        .hulls
                        .get(ctx, &piece.shape)
                        .and_then(|hull| Solid::new(piece, &hull, recipe));
                    solid.map_err(|cause| {
                        format!(
                            "cannot bake {}: {cause}",
                            crate::level::describe(ctx, piece.entity)
                        )
                    })?
                }
            };
            for (tile, shard) in &solid.shards {
                let order = orders.entry(*tile).or_insert_with(|| Order {
                    recipe: *recipe,
                    shards: Vec::new(),
                    volumes: Vec::new(),
                });
                order.shards.push(Arc::clone(shard));
            }
            if orders.len() > MOST_TILES {
                return Err(too_large(recipe));
            }
            solids.insert(key, solid);
        }
        orders.retain(|_, order| {
            order
                .shards
                .iter()
                .any(|shard| shard.faces.iter().any(|face| face.walkable))
        });
        for volume in &geometry.volumes {
            add_volume(&mut orders, volume, recipe);
        }
        Ok(orders)
    }
}

fn add_volume(orders: &mut BTreeMap<[i32; 2], Order>, volume: &Volume, recipe: &Recipe) {
    let side = f64::from(TILE) * recipe.cell_size;
    let [first, last] = volume
        .bounds(recipe.radius)
        .map(|corner| (corner.xz().as_dvec2() / side).floor().as_ivec2());
    if first.cmpgt(last).any() {
        return;
    }
    let columns = orders.range_mut(first.to_array()..=last.to_array());
    for (tile, order) in columns.filter(|(tile, _)| (first.y..=last.y).contains(&tile[1])) {
        let corner = (IVec2::from(*tile) * TILE - recipe.margin()).as_dvec2() * recipe.cell_size;
        let centre = (volume.centre.xz().as_dvec2() - corner).as_vec2();
        order.volumes.push(Volume {
            centre: Vec3::new(centre.x, volume.centre.y, centre.y),
            ..*volume
        });
    }
}
