//! The sky, wherever nothing else has been drawn.

use super::pipeline::{Pipeline, depth_test};
use crate::globals::Globals;
use crate::gpu::Gpu;
use crate::targets::LIGHT_FORMAT;

pub struct Sky(wgpu::RenderPipeline);

impl Sky {
    pub fn new(gpu: &Gpu, globals: &Globals, samples: u32) -> Self {
        let pipeline = Pipeline {
            label: "sky",
            sources: &[include_str!("globals.wgsl"), include_str!("sky.wgsl")],
            groups: &[&globals.layout],
            color: Some(LIGHT_FORMAT),
            depth: Some(depth_test(wgpu::CompareFunction::GreaterEqual)),
            samples,
            ..Pipeline::default()
        };
        Self(pipeline.build(gpu))
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.0);
        pass.draw(0..3, 0..1);
    }
}
