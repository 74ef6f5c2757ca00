//! Showing another module's interface, such as the editor's, in place of the game's picture.
//!
//! Nothing is drawn while nothing changes: the scene is painted again only for a new version of its
//! picture, and the window only for that or a new sheet.

mod probe;
mod thumbnail;
#[expect(unsafe_code, reason = "imgui-wgpu takes only ImGui's own structs")]
mod triangles;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use keel::prelude::*;
use keel::standard::overlay::{Overlay, Picture, PictureKind, Probe, Sheet, Viewport};
use keel::standard::render::Line;
use keel::standard::window::{Exposed, Window};
use wgpu::{TextureFormat, TextureUsages};

use crate::Renderer;
use crate::gpu::{Gpu, picture};
use crate::offscreen::CANVAS_FORMAT;
use crate::scene::Scene;
use crate::screen::Encoding;
use crate::stats::Stats;
use triangles::Triangles;

/// How an interface reads its pictures: as they are stored, in sRGB.
const RAW_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
/// How many pictures are kept that the sheet no longer shows.
const SPARE_PICTURES: usize = 512;

pub fn declare(module: &mut Declaration<Renderer>) {
    module.uses::<dyn Overlay>();
    module.provides::<dyn Probe>();
    module.on(|renderer: &mut Renderer, _: &Context, _: Exposed| {
        let stage = renderer
            .screen
            .as_mut()
            .and_then(|screen| screen.stage.as_mut());
        stage.into_iter().for_each(|stage| stage.shown = false);
        Ok(())
    });
    // A new build of the interface counts its revisions and pictures afresh.
    module.system(Phase::Ready, |renderer: &mut Renderer, _: &Context| {
        renderer
            .screen
            .iter_mut()
            .for_each(|screen| screen.stage = None);
        Ok(())
    });
}

/// An interface's sheet and pictures, on the window's device.
#[derive(Default)]
pub struct Stage {
    sheet: Option<Sheet>,
    pictures: BTreeMap<u32, (Picture, wgpu::Texture)>,
    /// What the viewport's picture was last painted with.
    painted: Option<(Viewport, Vec<Line>)>,
    triangles: Option<Triangles>,
    /// Whether the window shows all of this.
    shown: bool,
}

impl Renderer {
    pub fn show_overlay(&mut self, ctx: &Context) -> Result<()> {
        let stage = self.screen.as_mut().and_then(|screen| screen.stage.take());
        let mut stage = stage.unwrap_or_default();
        let shown = self.show_stage(ctx, &mut stage);
        if let Some(screen) = &mut self.screen {
            screen.stage = Some(stage);
        }
        shown
    }

    fn show_stage(&mut self, ctx: &Context, stage: &mut Stage) -> Result<()> {
        let known = stage.sheet.as_ref().map(|sheet| sheet.revision);
        if let Some(sheet) = ctx.service::<dyn Overlay>().sheet(known)? {
            (stage.sheet, stage.shown) = (Some(sheet), false);
        }
        let Some(sheet) = stage.sheet.take() else {
            return Ok(());
        };
        // One picture that fails must not take the whole interface with it.
        let made = sheet
            .pictures
            .iter()
            .map(|picture| self.make_picture(ctx, stage, &sheet, picture));
        let made = made.fold(Ok(()), Result::and);
        if stage.pictures.len() > sheet.pictures.len() + SPARE_PICTURES {
            (stage.pictures).retain(|id, _| sheet.pictures.iter().any(|picture| picture.id == *id));
        }
        let presented = self.present_sheet(ctx, stage, &sheet);
        stage.sheet = Some(sheet);
        made.and(presented)
    }

    fn present_sheet(&mut self, ctx: &Context, stage: &mut Stage, sheet: &Sheet) -> Result<()> {
        let (Some(screen), Some(painter)) = (&mut self.screen, &self.painter) else {
            return Ok(());
        };
        let (gpu, size) = (&painter.gpu, ctx.service::<dyn Window>().size()?);
        if stage.shown && screen.size() == Some([size.width, size.height]) {
            return Ok(());
        }
        let Some(frame) = screen.acquire(gpu, size, Encoding::Raw, self.settings.vsync)? else {
            stage.shown = false;
            return Ok(());
        };
        let make = || Triangles::new(gpu, frame.texture.format());
        let triangles = stage.triangles.get_or_insert_with(make);
        triangles.bind(gpu, &stage.pictures);
        gpu.queue
            .submit([triangles.draw(gpu, sheet, &frame.texture)?]);
        frame.present();
        stage.shown = true;
        Ok(())
    }

    fn make_picture(
        &mut self,
        ctx: &Context,
        stage: &mut Stage,
        sheet: &Sheet,
        wanted: &Picture,
    ) -> Result<()> {
        let Some(painter) = &mut self.painter else {
            return Ok(());
        };
        let kept = stage.pictures.get(&wanted.id);
        let is_current = kept.is_some_and(|(made, _)| made == wanted);
        let texture = match (wanted.kind, &sheet.viewport) {
            (PictureKind::Viewport, Some(viewport)) => {
                let painted = stage.painted.as_ref();
                if is_current
                    && painted.is_some_and(|(last, lines)| last == viewport && *lines == self.lines)
                {
                    return Ok(());
                }
                let (size, kept) = (size_of_viewport(viewport), kept.map(|(_, texture)| texture));
                let kept = kept
                    .filter(|kept| [kept.width(), kept.height()] == size)
                    .cloned();
                let canvas = kept.map_or_else(|| canvas(&painter.gpu, size), Ok)?;
                stage.painted = Some((viewport.clone(), self.lines.clone()));
                self.paint_viewport(ctx, viewport, &canvas)?;
                canvas
            }
            _ if is_current => return Ok(()),
            (PictureKind::Thumbnail, _) => painter.thumbnail(ctx, wanted)?,
            _ => upload(ctx, &painter.gpu, wanted.id)?,
        };
        stage.pictures.insert(wanted.id, (wanted.clone(), texture));
        stage.shown = false;
        Ok(())
    }

    fn paint_viewport(
        &mut self,
        ctx: &Context,
        viewport: &Viewport,
        canvas: &wgpu::Texture,
    ) -> Result<()> {
        let (Some(screen), Some(painter)) = (&mut self.screen, &mut self.painter) else {
            return Ok(());
        };
        let (start, moment, size) = (
            Instant::now(),
            self.motion.now(ctx),
            size_of_viewport(viewport),
        );
        let scene = Scene::read(
            ctx,
            moment,
            &self.controllers,
            &mut self.items,
            &self.lines,
            size,
            Some(viewport),
        )?;
        let (commands, tally) = painter.paint(ctx, &scene, &mut self.text, canvas)?;
        let between_frames = Duration::from_secs_f32(ctx.time().frame_dt);
        screen.stats = Some(Stats::new(&tally, start.elapsed(), between_frames));
        painter.gpu.queue.submit([commands]);
        Ok(())
    }
}

fn size_of_viewport(viewport: &Viewport) -> [u32; 2] {
    viewport
        .size
        .round()
        .to_array()
        .map(|side| (side as u32).clamp(1, 8192))
}

/// A picture that the renderer paints and an interface shows.
fn canvas(gpu: &Gpu, size: [u32; 2]) -> Result<wgpu::Texture> {
    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
    let descriptor = wgpu::TextureDescriptor {
        view_formats: &[RAW_FORMAT],
        ..picture("overlay's canvas", size, CANVAS_FORMAT, usage)
    };
    gpu.fallible(|| gpu.device.create_texture(&descriptor))
}

fn upload(ctx: &Context, gpu: &Gpu, id: u32) -> Result<wgpu::Texture> {
    let content = ctx.service::<dyn Overlay>().pixels(id)?;
    let usage = TextureUsages::COPY_DST | TextureUsages::TEXTURE_BINDING;
    let descriptor = picture(
        "overlay's pixels",
        [content.width, content.height],
        RAW_FORMAT,
        usage,
    );
    let layout = wgpu::TexelCopyBufferLayout {
        bytes_per_row: Some(content.width.saturating_mul(4)),
        ..Default::default()
    };
    gpu.fallible(|| {
        let texture = gpu.device.create_texture(&descriptor);
        (gpu.queue).write_texture(
            texture.as_image_copy(),
            &content.pixels,
            layout,
            descriptor.size,
        );
        texture
    })
}
