//! One square of the mesh, and what it is baked from.

use std::sync::Arc;

use keel::glam::IVec2;
use keel::prelude::*;

use super::ground::Ground;
use super::outlines::{self, Outline};
use super::regions::Regions;
use super::solid::Shard;
use super::voxels::Voxels;
use super::{NONE, Recipe, VERSION, polygons};
use crate::level::{Volume, digest};

/// How far, in cells, an edge may stray from the voxels' outline.
const STRAY: f32 = 1.3;

/// All that bears on one tile.
pub struct Order {
    pub recipe: Recipe,
    pub shards: Vec<Arc<Shard>>,
    /// Placed from the corner of the tile's margin. Of two, the later counts.
    pub volumes: Vec<Volume>,
}

#[derive(Data, Clone, Default)]
pub struct Tile {
    pub polygons: Vec<TilePolygon>,
    /// The sides of each polygon in turn.
    pub sides: Vec<Side>,
    pub grounds: Vec<Ground>,
}

#[derive(Data, Clone, Default)]
pub struct TilePolygon {
    pub sides: u16,
    pub ground: u16,
    /// The area or door that it lies in, if any.
    pub volume: Entity,
    pub low: f32,
    pub high: f32,
}

#[derive(Data, Clone, Copy, Default)]
pub struct Side {
    /// The cell at which it starts.
    pub x: u8,
    pub z: u8,
    /// The same side of the neighbour, or [`Side::BORDER`] or [`Side::WALL`].
    pub twin: u32,
}

impl Side {
    /// The ground goes on in the next tile.
    pub const BORDER: u32 = NONE - 1;
    pub const WALL: u32 = NONE;

    pub fn start(&self) -> IVec2 {
        IVec2::new(self.x.into(), self.z.into())
    }
}

impl Order {
    pub fn key(&self) -> u64 {
        let shards = self.shards.iter().map(|shard| shard.digest);
        let parts = [VERSION.into(), self.recipe.digest(), digest(&self.volumes)];
        digest(&parts.into_iter().chain(shards).collect::<Vec<u64>>())
    }

    pub fn bake(&self) -> Result<Tile, String> {
        let voxels = Voxels::new(self)?;
        let regions = Regions::new(&voxels);
        let outlines = outlines::trace(&voxels, &regions);
        if outlines.len() > usize::from(u16::MAX) {
            return Err("the ground is in too many pieces; raise `cell_size`".to_owned());
        }
        // The outlines as they were traced never cross, so they are the last resort.
        let tile = [STRAY, 0.0]
            .into_iter()
            .find_map(|stray| self.assemble(&voxels, &regions, &outlines, stray));
        tile.ok_or_else(|| "its outlines cross; try another `cell_size`".to_owned())
    }

    fn assemble(
        &self,
        voxels: &Voxels,
        regions: &Regions,
        outlines: &[Outline],
        stray: f32,
    ) -> Option<Tile> {
        let (mut tile, mut known, mut wanted) = (Tile::default(), Vec::new(), Vec::new());
        for (outline, segments) in outlines.iter().zip(outlines::simplify(outlines, stray)) {
            let spans = regions.spans(outline.region);
            let ground = Ground::new(voxels, spans, &outline.rim, self.recipe.cell_height as f32);
            let volume = self
                .volumes
                .get(voxels.spans[spans[0] as usize].volume as usize);
            for sides in polygons::fill(&segments, outline.region)? {
                let corners: Vec<_> = sides.iter().map(|side| side.from.as_vec2()).collect();
                let [low, high] = ground.range(&corners);
                let (ground, volume) = (
                    tile.grounds.len() as u16,
                    volume.map_or(Entity::NONE, |volume| volume.entity),
                );
                tile.polygons.push(TilePolygon {
                    sides: sides.len() as u16,
                    ground,
                    volume,
                    low,
                    high,
                });
                for side in sides {
                    let (from, to) = (side.from.to_array(), side.to.to_array());
                    known.push(((outline.region, from, to), tile.sides.len() as u32));
                    wanted.push((side.beyond, to, from));
                    let twin = if outlines::is_border(side.beyond) {
                        Side::BORDER
                    } else {
                        Side::WALL
                    };
                    tile.sides.push(Side {
                        x: from[0] as u8,
                        z: from[1] as u8,
                        twin,
                    });
                }
            }
            tile.grounds.push(ground);
        }
        known.sort_unstable();
        for (side, wanted) in tile.sides.iter_mut().zip(wanted) {
            if let Ok(found) = known.binary_search_by_key(&wanted, |(key, _)| *key) {
                side.twin = known[found].1;
            }
        }
        Some(tile)
    }
}

impl Tile {
    /// Roughly how much memory it takes.
    pub fn bytes(&self) -> usize {
        256 + size_of_val(&self.polygons[..])
            + size_of_val(&self.sides[..])
            + self.grounds.iter().map(Ground::bytes).sum::<usize>()
    }
}
