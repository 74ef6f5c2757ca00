//! Instancing: meshes with the same model and texture are drawn by one call for each submesh.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use bytemuck::{Pod, Zeroable};
use keel::glam::Mat4;
use keel::standard::render::Mesh;
use keel::{Asset, Color, Context};

use crate::gpu::Gpu;
use crate::library::Library;
use crate::model::GpuModel;
use crate::scene::Placed;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Instance {
    /// The first three rows of the matrix from the model's space to the world's.
    rows: [[f32; 4]; 3],
    color: [f32; 4],
}

impl Instance {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4,
        ],
    };

    fn of(mesh: &Placed<Mesh>, color: Color) -> Self {
        let [x, y, z, _] = Mat4::from(mesh.at.matrix()).transpose().to_cols_array_2d();
        Self {
            rows: [x, y, z],
            color: color.linear().into(),
        }
    }
}

pub struct Batch {
    pub model: Rc<GpuModel>,
    /// One for each of the model's parts.
    pub textures: Vec<wgpu::BindGroup>,
    pub instances: Range<u32>,
}

pub struct Batches {
    batches: Vec<Batch>,
    instances: wgpu::Buffer,
}

impl Batches {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            batches: Vec::new(),
            instances: instance_buffer(gpu, 1),
        }
    }

    pub fn gather(
        &mut self,
        ctx: &Context,
        gpu: &Gpu,
        library: &mut Library,
        meshes: &[Placed<Mesh>],
    ) {
        let mut groups: BTreeMap<(&Asset, &Asset), Vec<&Placed<Mesh>>> = BTreeMap::new();
        for mesh in meshes.iter().filter(|mesh| !mesh.what.asset.0.is_empty()) {
            let key = (&mesh.what.asset, &mesh.what.texture);
            groups.entry(key).or_default().push(mesh);
        }
        self.batches.clear();
        let mut instances = Vec::with_capacity(meshes.len());
        for ((model, texture), group) in groups {
            let look = library.look(ctx, gpu, model, texture);
            let first = instances.len() as u32;
            instances.extend(group.iter().map(|mesh| match look.is_placeholder {
                true => Instance::of(mesh, Color::WHITE),
                false => Instance::of(mesh, mesh.what.color),
            }));
            self.batches.push(Batch {
                model: look.model,
                textures: look.textures,
                instances: first..instances.len() as u32,
            });
        }
        let bytes: &[u8] = bytemuck::cast_slice(&instances);
        if self.instances.size() < bytes.len() as u64 {
            self.instances = instance_buffer(gpu, instances.len().next_power_of_two());
        }
        gpu.queue.write_buffer(&self.instances, 0, bytes);
    }

    /// Has `draw` draw each batch, with its vertices, indices and instances bound.
    pub fn each(&self, pass: &mut wgpu::RenderPass, draw: impl Fn(&mut wgpu::RenderPass, &Batch)) {
        pass.set_vertex_buffer(1, self.instances.slice(..));
        for batch in self.batches.iter().filter(|b| b.model.index_count > 0) {
            pass.set_vertex_buffer(0, batch.model.vertices.slice(..));
            pass.set_index_buffer(batch.model.indices.slice(..), wgpu::IndexFormat::Uint32);
            draw(pass, batch);
        }
    }
}

fn instance_buffer(gpu: &Gpu, capacity: usize) -> wgpu::Buffer {
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("instances"),
        size: (capacity * size_of::<Instance>()) as u64,
        usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}
