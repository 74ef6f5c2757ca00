//! Grids of tiles.

use glam::Vec2;

use crate::standard::assets::{AssetData, Assets};
use crate::{Asset, Color, Component, Context, Data, Entity, Error, Result};

/// Draws layers of tiles, and gives its entity a `collider2d` of those that are solid.
///
/// Its entity is at the top left corner. Columns run along +X, and rows along -Y.
#[keel_macros::open]
#[derive(Component, Clone, Debug, PartialEq)]
#[keel(name = "tilemap", replicated)]
pub struct Tilemap {
    /// A map file, whose tilesets and layers come before those given here.
    #[keel(live, holds = "tilemap")]
    pub map: Asset,
    /// The pictures of the tiles.
    #[keel(live)]
    pub tilesets: Vec<Tileset>,
    /// From the bottom up.
    #[keel(live)]
    pub layers: Vec<TileLayer>,
    /// Tiles that take the place of the layers' own. Of two for one cell, the later counts.
    #[keel(live)]
    pub edits: Vec<TileEdit>,
    /// The size of a cell.
    #[keel(live, default = Vec2::ONE, unit = "m")]
    pub cell_size: Vec2,
    /// Added to the `layer` of each of its layers.
    #[keel(live)]
    pub layer: i32,
    /// The canvas to draw on, in place of the world.
    #[keel(live, needs = "canvas")]
    pub canvas: Option<Entity>,
}

/// A picture that is cut into tiles, which are numbered along its rows.
#[keel_macros::open]
#[derive(Data, Clone, Debug, PartialEq)]
pub struct Tileset {
    /// The picture.
    pub texture: Asset,
    /// The number of its first tile. Its numbers end where another tileset's begin.
    #[keel(default = 1, min = 1, max = 268_435_455)]
    pub first: u32,
    /// The size of a tile.
    #[keel(default = Vec2::splat(16.0), unit = "px")]
    pub tile_size: Vec2,
    /// The border around all the tiles.
    #[keel(unit = "px")]
    pub margin: u32,
    /// The gap between two tiles.
    #[keel(unit = "px")]
    pub spacing: u32,
    /// The numbers of the tiles that block the way, as the layers write them.
    pub solid: Vec<u32>,
    /// Blends a tile's pixels when it is enlarged. Off suits pixel art.
    pub smooth: bool,
}

/// One sheet of tiles.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct TileLayer {
    /// What edits call it.
    pub name: String,
    /// Tile numbers, in rows from the top. 0 is an empty cell, as is the rest of a short row.
    pub rows: Vec<Vec<u32>>,
    /// How many cells it lies to the right of and below the entity.
    pub offset: Vec2,
    /// Multiplies its tiles. With an alpha of 0 it is unseen, and still solid.
    pub color: Color,
    /// A higher layer covers a lower one, and sprites cover the tiles of their own.
    pub layer: i32,
    /// Makes every tile on it solid, or none. Unset leaves that to the tilesets.
    pub solid: Option<bool>,
}

impl TileLayer {
    /// The most columns and rows that a layer has.
    pub const MAX_SIDE: u32 = 4096;
    /// The bits of a cell that are its tile's number.
    pub const NUMBER: u32 = 0x0FFF_FFFF;
    /// Added to a tile's number, swaps its left and right.
    pub const FLIP_X: u32 = 1 << 31;
    /// Added to a tile's number, swaps its top and bottom.
    pub const FLIP_Y: u32 = 1 << 30;
    /// Added to a tile's number, swaps its axes before any flip. With one flip, it turns the tile.
    pub const TRANSPOSE: u32 = 1 << 29;
}

/// One changed cell.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct TileEdit {
    /// The layer's name; empty for the first layer.
    pub layer: String,
    /// From 0 at the left.
    #[keel(max = 4095)]
    pub column: u32,
    /// From 0 at the top.
    #[keel(max = 4095)]
    pub row: u32,
    /// The tile's number; 0 empties the cell.
    pub tile: u32,
}

/// Tilesets and layers: what a map file imports as.
#[keel_macros::open]
#[derive(Data, Clone, Debug, Default, PartialEq)]
pub struct TileGrid {
    /// The pictures of the tiles.
    pub tilesets: Vec<Tileset>,
    /// From the bottom up.
    pub layers: Vec<TileLayer>,
}

impl AssetData for TileGrid {
    const KIND: &'static str = "tilemap";
}

impl TileGrid {
    /// The position of the layer with this name, or for an empty name of the first.
    pub fn layer(&self, name: &str) -> Result<usize> {
        let names = || self.layers.iter().map(|layer| layer.name.as_str());
        let found = names().position(|known| known == name || name.is_empty());
        found.ok_or_else(|| match self.layers.is_empty() {
            true => Error::invalid("the tilemap has no `layers`"),
            false => Error::invalid(crate::unknown_name("tile layer", name, names())),
        })
    }
}

impl Tilemap {
    /// The tiles as they stand: the file's, its own, and the edits. It copies them all, so keep
    /// the result until the component changes. The module must use [`Assets`].
    pub fn grid(&self, ctx: &Context) -> Result<TileGrid> {
        let mut grid = match self.map.0.is_empty() {
            true => TileGrid::default(),
            false => ctx.service::<dyn Assets>().get(&self.map)?,
        };
        grid.tilesets.extend_from_slice(&self.tilesets);
        grid.layers.extend_from_slice(&self.layers);
        let most = TileLayer::MAX_SIDE as usize;
        let too_large = || Error::invalid(format_args!("a layer is at most {most} tiles a side"));
        let mut layers = grid.layers.iter().map(|layer| &layer.rows);
        if layers.any(|rows| rows.len() > most || rows.iter().any(|row| row.len() > most)) {
            return Err(too_large());
        }
        for edit in &self.edits {
            let layer = grid.layer(&edit.layer).map_err(|e| e.at("edits"))?;
            let (column, row) = (edit.column as usize, edit.row as usize);
            if column.max(row) >= most {
                return Err(too_large().at("edits"));
            }
            let rows = &mut grid.layers[layer].rows;
            rows.resize(rows.len().max(row + 1), Vec::new());
            let cells = &mut rows[row];
            cells.resize(cells.len().max(column + 1), 0);
            cells[column] = edit.tile;
        }
        Ok(grid)
    }
}
