//! 2D: sprites, shapes, tilemaps and canvases.
//!
//! Each is made of `quad`s. For a picture, `sprites`, `shapes`, `tiles` and `canvases` add theirs
//! to a `collage`, which sorts them into runs that `brushes` draws with one call each.

mod brushes;
mod canvases;
mod collage;
mod picking;
mod pictures;
mod quad;
mod shapes;
mod sprites;
mod tiles;

use keel::prelude::*;
use keel::standard::flat::{Canvas, Disc, Polyline, Sprite, Tilemap};

use crate::Renderer;
use crate::frame::{Frame, Hit};
use crate::globals::Globals;
use crate::gpu::Gpu;
use crate::library::Library;
use crate::targets::Medium;
use crate::view::View;
use brushes::{Brushes, Surface};
use canvases::Canvases;
use collage::{Collage, Sheet};
use pictures::Pictures;
use sprites::Sprites;
use tiles::Tiles;

pub fn declare(module: &mut Declaration<Renderer>) {
    module.component::<Canvas>();
    module.component::<Disc>();
    module.component::<Polyline>();
    module.component::<Sprite>();
    module.component::<Tilemap>();
}

/// Lists the entities whose motion is blended between steps.
pub fn moving(world: World, entities: &mut Vec<Entity>) -> Result<()> {
    entities.extend(sprites::entities(world)?);
    world.each(|entity, _: &Canvas| entities.push(entity))?;
    world.each(|entity, _: &Disc| entities.push(entity))?;
    world.each(|entity, _: &Polyline| entities.push(entity))?;
    world.each(|entity, _: &tiles::Layout| entities.push(entity))
}

/// What is kept on the GPU.
pub struct FlatPainter {
    brushes: Brushes,
    pictures: Pictures,
    sprites: Sprites,
    tiles: Tiles,
    canvases: Canvases,
    collage: Collage,
}

impl FlatPainter {
    pub fn new(gpu: &Gpu, globals: &Globals, samples: u32) -> Self {
        Self {
            brushes: Brushes::new(gpu, globals, samples),
            pictures: Pictures::new(),
            sprites: Sprites::default(),
            tiles: Tiles::default(),
            canvases: Canvases::default(),
            collage: Collage::default(),
        }
    }

    /// Runs once for each picture, before any camera's pass.
    pub fn prepare(
        &mut self,
        frame: &Frame,
        library: &mut Library,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Result<()> {
        self.pictures.refresh(frame.ctx)?;
        self.collage.clear(frame);
        let (collage, pictures) = (&mut self.collage, &mut self.pictures);
        self.canvases.add(frame, collage, pictures, library)?;
        let mut picture = |asset: &Asset| pictures.get(frame, library, asset);
        self.tiles.add(frame, collage, &mut picture)?;
        self.sprites.add(frame, collage, &mut picture)?;
        shapes::add(frame, collage)?;
        collage.sort();
        self.brushes.load(frame.gpu, collage);
        (self.canvases).draw(frame, encoder, &mut self.brushes, collage);
        Ok(())
    }

    /// Draws for one camera, after the opaque meshes and the sky, with the globals as group 0.
    pub fn draw_world(
        &mut self,
        frame: &Frame,
        pass: &mut wgpu::RenderPass,
        view: &View,
        medium: Medium,
    ) {
        let runs = self.collage.runs(Sheet::World);
        let runs = runs.filter(|run| !run.fill.shows(&view.camera.target));
        self.brushes
            .draw(frame, pass, Surface::world(view, medium), runs);
    }

    /// Draws over the whole picture, after tone mapping.
    pub fn draw_hud(&mut self, frame: &Frame, pass: &mut wgpu::RenderPass) {
        let runs = self.collage.runs(Sheet::Hud);
        let surface = Surface::plain(frame.format, frame.size);
        self.brushes.draw(frame, pass, surface, runs);
    }

    /// The corners of each flat thing in the world, in order around it, after `prepare`.
    pub fn corners(&self) -> impl Iterator<Item = (Entity, [Vec3; 4])> {
        let quads = self.collage.runs(Sheet::World).flat_map(|run| run.quads);
        quads.map(|position| {
            let (entity, quad) = self.collage.quad(position);
            let [corner, across, down] = [quad.corner, quad.across, quad.down].map(Vec3::from);
            (
                entity,
                [
                    corner,
                    corner + across,
                    corner + across + down,
                    corner + down,
                ],
            )
        })
    }

    /// The nearest thing under a pixel of the picture, after `prepare`.
    pub fn pick(&self, frame: &Frame, view: &View, pixel: Vec2) -> Option<Hit> {
        let size = Vec2::new(frame.size[0] as f32, frame.size[1] as f32);
        let on_hud = picking::on_sheet(&self.collage, Sheet::Hud, pixel / size);
        let on_hud = on_hud.filter(|_| frame.hud).map(|entity| Hit {
            entity,
            distance: -0.5,
        });
        on_hud.or_else(|| picking::along(&self.collage, Sheet::World, view.ray(pixel)))
    }
}
