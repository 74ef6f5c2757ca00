//! A model on the GPU.

use std::cell::OnceCell;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use keel::glam::{Vec2, Vec3, Vec4};
use keel::standard::assets::{DrawMode, Material, Model, Submesh};
use wgpu::BufferUsages;

use crate::frustum::Bounds;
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

pub struct GpuModel {
    pub vertices: wgpu::Buffer,
    pub bounds: Bounds,
    /// None is empty.
    pub parts: Vec<Part>,
    triangles: wgpu::Buffer,
    /// Three lines for each triangle, made from `corners` when a wireframe is first drawn.
    edges: OnceCell<wgpu::Buffer>,
    corners: Vec<u32>,
}

/// A submesh.
pub struct Part {
    pub indices: Range<u32>,
    pub material: Material,
}

impl GpuModel {
    pub fn new(gpu: &Gpu, model: Model) -> Self {
        let vertex = |(at, position): (usize, &Vec3)| Vertex {
            position: position.to_array(),
            normal: model.normals.get(at).copied().unwrap_or(Vec3::Y).into(),
            uv: model.uvs.get(at).copied().unwrap_or_default().into(),
            color: (model.colors.get(at))
                .map_or(Vec4::ONE, |color| color.linear())
                .into(),
        };
        let vertices: Vec<Vertex> = model.positions.iter().enumerate().map(vertex).collect();
        let whole_triangles = match vertices.is_empty() {
            true => 0,
            false => model.indices.len() as u32 / 3 * 3,
        };
        let parts = model.submeshes.into_iter().map(|submesh| Part {
            indices: submesh.first
                ..submesh
                    .first
                    .saturating_add(submesh.count)
                    .min(whole_triangles),
            material: submesh.material,
        });
        let corner = |pick| {
            model
                .positions
                .iter()
                .copied()
                .reduce(pick)
                .unwrap_or_default()
        };
        Self {
            vertices: gpu.buffer(BufferUsages::VERTEX, &vertices),
            bounds: Bounds::between([Vec3::min, Vec3::max].map(corner)),
            parts: parts.filter(|part| !part.indices.is_empty()).collect(),
            triangles: gpu.buffer(BufferUsages::INDEX, &model.indices),
            edges: OnceCell::new(),
            corners: model.indices,
        }
    }

    /// The indices that draw a part in a mode.
    pub fn indices(&self, gpu: &Gpu, part: usize, mode: DrawMode) -> (&wgpu::Buffer, Range<u32>) {
        let Range { start, end } = self.parts[part].indices;
        if mode != DrawMode::Wireframe {
            return (&self.triangles, start..end);
        }
        let edges = self.edges.get_or_init(|| {
            let triangles = self.corners.chunks_exact(3);
            let edges = triangles.map(|at| [at[0], at[1], at[1], at[2], at[2], at[0]]);
            gpu.buffer(BufferUsages::INDEX, &edges.collect::<Vec<_>>())
        });
        (edges, start * 2..end * 2)
    }
}

/// A cube one metre a side. It is made here because it must show when no asset can be had.
pub fn cube() -> Model {
    let normals = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    squares(normals.map(|normal| (normal / 2.0, normal, normal.any_orthonormal_vector())))
}

/// A square one metre a side, facing +Z.
pub fn square() -> Model {
    squares([(Vec3::ZERO, Vec3::Z, Vec3::Y)])
}

/// From each square's centre, normal and up.
fn squares(faces: impl IntoIterator<Item = (Vec3, Vec3, Vec3)>) -> Model {
    let mut model = Model::default();
    for (centre, normal, up) in faces {
        let first = model.positions.len() as u32;
        for uv in [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X] {
            let on_face = up.cross(normal) * (uv.x - 0.5) + up * (0.5 - uv.y);
            model.positions.push(centre + on_face);
            model.normals.push(normal);
            model.uvs.push(uv);
        }
        model
            .indices
            .extend([0, 1, 2, 0, 2, 3].map(|at| first + at));
    }
    model.submeshes.push(Submesh {
        count: model.indices.len() as u32,
        ..Submesh::default()
    });
    model
}
