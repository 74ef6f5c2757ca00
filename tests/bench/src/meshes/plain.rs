//! The least that draws the same picture: one buffer of instances, and one call straight into the
//! target, with no culling.

use std::time::{Duration, Instant};

use anyhow::Result;
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use super::{Cube, SIZE};

const COLOR: TextureFormat = TextureFormat::Rgba8UnormSrgb;
const DEPTH: TextureFormat = TextureFormat::Depth32Float;

pub struct Plain {
    speeds: Vec<f32>,
    /// The three rows of each cube's matrix, and its linear colour.
    instances: Vec<[[f32; 4]; 4]>,
    device: wgpu::Device,
    queue: wgpu::Queue,
    color: wgpu::TextureView,
    depth: wgpu::TextureView,
    pipeline: wgpu::RenderPipeline,
    /// The vertices, the indices and the instances.
    buffers: [wgpu::Buffer; 3],
}

impl Plain {
    pub fn new(cubes: Vec<Cube>) -> Result<Self> {
        let (device, queue) = crate::device::open()?;
        let instances: Vec<_> = cubes.iter().map(instance).collect();
        let (vertices, indices) = cube();
        let buffer = |usage, contents| {
            device.create_buffer_init(&BufferInitDescriptor {
                label: None,
                contents,
                usage,
            })
        };
        Ok(Self {
            buffers: [
                buffer(BufferUsages::VERTEX, bytemuck::cast_slice(&vertices)),
                buffer(BufferUsages::INDEX, bytemuck::cast_slice(&indices)),
                buffer(
                    BufferUsages::VERTEX | BufferUsages::COPY_DST,
                    bytemuck::cast_slice(&instances),
                ),
            ],
            speeds: cubes.iter().map(|cube| cube.speed).collect(),
            color: target(&device, COLOR),
            depth: target(&device, DEPTH),
            pipeline: pipeline(&device),
            instances,
            device,
            queue,
        })
    }

    /// Returns the part of its time that came before submission.
    pub fn frame(&mut self) -> Duration {
        let (start, [vertices, indices, instances]) = (Instant::now(), &self.buffers);
        for (rows, speed) in self.instances.iter_mut().zip(&self.speeds) {
            rows[0][3] += speed * (1.0 / 60.0);
        }
        (self.queue).write_buffer(instances, 0, bytemuck::cast_slice(&self.instances));
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let (load, store) = (
            wgpu::LoadOp::Clear(wgpu::Color::BLACK),
            wgpu::StoreOp::Store,
        );
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.color,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(wgpu::Operations::default()),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.set_vertex_buffer(1, instances.slice(..));
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..36, 0, 0..self.instances.len() as u32);
        drop(pass);
        let (commands, recorded) = (encoder.finish(), start.elapsed());
        self.queue.submit([commands]);
        let finished = self.device.poll(wgpu::PollType::wait_indefinitely());
        finished.expect("the device draws");
        recorded
    }

    pub fn pixels(&self) -> Result<Vec<u8>> {
        let buffer = &self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(SIZE[0] * SIZE[1] * 4),
            usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(SIZE[0] * 4),
            ..Default::default()
        };
        let (from, to) = (
            self.color.texture(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
        );
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(from.as_image_copy(), to, from.size());
        self.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(buffer.get_mapped_range(..).to_vec())
    }
}

fn instance(cube: &Cube) -> [[f32; 4]; 4] {
    let ([x, y, z], (sin, cos)) = (cube.position, cube.turn.to_radians().sin_cos());
    let [red, green, blue] = cube.color.map(|part| ((part + 0.055) / 1.055).powf(2.4));
    [
        [cos, 0.0, sin, x],
        [0.0, 1.0, 0.0, y],
        [-sin, 0.0, cos, z],
        [red, green, blue, 1.0],
    ]
}

/// Each vertex's position and normal, and the indices.
fn cube() -> (Vec<[[f32; 3]; 2]>, Vec<u32>) {
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        indices.extend([0, 1, 2, 0, 2, 3].map(|at| vertices.len() as u32 + at));
        for (across, up) in [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)] {
            let mut vertex = [[sign * 0.5, sign * across, up], [sign, 0.0, 0.0]];
            vertex.iter_mut().for_each(|part| part.rotate_right(axis));
            vertices.push(vertex);
        }
    }
    (vertices, indices)
}

fn target(device: &wgpu::Device, format: TextureFormat) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: SIZE[0],
            height: SIZE[1],
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

fn pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("plain.wgsl"));
    let vertices = wgpu::VertexBufferLayout {
        array_stride: 24,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3],
    };
    let instances = wgpu::VertexBufferLayout {
        array_stride: 64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            2 => Float32x4, 3 => Float32x4, 4 => Float32x4, 5 => Float32x4,
        ],
    };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[vertices, instances],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(COLOR.into())],
        }),
        primitive: wgpu::PrimitiveState {
            cull_mode: Some(wgpu::Face::Back),
            ..Default::default()
        },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Greater),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
