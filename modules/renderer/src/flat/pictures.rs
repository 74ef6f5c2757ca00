//! The textures of sprites and tiles.
//!
//! Their colours are multiplied by their alpha before they are filtered. Otherwise the colour of
//! unseen pixels, which is mostly black, would draw a fringe around every figure.

use std::collections::BTreeMap;

use keel::prelude::*;
use keel::standard::assets::{Assets, Texture};

use super::quad::STRAIGHT;
use crate::cache::Cache;
use crate::frame::Frame;
use crate::library::{Library, PUBLISHED};
use crate::texture::GpuTexture;

#[derive(Clone)]
pub struct Picture {
    pub asset: Asset,
    pub texture: GpuTexture,
    /// The flags of a quad that shows it.
    pub form: u32,
}

impl Picture {
    /// The name of the camera's or the canvas's `target` that it is.
    pub fn target(&self) -> Option<&str> {
        self.asset.0.strip_prefix(PUBLISHED)
    }
}

pub struct Pictures {
    files: Cache<GpuTexture>,
    /// The assets' revision when `files` was last checked.
    revision: u64,
    /// This picture's canvases, by their `target`.
    pub canvases: BTreeMap<String, GpuTexture>,
}

impl Pictures {
    pub fn new() -> Self {
        Self {
            files: Cache::new(),
            revision: 0,
            canvases: BTreeMap::new(),
        }
    }

    pub fn refresh(&mut self, ctx: &Context) -> Result<()> {
        self.canvases.clear();
        self.files.drop_idle();
        let revision = ctx.service::<dyn Assets>().revision()?;
        if revision != self.revision {
            self.files.drop_changed(ctx)?;
            self.revision = revision;
        }
        Ok(())
    }

    pub fn get(&mut self, frame: &Frame, library: &mut Library, asset: &Asset) -> Picture {
        let Frame { ctx, gpu, .. } = frame;
        let load = |texture| library.loader.load(gpu, asset, premultiplied(texture));
        let own = match asset.0.strip_prefix(PUBLISHED) {
            Some(target) => self.canvases.get(target).cloned(),
            None if asset.0.is_empty() => None,
            None => self.files.get(ctx, asset, load),
        };
        Picture {
            asset: asset.clone(),
            form: if own.is_some() { 0 } else { STRAIGHT },
            texture: own.unwrap_or_else(|| library.texture(ctx, gpu, asset)),
        }
    }
}

fn premultiplied(mut texture: Texture) -> Texture {
    let linear: [f32; 256] =
        std::array::from_fn(|level| Color([level as f32 / 255.0; 4]).linear().x);
    let between: Vec<f32> = linear
        .windows(2)
        .map(|two| two[0].midpoint(two[1]))
        .collect();
    for [color @ .., alpha] in texture.pixels.as_chunks_mut::<4>().0 {
        match *alpha {
            255 => {}
            0 => *color = [0; 3],
            _ => color.iter_mut().for_each(|level| {
                let dimmed = linear[usize::from(*level)] * f32::from(*alpha) / 255.0;
                *level = between.partition_point(|bound| *bound < dimmed) as u8;
            }),
        }
    }
    texture
}
