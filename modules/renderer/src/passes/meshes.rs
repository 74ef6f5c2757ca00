//! Lit, opaque models.

use super::Shadow;
use super::pipeline::{Pipeline, depth_test};
use crate::batches::{Batches, Instance};
use crate::globals::Globals;
use crate::gpu::Gpu;
use crate::library::Library;
use crate::model::Vertex;
use crate::targets::LIGHT_FORMAT;

pub struct Meshes(wgpu::RenderPipeline);

impl Meshes {
    pub fn new(
        gpu: &Gpu,
        globals: &Globals,
        shadow: &Shadow,
        library: &Library,
        samples: u32,
    ) -> Self {
        let pipeline = Pipeline {
            label: "meshes",
            sources: &[
                include_str!("globals.wgsl"),
                include_str!("instance.wgsl"),
                include_str!("lighting.wgsl"),
                include_str!("meshes.wgsl"),
            ],
            groups: &[
                &globals.layout,
                &shadow.layout,
                &library.material_layout,
                &library.loader.layout,
            ],
            buffers: &[Vertex::LAYOUT, Instance::LAYOUT],
            topology: wgpu::PrimitiveTopology::TriangleList,
            color: Some(LIGHT_FORMAT),
            depth: Some(depth_test(wgpu::CompareFunction::Greater)),
            samples,
            ..Pipeline::default()
        };
        Self(pipeline.build(gpu))
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, shadow: &Shadow, batches: &Batches) {
        pass.set_pipeline(&self.0);
        pass.set_bind_group(1, &shadow.group, &[]);
        batches.each(pass, |pass, batch| {
            for (part, texture) in batch.model.parts.iter().zip(&batch.textures) {
                pass.set_bind_group(2, &part.material, &[]);
                pass.set_bind_group(3, texture, &[]);
                pass.draw_indexed(part.indices.clone(), 0, batch.instances.clone());
            }
        });
    }
}
