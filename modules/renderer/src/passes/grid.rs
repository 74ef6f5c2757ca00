//! An editor's grid.

use super::pipeline::{Pipeline, UNLIT_OVER, depth_test};
use crate::globals::Globals;
use crate::gpu::Gpu;
use crate::targets::LIGHT_FORMAT;

pub struct Grid(wgpu::RenderPipeline);

impl Grid {
    pub fn new(gpu: &Gpu, globals: &Globals, samples: u32) -> Self {
        let mut depth = depth_test(wgpu::CompareFunction::GreaterEqual);
        depth.depth_write_enabled = Some(false);
        let pipeline = Pipeline {
            label: "grid",
            sources: &[include_str!("globals.wgsl"), include_str!("grid.wgsl")],
            groups: &[&globals.layout],
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            color: Some(LIGHT_FORMAT),
            depth: Some(depth),
            blend: Some(UNLIT_OVER),
            samples,
            ..Pipeline::default()
        };
        Self(pipeline.build(gpu))
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.0);
        pass.draw(0..4, 0..1);
    }
}
