//! Showing each frame in the window.

use std::time::{Duration, Instant};

use keel::prelude::*;
use keel::standard::overlay::Overlay;
use keel::standard::window::{Size, Window};
use wgpu::CurrentSurfaceTexture as Acquired;

use crate::gpu::Gpu;
use crate::overlay::Stage;
use crate::painter::Painter;
use crate::scene::{NO_CAMERA, Scene};
use crate::stats::Stats;
use crate::{Renderer, surface};

/// The window, as something to draw in.
pub struct Screen {
    surface: wgpu::Surface<'static>,
    /// The size that the surface is configured for; unset when it must be configured again.
    configured: Option<(Size, Encoding)>,
    lost: bool,
    /// How long the scene has had no camera, in seconds.
    blind_for: f32,
    /// Of the last frame that was shown.
    pub stats: Option<Stats>,
    /// Set while an overlay has the window.
    pub stage: Option<Stage>,
}

/// What happens to the colours that are drawn in the window.
#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    /// They are linear, and are stored as sRGB.
    Srgb,
    /// They are stored as they are.
    Raw,
}

/// A scene may open, or make its camera, a moment after the window does.
const CAMERA_PATIENCE: f32 = 1.0;

impl Renderer {
    /// Makes the window's surface and a painter for it, if there is a window and they are missing
    /// or lost.
    pub fn connect(&mut self, ctx: &Context) -> Result<()> {
        let gpu_lost = self.painter.as_ref().is_some_and(|p| p.gpu.is_lost());
        if gpu_lost || self.screen.as_ref().is_some_and(|screen| screen.lost) {
            keel::info!(
                "the {} was lost; drawing on a new one",
                if gpu_lost {
                    "GPU device"
                } else {
                    "window's surface"
                }
            );
            (self.screen, self.painter) = (None, None);
        }
        if self.screen.is_none() && ctx.has::<dyn Window>() {
            let instance = Gpu::instance();
            let surface = surface::of(&instance, ctx.service::<dyn Window>().handles()?)?;
            let gpu = Gpu::open(&instance, Some(&surface))?;
            let mut settings = self.settings;
            settings.msaa.get_or_insert(!gpu.is_software());
            self.painter = Some(Painter::new(gpu, settings));
            self.screen = Some(Screen {
                surface,
                configured: None,
                lost: false,
                blind_for: 0.0,
                stats: None,
                stage: None,
            });
        }
        Ok(())
    }

    /// Does what a driver's crash does. The next picture is drawn on a new device.
    pub fn reset(&mut self, _: &Context, (): ()) -> Result<()> {
        self.painter
            .iter()
            .for_each(|painter| painter.gpu.destroy());
        Ok(())
    }

    /// Only the window is drawn between steps, so a headless game pays nothing for it.
    pub fn remember_placements(&mut self, ctx: &Context) -> Result<()> {
        match self.screen.is_some() && !ctx.time().muted {
            true => self.motion.remember(ctx, &self.items.meshes),
            false => Ok(()),
        }
    }

    pub fn show(&mut self, ctx: &Context) -> Result<()> {
        self.connect(ctx)?;
        if self.screen.is_some() && ctx.has::<dyn Overlay>() {
            return self.show_overlay(ctx);
        }
        let (Some(screen), Some(painter)) = (&mut self.screen, &mut self.painter) else {
            return Ok(());
        };
        screen.stage = None;
        let size = ctx.service::<dyn Window>().size()?;
        let Some(frame) =
            screen.acquire(&painter.gpu, size, Encoding::Srgb, self.settings.vsync)?
        else {
            return Ok(());
        };
        let start = Instant::now();
        let size = [frame.texture.width(), frame.texture.height()];
        let scene = Scene::read(
            ctx,
            self.motion.now(ctx),
            &self.controllers,
            &mut self.items,
            &self.lines,
            size,
            None,
        )?;
        screen.mind_camera(ctx, scene.has_camera);
        let text = &mut self.text;
        let (commands, tally) = painter.paint(ctx, &scene, text, &frame.texture)?;
        let between_frames = Duration::from_secs_f32(ctx.time().frame_dt);
        screen.stats = Some(Stats::new(&tally, start.elapsed(), between_frames));
        painter.gpu.queue.submit([commands]);
        frame.present();
        Ok(())
    }
}

impl Screen {
    pub fn size(&self) -> Option<[u32; 2]> {
        self.configured.map(|(size, _)| [size.width, size.height])
    }

    /// The next picture to draw in, unless this frame must be left out.
    pub fn acquire(
        &mut self,
        gpu: &Gpu,
        size: Size,
        encoding: Encoding,
        vsync: bool,
    ) -> Result<Option<wgpu::SurfaceTexture>> {
        if size.width == 0 || size.height == 0 {
            return Ok(None);
        }
        if self.configured != Some((size, encoding)) {
            let configured = self.configure(gpu, size, encoding, vsync);
            self.lost = configured.is_err();
            configured.map_err(|error| error.at("cannot draw in the window"))?;
            self.configured = Some((size, encoding));
        }
        match gpu.fallible(|| self.surface.get_current_texture()) {
            Ok(Acquired::Success(frame)) => return Ok(Some(frame)),
            Ok(Acquired::Suboptimal(frame)) => {
                self.configured = None;
                return Ok(Some(frame));
            }
            Ok(Acquired::Timeout | Acquired::Occluded) => {}
            Ok(Acquired::Outdated) => self.configured = None,
            Ok(Acquired::Lost | Acquired::Validation) | Err(_) => self.lost = true,
        }
        Ok(None)
    }

    fn configure(&self, gpu: &Gpu, size: Size, encoding: Encoding, vsync: bool) -> Result<()> {
        let limit = gpu.device.limits().max_texture_dimension_2d;
        let (width, height) = (size.width.min(limit), size.height.min(limit));
        let config = self.surface.get_default_config(&gpu.adapter, width, height);
        let mut config = config.ok_or_else(|| Error::new("it has no surface any more"))?;
        let formats = self.surface.get_capabilities(&gpu.adapter).formats;
        let srgb = formats.iter().copied().find(wgpu::TextureFormat::is_srgb);
        let raw = srgb.map(|srgb| srgb.remove_srgb_suffix());
        let raw = raw.filter(|raw| encoding == Encoding::Raw && formats.contains(raw));
        config.format = raw.or(srgb).unwrap_or(config.format);
        config.present_mode = match vsync {
            true => wgpu::PresentMode::AutoVsync,
            false => wgpu::PresentMode::AutoNoVsync,
        };
        gpu.fallible(|| self.surface.configure(&gpu.device, &config))
    }

    /// Says once why the window shows only the sky.
    fn mind_camera(&mut self, ctx: &Context, has_camera: bool) {
        let before = self.blind_for;
        self.blind_for = match has_camera {
            true => 0.0,
            false => before + ctx.time().frame_dt,
        };
        if before < CAMERA_PATIENCE && self.blind_for >= CAMERA_PATIENCE {
            keel::warn!("{NO_CAMERA}");
        }
    }
}
