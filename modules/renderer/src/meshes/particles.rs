//! Particles have no state: each is a function of its emitter, its number and the game's clock.
//! So they pause, rewind and outlast a swap with nothing to save.

use std::f32::consts::TAU;

use keel::glam::Vec4;
use keel::prelude::*;
use keel::standard::render::Particles;
use keel::world::{Placement, Random};

/// Past this, an emitter's oldest are left out.
const MAX_PARTICLES: usize = 100_000;

/// Where an emitter's particles are, and their linear colours.
pub fn alive(
    entity: Entity,
    emitter: &Particles,
    at: &Placement,
    seconds: f64,
) -> impl Iterator<Item = (Placement, Vec4)> {
    let (rate, lifetime) = (f64::from(emitter.rate), f64::from(emitter.lifetime));
    // The stream has always been running, so a scene opens with it full.
    let numbers = ((seconds - lifetime) * rate).floor() as i64..(seconds * rate).floor() as i64;
    let (young, old) = (emitter.color.linear(), emitter.end_color.linear());
    numbers.rev().take(MAX_PARTICLES).map(move |number| {
        let age = (seconds - (number + 1) as f64 / rate) as f32;
        let mut random = Random::new(entity.0.rotate_left(40) ^ number as u64);
        let (start, velocity) = launch(emitter, &mut random);
        let travelled = at.rotation * (at.scale * (start + velocity * age));
        let life = age / emitter.lifetime;
        let size = emitter.size + (emitter.end_size - emitter.size) * life;
        let particle = Placement {
            position: at.position + travelled + emitter.acceleration * age * age / 2.0,
            scale: Vec3::splat(size * at.scale.abs().max_element()),
            ..Placement::default()
        };
        (particle, young.lerp(old, life))
    })
}

/// A place in the emitter's box, and a velocity in its cone.
fn launch(emitter: &Particles, random: &mut Random) -> (Vec3, Vec3) {
    let start = Vec3::from([(); 3].map(|()| random.range(-1.0..1.0))) * emitter.half_extents;
    let rise = 1.0 - random.range(0.0..1.0) * (1.0 - emitter.spread.to_radians().cos());
    let across = Vec2::from_angle(random.range(0.0..TAU)) * (1.0 - rise * rise).max(0.0).sqrt();
    let speed = emitter.speed * random.range(0.8..1.2);
    (start, Vec3::new(across.x, rise, across.y) * speed)
}
