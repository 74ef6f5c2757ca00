//! From solid tiles to the `collider2d` of their map's entity.

use std::collections::{BTreeMap, BTreeSet};

use keel::prelude::*;
use keel::standard::flat::{TileGrid, TileLayer, Tilemap};
use keel::standard::physics::Shape2d;

use crate::Tiles;

/// The part of a collider that the tiles decide. Its friction, layer and the rest are the user's.
#[derive(Component, Clone, Default, PartialEq)]
#[keel(name = "collider2d")]
struct Walls {
    shape: Shape2d,
    points: Vec<Vec2>,
}

impl Hooks<Tilemap> for Tiles {
    fn on_start(&mut self, ctx: &Context, entity: Entity, map: Tilemap) -> Result<()> {
        rebuild(ctx, entity, &map)
    }

    fn on_live(&mut self, ctx: &Context, entity: Entity, map: Tilemap) -> Result<bool> {
        rebuild(ctx, entity, &map).map(|()| true)
    }

    fn on_stop(&mut self, ctx: &Context, entity: Entity) {
        if let Err(error) = build(ctx.world(), entity, Vec::new()) {
            keel::warn!("the solid tiles of entity {entity} stay: {error}");
        }
    }
}

pub fn rebuild(ctx: &Context, entity: Entity, map: &Tilemap) -> Result<()> {
    let grid = map.grid(ctx)?;
    check(map, &grid)?;
    let (solid, mut points) = (Solid::of(&grid), Vec::new());
    let cell = map.cell_size * Vec2::new(1.0, -1.0);
    for layer in &grid.layers {
        let corners = solid.boxes(layer).into_iter().flatten();
        let corners = corners.map(|[column, row]| Vec2::new(column as f32, row as f32));
        points.extend(corners.map(|corner| (corner + layer.offset) * cell));
    }
    build(ctx.world(), entity, points)
}

fn build(world: World, entity: Entity, points: Vec<Vec2>) -> Result<()> {
    let shape = Shape2d::Boxes;
    let is_built = (world.get::<Walls>(entity)?).is_some_and(|walls| walls.shape == shape);
    if points.is_empty() && !is_built {
        return Ok(());
    }
    world.set(entity, &Walls { shape, points })
}

fn check(map: &Tilemap, grid: &TileGrid) -> Result<()> {
    if !(map.cell_size.is_finite() && map.cell_size.min_element() > 0.0) {
        return Err(Error::invalid("both parts of `cell_size` must be above 0"));
    }
    let mut firsts = BTreeSet::new();
    for (at, tileset) in grid.tilesets.iter().enumerate() {
        let (size, first) = (tileset.tile_size, tileset.first);
        let cause = if !(size.min_element() >= 1.0 && size == size.round()) {
            format!("`tile_size` is {size}; give it in whole pixels")
        } else if !firsts.insert(first) {
            format!("another starts at {first} too; set `first` past that one's last tile")
        } else {
            continue;
        };
        return Err(Error::invalid(cause).at(format_args!("tileset {}", at + 1)));
    }
    Ok(())
}

/// The numbers of the solid tiles.
pub struct Solid(BTreeSet<u32>);

/// Two opposite corners, each as a column and a row.
type Block = [[usize; 2]; 2];

impl Solid {
    pub fn of(grid: &TileGrid) -> Self {
        let lists = grid.tilesets.iter().map(|tileset| &tileset.solid);
        Self(lists.flatten().copied().collect())
    }

    pub fn holds(&self, layer: &TileLayer, cell: u32) -> bool {
        let number = cell & TileLayer::NUMBER;
        number != 0 && layer.solid.unwrap_or_else(|| self.0.contains(&number))
    }

    /// Each row's runs of solid cells, joined with the same run in the rows below. A floor is so
    /// one box, with no joints to catch on.
    fn boxes(&self, layer: &TileLayer) -> Vec<Block> {
        let mut boxes: Vec<Block> = Vec::new();
        let mut above = BTreeMap::new();
        for (row, cells) in layer.rows.iter().enumerate() {
            let (mut here, mut right) = (BTreeMap::new(), 0);
            let solid: Vec<bool> = cells.iter().map(|cell| self.holds(layer, *cell)).collect();
            for run in solid.chunk_by(|a, b| a == b) {
                let left = right;
                right += run.len();
                if run[0] {
                    let at = above.remove(&(left, right)).unwrap_or_else(|| {
                        boxes.push([[left, row], [right, row]]);
                        boxes.len() - 1
                    });
                    boxes[at][1][1] = row + 1;
                    here.insert((left, right), at);
                }
            }
            above = here;
        }
        boxes
    }
}
