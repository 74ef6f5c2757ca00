//! The debug view of the shadow maps.

use super::pipeline::{Pipeline, depth_test};
use crate::globals::Globals;
use crate::gpu::Gpu;
use crate::lights::ShadowMaps;
use crate::targets::LIGHT_FORMAT;

pub struct ShadowView(wgpu::RenderPipeline);

impl ShadowView {
    pub fn new(gpu: &Gpu, globals: &Globals, maps: &ShadowMaps, samples: u32) -> Self {
        let pipeline = Pipeline {
            label: "shadow view",
            sources: &[
                include_str!("globals.wgsl"),
                include_str!("../lights/lights.wgsl"),
                include_str!("shadow_view.wgsl"),
            ],
            // The lights are always group 2, and nothing here needs a group 1.
            groups: &[&globals.layout, &globals.layout, &maps.layout],
            color: Some(LIGHT_FORMAT),
            depth: Some(depth_test(wgpu::CompareFunction::Always)),
            samples,
            ..Pipeline::default()
        };
        Self(pipeline.build(gpu))
    }

    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        globals: &wgpu::BindGroup,
        lights: &wgpu::BindGroup,
    ) {
        pass.set_pipeline(&self.0);
        for (index, group) in (0..).zip([globals, globals, lights]) {
            pass.set_bind_group(index, group, &[]);
        }
        pass.draw(0..3, 0..1);
    }
}
