//! What differs between one pass's pipeline and another's.

use crate::gpu::Gpu;
use crate::targets::DEPTH_FORMAT;

pub struct Pipeline<'a> {
    pub label: &'a str,
    /// WGSL files, which are joined.
    pub sources: &'a [&'a str],
    /// If set, it is used in place of `sources`.
    pub module: Option<&'a wgpu::ShaderModule>,
    /// The vertex entry point.
    pub vertex: &'a str,
    /// The fragment entry point, unless only depth is drawn.
    pub fragment: Option<&'a str>,
    /// The values of the shader's `override` declarations.
    pub constants: &'a [(&'a str, f64)],
    pub cull_backs: bool,
    /// Which way the front of a triangle winds.
    pub clockwise: bool,
    pub groups: &'a [&'a wgpu::BindGroupLayout],
    pub buffers: &'a [wgpu::VertexBufferLayout<'a>],
    pub topology: wgpu::PrimitiveTopology,
    pub color: Option<wgpu::TextureFormat>,
    pub depth: Option<wgpu::DepthStencilState>,
    pub samples: u32,
    pub blend: Option<wgpu::BlendState>,
}

impl Default for Pipeline<'_> {
    fn default() -> Self {
        Self {
            label: "",
            sources: &[],
            module: None,
            vertex: "vertex",
            fragment: Some("fragment"),
            constants: &[],
            cull_backs: false,
            clockwise: false,
            groups: &[],
            buffers: &[],
            topology: wgpu::PrimitiveTopology::TriangleList,
            color: None,
            depth: None,
            samples: 1,
            blend: None,
        }
    }
}

/// The vertex stage for [`cover`].
pub const COVER: &str = include_str!("cover.wgsl");

/// Lays a colour with straight alpha over the scene, and keeps it from being tone mapped, so that
/// it comes out as written.
pub const UNLIT_OVER: wgpu::BlendState = wgpu::BlendState {
    color: wgpu::BlendState::ALPHA_BLENDING.color,
    alpha: wgpu::BlendComponent {
        src_factor: wgpu::BlendFactor::Zero,
        ..wgpu::BlendComponent::OVER
    },
};

impl Pipeline<'_> {
    pub fn build(self, gpu: &Gpu) -> wgpu::RenderPipeline {
        let (device, label) = (&gpu.device, Some(self.label));
        let module = &self.module.cloned().unwrap_or_else(|| {
            let source = wgpu::ShaderSource::Wgsl(self.sources.concat().into());
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source })
        });
        let options = wgpu::PipelineCompilationOptions {
            constants: self.constants,
            ..Default::default()
        };
        let groups: Vec<_> = self.groups.iter().copied().map(Some).collect();
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &groups,
            immediate_size: 0,
        });
        let targets = &[self.color.map(|format| wgpu::ColorTargetState {
            blend: self.blend,
            ..format.into()
        })];
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(self.vertex),
                compilation_options: options.clone(),
                buffers: self.buffers,
            },
            fragment: self.fragment.map(|entry| wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: options,
                targets: &targets[..usize::from(self.color.is_some())],
            }),
            primitive: wgpu::PrimitiveState {
                topology: self.topology,
                cull_mode: self.cull_backs.then_some(wgpu::Face::Back),
                front_face: match self.clockwise {
                    true => wgpu::FrontFace::Cw,
                    false => wgpu::FrontFace::Ccw,
                },
                ..Default::default()
            },
            depth_stencil: self.depth,
            multisample: wgpu::MultisampleState {
                count: self.samples,
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        })
    }
}

/// A depth test that also writes.
pub fn depth_test(compare: wgpu::CompareFunction) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: DEPTH_FORMAT,
        depth_write_enabled: Some(true),
        depth_compare: Some(compare),
        stencil: wgpu::StencilState::default(),
        bias: wgpu::DepthBiasState::default(),
    }
}

/// Fills a picture, with a pipeline whose three vertices make one triangle that covers it.
pub fn cover(
    encoder: &mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    pipeline: &wgpu::RenderPipeline,
    group: &wgpu::BindGroup,
) {
    let mut pass = begin(encoder, view, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT));
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, group, &[]);
    pass.draw(0..3, 0..1);
}

/// Starts a pass on one picture, with no depth.
pub fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'a> {
    let store = wgpu::StoreOp::Store;
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load, store },
        })],
        ..Default::default()
    })
}
