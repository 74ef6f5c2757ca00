//! `render.screenshot`: a picture in a file.

use std::fs;
use std::io::Write;
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{Rgb, RgbImage};
use keel::prelude::*;

use crate::Renderer;

#[derive(Data, Clone)]
pub struct Params {
    /// The PNG to write, from the project's folder.
    #[keel(required)]
    path: String,
    /// The picture's width.
    #[keel(default = 1280, min = 1, max = 8192, unit = "px")]
    width: u32,
    /// The picture's height.
    #[keel(default = 720, min = 1, max = 8192, unit = "px")]
    height: u32,
}

#[derive(Data, Clone, Default)]
pub struct Written {
    /// The file, as an absolute path.
    path: String,
}

impl Renderer {
    pub fn screenshot(&mut self, ctx: &Context, params: Params) -> Result<Written> {
        let path = ctx.project().join(params.path.replace('\\', "/"));
        if !(path.extension()).is_some_and(|ending| ending.eq_ignore_ascii_case("png")) {
            let cause = "a screenshot is a PNG; end its name with `.png`";
            return Err(Error::invalid(cause).at(path.display()));
        }
        let [width, height] = [params.width, params.height];
        let bytes = self.develop(ctx, [width, height], |gpu, canvas, _| gpu.read(canvas))?;
        let pixels = RgbImage::from_fn(width, height, |x, y| {
            let at = (y * width + x) as usize * 4;
            Rgb([bytes[at], bytes[at + 1], bytes[at + 2]])
        });
        save(&pixels, &path).map_err(|e| e.at(format_args!("cannot write {}", path.display())))?;
        let path = path.display().to_string();
        Ok(Written { path })
    }
}

fn save(pixels: &RgbImage, path: &Path) -> Result<()> {
    let mut png = Vec::new();
    let (compression, filter) = (CompressionType::Default, FilterType::Adaptive);
    pixels.write_with_encoder(PngEncoder::new_with_quality(&mut png, compression, filter))?;
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(&png)?;
    Ok(file.commit()?)
}
