//! The primary camera, and its lens.

use std::cmp::Reverse;

use keel::glam::UVec2;
use keel::prelude::*;
use keel::standard::render::{Camera, Projection};
use keel::world::Placement;

/// An orthographic camera sees this far behind itself, so that what is level with it shows.
const BEHIND: f32 = 0.01;

pub struct View {
    pub camera: Camera,
    /// Of the picture, in pixels.
    pub size: UVec2,
    at: Placement,
    /// Pixels to a metre; in perspective, at a depth of one metre.
    zoom: f32,
}

impl View {
    /// Of the cameras that fill the window, the one with the highest priority, and then the oldest.
    /// If none fills it, the foremost of the others does here.
    pub fn primary(world: World, size: [u32; 2]) -> Result<Option<Self>> {
        let mut cameras = Vec::new();
        world.each_active(|entity, camera: &Camera| cameras.push((entity, camera.clone())))?;
        cameras.retain(|(_, camera)| camera.target.is_empty());
        let fills = |camera: &Camera| {
            camera.viewport_position == Vec2::ZERO && camera.viewport_size == Vec2::ONE
        };
        let rank = |(entity, camera): &(Entity, Camera)| {
            (fills(camera), camera.priority, Reverse(*entity))
        };
        let Some((entity, camera)) = cameras.into_iter().max_by_key(rank) else {
            return Ok(None);
        };
        let height = match camera.projection {
            Projection::Orthographic => camera.height,
            _ => 2.0 * (camera.fov.to_radians() / 2.0).tan(),
        };
        Ok(Some(Self {
            camera,
            size: size.into(),
            at: world.placements(&[entity])?[0],
            zoom: size[1] as f32 / height,
        }))
    }

    /// The least and the greatest depth that it draws.
    pub fn depths(&self) -> [f32; 2] {
        match self.camera.projection {
            Projection::Orthographic => [-BEHIND, self.camera.depth],
            _ => [self.camera.near, f32::MAX],
        }
    }

    /// A point of the world as metres to the right, down and ahead.
    pub fn see(&self, point: Vec3) -> Vec3 {
        self.at.rotation.inverse() * (point - self.at.position) * Vec3::new(1.0, -1.0, -1.0)
    }

    /// The pixel of a point that it sees, and the factor by which its depth shrinks it.
    pub fn project(&self, seen: Vec3) -> (Vec2, f32) {
        let shrink = match self.camera.projection {
            Projection::Orthographic => 1.0,
            _ => seen.z.recip(),
        };
        (
            self.size.as_vec2() / 2.0 + seen.truncate() * shrink * self.zoom,
            shrink,
        )
    }

    /// The direction in the world along which a pixel looks.
    pub fn direction(&self, pixel: Vec2) -> Vec3 {
        let aside = match self.camera.projection {
            Projection::Orthographic => Vec2::ZERO,
            _ => (pixel - self.size.as_vec2() / 2.0) / self.zoom,
        };
        self.at.rotation * Vec3::new(aside.x, -aside.y, -1.0).normalize()
    }
}
