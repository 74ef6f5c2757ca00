//! The baking of one surface: of one state of the level, for one size of agent.

use std::sync::{Arc, OnceLock};

use keel::glam::IVec2;
use keel::prelude::*;

use super::store::Slot;
use super::{BakedTiles, Recipe};
use crate::mesh::Surface;

pub struct Batch {
    recipe: Recipe,
    /// Each with the cell at which it starts.
    slots: Vec<(IVec2, Arc<Slot>)>,
    /// How many of its tiles no earlier batch had.
    pub new_tiles: usize,
    surface: OnceLock<Result<Arc<Surface>, String>>,
}

impl Batch {
    /// Sets the workers going. What they have not begun when the batch is dropped, they leave.
    pub(super) fn start(
        ctx: &Context,
        recipe: Recipe,
        slots: Vec<(IVec2, Arc<Slot>)>,
        new_tiles: usize,
    ) -> Arc<Self> {
        let batch = Arc::new(Self {
            recipe,
            slots,
            new_tiles,
            surface: OnceLock::new(),
        });
        for (_, slot) in batch.slots.iter().filter(|(_, slot)| !slot.is_done()) {
            let slot = Arc::downgrade(slot);
            ctx.spawn(move || drop(slot.upgrade().map(|slot| slot.tile())));
        }
        let wanted = Arc::downgrade(&batch);
        ctx.spawn(move || drop(wanted.upgrade().map(|batch| batch.surface())));
        batch
    }

    /// The outcome, if the work has ended.
    pub fn outcome(&self) -> Option<&Result<Arc<Surface>, String>> {
        self.surface.get()
    }

    /// Waits for the surface, and meanwhile bakes tiles from the end that the workers reach last.
    pub fn surface(&self) -> Result<Arc<Surface>, String> {
        if self.surface.get().is_none() {
            self.slots
                .iter()
                .rev()
                .for_each(|(_, slot)| drop(slot.tile()));
        }
        self.surface.get_or_init(|| self.stitch()).clone()
    }

    fn stitch(&self) -> Result<Arc<Surface>, String> {
        let tiles = self.slots.iter().map(|(origin, slot)| {
            let [x, z] = (origin.as_dvec2() * self.recipe.cell_size).to_array();
            let tile = slot.tile().map_err(|cause| {
                format!("cannot bake the tile at x = {x:.1}, z = {z:.1}: {cause}")
            })?;
            Ok((*origin, tile))
        });
        let surface = Surface::stitch(self.recipe, tiles.collect::<Result<_, String>>()?);
        let Recipe {
            radius,
            height,
            slope,
            ..
        } = self.recipe;
        match surface.polygon_count() {
            0 if self.recipe.flat => Err(format!(
                "nothing is walkable: no floor has room for a radius of {radius} m"
            )),
            0 => Err(format!(
                "nothing is walkable: no ground that faces up, and is no steeper than {slope} degrees, \
                 has room for a radius of {radius} m and a height of {height} m"
            )),
            _ => Ok(Arc::new(surface)),
        }
    }

    pub fn tiles(&self) -> usize {
        self.slots.len()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        let done = self.slots.iter().filter(|(_, slot)| slot.is_done()).count();
        (done + usize::from(self.outcome().is_some())) as f32 / (self.slots.len() + 1) as f32
    }

    /// Adds its finished tiles to a file's.
    pub fn export(&self, file: &mut BakedTiles) {
        file.tiles
            .extend(self.slots.iter().filter_map(|(_, slot)| slot.baked()));
    }
}
