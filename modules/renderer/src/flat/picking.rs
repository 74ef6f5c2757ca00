//! Which flat thing is on top at a point. A sprite counts as all of its rectangle.

use keel::prelude::*;

use super::collage::{Collage, Fill, Sheet};
use super::quad::Quad;
use super::shapes;
use crate::frame::Hit;
use crate::view::Ray;

/// On a canvas or the HUD, at a point from (0, 0) at its top left to (1, 1).
pub fn on_sheet(collage: &Collage, sheet: Sheet, point: Vec2) -> Option<Entity> {
    let ray = Ray {
        origin: Vec3::new(point.x * 2.0 - 1.0, 1.0 - point.y * 2.0, 1.0),
        direction: Vec3::NEG_Z,
    };
    along(collage, sheet, ray).map(|hit| hit.entity)
}

pub fn along(collage: &Collage, sheet: Sheet, ray: Ray) -> Option<Hit> {
    collage.runs(sheet).rev().find_map(|run| {
        run.quads.rev().find_map(|position| {
            let (entity, quad) = collage.quad(position);
            let (distance, point) = cross(quad, ray)?;
            let own = point * Vec2::from(quad.extent);
            let entity = match run.fill {
                Fill::Sprite(_) => Some(entity),
                Fill::Shape => shapes::holds(quad, own).then_some(entity),
                Fill::Tiles(_, cells) => cells.holds(own).then_some(entity),
                Fill::Canvas(_, backed) => {
                    on_sheet(collage, Sheet::Canvas(entity), point).or(backed.then_some(entity))
                }
            }?;
            Some(Hit { entity, distance })
        })
    })
}

/// How far along a ray it meets a quad, and where on the quad, from (0, 0) to (1, 1).
fn cross(quad: &Quad, ray: Ray) -> Option<(f32, Vec2)> {
    let [corner, across, down] = [quad.corner, quad.across, quad.down].map(Vec3::from);
    let normal = across.cross(down);
    let distance = (corner - ray.origin).dot(normal) / ray.direction.dot(normal);
    let offset = ray.origin + ray.direction * distance - corner;
    let point = [offset.cross(down), across.cross(offset)];
    let point = point.map(|area| area.dot(normal) / normal.length_squared());
    let inside = point.iter().all(|part| (0.0..1.0).contains(part));
    (inside && distance >= 0.0).then_some((distance, point.into()))
}
