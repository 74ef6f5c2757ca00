//! Post-process passes.

use keel::prelude::*;

use crate::Renderer;
use crate::frame::Frame;
use crate::gpu::Gpu;
use crate::library::Library;
use crate::targets::Targets;
use crate::view::View;

pub fn declare(_: &mut Declaration<Renderer>) {}

pub struct Post {}

impl Post {
    pub fn new(_: &Gpu) -> Self {
        Self {}
    }

    /// Runs for each camera, and returns the picture to tone map, which is of the view's size.
    pub fn draw(
        &mut self,
        _: &Frame,
        _: &mut Library,
        _: &mut wgpu::CommandEncoder,
        _: &View,
        targets: &Targets,
    ) -> Result<wgpu::TextureView> {
        Ok(targets.light.clone())
    }
}
