//! The player.

use keel::script::prelude::*;
use keel::standard::perception::Perceivable;
use keel::standard::physics::{Body3d, Character3d};

use crate::noise;

/// How far away a guard hears a running step, in metres.
const FOOTSTEP_RANGE: f32 = 6.0;
/// The metres between two steps.
const STRIDE: f32 = 1.4;
/// A bottle's velocity as it leaves the hand, in the thief's own space.
const THROW: Vec3 = Vec3::new(0.0, 3.6, -8.0);

/// Sneaks, runs and throws bottles.
#[derive(Class, Clone)]
pub struct Thief {
    /// Sneaking makes no noise.
    #[keel(default = 2.4, unit = "m/s", min = 0)]
    pub sneak_speed: f32,
    #[keel(default = 4.6, unit = "m/s", min = 0)]
    pub run_speed: f32,
    #[keel(default = 4)]
    pub bottles: u32,
    pub has_key: bool,
    pub has_diamond: bool,
    /// Whether the player is in control, and guards take notice.
    at_large: bool,
    since_footstep: f32,
}

impl Script for Thief {
    fn update(&mut self, api: &Api) -> Result<()> {
        if !self.at_large {
            return walk(api, Vec3::ZERO);
        }
        let input = api.input();
        let way = Vec3::new(input.axis("east")?, 0.0, -input.axis("north")?).clamp_length_max(1.0);
        if input.action("run")?.down {
            walk(api, way * self.run_speed)?;
            self.tread(api, way.length() * self.run_speed * api.dt())?;
        } else {
            walk(api, way * self.sneak_speed)?;
        }
        if input.action("throw")?.pressed && self.bottles > 0 {
            self.bottles -= 1;
            throw(api)?;
        }
        Ok(())
    }

    fn message(&mut self, api: &Api, note: &Note) -> Result<()> {
        if note.name == "at_large" {
            self.at_large = bool::from_value(&note.value)?;
            api.edit(|target: &mut Perceivable| target.detectable = self.at_large)?;
        }
        Ok(())
    }
}

impl Thief {
    fn tread(&mut self, api: &Api, distance: f32) -> Result<()> {
        self.since_footstep += distance;
        if self.since_footstep >= STRIDE {
            self.since_footstep = 0.0;
            api.play_sound_here("sounds/step.wav", 0.6, 20.0)?;
            noise::make(api, "footstep", FOOTSTEP_RANGE)?;
        }
        Ok(())
    }
}

fn walk(api: &Api, velocity: Vec3) -> Result<()> {
    api.edit(|legs: &mut Character3d| legs.velocity = velocity.with_y(legs.velocity.y))?;
    if velocity != Vec3::ZERO {
        let facing = Quat::from_rotation_y(Vec2::new(-velocity.z, -velocity.x).to_angle());
        api.set_rotation(api.rotation()?.lerp(facing, (18.0 * api.dt()).min(1.0)))?;
    }
    Ok(())
}

fn throw(api: &Api) -> Result<()> {
    let hand = api.position()? + Vec3::Y * 1.3;
    let bottle = api.spawn(&"prefabs/bottle.yaml".into(), hand)?;
    let mut body: Body3d = api.world().get(bottle)?.unwrap_or_default();
    body.velocity = api.rotation()? * THROW;
    body.angular_velocity = api.rotation()? * Vec3::X * -700.0;
    api.world().set(bottle, &body)?;
    api.play_sound("sounds/throw.wav")
}
