//! 2D: sprites, shapes, tilemaps and canvases.

use keel::prelude::*;

use crate::Renderer;
use crate::frame::{Frame, Hit};
use crate::globals::Globals;
use crate::gpu::Gpu;
use crate::library::Library;
use crate::view::View;

/// What is kept apart from the GPU.
#[derive(Default)]
pub struct Flat {}

pub fn declare(_: &mut Declaration<Renderer>) {}

/// Lists the entities whose motion is blended between steps.
pub fn moving(_: World, _: &mut Vec<Entity>) -> Result<()> {
    Ok(())
}

/// What is kept on the GPU.
pub struct FlatPainter {}

impl FlatPainter {
    pub fn new(_: &Gpu, _: &Globals, _samples: u32) -> Self {
        Self {}
    }

    /// Runs once for each picture, before any camera's pass.
    pub fn prepare(
        &mut self,
        _: &Frame,
        _: &mut Flat,
        _: &mut Library,
        _: &mut wgpu::CommandEncoder,
    ) -> Result<()> {
        Ok(())
    }

    /// Draws for one camera, after the opaque meshes and the sky, with the globals as group 0.
    pub fn draw_world(&mut self, _: &Frame, _: &mut wgpu::RenderPass, _: &View) {}

    /// Draws over the whole picture, after tone mapping.
    pub fn draw_hud(&mut self, _: &Frame, _: &mut wgpu::RenderPass) {}

    /// The nearest thing under a pixel of the picture, after `prepare`.
    pub fn pick(&self, _: &Frame, _: &View, _pixel: Vec2) -> Option<Hit> {
        None
    }
}
