//! What each part of the renderer is handed while a picture is made.

use std::cell::Cell;

use keel::{Context, Entity};

use crate::gpu::Gpu;
use crate::motion::Moment;
use crate::scene::Scene;
use crate::view::View;

pub struct Frame<'a> {
    pub ctx: &'a Context,
    pub gpu: &'a Gpu,
    /// Says where entities are.
    pub moment: &'a Moment<'a>,
    /// The cameras in the order of drawing: those with textures, the primary, then the viewports.
    pub views: &'a [View],
    /// The size of the window or the screenshot, in pixels.
    pub size: [u32; 2],
    /// Its format, in which the HUD is drawn with one sample and no depth.
    pub format: wgpu::TextureFormat,
    /// Whether the HUD is part of the picture.
    pub hud: bool,
    pub tally: Tally,
}

/// What a picture has taken so far.
#[derive(Default)]
pub struct Tally {
    pub draw_calls: Cell<u32>,
    pub triangles: Cell<u64>,
    pub meshes: Cell<u32>,
    pub lights: Cell<u32>,
    pub shadow_maps: Cell<u32>,
}

impl<'a> Frame<'a> {
    pub fn new(
        ctx: &'a Context,
        gpu: &'a Gpu,
        scene: &'a Scene,
        format: wgpu::TextureFormat,
    ) -> Self {
        Self {
            ctx,
            gpu,
            moment: &scene.moment,
            views: &scene.views,
            size: scene.size,
            format,
            hud: scene.viewport.is_none(),
            tally: Tally::default(),
        }
    }

    /// Counts one draw call for the statistics.
    pub fn count(&self, triangles: u64) {
        self.tally.draw_calls.update(|calls| calls + 1);
        self.tally.triangles.update(|sum| sum + triangles);
    }
}

/// What is under a pixel.
#[derive(Clone, Copy)]
pub struct Hit {
    pub entity: Entity,
    /// Along the pixel's ray, in metres. The HUD's are negative, and the least wins.
    pub distance: f32,
}
