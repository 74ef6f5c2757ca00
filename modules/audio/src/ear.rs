//! Where sounds are heard from, and what distance and direction do to them.

use keel::prelude::*;
use keel::standard::audio::AudioListener;
use keel::standard::render::{Camera, Projection};

/// A sound wholly in one ear is tiring on headphones.
const WIDEST_PAN: f32 = 0.8;
/// Nearer than this many metres, a sound slides to the middle, so that passing through it makes no jump.
const HEAD: f32 = 1.0;

#[derive(Default)]
pub struct Ear {
    position: Vec3,
    rotation: Quat,
    /// The height of an orthographic picture. There depth is only the order of layers.
    flat: Option<f32>,
}

impl Ear {
    /// Without a listener or a camera, it is at the origin.
    pub fn find(world: World) -> Result<Self> {
        let camera = primary_camera(world)?;
        let viewer = camera.as_ref().map(|(entity, _)| *entity);
        let Some(hearer) = listener(world)?.or(viewer) else {
            return Ok(Self::default());
        };
        let placed = world.placements(&[hearer, viewer.unwrap_or(hearer)])?;
        let flat = camera.filter(|(_, camera)| camera.projection == Projection::Orthographic);
        Ok(Self {
            position: placed[0].position,
            rotation: placed[1].rotation,
            flat: flat.map(|(_, camera)| camera.height),
        })
    }

    /// The gain of a sound at a place, and its pan from -1 (left) to 1.
    pub fn hear(&self, position: Vec3, range: f32) -> (f32, f32) {
        let offset = self.rotation.inverse() * (position - self.position);
        let (distance, width) = match self.flat {
            Some(height) => (offset.truncate().length(), height),
            None => (offset.length(), offset.length().max(HEAD)),
        };
        if distance < range {
            let pan = (offset.x / width.max(f32::EPSILON)).clamp(-1.0, 1.0);
            return ((1.0 - distance / range).powi(2), pan * WIDEST_PAN);
        }
        (0.0, 0.0)
    }
}

fn listener(world: World) -> Result<Option<Entity>> {
    let mut found = Vec::new();
    world
        .each_active(|entity, listener: &AudioListener| found.push((entity, listener.priority)))?;
    let newest_first = found.into_iter().rev();
    Ok(newest_first
        .max_by_key(|(_, priority)| *priority)
        .map(|(entity, _)| entity))
}

fn primary_camera(world: World) -> Result<Option<(Entity, Camera)>> {
    let mut found = Vec::new();
    world.each_active(|entity, camera: &Camera| found.push((entity, camera.clone())))?;
    let on_screen = found
        .into_iter()
        .rev()
        .filter(|(_, camera)| camera.target.is_empty());
    Ok(on_screen.max_by_key(|(_, camera)| {
        let (start, size) = (camera.viewport_position, camera.viewport_size);
        let fills_window = start.max_element() <= 0.0 && (start + size).min_element() >= 1.0;
        (fills_window, camera.priority)
    }))
}
