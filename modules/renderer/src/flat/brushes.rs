//! The pipelines that draw quads. Each is built when it is first needed.

use std::collections::HashMap;

use keel::glam::{Mat3, UVec2};
use wgpu::{BindGroupLayout, BindingResource, BlendState, BufferUsages, FilterMode};

use super::canvases;
use super::collage::{Collage, Fill, Run};
use super::quad::Quad;
use crate::frame::Frame;
use crate::globals::Globals;
use crate::gpu::{COLOR_TEXTURE, Gpu};
use crate::passes::pipeline::{COVER, Pipeline, UNLIT_OVER, cover, depth_test};
use crate::targets::Medium;
use crate::view::View;

const WORLD: &str = concat!(
    include_str!("../passes/globals.wgsl"),
    "fn project(point: vec3f) -> vec4f { return globals.clip_from_world * vec4f(point, 1.0); }\n"
);
const PLAIN: &str = "fn project(point: vec3f) -> vec4f { return vec4f(point.xy, 0.0, 1.0); }\n";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Target {
    /// A camera's pass, which has the globals.
    World(Medium),
    /// A canvas or the HUD, which has no globals and no depth.
    Plain(wgpu::TextureFormat),
}

/// A target of some size.
pub struct Surface {
    target: Target,
    /// Takes a quad's sides to pixels. Unset in perspective, where that depends on its place.
    to_pixels: Option<Mat3>,
}

impl Surface {
    pub fn world(view: &View, medium: Medium) -> Self {
        let to_pixels = pixels_from_clip(view.size) * Mat3::from_mat4(view.clip_from_world);
        Self {
            target: Target::World(medium),
            to_pixels: view.is_orthographic().then_some(to_pixels),
        }
    }

    pub fn plain(format: wgpu::TextureFormat, size: [u32; 2]) -> Self {
        Self {
            target: Target::Plain(format),
            to_pixels: Some(pixels_from_clip(size)),
        }
    }
}

fn pixels_from_clip(size: [u32; 2]) -> Mat3 {
    Mat3::from_scale(UVec2::from(size).as_vec2() / 2.0)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Brush {
    Picture,
    /// The same with less work, where [`Run::is_whole`].
    Whole,
    Tiles,
    Shape,
}

struct Layouts {
    globals: BindGroupLayout,
    nothing: BindGroupLayout,
    picture: BindGroupLayout,
    cells: BindGroupLayout,
    samples: u32,
}

pub struct Brushes {
    layouts: Layouts,
    sampler: wgpu::Sampler,
    nothing: wgpu::BindGroup,
    /// Also by whether they read mipmaps, which on a CPU adds half to the cost of a pixel.
    pipelines: HashMap<(Brush, Target, bool), wgpu::RenderPipeline>,
    mipmaps: Option<wgpu::RenderPipeline>,
    quads: Option<wgpu::Buffer>,
    /// For each of the collage's fills, its brush and its groups from 1 up.
    loaded: Vec<(Brush, Vec<wgpu::BindGroup>)>,
}

impl Brushes {
    pub fn new(gpu: &Gpu, globals: &Globals, samples: u32) -> Self {
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let cells = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Uint,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let layouts = Layouts {
            globals: globals.layout.clone(),
            nothing: gpu.layout("nothing", &[]),
            picture: gpu.layout("picture", &[COLOR_TEXTURE, sampler]),
            cells: gpu.layout("cells", &[cells]),
            samples,
        };
        Self {
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: FilterMode::Linear,
                min_filter: FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..Default::default()
            }),
            nothing: gpu.bind(&layouts.nothing, []),
            layouts,
            pipelines: HashMap::new(),
            mipmaps: None,
            quads: None,
            loaded: Vec::new(),
        }
    }

    /// Hands a sorted collage to the GPU.
    pub fn load(&mut self, gpu: &Gpu, collage: &Collage) {
        let loaded = collage.fills.iter().map(|fill| match fill {
            Fill::Shape => (Brush::Shape, Vec::new()),
            Fill::Sprite(picture) | Fill::Canvas(picture, _) => {
                (Brush::Picture, vec![self.bind(gpu, &picture.texture.view)])
            }
            Fill::Tiles(picture, cells) => {
                let cells = [BindingResource::TextureView(&cells.view)];
                let cells = gpu.bind(&self.layouts.cells, cells);
                let picture = self.bind(gpu, &picture.texture.view);
                (Brush::Tiles, vec![picture, cells])
            }
        });
        self.loaded = loaded.collect();

        let bytes = collage.quads().len() * size_of::<Quad>();
        let Some(size) = wgpu::BufferSize::new(bytes as u64) else {
            return;
        };
        self.quads.take_if(|buffer| buffer.size() < size.get());
        let buffer = self.quads.get_or_insert_with(|| {
            gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("quads"),
                size: size.get().next_power_of_two(),
                usage: BufferUsages::VERTEX | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        if let Some(mut staging) = gpu.queue.write_buffer_with(buffer, 0, size) {
            let (places, _) = staging.slice(..).into_chunks::<{ size_of::<Quad>() }>();
            places.write_iter(collage.quads().map(|quad| bytemuck::cast(*quad)));
        }
    }

    pub fn draw<'a>(
        &mut self,
        frame: &Frame,
        pass: &mut wgpu::RenderPass,
        Surface { target, to_pixels }: Surface,
        runs: impl Iterator<Item = Run<'a>>,
    ) {
        let mut runs = runs.peekable();
        let (Some(quads), Some(_)) = (&self.quads, runs.peek()) else {
            return;
        };
        pass.set_vertex_buffer(0, quads.slice(..));
        if let Target::Plain(_) = target {
            pass.set_bind_group(0, &self.nothing, &[]);
        }
        for run in runs {
            let (brush, groups) = &self.loaded[run.number];
            let brush = match brush {
                Brush::Picture if run.is_whole() => Brush::Whole,
                other => *other,
            };
            let shrunk = to_pixels.is_none_or(|to_pixels| run.is_shrunk(&to_pixels));
            let build = || self.layouts.build(frame.gpu, brush, target, shrunk);
            let pipeline = self.pipelines.entry((brush, target, shrunk));
            pass.set_pipeline(pipeline.or_insert_with(build));
            for (index, group) in (1..).zip(groups) {
                pass.set_bind_group(index, group, &[]);
            }
            frame.count(2 * run.quads.len() as u64);
            pass.draw(0..4, run.quads);
        }
    }

    /// Fills each of a canvas's mipmaps from the one before.
    pub fn shrink(
        &mut self,
        frame: &Frame,
        encoder: &mut wgpu::CommandEncoder,
        levels: &[wgpu::TextureView],
    ) {
        for pair in levels.windows(2) {
            let larger = self.bind(frame.gpu, &pair[0]);
            let pipeline = Pipeline {
                label: "canvas mipmaps",
                sources: &[COVER, include_str!("../passes/mipmaps.wgsl")],
                groups: &[&self.layouts.picture],
                color: Some(canvases::FORMAT),
                ..Pipeline::default()
            };
            let pipeline = self
                .mipmaps
                .get_or_insert_with(|| pipeline.build(frame.gpu));
            cover(encoder, &pair[1], pipeline, &larger);
            frame.count(1);
        }
    }

    fn bind(&self, gpu: &Gpu, view: &wgpu::TextureView) -> wgpu::BindGroup {
        let sampler = BindingResource::Sampler(&self.sampler);
        let resources = [BindingResource::TextureView(view), sampler];
        gpu.bind(&self.layouts.picture, resources)
    }
}

impl Layouts {
    fn build(&self, gpu: &Gpu, brush: Brush, target: Target, shrunk: bool) -> wgpu::RenderPipeline {
        let (space, first) = match target {
            Target::World(_) => (WORLD, &self.globals),
            Target::Plain(_) => (PLAIN, &self.nothing),
        };
        let atlas = include_str!("atlas.wgsl");
        let (atlas, fragment, groups) = match brush {
            Brush::Shape => ("", include_str!("shape.wgsl"), 1),
            Brush::Picture => (atlas, include_str!("sprite.wgsl"), 2),
            Brush::Whole => (atlas, include_str!("whole.wgsl"), 2),
            Brush::Tiles => (atlas, include_str!("tiles.wgsl"), 3),
        };
        let mut blend = BlendState::PREMULTIPLIED_ALPHA_BLENDING;
        let mut pipeline = Pipeline {
            label: "quads",
            sources: &[space, include_str!("quad.wgsl"), atlas, fragment],
            groups: &[first, &self.picture, &self.cells][..groups],
            vertex: if brush == Brush::Whole {
                "vertex_whole"
            } else {
                "vertex"
            },
            constants: &[("SHRUNK", shrunk.into())],
            buffers: &[Quad::LAYOUT],
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Pipeline::default()
        };
        match target {
            Target::Plain(format) => pipeline.color = Some(format),
            Target::World(medium) => {
                let mut depth = depth_test(wgpu::CompareFunction::GreaterEqual);
                depth.depth_write_enabled = Some(false);
                pipeline.depth = medium.has_depth().then_some(depth);
                (pipeline.color, pipeline.samples) = (Some(medium.format()), self.samples);
                if !medium.is_display() {
                    blend.alpha = UNLIT_OVER.alpha;
                }
            }
        }
        pipeline.blend = Some(blend);
        pipeline.build(gpu)
    }
}
