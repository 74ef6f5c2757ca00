//! The tiles to choose from.

use imgui::{ListClipper, StyleVar};
use keel::glam::UVec2;
use keel::prelude::*;
use keel::standard::flat::{TileLayer, Tileset};
use keel::{Field, Type};

use super::sheet::Sheet;
use super::{Tiles, Tool};
use crate::content::file_name;
use crate::form::Form;
use crate::gui::{Gui, icons, theme};
use crate::pictures::Image;
use crate::{Editor, params};

/// The least and the most that a tile is shown at.
const SIDES: (f32, f32) = (24.0, 48.0);

/// The columns and rows that a picture is cut into.
fn cuts(tileset: &Tileset, image: Image) -> UVec2 {
    let (margin, spacing) = (tileset.margin as f32, tileset.spacing as f32);
    ((image.size - 2.0 * margin + spacing) / (tileset.tile_size.max(Vec2::ONE) + spacing))
        .floor()
        .as_uvec2()
}

/// The position of the tileset that a tile is of.
fn owner(sheet: &Sheet, tile: u32) -> Option<usize> {
    let before = sheet
        .grid
        .tilesets
        .iter()
        .enumerate()
        .filter(|(_, tileset)| tileset.first <= tile & TileLayer::NUMBER);
    before
        .max_by_key(|(_, tileset)| tileset.first)
        .map(|(at, _)| at)
}

/// A tile's picture, and the points of it that go in a cell's corners, clockwise from the top left.
pub fn corners(editor: Editor, sheet: &Sheet, tile: u32) -> Option<(Image, [[f32; 2]; 4])> {
    let tileset = &sheet.grid.tilesets[owner(sheet, tile)?];
    let image = editor.texture(&tileset.texture.0)?;
    let (at, cuts) = (
        (tile & TileLayer::NUMBER) - tileset.first,
        cuts(tileset, image),
    );
    let place =
        (at < cuts.element_product()).then(|| UVec2::new(at % cuts.x, at / cuts.x).as_vec2())?;
    let start = place * (tileset.tile_size + tileset.spacing as f32) + tileset.margin as f32;
    let points = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|[x, y]: [f32; 2]| {
        let flipped = |part: f32, bit| if tile & bit == 0 { part } else { 1.0 - part };
        let (x, y) = (flipped(x, TileLayer::FLIP_X), flipped(y, TileLayer::FLIP_Y));
        let point = if tile & TileLayer::TRANSPOSE == 0 {
            Vec2::new(x, y)
        } else {
            Vec2::new(y, x)
        };
        // A little inside its edges, so that no neighbour shows.
        ((start + 0.05 + point * (tileset.tile_size - 0.1)) / image.size).to_array()
    });
    Some((image, points))
}

impl Tiles {
    pub(super) fn draw_palette(&mut self, ui: &Gui, editor: Editor, sheet: &Sheet) -> Result<()> {
        ui.heading("Tiles");
        let (mut field, mut picture) = (Field::new("add_tileset", Type::Asset), Value::from(""));
        (field.holds, field.doc) = (
            "texture".to_owned(),
            "A picture to cut into tiles.".to_owned(),
        );
        if Form::new(ui, editor, "tiles").row(&field, &mut picture) {
            return self.add_tileset(editor, sheet, picture.as_str().unwrap_or_default());
        }
        if sheet.grid.tilesets.is_empty() {
            ui.placeholder(
                icons::IMAGE,
                "Choose a picture of tiles above,\nor drag one there from Content.",
            );
            return Ok(());
        }
        let from_file = sheet.grid.tilesets.len() - sheet.map.tilesets.len();
        if let Some(own) = owner(sheet, self.kept.tile).and_then(|at| at.checked_sub(from_file)) {
            self.draw_tileset(ui, editor, sheet, own)?;
            self.draw_solid(ui, editor, sheet, own)?;
        }
        ui.child_window("palette")
            .horizontal_scrollbar(true)
            .build(|| {
                for tileset in &sheet.grid.tilesets {
                    ui.text_disabled(file_name(&tileset.texture.0));
                    self.draw_tiles(ui, editor, sheet, tileset);
                }
            });
        Ok(())
    }

    fn draw_solid(&self, ui: &Gui, editor: Editor, sheet: &Sheet, own: usize) -> Result<()> {
        let (number, mut tilesets) = (
            self.kept.tile & TileLayer::NUMBER,
            sheet.map.tilesets.clone(),
        );
        let solid = &mut tilesets[own].solid;
        let mut is_solid = solid.contains(&number);
        ui.property(&format!("Tile {number}"));
        if !ui.checkbox("Solid", &mut is_solid) {
            return Ok(());
        }
        solid.retain(|other| *other != number);
        solid.extend(is_solid.then_some(number));
        solid.sort_unstable();
        sheet.write(editor, "Set solid tiles", params! { tilesets: tilesets })
    }

    fn add_tileset(&mut self, editor: Editor, sheet: &Sheet, texture: &str) -> Result<()> {
        if texture.is_empty() {
            return Ok(());
        }
        let end = |tileset: &Tileset| {
            tileset.first
                + editor
                    .texture(&tileset.texture.0)
                    .map_or(1, |image| cuts(tileset, image).element_product().max(1))
        };
        let first = sheet.grid.tilesets.iter().map(end).max().unwrap_or(1);
        let new = Tileset::from_value(&params! { texture: texture, first: first })?;
        self.kept.tile = first;
        sheet.write(
            editor,
            "Add tileset",
            params! { tilesets: [&sheet.map.tilesets[..], &[new]].concat() },
        )
    }

    /// In the picture's own rows, so that tiles which belong together stay together.
    fn draw_tiles(&mut self, ui: &Gui, editor: Editor, sheet: &Sheet, tileset: &Tileset) {
        let Some(cuts) = editor
            .texture(&tileset.texture.0)
            .map(|image| cuts(tileset, image))
            .filter(|cuts| cuts.min_element() > 0)
        else {
            return ui.paragraph(
                theme::WARNING,
                "This picture is missing, or smaller than one tile.",
            );
        };
        let side = (ui.content_region_avail()[0] / cuts.x as f32)
            .floor()
            .clamp(SIDES.0, SIDES.1);
        let (_id, _packed) = (
            ui.push_id_int(tileset.first as i32),
            ui.push_style_var(StyleVar::ItemSpacing([0.0, 0.0])),
        );
        for row in ListClipper::new(cuts.y as i32)
            .items_height(side)
            .begin(ui)
            .iter()
        {
            let (corner, first, _row) = (
                Vec2::from(ui.cursor_screen_pos()),
                tileset.first + row as u32 * cuts.x,
                ui.push_id_int(row),
            );
            if ui.invisible_button("row", [side * cuts.x as f32, side]) {
                let column = (((ui.pointer().x - corner.x) / side) as u32).min(cuts.x - 1);
                self.kept.tile = self.kept.tile & !TileLayer::NUMBER | (first + column);
                if ![Tool::Rectangle, Tool::Fill].contains(&self.kept.tool) {
                    self.kept.tool = Tool::Brush;
                }
            }
            let (skipped, shown) = (
                (ui.scroll_x() / side) as usize,
                (ui.window_size()[0] / side) as usize + 2,
            );
            for column in (0..cuts.x).skip(skipped).take(shown) {
                let (tile, min) = (first + column, corner + Vec2::X * side * column as f32);
                self.draw_tile(ui, editor, sheet, tile, [min, min + side]);
                if tileset.solid.contains(&tile) {
                    ui.fill(min + 2.0, Vec2::splat(8.0), theme::WELL, 4.0);
                    ui.fill(min + 3.0, Vec2::splat(6.0), theme::WARNING, 3.0);
                }
            }
        }
    }

    fn draw_tile(&self, ui: &Gui, editor: Editor, sheet: &Sheet, tile: u32, [min, max]: [Vec2; 2]) {
        ui.mark_area(&format!("Tile {tile}"), min, max);
        let (picture, list) = (corners(editor, sheet, tile), ui.get_window_draw_list());
        let (min, max) = ((min + 1.0).to_array(), (max - 1.0).to_array());
        list.add_rect(min, max, theme::WELL).filled(true).build();
        if let Some((image, [first, _, last, _])) = picture {
            list.add_image(image.id, min, max)
                .uv_min(first)
                .uv_max(last)
                .build();
        }
        if tile == self.kept.tile & TileLayer::NUMBER {
            list.add_rect(min, max, theme::TEXT).thickness(2.5).build();
        }
    }
}
