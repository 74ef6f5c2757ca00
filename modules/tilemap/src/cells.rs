//! `tilemap.get` and `tilemap.set`.

use keel::prelude::*;
use keel::standard::flat::{TileEdit, TileGrid, Tilemap};

use crate::Tiles;
use crate::solids::Solid;

#[derive(Data, Clone, Default)]
pub struct Address {
    /// The id or the name of the tilemap's entity.
    #[keel(required)]
    entity: String,
    /// The layer's name; empty for the first layer.
    layer: String,
    /// From 0 at the left.
    #[keel(required, max = 4095)]
    column: u32,
    /// From 0 at the top.
    #[keel(required, max = 4095)]
    row: u32,
}

#[derive(Data, Clone, Default)]
pub struct Change {
    /// The id or the name of the tilemap's entity.
    #[keel(required)]
    entity: String,
    /// The layer's name; empty for the first layer.
    layer: String,
    /// From 0 at the left.
    #[keel(required, max = 4095)]
    column: u32,
    /// From 0 at the top.
    #[keel(required, max = 4095)]
    row: u32,
    /// The tile's number; 0 empties the cell.
    #[keel(required)]
    tile: u32,
}

#[derive(Data, Clone, Default)]
pub struct Cell {
    tile: u32,
    solid: bool,
}

pub fn get(_: &Tiles, ctx: &Context, address: Address) -> Result<Cell> {
    let (_, _, grid) = find(ctx, &address.entity)?;
    let layer = &grid.layers[grid.layer(&address.layer)?];
    let row = layer.rows.get(address.row as usize);
    let tile = row.and_then(|cells| cells.get(address.column as usize));
    let tile = tile.copied().unwrap_or(0);
    let solid = Solid::of(&grid).holds(layer, tile);
    Ok(Cell { tile, solid })
}

pub fn set(_: &Tiles, ctx: &Context, change: Change) -> Result<()> {
    let (entity, mut map, grid) = find(ctx, &change.entity)?;
    let (layer, column, row) = (grid.layer(&change.layer)?, change.column, change.row);
    (map.edits).retain(|edit| {
        (edit.column, edit.row) != (column, row) || grid.layer(&edit.layer) != Ok(layer)
    });
    map.edits.push(TileEdit {
        layer: change.layer,
        column,
        row,
        tile: change.tile,
        ..Default::default()
    });
    ctx.world().set(entity, &map)?;
    // A module's own writes fire none of its hooks.
    match ctx.world().why_inactive::<Tilemap>(entity)? {
        None => crate::solids::rebuild(ctx, entity, &map),
        Some(_) => Ok(()),
    }
}

fn find(ctx: &Context, name: &str) -> Result<(Entity, Tilemap, TileGrid)> {
    let world = ctx.world();
    let entity = match name.parse().map(Entity) {
        Ok(entity) if world.exists(entity)? => Some(entity),
        _ => world.find(name)?,
    };
    let missing = || Error::invalid(format_args!("there is no entity `{name}`"));
    let entity = entity.ok_or_else(missing)?;
    let lacking = || Error::invalid(format_args!("the entity `{name}` has no `tilemap`"));
    let map = world.get::<Tilemap>(entity)?.ok_or_else(lacking)?;
    let grid = map.grid(ctx)?;
    Ok((entity, map, grid))
}
