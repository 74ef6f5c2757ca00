//! Selecting with a click or a box, framing the selection, and dropping assets.

use std::collections::HashSet;

use imgui::MouseButton;
use keel::prelude::*;
use keel::standard::assets::{Assets, Model};
use keel::standard::overlay::{Probe, Spot, Viewport};

use super::Sight;
use super::markers::{self, Marker};
use crate::Editor;
use crate::gui::{Gui, Payload, theme};

/// The pointer may wander this far during a click.
const CLICK: f32 = 4.0;

/// The viewport as it is drawn in this frame.
#[derive(Clone, Copy)]
pub struct Picker<'a> {
    pub editor: Editor<'a>,
    pub sight: &'a Sight,
    pub viewport: &'a Viewport,
    pub markers: &'a [Marker],
}

impl Picker<'_> {
    /// `pressed` is where the left button went down, while it is held.
    pub fn follow(self, ui: &Gui, pressed: &mut Option<Vec2>) -> Result<()> {
        if self.sight.hovered && ui.is_mouse_clicked(MouseButton::Left) {
            *pressed = Some(ui.pointer());
        }
        let Some(start) = *pressed else { return Ok(()) };
        let (end, adds) = (ui.pointer(), ui.holds_ctrl() || ui.io().key_shift);
        let (min, max, is_click) = (start.min(end), start.max(end), start.distance(end) <= CLICK);
        if self.sight.held {
            let list = ui.get_window_draw_list();
            for (alpha, filled) in [(0.15, true), (1.0, false)]
                .into_iter()
                .filter(|_| !is_click)
            {
                list.add_rect(
                    min.to_array(),
                    max.to_array(),
                    theme::faded(theme::ACCENT, alpha),
                )
                .filled(filled)
                .build();
            }
            return Ok(());
        }
        *pressed = None;
        let (editor, before) = (self.editor, self.editor.selection());
        match is_click {
            true => match self.clicked(end)? {
                Some(entity) if adds => editor.toggle_selected(entity),
                None if adds => {}
                entity => editor.select(entity),
            },
            false => editor.select(
                before
                    .iter()
                    .copied()
                    .filter(|_| adds)
                    .chain(self.within(min, max)?),
            ),
        }
        Ok(())
    }

    /// Lets the picture, which must be the last widget, take an asset.
    pub fn take_drop(self, ui: &Gui) -> Result<()> {
        let dropped = ui.drop_target(|payload| match payload {
            Payload::Asset { path, kind } if self.editor.takes_asset(kind) => Some(path.clone()),
            _ => None,
        });
        let Some(path) = dropped else { return Ok(()) };
        let (spot, ray) = (self.spot(ui.pointer())?, self.sight.ray(ui.pointer()));
        let position = match self.sight.is_flat() {
            true => ray.meet(Vec3::ZERO, Vec3::Z),
            false => spot
                .and_then(|spot| spot.position)
                .or(ray.meet(Vec3::ZERO, Vec3::Y)),
        };
        let mut position = position.unwrap_or(ray.origin + ray.direction * 10.0);
        if !self.sight.is_flat() && self.editor.asset_kind(&path) == "model" {
            // It stands on what it was dropped on, wherever its origin is.
            let model: Model = self
                .editor
                .ctx
                .service::<dyn Assets>()
                .get(&path.as_str().into())?;
            position.y -= model
                .positions
                .iter()
                .map(|point| point.y)
                .fold(0.0, f32::min);
        }
        self.editor.use_asset(
            &path,
            spot.map(|spot| spot.entity),
            Some((position * 100.0).round() / 100.0),
        )
    }

    /// The box about the selection and its descendants, or with no selection about everything.
    pub fn bounds(self) -> Result<Option<[Vec3; 2]>> {
        let (editor, extents) = (
            self.editor,
            self.editor
                .ctx
                .service::<dyn Probe>()
                .extents(self.viewport)?,
        );
        let (selection, outline) = (editor.selection(), editor.outline());
        let counts = |entity| {
            selection.is_empty()
                || outline
                    .ancestors(entity)
                    .chain([entity])
                    .any(|it| editor.is_selected(it))
        };
        let drawn = extents
            .iter()
            .filter(|extent| counts(extent.entity))
            .map(|extent| [extent.min, extent.max]);
        let drawn: Vec<_> = drawn.collect();
        let shaped: HashSet<_> = extents.iter().map(|extent| extent.entity).collect();
        let bare = Vec::from_iter(
            selection
                .iter()
                .copied()
                .filter(|entity| !shaped.contains(entity)),
        );
        let points = editor
            .world()
            .placements(&bare)?
            .into_iter()
            .map(|at| [at.position; 2]);
        Ok(drawn
            .into_iter()
            .chain(points)
            .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]))
    }

    fn spot(self, pointer: Vec2) -> Result<Option<Spot>> {
        let pixel = (pointer - self.sight.origin) / self.sight.size * self.viewport.size;
        self.editor
            .ctx
            .service::<dyn Probe>()
            .pick(self.viewport, pixel)
    }

    /// A part of a prefab's instance stands for the whole, until that is selected.
    fn clicked(self, pointer: Vec2) -> Result<Option<Entity>> {
        if let Some(entity) = markers::under(self.markers, pointer) {
            return Ok(Some(entity));
        }
        Ok(self.spot(pointer)?.map(|Spot { entity, .. }| {
            let outline = self.editor.outline();
            let instance = outline
                .ancestors(entity)
                .filter(|above| outline.get(*above).is_some_and(|node| node.instance))
                .last();
            instance
                .filter(|root| !self.editor.is_selected(*root))
                .unwrap_or(entity)
        }))
    }

    /// What lies wholly inside a box on the screen, so that the floor behind it is left out.
    fn within(self, min: Vec2, max: Vec2) -> Result<Vec<Entity>> {
        let holds = |spot: Vec2| spot.cmpge(min).all() && spot.cmple(max).all();
        let extents = self
            .editor
            .ctx
            .service::<dyn Probe>()
            .extents(self.viewport)?;
        let inside = extents.iter().filter(|extent| {
            // The corners of a box overstate what is in it, so the middles of its faces are tried.
            let (centre, half) = (
                (extent.min + extent.max) / 2.0,
                (extent.max - extent.min) / 2.0,
            );
            let mut faces = Vec3::AXES
                .into_iter()
                .flat_map(|axis| [centre + half * axis, centre - half * axis]);
            faces.all(|face| self.sight.project(face).is_some_and(holds))
        });
        let markers = self.markers.iter().filter(|marker| holds(marker.spot));
        Ok(markers
            .map(|marker| marker.entity)
            .chain(inside.map(|extent| extent.entity))
            .collect())
    }
}
