//! Text in textures.

use std::collections::BTreeMap;

use keel::prelude::*;
use keel::standard::text::{Text, TextTexture};
use wgpu::{TextureFormat, TextureUsages};

use super::press::Press;
use super::quads::{self, Instance, Quads, Target};
use super::signs::Print;
use crate::frame::Frame;
use crate::gpu::picture;
use crate::library::Library;
use crate::passes::pipeline::begin;
use crate::scene::enabled;
use crate::texture::GpuTexture;

const FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;

/// What one texture should show.
pub struct Plate {
    pub source: Entity,
    texture: TextTexture,
    quads: Vec<Instance>,
    /// The colour under the letters' edges.
    backdrop: [f32; 4],
}

/// A texture whose text is missing or off is its background alone.
pub fn read(ctx: &Context, press: &mut Press) -> Result<Vec<Plate>> {
    let mut textures = enabled::<TextTexture>(ctx.world())?.into_iter().peekable();
    if textures.peek().is_none() {
        return Ok(Vec::new());
    }
    let texts: BTreeMap<_, Text> = enabled(ctx.world())?.into_iter().collect();
    let plates = textures.map(|(entity, texture)| {
        let source = Some(texture.source)
            .filter(|e| *e != Entity::NONE)
            .unwrap_or(entity);
        let page = Vec2::new(texture.width as f32 / texture.height as f32, 1.0);
        let (mut quads, mut backdrop) = (Vec::new(), texture.background.linear());
        if let Some(text) = texts.get(&source) {
            let print = Print::new(ctx, press, text, page * text.anchor.fraction());
            // Alpha is straight, so a clear background must not darken the edges.
            if let Some(first) = print.quads.first().filter(|_| backdrop.w == 0.0) {
                backdrop = first.color.linear().with_w(0.0);
            }
            quads = quads::flat(&print.quads, page);
        }
        Plate {
            source,
            texture,
            quads,
            backdrop: backdrop.into(),
        }
    });
    Ok(plates.collect())
}

/// The textures, each with the plate that it shows.
#[derive(Default)]
pub struct Baked(BTreeMap<String, (Plate, wgpu::Texture, GpuTexture)>);

impl Baked {
    /// Draws those whose text has changed, and publishes them all.
    pub fn update(
        &mut self,
        frame: &Frame,
        plates: Vec<Plate>,
        quads: &mut Quads,
        library: &mut Library,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Result<()> {
        let mut before = std::mem::take(&mut self.0);
        for plate in plates {
            let (name, size) = (plate.texture.name.clone(), plate.size());
            let old = before.remove(&name).filter(|(old, ..)| old.size() == size);
            let unchanged = old.as_ref().is_some_and(|(old, ..)| old.looks_like(&plate));
            let (texture, published) = match old {
                Some((_, texture, published)) => (texture, published),
                None => frame.gpu.fallible(|| blank(frame, size))?,
            };
            if !unchanged {
                plate.bake(frame, &texture, quads, encoder);
            }
            library.publish_texture(&name, published.clone());
            self.0.insert(name, (plate, texture, published));
        }
        Ok(())
    }
}

fn blank(frame: &Frame, size: [u32; 2]) -> (wgpu::Texture, GpuTexture) {
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT;
    let mut descriptor = picture("baked text", size, FORMAT, usage);
    descriptor.mip_level_count = descriptor.size.max_mips(descriptor.dimension);
    let texture = frame.gpu.device.create_texture(&descriptor);
    let view = texture.create_view(&Default::default());
    (texture, GpuTexture { view, size })
}

impl Plate {
    fn size(&self) -> [u32; 2] {
        [self.texture.width, self.texture.height]
    }

    fn looks_like(&self, other: &Self) -> bool {
        (self.backdrop, &self.quads) == (other.backdrop, &other.quads)
    }

    /// Each mipmap is drawn from the fields, and so is as sharp as it can be.
    fn bake(
        &self,
        frame: &Frame,
        texture: &wgpu::Texture,
        quads: &mut Quads,
        encoder: &mut wgpu::CommandEncoder,
    ) {
        let [r, g, b, a] = self.backdrop.map(f64::from);
        for base_mip_level in 0..texture.mip_level_count() {
            let level = texture.create_view(&wgpu::TextureViewDescriptor {
                base_mip_level,
                mip_level_count: Some(1),
                ..Default::default()
            });
            let mut pass = begin(
                encoder,
                &level,
                wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
            );
            quads.draw(frame, &mut pass, &[Target::Flat(FORMAT)], &self.quads);
        }
    }
}
