//! Text and menus.
//!
//! A `typeface` sets text, the `atlas` holds its glyphs, and the `press` makes quads of them for a
//! `page`: the `signs` in the world, the `hud`, and the textures of `baking`. `quads` draws them.

mod atlas;
mod baking;
mod export;
mod field;
mod hud;
mod meter;
mod page;
mod press;
mod quads;
mod signs;
mod typeface;

use keel::glam::UVec2;
use keel::prelude::*;
use keel::standard::text::{self, DebugLabel, DebugLabels, TextTexture};
use keel::standard::ui::{Button, FrameRate, Label, Panel, Ui};

use crate::Renderer;
use crate::frame::{Frame, Hit};
use crate::globals::Globals;
use crate::gpu::Gpu;
use crate::library::Library;
use crate::view::View;
use quads::{Quads, Target};

/// What is kept apart from the GPU.
#[derive(Default)]
pub struct Text {
    press: press::Press,
    meter: meter::Meter,
    /// Those sent in this frame, or in the last if this one's have not come yet.
    labels: Vec<DebugLabel>,
    asked_for_ui: bool,
}

pub fn declare(module: &mut Declaration<Renderer>) {
    module.uses::<dyn Ui>();
    module.component::<text::Text>();
    module.component::<TextTexture>();
    module.component::<Panel>();
    module.component::<Label>();
    module.component::<Button>();
    module.component::<FrameRate>();
    module.system(Phase::Frame, |renderer: &mut Renderer, ctx: &Context| {
        renderer.text.labels.clear();
        renderer.text.meter.count(ctx.time().frame_dt);
        Ok(())
    });
    module.on(|renderer: &mut Renderer, _: &Context, sent: DebugLabels| {
        renderer.text.labels.extend(sent.labels);
        Ok(())
    });
    let doc = "Writes a PNG of the glyph atlas, with the letters of the scene in it.";
    module.command(Command::effect("render.atlas", doc), export::atlas);
}

/// Lists the entities whose motion is blended between steps.
pub fn moving(world: World, entities: &mut Vec<Entity>) -> Result<()> {
    world.each(|entity, _: &text::Text| entities.push(entity))
}

/// What is kept on the GPU.
pub struct TextPainter {
    quads: Quads,
    baked: baking::Baked,
    page: page::Page,
}

impl TextPainter {
    pub fn new(gpu: &Gpu, globals: &Globals, samples: u32) -> Self {
        Self {
            quads: Quads::new(gpu, globals, samples),
            baked: Default::default(),
            page: Default::default(),
        }
    }

    /// Runs once for each picture, before any camera's pass.
    pub fn prepare(
        &mut self,
        frame: &Frame,
        text: &mut Text,
        library: &mut Library,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Result<()> {
        self.page = text.compose(frame.ctx, frame.moment, frame.views, frame.size)?;
        self.quads.upload(frame.gpu, &mut text.press.atlas);
        let plates = std::mem::take(&mut self.page.plates);
        (self.baked).update(frame, plates, &mut self.quads, library, encoder)
    }

    /// Whether [`Self::draw_world`] has anything to draw, after `prepare`.
    pub fn has_signs(&self) -> bool {
        !self.page.signs.is_empty()
    }

    /// Draws for one camera, after the opaque meshes and the sky, with the globals as group 0.
    pub fn draw_world(&mut self, frame: &Frame, pass: &mut wgpu::RenderPass, view: &View) {
        let quads = signs::project(&self.page.signs, view);
        (self.quads).draw(frame, pass, &[Target::World, Target::WorldDepth], &quads);
    }

    /// Draws over the whole picture, after tone mapping.
    pub fn draw_hud(&mut self, frame: &Frame, pass: &mut wgpu::RenderPass) {
        let quads = quads::flat(&self.page.hud.quads, UVec2::from(frame.size).as_vec2());
        (self.quads).draw(frame, pass, &[Target::Flat(frame.format)], &quads);
    }

    /// The nearest thing under a pixel of the picture, after `prepare`.
    pub fn pick(&self, frame: &Frame, view: &View, pixel: Vec2) -> Option<Hit> {
        // Menus are drawn over all else.
        let distance = f32::MIN;
        let panel = self.page.hud.panel_at(pixel).filter(|_| frame.hud);
        let panel = panel.map(|entity| Hit { entity, distance });
        let signs = self.page.signs.iter().filter_map(|s| s.hit(view, pixel));
        signs
            .chain(panel)
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}
