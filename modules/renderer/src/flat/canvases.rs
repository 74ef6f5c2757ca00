//! Canvases: each is drawn into a texture, which a quad or a mesh then shows.

use std::collections::{BTreeMap, BTreeSet};

use keel::glam::{Affine3A, UVec2};
use keel::prelude::*;
use keel::standard::flat::Canvas;
use keel::world::Placement;
use wgpu::TextureUsages;

use super::brushes::{Brushes, Surface};
use super::collage::{Collage, Fill, Owner, Sheet};
use super::pictures::{Picture, Pictures};
use super::quad::{EVERY_MIPMAP, Quad, SMOOTH};
use crate::frame::Frame;
use crate::gpu::{Gpu, picture};
use crate::library::{Library, target_name};
use crate::passes::pipeline::begin;
use crate::scene::enabled;
use crate::texture::GpuTexture;

pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

#[derive(Default)]
pub struct Canvases(BTreeMap<Entity, (Canvas, Cloth)>);

/// A canvas's texture.
struct Cloth {
    whole: GpuTexture,
    /// Its mipmaps, from the largest.
    levels: Vec<wgpu::TextureView>,
}

impl Canvases {
    /// Makes the textures known, and adds the quads that show them.
    pub fn add(
        &mut self,
        frame: &Frame,
        collage: &mut Collage,
        pictures: &mut Pictures,
        library: &mut Library,
    ) -> Result<()> {
        let (world, mut kept) = (frame.ctx.world(), std::mem::take(&mut self.0));
        let (entities, canvases): (Vec<_>, Vec<_>) = enabled::<Canvas>(world)?.into_iter().unzip();
        let placements = frame.moment.place(world, &entities)?;
        for ((entity, mut canvas), at) in entities.into_iter().zip(canvases).zip(placements) {
            let Some(size) = pixels(&canvas, frame) else {
                continue;
            };
            canvas.target = target_name(&canvas.target).to_owned();
            let mipmapped = !canvas.hud || !canvas.target.is_empty();
            let cloth = match kept.remove(&entity) {
                Some((_, cloth)) if cloth.fits(size, mipmapped) => cloth,
                _ => (frame.gpu).fallible(|| Cloth::new(frame.gpu, size, mipmapped))?,
            };
            let to_clip = Affine3A::from_scale((2.0 / canvas.size).extend(0.0));
            let from_world = Affine3A::from_translation(-canvas.center.extend(0.0));
            collage.canvases.insert(entity, to_clip * from_world);
            if !canvas.target.is_empty() {
                library.publish_texture(&canvas.target, cloth.whole.clone());
                (pictures.canvases).insert(canvas.target.clone(), cloth.whole.clone());
            }
            show(frame, collage, entity, &at, &canvas, &cloth.whole);
            self.0.insert(entity, (canvas, cloth));
        }
        Ok(())
    }

    pub fn draw(
        &self,
        frame: &Frame,
        encoder: &mut wgpu::CommandEncoder,
        brushes: &mut Brushes,
        collage: &Collage,
    ) {
        let mut undrawn: BTreeSet<&str> = self.0.values().map(|(c, _)| &*c.target).collect();
        for entity in self.order(collage) {
            let (canvas, cloth) = &self.0[&entity];
            let color = canvas.background.linear();
            let [r, g, b, a] = (color.truncate().extend(1.0) * color.w)
                .to_array()
                .map(f64::from);
            let clear = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a });
            // Those that show each other in a ring are left off.
            let runs = collage.runs(Sheet::Canvas(entity)).filter(|run| {
                let shown = run.fill.picture().and_then(Picture::target);
                let own = run.fill.picture().is_some_and(|p| p.texture == cloth.whole);
                !own && !shown.is_some_and(|target| undrawn.contains(target))
            });
            let mut pass = begin(encoder, &cloth.levels[0], clear);
            let surface = Surface::plain(FORMAT, cloth.whole.size);
            brushes.draw(frame, &mut pass, surface, runs);
            drop(pass);
            brushes.shrink(frame, encoder, &cloth.levels);
            undrawn.remove(&*canvas.target);
        }
    }

    /// Each canvas after those that it shows.
    fn order(&self, collage: &Collage) -> Vec<Entity> {
        let named = self.0.iter().map(|(entity, (c, _))| (&*c.target, *entity));
        let named: BTreeMap<&str, Entity> = named.collect();
        let (mut order, mut seen) = (Vec::new(), BTreeSet::new());
        let mut stack: Vec<_> = self.0.keys().rev().map(|entity| (*entity, false)).collect();
        while let Some((entity, ready)) = stack.pop() {
            if ready {
                order.push(entity);
            } else if seen.insert(entity) {
                stack.push((entity, true));
                let runs = collage.runs(Sheet::Canvas(entity));
                let shown = runs.filter_map(|run| named.get(run.fill.picture()?.target()?));
                stack.extend(shown.map(|shown| (*shown, false)));
            }
        }
        order
    }
}

fn screen(frame: &Frame) -> Vec2 {
    UVec2::from(frame.size).as_vec2()
}

/// The size of a canvas's texture, unless it has no area.
fn pixels(canvas: &Canvas, frame: &Frame) -> Option<[u32; 2]> {
    let room = match canvas.hud {
        true => screen(frame) * canvas.coverage,
        false => Vec2::splat(canvas.resolution as f32),
    };
    let limit = frame.gpu.device.limits().max_texture_dimension_2d as f32;
    let size = canvas.size * (room.min(Vec2::splat(limit)) / canvas.size).min_element();
    let has_area = canvas.size.min_element() > 0.0 && size.is_finite() && size.min_element() > 0.0;
    has_area.then(|| size.round().max(Vec2::ONE).as_uvec2().into())
}

/// Adds the quad that shows a canvas on the HUD or in the world, if either does.
fn show(
    frame: &Frame,
    collage: &mut Collage,
    entity: Entity,
    at: &Placement,
    canvas: &Canvas,
    texture: &GpuTexture,
) {
    let picture = Picture {
        asset: Asset::default(),
        texture: texture.clone(),
        form: 0,
    };
    let fill = collage.add_fill(Fill::Canvas(picture, canvas.background.0[3] > 0.0));
    let pixels = UVec2::from(texture.size).as_vec2();
    let quad = |space: &Affine3A, corner, size| Quad {
        region: [0.0, 0.0, pixels.x, pixels.y],
        form: EVERY_MIPMAP | SMOOTH,
        ..Quad::new(space, corner, size, canvas.color)
    };
    let owner = Owner {
        entity,
        position: at.position,
        layer: canvas.layer,
        canvas: None,
    };
    if canvas.hud {
        // On whole pixels, so that it is as sharp as if it were drawn there.
        let upward = Vec2::new(canvas.hud_position.x, 1.0 - canvas.hud_position.y);
        let bottom_left = ((screen(frame) - pixels) * upward).round();
        let corner = (bottom_left + Vec2::Y * pixels) / screen(frame) * 2.0 - 1.0;
        let size = pixels / screen(frame) * 2.0;
        collage.add_to_hud(&owner, fill, quad(&Affine3A::IDENTITY, corner, size));
    } else if canvas.target.is_empty() {
        let corner = canvas.size * Vec2::new(-0.5, 0.5);
        collage.add(&owner, fill, quad(&at.matrix(), corner, canvas.size));
    }
}

impl Cloth {
    fn new(gpu: &Gpu, size: [u32; 2], mipmapped: bool) -> Self {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let mut descriptor = picture("canvas", size, FORMAT, usage);
        if mipmapped {
            descriptor.mip_level_count = descriptor.size.max_mips(descriptor.dimension);
        }
        let texture = gpu.device.create_texture(&descriptor);
        let level = |base_mip_level| {
            texture.create_view(&wgpu::TextureViewDescriptor {
                base_mip_level,
                mip_level_count: Some(1),
                ..Default::default()
            })
        };
        let view = texture.create_view(&Default::default());
        Self {
            whole: GpuTexture { view, size },
            levels: (0..descriptor.mip_level_count).map(level).collect(),
        }
    }

    fn fits(&self, size: [u32; 2], mipmapped: bool) -> bool {
        self.whole.size == size && (self.levels.len() > 1) == mipmapped
    }
}
