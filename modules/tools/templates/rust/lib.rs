//! The game's scripts. Save this file while the game runs, and the game has the new code.

use keel::script::prelude::*;

/// Turns its entity about an axis.
#[derive(Class, Clone)]
struct Spinner {
    #[keel(default = 90.0, unit = "deg/s")]
    pub speed: f32,
    #[keel(default = Vec3::Y)]
    pub axis: Vec3,
}

impl Script for Spinner {
    fn update(&mut self, api: &Api) -> Result<()> {
        let angle = self.speed.to_radians() * api.dt();
        api.rotate(Quat::from_axis_angle(
            self.axis.normalize_or(Vec3::Y),
            angle,
        ))
    }
}

keel::scripts!("game": Spinner);
