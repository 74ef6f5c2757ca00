//! Putting a texture on the GPU, with its mipmaps.

use image::{RgbaImage, imageops};
use keel::standard::assets::Texture;
use keel::{Asset, Error, Result};
use wgpu::{TextureFormat, TextureUsages};

use crate::gpu::{Gpu, picture};
use crate::passes::Mipmaps;

/// A texture with straight alpha, which a shader reads as linear colour.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct GpuTexture {
    pub view: wgpu::TextureView,
    /// In pixels, as it was before any scaling down.
    pub size: [u32; 2],
}

pub struct TextureLoader {
    format: TextureFormat,
    /// The longest side, in pixels.
    limit: u32,
    mipmaps: Mipmaps,
}

impl TextureLoader {
    pub fn new(gpu: &Gpu, format: TextureFormat, limit: u32) -> Self {
        Self {
            limit: limit.min(gpu.device.limits().max_texture_dimension_2d),
            format,
            mipmaps: Mipmaps::new(gpu, format),
        }
    }

    /// Uploads an asset's texture, scaled down if the device cannot hold it.
    pub fn load(&self, gpu: &Gpu, asset: &Asset, mut texture: Texture) -> Result<GpuTexture> {
        let limit = self.limit;
        let size @ [width, height] = [texture.width, texture.height];
        if width.max(height) > limit {
            keel::warn!("{asset}: {width}x{height} is scaled down to the limit of {limit}");
            let whole = RgbaImage::from_raw(width, height, texture.pixels);
            let whole = whole.ok_or_else(|| Error::invalid("it has too few pixels"))?;
            (texture.width, texture.height) = (width.min(limit), height.min(limit));
            texture.pixels = imageops::thumbnail(&whole, texture.width, texture.height).into_raw();
        }
        let GpuTexture { view, .. } = gpu.fallible(|| self.upload(gpu, &texture))?;
        Ok(GpuTexture { view, size })
    }

    pub fn upload(&self, gpu: &Gpu, source: &Texture) -> GpuTexture {
        let usage = TextureUsages::TEXTURE_BINDING
            | TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::COPY_DST;
        let size = [source.width, source.height];
        let mut descriptor = picture("texture", size, self.format, usage);
        descriptor.mip_level_count = descriptor.size.max_mips(descriptor.dimension);
        let texture = gpu.device.create_texture(&descriptor);
        let rows = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(source.width * 4),
            ..Default::default()
        };
        let whole = texture.as_image_copy();
        (gpu.queue).write_texture(whole, &source.pixels, rows, descriptor.size);
        self.mipmaps.draw(gpu, &texture);
        let view = texture.create_view(&Default::default());
        GpuTexture { view, size }
    }
}
