//! The tilemap that is being painted.

use std::collections::HashSet;

use keel::prelude::*;
use keel::standard::flat::{TileEdit, TileGrid, TileLayer, Tilemap};

use super::Cell;
use crate::{Editor, params};

pub struct Sheet {
    revision: u64,
    pub entity: Entity,
    pub map: Tilemap,
    /// Its file's tilesets and layers, then its own, with the edits made.
    pub grid: TileGrid,
}

impl Sheet {
    pub fn of_selection(editor: Editor) -> Result<Option<Self>> {
        let found = editor
            .primary()
            .and_then(|entity| Some((entity, editor.world().get::<Tilemap>(entity).ok()??)));
        let sheet = |(entity, map): (Entity, Tilemap)| {
            Ok(Self {
                revision: editor.revision(),
                entity,
                grid: map.grid(editor.ctx)?,
                map,
            })
        };
        found.map(sheet).transpose()
    }

    pub fn is_current(&self, editor: Editor) -> bool {
        self.revision == editor.revision() && Some(self.entity) == editor.primary()
    }

    pub fn tile(&self, layer: usize, cell: Cell) -> u32 {
        let row = self
            .grid
            .layers
            .get(layer)
            .and_then(|layer| layer.rows.get(cell.y as usize));
        row.and_then(|row| row.get(cell.x as usize))
            .copied()
            .unwrap_or(0)
    }

    /// The columns and rows that any layer reaches.
    pub fn extent(&self) -> Cell {
        let extent = |layer: &TileLayer| {
            Cell::new(
                layer.rows.iter().map(Vec::len).max().unwrap_or(0) as u32,
                layer.rows.len() as u32,
            )
        };
        self.grid
            .layers
            .iter()
            .map(extent)
            .fold(Cell::ZERO, Cell::max)
    }

    pub fn new_layer(&self) -> TileLayer {
        let mut names = (self.grid.layers.len() + 1..).map(|number| format!("layer {number}"));
        let name = names
            .find(|name| self.grid.layer(name).is_err())
            .unwrap_or_default();
        TileLayer {
            name,
            color: Color::WHITE,
            ..TileLayer::default()
        }
    }

    pub fn write(&self, editor: Editor, label: &str, fields: Value) -> Result<()> {
        editor
            .edit(
                label,
                "world.set",
                params! { entity: self.entity, component: Tilemap::NAME, fields: fields },
            )
            .map(drop)
    }

    /// Puts a tile in some cells. The component's own layers are changed in place, and a file's through `edits`.
    pub fn put(
        &self,
        editor: Editor,
        label: &str,
        layer: usize,
        mut cells: Vec<Cell>,
        tile: u32,
    ) -> Result<()> {
        let mut painted = HashSet::new();
        cells.retain(|cell| self.tile(layer, *cell) != tile && painted.insert(*cell));
        if cells.is_empty() {
            return Ok(());
        }
        let (mut layers, mut edits) = (self.map.layers.clone(), self.map.edits.clone());
        edits.retain(|edit| {
            !painted.contains(&Cell::new(edit.column, edit.row))
                || self.grid.layer(&edit.layer) != Ok(layer)
        });
        let own = layer.checked_sub(self.grid.layers.len() - layers.len());
        if self.grid.layers.is_empty() {
            layers.push(self.new_layer());
        }
        match own {
            Some(own) => paint(&mut layers[own].rows, &cells, tile),
            None => {
                let name = &self.grid.layers[layer].name;
                if self.grid.layer(name) != Ok(layer) {
                    return Err(Error::invalid(
                        "this layer needs a name of its own in the map's file, to be painted here",
                    ));
                }
                edits.extend(cells.iter().map(|cell| TileEdit {
                    layer: name.clone(),
                    column: cell.x,
                    row: cell.y,
                    tile,
                    ..Default::default()
                }));
            }
        }
        self.write(editor, label, params! { layers: layers, edits: edits })
    }
}

/// Empty cells at the ends are left out, so that erasing gives back what was there before.
fn paint(rows: &mut Vec<Vec<u32>>, cells: &[Cell], tile: u32) {
    for (column, row) in cells.iter().map(|cell| (cell.x as usize, cell.y as usize)) {
        rows.resize(rows.len().max(row + 1), Vec::new());
        let row = &mut rows[row];
        row.resize(row.len().max(column + 1), 0);
        row[column] = tile;
    }
    rows.iter_mut().for_each(|row| {
        row.truncate(
            row.iter()
                .rposition(|tile| *tile != 0)
                .map_or(0, |last| last + 1),
        )
    });
    rows.truncate(
        rows.iter()
            .rposition(|row| !row.is_empty())
            .map_or(0, |last| last + 1),
    );
}
