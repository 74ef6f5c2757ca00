//! Images, in files of their own or inside a model.

use std::collections::BTreeMap;
use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits, Rgba32FImage};
use keel::standard::assets::{Import, Texture};
use keel::{Asset, Error, Result};

use super::assembly::from_linear;

pub const EXTENSIONS: [&str; 9] = [
    "png", "jpg", "jpeg", "bmp", "tga", "gif", "webp", "hdr", "qoi",
];
const MAX_SIDE: u32 = 16_384;
/// Room for a panorama of 16,384 by 8,192.
const MAX_PIXELS: u64 = 1 << 27;
/// What decoding one image may take, and what the images inside one model may come to.
const MAX_BYTES: u64 = 2 << 30;

pub fn import(import: &Import) -> Result<Texture> {
    decode(import.bytes(), import.path())
}

/// The images inside one model.
pub struct Embedded<'a> {
    import: &'a Import,
    added: BTreeMap<usize, Asset>,
    bytes: u64,
}

impl<'a> Embedded<'a> {
    pub fn new(import: &'a Import) -> Self {
        let (added, bytes) = (BTreeMap::new(), 0);
        Self {
            import,
            added,
            bytes,
        }
    }

    /// Makes an image the part `textureN`. A damaged one costs the model only that texture.
    pub fn add(&mut self, number: usize, bytes: &[u8], name: &str) -> Result<Asset> {
        if let Some(asset) = self.added.get(&number) {
            return Ok(asset.clone());
        }
        let asset = self.embed(number, bytes, name)?;
        self.added.insert(number, asset.clone());
        Ok(asset)
    }

    fn embed(&mut self, number: usize, bytes: &[u8], name: &str) -> Result<Asset> {
        let part = format!("texture{number}");
        let texture = match decode(bytes, name) {
            Ok(texture) => texture,
            Err(error) => {
                self.import.warn(error.at(part));
                return Ok(Asset::default());
            }
        };
        self.bytes += texture.pixels.len() as u64;
        if self.bytes > MAX_BYTES {
            let cause = format!("its textures are past the limit of {} GB", MAX_BYTES >> 30);
            return Err(Error::invalid(cause));
        }
        Ok(self.import.embed(&part, &texture))
    }
}

/// The content says what the format is. The name decides only for TGA, which has no signature.
fn decode(bytes: &[u8], name: &str) -> Result<Texture> {
    let mut reader = ImageReader::new(Cursor::new(bytes));
    if let Ok(format) = ImageFormat::from_path(name) {
        reader.set_format(format);
    }
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_BYTES);
    reader.limits(limits);
    let damaged = |error| Error::invalid(format_args!("the image cannot be read: {error}"));
    let mut decoder = (reader.with_guessed_format()?.into_decoder()).map_err(damaged)?;
    check_size(decoder.dimensions())?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    if matches!(image, DynamicImage::ImageRgb32F(_)) {
        image = to_srgb(image.into_rgba32f()).into();
    }
    Ok(Texture {
        width: image.width(),
        height: image.height(),
        pixels: image.into_rgba8().into_raw(),
        ..Default::default()
    })
}

fn check_size((width, height): (u32, u32)) -> Result<()> {
    let pixels = u64::from(width) * u64::from(height);
    if pixels == 0 {
        return Err(Error::invalid("the image has no pixels"));
    }
    if width.max(height) > MAX_SIDE || pixels > MAX_PIXELS {
        return Err(Error::invalid(format_args!(
            "{width} by {height} pixels is past the limit of {MAX_SIDE} a side and {} million in \
             all; scale it down",
            MAX_PIXELS / 1_000_000
        )));
    }
    Ok(())
}

fn to_srgb(mut linear: Rgba32FImage) -> Rgba32FImage {
    (linear.pixels_mut()).for_each(|pixel| pixel.0 = from_linear(pixel.0).0);
    linear
}
