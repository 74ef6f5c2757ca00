//! From sprites to quads.

use std::collections::BTreeMap;
use std::mem;

use keel::glam::Vec4;
use keel::prelude::*;
use keel::standard::flat::Sprite;
use keel::world::Placement;
use keel::world::provider::WorldService;

use super::collage::{Collage, Fill, Owner};
use super::pictures::Picture;
use super::quad::{EVERY_MIPMAP, Quad, SMOOTH, clean_mipmaps};
use crate::frame::Frame;

/// A sprite without its texture's name, which is dear to copy.
#[derive(Component, Clone, Default)]
#[keel(name = "sprite")]
struct Listed {
    layer: i32,
}

/// In the order in which a join visits them.
pub fn entities(world: World) -> Result<Vec<Entity>> {
    let mut entities = Vec::new();
    world.each(|entity, _: &Listed| entities.push(entity))?;
    Ok(entities)
}

/// The enabled sprites, kept from one picture to the next since most only move.
#[derive(Default)]
pub struct Sprites {
    /// In order of id. Unset while they have not been read.
    entities: Option<Vec<Entity>>,
    /// For each, its fields but for the texture, and that texture's number.
    looks: Vec<(Sprite, usize)>,
    textures: BTreeMap<Asset, usize>,
}

impl Sprites {
    pub fn add(
        &mut self,
        frame: &Frame,
        collage: &mut Collage,
        picture: &mut impl FnMut(&Asset) -> Picture,
    ) -> Result<()> {
        let world = frame.ctx.world();
        let changes = world.changes::<Sprite>()?;
        let entities = match self.entities.take().filter(|_| !changes.all) {
            Some(known) if self.revise(frame.ctx, &known, &changes.entities)? => known,
            _ => self.read(world)?,
        };
        let entities = self.entities.insert(entities);
        let mut textures: Vec<_> = self.textures.iter().collect();
        textures.sort_unstable_by_key(|(_, number)| **number);
        let mut fills = vec![None; textures.len()];
        let placements = frame.moment.place(world, entities)?;
        for ((entity, (sprite, texture)), at) in entities.iter().zip(&self.looks).zip(placements) {
            let (fill, picture) = fills[*texture].get_or_insert_with(|| {
                let picture = picture(textures[*texture].0);
                (collage.add_fill(Fill::Sprite(picture.clone())), picture)
            });
            let owner = Owner {
                entity: *entity,
                position: at.position,
                layer: sprite.layer,
                canvas: sprite.canvas,
            };
            collage.add(&owner, *fill, quad(sprite, &at, picture));
        }
        Ok(())
    }

    fn read(&mut self, world: World) -> Result<Vec<Entity>> {
        self.looks.clear();
        self.textures.clear();
        let mut entities = Vec::new();
        world.each(|entity, sprite: &Sprite| {
            let (mut sprite, next) = (sprite.clone(), self.textures.len());
            let texture = self.textures.entry(mem::take(&mut sprite.texture));
            self.looks.push((sprite, *texture.or_insert(next)));
            entities.push(entity);
        })?;
        Ok(entities)
    }

    /// Takes up the changes, unless a sprite has come or gone or a texture is new.
    fn revise(&mut self, ctx: &Context, known: &[Entity], changed: &[Entity]) -> Result<bool> {
        let enabled = ctx
            .service::<dyn WorldService>()
            .enabled(Sprite::NAME, changed)?;
        let sprites = ctx.world().get_all::<Sprite>(changed)?;
        for ((entity, sprite), enabled) in changed.iter().zip(sprites).zip(enabled) {
            match (known.binary_search(entity), sprite.filter(|_| enabled)) {
                (Err(_), None) => {}
                (Ok(row), Some(mut sprite)) => {
                    let Some(&texture) = self.textures.get(&mem::take(&mut sprite.texture)) else {
                        return Ok(false);
                    };
                    self.looks[row] = (sprite, texture);
                }
                _ => return Ok(false),
            }
        }
        Ok(true)
    }
}

fn quad(sprite: &Sprite, at: &Placement, picture: &Picture) -> Quad {
    let pixels = picture.texture.size;
    let whole = Vec4::new(0.0, 0.0, pixels[0] as f32, pixels[1] as f32);
    let region = frame_region(sprite, sprite.region.unwrap_or(whole));
    let extent = sprite.tiling.abs();
    let shape = (region.z * extent.x) / (region.w * extent.y);
    let size = sprite.size.unwrap_or(Vec2::new(shape, 1.0));
    // A flip is about the pivot, so that a figure who turns round stays on its feet.
    let sign = |flipped| if flipped { -1.0 } else { 1.0 };
    let size = size * Vec2::new(sign(sprite.flip_x), sign(sprite.flip_y));
    let corner = (Vec2::Y - sprite.pivot) * size;
    let mipmaps = match region == whole {
        true => EVERY_MIPMAP,
        false => clean_mipmaps(region, pixels),
    };
    Quad {
        extent: extent.into(),
        region: region.into(),
        form: mipmaps | picture.form | if sprite.smooth { SMOOTH } else { 0 },
        ..Quad::new(&at.matrix(), corner, size, sprite.color)
    }
}

/// A frame past the last is counted on from the first.
fn frame_region(sprite: &Sprite, region: Vec4) -> Vec4 {
    let (columns, rows) = (sprite.columns.max(1), sprite.rows.max(1));
    let (width, height) = (region.z / columns as f32, region.w / rows as f32);
    let (column, row) = (sprite.frame % columns, sprite.frame / columns % rows);
    let (left, top) = (column as f32 * width, row as f32 * height);
    Vec4::new(region.x + left, region.y + top, width, height)
}
