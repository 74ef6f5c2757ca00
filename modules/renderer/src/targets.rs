//! The pictures in which a scene's light adds up, before it is mapped to a display's range.

use wgpu::{TextureFormat, TextureUsages, TextureView};

use crate::gpu::{Gpu, picture};
use crate::passes::pipeline::begin;

pub const LIGHT_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
/// Depth runs from 1 at the camera's near plane to 0 at infinity, where floats are finest.
pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

/// What a camera's pass draws in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Medium {
    /// [`Targets::light`], which another pass tone maps.
    Light,
    /// The finished picture, with each pixel tone mapped as it is drawn. That spares a pass and
    /// half of the bytes, and is right where no light adds up.
    Display { format: TextureFormat, depth: bool },
}

impl Medium {
    pub fn format(self) -> TextureFormat {
        match self {
            Self::Light => LIGHT_FORMAT,
            Self::Display { format, .. } => format,
        }
    }

    pub fn is_display(self) -> bool {
        self != Self::Light
    }

    pub fn has_depth(self) -> bool {
        !matches!(self, Self::Display { depth: false, .. })
    }
}

pub struct Targets {
    /// Linear and exposed, with no upper limit. Alpha says how much of it is to be tone mapped.
    pub light: TextureView,
    multisampled: Option<TextureView>,
    depth: TextureView,
}

impl Targets {
    pub fn new(gpu: &Gpu, size: [u32; 2], samples: u32) -> Self {
        let make = |label, format, sample_count, usage| {
            let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
                sample_count,
                ..picture(label, size, format, usage)
            });
            texture.create_view(&Default::default())
        };
        let drawn = TextureUsages::RENDER_ATTACHMENT;
        let read = drawn | TextureUsages::TEXTURE_BINDING;
        Self {
            light: make("light", LIGHT_FORMAT, 1, read),
            multisampled: (samples > 1).then(|| make("samples", LIGHT_FORMAT, samples, drawn)),
            depth: make("depth", DEPTH_FORMAT, samples, drawn),
        }
    }

    /// Starts a pass that clears them, and that leaves its result in `light`.
    pub fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        background: keel::Color,
    ) -> wgpu::RenderPass<'a> {
        let (view, resolve_target, store) = match &self.multisampled {
            Some(samples) => (samples, Some(&self.light), wgpu::StoreOp::Discard),
            None => (&self.light, None, wgpu::StoreOp::Store),
        };
        let load = clear(background, 0.0);
        let color = wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target,
            ops: wgpu::Operations { load, store },
        };
        begin_depth(encoder, Some(color), &self.depth, wgpu::StoreOp::Discard)
    }

    /// Starts a pass that clears a finished picture of their size, and draws straight in it.
    pub fn begin_on<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        view: &TextureView,
        background: keel::Color,
        medium: Medium,
    ) -> wgpu::RenderPass<'a> {
        let (load, store) = (clear(background, 1.0), wgpu::StoreOp::Store);
        if !medium.has_depth() {
            return begin(encoder, view, load);
        }
        let color = wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load, store },
        };
        begin_depth(encoder, Some(color), &self.depth, wgpu::StoreOp::Discard)
    }
}

fn clear(color: keel::Color, a: f64) -> wgpu::LoadOp<wgpu::Color> {
    let [r, g, b, _] = color.linear().to_array().map(f64::from);
    wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
}

/// Starts a pass that clears its depths, and that keeps them if `store` says so.
pub fn begin_depth<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    color: Option<wgpu::RenderPassColorAttachment>,
    depth: &TextureView,
    store: wgpu::StoreOp,
) -> wgpu::RenderPass<'a> {
    let (load, count) = (wgpu::LoadOp::Clear(0.0), usize::from(color.is_some()));
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[color][..count],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: depth,
            depth_ops: Some(wgpu::Operations { load, store }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
