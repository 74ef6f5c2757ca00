//! Text in the world.

use std::collections::BTreeSet;

use keel::glam::Mat4;
use keel::prelude::*;
use keel::standard::text::Text;
use keel::world::Placement;

use super::press::Press;
use super::quads::{Instance, Quad};
use super::typeface::Lines;
use crate::frame::Hit;
use crate::motion::Moment;
use crate::scene::enabled;
use crate::view::View;

/// Text is moved toward the camera by this share of its distance, so that it shows on a wall.
const LIFT: f32 = 0.0005;

pub struct Sign {
    entity: Entity,
    at: Placement,
    billboard: bool,
    print: Print,
}

/// A text in metres, on a page whose +Y is down.
pub struct Print {
    pub quads: Vec<Quad>,
    start: Vec2,
    size: Vec2,
}

impl Print {
    /// Puts the text's anchor at `point`.
    pub fn new(ctx: &Context, press: &mut Press, text: &Text, point: Vec2) -> Self {
        let lines = Lines {
            width: (text.width > 0.0).then(|| text.width / text.size),
            height: text.line_height,
            align: text.align,
        };
        let proof = press.set(ctx, &text.font, &text.text, lines);
        let size = proof.size() * text.size;
        let start = point - size * text.anchor.fraction();
        let mut quads = Vec::new();
        if text.outline > 0.0 {
            let rim = text.outline.min(0.1);
            quads = press.print(&proof, start, text.size, rim, text.outline_color);
        }
        quads.extend(press.print(&proof, start, text.size, 0.0, text.color));
        Self { quads, start, size }
    }
}

/// Each text but those that are baked.
pub fn read(
    ctx: &Context,
    moment: &Moment,
    press: &mut Press,
    baked: &BTreeSet<Entity>,
) -> Result<Vec<Sign>> {
    let mut texts = enabled::<Text>(ctx.world())?;
    texts.retain(|(entity, _)| !baked.contains(entity));
    let entities: Vec<_> = texts.iter().map(|(entity, _)| *entity).collect();
    let placed = texts.into_iter().zip(moment.place(ctx.world(), &entities)?);
    let signs = placed.map(|((entity, text), at)| Sign {
        entity,
        at,
        billboard: text.billboard,
        print: Print::new(ctx, press, &text, Vec2::ZERO),
    });
    Ok(signs.collect())
}

/// All their quads as a camera sees them, from the furthest.
pub fn project(signs: &[Sign], view: &View) -> Vec<Instance> {
    let mut signs: Vec<_> = signs.iter().collect();
    let depth = |sign: &Sign| view.depth_of(sign.at.position);
    signs.sort_by(|a, b| depth(b).total_cmp(&depth(a)));
    let nearer = match view.is_orthographic() {
        true => Vec3::new(1.0, 1.0, 1.0 - LIFT),
        false => Vec3::splat(1.0 - LIFT),
    };
    let eye = view.eye_from_world();
    let lifted = view.clip_from_world * eye.inverse() * Mat4::from_scale(nearer) * eye;
    let quads = signs.into_iter().flat_map(|sign| {
        let clip_from_page = lifted * sign.world_from_page(view);
        (sign.print.quads.iter()).map(move |quad| quad.project(&clip_from_page))
    });
    quads.collect()
}

impl Sign {
    /// Where a pixel's ray meets the rectangle of its lines.
    pub fn hit(&self, view: &View, pixel: Vec2) -> Option<Hit> {
        let (ray, page) = (view.ray(pixel), self.world_from_page(view).inverse());
        let origin = page.transform_point3(ray.origin);
        let direction = page.transform_vector3(ray.direction);
        let distance = -origin.z / direction.z;
        let point = (origin + direction * distance).truncate() - self.print.start;
        let inside = point.cmpge(Vec2::ZERO).all() && point.cmplt(self.print.size).all();
        (inside && distance >= 0.0).then_some(Hit {
            entity: self.entity,
            distance: distance * (1.0 - LIFT),
        })
    }

    fn world_from_page(&self, view: &View) -> Mat4 {
        let rotation = match self.billboard {
            true => view.at.rotation,
            false => self.at.rotation.normalize(),
        };
        let scale = Vec3::new(self.at.scale.x, -self.at.scale.y, 1.0);
        Mat4::from_scale_rotation_translation(scale, rotation, self.at.position)
    }
}
