//! The light that reaches a surface, and the sky. All colours here are linear.

use keel::prelude::*;
use keel::standard::render::{Light, LightKind, Sky};

pub struct Lighting {
    lamps: Vec<Lamp>,
    zenith: Vec3,
    horizon: Vec3,
    ground: Vec3,
    ambient: f32,
}

struct Lamp {
    light: Light,
    color: Vec3,
    position: Vec3,
    /// Against the way that it shines.
    back: Vec3,
}

pub fn linear(color: Color) -> Vec3 {
    color.linear().truncate()
}

impl Lighting {
    pub fn read(world: World) -> Result<Self> {
        let (mut oldest, mut entities, mut lights) = (None, Vec::new(), Vec::new());
        world.each_active(|_, sky: &Sky| oldest = oldest.or(Some(*sky)))?;
        world.each_active(|entity, light: &Light| {
            entities.push(entity);
            lights.push(*light);
        })?;
        let lamps = lights
            .into_iter()
            .zip(world.placements(&entities)?)
            .map(|(light, at)| Lamp {
                light,
                color: linear(light.color) * light.intensity,
                position: at.position,
                back: at.rotation * Vec3::Z,
            });
        let sky = oldest.unwrap_or_default();
        Ok(Self {
            lamps: lamps.collect(),
            zenith: linear(sky.zenith),
            horizon: linear(sky.horizon),
            ground: linear(sky.ground),
            ambient: sky.ambient,
        })
    }

    pub fn sky(&self, direction: Vec3) -> Vec3 {
        match direction.y >= 0.0 {
            true => self.zenith.lerp(self.horizon, (1.0 - direction.y).powi(4)),
            false => self
                .horizon
                .lerp(self.ground, (-direction.y * 4.0).min(1.0)),
        }
    }

    /// What falls on a surface, by Lambert's law.
    pub fn at(&self, point: Vec3, normal: Vec3) -> Vec3 {
        let above = self.zenith.midpoint(self.horizon);
        let ambient = self.ground.lerp(above, normal.y * 0.5 + 0.5) * self.ambient;
        let direct = self
            .lamps
            .iter()
            .map(|lamp| lamp.color * lamp.strength(point, normal));
        ambient + direct.sum::<Vec3>()
    }
}

impl Lamp {
    fn strength(&self, point: Vec3, normal: Vec3) -> f32 {
        if self.light.kind == LightKind::Directional {
            return normal.dot(self.back).max(0.0);
        }
        let (towards, distance) = (self.position - point).normalize_and_length();
        let fade = (1.0 - (distance / self.light.range).powi(4))
            .max(0.0)
            .powi(2);
        let cone = match self.light.kind {
            LightKind::Spot => {
                let inside =
                    1.0 - towards.angle_between(self.back).to_degrees() * 2.0 / self.light.angle;
                (inside / self.light.feather.max(1e-3)).clamp(0.0, 1.0)
            }
            _ => 1.0,
        };
        normal.dot(towards).max(0.0) * cone * fade / distance.powi(2).max(0.01)
    }
}
