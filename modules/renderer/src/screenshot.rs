//! `render.screenshot`: a picture in a file.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::sync::mpsc;

use atomic_write_file::AtomicWriteFile;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{Rgb, RgbImage};
use keel::prelude::*;
use wgpu::TextureUsages;

use crate::Renderer;
use crate::gpu::{Gpu, picture};
use crate::motion::Moment;
use crate::painter::Painter;
use crate::scene::{NO_CAMERA, Scene};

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
        self.connect(ctx)?;
        let size = [params.width, params.height];
        let scene = Scene::read(ctx, Moment::default(), &self.controllers, &self.lines, size)?;
        if !scene.has_camera {
            return Err(Error::invalid(NO_CAMERA));
        }
        let painter = match &mut self.painter {
            Some(painter) => painter,
            none => {
                let gpu = Gpu::open(&Gpu::instance(), None)?;
                none.insert(Painter::new(gpu, self.settings))
            }
        };
        let canvas = picture(
            "screenshot",
            [params.width, params.height],
            wgpu::TextureFormat::Rgba8UnormSrgb,
            TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
        );
        let canvas = (painter.gpu).fallible(|| painter.gpu.device.create_texture(&canvas))?;
        painter.paint(ctx, &scene, &mut self.flat, &mut self.text, &canvas)?;
        let pixels = read_back(&painter.gpu, &canvas)?;
        save(&pixels, &path).map_err(|e| e.at(format_args!("cannot write {}", path.display())))?;
        let path = path.display().to_string();
        Ok(Written { path })
    }
}

fn read_back(gpu: &Gpu, canvas: &wgpu::Texture) -> Result<RgbImage> {
    let (width, height) = (canvas.width(), canvas.height());
    let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = wgpu::BufferDescriptor {
        label: Some("screenshot"),
        size: u64::from(stride) * u64::from(height),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    };
    let buffer = &gpu.fallible(|| gpu.device.create_buffer(&buffer))?;
    let layout = wgpu::TexelCopyBufferLayout {
        bytes_per_row: Some(stride),
        ..Default::default()
    };
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let destination = wgpu::TexelCopyBufferInfo { buffer, layout };
    encoder.copy_texture_to_buffer(canvas.as_image_copy(), destination, canvas.size());
    gpu.queue.submit([encoder.finish()]);

    let (sender, mapped) = mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |done| _ = sender.send(done));
    gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
    mapped.recv()??;
    let bytes = buffer.get_mapped_range(..);
    Ok(RgbImage::from_fn(width, height, |x, y| {
        let at = (y * stride + x * 4) as usize;
        Rgb([bytes[at], bytes[at + 1], bytes[at + 2]])
    }))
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
