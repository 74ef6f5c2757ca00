//! A walk for figures that have no skeleton.

use std::f32::consts::TAU;

use keel::script::prelude::*;

/// Waddles and leans as its parent moves.
#[derive(Class, Clone, Default)]
pub struct Gait {
    last: Option<Vec2>,
    speed: f32,
    phase: f32,
}

impl Script for Gait {
    fn update(&mut self, api: &Api) -> Result<()> {
        let at = api.world().placements(&[api.entity()])?[0].position;
        let here = Vec2::new(at.x, at.z);
        let moved = self
            .last
            .replace(here)
            .map_or(0.0, |last| last.distance(here));
        self.speed += ((moved / api.dt()).min(6.0) - self.speed) * 0.2;
        self.phase = (self.phase + moved * 4.0) % TAU;
        // glam's trigonometry gives the same bits on every system, and `f32::sin` does not.
        let swing = Vec2::from_angle(self.phase).y * self.speed.min(1.0);
        let lean = Quat::from_rotation_x(-0.05 * self.speed);
        api.set_position(Vec3::Y * 0.07 * swing.abs())?;
        api.set_rotation(lean * Quat::from_rotation_z(0.08 * swing))
    }
}
