//! Meshes, from components to draw calls. `items` are read from the world, `looks` find their
//! models and materials, `objects` groups them by look, and a `plan` lists what each pass sees.

mod items;
mod looks;
mod material;
mod objects;
mod particles;
mod pipelines;
mod plan;
mod programs;

use keel::Result;

use crate::frame::Frame;
use crate::globals::Globals;
use crate::gpu::Gpu;
use crate::library::Library;
use crate::lights::ShadowMaps;
pub use items::Items;
use looks::Looks;
use objects::Group;
use pipelines::Pipelines;
pub use pipelines::{PICK_FORMAT, Purpose};
pub use plan::{Draw, Plan};

pub struct Meshes {
    looks: Looks,
    pipelines: Pipelines,
    instances: wgpu::Buffer,
}

impl Meshes {
    pub fn new(gpu: &Gpu, globals: &Globals, maps: &ShadowMaps, samples: u32) -> Self {
        let looks = Looks::new(gpu);
        let layouts = [&globals.layout, &looks.binder.layout, &maps.layout].map(Clone::clone);
        Self {
            pipelines: Pipelines::new(layouts, samples),
            instances: instance_buffer(gpu, 64),
            looks,
        }
    }

    /// Groups a picture's items, loading what they need.
    pub fn gather(&mut self, frame: &Frame, library: &mut Library, items: &Items) -> Plan {
        if self.looks.refresh(library) {
            self.pipelines.keep_those_of(&self.looks.programs);
        }
        let looks = items.styles.iter();
        let looks = looks.map(|style| self.looks.get(frame, library, &self.pipelines, style));
        let looks: Vec<_> = looks.collect();
        Plan::new(Group::gather(&items.all, &looks, library))
    }

    /// Call it when the plan is whole, and before any of it is drawn.
    pub fn upload(&mut self, gpu: &Gpu, plan: &Plan) -> Result<()> {
        let bytes: &[u8] = bytemuck::cast_slice(&plan.instances);
        if self.instances.size() < bytes.len() as u64 {
            self.instances = gpu.fallible(|| instance_buffer(gpu, bytes.len() * 3 / 2))?;
        }
        gpu.queue.write_buffer(&self.instances, 0, bytes);
        Ok(())
    }

    /// The globals must be bound, and for shading also the lights.
    pub fn draw(
        &mut self,
        frame: &Frame,
        pass: &mut wgpu::RenderPass,
        plan: &Plan,
        draws: &[Draw],
        purpose: Purpose,
    ) {
        pass.set_vertex_buffer(1, self.instances.slice(..));
        for draw in draws {
            let group = &plan.groups[draw.group];
            let (model, material) = (&group.look.model, &group.look.materials[draw.part]);
            let Some(pipeline) = self.pipelines.get(frame.gpu, group, material, purpose) else {
                continue;
            };
            let (indices, range) = model.indices(frame.gpu, draw.part, material.features.mode);
            pass.set_pipeline(pipeline);
            pass.set_bind_group(1, &material.group, &[]);
            pass.set_vertex_buffer(0, group.vertices.slice(..));
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(range, 0, draw.instances.clone());
            let triangles = model.parts[draw.part].indices.len() / 3;
            frame.count((triangles * draw.instances.len()) as u64);
        }
    }
}

fn instance_buffer(gpu: &Gpu, bytes: usize) -> wgpu::Buffer {
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("instances"),
        size: bytes as u64,
        usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}
