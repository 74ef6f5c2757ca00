//! Panels and labels on the screen, where the `ui` module lays them out.

use std::collections::BTreeMap;

use keel::prelude::*;
use keel::standard::text::{Align, DebugLabel};
use keel::standard::ui::{Area, Button, ButtonState, FrameRate, Label, Panel, SCREEN_HEIGHT, Ui};

use super::meter::Meter;
use super::press::{Press, Proof};
use super::quads::{Fill, Quad};
use super::typeface::Lines;
use crate::scene::enabled;
use crate::view::View;

const LINE_HEIGHT: f32 = 1.25;
/// In points, and in pixels at the least.
const DEBUG_SIZE: f32 = 14.0;

/// All in pixels, from the back.
#[derive(Default)]
pub struct Hud {
    pub quads: Vec<Quad>,
    panels: Vec<(Entity, Quad)>,
    /// Pixels to the point.
    scale: f32,
}

impl Hud {
    pub fn new(screen: Vec2) -> Self {
        Self {
            scale: screen.y / SCREEN_HEIGHT,
            ..Self::default()
        }
    }

    pub fn add_menus(
        &mut self,
        ctx: &Context,
        press: &mut Press,
        meter: &Meter,
        screen: Vec2,
    ) -> Result<()> {
        let world = ctx.world();
        let (panels, buttons) = (by_entity::<Panel>(world)?, by_entity::<Button>(world)?);
        let (mut labels, rates) = (by_entity::<Label>(world)?, by_entity::<FrameRate>(world)?);
        for area in ctx.service::<dyn Ui>().layout(screen / self.scale)? {
            if let Some(panel) = panels.get(&area.entity) {
                self.add_panel(&area, panel, buttons.get(&area.entity));
            }
            if let Some(mut label) = labels.remove(&area.entity) {
                label
                    .text
                    .extend(rates.get(&area.entity).map(|rate| meter.reading(rate)));
                self.add_label(ctx, press, &area, &label);
            }
        }
        Ok(())
    }

    pub fn add_debug_label(
        &mut self,
        ctx: &Context,
        press: &mut Press,
        view: &View,
        label: &DebugLabel,
    ) {
        let clip = view.clip_from_world * label.position.extend(1.0);
        if clip.x.abs() < clip.w && clip.y.abs() < clip.w && (0.0..=clip.w).contains(&clip.z) {
            let [origin, size] =
                [view.origin, view.size].map(|[x, y]| Vec2::new(x as f32, y as f32));
            let middle = origin + size * (Vec2::new(clip.x, -clip.y) / clip.w + 1.0) / 2.0;
            let lines = Lines {
                width: None,
                height: LINE_HEIGHT,
                align: Align::Center,
            };
            let proof = press.set(ctx, &Asset::default(), &label.text, lines);
            let size = DEBUG_SIZE * self.scale.max(1.0);
            let colors = [Color([0.0, 0.0, 0.0, label.color.0[3]]), label.color];
            self.print(
                press,
                &proof,
                middle - proof.size() * size / 2.0,
                size,
                colors,
            );
        }
    }

    /// The foremost panel that shows at a pixel.
    pub fn panel_at(&self, pixel: Vec2) -> Option<Entity> {
        let holds = |quad: &Quad| {
            pixel.cmpge(quad.position).all() && pixel.cmplt(quad.position + quad.size).all()
        };
        let foremost = self.panels.iter().rfind(|(_, quad)| holds(quad));
        foremost.map(|(entity, _)| *entity)
    }

    fn add_panel(&mut self, area: &Area, panel: &Panel, button: Option<&Button>) {
        let color = match button.map(|button| (button.state, button)) {
            Some((ButtonState::Hovered, button)) => button.hover_color,
            Some((ButtonState::Pressed, button)) => button.press_color,
            _ => panel.color,
        };
        let position = (area.position * self.scale).round();
        let quad = Quad {
            position,
            size: ((area.position + area.size) * self.scale).round() - position,
            color,
            fill: Fill::Rounded(panel.radius * self.scale),
        };
        if color.0[3] > 0.0 {
            self.quads.push(quad);
            self.panels.push((area.entity, quad));
        }
    }

    fn add_label(&mut self, ctx: &Context, press: &mut Press, area: &Area, label: &Label) {
        let anchor = label.anchor.fraction();
        let room = (area.size.x - 2.0 * label.offset.x.abs()) / label.size;
        let lines = Lines {
            width: (label.wrap && room > 1.0).then_some(room),
            height: LINE_HEIGHT,
            align: [Align::Left, Align::Center, Align::Right][(anchor.x * 2.0) as usize],
        };
        let proof = press.set(ctx, &label.font, &label.text, lines);
        let start = area.position + (area.size - proof.size() * label.size) * anchor + label.offset;
        let colors = [label.shadow, label.color];
        self.print(
            press,
            &proof,
            start * self.scale,
            label.size * self.scale,
            colors,
        );
    }

    fn print(
        &mut self,
        press: &mut Press,
        proof: &Proof,
        start: Vec2,
        size: f32,
        [shadow, color]: [Color; 2],
    ) {
        if shadow.0[3] > 0.0 {
            let drop = (size / 16.0).round().max(1.0);
            self.quads
                .extend(press.print_pixels(proof, start + drop, size, shadow));
        }
        self.quads
            .extend(press.print_pixels(proof, start, size, color));
    }
}

fn by_entity<T: Component>(world: World) -> Result<BTreeMap<Entity, T>> {
    Ok(enabled(world)?.into_iter().collect())
}
