//! From unbounded light to the colours of a display or a file.

use std::collections::HashMap;

use super::pipeline::{COVER, Pipeline};
use crate::frame::Frame;
use crate::gpu::{COLOR_TEXTURE, Gpu};
use crate::view::View;

pub struct ToneMap {
    layout: wgpu::BindGroupLayout,
    /// A window and a screenshot may differ in format.
    pipelines: HashMap<wgpu::TextureFormat, wgpu::RenderPipeline>,
}

impl ToneMap {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            layout: gpu.layout("tone map", &[COLOR_TEXTURE]),
            pipelines: HashMap::new(),
        }
    }

    /// Fills the view's part of a pass's picture, which has this format.
    pub fn draw(
        &mut self,
        frame: &Frame,
        pass: &mut wgpu::RenderPass,
        view: &View,
        light: &wgpu::TextureView,
        format: wgpu::TextureFormat,
    ) {
        let pipeline = self.pipelines.entry(format).or_insert_with(|| {
            let pipeline = Pipeline {
                label: "tone map",
                sources: &[
                    COVER,
                    include_str!("tone_curve.wgsl"),
                    include_str!("tone_map.wgsl"),
                ],
                groups: &[&self.layout],
                color: Some(format),
                ..Pipeline::default()
            };
            pipeline.build(frame.gpu)
        });
        let group = (frame.gpu).bind(&self.layout, [wgpu::BindingResource::TextureView(light)]);
        let [[x, y], [width, height]] = [view.origin, view.size].map(|pair| pair.map(|n| n as f32));
        pass.set_viewport(x, y, width, height, 0.0, 1.0);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..3, 0..1);
        frame.count(1);
    }
}
