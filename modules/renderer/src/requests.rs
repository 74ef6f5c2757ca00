//! What is asked of every renderer: screenshots and picks.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{Rgb, RgbImage};
use keel::prelude::*;
use keel::standard::overlay::Spot;
use keel::standard::render::{self, Capability};

use crate::Renderer;

impl render::Renderer for Renderer {
    const CAPABILITIES: &[Capability] = &[
        Capability::Textures,
        Capability::Transparency,
        Capability::Lamps,
        Capability::Shadows,
        Capability::Viewports,
        Capability::Targets,
        Capability::Billboards,
        Capability::Particles,
        Capability::Skinning,
        Capability::Flat,
        Capability::Text,
        Capability::Hud,
        Capability::Shaders,
        Capability::Controllers,
        Capability::Lines,
    ];

    fn screenshot(&mut self, ctx: &Context, [width, height]: [u32; 2]) -> Result<Vec<u8>> {
        let bytes = self.develop(ctx, [width, height], |gpu, canvas, _| gpu.read(canvas))?;
        let pixels = RgbImage::from_fn(width, height, |x, y| {
            let at = (y * width + x) as usize * 4;
            Rgb([bytes[at], bytes[at + 1], bytes[at + 2]])
        });
        let mut png = Vec::new();
        let (compression, filter) = (CompressionType::Default, FilterType::Adaptive);
        pixels.write_with_encoder(PngEncoder::new_with_quality(&mut png, compression, filter))?;
        Ok(png)
    }

    fn pick(&mut self, ctx: &Context, size: [u32; 2], pixel: Vec2) -> Result<Option<Spot>> {
        self.spot(ctx, size, None, pixel)
    }
}
