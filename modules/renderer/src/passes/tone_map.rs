//! From unbounded light to the colours of a display or a file.

use std::collections::HashMap;

use super::pipeline::Pipeline;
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
            };
            pipeline.build(gpu)
        });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("tone map"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &canvas.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations::default(),
            })],
            ..Default::default()
        });
        let group = gpu.bind(&self.layout, [wgpu::BindingResource::TextureView(light)]);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..3, 0..1);
    }
}
