//! From sprites to quads.

use std::collections::BTreeMap;

use keel::glam::Vec4;
use keel::prelude::*;
use keel::standard::flat::Sprite;
use keel::world::Placement;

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

pub fn add(
    frame: &Frame,
    collage: &mut Collage,
    picture: &mut impl FnMut(&Asset) -> Picture,
) -> Result<()> {
    let world = frame.ctx.world();
    let mut placements = frame.moment.place(world, &entities(world)?)?.into_iter();
    let mut fills: BTreeMap<Asset, (u32, Picture)> = BTreeMap::new();
    world.each(|entity, sprite: &Sprite| {
        let (fill, picture) = match fills.get(&sprite.texture) {
            Some(known) => known,
            None => {
                let picture = picture(&sprite.texture);
                let fill = collage.add_fill(Fill::Sprite(picture.clone()));
                &*fills
                    .entry(sprite.texture.clone())
                    .or_insert((fill, picture))
            }
        };
        let at = placements.next().unwrap_or_default();
        let owner = Owner {
            entity,
            position: at.position,
            layer: sprite.layer,
            canvas: sprite.canvas,
        };
        collage.add(&owner, *fill, quad(sprite, &at, picture));
    })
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
