//! One entity's posed copy of a model's vertices.

use std::rc::Rc;

use keel::glam::{Affine3A, Mat4, Vec3};
use keel::standard::animation::Playback;
use keel::standard::assets::Skeleton;
use wgpu::BufferUsages;

use super::pose;
use super::skin::Skin;
use crate::gpu::Gpu;

/// How many vertices one workgroup of `skin.wgsl` poses.
const GROUP: u32 = 64;
/// The most workgroups in a row that every device takes.
const ROW: u32 = 65_535;

pub struct Figure {
    skin: Rc<Skin>,
    skeleton: Rc<Skeleton>,
    bones: wgpu::Buffer,
    group: wgpu::BindGroup,
    /// What the vertices show, once they show anything.
    mix: Option<Vec<Playback>>,
    pub vertices: wgpu::Buffer,
    pub bounds: [Vec3; 2],
}

impl Figure {
    pub fn new(
        gpu: &Gpu,
        layout: &wgpu::BindGroupLayout,
        skin: Rc<Skin>,
        skeleton: Rc<Skeleton>,
    ) -> Self {
        let buffer = |label, size, usage| {
            gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some(label),
                size,
                usage: BufferUsages::STORAGE | usage,
                mapped_at_creation: false,
            })
        };
        let size = (skin.bone_count() * size_of::<Mat4>()) as u64;
        let bones = buffer("bones", size, BufferUsages::COPY_DST);
        let vertices = buffer("posed vertices", skin.vertices.size(), BufferUsages::VERTEX);
        let buffers = [&skin.vertices, &skin.ties, &bones, &vertices];
        Self {
            group: gpu.bind(layout, buffers.map(wgpu::Buffer::as_entire_binding)),
            mix: None,
            bounds: [Vec3::ZERO; 2],
            skin,
            skeleton,
            bones,
            vertices,
        }
    }

    pub fn is_of(&self, skin: &Rc<Skin>, skeleton: &Rc<Skeleton>) -> bool {
        Rc::ptr_eq(&self.skin, skin) && Rc::ptr_eq(&self.skeleton, skeleton)
    }

    /// Moves the bones, and says whether the vertices must follow.
    pub fn pose(&mut self, gpu: &Gpu, mix: Vec<Playback>) -> bool {
        if self.mix.as_ref() == Some(&mix) {
            return false;
        }
        let mut bones = pose::bones(&self.skeleton, self.mix.insert(mix));
        bones.resize(self.skin.bone_count(), Affine3A::IDENTITY);
        self.bounds = self.skin.bounds(&bones);
        let matrices = bones.into_iter().map(|b| Mat4::from(b).to_cols_array());
        let matrices: Vec<_> = matrices.collect();
        (gpu.queue).write_buffer(&self.bones, 0, bytemuck::cast_slice(&matrices));
        true
    }

    pub fn skin(&self, pass: &mut wgpu::ComputePass) {
        let groups = self.skin.vertex_count.div_ceil(GROUP);
        pass.set_bind_group(0, &self.group, &[]);
        pass.dispatch_workgroups(groups.min(ROW), groups.div_ceil(ROW), 1);
    }
}
