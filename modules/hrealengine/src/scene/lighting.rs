//! Lights. HRealEngine's lamps fade with `(1 - distance / radius)²` and Keel's with the inverse
//! square, so the two can agree at one distance only: that of the meshes around the lamp.

use keel::prelude::*;

use super::{Draft, MESHES, Original, Scene};
use crate::entry::Entry;

pub const LIGHT: &str = "LightComponent";
/// Stands for a radius without limit.
const FAR: f32 = 10_000.0;
const MAX_LANDMARKS: usize = 512;

pub fn landmarks(entities: &[Original]) -> Vec<Vec3> {
    let meshes = entities
        .iter()
        .filter(|entity| MESHES.iter().any(|mesh| entity.has(mesh)));
    let places: Vec<_> = meshes.map(|mesh| mesh.position).collect();
    places
        .iter()
        .step_by(places.len() / MAX_LANDMARKS + 1)
        .copied()
        .collect()
}

/// A grey ambient light. Scenes from before HRealEngine had lights are lit by this alone.
pub fn sky(scene: &Scene) -> Value {
    let has_lights = scene.entities.iter().any(|entity| entity.has(LIGHT));
    let grey = |level: f32| Color([level, level, level, 1.0]);
    let ambient: f32 = if has_lights { 0.12 } else { 1.0 };
    fields!(zenith: grey(1.0), horizon: grey(0.75), ground: grey(0.4), ambient: ambient)
}

pub fn convert(draft: &mut Draft, component: &Entry) -> Result<()> {
    let kind = component
        .get("Type")
        .choice(&["Directional", "Point", "Spot"], 1)?;
    let intensity = component.get("Intensity").amount(1.0)?;
    // A spot has no cone there, and shines as a point without shadows.
    let shadows = component.get("CastShadows").flag(true)? && kind != 2;
    let mut light = fields!(
        kind: Value::from(if kind == 0 { "directional" } else { "point" }),
        color: component.get("Color").color()?,
        intensity: intensity,
        shadows: shadows,
    );
    if kind == 0 {
        add_sun(draft, light, component.get("Direction").vec3(Vec3::NEG_Y)?);
        return Ok(());
    }
    let radius = component.get("Radius").amount(1.0)?;
    let range = if radius == 0.0 { FAR } else { radius };
    let distance = typical_distance(draft, range);
    let part = distance / range;
    let (theirs, ours) = (
        (1.0 - part).powi(2),
        (1.0 - part.powi(4)).powi(2) / distance.powi(2),
    );
    light.set(
        "intensity",
        (intensity * theirs / ours).min(f32::MAX).to_value(),
    );
    light.set("range", range.to_value());
    draft.add("light", light);
    Ok(())
}

/// The median over the meshes in range.
fn typical_distance(draft: &Draft, range: f32) -> f32 {
    let distances = draft
        .scene
        .landmarks
        .iter()
        .map(|at| at.distance(draft.original.position));
    let mut distances: Vec<_> = distances.filter(|distance| *distance < range).collect();
    distances.sort_by(f32::total_cmp);
    let median = distances.get(distances.len() / 2).copied().unwrap_or(10.0);
    median.max(1.0).min(range * 0.6)
}

/// A sun's direction is its own there, and its entity's in Keel.
fn add_sun(draft: &mut Draft, light: Value, direction: Vec3) {
    let direction = direction.normalize_or(Vec3::NEG_Y);
    let facing = |direction: Vec3| {
        let (pitch, yaw) = (
            direction.y.clamp(-1.0, 1.0).asin(),
            (-direction.x).atan2(-direction.z),
        );
        Vec3::new(pitch.to_degrees(), yaw.to_degrees(), 0.0).to_value()
    };
    if draft.components.entries().is_empty() {
        draft.transform.set("rotation", facing(direction));
        return draft.add("light", light);
    }
    let transform = fields!(rotation: facing(draft.original.rotation().inverse() * direction));
    draft
        .children
        .push(("light", fields!(transform: transform, light: light)));
}
