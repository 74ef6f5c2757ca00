//! Rectangles filled with a glyph or a colour, and how the GPU draws them.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use keel::Color;
use keel::glam::{Mat4, Vec2, Vec3};
use wgpu::{BindingResource, BlendComponent, BlendFactor, BlendState, TextureUsages};

use super::atlas::{Atlas, Cell};
use crate::frame::Frame;
use crate::globals::Globals;
use crate::gpu::{COLOR_TEXTURE, Gpu, picture};
use crate::passes::pipeline::{Pipeline, UNLIT_OVER, depth_test};
use crate::targets::LIGHT_FORMAT;

/// As many as fit in the smallest buffer that a device may have as its limit.
const MAX_QUADS: usize = 2_000_000;

/// A rectangle on a page whose +Y is down.
#[derive(Clone, Copy)]
pub struct Quad {
    pub position: Vec2,
    pub size: Vec2,
    pub color: Color,
    pub fill: Fill,
}

#[derive(Clone, Copy)]
pub enum Fill {
    /// A glyph, texel for pixel.
    Coverage(Cell),
    /// A glyph at any size, made bolder by this many texels.
    Field(Cell, f32),
    /// The colour alone, with corners of this radius.
    Rounded(f32),
}

/// A quad in clip space.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct Instance {
    corner: [f32; 4],
    across: [f32; 4],
    down: [f32; 4],
    color: [f32; 4],
    cell: [f32; 4],
    amount: f32,
    fill: u32,
}

impl Quad {
    pub fn project(&self, clip_from_page: &Mat4) -> Instance {
        let texels = |cell: Cell| [cell.start.as_vec2(), cell.size.as_vec2()];
        let (fill, [start, size], amount) = match self.fill {
            Fill::Coverage(cell) => (0, texels(cell), 0.0),
            Fill::Field(cell, rim) => (1, texels(cell), rim),
            Fill::Rounded(radius) => (2, [Vec2::ZERO, self.size], radius),
        };
        Instance {
            corner: (*clip_from_page * self.position.extend(0.0).extend(1.0)).into(),
            across: (clip_from_page.x_axis * self.size.x).into(),
            down: (clip_from_page.y_axis * self.size.y).into(),
            color: self.color.linear().into(),
            cell: [start.x, start.y, size.x, size.y],
            amount,
            fill,
        }
    }
}

/// Quads on a page of this size that fills the picture.
pub fn flat(quads: &[Quad], page: Vec2) -> Vec<Instance> {
    let clip_from_page = Mat4::from_translation(Vec3::new(-1.0, 1.0, 0.0))
        * Mat4::from_scale(Vec3::new(2.0 / page.x, -2.0 / page.y, 1.0));
    quads
        .iter()
        .map(|quad| quad.project(&clip_from_page))
        .collect()
}

/// What quads are drawn into.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Target {
    /// A camera's colours.
    World,
    /// A camera's depths, so that glass behind a letter stays behind it.
    WorldDepth,
    /// A plain picture.
    Flat(wgpu::TextureFormat),
}

pub struct Quads {
    globals: wgpu::BindGroupLayout,
    layout: wgpu::BindGroupLayout,
    samples: u32,
    /// Made when first used, so that a game without text pays for none.
    pipelines: HashMap<Target, wgpu::RenderPipeline>,
    atlas: Option<(wgpu::Texture, wgpu::BindGroup)>,
}

impl Quads {
    pub fn new(gpu: &Gpu, globals: &Globals, samples: u32) -> Self {
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        Self {
            globals: globals.layout.clone(),
            layout: gpu.layout("glyphs", &[COLOR_TEXTURE, sampler]),
            samples,
            pipelines: HashMap::new(),
            atlas: None,
        }
    }

    /// Brings the GPU's copy of the atlas up to date.
    pub fn upload(&mut self, gpu: &Gpu, atlas: &mut Atlas) {
        let (side, mut changed) = (atlas.picture.width(), atlas.changed.take());
        self.atlas.take_if(|(texture, _)| texture.width() != side);
        let (texture, _) = self.atlas.get_or_insert_with(|| {
            changed = Some(0..side);
            let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
            let texture = picture("glyphs", [side; 2], wgpu::TextureFormat::R8Unorm, usage);
            let texture = gpu.device.create_texture(&texture);
            let sampler = gpu.device.create_sampler(&Default::default());
            let view = texture.create_view(&Default::default());
            let resources = [
                BindingResource::TextureView(&view),
                BindingResource::Sampler(&sampler),
            ];
            (texture, gpu.bind(&self.layout, resources))
        });
        if let Some(rows) = changed {
            let (mut place, mut size) = (texture.as_image_copy(), texture.size());
            (place.origin.y, size.height) = (rows.start, rows.end - rows.start);
            let layout = wgpu::TexelCopyBufferLayout {
                offset: u64::from(rows.start * side),
                bytes_per_row: Some(side),
                rows_per_image: None,
            };
            gpu.queue.write_texture(place, &atlas.picture, layout, size);
        }
    }

    /// One draw call for each target, however many quads there are.
    pub fn draw(
        &mut self,
        frame: &Frame,
        pass: &mut wgpu::RenderPass,
        targets: &[Target],
        quads: &[Instance],
    ) {
        let quads = &quads[..quads.len().min(MAX_QUADS)];
        let Some((_, atlas)) = self.atlas.as_ref().filter(|_| !quads.is_empty()) else {
            return;
        };
        let buffer = frame.gpu.buffer(wgpu::BufferUsages::VERTEX, quads);
        pass.set_vertex_buffer(0, buffer.slice(..));
        for &target in targets {
            if !self.pipelines.contains_key(&target) {
                self.pipelines
                    .insert(target, self.pipeline(frame.gpu, target));
            }
            pass.set_pipeline(&self.pipelines[&target]);
            pass.set_bind_group(u32::from(!matches!(target, Target::Flat(_))), atlas, &[]);
            pass.draw(0..4, 0..quads.len() as u32);
            frame.count(2 * quads.len() as u64);
        }
    }

    fn pipeline(&self, gpu: &Gpu, target: Target) -> wgpu::RenderPipeline {
        const KEEP: BlendComponent = BlendComponent {
            src_factor: BlendFactor::Zero,
            dst_factor: BlendFactor::One,
            operation: wgpu::BlendOperation::Add,
        };
        let mut depth = depth_test(wgpu::CompareFunction::GreaterEqual);
        depth.depth_write_enabled = Some(target == Target::WorldDepth);
        let in_world = Pipeline {
            label: "text",
            sources: &["const GROUP = 1; const FAINTEST = 0.0;", SHADER],
            // The globals are not read, but stay bound for what is drawn next.
            groups: &[&self.globals, &self.layout],
            buffers: &[INSTANCES],
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            color: Some(LIGHT_FORMAT),
            depth: Some(depth),
            samples: self.samples,
            blend: Some(UNLIT_OVER),
            ..Pipeline::default()
        };
        match target {
            Target::World => in_world.build(gpu),
            Target::WorldDepth => Pipeline {
                sources: &["const GROUP = 1; const FAINTEST = 0.5;", SHADER],
                blend: Some(BlendState {
                    color: KEEP,
                    alpha: KEEP,
                }),
                ..in_world
            }
            .build(gpu),
            Target::Flat(format) => Pipeline {
                sources: &["const GROUP = 0; const FAINTEST = 0.0;", SHADER],
                groups: &[&self.layout],
                color: Some(format),
                depth: None,
                samples: 1,
                blend: Some(BlendState::ALPHA_BLENDING),
                ..in_world
            }
            .build(gpu),
        }
    }
}

const SHADER: &str = include_str!("quads.wgsl");

const INSTANCES: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Instance>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4,
        5 => Float32, 6 => Uint32,
    ],
};
