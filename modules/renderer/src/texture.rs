//! Putting a texture on the GPU, with its mipmaps.

use image::{RgbaImage, imageops};
use keel::standard::assets::Texture;
use keel::{Asset, Error, Result};
use wgpu::{BindingResource, FilterMode, TextureUsages};

use crate::gpu::{COLOR_TEXTURE, Gpu, picture};
use crate::passes::Mipmaps;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

/// A texture with straight alpha, which a shader reads as linear colour.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct GpuTexture {
    pub view: wgpu::TextureView,
    pub size: [u32; 2],
}

pub struct TextureLoader {
    pub layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    mipmaps: Mipmaps,
}

impl TextureLoader {
    pub fn new(gpu: &Gpu) -> Self {
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let layout = gpu.layout("texture", &[COLOR_TEXTURE, sampler]);
        Self {
            mipmaps: Mipmaps::new(gpu, &layout, FORMAT),
            layout,
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: wgpu::AddressMode::Repeat,
                address_mode_v: wgpu::AddressMode::Repeat,
                mag_filter: FilterMode::Linear,
                min_filter: FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                // Nearly free on a GPU, and dear on a CPU.
                anisotropy_clamp: if gpu.is_software() { 1 } else { 16 },
                ..Default::default()
            }),
        }
    }

    /// Uploads an asset's texture, scaled down if the device cannot hold it.
    pub fn load(&self, gpu: &Gpu, asset: &Asset, mut texture: Texture) -> Result<GpuTexture> {
        let limit = gpu.device.limits().max_texture_dimension_2d;
        let (width, height) = (texture.width, texture.height);
        if width.max(height) > limit {
            keel::warn!("{asset}: {width}x{height} is scaled down to this GPU's limit of {limit}");
            let whole = RgbaImage::from_raw(width, height, texture.pixels);
            let whole = whole.ok_or_else(|| Error::invalid("it has too few pixels"))?;
            (texture.width, texture.height) = (width.min(limit), height.min(limit));
            texture.pixels = imageops::thumbnail(&whole, texture.width, texture.height).into_raw();
        }
        gpu.fallible(|| self.upload(gpu, &texture))
    }

    pub fn upload(&self, gpu: &Gpu, source: &Texture) -> GpuTexture {
        let usage = TextureUsages::TEXTURE_BINDING
            | TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::COPY_DST;
        let mut descriptor = picture("texture", [source.width, source.height], FORMAT, usage);
        descriptor.mip_level_count = descriptor.size.max_mips(descriptor.dimension);
        let texture = gpu.device.create_texture(&descriptor);
        let rows = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(source.width * 4),
            ..Default::default()
        };
        let whole = texture.as_image_copy();
        (gpu.queue).write_texture(whole, &source.pixels, rows, descriptor.size);
        self.mipmaps.draw(gpu, &self.layout, &texture);

        let view = texture.create_view(&Default::default());
        GpuTexture {
            view,
            size: [source.width, source.height],
        }
    }

    pub fn bind(&self, gpu: &Gpu, texture: &GpuTexture) -> wgpu::BindGroup {
        let sampler = BindingResource::Sampler(&self.sampler);
        gpu.bind(
            &self.layout,
            [BindingResource::TextureView(&texture.view), sampler],
        )
    }
}
