//! Draws a scene, one pass after another.

use keel::{Context, Result};

use crate::Settings;
use crate::batches::Batches;
use crate::globals::Globals;
use crate::gpu::Gpu;
use crate::library::Library;
use crate::passes::{Lines, Meshes, Shadow, Sky, ToneMap};
use crate::scene::Scene;
use crate::targets::Targets;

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
            targets: None,
            gpu,
            library,
            globals,
            samples,
            shadow,
        }
    }

    /// Fills a canvas of any size and colour format.
    pub fn paint(&mut self, ctx: &Context, scene: &Scene, canvas: &wgpu::Texture) -> Result<()> {
        let (gpu, size) = (&self.gpu, [canvas.width(), canvas.height()]);
        self.targets.take_if(|targets| targets.size != size);
        let targets = match &mut self.targets {
            Some(targets) => targets,
            none => none.insert(gpu.fallible(|| Targets::new(gpu, size, self.samples))?),
        };
        self.library.refresh(ctx)?;
        (self.batches).gather(ctx, gpu, &mut self.library, &scene.meshes);
        let has_shadows = self.globals.write(gpu, scene, size, self.shadow.size);

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        if has_shadows {
            self.shadow.draw(&mut encoder, &self.globals, &self.batches);
        }
        let mut pass = targets.begin(&mut encoder);
        pass.set_bind_group(0, &self.globals.group, &[]);
        self.meshes.draw(&mut pass, &self.shadow, &self.batches);
        self.sky.draw(&mut pass);
        self.lines.draw(gpu, &mut pass, &scene.lines);
        drop(pass);
        (self.tone_map).draw(gpu, &mut encoder, &targets.light, canvas);
        gpu.queue.submit([encoder.finish()]);
        Ok(())
    }
}
