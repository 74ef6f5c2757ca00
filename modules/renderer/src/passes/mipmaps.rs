//! A texture's smaller levels, each the average of the one before in linear light.

use wgpu::BindingResource;

use super::pipeline::{Pipeline, cover};
use crate::gpu::Gpu;

/// wgpu's own `TextureBlitter` will not do: it shrinks by picking the nearest texel.
pub struct Mipmaps {
    pipeline: wgpu::RenderPipeline,
    sampler: wgpu::Sampler,
}

impl Mipmaps {
    /// `layout` is of a texture and its sampler.
    pub fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout, format: wgpu::TextureFormat) -> Self {
        let pipeline = Pipeline {
            label: "mipmaps",
            sources: &[include_str!("mipmaps.wgsl")],
            groups: &[layout],
            buffers: &[],
            topology: wgpu::PrimitiveTopology::TriangleList,
            color: Some(format),
            depth: None,
            samples: 1,
            ..Pipeline::default()
        };
        Self {
            pipeline: pipeline.build(gpu),
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
        }
    }

    pub fn draw(&self, gpu: &Gpu, layout: &wgpu::BindGroupLayout, texture: &wgpu::Texture) {
        let level = |base_mip_level| {
            texture.create_view(&wgpu::TextureViewDescriptor {
                base_mip_level,
                mip_level_count: Some(1),
                ..Default::default()
            })
        };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        for next in 1..texture.mip_level_count() {
            let (larger, sampler) = (level(next - 1), BindingResource::Sampler(&self.sampler));
            let group = gpu.bind(layout, [BindingResource::TextureView(&larger), sampler]);
            cover(&mut encoder, &level(next), &self.pipeline, &group);
        }
        gpu.queue.submit([encoder.finish()]);
    }
}
