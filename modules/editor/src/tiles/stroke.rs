//! The pointer on a tilemap: the cell that it is over, and what a click or a drag paints.

use std::collections::HashSet;

use imgui::MouseButton;
use keel::glam::{Affine3A, IVec2};
use keel::prelude::*;
use keel::standard::flat::TileLayer;

use super::palette::corners;
use super::sheet::Sheet;
use super::{Cell, Tiles, Tool};
use crate::Editor;
use crate::gui::Gui;
use crate::gui::theme::{self, Rgba};
use crate::viewport::Sight;

/// How many cells of the grid are drawn each way from the pointer.
const REACH: i32 = 6;

/// A drag, from its first cell to its latest.
#[derive(Clone, Copy)]
pub struct Stroke {
    first: Cell,
    last: Cell,
}

/// Between a layer's cells and the screen.
struct Plane<'a> {
    sight: &'a Sight,
    to_world: Affine3A,
}

impl Tiles {
    pub(super) fn paint(
        &mut self,
        ui: &Gui,
        editor: Editor,
        sight: &Sight,
        sheet: &Sheet,
    ) -> Result<()> {
        let layer = self.layer(sheet);
        let offset = sheet
            .grid
            .layers
            .get(layer)
            .map_or(Vec2::ZERO, |layer| layer.offset);
        let cells = Affine3A::from_scale((sheet.map.cell_size * Vec2::new(1.0, -1.0)).extend(1.0))
            * Affine3A::from_translation(offset.extend(0.0));
        let plane = Plane {
            sight,
            to_world: editor.world().placements(&[sheet.entity])?[0].matrix() * cells,
        };
        let _clip = ui.clip(sight.origin, sight.origin + sight.size);
        plane.draw_bounds(ui, sheet.extent());
        let under = plane
            .cell_at(ui.pointer())
            .filter(|_| sight.hovered || sight.held);
        let last = IVec2::splat(TileLayer::MAX_SIDE as i32 - 1);
        let cell =
            under.filter(|cell| self.stroke.is_some() || *cell == cell.clamp(IVec2::ZERO, last));
        let cell = cell.map(|cell| cell.clamp(IVec2::ZERO, last).as_uvec2());
        let tool = if ui.holds_ctrl() {
            Tool::Picker
        } else {
            self.kept.tool
        };
        let tile = if tool == Tool::Eraser || ui.io().key_shift {
            0
        } else {
            self.kept.tile
        };
        match cell {
            Some(cell) => {
                let span = self
                    .stroke
                    .filter(|_| tool == Tool::Rectangle)
                    .map_or(cell, |stroke| stroke.first);
                plane.draw_cursor(
                    ui,
                    editor,
                    sheet,
                    [cell.min(span), cell.max(span) + 1],
                    if tool == Tool::Picker { 0 } else { tile },
                );
            }
            None if under.is_some() => {
                ui.tooltip_text("Tiles go to the right of and below the tilemap's corner.")
            }
            None => {}
        }
        let is_down = sight.held && (self.stroke.is_some() || sight.hovered)
            || sight.hovered && ui.is_mouse_clicked(MouseButton::Left);
        let before = self.stroke;
        self.stroke = cell.filter(|_| is_down).map(|last| Stroke {
            first: before.map_or(last, |stroke| stroke.first),
            last,
        });
        let cells = match (tool, before, self.stroke) {
            (Tool::Brush | Tool::Eraser, _, Some(now)) => {
                line(before.unwrap_or(now).last, now.last)
            }
            (Tool::Rectangle, Some(Stroke { first, last }), None) => {
                rectangle(first.min(last), first.max(last))
            }
            (Tool::Fill, None, Some(now)) => flood(sheet, layer, now.last),
            (Tool::Picker, _, Some(now)) if sheet.tile(layer, now.last) != 0 => {
                self.kept.tile = sheet.tile(layer, now.last);
                return Ok(());
            }
            _ => return Ok(()),
        };
        sheet.put(
            editor,
            if tile == 0 {
                "Erase tiles"
            } else {
                "Paint tiles"
            },
            layer,
            cells,
            tile,
        )
    }
}

/// So that a quick drag leaves no gaps.
fn line(from: Cell, to: Cell) -> Vec<Cell> {
    let steps = (from.max(to) - from.min(to)).max_element().max(1);
    (0..=steps)
        .map(|step| {
            from.as_vec2()
                .lerp(to.as_vec2(), step as f32 / steps as f32)
                .round()
                .as_uvec2()
        })
        .collect()
}

fn rectangle(min: Cell, max: Cell) -> Vec<Cell> {
    (min.y..=max.y)
        .flat_map(|row| (min.x..=max.x).map(move |column| Cell::new(column, row)))
        .collect()
}

/// The cells like this one that touch it, as far as the map reaches.
fn flood(sheet: &Sheet, layer: usize, start: Cell) -> Vec<Cell> {
    let (like, extent) = (sheet.tile(layer, start), sheet.extent().max(start + 1));
    let (mut seen, mut cells, mut next) = (HashSet::from([start]), vec![start], 0);
    while let Some(cell) = cells.get(next).copied() {
        let beside = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
            .map(|step| (cell.as_ivec2() + step).as_uvec2());
        cells.extend(beside.into_iter().filter(|cell| {
            cell.cmplt(extent).all() && sheet.tile(layer, *cell) == like && seen.insert(*cell)
        }));
        next += 1;
    }
    cells
}

impl Plane<'_> {
    fn cell_at(&self, pixel: Vec2) -> Option<IVec2> {
        let normal = self
            .to_world
            .matrix3
            .x_axis
            .cross(self.to_world.matrix3.y_axis);
        let point = self
            .sight
            .ray(pixel)
            .meet(self.to_world.translation.into(), normal.into())?;
        let local = self.to_world.inverse().transform_point3(point).truncate();
        local.is_finite().then(|| local.floor().as_ivec2())
    }

    fn project(&self, point: Vec2) -> Option<[f32; 2]> {
        Some(
            self.sight
                .project(self.to_world.transform_point3(point.extend(0.0)))?
                .to_array(),
        )
    }

    fn draw_line(&self, ui: &Gui, from: Vec2, to: Vec2, color: Rgba) {
        if let (Some(from), Some(to)) = (self.project(from), self.project(to)) {
            ui.get_window_draw_list().add_line(from, to, color).build();
        }
    }

    /// The two edges that the cells begin at. The first cell is marked `Cell`.
    fn draw_bounds(&self, ui: &Gui, extent: Cell) {
        for edge in [Vec2::X, Vec2::Y] {
            self.draw_line(
                ui,
                Vec2::ZERO,
                edge * (extent + 32).as_vec2(),
                theme::faded(theme::WARNING, 0.8),
            );
        }
        if let (Some(min), Some(max)) = (self.project(Vec2::ZERO), self.project(Vec2::ONE)) {
            ui.mark_area("Cell", min.into(), max.into());
        }
    }

    /// The grid near the pointer, and the tile that a click would paint between two corners.
    fn draw_cursor(
        &self,
        ui: &Gui,
        editor: Editor,
        sheet: &Sheet,
        [min, max]: [Cell; 2],
        tile: u32,
    ) {
        let (min, max) = (min.as_vec2(), max.as_vec2());
        let (near, far) = (
            (min - REACH as f32).max(Vec2::ZERO),
            min + 1.0 + REACH as f32,
        );
        for step in -REACH..=REACH + 1 {
            let (at, color) = (
                (min + step as f32).max(Vec2::ZERO),
                theme::faded(theme::TEXT, 0.2 - 0.025 * step.abs() as f32),
            );
            self.draw_line(ui, near.with_x(at.x), far.with_x(at.x), color);
            self.draw_line(ui, near.with_y(at.y), far.with_y(at.y), color);
        }
        let [Some(a), Some(b), Some(c), Some(d)] =
            [min, min.with_x(max.x), max, min.with_y(max.y)].map(|corner| self.project(corner))
        else {
            return;
        };
        let (picture, list) = (
            corners(editor, sheet, tile).filter(|_| max - min == Vec2::ONE),
            ui.get_window_draw_list(),
        );
        match picture {
            Some((image, [u, v, w, x])) => list
                .add_image_quad(image.id, a, b, c, d)
                .uv(u, v, w, x)
                .col([1.0, 1.0, 1.0, 0.75])
                .build(),
            None => list
                .add_polyline(vec![a, b, c, d], theme::faded(theme::ACCENT, 0.25))
                .filled(true)
                .build(),
        }
        list.add_polyline(vec![a, b, c, d, a], theme::ACCENT)
            .thickness(2.0)
            .build();
    }
}
