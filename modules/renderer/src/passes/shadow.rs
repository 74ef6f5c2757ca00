//! The sun's shadow map: the depth of the scene as the sun sees it.

use keel::glam::camera::rh::proj::directx as projection;
use keel::glam::{Mat4, Vec3};
use keel::standard::render::Light;
use keel::world::Placement;
use wgpu::{BindingResource, BindingType, TextureUsages};

use super::pipeline::{Pipeline, depth_test};
use crate::batches::{Batches, Instance};
use crate::globals::Globals;
use crate::gpu::{Gpu, picture};
use crate::model::Vertex;
use crate::scene::Placed;
use crate::targets::DEPTH_FORMAT;

/// The part of the world that the map covers.
#[derive(Clone, Copy, Default)]
pub struct ShadowVolume {
    /// From the world to the map's clip space.
    pub matrix: Mat4,
    /// The side of one texel in the world, in metres.
    pub texel: f32,
}

impl ShadowVolume {
    /// Covers a ball that holds the camera and reaches the shadow distance ahead of it. A ball is
    /// the same size from every side and moves by whole texels, so that shadows do not crawl.
    pub fn fit(sun: &Placed<Light>, eye: &Placement, map_size: u32) -> Self {
        let reach = sun.what.shadow_distance;
        let radius = reach * 0.6;
        let centre = eye.position + eye.rotation * Vec3::NEG_Z * (reach - radius);
        let texel = 2.0 * radius / map_size as f32;
        let view = Mat4::from_quat(sun.at.rotation.normalize().inverse());
        let Vec3 { x, y, z } = (view.transform_point3(centre) / texel).round() * texel;
        // What is outside the ball, toward the sun, still casts into it.
        let (near, far) = (-z - 20.0 * radius, -z + radius);
        let (left, right, bottom, top) = (x - radius, x + radius, y - radius, y + radius);
        let matrix = projection::orthographic(left, right, bottom, top, near, far) * view;
        Self { matrix, texel }
    }
}

pub struct Shadow {
    pub size: u32,
    /// For the passes that read the map.
    pub layout: wgpu::BindGroupLayout,
    pub group: wgpu::BindGroup,
    map: wgpu::TextureView,
    pipeline: wgpu::RenderPipeline,
}

impl Shadow {
    pub fn new(gpu: &Gpu, globals: &Globals, size: u32) -> Self {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let map = picture("shadow map", [size, size], DEPTH_FORMAT, usage);
        let map = (gpu.device.create_texture(&map)).create_view(&Default::default());
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::LessEqual),
            ..Default::default()
        });
        let depths = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Depth,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let comparison = BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        let layout = gpu.layout("shadow map", &[depths, comparison]);
        let resources = [
            BindingResource::TextureView(&map),
            BindingResource::Sampler(&sampler),
        ];
        Self {
            size,
            group: gpu.bind(&layout, resources),
            layout,
            map,
            pipeline: pipeline(gpu, globals),
        }
    }

    pub fn draw(&self, encoder: &mut wgpu::CommandEncoder, globals: &Globals, batches: &Batches) {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("shadow"),
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.map,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(1.0),
                    store: wgpu::StoreOp::Store,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &globals.group, &[]);
        batches.each(&mut pass, |pass, batch| {
            pass.draw_indexed(0..batch.model.index_count, 0, batch.instances.clone());
        });
    }
}

fn pipeline(gpu: &Gpu, globals: &Globals) -> wgpu::RenderPipeline {
    let mut depth = depth_test(wgpu::CompareFunction::Less);
    // The filter reaches two texels, over which a slanted surface would shade itself.
    depth.bias.slope_scale = 2.0;
    let pipeline = Pipeline {
        label: "shadow",
        sources: &[
            include_str!("globals.wgsl"),
            include_str!("instance.wgsl"),
            include_str!("shadow.wgsl"),
        ],
        groups: &[&globals.layout],
        buffers: &[Vertex::LAYOUT, Instance::LAYOUT],
        topology: wgpu::PrimitiveTopology::TriangleList,
        color: None,
        depth: Some(depth),
        samples: 1,
        ..Pipeline::default()
    };
    pipeline.build(gpu)
}
