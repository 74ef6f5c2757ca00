//! Skinned models.

use keel::prelude::*;

use crate::Renderer;
use crate::frame::Frame;
use crate::gpu::Gpu;
use crate::library::Library;

pub fn declare(_: &mut Declaration<Renderer>) {}

pub struct Skinning {}

impl Skinning {
    pub fn new(_: &Gpu) -> Self {
        Self {}
    }

    /// Runs once for each picture, before the meshes are gathered.
    pub fn prepare(
        &mut self,
        _: &Frame,
        _: &mut Library,
        _: &mut wgpu::CommandEncoder,
    ) -> Result<()> {
        Ok(())
    }
}
