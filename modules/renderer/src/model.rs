//! A model on the GPU.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use keel::Asset;
use keel::glam::{Vec2, Vec3};
use keel::standard::assets::{Model, Submesh};
use wgpu::BufferUsages;

use crate::gpu::Gpu;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    pub uv: [f32; 2],
    /// Linear.
    pub color: [f32; 4],
}

impl Vertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x4,
        ],
    };
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct MaterialUniform {
    color: [f32; 4],
    roughness: f32,
    metallic: f32,
    padding: [f32; 2],
}

pub struct GpuModel {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub index_count: u32,
    pub parts: Vec<Part>,
}

/// A submesh. Its texture is found at each picture, since that changes apart from the model.
pub struct Part {
    pub indices: Range<u32>,
    pub material: wgpu::BindGroup,
    pub texture: Asset,
}

impl GpuModel {
    pub fn new(gpu: &Gpu, material_layout: &wgpu::BindGroupLayout, model: &Model) -> Self {
        let vertex = |(at, position): (usize, &Vec3)| {
            let color = model.colors.get(at).map(|color| color.linear());
            Vertex {
                position: position.to_array(),
                normal: model.normals.get(at).copied().unwrap_or_default().into(),
                uv: model.uvs.get(at).copied().unwrap_or_default().into(),
                color: color.unwrap_or(keel::glam::Vec4::ONE).into(),
            }
        };
        let vertices: Vec<Vertex> = model.positions.iter().enumerate().map(vertex).collect();
        let index_count = match vertices.is_empty() {
            true => 0,
            false => model.indices.len() as u32,
        };
        let part = |submesh: &Submesh| {
            let uniform = MaterialUniform {
                color: submesh.material.color.linear().into(),
                roughness: submesh.material.roughness,
                metallic: submesh.material.metallic,
                padding: [0.0; 2],
            };
            let buffer = gpu.buffer(BufferUsages::UNIFORM, &[uniform]);
            let end = submesh.first.saturating_add(submesh.count).min(index_count);
            Part {
                indices: submesh.first.min(end)..end,
                material: gpu.bind(material_layout, [buffer.as_entire_binding()]),
                texture: submesh.material.texture.clone(),
            }
        };
        Self {
            vertices: gpu.buffer(BufferUsages::VERTEX, &vertices),
            indices: gpu.buffer(BufferUsages::INDEX, &model.indices),
            index_count,
            parts: model.submeshes.iter().map(part).collect(),
        }
    }
}

/// A cube one metre a side. It is made here because it must show when no asset can be had.
pub fn placeholder() -> Model {
    let mut cube = Model::default();
    for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let (across, up) = normal.any_orthonormal_pair();
        let first = cube.positions.len() as u32;
        for uv in [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y] {
            let on_face = across * (uv.x - 0.5) + up * (uv.y - 0.5);
            cube.positions.push(normal / 2.0 + on_face);
            cube.normals.push(normal);
            cube.uvs.push(uv);
        }
        cube.indices.extend([0, 1, 2, 0, 2, 3].map(|at| first + at));
    }
    cube.submeshes.push(Submesh {
        count: cube.indices.len() as u32,
        ..Submesh::default()
    });
    cube
}
