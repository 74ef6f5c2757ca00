//! A piece of the level as triangles, sorted into the tiles that they bear on.

use std::collections::BTreeMap;
use std::sync::Arc;

use keel::glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use keel::prelude::*;
use xxhash_rust::xxh3::Xxh3;

use super::{Recipe, TILE};
use crate::level::{Hull, Piece, Role, lay_flat};

/// The most tiles in one mesh.
pub const MOST_TILES: usize = 1 << 15;
/// The most triangles of one piece, each counted once for each tile that it bears on.
const MOST_TRIANGLES: usize = 1 << 25;
/// Within this many cells of the origin, an `f32` tells one from the next with room to spare.
const FURTHEST: f64 = (1 << 21) as f64;
/// Corners are rounded to this part of a cell, so that two tiles see them in the very same place.
const GRAIN: f64 = 256.0;

pub struct Solid {
    /// By the tile's column and row.
    pub shards: Vec<([i32; 2], Arc<Shard>)>,
}

/// The part of a piece that bears on one tile.
#[derive(Default)]
pub struct Shard {
    pub faces: Vec<Face>,
    /// Whether there is no ground inside it.
    pub filled: bool,
    /// Whether there is no ground on it either.
    pub obstacle: bool,
    pub digest: u64,
}

#[derive(Clone, Copy)]
pub struct Face {
    /// In voxels: X and Z from the corner of the tile's margin, and Y from zero.
    pub corners: [Vec3; 3],
    pub walkable: bool,
}

impl Solid {
    pub fn new(piece: &Piece, hull: &Hull, recipe: &Recipe) -> Result<Self, String> {
        let matrix = piece.placement.matrix().as_daffine3();
        let facing = f64::from(piece.placement.scale.signum().element_product());
        let steepest = DVec2::from_angle((f64::from(recipe.slope) + 1e-3).to_radians()).x;
        let (mut tiles, mut count) = (BTreeMap::<_, Vec<Face>>::new(), 0);
        for triangle in &hull.triangles {
            let mut corners = triangle.map(|corner| matrix.transform_point3(corner.as_dvec3()));
            let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]) * facing;
            let mut walkable =
                piece.role != Role::Obstacle && normal.y > steepest * normal.length();
            if recipe.flat {
                // A wall becomes a ceiling that is too low to pass under.
                walkable = piece.role == Role::Floor;
                let heights = if walkable { [0.0; 3] } else { [0.5, 0.5, 0.75] };
                corners = [0, 1, 2].map(|index| {
                    lay_flat(corners[index].as_vec3())
                        .with_y(heights[index])
                        .as_dvec3()
                });
            }
            let voxel = DVec3::new(recipe.cell_size, recipe.cell_height, recipe.cell_size);
            let corners = corners.map(|corner| {
                let corner = corner / voxel;
                ((corner * GRAIN).round() / GRAIN).with_y(corner.y)
            });
            let [first, last] = tiles_under(&corners, recipe)?;
            for tile in (first.x..=last.x).flat_map(|x| (first.y..=last.y).map(move |z| [x, z])) {
                let origin = (IVec2::from(tile) * TILE - recipe.margin()).as_dvec2();
                let corners =
                    corners.map(|corner| (corner - DVec3::new(origin.x, 0.0, origin.y)).as_vec3());
                tiles
                    .entry(tile)
                    .or_default()
                    .push(Face { corners, walkable });
                count += 1;
            }
            if tiles.len() > MOST_TILES || count > MOST_TRIANGLES {
                return Err(too_large(recipe));
            }
        }
        let obstacle = piece.role == Role::Obstacle && !recipe.flat;
        let shard = |faces| {
            Arc::new(Shard::new(
                faces,
                obstacle || hull.convex && !recipe.flat,
                obstacle,
            ))
        };
        Ok(Self {
            shards: tiles
                .into_iter()
                .map(|(tile, faces)| (tile, shard(faces)))
                .collect(),
        })
    }
}

/// The first and last tile that a triangle bears on.
fn tiles_under(corners: &[DVec3; 3], recipe: &Recipe) -> Result<[IVec2; 2], String> {
    let (min, max) = (
        corners[0].min(corners[1]).min(corners[2]),
        corners[0].max(corners[1]).max(corners[2]),
    );
    let margin = f64::from(recipe.margin());
    let tile = |cell: DVec2| (cell / f64::from(TILE)).floor();
    let (first, last) = (tile(min.xz() - margin), tile(max.xz() + margin));
    if (last - first + 1.0).element_product() > MOST_TILES as f64 {
        return Err(too_large(recipe));
    }
    if !corners
        .iter()
        .all(|corner| corner.abs().cmplt(DVec3::splat(FURTHEST)).all())
    {
        let reach = FURTHEST * recipe.cell_size.min(recipe.cell_height);
        return Err(format!(
            "it is too far from the origin for cells of this size; keep it within {reach:.0} m"
        ));
    }
    Ok([first.as_ivec2(), last.as_ivec2()])
}

pub fn too_large(recipe: &Recipe) -> String {
    let (size, side) = (
        recipe.cell_size as f32,
        (MOST_TILES as f64).sqrt() * f64::from(TILE) * recipe.cell_size,
    );
    format!(
        "the level is too large for a `cell_size` of {size} m and would need too much memory; \
         raise `cell_size`, or keep to the area of a square of {side:.0} m"
    )
}

impl Shard {
    fn new(faces: Vec<Face>, filled: bool, obstacle: bool) -> Self {
        let (mut hash, mut bytes) = (Xxh3::new(), vec![u8::from(filled), u8::from(obstacle)]);
        for faces in faces.chunks(1024) {
            for face in faces {
                face.corners
                    .iter()
                    .for_each(|corner| corner.pack(&mut bytes));
                bytes.push(face.walkable.into());
            }
            hash.update(&bytes);
            bytes.clear();
        }
        Self {
            faces,
            filled,
            obstacle,
            digest: hash.digest(),
        }
    }
}
