//! Draws a scene: first what every view shares, then each view, then the HUD.

use std::collections::{BTreeMap, HashMap};

use keel::{Context, Result};
use wgpu::{LoadOp, TextureFormat, TextureUsages};

use crate::Settings;
use crate::flat::FlatPainter;
use crate::frame::{Frame, Tally};
use crate::globals::Globals;
use crate::gpu::{Gpu, picture};
use crate::library::Library;
use crate::lights::ShadowMaps;
use crate::meshes::{Meshes, Plan};
use crate::passes::pipeline::begin;
use crate::passes::{Grid, Lines, Outline, ShadowView, Sky, ToneMap};
use crate::post::Post;
use crate::scene::Scene;
use crate::skinning::Skinning;
use crate::targets::Targets;
use crate::text::{Text, TextPainter};
use crate::texture::GpuTexture;

/// All that lives on the GPU.
pub struct Painter {
    pub gpu: Gpu,
    pub library: Library,
    pub globals: Globals,
    pub samples: u32,
    /// One for each size of view in the last picture.
    pub targets: HashMap<[u32; 2], Targets>,
    /// The textures that cameras draw in, by name.
    films: BTreeMap<String, GpuTexture>,
    /// What the last picture on request was drawn in.
    pub canvas: Option<wgpu::Texture>,
    pub shadow_maps: ShadowMaps,
    /// Made when it is first asked for.
    pub shadow_view: Option<ShadowView>,
    /// So are these.
    pub grid: Option<Grid>,
    pub outline: Option<Outline>,
    pub meshes: Meshes,
    pub sky: Sky,
    pub lines: Lines,
    pub flat: FlatPainter,
    pub text: TextPainter,
    skinning: Skinning,
    pub post: Post,
    pub tone_map: ToneMap,
}

impl Painter {
    pub fn new(gpu: Gpu, settings: Settings) -> Self {
        let samples = if settings.msaa.unwrap_or(true) { 4 } else { 1 };
        let (globals, shadow_maps) = (Globals::new(&gpu), ShadowMaps::new(&gpu, settings));
        Self {
            library: Library::new(&gpu, settings.max_texture_size),
            targets: HashMap::new(),
            films: BTreeMap::new(),
            canvas: None,
            shadow_view: None,
            grid: None,
            outline: None,
            meshes: Meshes::new(&gpu, &globals, &shadow_maps, samples),
            sky: Sky::new(&globals, samples),
            lines: Lines::new(&gpu, &globals, samples),
            flat: FlatPainter::new(&gpu, &globals, samples),
            text: TextPainter::new(&gpu, &globals, samples),
            skinning: Skinning::new(&gpu),
            post: Post::new(&gpu),
            tone_map: ToneMap::new(&gpu),
            gpu,
            globals,
            samples,
            shadow_maps,
        }
    }

    /// Records all the work that fills a canvas, which is of the scene's size and any colour format.
    pub fn paint(
        &mut self,
        ctx: &Context,
        scene: &Scene,
        text: &mut Text,
        canvas: &wgpu::Texture,
    ) -> Result<(wgpu::CommandBuffer, Tally)> {
        let gpu = &self.gpu.clone();
        let frame = Frame::new(ctx, gpu, scene, canvas.format());
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut plan = self.prepare(&frame, scene, text, &mut encoder)?;
        let shots = scene
            .views
            .iter()
            .map(|view| self.plan_shot(&frame, scene, &mut plan, view));
        let shots = shots.collect::<Result<Vec<_>>>()?;
        self.meshes.upload(gpu, &plan)?;
        self.targets
            .retain(|size, _| scene.views.iter().any(|view| view.size == *size));

        let canvas = canvas.create_view(&Default::default());
        let mut load = LoadOp::Clear(wgpu::Color::BLACK);
        for shot in &shots {
            let light = self.draw_shot(&frame, scene, &plan, shot, &mut encoder, &canvas)?;
            let Some(light) = light else {
                load = LoadOp::Load;
                continue;
            };
            let (onto, load) = match self.films.get(&shot.view.camera.target) {
                Some(film) => (&film.view, LoadOp::Load),
                None => (&canvas, std::mem::replace(&mut load, LoadOp::Load)),
            };
            let mut pass = begin(&mut encoder, onto, load);
            (self.tone_map).draw(
                &frame,
                &mut pass,
                shot.view,
                &light,
                onto.texture().format(),
            );
            drop(pass);
            self.draw_outline(&frame, &plan, shot, &mut encoder, &canvas);
        }
        if frame.hud {
            let mut pass = begin(&mut encoder, &canvas, load);
            self.flat.draw_hud(&frame, &mut pass);
            self.text.draw_hud(&frame, &mut pass);
        }
        Ok((encoder.finish(), frame.tally))
    }

    /// Brings all that the views share up to date.
    pub fn prepare(
        &mut self,
        frame: &Frame,
        scene: &Scene,
        text: &mut Text,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Result<Plan> {
        self.globals.begin();
        self.library.refresh(frame.ctx)?;
        self.publish_films(frame)?;
        let library = &mut self.library;
        self.skinning.prepare(frame, library, encoder)?;
        self.text.prepare(frame, text, library, encoder)?;
        self.flat.prepare(frame, library, encoder)?;
        Ok(self.meshes.gather(frame, library, scene.items))
    }

    fn publish_films(&mut self, frame: &Frame) -> Result<()> {
        let mut before = std::mem::take(&mut self.films);
        for view in frame.views.iter().filter(|view| !view.is_on_screen()) {
            let (name, size) = (&view.camera.target, view.size);
            let film = match before.remove(name).filter(|film| film.size == size) {
                Some(film) => film,
                None => frame.gpu.fallible(|| film(frame.gpu, size))?,
            };
            self.library.publish_texture(name, film.clone());
            self.films.insert(name.clone(), film);
        }
        Ok(())
    }
}

fn film(gpu: &Gpu, size: [u32; 2]) -> GpuTexture {
    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
    let descriptor = picture(
        "camera's texture",
        size,
        TextureFormat::Rgba8UnormSrgb,
        usage,
    );
    let view = (gpu.device.create_texture(&descriptor)).create_view(&Default::default());
    GpuTexture { view, size }
}
