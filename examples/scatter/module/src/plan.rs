//! Where the copies go: at random, on level ground, and clear of each other.

use std::f32::consts::TAU;

use keel::prelude::*;
use keel::standard::physics::{Filter, Physics3d, Ray3d};
use keel::world::Random;

pub const MAX_COUNT: u32 = 1000;
/// After this many misses for each copy, the patch counts as full.
const TRIES: u32 = 20;
/// How far above and below the centre the ground is looked for, in metres.
const REACH: f32 = 100.0;

#[derive(Data, Clone)]
pub struct Patch {
    /// Its middle.
    #[keel(unit = "m")]
    pub center: Vec3,
    /// How far it reaches.
    #[keel(default = 10.0, min = 0, unit = "m")]
    pub radius: f32,
    /// How many places are wanted. There are fewer if no more fit.
    #[keel(default = 40, max = 1000)]
    pub count: u32,
    /// The least distance between two.
    #[keel(default = 1.5, min = 0, unit = "m")]
    pub spacing: f32,
    /// The steepest ground that takes one.
    #[keel(default = 25.0, min = 0, max = 90, unit = "deg")]
    pub slope: f32,
    /// The share by which a copy may be larger or smaller.
    #[keel(default = 0.3, min = 0, max = 0.9)]
    pub variation: f32,
    /// The same seed gives the same places.
    pub seed: u64,
}

impl Patch {
    pub fn plan(&self, ctx: &Context) -> Result<Vec<Transform>> {
        let mut random = Random::new(self.seed);
        let mut places = Vec::<Transform>::new();
        for _ in 0..self.count * TRIES {
            if places.len() == self.count as usize {
                break;
            }
            // The root spreads them evenly, where they would else crowd the middle.
            let out = Vec3::X * self.radius * random.range(0.0..1.0).sqrt();
            let spot = self.center + Quat::from_rotation_y(random.range(0.0..TAU)) * out;
            let is_clear = |point: &Vec3| {
                (places.iter()).all(|other| other.position.distance(*point) >= self.spacing)
            };
            if let Some(position) = self.ground(ctx, spot)?.filter(is_clear) {
                places.push(Transform {
                    position,
                    rotation: Quat::from_rotation_y(random.range(0.0..TAU)),
                    scale: Vec3::splat(1.0 + random.range(-1.0..1.0) * self.variation),
                });
            }
        }
        Ok(places)
    }

    /// The top of whatever is above or below a spot, if that is level enough.
    fn ground(&self, ctx: &Context, spot: Vec3) -> Result<Option<Vec3>> {
        let ray = Ray3d {
            origin: spot + Vec3::Y * REACH,
            distance: 2.0 * REACH,
            ..Ray3d::default()
        };
        let physics = ctx.service::<dyn Physics3d>();
        let hit = physics.cast_ray(ray, &Filter::default())?;
        let level = hit.filter(|hit| hit.normal.y >= self.slope.to_radians().cos() - 1e-4);
        Ok(level.map(|hit| hit.point))
    }
}
