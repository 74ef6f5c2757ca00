//! The depth of the scene as its lights see it. Views take turns to draw in the same maps.

use keel::Result;
use wgpu::{BindingType, TextureUsages, TextureView, TextureViewDimension};

use super::Lights;
use crate::Settings;
use crate::gpu::{Gpu, UNIFORM, picture};
use crate::targets::DEPTH_FORMAT;

pub struct ShadowMaps {
    /// Of [`Lights::bind`].
    pub layout: wgpu::BindGroupLayout,
    pub sampler: wgpu::Sampler,
    pub suns: Stack,
    pub lamps: Stack,
    /// How many lamps may cast shadows in one view.
    pub most_lamps: u32,
}

/// Maps of one size. It takes no memory until a light casts shadows.
pub struct Stack {
    pub side: u32,
    pub all: TextureView,
    pub layers: Vec<TextureView>,
}

impl ShadowMaps {
    pub fn new(gpu: &Gpu, settings: Settings) -> Self {
        let array = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Storage { read_only: true },
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let depths = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Depth,
            view_dimension: TextureViewDimension::D2Array,
            multisampled: false,
        };
        let comparison = BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        let bindings = [UNIFORM, array, array, array, depths, depths, comparison];
        Self {
            layout: gpu.layout("lights", &bindings),
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare: Some(wgpu::CompareFunction::GreaterEqual),
                ..Default::default()
            }),
            suns: Stack::new(gpu, settings.shadow_size, 0),
            lamps: Stack::new(gpu, settings.shadow_size / 4, 0),
            most_lamps: settings.shadow_lamps,
        }
    }

    pub fn make_room(&mut self, gpu: &Gpu, lights: &Lights) -> Result<()> {
        for (stack, maps) in [
            (&mut self.suns, &lights.sun_maps),
            (&mut self.lamps, &lights.lamp_maps),
        ] {
            if stack.layers.len() < maps.len() {
                *stack = gpu.fallible(|| Stack::new(gpu, stack.side, maps.len() as u32))?;
            }
        }
        Ok(())
    }
}

impl Stack {
    fn new(gpu: &Gpu, side: u32, count: u32) -> Self {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let size = if count == 0 { [1; 2] } else { [side; 2] };
        let mut descriptor = picture("shadow maps", size, DEPTH_FORMAT, usage);
        descriptor.size.depth_or_array_layers = count.max(1);
        let texture = gpu.device.create_texture(&descriptor);
        let view = |dimension, base_array_layer, array_layer_count| {
            texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(dimension),
                base_array_layer,
                array_layer_count,
                ..Default::default()
            })
        };
        Self {
            side,
            all: view(TextureViewDimension::D2Array, 0, None),
            layers: (0..count)
                .map(|layer| view(TextureViewDimension::D2, layer, Some(1)))
                .collect(),
        }
    }
}
