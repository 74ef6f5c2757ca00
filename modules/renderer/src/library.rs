//! The assets that are on the GPU, and what stands in for those that are missing.

use std::collections::BTreeMap;
use std::rc::Rc;

use keel::glam::{Vec2, Vec3};
use keel::standard::assets::{Assets, Material, Texture};
use keel::{Asset, Context, Entity, Result};
use wgpu::TextureFormat;

use crate::cache::Cache;
use crate::frustum::Bounds;
use crate::gpu::Gpu;
use crate::model::{self, GpuModel};
use crate::texture::{GpuTexture, TextureLoader};

/// Starts the name of a texture that the renderer itself draws.
pub const PUBLISHED: &str = "render:";

pub struct Library {
    /// The assets' revision when the caches were last checked.
    pub revision: u64,
    pub missing_model: Rc<GpuModel>,
    pub missing_texture: GpuTexture,
    pub white: GpuTexture,
    /// What a particle is made of.
    pub square: Rc<GpuModel>,
    pub dot: GpuTexture,
    /// The vertices that stand in for those of an entity's model.
    pub poses: BTreeMap<Entity, (wgpu::Buffer, Bounds)>,
    published: BTreeMap<String, GpuTexture>,
    models: Cache<Rc<GpuModel>>,
    materials: Cache<Rc<Material>>,
    /// For colours, which are stored in sRGB.
    pub loader: TextureLoader,
    textures: Cache<GpuTexture>,
    linear_loader: TextureLoader,
    linear_textures: Cache<GpuTexture>,
}

impl Library {
    pub fn new(gpu: &Gpu, max_texture_size: u32) -> Self {
        let loader = TextureLoader::new(gpu, TextureFormat::Rgba8UnormSrgb, max_texture_size);
        let chequer = |x, y| match (x / 16 + y / 16) % 2 {
            0 => [255, 0, 255, 255],
            _ => [70, 0, 70, 255],
        };
        let dot = |x, y| {
            let from_centre = (Vec2::new(x as f32, y as f32) - 31.5) / 31.5;
            let density = (1.0 - from_centre.length_squared()).max(0.0);
            [255, 255, 255, (density * density * 255.0) as u8]
        };
        Self {
            revision: 0,
            missing_model: Rc::new(GpuModel::new(gpu, model::cube())),
            missing_texture: loader.upload(gpu, &painted(64, chequer)),
            white: loader.upload(gpu, &painted(1, |_, _| [255; 4])),
            square: Rc::new(GpuModel::new(gpu, model::square())),
            dot: loader.upload(gpu, &painted(64, dot)),
            poses: BTreeMap::new(),
            published: BTreeMap::new(),
            models: Cache::new(),
            materials: Cache::new(),
            loader,
            textures: Cache::new(),
            linear_loader: TextureLoader::new(gpu, TextureFormat::Rgba8Unorm, max_texture_size),
            linear_textures: Cache::new(),
        }
    }

    /// Forgets what has changed or is no longer drawn. Call it before each picture.
    pub fn refresh(&mut self, ctx: &Context) -> Result<()> {
        self.published.clear();
        self.poses.clear();
        self.models.drop_idle();
        self.materials.drop_idle();
        self.textures.drop_idle();
        self.linear_textures.drop_idle();
        let revision = ctx.service::<dyn Assets>().revision()?;
        if revision != self.revision {
            self.models.drop_changed(ctx)?;
            self.materials.drop_changed(ctx)?;
            self.textures.drop_changed(ctx)?;
            self.linear_textures.drop_changed(ctx)?;
            self.revision = revision;
        }
        Ok(())
    }

    /// Makes a texture known as the asset `render:NAME`, for this picture.
    pub fn publish_texture(&mut self, name: &str, texture: GpuTexture) {
        self.published.insert(target_name(name).to_owned(), texture);
    }

    /// Has an entity's mesh drawn from these vertices in this picture, in place of its model's.
    /// `bounds` are their least and greatest corners, in the model's space.
    pub fn publish_vertices(&mut self, entity: Entity, vertices: wgpu::Buffer, bounds: [Vec3; 2]) {
        self.poses
            .insert(entity, (vertices, Bounds::between(bounds)));
    }

    pub fn model(&mut self, ctx: &Context, gpu: &Gpu, asset: &Asset) -> Option<Rc<GpuModel>> {
        let upload = |model| gpu.fallible(|| Rc::new(GpuModel::new(gpu, model)));
        self.models.get(ctx, asset, upload)
    }

    pub fn material(&mut self, ctx: &Context, asset: &Asset) -> Option<Rc<Material>> {
        self.materials
            .get(ctx, asset, |material| Ok(Rc::new(material)))
    }

    /// A texture of colours, with its mipmaps: white for an empty name, a chequer for a missing one.
    pub fn texture(&mut self, ctx: &Context, gpu: &Gpu, asset: &Asset) -> GpuTexture {
        let (loader, cache) = (&self.loader, &mut self.textures);
        let texture = match asset.0.strip_prefix(PUBLISHED) {
            Some(name) => self.published.get(name).cloned(),
            None if asset.0.is_empty() => Some(self.white.clone()),
            None => cache.get(ctx, asset, |texture| loader.load(gpu, asset, texture)),
        };
        texture.unwrap_or_else(|| self.missing_texture.clone())
    }

    /// A texture of numbers that are not colours, such as normals.
    pub fn linear_texture(
        &mut self,
        ctx: &Context,
        gpu: &Gpu,
        asset: &Asset,
    ) -> Option<GpuTexture> {
        let (loader, cache) = (&self.linear_loader, &mut self.linear_textures);
        match asset.0.strip_prefix(PUBLISHED) {
            Some(name) => self.published.get(name).cloned(),
            None => cache.get(ctx, asset, |texture| loader.load(gpu, asset, texture)),
        }
    }
}

pub fn is_published(asset: &Asset) -> bool {
    asset.0.starts_with(PUBLISHED)
}

fn painted(side: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Texture {
    let pixels = (0..side * side).flat_map(|at| pixel(at % side, at / side));
    Texture {
        width: side,
        height: side,
        pixels: pixels.collect(),
        ..Default::default()
    }
}

/// A `target` may be written as those who show it name it, with the prefix.
pub fn target_name(typed: &str) -> &str {
    typed.strip_prefix(PUBLISHED).unwrap_or(typed)
}
