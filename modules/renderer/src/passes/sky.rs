//! The sky, wherever nothing else has been drawn.

use std::collections::HashMap;

use super::pipeline::{Pipeline, depth_test};
use crate::globals::Globals;
use crate::gpu::Gpu;
use crate::targets::Medium;

const SOURCES: &[&str] = &[
    include_str!("globals.wgsl"),
    include_str!("tone_curve.wgsl"),
    include_str!("sky.wgsl"),
];

pub struct Sky {
    globals: wgpu::BindGroupLayout,
    samples: u32,
    pipelines: HashMap<Medium, wgpu::RenderPipeline>,
}

impl Sky {
    pub fn new(globals: &Globals, samples: u32) -> Self {
        Self {
            globals: globals.layout.clone(),
            samples,
            pipelines: HashMap::new(),
        }
    }

    pub fn draw(&mut self, gpu: &Gpu, pass: &mut wgpu::RenderPass, medium: Medium) {
        let pipeline = self.pipelines.entry(medium).or_insert_with(|| {
            let depth = depth_test(wgpu::CompareFunction::GreaterEqual);
            let pipeline = Pipeline {
                label: "sky",
                sources: SOURCES,
                constants: &[("FOR_DISPLAY", medium.is_display().into())],
                groups: &[&self.globals],
                color: Some(medium.format()),
                depth: medium.has_depth().then_some(depth),
                samples: self.samples,
                ..Pipeline::default()
            };
            pipeline.build(gpu)
        });
        pass.set_pipeline(pipeline);
        pass.draw(0..3, 0..1);
    }
}
