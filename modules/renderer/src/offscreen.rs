//! Drawing on request, with or without a window.

use std::time::Instant;

use keel::prelude::*;
use keel::standard::overlay::Viewport;
use wgpu::{TextureFormat, TextureUsages};

use crate::Renderer;
use crate::gpu::{Gpu, picture};
use crate::motion::Moment;
use crate::painter::Painter;
use crate::scene::{NO_CAMERA, Scene};
use crate::stats::Stats;
use crate::text::Text;

pub const CANVAS_FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;

impl Renderer {
    /// Fills in the sides that a command left out, from the window's.
    pub fn picture_size(&self, width: Option<u32>, height: Option<u32>) -> [u32; 2] {
        let window = self.screen.as_ref().and_then(|screen| screen.size());
        let [window_width, window_height] = window.unwrap_or([1280, 720]);
        [
            width.unwrap_or(window_width),
            height.unwrap_or(window_height),
        ]
    }

    /// Works on the world as the last step left it, opening the GPU if need be.
    pub fn offscreen<T>(
        &mut self,
        ctx: &Context,
        size: [u32; 2],
        viewport: Option<&Viewport>,
        work: impl FnOnce(&mut Painter, &Scene, &mut Text) -> Result<T>,
    ) -> Result<T> {
        self.connect(ctx)?;
        let scene = Scene::read(
            ctx,
            Moment::default(),
            &self.controllers,
            &mut self.items,
            &self.lines,
            size,
            viewport,
        )?;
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
        work(painter, &scene, &mut self.text)
    }

    /// Draws a picture, waits for it, and hands it on with what it took.
    pub fn develop<T>(
        &mut self,
        ctx: &Context,
        size: [u32; 2],
        then: impl FnOnce(&Gpu, &wgpu::Texture, Stats) -> Result<T>,
    ) -> Result<T> {
        let start = Instant::now();
        self.offscreen(ctx, size, None, |painter, scene, text| {
            let gpu = &painter.gpu.clone();
            let canvas = match painter
                .canvas
                .take()
                .filter(|kept| [kept.width(), kept.height()] == size)
            {
                Some(kept) => kept,
                None => {
                    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
                    let canvas = picture("screenshot", size, CANVAS_FORMAT, usage);
                    gpu.fallible(|| gpu.device.create_texture(&canvas))?
                }
            };
            let (commands, tally) = painter.paint(ctx, scene, text, &canvas)?;
            let recorded = start.elapsed();
            gpu.queue.submit([commands]);
            gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
            then(
                gpu,
                painter.canvas.insert(canvas),
                Stats::new(&tally, recorded, start.elapsed()),
            )
        })
    }
}
