//! Painting the selected tilemap in the viewport.

mod palette;
mod sheet;
mod stroke;

use imgui::Key;
use keel::glam::UVec2;
use keel::prelude::*;
use keel::standard::flat::{TileLayer, Tilemap};

use crate::form::{Form, title};
use crate::gui::{Chord, Gui, icons, theme};
use crate::panel::{About, Panel, Place, State};
use crate::viewport::Sight;
use crate::{Editor, params};
use sheet::Sheet;
use stroke::Stroke;

const TOOLS: [(Tool, &str, &str); 5] = [
    (Tool::Brush, icons::BRUSH, "Brush (B)"),
    (Tool::Rectangle, icons::SQUARE, "Rectangle"),
    (Tool::Fill, icons::PAINT_BUCKET, "Fill"),
    (Tool::Eraser, icons::ERASER, "Eraser (or hold Shift)"),
    (Tool::Picker, icons::PIPETTE, "Pick a tile (or hold Ctrl)"),
];

#[derive(Default)]
pub struct Tiles {
    kept: Kept,
    sheet: Option<Sheet>,
    stroke: Option<Stroke>,
    /// Whether the panel has been in sight since the viewport was last drawn. Only then does it paint.
    is_shown: bool,
}

#[derive(Data, Clone)]
struct Kept {
    tool: Tool,
    /// The number of the tile to paint, with its flips.
    #[keel(default = 1)]
    tile: u32,
    /// The position of the layer to paint on.
    layer: u32,
}

#[derive(Data, Clone, Copy, Default, PartialEq)]
enum Tool {
    #[default]
    Brush,
    Rectangle,
    Fill,
    Eraser,
    Picker,
    /// The pointer selects and moves, as it does without the panel.
    Off,
}

impl Panel for Tiles {
    fn about(&self) -> About {
        About {
            open: false,
            ..About::new("Tiles", icons::GRID_3X3, Place::Right)
        }
    }

    fn state(&mut self) -> Option<&mut dyn State> {
        Some(&mut self.kept)
    }

    fn draw(&mut self, ui: &Gui, editor: Editor) -> Result<()> {
        let Some(sheet) = self.take_sheet(editor)? else {
            return offer_tilemaps(ui, editor);
        };
        self.is_shown = true;
        self.draw_tools(ui);
        editor.report(self.draw_layers(ui, editor, &sheet));
        editor.report(self.draw_palette(ui, editor, &sheet));
        self.sheet = Some(sheet);
        Ok(())
    }

    fn over_viewport(&mut self, ui: &Gui, editor: Editor, sight: &Sight) -> Result<bool> {
        if !std::mem::take(&mut self.is_shown) {
            return Ok(false);
        }
        if sight.hovered && !ui.io().want_text_input && ui.pressed(Chord::plain(Key::B)) {
            self.kept.tool = if self.kept.tool == Tool::Brush {
                Tool::Off
            } else {
                Tool::Brush
            };
        }
        let sheet = self.take_sheet(editor).ok().flatten();
        let Some(sheet) =
            sheet.filter(|sheet| self.kept.tool != Tool::Off && !sheet.grid.tilesets.is_empty())
        else {
            return Ok(false);
        };
        editor.report(self.paint(ui, editor, sight, &sheet));
        self.sheet = Some(sheet);
        Ok(true)
    }
}

impl Tiles {
    fn take_sheet(&mut self, editor: Editor) -> Result<Option<Sheet>> {
        match self.sheet.take().filter(|sheet| sheet.is_current(editor)) {
            None => Sheet::of_selection(editor),
            current => Ok(current),
        }
    }

    fn layer(&self, sheet: &Sheet) -> usize {
        (self.kept.layer as usize).min(sheet.grid.layers.len().saturating_sub(1))
    }

    fn draw_tools(&mut self, ui: &Gui) {
        for (tool, icon, name) in [(Tool::Off, icons::MOUSE_POINTER_2, "Select and move")]
            .into_iter()
            .chain(TOOLS)
        {
            if ui.toggle(icon, name, self.kept.tool == tool) {
                self.kept.tool = tool;
            }
            ui.same_line_with_spacing(0.0, 2.0);
        }
        ui.divider();
        for (bit, icon, name) in [
            (TileLayer::FLIP_X, icons::FLIP_VERTICAL_2, "Flip across"),
            (TileLayer::FLIP_Y, icons::FLIP_HORIZONTAL_2, "Flip down"),
        ] {
            if ui.toggle(icon, name, self.kept.tile & bit != 0) {
                self.kept.tile ^= bit;
            }
            ui.same_line_with_spacing(0.0, 2.0);
        }
        if ui.icon_button(icons::ROTATE_CCW, "Turn") {
            self.kept.tile = turned(self.kept.tile);
        }
    }

    fn draw_layers(&mut self, ui: &Gui, editor: Editor, sheet: &Sheet) -> Result<()> {
        ui.heading("Layers");
        for (at, layer) in sheet.grid.layers.iter().enumerate().rev() {
            let (_id, name) = (
                ui.push_id_usize(at),
                if layer.name.is_empty() {
                    format!("Layer {}", at + 1)
                } else {
                    layer.name.clone()
                },
            );
            if ui.list_item(icons::LAYERS, &name, at == self.layer(sheet)) {
                self.kept.layer = at as u32;
            }
        }
        if ui.button(format!("{}  Add layer", icons::PLUS)) {
            self.kept.layer = sheet.grid.layers.len() as u32;
            sheet.write(
                editor,
                "Add tile layer",
                params! { layers: [&sheet.map.layers[..], &[sheet.new_layer()]].concat() },
            )?;
        }
        Ok(())
    }

    /// The fields of the tileset that the chosen tile is of.
    fn draw_tileset(&self, ui: &Gui, editor: Editor, sheet: &Sheet, own: usize) -> Result<()> {
        let (form, ty, mut tilesets) = (
            Form::new(ui, editor, "tileset"),
            keel::standard::flat::Tileset::ty(),
            sheet.map.tilesets.clone(),
        );
        let fields = ty
            .fields()
            .iter()
            .filter(|field| ["tile_size", "margin", "spacing"].contains(&field.name.as_str()));
        let mut value = tilesets[own].to_value();
        let Some(field) = form.rows(&Vec::from_iter(fields.cloned()), &mut value) else {
            return Ok(());
        };
        tilesets[own] = Data::from_value(&value)?;
        sheet.write(
            editor,
            &format!("Set {}", title(&field).to_lowercase()),
            params! { tilesets: tilesets },
        )
    }
}

/// A tile a quarter of a turn to the left.
fn turned(tile: u32) -> u32 {
    let [across, down] = [TileLayer::FLIP_X, TileLayer::FLIP_Y].map(|bit| tile & bit != 0);
    let flips =
        if down { TileLayer::FLIP_X } else { 0 } | if across { 0 } else { TileLayer::FLIP_Y };
    (tile & !(TileLayer::FLIP_X | TileLayer::FLIP_Y) ^ TileLayer::TRANSPOSE) | flips
}

fn offer_tilemaps(ui: &Gui, editor: Editor) -> Result<()> {
    ui.paragraph(theme::DIM, "Select a tilemap to paint it.");
    ui.spacing();
    for entity in editor
        .world()
        .members(Tilemap::NAME)
        .unwrap_or_default()
        .into_iter()
        .take(100)
    {
        let (_id, name) = (
            ui.push_id_usize(entity.0 as usize),
            editor.outline().label(entity),
        );
        if ui.list_item(icons::GRID_3X3, &name, false) {
            editor.select([entity]);
        }
    }
    ui.spacing();
    if ui.button_with_size(
        format!("{}  New tilemap", icons::PLUS),
        [-f32::MIN_POSITIVE, 28.0],
    ) {
        // Its cells lie right of and below it, so this puts the first ones in sight.
        let corner = (editor.module.shell.looking_at.get() + Vec3::new(-8.0, 5.0, 0.0))
            .round()
            .with_z(0.0);
        let name = editor
            .outline()
            .fresh_names(&["Tilemap".to_owned()], &[])
            .concat();
        let components =
            params! { transform: params! { position: corner }, tilemap: Value::Map(Vec::new()) };
        let made = editor.edit(
            "Create Tilemap",
            "world.spawn",
            params! { name: name, components: components },
        )?;
        editor.select([Entity::from_value(made.get("id").unwrap_or(&Value::Null))?]);
    }
    Ok(())
}

/// A column and a row.
type Cell = UVec2;
