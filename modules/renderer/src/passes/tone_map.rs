//! From unbounded light to the colours of a display or a file.

use std::collections::HashMap;

use super::pipeline::{Pipeline, cover};
use crate::gpu::{COLOR_TEXTURE, Gpu};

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

    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        light: &wgpu::TextureView,
        canvas: &wgpu::Texture,
    ) {
        let pipeline = self.pipelines.entry(canvas.format()).or_insert_with(|| {
            let pipeline = Pipeline {
                label: "tone map",
                sources: &[include_str!("tone_map.wgsl")],
                groups: &[&self.layout],
                buffers: &[],
                topology: wgpu::PrimitiveTopology::TriangleList,
                color: Some(canvas.format()),
                depth: None,
                samples: 1,
                ..Pipeline::default()
            };
            pipeline.build(gpu)
        });
        let group = gpu.bind(&self.layout, [wgpu::BindingResource::TextureView(light)]);
        cover(
            encoder,
            &canvas.create_view(&Default::default()),
            pipeline,
            &group,
        );
    }
}
