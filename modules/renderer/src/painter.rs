//! Draws a scene, one pass after another.

use keel::{Context, Result};

use crate::Settings;
use crate::batches::Batches;
use crate::flat::{Flat, FlatPainter};
use crate::frame::Frame;
use crate::globals::Globals;
use crate::gpu::Gpu;
use crate::library::Library;
use crate::passes::{Lines, Meshes, Shadow, Sky, ToneMap};
use crate::post::Post;
use crate::scene::Scene;
use crate::skinning::Skinning;
use crate::targets::Targets;
use crate::text::{Text, TextPainter};

/// All that lives on the GPU.
pub struct Painter {
    pub gpu: Gpu,
    library: Library,
    globals: Globals,
    batches: Batches,
    samples: u32,
    /// Of the size last drawn.
    targets: Option<Targets>,
    shadow: Shadow,
    meshes: Meshes,
    sky: Sky,
    lines: Lines,
    tone_map: ToneMap,
    flat: FlatPainter,
    text: TextPainter,
    skinning: Skinning,
    post: Post,
}

impl Painter {
    pub fn new(gpu: Gpu, settings: Settings) -> Self {
        let samples = if settings.msaa.unwrap_or(true) { 4 } else { 1 };
        let (library, globals) = (Library::new(&gpu), Globals::new(&gpu));
        let shadow = Shadow::new(&gpu, &globals, settings.shadow_size);
        Self {
            meshes: Meshes::new(&gpu, &globals, &shadow, &library, samples),
            sky: Sky::new(&gpu, &globals, samples),
            lines: Lines::new(&gpu, &globals, samples),
            tone_map: ToneMap::new(&gpu),
            batches: Batches::new(&gpu),
            flat: FlatPainter::new(&gpu, &globals, samples),
            text: TextPainter::new(&gpu, &globals, samples),
            skinning: Skinning::new(&gpu),
            post: Post::new(&gpu),
            targets: None,
            gpu,
            library,
            globals,
            samples,
            shadow,
        }
    }

    /// Fills a canvas of any size and colour format.
    pub fn paint(
        &mut self,
        ctx: &Context,
        scene: &Scene,
        flat: &mut Flat,
        text: &mut Text,
        canvas: &wgpu::Texture,
    ) -> Result<()> {
        let (gpu, size) = (&self.gpu, [canvas.width(), canvas.height()]);
        self.targets.take_if(|targets| targets.size != size);
        let targets = match &mut self.targets {
            Some(targets) => targets,
            none => none.insert(gpu.fallible(|| Targets::new(gpu, size, self.samples))?),
        };
        self.library.refresh(ctx)?;
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let frame = &Frame {
            ctx,
            gpu,
            moment: &scene.moment,
            views: &scene.views,
            size,
            format: canvas.format(),
            tally: Default::default(),
        };
        let Some(view) = scene
            .views
            .iter()
            .find(|view| view.camera.target.is_empty())
        else {
            return Ok(());
        };
        self.skinning
            .prepare(frame, &mut self.library, &mut encoder)?;
        self.text
            .prepare(frame, text, &mut self.library, &mut encoder)?;
        self.flat
            .prepare(frame, flat, &mut self.library, &mut encoder)?;
        (self.batches).gather(ctx, gpu, &mut self.library, &scene.meshes);
        let has_shadows = self.globals.write(gpu, scene, view, self.shadow.size);

        if has_shadows {
            self.shadow.draw(&mut encoder, &self.globals, &self.batches);
        }
        let mut pass = targets.begin(&mut encoder);
        pass.set_bind_group(0, &self.globals.group, &[]);
        self.meshes.draw(&mut pass, &self.shadow, &self.batches);
        self.sky.draw(&mut pass);
        self.lines.draw(gpu, &mut pass, scene.lines);
        self.flat.draw_world(frame, &mut pass, view);
        pass.set_bind_group(0, &self.globals.group, &[]);
        self.text.draw_world(frame, &mut pass, view);
        drop(pass);
        let light = self
            .post
            .draw(frame, &mut self.library, &mut encoder, view, targets)?;
        (self.tone_map).draw(gpu, &mut encoder, &light, canvas);
        let canvas = canvas.create_view(&Default::default());
        let mut pass = crate::passes::pipeline::begin(&mut encoder, &canvas, wgpu::LoadOp::Load);
        self.flat.draw_hud(frame, &mut pass);
        self.text.draw_hud(frame, &mut pass);
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        Ok(())
    }
}
