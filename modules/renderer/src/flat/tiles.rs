//! From tilemaps to quads.
//!
//! A layer is one quad for each tileset that it uses, whose shader looks up the cell under each
//! pixel. So there are no seams to show, and a large map costs no more than a small one.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use keel::glam::{Affine3A, Vec4};
use keel::prelude::*;
use keel::standard::assets::Assets;
use keel::standard::flat::{TileLayer, Tilemap, Tileset};
use wgpu::TextureUsages;
use wgpu::util::DeviceExt;

use super::collage::{Collage, Fill, Owner};
use super::pictures::Picture;
use super::quad::{Quad, SMOOTH, clean_mipmaps};
use crate::frame::Frame;
use crate::gpu::{Gpu, picture};
use crate::scene::enabled;

/// A packed cell is its tile's position in the tileset in this many bits, then the tileset's
/// position counted from 1, then its flips. `tiles.wgsl` unpacks it.
const TILE_BITS: u32 = 17;
const MAX_TILESETS: usize = 4095;

/// A tilemap without its tiles, which are dear to copy.
#[derive(Component, Clone, Default)]
#[keel(name = "tilemap")]
pub struct Layout {
    map: Asset,
    cell_size: Vec2,
    layer: i32,
    canvas: Option<Entity>,
}

/// One layer's cells.
pub struct Cells {
    pub view: wgpu::TextureView,
    size: [u32; 2],
    packed: Vec<u32>,
    /// The positions of the tilesets that it uses.
    tilesets: BTreeSet<usize>,
}

#[derive(Default)]
pub struct Tiles(BTreeMap<Entity, Map>);

#[derive(Default)]
struct Map {
    /// That of its file.
    version: u64,
    /// In order of their first tiles.
    tilesets: Vec<Tileset>,
    /// Their rows have gone into their cells.
    layers: Vec<(TileLayer, Rc<Cells>)>,
}

impl Tiles {
    pub fn add(
        &mut self,
        frame: &Frame,
        collage: &mut Collage,
        picture: &mut impl FnMut(&Asset) -> Picture,
    ) -> Result<()> {
        let world = frame.ctx.world();
        let changes = world.changes::<Tilemap>()?;
        let is_stale =
            |entity: &Entity| changes.all || changes.entities.binary_search(entity).is_ok();
        let mut kept = std::mem::take(&mut self.0);
        let (entities, layouts): (Vec<_>, Vec<_>) = enabled::<Layout>(world)?.into_iter().unzip();
        let placements = frame.moment.place(world, &entities)?;
        for ((entity, layout), at) in entities.into_iter().zip(layouts).zip(placements) {
            let version = file_version(frame.ctx, &layout.map)?;
            let map = kept.remove(&entity);
            let map = map.filter(|map| map.version == version && !is_stale(&entity));
            let map = map.unwrap_or_else(|| Map {
                version,
                // The module `tilemap` reports what is wrong with a map.
                ..Map::read(frame, entity).unwrap_or_default()
            });
            let space = at.matrix() * Affine3A::from_scale(layout.cell_size.extend(1.0));
            for (layer, cells) in &map.layers {
                let owner = Owner {
                    entity,
                    position: at.position,
                    layer: layout.layer.saturating_add(layer.layer),
                    canvas: layout.canvas,
                };
                for &used in &cells.tilesets {
                    let picture = picture(&map.tilesets[used].texture);
                    let quad = map.quad(&space, layer, cells, used, &picture);
                    let fill = collage.add_fill(Fill::Tiles(picture, Rc::clone(cells)));
                    collage.add(&owner, fill, quad);
                }
            }
            self.0.insert(entity, map);
        }
        Ok(())
    }
}

fn file_version(ctx: &Context, file: &Asset) -> Result<u64> {
    if file.0.is_empty() {
        return Ok(0);
    }
    let versions = (ctx.service::<dyn Assets>()).versions(std::slice::from_ref(file));
    Ok(versions?.pop().unwrap_or(0))
}

impl Map {
    fn read(frame: &Frame, entity: Entity) -> Result<Self> {
        let component = frame.ctx.world().get::<Tilemap>(entity)?;
        let mut grid = component.unwrap_or_default().grid(frame.ctx)?;
        grid.tilesets.sort_by_key(|tileset| tileset.first);
        grid.tilesets.truncate(MAX_TILESETS);
        let mut layers = Vec::new();
        for mut layer in grid.layers {
            let rows = std::mem::take(&mut layer.rows);
            if rows.iter().any(|row| !row.is_empty()) {
                let cells = Cells::new(frame.gpu, &rows, &grid.tilesets)?;
                layers.push((layer, Rc::new(cells)));
            }
        }
        Ok(Self {
            version: 0,
            tilesets: grid.tilesets,
            layers,
        })
    }

    fn quad(
        &self,
        space: &Affine3A,
        layer: &TileLayer,
        cells: &Cells,
        used: usize,
        picture: &Picture,
    ) -> Quad {
        let tileset = &self.tilesets[used];
        let (margin, spacing) = (tileset.margin as f32, tileset.spacing as f32);
        let region = Vec4::from((tileset.tile_size.max(Vec2::ONE), margin, spacing));
        let extent = cells.size.map(|side| side as f32);
        let corner = layer.offset * Vec2::new(1.0, -1.0);
        let flags = picture.form | if tileset.smooth { SMOOTH } else { 0 };
        Quad {
            extent,
            region: region.into(),
            form: clean_mipmaps(region, picture.texture.size) | flags | ((used as u32 + 1) << 16),
            ..Quad::new(space, corner, extent.into(), layer.color)
        }
    }
}

impl Cells {
    fn new(gpu: &Gpu, rows: &[Vec<u32>], tilesets: &[Tileset]) -> Result<Self> {
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        let (mut packed, mut used) = (vec![0; width * rows.len()], BTreeSet::new());
        for (row, packed) in rows.iter().zip(packed.chunks_mut(width)) {
            for (cell, packed) in row.iter().zip(packed) {
                let number = cell & TileLayer::NUMBER;
                let count = tilesets.partition_point(|tileset| tileset.first <= number);
                if let (1.., Some(at)) = (number, count.checked_sub(1)) {
                    let tile = (number - tilesets[at].first).min((1 << TILE_BITS) - 1);
                    let flips = TileLayer::FLIP_X | TileLayer::FLIP_Y | TileLayer::TRANSPOSE;
                    *packed = tile | ((count as u32) << TILE_BITS) | (cell & flips);
                    used.insert(at);
                }
            }
        }
        let size = [width as u32, rows.len() as u32];
        let format = wgpu::TextureFormat::R32Uint;
        let descriptor = picture("cells", size, format, TextureUsages::TEXTURE_BINDING);
        let (order, bytes) = (Default::default(), bytemuck::cast_slice(&packed));
        let view = gpu.fallible(|| {
            let texture =
                (gpu.device).create_texture_with_data(&gpu.queue, &descriptor, order, bytes);
            texture.create_view(&Default::default())
        })?;
        Ok(Self {
            view,
            size,
            packed,
            tilesets: used,
        })
    }

    /// Whether there is a tile at a point, in cells from the top left.
    pub fn holds(&self, point: Vec2) -> bool {
        let at = point.y as usize * self.size[0] as usize + point.x as usize;
        self.packed.get(at).is_some_and(|cell| *cell != 0)
    }
}
