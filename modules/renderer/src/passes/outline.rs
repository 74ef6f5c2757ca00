//! A line around the selected meshes. They are drawn as a shadow is, so it follows cut-outs and poses.

use keel::glam::{Vec2, Vec3};
use keel::{Color, Entity};
use wgpu::TextureUsages;

use super::pipeline::Pipeline;
use crate::gpu::{Gpu, picture};
use crate::meshes::Plan;
use crate::offscreen::CANVAS_FORMAT;
use crate::targets::DEPTH_FORMAT;
use crate::view::View;

pub const OUTLINE_COLOR: Color = Color::rgb(1.0, 0.62, 0.16);
/// More than the line's width, in pixels.
const MARGIN: f32 = 8.0;

pub struct Outline {
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
    mask: Option<wgpu::TextureView>,
}

impl Outline {
    pub fn new(gpu: &Gpu) -> Self {
        let mask = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Depth,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let layout = gpu.layout("outline", &[mask]);
        let [red, green, blue, _] = OUTLINE_COLOR.linear().to_array().map(f64::from);
        let pipeline = Pipeline {
            label: "outline",
            sources: &[include_str!("outline.wgsl")],
            constants: &[("RED", red), ("GREEN", green), ("BLUE", blue)],
            groups: &[&layout],
            color: Some(CANVAS_FORMAT),
            blend: Some(wgpu::BlendState::ALPHA_BLENDING),
            ..Pipeline::default()
        };
        Self {
            pipeline: pipeline.build(gpu),
            layout,
            mask: None,
        }
    }

    /// Where the meshes' depths go.
    pub fn mask(&mut self, gpu: &Gpu, size: [u32; 2]) -> &wgpu::TextureView {
        self.mask
            .take_if(|mask| [mask.texture().width(), mask.texture().height()] != size);
        self.mask.get_or_insert_with(|| {
            let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
            let texture = gpu
                .device
                .create_texture(&picture("outline", size, DEPTH_FORMAT, usage));
            texture.create_view(&Default::default())
        })
    }

    /// `entities` are in order.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        view: &View,
        plan: &Plan,
        entities: &[Entity],
    ) {
        let mask = self.mask(gpu, view.size).clone();
        let [min, max] = reach(view, plan, entities).map(|corner| corner.as_uvec2());
        if min.cmplt(max).all() {
            pass.set_scissor_rect(min.x, min.y, max.x - min.x, max.y - min.y);
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(
                0,
                &gpu.bind(&self.layout, [wgpu::BindingResource::TextureView(&mask)]),
                &[],
            );
            pass.draw(0..3, 0..1);
        }
    }
}

/// The part of the view that the line may touch. Each pixel of it is slow on a CPU's driver.
fn reach(view: &View, plan: &Plan, entities: &[Entity]) -> [Vec2; 2] {
    let size = Vec2::from(view.size.map(|side| side as f32));
    let (mut min, mut max) = (size, Vec2::ZERO);
    for (_, bounds) in plan
        .bounds()
        .filter(|(entity, _)| entities.binary_search(entity).is_ok())
    {
        for corner in 0..8 {
            let signs = Vec3::from([1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }));
            let clip =
                view.clip_from_world * (bounds.centre + bounds.half_extents * signs).extend(1.0);
            if clip.w <= 0.0 {
                return [Vec2::ZERO, size];
            }
            let pixel = (Vec2::new(clip.x, -clip.y) / clip.w + 1.0) / 2.0 * size;
            (min, max) = (min.min(pixel - MARGIN), max.max(pixel + MARGIN));
        }
    }
    [min.max(Vec2::ZERO), max.min(size)]
}
