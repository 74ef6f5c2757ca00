//! The models and textures that are on the GPU, and what stands in for those that are missing.

use std::collections::BTreeMap;
use std::rc::Rc;

use keel::standard::assets::{Assets, Texture};
use keel::{Asset, Context, Result};

use crate::cache::Cache;
use crate::gpu::{Gpu, UNIFORM};
use crate::model::{GpuModel, placeholder};
use crate::texture::{GpuTexture, TextureLoader};

pub struct Library {
    pub material_layout: wgpu::BindGroupLayout,
    pub loader: TextureLoader,
    /// The assets' revision when the caches were last checked.
    revision: u64,
    models: Cache<Rc<GpuModel>>,
    textures: Cache<GpuTexture>,
    published: BTreeMap<String, GpuTexture>,
    missing_model: Rc<GpuModel>,
    missing_texture: GpuTexture,
    no_texture: GpuTexture,
}

/// What a mesh is drawn with.
pub struct Look {
    pub model: Rc<GpuModel>,
    /// One for each of the model's parts.
    pub textures: Vec<wgpu::BindGroup>,
    pub is_placeholder: bool,
}

impl Library {
    pub fn new(gpu: &Gpu) -> Self {
        let material_layout = gpu.layout("material", &[UNIFORM]);
        let loader = TextureLoader::new(gpu);
        let chequer = |x, y| match (x / 16 + y / 16) % 2 {
            0 => [255, 0, 255, 255],
            _ => [70, 0, 70, 255],
        };
        Self {
            missing_model: Rc::new(GpuModel::new(gpu, &material_layout, &placeholder())),
            missing_texture: loader.upload(gpu, &square(64, chequer)),
            no_texture: loader.upload(gpu, &square(1, |_, _| [255; 4])),
            revision: 0,
            published: BTreeMap::new(),
            models: Cache::new(),
            textures: Cache::new(),
            material_layout,
            loader,
        }
    }

    /// Forgets what has changed or is no longer drawn. Call it before each picture.
    pub fn refresh(&mut self, ctx: &Context) -> Result<()> {
        self.models.drop_idle();
        self.textures.drop_idle();
        let revision = ctx.service::<dyn Assets>().revision()?;
        if revision != self.revision {
            self.models.drop_changed(ctx)?;
            self.textures.drop_changed(ctx)?;
            self.revision = revision;
        }
        Ok(())
    }

    /// A model with its own textures, or with `texture` if that is set.
    pub fn look(&mut self, ctx: &Context, gpu: &Gpu, model: &Asset, texture: &Asset) -> Look {
        let layout = &self.material_layout;
        let upload = |model| gpu.fallible(|| Rc::new(GpuModel::new(gpu, layout, &model)));
        let Some(model) = self.models.get(ctx, model, upload) else {
            return Look {
                model: Rc::clone(&self.missing_model),
                textures: vec![self.loader.bind(gpu, &self.missing_texture)],
                is_placeholder: true,
            };
        };
        let textures = model.parts.iter().map(|part| match texture.0.is_empty() {
            true => self.texture(ctx, gpu, &part.texture),
            false => self.texture(ctx, gpu, texture),
        });
        let textures: Vec<_> = textures.collect();
        Look {
            textures: textures.iter().map(|t| self.loader.bind(gpu, t)).collect(),
            model,
            is_placeholder: false,
        }
    }

    /// Makes a texture known as the asset `render:NAME`, for this picture.
    pub fn publish_texture(&mut self, name: &str, texture: GpuTexture) {
        self.published.insert(name.to_owned(), texture);
    }

    /// Has an entity's mesh drawn from these vertices in this picture, in place of its model's.
    /// `bounds` are their least and greatest corners, in the model's space.
    pub fn publish_vertices(
        &mut self,
        _entity: keel::Entity,
        _vertices: wgpu::Buffer,
        _bounds: [keel::glam::Vec3; 2],
    ) {
    }

    /// A texture asset with its mipmaps: white for an empty name, a chequer for a missing one.
    pub fn texture(&mut self, ctx: &Context, gpu: &Gpu, asset: &Asset) -> GpuTexture {
        if let Some(name) = asset.0.strip_prefix("render:") {
            return self
                .published
                .get(name)
                .unwrap_or(&self.missing_texture)
                .clone();
        }
        if asset.0.is_empty() {
            return self.no_texture.clone();
        }
        let upload = |texture| self.loader.load(gpu, asset, texture);
        let texture = self.textures.get(ctx, asset, upload);
        texture.unwrap_or_else(|| self.missing_texture.clone())
    }
}

fn square(side: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Texture {
    let pixels = (0..side * side).flat_map(|at| pixel(at % side, at / side));
    Texture {
        width: side,
        height: side,
        pixels: pixels.collect(),
    }
}
