//! A texture's smaller levels, each the average of the one before in linear light.

use wgpu::BindingResource;

use super::pipeline::{COVER, Pipeline, cover};
use crate::gpu::{COLOR_TEXTURE, Gpu};

/// wgpu's own `TextureBlitter` will not do: it shrinks by picking the nearest texel.
pub struct Mipmaps {
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
    sampler: wgpu::Sampler,
}

impl Mipmaps {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let layout = gpu.layout("mipmaps", &[COLOR_TEXTURE, sampler]);
        let pipeline = Pipeline {
            label: "mipmaps",
            sources: &[COVER, include_str!("mipmaps.wgsl")],
            groups: &[&layout],
            color: Some(format),
            ..Pipeline::default()
        };
        Self {
            pipeline: pipeline.build(gpu),
            layout,
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
        }
    }

    pub fn draw(&self, gpu: &Gpu, texture: &wgpu::Texture) {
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
            let group = gpu.bind(
                &self.layout,
                [BindingResource::TextureView(&larger), sampler],
            );
            cover(&mut encoder, &level(next), &self.pipeline, &group);
        }
        gpu.queue.submit([encoder.finish()]);
    }
}
