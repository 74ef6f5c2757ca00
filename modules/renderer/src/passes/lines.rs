//! Debug lines.

use keel::standard::render::Line;

use super::pipeline::{Pipeline, depth_test};
use crate::frame::Frame;
use crate::globals::Globals;
use crate::gpu::Gpu;
use crate::targets::LIGHT_FORMAT;

/// One end of a line: its position and its colour.
type End = [[f32; 3]; 2];

/// As many as fit in the smallest buffer that a device may have as its limit.
const MAX_LINES: usize = 4_000_000;

pub struct Lines(wgpu::RenderPipeline);

impl Lines {
    pub fn new(gpu: &Gpu, globals: &Globals, samples: u32) -> Self {
        let pipeline = Pipeline {
            label: "lines",
            sources: &[include_str!("globals.wgsl"), include_str!("lines.wgsl")],
            groups: &[&globals.layout],
            buffers: &[wgpu::VertexBufferLayout {
                array_stride: size_of::<End>() as u64,
                step_mode: wgpu::VertexStepMode::Vertex,
                attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3],
            }],
            topology: wgpu::PrimitiveTopology::LineList,
            color: Some(LIGHT_FORMAT),
            depth: Some(depth_test(wgpu::CompareFunction::GreaterEqual)),
            samples,
            ..Pipeline::default()
        };
        Self(pipeline.build(gpu))
    }

    pub fn draw(&self, frame: &Frame, pass: &mut wgpu::RenderPass, lines: &[Line]) {
        if lines.is_empty() {
            return;
        }
        let ends = lines.iter().take(MAX_LINES).flat_map(|line| {
            let color = line.color.linear().truncate().into();
            [[line.from.into(), color], [line.to.into(), color]]
        });
        let ends: Vec<End> = ends.collect();
        pass.set_pipeline(&self.0);
        pass.set_vertex_buffer(
            0,
            frame
                .gpu
                .buffer(wgpu::BufferUsages::VERTEX, &ends)
                .slice(..),
        );
        pass.draw(0..ends.len() as u32, 0..1);
        frame.count(0);
    }
}
